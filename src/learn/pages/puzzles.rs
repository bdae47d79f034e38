//! The ways to play puzzles, and a puzzle's own pages.

use bevy::prelude::*;
use chrono::Utc;

use super::challenge;
use crate::{
    awake::KeepAwake,
    hud::{Scene, art},
    learn::menu_ids::PUZZLE_PAGES,
    learn::menu_ids::PUZZLES_MENU,
    learn::{
        Challenge, Ending, InPuzzle, Learning, PuzzlePack, Theme,
        challenge::FirstTry,
        puzzles::{STREAK, Series},
    },
    menus::{AddPage, Back, Chart, ChartStyle, Context, Page, Panel, Row, Unit},
    online::{Accounts, SiteServer, show_address},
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
    let (today, scene) = (Utc::now().date_naive(), Scene::LEARN);
    let daily = match learning.has_tried_daily(today) {
        true => cx.text_with("puzzles-days", "count", learning.daily_run(today)),
        false => cx.text("puzzles-new"),
    };
    let mut rows = vec![
        cx.button("puzzles-next", Series::Rated(None))
            .primary()
            .help(cx.text("help-rated")),
        cx.button("puzzles-daily", Series::today())
            .card(scene.showing(art::SUN))
            .value(daily)
            .help(cx.text("help-daily")),
        cx.button("puzzles-streak", Series::Streak(Vec::new()))
            .card(scene.showing(art::BOLT))
            .value(cx.text_with("challenge-best", "count", learning.best_streak(STREAK)))
            .help(cx.text("help-streak")),
    ];
    let pictures = [art::STACK, art::PACKED, art::WELL, art::SHAFT, art::HEART];
    rows.extend(
        Theme::ALL
            .into_iter()
            .zip(pictures)
            .map(|(theme, picture)| {
                let count = pack.lines().filter(|it| it.1 == theme).count() as u64;
                Row::button(
                    cx.say(&Phrase::named("theme", theme)),
                    Series::Rated(Some(theme)),
                )
                .card(scene.showing(picture))
                .note(cx.text_with("puzzles-count", "count", count))
                .help(cx.text("help-rated"))
            }),
    );
    let solved = learning
        .puzzles
        .values()
        .filter(|&&is_solved| is_solved)
        .count();
    let ratings: Vec<_> = learning
        .ratings
        .iter()
        .map(|&rating| u64::from(rating))
        .collect();
    let chart = (ratings.len() > 1).then(|| {
        let last = learning.puzzles.len().max(ratings.len());
        let ends = [last + 1 - ratings.len(), last].map(|number| number.to_string());
        Panel::Chart(Chart::new(
            cx.text("puzzles-rating"),
            ChartStyle::Line,
            Unit::Count,
            &ratings,
            ends,
        ))
    });
    let figures = cx.figures([
        ("puzzles-rating", learning.rating().to_string()),
        (
            "puzzles-solved",
            format!("{solved} / {}", learning.puzzles.len()),
        ),
    ]);
    Page {
        panel: [figures].into_iter().chain(chart).collect(),
        ..cx.list("puzzles-title", rows)
    }
}

fn play_page(cx: Context, game: Single<(&InPuzzle, &Challenge)>) -> Page {
    let (playing, challenge) = *game;
    let mut caption = challenge::goal(&cx, challenge.task.objective);
    caption += " · ";
    caption += &match &playing.series {
        Series::Streak(solved) => cx.text_with("challenge-streak", "count", solved.len() as u64),
        _ => cx.text_with(
            "puzzles-pieces",
            "count",
            challenge.now().pieces_left() as u64,
        ),
    };
    challenge::in_play(&cx, challenge, caption, Vec::new())
}

fn pause_page(
    cx: Context,
    (learning, accounts, site): (
        Res<Stored<Learning>>,
        Res<Stored<Accounts>>,
        Option<Res<SiteServer>>,
    ),
    game: Single<(&InPuzzle, &Challenge)>,
) -> Page {
    let (
        InPuzzle {
            puzzle,
            series,
            rating,
        },
        challenge,
    ) = *game;
    // With no site to name, the rest of the link can still be pasted into the game.
    let site = site
        .as_ref()
        .map(|site| &site.0)
        .or(accounts.server.as_ref());
    let site = site
        .map(|site| format!("{}/", site.link(LinkTarget::Home)))
        .unwrap_or_default();
    let share = cx.button(
        "puzzles-share",
        show_address("puzzles-share", site + &puzzle.query()),
    );
    let title = cx.text(match series {
        Series::Daily(_) => "puzzles-daily",
        Series::Streak(_) => "puzzles-streak",
        Series::Rated(_) | Series::Shared => "puzzles-title",
    });
    let Some(ending) = challenge.result() else {
        return challenge::pause(&cx, title, challenge, vec![share]);
    };
    let mut panel = vec![cx.figures([("puzzles-difficulty", puzzle.rating.to_string())])];
    let next = match series {
        Series::Streak(solved) => {
            panel.insert(
                0,
                Panel::Headline(cx.text_with("challenge-streak", "count", solved.len() as u64)),
            );
            match challenge.first_try {
                FirstTry::Solved => cx.button("puzzles-next", series.clone()),
                _ => cx.button("puzzles-new-streak", Series::Streak(Vec::new())),
            }
        }
        Series::Shared => cx.button("puzzles-next", Series::Rated(None)),
        Series::Rated(_) | Series::Daily(_) => {
            let change = i64::from(learning.rating()) - i64::from(*rating);
            panel.splice(
                0..0,
                [
                    Panel::Heading(cx.text("puzzles-rating")),
                    Panel::Headline(format!("{} ({change:+})", learning.rating())),
                ],
            );
            cx.button(
                "puzzles-next",
                if let Series::Rated(_) = series {
                    series.clone()
                } else {
                    Series::Rated(None)
                },
            )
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
