//! The title. Its first row starts or continues a game.

use bevy::prelude::*;

use super::{Context, Layout, Menu, Page, course_name, records};
use crate::{
    session::flow,
    storage::{SavedGame, Table},
    text,
};

/// The game's name in blocks. Each letter stands for the colour of a piece.
pub const LOGO: [&str; 5] = [
    "I...I.O.T..T.SSS.ZZZ.LLL.J...I..",
    "II.II.O.TT.T.S.S.Z...L.L.J...I..",
    "I.I.I.O.T.TT.S.S.ZZ..LLL.J...I.I",
    "I...I.O.T..T.S.S.Z...L.L.J...I..",
    "I...I.O.T..T.SSS.Z...L.L.JJJ.II.",
];

pub(super) fn page(cx: &Context) -> Page {
    let last = cx.settings.modes.last;
    let table = Table::of(&cx.settings.course(last));
    let saved = cx.world.resource::<SavedGame>().as_ref().map(|saved| {
        let name = course_name(cx.language, saved.setup.course.kind());
        cx.button("title-continue", flow::continue_saved)
            .value(format!("{name} · {}", text::clock(saved.end.unwrap_or(0))))
    });
    let variant = if table.mode.goals().len() > 1 {
        format!(" · {}", super::goal_name(cx.language, table.goal))
    } else {
        String::new()
    };
    let rows = [
        saved,
        Some(
            cx.button("title-play", move |world| flow::play(world, last))
                .value(course_name(cx.language, last) + &variant),
        ),
        Some(cx.link("title-modes", Menu::Modes)),
        Some(cx.link("mode-versus", Menu::Versus)),
        Some(cx.link("coach-title", Menu::Coach)),
        Some(cx.button("title-records", move |world| records::open(world, last))),
        Some(cx.link("title-history", Menu::History)),
        Some(cx.link("title-settings", Menu::Settings)),
        cfg!(not(target_arch = "wasm32")).then(|| {
            cx.button("title-quit", |world| {
                _ = world.write_message(AppExit::Success)
            })
        }),
    ];
    Page {
        layout: Layout::Title,
        title: cx.text("game-name"),
        subtitle: cx.text("game-motto"),
        rows: rows.into_iter().flatten().collect(),
        ..default()
    }
}
