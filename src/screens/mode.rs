//! One mode: its variant, its best games, and the way in.

use bevy::prelude::*;

use super::{medals, progress};
use crate::{
    game::{BoxedEvent, ConfirmEndingSave, PlayMode, RaceBest, WatchBot},
    hud::{Scene, date, goal_name, headline, mode_name, name_of},
    menus::{Context, Diagram, Open, Page, Panel, Row, cycle, stepped},
    records::{Slot, Table},
    rules::{GameConfig, Mode},
    screens::menu_ids::CUSTOM_MENU,
    screens::menu_ids::MODE_MENU,
    settings::ChangeSettings,
};

#[derive(Component, Clone)]
pub(super) struct Picked(Mode);

pub(super) fn open(mode: Mode) -> BoxedEvent {
    Open(if mode == Mode::Custom {
        CUSTOM_MENU
    } else {
        MODE_MENU
    })
    .with(Picked(mode))
}

pub(super) fn page(cx: Context, picked: Single<&Picked>) -> Page {
    let (mode, config) = (picked.0, cx.settings.config(picked.0));
    let (table, scene) = (Table::of(&config), Scene::of(mode));
    let choose = |config| ChangeSettings::new(move |settings| settings.modes.choose(config)).into();
    let mut rows = vec![cx.button("start", PlayMode(mode)).primary()];
    rows.extend(variant_rows(&cx, mode, config, choose));
    rows.extend(cx.records.best_value(table).map(|_| {
        cx.button(
            "mode-race-best",
            ConfirmEndingSave(Slot::Solo, RaceBest(config).into()),
        )
    }));
    rows.push(watch_bot_row(&cx, mode));
    rows.push(cx.button("title-records", progress::open(&cx, mode)));
    let mut panel = vec![
        Panel::Text(name_of(cx.language(), "about", mode)),
        Panel::Boards(vec![Diagram::of_art(scene.art)]),
    ];
    panel.extend(medals::panel(&cx, table));
    panel.extend(
        [Panel::Heading(cx.text("records-best"))]
            .into_iter()
            .chain(best_few(&cx, table)),
    );
    Page {
        panel,
        ..Page::list(mode_name(cx.language(), mode), rows)
    }
    .in_scene(scene)
}

pub(super) fn watch_bot_row(cx: &Context, mode: Mode) -> Row {
    cx.button("bot-watch", WatchBot(cx.settings.config(mode)))
}

/// A row for the goal and one for the level, where the mode has a choice.
pub(super) fn variant_rows(
    cx: &Context,
    mode: Mode,
    config: GameConfig,
    choose: fn(GameConfig) -> BoxedEvent,
) -> impl Iterator<Item = Row> {
    let goal = Row::choice(
        cx.text("rule-goal"),
        goal_name(cx.language(), config.goal),
        move |step| {
            choose(GameConfig {
                goal: cycle(mode.row().goals, config.goal, step),
                ..config
            })
        },
    );
    let level = Row::choice(
        cx.text("rule-level"),
        config.level.to_string(),
        move |step| {
            choose(GameConfig {
                level: stepped(config.level, &mode.row().levels, 1, step),
                ..config
            })
        },
    );
    (mode.row().goals.len() > 1)
        .then_some(goal)
        .into_iter()
        .chain((mode.row().levels.clone().count() > 1).then_some(level))
}

/// The top of a table.
pub(super) fn best_few(cx: &Context, table: Table) -> Vec<Panel> {
    let best = cx.records.best(table);
    let lines = best
        .iter()
        .take(5)
        .map(|game| Panel::Figures(vec![(date(game), headline(cx.language(), game))]));
    lines
        .chain(
            best.is_empty()
                .then(|| Panel::Text(cx.text("records-none"))),
        )
        .collect()
}
