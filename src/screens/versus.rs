//! The ways into a match with a bot: the ladder, and bot against bot.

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

/// Makes a level the one that is offered next.
pub(super) fn remember(level: u32) -> BoxedEvent {
    ChangeSettings::new(move |settings| settings.versus.level = level).into()
}

fn plain_rules_row(cx: &Context) -> Row {
    cx.named(
        "rule-base",
        |s| &mut s.versus.rules,
        &VersusRules::ALL,
        "base",
    )
}

/// For a page that has a panel to show its help in.
pub(super) fn rules_row(cx: &Context) -> Row {
    plain_rules_row(cx).help(name_of(
        cx.language(),
        "about-rules",
        cx.settings.versus.rules,
    ))
}

pub(super) fn rounds_row(cx: &Context) -> Row {
    cx.number(
        "versus-rounds",
        |s| &mut s.versus.rounds,
        Versus::ROUNDS,
        1,
        |rounds| rounds.to_string(),
    )
}

pub(super) fn ladder_page(cx: Context) -> Page {
    let (chosen, name) = (cx.settings.versus.level, |level| {
        cx.say(&Lineup::bot_name(level))
    });
    let challenge =
        |level| remember(level).then(StartMatch::new(Lineup::Ladder(level)).asking_first());
    let mut rows = vec![
        cx.button("start", challenge(chosen))
            .value(name(chosen))
            .primary(),
    ];
    rows.extend(Skill::LEVELS.map(|level| {
        let step = match level.saturating_sub(cx.records.ladder()) {
            0 => Step::Done,
            1 => Step::Next,
            _ => Step::Ahead,
        };
        let card = Card {
            step: Some(step),
            ..Scene::of_opponent(level).into()
        };
        // A finger cannot hover, so its tap only chooses the bot, and Start begins the match.
        let event = if cx.device() == Device::Touch {
            remember(level)
        } else {
            challenge(level)
        };
        Row::button(name(level), event)
            .card(card)
            .note(cx.text_with("call-level", "level", level))
    }));
    rows.extend(
        [rounds_row(&cx), rules_row(&cx)]
            .into_iter()
            .chain(program_row(&cx))
            .map(Row::small),
    );
    // The cards follow the first row, so each has its level as its index.
    let level = Some(cx.focus() as u32)
        .filter(|level| Skill::LEVELS.contains(level))
        .unwrap_or(chosen);
    let [won, lost] = cx.records.score_against(level);
    let panel = vec![
        Panel::Heading(name(level)),
        Panel::Text(cx.text(&format!("ladder-about-{level}"))),
        habits(&cx, Skill::at_level(level)),
        cx.figures([("versus-score", format!("{won} – {lost}"))]),
    ];
    Page {
        panel,
        ..cx.list("versus-ladder", rows)
    }
    .in_scene(Scene::of(Mode::Versus))
}

fn habits(cx: &Context, skill: Skill) -> Panel {
    let yes_or_no = |yes| cx.text(if yes { "yes" } else { "no" });
    cx.figures([
        (
            "figure-pace",
            format!("{:.1}", 1000.0 / skill.piece_time as f32),
        ),
        ("rule-previews", skill.previews.min(5).to_string()),
        ("versus-slips", format!("{}%", skill.slips)),
        ("versus-cunning", yes_or_no(skill.is_cunning)),
    ])
}

#[cfg(not(target_arch = "wasm32"))]
fn program_row(cx: &Context) -> Option<Row> {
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
    Some(row.help(cx.text("help-program")))
}

/// A page cannot start a program.
#[cfg(target_arch = "wasm32")]
const fn program_row(_: &Context) -> Option<Row> {
    None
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
            |s| &mut s.versus.left_level,
            Skill::LEVELS,
            1,
            name,
        ),
        cx.number(
            "versus-right-level",
            |s| &mut s.versus.rival_level,
            Skill::LEVELS,
            1,
            name,
        ),
        rounds_row(&cx),
        plain_rules_row(&cx),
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
