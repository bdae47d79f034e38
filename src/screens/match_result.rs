//! How a round or a match went, with both players side by side.

use bevy::prelude::*;

use super::{result, versus};
use crate::{
    bot::Skill,
    game::{LastGame, Leave, Match, NextRound, StartMatch},
    hud::{Nameplate, Scene, rates},
    input::Intent,
    menus::{Context, Diagram, Page, Panel},
    replay::{Lineup, Summary},
    rules::Mode,
    settings::Control,
    text,
};

pub(super) fn page(cx: Context, last: &LastGame, current: &Match) -> Page {
    let names = current.lineup.names().map(|name| cx.say(&name));
    let title = match (current.winner(), current.round_winner(), &current.dropout) {
        (Some(seat), ..) => cx.text_with("match-won", "name", names[seat].as_str()),
        (None, Some(seat), _) => cx.text_with("round-won", "name", names[seat].as_str()),
        (None, None, Some(_)) => cx.text("round-broken-off"),
        (None, None, None) => cx.text("round-drawn"),
    };
    let next = if current.winner().is_some() {
        "match-again"
    } else {
        "match-next-round"
    };
    let mut rows = vec![cx.button(next, NextRound)];
    let mut panel = vec![Panel::Headline(format!(
        "{} – {}",
        current.wins[0], current.wins[1]
    ))];
    if let (&Lineup::Ladder(level), Some(0)) = (&current.lineup, current.winner()) {
        panel.push(Panel::Cheer(cx.text_with(
            "match-level-beaten",
            "name",
            Lineup::bot_name(level),
        )));
        if Skill::LEVELS.contains(&(level + 1)) {
            rows.insert(
                0,
                cx.button(
                    "match-next-level",
                    versus::remember(level + 1).then(StartMatch::new(Lineup::Ladder(level + 1))),
                )
                .value(cx.say(&Lineup::bot_name(level + 1))),
            );
        }
    }
    rows[0] = rows[0].clone().primary();
    rows.extend(result::replay_rows(&cx, &last));
    panel.extend(
        current
            .dropout
            .as_ref()
            .map(|cause| Panel::Text(cx.text_with("round-dropout", "cause", cause.0.as_str()))),
    );
    let board = |(seat, field)| {
        let mut diagram = Diagram {
            title: format!(
                "{} {}",
                names[seat],
                Nameplate::markers(current.wins[seat], current.target)
            ),
            ..Diagram::of(field)
        };
        if current.round_winner() == Some(1 - seat) {
            diagram.picture.turn_to_stone(i32::MAX);
        }
        diagram
    };
    panel.push(Panel::Boards(
        last.boards.iter().enumerate().map(board).collect(),
    ));
    let [first, second] = current.last_round.map(|figures| compared(&figures));
    let lines = first.into_iter().zip(second);
    let lines = lines.map(|((key, one), (_, other))| (cx.text(key), [one, other]));
    panel.push(Panel::Comparison(names, lines.collect()));
    let prompts = [
        cx.control(Control::Restart, next).does(NextRound),
        cx.prompt(&[Intent::Back], "result-leave").does(Leave),
    ];
    Page {
        subtitle: text::clock(current.last_round[0].time),
        panel,
        prompts: result::review_prompt(&cx, &last)
            .into_iter()
            .chain(prompts)
            .collect(),
        ..Page::list(title, rows)
    }
    .in_scene(Scene::of(Mode::Versus))
}

fn compared(figures: &Summary) -> Vec<(&'static str, String)> {
    let counts = [
        ("report-attack", figures.attack),
        ("figure-lines", figures.lines),
        ("figure-pieces", figures.pieces),
    ];
    let counts = counts.map(|(key, count)| (key, text::grouped(count)));
    counts.into_iter().chain(rates(figures)).collect()
}
