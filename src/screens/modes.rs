//! Builds the page that lists every solo mode as a card with the player's best result, followed by the kinds of versus.

use super::{medals, mode};
use crate::{
    bot::Skill,
    hud::{Scene, art, format_result, mode_name, name_of, variant_name},
    menus::{Card, Context, Page, Panel, Row},
    records::HighScoreTable,
    rules::Mode,
    screens::menu_ids::{LADDER_MENU, TWO_BOTS_MENU, TWO_PEOPLE_MENU},
};

pub(super) fn page(cx: Context) -> Page {
    let versus = |key: &str, menu, art| {
        cx.link(&format!("versus-{key}"), menu)
            .card(Scene::of(Mode::Versus).with_art(art))
            .help(cx.text(&format!("help-{key}")))
    };
    let mut rows: Vec<_> = Mode::solo().map(|mode| card(&cx, mode)).collect();
    rows.extend([
        versus("ladder", LADDER_MENU, art::SWORDS).value(format!(
            "{} / {}",
            cx.records.highest_level_beaten(),
            Skill::LEVELS.end()
        )),
        versus("two-people", TWO_PEOPLE_MENU, art::PEOPLE),
        versus("two-bots", TWO_BOTS_MENU, art::ROBOT),
    ]);
    let mut panel = Vec::new();
    if let Some(row) = rows.get(cx.focus()) {
        panel.push(Panel::Heading(row.label.clone()));
    }
    if let Some(mode) = Mode::solo().nth(cx.focus()) {
        let table = HighScoreTable::of(&cx.settings.config(mode));
        panel.push(Panel::Text(name_of(cx.language(), "about", mode)));
        if mode != Mode::Custom {
            panel.push(Panel::Heading(variant_name(cx.language(), table)));
            panel.extend(medals::panel(&cx, table));
            panel.extend(mode::top_scores(&cx, table));
        }
    }
    Page {
        panel,
        ..cx.list("title-modes", rows)
    }
    .in_scene(Scene::HOME)
}

fn card(cx: &Context, mode: Mode) -> Row {
    let table = HighScoreTable::of(&cx.settings.config(mode));
    let best = if mode == Mode::Custom {
        None
    } else {
        cx.records.best_value(table)
    };
    Row::button(mode_name(cx.language(), mode), mode::open(mode))
        .card(Card {
            medal: best.and_then(|best| table.medal(best)),
            ..Scene::of(mode).into()
        })
        .value(
            best.map(|best| format_result(cx.language(), table.measure(), best))
                .unwrap_or_default(),
        )
}
