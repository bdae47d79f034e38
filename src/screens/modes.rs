//! The list of modes, each with its goal and the player's best.

use super::{
    Context, Page, Panel, Row, course, course_name,
    wording::{headline, name_of, variant_name},
};
use crate::{rules::CourseKind, storage::Table};

pub(super) fn page(cx: &Context) -> Page {
    let row = |kind| {
        let table = Table::of(&cx.settings.course(kind));
        let best = cx
            .records
            .best(table)
            .first()
            .filter(|_| kind != CourseKind::Custom)
            .map(|best| headline(cx.language, best));
        Row::button(course_name(cx.language, kind), move |world| {
            course::open(world, kind)
        })
        .note(variant_name(cx.language, table))
        .value(best.unwrap_or_default())
    };
    let focused = CourseKind::ALL[cx.focus % CourseKind::ALL.len()];
    let mut panel = vec![
        Panel::Heading(course_name(cx.language, focused)),
        Panel::Text(name_of(cx.language, "about", focused)),
    ];
    panel.extend(course::best_few(cx, focused));
    Page {
        panel,
        ..Page::list(cx.text("title-modes"), CourseKind::ALL.map(row).into())
    }
}
