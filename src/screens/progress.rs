//! Builds the records page, which shows a mode's high scores and charts of the player's progress.

use bevy::prelude::*;
use chrono::Utc;

use super::{history, medals, mode};
use crate::{
    bot::Skill,
    game::BoxedEvent,
    hud::{Scene, date, format_result, headline, mode_name},
    menus::{Attach, Chart, ChartStyle, ChartUnit, Context, OpenMenu, Page, Panel, Row, cycle},
    records::{GameRecord, HighScoreTable, WeekSummary},
    replay::Lineup,
    rules::{GameConfig, Mode},
    screens::menu_ids::RECORDS_MENU,
    text,
};

/// How many of the latest games a chart shows.
const GAMES_IN_CHART: usize = 100;
/// Each point of the win rate chart is the percentage of wins in this many consecutive rounds.
const ROUNDS_PER_WIN_RATE: usize = 10;

/// Holds the mode, goal and level whose records are shown. It is separate from the settings, so that browsing the
/// records does not change which game Play starts.
#[derive(Component, Clone)]
pub(super) struct ViewedRecords(GameConfig);

impl ViewedRecords {
    /// Returns a view of the records for the goal and level that the player has chosen for `mode`. If that choice has
    /// no high-score table of its own, the view shows the mode's default goal and level.
    fn of(cx: &Context, mode: Mode) -> Self {
        let chosen = cx.settings.config(mode);
        if chosen.listed_mode() == mode {
            Self(chosen)
        } else {
            Self(mode.default_config())
        }
    }
}

/// Returns the event that opens a mode's records page. Custom games have no records, so for them it opens Marathon's
/// page.
pub(super) fn open(cx: &Context, mode: Mode) -> BoxedEvent {
    let mode = if mode == Mode::Custom {
        Mode::Marathon
    } else {
        mode
    };
    OpenMenu(RECORDS_MENU).with(ViewedRecords::of(cx, mode))
}

/// Builds the row that switches to the records of the previous or the next mode.
fn mode_row(cx: &Context, mode: Mode) -> Row {
    let modes: Vec<_> = Mode::solo().filter(|&mode| mode != Mode::Custom).collect();
    let [previous, next] =
        [-1, 1].map(|step| Attach::new(ViewedRecords::of(cx, cycle(&modes, mode, step))));
    let change_mode = move |step| {
        if step > 0 {
            next.clone()
        } else {
            previous.clone()
        }
    };
    Row::choice(
        cx.text("records-mode"),
        mode_name(cx.language(), mode),
        change_mode,
    )
}

pub(super) fn page(cx: Context, viewed: Single<&ViewedRecords>) -> Page {
    let config = viewed.0;
    let mode = config.listed_mode();
    let table = HighScoreTable::of(&config);
    let mut rows = vec![mode_row(&cx, mode)];
    rows.extend(mode::variant_rows(&cx, mode, config, |config| {
        Attach::new(ViewedRecords(config)).into()
    }));
    let best = cx.records.high_scores(table);
    let focused = cx
        .focus()
        .checked_sub(rows.len())
        .and_then(|index| best.get(index))
        .copied();
    rows.extend(best.iter().zip(1..).map(|(game, place)| {
        history::watch_row(format!("{place}.  {}", headline(cx.language(), game)), game)
            .value(date(game))
    }));
    let games: Vec<_> = cx.records.ranked_games(table).collect();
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

/// Returns the last [`GAMES_IN_CHART`] items of a list, or the whole list if it is shorter.
fn latest<T>(all: &[T]) -> &[T] {
    &all[all.len().saturating_sub(GAMES_IN_CHART)..]
}

fn first_and_last_day(games: &[&GameRecord]) -> [String; 2] {
    [games.first(), games.last()].map(|game| {
        game.map(|game| game.date.format("%Y-%m-%d").to_string())
            .unwrap_or_default()
    })
}

/// Charts the result of each game, with a line for the best result so far. `focused` is the game to highlight.
fn results_chart(
    cx: &Context,
    table: HighScoreTable,
    games: &[&GameRecord],
    focused: Option<&GameRecord>,
) -> Chart {
    let measure = table.measure();
    let values: Vec<_> = games.iter().map(|game| game.value()).collect();
    let mut best = values[0];
    let mut best_so_far = Vec::new();
    for &value in &values {
        best = std::cmp::max_by_key(best, value, |&value| measure.sort_key(value));
        best_so_far.push(best);
    }
    let unit = if measure.is_time() {
        ChartUnit::Millis
    } else {
        ChartUnit::Count
    };
    Chart {
        highlight: latest(games).iter().position(|&game| Some(game) == focused),
        ..Chart::with_trend(
            cx.text("chart-results"),
            ChartStyle::Dots,
            unit,
            [latest(&values), latest(&best_so_far)],
            first_and_last_day(latest(games)),
        )
    }
}

/// Builds the Results tab: the best result, a chart, recent averages, and a comparison of the last two weeks.
fn results(
    cx: &Context,
    table: HighScoreTable,
    games: &[&GameRecord],
    focused: Option<&GameRecord>,
) -> Vec<Panel> {
    if games.is_empty() {
        return [Panel::Text(cx.text("records-none"))]
            .into_iter()
            .chain(medals::panel(cx, table))
            .collect();
    }
    let measure = table.measure();
    let show = |value: Option<u64>| {
        value.map_or("–".into(), |value| {
            format_result(cx.language(), measure, value)
        })
    };
    let averages = [5_u32, 12, 100].map(|count| {
        (
            cx.text_with("progress-average", "count", count),
            show(cx.records.average_of(table, count as usize)),
        )
    });
    let weeks = cx.records.last_two_weeks(table, Utc::now());
    let line = |key, value: &dyn Fn(WeekSummary) -> String| (cx.text(key), weeks.map(value));
    let lines = vec![
        line("figure-games", &|week| week.games.to_string()),
        line("progress-best", &|week| show(week.best)),
        line("progress-mean", &|week| show(week.mean)),
    ];
    vec![
        Panel::Headline(show(cx.records.best_value(table))),
        Panel::Chart(results_chart(cx, table, games, focused)),
        Panel::Stats(averages.into()),
        Panel::Comparison(
            [cx.text("progress-this-week"), cx.text("progress-last-week")],
            lines,
        ),
    ]
}

/// Builds the Technique tab, which charts pieces per second, and finesse faults per 100 pieces.
fn technique(cx: &Context, games: &[&GameRecord]) -> Vec<Panel> {
    if games.is_empty() {
        return vec![Panel::Text(cx.text("records-none"))];
    }
    let chart = |key, unit, value: fn(&GameRecord) -> u64| {
        let values: Vec<_> = games.iter().map(|game| value(game)).collect();
        Panel::Chart(Chart::new(
            cx.text(key),
            ChartStyle::Line,
            unit,
            &values,
            first_and_last_day(games),
        ))
    };
    vec![
        chart("figure-pace", ChartUnit::Hundredths, |game| {
            (game.result.pieces_per_second() * 100.0) as u64
        }),
        chart("chart-faults", ChartUnit::Count, |game| {
            u64::from(game.result.faults) * 100 / u64::from(game.result.pieces.max(1))
        }),
    ]
}

/// Builds the Versus tab, which shows the player's win rate over time and their score against each bot.
fn versus(cx: &Context) -> Vec<Panel> {
    let (games, wins): (Vec<_>, Vec<_>) = cx
        .records
        .ladder_rounds()
        .map(|(game, _, is_won)| (game, u64::from(is_won)))
        .unzip();
    if games.is_empty() {
        return vec![Panel::Text(cx.text("progress-no-rounds"))];
    }
    let win_rate_until = |end: usize| {
        let rounds = &wins[end.saturating_sub(ROUNDS_PER_WIN_RATE)..end];
        rounds.iter().sum::<u64>() * 100 / rounds.len() as u64
    };
    let win_rates: Vec<_> = (1..=wins.len()).map(win_rate_until).collect();
    let chart = Chart::new(
        cx.text_with("chart-wins", "count", ROUNDS_PER_WIN_RATE as u64),
        ChartStyle::Line,
        ChartUnit::Percent,
        latest(&win_rates),
        first_and_last_day(latest(&games)),
    );
    let scores = Skill::LEVELS
        .map(|level| (level, cx.records.score_against(level)))
        .filter(|&(_, score)| score != [0; 2]);
    let scores = scores
        .map(|(level, [won, lost])| (cx.say(&Lineup::bot_name(level)), format!("{won} – {lost}")));
    vec![Panel::Chart(chart), Panel::Stats(scores.collect())]
}

fn totals(cx: &Context) -> Vec<Panel> {
    let totals = cx.records.totals();
    let stats = [
        ("figure-games", text::format_number(totals.games)),
        ("figure-time", text::format_clock(totals.time)),
        ("figure-lines", text::format_number(totals.lines)),
        ("figure-pieces", text::format_number(totals.pieces)),
    ];
    let mut items = vec![Panel::Heading(cx.text("lifetime"))];
    for (key, value) in stats {
        items.push(Panel::Text(cx.text(key)));
        items.push(Panel::Headline(value));
    }
    items
}
