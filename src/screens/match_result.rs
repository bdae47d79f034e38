//! Builds the result page of a versus round or match, which compares the two players side by side.

use bevy::prelude::*;

use super::{result, versus};
use crate::{
    bot::Skill,
    game::{LastGame, Leave, Match, NextRound, StartMatch},
    hud::{Nameplate, Scene, rates},
    input::Intent,
    menus::{Context, Diagram, Page, Panel, Row},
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

    let beaten_level = beaten_ladder_level(current);
    let next_round = cx.button(next, NextRound);
    let mut rows = match beaten_level.and_then(|level| next_level_row(&cx, level + 1)) {
        Some(next_level) => vec![next_level.primary(), next_round],
        None => vec![next_round.primary()],
    };
    rows.extend(result::replay_rows(&cx, last));

    let score = format!("{} – {}", current.wins[0], current.wins[1]);
    let mut panel = vec![Panel::Headline(score)];
    if let Some(level) = beaten_level {
        let news = cx.text_with("match-level-beaten", "name", Lineup::bot_name(level));
        panel.push(Panel::GoodNews(news));
    }
    if let Some(cause) = &current.dropout {
        panel.push(Panel::Text(cx.text_with(
            "round-dropout",
            "cause",
            cause.0.as_str(),
        )));
    }
    let board = |(seat, field)| {
        let mut diagram = Diagram {
            title: format!(
                "{} {}",
                names[seat],
                Nameplate::win_markers(current.wins[seat], current.target)
            ),
            ..Diagram::of_field(field)
        };
        if current.round_winner() == Some(1 - seat) {
            diagram.picture.grey_out(i32::MAX);
        }
        diagram
    };
    panel.push(Panel::Boards(
        last.boards.iter().enumerate().map(board).collect(),
    ));
    let [first, second] = current.last_round.map(|summary| compared_stats(&summary));
    let lines = first.into_iter().zip(second);
    let lines = lines.map(|((key, left), (_, right))| (cx.text(key), [left, right]));
    panel.push(Panel::Comparison(names, lines.collect()));
    let prompts = [
        cx.control_prompt(Control::Restart, next)
            .triggers(NextRound),
        cx.prompt(&[Intent::Back], "result-leave").triggers(Leave),
    ];
    Page {
        subtitle: text::format_clock(current.last_round[0].time),
        panel,
        prompts: result::review_prompt(&cx, last)
            .into_iter()
            .chain(prompts)
            .collect(),
        ..Page::list(title, rows)
    }
    .in_scene(Scene::of(Mode::Versus))
}

/// Returns the bot's level if the player has just won a match on the ladder, which is the series of ever stronger bots.
fn beaten_ladder_level(current: &Match) -> Option<u32> {
    match current.lineup {
        Lineup::Ladder(level) if current.winner() == Some(0) => Some(level),
        _ => None,
    }
}

/// Builds the menu row that starts a match against the bot of this `level`. Returns `None` if there is no such bot.
fn next_level_row(cx: &Context, level: u32) -> Option<Row> {
    if !Skill::LEVELS.contains(&level) {
        return None;
    }
    let start = versus::select_level(level).then(StartMatch::new(Lineup::Ladder(level)));
    Some(
        cx.button("match-next-level", start)
            .value(cx.say(&Lineup::bot_name(level))),
    )
}

/// Lists one player's stats for the comparison, each as the text key of its name and its formatted value.
fn compared_stats(summary: &Summary) -> Vec<(&'static str, String)> {
    let counts = [
        ("report-attack", summary.attack),
        ("figure-lines", summary.lines),
        ("figure-pieces", summary.pieces),
    ];
    let counts = counts.map(|(key, count)| (key, text::format_number(count)));
    counts.into_iter().chain(rates(summary)).collect()
}
