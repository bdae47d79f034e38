//! Builds the pages that start a match with bots: the ladder, where the player faces ever stronger bots, and bot
//! against bot.

use bevy::prelude::*;

use crate::{
    bot::Skill,
    game::{BoxedEvent, StartMatch},
    hud::{Scene, name_of},
    input::Device,
    menus::{Card, Context, Diagram, Page, Panel, Row, Step},
    replay::Lineup,
    rules::{Mode, VersusRules},
    settings::{ChangeSettings, Versus},
};

/// A bot's description says how many next pieces the bot looks at, and this caps that number. A versus game shows no
/// more previews than this, so even the strongest bot cannot use more.
const MAX_PREVIEWS_SHOWN: u8 = 5;

/// Returns the event that selects the bot of this `level` as the opponent. The Start button then begins a match against
/// that bot.
pub(super) fn select_level(level: u32) -> BoxedEvent {
    ChangeSettings::new(move |settings| settings.versus.level = level).into()
}

fn rules_row_without_help(cx: &Context) -> Row {
    cx.enum_options(
        "rule-base",
        |settings| &mut settings.versus.rules,
        &VersusRules::ALL,
        "base",
    )
}

/// Builds the row that chooses the versus rules, with help that describes the chosen rules.
pub(super) fn rules_row(cx: &Context) -> Row {
    rules_row_without_help(cx).help(name_of(
        cx.language(),
        "about-rules",
        cx.settings.versus.rules,
    ))
}

pub(super) fn rounds_row(cx: &Context) -> Row {
    cx.number(
        "versus-rounds",
        |settings| &mut settings.versus.rounds,
        Versus::ROUNDS,
        1,
        |rounds| rounds.to_string(),
    )
}

pub(super) fn ladder_page(cx: Context) -> Page {
    let chosen = cx.settings.versus.level;
    let name = |level| cx.say(&Lineup::bot_name(level));
    let challenge =
        |level| select_level(level).then(StartMatch::new(Lineup::Ladder(level)).asking_first());
    let mut rows = vec![
        cx.button("start", challenge(chosen))
            .value(name(chosen))
            .primary(),
    ];
    rows.extend(Skill::LEVELS.map(|level| {
        let step = match level.saturating_sub(cx.records.highest_level_beaten()) {
            0 => Step::Done,
            1 => Step::Next,
            _ => Step::Ahead,
        };
        let card = Card {
            step: Some(step),
            ..Scene::of_opponent(level).into()
        };
        // A touch screen cannot hover to show a bot's description, so there a tap only selects the bot, and the Start
        // button begins the match.
        let event = if cx.device() == Device::Touch {
            select_level(level)
        } else {
            challenge(level)
        };
        Row::button(name(level), event)
            .card(card)
            .note(cx.text_with("call-level", "level", level))
    }));
    rows.push(rounds_row(&cx).small());
    rows.push(rules_row(&cx).small());
    // A web page cannot start an external program.
    #[cfg(not(target_arch = "wasm32"))]
    rows.push(program_row(&cx).small());

    // The side panel describes the bot whose row has the focus, or else the selected bot. Row 0 is the Start button and
    // the bots follow from level 1, so a bot's row index equals its level.
    let focus = cx.focus() as u32;
    let level = if Skill::LEVELS.contains(&focus) {
        focus
    } else {
        chosen
    };
    let [won, lost] = cx.records.score_against(level);
    let panel = vec![
        Panel::Heading(name(level)),
        Panel::Text(cx.text(&format!("ladder-about-{level}"))),
        bot_stats(&cx, Skill::at_level(level)),
        cx.stats([("versus-score", format!("{won} – {lost}"))]),
    ];
    Page {
        panel,
        ..cx.list("versus-ladder", rows)
    }
    .in_scene(Scene::of(Mode::Versus))
}

fn bot_stats(cx: &Context, skill: Skill) -> Panel {
    let yes_or_no = |yes| cx.text(if yes { "yes" } else { "no" });
    cx.stats([
        (
            "figure-pace",
            format!("{:.1}", 1000.0 / skill.piece_time as f32),
        ),
        (
            "rule-previews",
            skill.previews.min(MAX_PREVIEWS_SHOWN).to_string(),
        ),
        ("versus-slips", format!("{}%", skill.mistake_percent)),
        ("versus-cunning", yes_or_no(skill.plays_to_attack)),
    ])
}

/// Builds the row that starts a match against an external bot program, which the player names in the settings file.
#[cfg(not(target_arch = "wasm32"))]
fn program_row(cx: &Context) -> Row {
    let Versus { program, level, .. } = &cx.settings.versus;
    let row = if program.trim().is_empty() {
        cx.button("versus-against-program", BoxedEvent::default())
            .value(cx.text("keys-none"))
    } else {
        let lineup = Lineup::Program(*level);
        cx.button(
            "versus-against-program",
            StartMatch::new(lineup).asking_first(),
        )
        .note(crate::replay::without_control_characters(program))
    };
    row.help(cx.text("help-program"))
}

pub(super) fn two_bots_page(cx: Context) -> Page {
    let versus = &cx.settings.versus;
    let levels = [versus.left_level, versus.rival_level];
    let start = StartMatch::new(Lineup::TwoBots(levels));
    let name = |level: u32| level.to_string();
    let rows = vec![
        cx.button("start", start).primary(),
        cx.number(
            "versus-left-level",
            |settings| &mut settings.versus.left_level,
            Skill::LEVELS,
            1,
            name,
        ),
        cx.number(
            "versus-right-level",
            |settings| &mut settings.versus.rival_level,
            Skill::LEVELS,
            1,
            name,
        ),
        rounds_row(&cx),
        rules_row_without_help(&cx),
    ];
    let emblem = |level| Diagram {
        title: cx.say(&Lineup::bot_name(level)),
        ..Diagram::of_art(Scene::of_opponent(level).art)
    };
    Page {
        panel: vec![Panel::Boards(levels.map(emblem).into())],
        ..cx.list("versus-two-bots", rows)
    }
    .in_scene(Scene::of(Mode::Versus))
}
