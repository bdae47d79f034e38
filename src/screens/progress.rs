//! The best ten of a table, and how the player is coming on in it.

use bevy::prelude::*;
use chrono::Utc;

use super::{history, medals, mode};
use crate::{
    bot::Skill,
    game::BoxedEvent,
    hud::{Scene, date, headline, measured, mode_name},
    menus::{Attach, Chart, ChartStyle, Context, Open, Page, Panel, Row, Unit, cycle},
    records::{GameRecord, Table, Week},
    replay::Lineup,
    rules::{GameConfig, Mode},
    screens::menu_ids::RECORDS_MENU,
    text,
};

/// How many of the latest games a chart shows.
const CHARTED: usize = 100;
/// A share of wins is of so many rounds.
const ROUNDS_A_SHARE: usize = 10;

/// Whose table is open. Looking at one does not change what Play starts.
#[derive(Component, Clone)]
pub(super) struct Viewed(GameConfig);

impl Viewed {
    /// The table of a mode's chosen variant, if that has one.
    fn of(cx: &Context, mode: Mode) -> Self {
        let chosen = cx.settings.config(mode);
        Self(if chosen.listed_mode() == mode {
            chosen
        } else {
            mode.usual()
        })
    }
}

pub(super) fn open(cx: &Context, mode: Mode) -> BoxedEvent {
    Open(RECORDS_MENU).with(Viewed::of(
        cx,
        if mode == Mode::Custom {
            Mode::Marathon
        } else {
            mode
        },
    ))
}

pub(super) fn page(cx: Context, viewed: Single<&Viewed>) -> Page {
    let config = viewed.0;
    let (mode, table) = (config.listed_mode(), Table::of(&config));
    let standard: Vec<_> = Mode::solo().filter(|&mode| mode != Mode::Custom).collect();
    let beside = [-1, 1].map(|step| Attach::new(Viewed::of(&cx, cycle(&standard, mode, step))));
    let mut rows = vec![Row::choice(
        cx.text("records-mode"),
        mode_name(cx.language(), mode),
        move |step| beside[usize::from(step > 0)].clone(),
    )];
    rows.extend(mode::variant_rows(&cx, mode, config, |config| {
        Attach::new(Viewed(config)).into()
    }));
    let best = cx.records.best(table);
    let focused = cx
        .focus()
        .checked_sub(rows.len())
        .and_then(|index| best.get(index))
        .copied();
    rows.extend(best.iter().zip(1..).map(|(game, place)| {
        history::watch_row(format!("{place}.  {}", headline(cx.language(), game)), game)
            .value(date(game))
    }));
    let games: Vec<_> = cx.records.ranked(table).collect();
    let panel = cx.tabs(&[
        ("progress-results", &|| results(&cx, table, &games, focused)),
        ("progress-technique", &|| technique(&cx, latest(&games))),
        ("mode-versus", &|| versus(&cx)),
        ("progress-totals", &|| totals(&cx)),
    ]);
    Page {
        panel,
        ..cx.list("title-records", rows)
    }
    .in_scene(Scene::of(mode))
}

fn latest<T>(all: &[T]) -> &[T] {
    &all[all.len().saturating_sub(CHARTED)..]
}

fn first_and_last_day(games: &[&GameRecord]) -> [String; 2] {
    [games.first(), games.last()].map(|game| {
        game.map(|game| game.date.format("%Y-%m-%d").to_string())
            .unwrap_or_default()
    })
}

fn results(
    cx: &Context,
    table: Table,
    games: &[&GameRecord],
    focused: Option<&GameRecord>,
) -> Vec<Panel> {
    if games.is_empty() {
        return [Panel::Text(cx.text("records-none"))]
            .into_iter()
            .chain(medals::panel(cx, table))
            .collect();
    }
    let (measure, values) = (
        table.measure(),
        Vec::from_iter(games.iter().map(|game| game.value())),
    );
    let best_so_far = values.iter().scan(values[0], |best, &value| {
        *best = std::cmp::max_by_key(*best, value, |&value| measure.merit(value));
        Some(*best)
    });
    let unit = if measure.is_time() {
        Unit::Millis
    } else {
        Unit::Count
    };
    let chart = Chart {
        highlight: latest(games).iter().position(|&game| Some(game) == focused),
        ..Chart::with_trend(
            cx.text("chart-results"),
            ChartStyle::Dots,
            unit,
            [latest(&values), latest(&Vec::from_iter(best_so_far))],
            first_and_last_day(latest(games)),
        )
    };
    let show = |value: Option<u64>| {
        value.map_or("–".into(), |value| {
            measured(cx.language(), measure, value)
        })
    };
    let averages = [5_u32, 12, 100].map(|count| {
        (
            cx.text_with("progress-average", "count", count),
            show(cx.records.average_of(table, count as usize)),
        )
    });
    let weeks = cx.records.weeks(table, Utc::now());
    let line = |key, value: &dyn Fn(Week) -> String| (cx.text(key), weeks.map(value));
    let lines = vec![
        line("figure-games", &|week| week.games.to_string()),
        line("progress-best", &|week| show(week.best)),
        line("progress-mean", &|week| show(week.mean)),
    ];
    vec![
        Panel::Headline(show(cx.records.best_value(table))),
        Panel::Chart(chart),
        Panel::Figures(averages.into()),
        Panel::Comparison(
            [cx.text("progress-this-week"), cx.text("progress-last-week")],
            lines,
        ),
    ]
}

fn technique(cx: &Context, games: &[&GameRecord]) -> Vec<Panel> {
    if games.is_empty() {
        return vec![Panel::Text(cx.text("records-none"))];
    }
    let chart = |key, unit, value: fn(&GameRecord) -> u64| {
        let values = Vec::from_iter(games.iter().map(|game| value(game)));
        Panel::Chart(Chart::new(
            cx.text(key),
            ChartStyle::Line,
            unit,
            &values,
            first_and_last_day(games),
        ))
    };
    vec![
        chart("figure-pace", Unit::Hundredths, |game| {
            (game.result.pieces_a_second() * 100.0) as u64
        }),
        chart("chart-faults", Unit::Count, |game| {
            u64::from(game.result.faults) * 100 / u64::from(game.result.pieces.max(1))
        }),
    ]
}

fn versus(cx: &Context) -> Vec<Panel> {
    let (games, wins): (Vec<_>, Vec<_>) = cx
        .records
        .ladder_rounds()
        .map(|(game, _, is_won)| (game, u64::from(is_won)))
        .unzip();
    if games.is_empty() {
        return vec![Panel::Text(cx.text("progress-no-rounds"))];
    }
    let share_until = |end: usize| {
        let rounds = &wins[end.saturating_sub(ROUNDS_A_SHARE)..end];
        rounds.iter().sum::<u64>() * 100 / rounds.len() as u64
    };
    let shares = Vec::from_iter((1..=wins.len()).map(share_until));
    let chart = Chart::new(
        cx.text_with("chart-wins", "count", ROUNDS_A_SHARE as u64),
        ChartStyle::Line,
        Unit::Percent,
        latest(&shares),
        first_and_last_day(latest(&games)),
    );
    let scores = Skill::LEVELS
        .map(|level| (level, cx.records.score_against(level)))
        .filter(|&(_, score)| score != [0; 2]);
    let scores = scores
        .map(|(level, [won, lost])| (cx.say(&Lineup::bot_name(level)), format!("{won} – {lost}")));
    vec![Panel::Chart(chart), Panel::Figures(scores.collect())]
}

fn totals(cx: &Context) -> Vec<Panel> {
    let totals = cx.records.totals();
    let figures = [
        ("figure-games", text::grouped(totals.games)),
        ("figure-time", text::clock(totals.time)),
        ("figure-lines", text::grouped(totals.lines)),
        ("figure-pieces", text::grouped(totals.pieces)),
    ];
    let tiles = figures
        .into_iter()
        .flat_map(|(key, value)| [Panel::Text(cx.text(key)), Panel::Headline(value)]);
    [Panel::Heading(cx.text("lifetime"))]
        .into_iter()
        .chain(tiles)
        .collect()
}
