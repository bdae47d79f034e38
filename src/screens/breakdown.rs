//! Builds the tabs of a game's result, which break the game down into stats, charts, split times and finesse.

use std::cmp::Reverse;

use super::history;
use crate::{
    game::LastGame,
    menus::{Chart, ChartStyle, ChartUnit, Context, Panel},
    records::split_times,
    rules::Piece,
    sim::{LockSample, Stats},
    text,
};

/// The largest number of values in a chart of one game.
const MAX_CHART_POINTS: usize = 48;
/// The pace chart has at most one point for this many pieces, so that each point is a meaningful average.
const PIECES_PER_PACE_POINT: usize = 6;
/// How many of the game's slowest pieces are listed.
const SLOWEST_PIECES_SHOWN: usize = 3;

pub(super) fn tabs(cx: &Context, last: &LastGame) -> Vec<Panel> {
    let stats_tab = || {
        vec![
            history::game_stats(cx, &last.record),
            clears(cx, &last.stats),
        ]
    };
    let charts_tab = || charts(cx, last);
    let finesse_tab = || [faults(cx, &last.samples), hesitations(cx, &last.samples)].concat();
    let splits_tab = || [vec![split_times_panel(cx, last)], finesse_tab()].concat();
    if last.samples.is_empty() {
        stats_tab()
    } else if last.record.table.is_race() {
        cx.tabs(&[
            ("result-splits", &splits_tab),
            ("result-figures", &stats_tab),
            ("result-charts", &charts_tab),
        ])
    } else {
        cx.tabs(&[
            ("result-figures", &stats_tab),
            ("result-charts", &charts_tab),
            ("result-finesse", &finesse_tab),
        ])
    }
}

/// Builds a table of how many line clears of each kind the player made.
fn clears(cx: &Context, stats: &Stats) -> Panel {
    let plain = [
        "count-singles",
        "count-doubles",
        "count-triples",
        "count-quads",
    ]
    .into_iter()
    .zip(stats.plain_clears);
    let others = [
        ("count-spins", stats.spin_clears),
        ("count-back-to-backs", stats.back_to_backs),
        ("count-perfects", stats.perfect_clears),
        ("count-combo", stats.longest_combo),
    ];
    cx.stats(
        plain
            .chain(others)
            .map(|(key, count)| (key, text::format_number(count))),
    )
}

/// Builds a table of split times: the time at each quarter of a race, and its difference from the player's previous
/// best game.
fn split_times_panel(cx: &Context, last: &LastGame) -> Panel {
    let best_times = last
        .earlier_best
        .as_ref()
        .map_or(&[][..], |best| &best.splits[..]);
    let mut lines = Vec::new();
    for (index, (rows, time)) in split_times(&last.replay.setup.config, &last.samples)
        .into_iter()
        .enumerate()
    {
        let difference = time
            .zip(best_times.get(index))
            .map(|(time, &best)| text::format_time_difference(time, best));
        let values =
            [time.map(text::format_stopwatch), difference].map(|value| value.unwrap_or("–".into()));
        lines.push((cx.text_with("goal-lines", "count", rows), values));
    }
    Panel::Comparison(
        [cx.text("figure-time"), cx.text("result-against-best")],
        lines,
    )
}

/// Shows the number of finesse faults, which are unnecessary key presses, for each kind of piece.
fn faults(cx: &Context, samples: &[LockSample]) -> Vec<Panel> {
    let faults_with = |piece| {
        samples
            .iter()
            .filter(|sample| sample.piece == piece)
            .map(|sample| sample.faults)
            .sum::<u32>()
    };
    let pieces = Piece::ALL.map(|piece| (piece, faults_with(piece).to_string()));
    vec![
        Panel::Text(cx.text("result-faults")),
        Panel::Pieces(pieces.into()),
    ]
}

/// Shows the pieces that took longest to place, each with its time and its number in the game.
fn hesitations(cx: &Context, samples: &[LockSample]) -> Vec<Panel> {
    let mut pieces = Vec::new();
    let mut previous_lock_time = 0;
    for (sample, number) in samples.iter().zip(1_u32..) {
        pieces.push((sample.time - previous_lock_time, number, sample.piece));
        previous_lock_time = sample.time;
    }
    pieces.sort_by_key(|&(millis, ..)| Reverse(millis));
    let caption = |&(millis, number, piece): &(u32, u32, Piece)| {
        let seconds = cx.text_with(
            "unit-seconds",
            "count",
            format!("{:.2}", f64::from(millis) / 1000.0),
        );
        (piece, format!("{seconds} · #{number}"))
    };
    vec![
        Panel::Text(cx.text("result-hesitations")),
        Panel::Pieces(
            pieces
                .iter()
                .take(SLOWEST_PIECES_SHOWN)
                .map(caption)
                .collect(),
        ),
    ]
}

fn charts(cx: &Context, last: &LastGame) -> Vec<Panel> {
    let samples = &last.samples;
    let time = last.record.result.time;
    let chart = |key, style, unit, values: Vec<u64>, ends| {
        Panel::Chart(Chart::new(cx.text(key), style, unit, &values, ends))
    };
    vec![
        chart(
            "figure-pace",
            ChartStyle::Line,
            ChartUnit::Hundredths,
            pace(samples, time),
            [0, time].map(text::format_clock),
        ),
        chart(
            "chart-height",
            ChartStyle::Bars,
            ChartUnit::Count,
            heights(samples),
            [1, samples.len()].map(|number| format!("#{number}")),
        ),
    ]
}

/// Divides a game into equal spans of time, and returns the pace in each span, in hundredths of a piece per second.
fn pace(samples: &[LockSample], duration: u32) -> Vec<u64> {
    let span_count = (samples.len() / PIECES_PER_PACE_POINT).clamp(1, MAX_CHART_POINTS);
    let span_millis = (duration as usize + 1).div_ceil(span_count);
    let mut pieces_per_span = vec![0_u64; span_count];
    for sample in samples {
        pieces_per_span[sample.time as usize / span_millis] += 1;
    }
    pieces_per_span
        .into_iter()
        .map(|pieces| pieces * 100 * 1000 / span_millis as u64)
        .collect()
}

/// Divides a game's pieces into equal groups, and returns the greatest height of the stack during each group.
fn heights(samples: &[LockSample]) -> Vec<u64> {
    let group_size = samples.len().div_ceil(MAX_CHART_POINTS);
    let greatest_height = |group: &[LockSample]| {
        let heights = group.iter().map(|sample| u64::from(sample.stack_height));
        heights.max().unwrap_or(0)
    };
    samples.chunks(group_size).map(greatest_height).collect()
}
