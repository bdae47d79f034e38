//! One opener of the book: its bags as boards, its variants, and how well it is known.

use bevy::prelude::*;

use super::{cropped, stars};
use crate::{
    hud::local_time,
    learn::menu_ids::OPENER_MENU,
    learn::{BeginOpener, Blueprint, Learning, Opener},
    menus::{AddPage, Attach, Context, Diagram, Page, Panel, Row, step_round},
    storage::Stored,
};

pub(super) fn plugin(app: &mut App) {
    app.add_page(OPENER_MENU, page);
}

/// On the page of an opener.
#[derive(Component, Clone, Copy)]
pub(super) struct Viewing {
    opener: &'static Opener,
    variant: usize,
    is_mirrored: bool,
    route: usize,
}

impl Viewing {
    pub const fn new(opener: &'static Opener) -> Self {
        Self {
            opener,
            variant: 0,
            is_mirrored: false,
            route: 0,
        }
    }
}

pub(super) fn name(cx: &Context, opener: &Opener) -> String {
    cx.text(&format!("opener-{}", opener.id))
}

pub(super) fn about(cx: &Context, opener: &Opener) -> String {
    cx.text(&format!("opener-{}-about", opener.id))
}

fn page(cx: Context, learning: Res<Stored<Learning>>, viewing: Single<&Viewing>) -> Page {
    let at @ Viewing { opener, .. } = **viewing;
    let form = &opener.forms[2 * at.variant + usize::from(at.is_mirrored)];
    let (variants, routes) = (opener.forms.len() / 2, form.routes());
    let route = &routes[at.route];
    let choice = |key, index: usize, count: usize, with: fn(Viewing, usize) -> Viewing| {
        let event = move |step| Attach::new(with(at, step_round(index, count, step)));
        (count > 1).then(|| Row::choice(cx.text(key), format!("{} / {count}", index + 1), event))
    };
    let mirror = move |_| {
        Attach::new(Viewing {
            is_mirrored: !at.is_mirrored,
            ..at
        })
    };
    let rows = [
        Some(
            cx.button(
                "openers-train",
                BeginOpener {
                    opener,
                    route: route.clone(),
                    bag: Vec::new(),
                },
            )
            .primary(),
        ),
        choice("openers-variant", at.variant, variants, |at, variant| {
            Viewing {
                variant,
                route: 0,
                ..at
            }
        }),
        choice("openers-route", at.route, routes.len(), |at, route| {
            Viewing { route, ..at }
        }),
        Some(Row::choice(
            cx.text("openers-mirror"),
            cx.text(if at.is_mirrored { "on" } else { "off" }),
            mirror,
        )),
        Some(cx.button("openers-train-any", BeginOpener::any_form(opener))),
    ];
    let pictures: Vec<_> = route
        .iter()
        .map(|blueprint| blueprint.shape.picture(blueprint.shape.whole()))
        .collect();
    let height = pictures
        .iter()
        .map(|it| it.stack_height() + 2)
        .max()
        .unwrap_or(0);
    let board = |(number, picture): (u32, _)| Diagram {
        title: cx.text_with("openers-nth-bag", "count", number),
        ..cropped(picture, height)
    };
    let recall = learning.recall(opener);
    let figures = [
        Some((
            "openers-share",
            format!("{:.1}%", 100.0 * opener.bags() as f32 / Opener::BAGS as f32),
        )),
        Some(("openers-sent", Blueprint::lines_sent(route).to_string())),
        recall.map(|recall| ("openers-due", local_time(recall.due))),
    ];
    Page {
        subtitle: stars(&cx, recall.unwrap_or_default().stars()),
        panel: vec![
            Panel::Boards((1..).zip(&pictures).map(board).collect()),
            Panel::Text(about(&cx, opener)),
            cx.figures(figures.into_iter().flatten()),
        ],
        ..Page::list(name(&cx, opener), rows.into_iter().flatten().collect())
    }
}
