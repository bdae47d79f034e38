//! Builds the page of one mode, where the player chooses its goal and level, sees its high scores and starts a game.

use bevy::prelude::*;

use super::{medals, progress};
use crate::{
    game::{BoxedEvent, ConfirmEndingSave, PlayMode, RaceBest, WatchBot},
    hud::{Scene, date, goal_name, headline, mode_name, name_of},
    menus::{Context, Diagram, OpenMenu, Page, Panel, Row, cycle, step_in_range},
    records::{HighScoreTable, SaveSlot},
    rules::{GameConfig, Mode},
    screens::menu_ids::{CUSTOM_MENU, MODE_MENU},
    settings::ChangeSettings,
};

/// How many high scores a mode's panel lists.
const HIGH_SCORES_SHOWN: usize = 5;

/// Holds the mode that the page is about. It is a component of the page's menu entity.
#[derive(Component, Clone)]
pub(super) struct SelectedMode(Mode);

/// Returns the event that opens a mode's page.
pub(super) fn open(mode: Mode) -> BoxedEvent {
    let menu = if mode == Mode::Custom {
        CUSTOM_MENU
    } else {
        MODE_MENU
    };
    OpenMenu(menu).with(SelectedMode(mode))
}

pub(super) fn page(cx: Context, selected: Single<&SelectedMode>) -> Page {
    let mode = selected.0;
    let config = cx.settings.config(mode);
    let table = HighScoreTable::of(&config);
    let scene = Scene::of(mode);

    let choose = |config| ChangeSettings::new(move |settings| settings.modes.choose(config)).into();
    let mut rows = vec![cx.button("start", PlayMode(mode)).primary()];
    rows.extend(variant_rows(&cx, mode, config, choose));
    if cx.records.best_value(table).is_some() {
        let race = ConfirmEndingSave(SaveSlot::Solo, RaceBest(config).into());
        rows.push(cx.button("mode-race-best", race));
    }
    rows.push(watch_bot_row(&cx, mode));
    rows.push(cx.button("title-records", progress::open(&cx, mode)));

    let mut panel = vec![
        Panel::Text(name_of(cx.language(), "about", mode)),
        Panel::Boards(vec![Diagram::of_art(scene.art)]),
    ];
    panel.extend(medals::panel(&cx, table));
    panel.push(Panel::Heading(cx.text("records-best")));
    panel.extend(top_scores(&cx, table));
    Page {
        panel,
        ..Page::list(mode_name(cx.language(), mode), rows)
    }
    .in_scene(scene)
}

pub(super) fn watch_bot_row(cx: &Context, mode: Mode) -> Row {
    cx.button("bot-watch", WatchBot(cx.settings.config(mode)))
}

/// Builds the rows that choose a mode's goal and start level, leaving out a row that would have only one option.
/// `choose` creates the event for a new choice.
pub(super) fn variant_rows(
    cx: &Context,
    mode: Mode,
    config: GameConfig,
    choose: fn(GameConfig) -> BoxedEvent,
) -> Vec<Row> {
    let mut rows = Vec::new();
    if mode.spec().goals.len() > 1 {
        let change_goal = move |step| {
            let goal = cycle(mode.spec().goals, config.goal, step);
            choose(GameConfig { goal, ..config })
        };
        let goal = goal_name(cx.language(), config.goal);
        rows.push(Row::choice(cx.text("rule-goal"), goal, change_goal));
    }
    if mode.spec().levels.clone().count() > 1 {
        let change_level = move |step| {
            let level = step_in_range(config.level, &mode.spec().levels, 1, step);
            choose(GameConfig { level, ..config })
        };
        rows.push(Row::choice(
            cx.text("rule-level"),
            config.level.to_string(),
            change_level,
        ));
    }
    rows
}

/// Lists the first few games of a high-score table, each with its date and its result.
pub(super) fn top_scores(cx: &Context, table: HighScoreTable) -> Vec<Panel> {
    let best = cx.records.high_scores(table);
    if best.is_empty() {
        return vec![Panel::Text(cx.text("records-none"))];
    }
    best.iter()
        .take(HIGH_SCORES_SHOWN)
        .map(|game| Panel::Stats(vec![(date(game), headline(cx.language(), game))]))
        .collect()
}
