//! Builds the menu of ways to play puzzles, and the pages that are shown during a puzzle.

use bevy::prelude::*;
use chrono::Utc;

use super::challenge;
use crate::{
    awake::KeepAwake,
    hud::{Scene, art},
    learn::{
        Challenge, Ending, InPuzzle, Learning, PuzzlePack, PuzzleTheme,
        challenge::FirstTry,
        menu_ids::{PUZZLE_PAGES, PUZZLES_MENU},
        puzzles::{PUZZLE_STREAK, PuzzleSeries},
    },
    menus::{AddPage, Back, Chart, ChartStyle, ChartUnit, Context, Page, Panel, Row},
    online::{Accounts, SiteServer, show_url},
    protocol::LinkTarget,
    storage::Stored,
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    app.add_page(PUZZLES_MENU, page)
        .add_game_pages(PUZZLE_PAGES, play_page, pause_page);
}

fn page(
    cx: Context,
    learning: Res<Stored<Learning>>,
    pack: Option<Res<PuzzlePack>>,
    mut awake: MessageWriter<KeepAwake>,
) -> Page {
    let Some(pack) = pack else {
        awake.write(KeepAwake);
        return Page {
            subtitle: cx.text("puzzles-fetching"),
            ..cx.list("puzzles-title", [cx.button("prompt-back", Back)])
        };
    };
    let today = Utc::now().date_naive();
    let scene = Scene::LEARN;
    let daily = if learning.has_tried_daily(today) {
        cx.text_with("puzzles-days", "count", learning.daily_run(today))
    } else {
        cx.text("puzzles-new")
    };
    let mut rows = vec![
        cx.button("puzzles-next", PuzzleSeries::Rated(None))
            .primary()
            .help(cx.text("help-rated")),
        cx.button("puzzles-daily", PuzzleSeries::today())
            .card(scene.with_art(art::SUN))
            .value(daily)
            .help(cx.text("help-daily")),
        cx.button("puzzles-streak", PuzzleSeries::Streak(Vec::new()))
            .card(scene.with_art(art::BOLT))
            .value(cx.text_with(
                "challenge-best",
                "count",
                learning.best_streak(PUZZLE_STREAK),
            ))
            .help(cx.text("help-streak")),
    ];
    let pictures = [art::STACK, art::PACKED, art::WELL, art::SHAFT, art::HEART];
    for (theme, picture) in PuzzleTheme::ALL.into_iter().zip(pictures) {
        let count = pack.lines().filter(|&(_, other, _)| other == theme).count() as u64;
        let row = Row::button(
            cx.say(&Phrase::for_variant("theme", theme)),
            PuzzleSeries::Rated(Some(theme)),
        )
        .card(scene.with_art(picture))
        .note(cx.text_with("puzzles-count", "count", count))
        .help(cx.text("help-rated"));
        rows.push(row);
    }
    let solved = learning
        .puzzles
        .values()
        .filter(|&&is_solved| is_solved)
        .count();
    let mut panel = vec![cx.stats([
        ("puzzles-rating", learning.rating().to_string()),
        (
            "puzzles-solved",
            format!("{solved} / {}", learning.puzzles.len()),
        ),
    ])];
    if learning.ratings.len() > 1 {
        panel.push(rating_chart(&cx, &learning));
    }
    Page {
        panel,
        ..cx.list("puzzles-title", rows)
    }
}

/// Builds the chart of the player's recent puzzle ratings. The horizontal axis counts the puzzles that the player has
/// tried, and is labelled at both ends.
fn rating_chart(cx: &Context, learning: &Learning) -> Panel {
    let ratings: Vec<_> = learning
        .ratings
        .iter()
        .map(|&rating| u64::from(rating))
        .collect();
    let last = learning.puzzles.len().max(ratings.len());
    let first = last + 1 - ratings.len();
    Panel::Chart(Chart::new(
        cx.text("puzzles-rating"),
        ChartStyle::Line,
        ChartUnit::Count,
        &ratings,
        [first.to_string(), last.to_string()],
    ))
}

fn play_page(cx: Context, game: Single<(&InPuzzle, &Challenge)>) -> Page {
    let (playing, challenge) = *game;
    let mut caption = challenge::goal(&cx, challenge.task.objective);
    caption += " · ";
    caption += &match &playing.series {
        PuzzleSeries::Streak(solved) => {
            cx.text_with("challenge-streak", "count", solved.len() as u64)
        }
        _ => cx.text_with(
            "puzzles-pieces",
            "count",
            challenge.current_task().pieces_left() as u64,
        ),
    };
    challenge::in_play(&cx, challenge, caption, Vec::new())
}

fn pause_page(
    cx: Context,
    learning: Res<Stored<Learning>>,
    accounts: Res<Stored<Accounts>>,
    site: Option<Res<SiteServer>>,
    game: Single<(&InPuzzle, &Challenge)>,
) -> Page {
    let (playing, challenge) = *game;
    let InPuzzle { puzzle, series, .. } = playing;
    // The link to share is a server's address followed by a query string that holds the puzzle. If no server is known,
    // the link is the query string alone, which still opens the puzzle when it is pasted into the game.
    let site = site
        .as_ref()
        .map(|site| &site.0)
        .or(accounts.server.as_ref());
    let site = site
        .map(|site| format!("{}/", site.link(LinkTarget::Home)))
        .unwrap_or_default();
    let share = cx.button(
        "puzzles-share",
        show_url("puzzles-share", site + &puzzle.query()),
    );
    let title = cx.text(match series {
        PuzzleSeries::Daily(_) => "puzzles-daily",
        PuzzleSeries::Streak(_) => "puzzles-streak",
        PuzzleSeries::Rated(_) | PuzzleSeries::Shared => "puzzles-title",
    });
    let Some(ending) = challenge.result() else {
        return challenge::pause(&cx, title, challenge, vec![share]);
    };
    let mut panel = Vec::new();
    match series {
        PuzzleSeries::Streak(solved) => {
            let streak = cx.text_with("challenge-streak", "count", solved.len() as u64);
            panel.push(Panel::Headline(streak));
        }
        PuzzleSeries::Rated(_) | PuzzleSeries::Daily(_) => {
            let change = i64::from(learning.rating()) - i64::from(playing.rating);
            panel.push(Panel::Heading(cx.text("puzzles-rating")));
            panel.push(Panel::Headline(format!(
                "{} ({change:+})",
                learning.rating()
            )));
        }
        PuzzleSeries::Shared => {}
    }
    panel.push(cx.stats([("puzzles-difficulty", puzzle.difficulty.to_string())]));
    let next = match series {
        PuzzleSeries::Streak(_) if challenge.first_try != FirstTry::Solved => {
            cx.button("puzzles-new-streak", PuzzleSeries::Streak(Vec::new()))
        }
        PuzzleSeries::Streak(_) | PuzzleSeries::Rated(_) => {
            cx.button("puzzles-next", series.clone())
        }
        PuzzleSeries::Daily(_) | PuzzleSeries::Shared => {
            cx.button("puzzles-next", PuzzleSeries::Rated(None))
        }
    };
    let rows = match ending {
        Ending::Solved => vec![next, share],
        Ending::Missed(_) => vec![
            challenge::again_row(&cx),
            challenge::show_row(&cx),
            next,
            share,
        ],
    };
    challenge::result(
        &cx,
        challenge,
        challenge::goal(&cx, challenge.task.objective),
        rows.into_iter().map(Some),
        panel,
    )
}
