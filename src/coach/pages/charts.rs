//! Builds the charts of a review. Clicking on a chart moves the viewer to that point of the game.

use std::cmp::Reverse;

use bevy::prelude::*;

use super::board::LookAt;
use crate::{
    coach::{Loss, Review, menu_ids::REVIEW_MENU},
    game::{BoxedEvent, PauseAll, Seek},
    menus::{Chart, ChartStyle, ChartUnit, Close, Context, OnPick, Panel},
    sim::LockSample,
    text,
};

/// The most bars or points that a chart has.
const MAX_VALUES: usize = 60;

/// Builds a bar chart of how much worse each move was than the bot's move, with the mistakes marked. In a long game,
/// each bar shows the worst of several consecutive moves.
pub(super) fn losses(cx: &Context, review: &Review, selected: Option<usize>) -> Panel {
    let moments = review.moments();
    let moves_per_bar = moments.len().div_ceil(MAX_VALUES).max(1);
    let judged_loss = |index: usize| review.verdicts().get(index).map(|verdict| verdict.loss);
    let worst_move_from = |start: usize| {
        (start..moments.len().min(start + moves_per_bar))
            .max_by_key(|&index| (judged_loss(index), Reverse(index)))
            .unwrap_or(start)
    };
    let move_of_bar: Vec<_> = (0..moments.len())
        .step_by(moves_per_bar)
        .map(worst_move_from)
        .collect();
    let losses: Vec<_> = move_of_bar
        .iter()
        .map(|&index| judged_loss(index).unwrap_or(Loss::NONE))
        .collect();
    let heights: Vec<_> = losses.iter().map(|loss| loss.0.into()).collect();
    let end_labels = [moments.first(), moments.last()]
        .map(|end| format!("#{}", end.map_or(0, |moment| moment.number)));
    Panel::Chart(Chart {
        highlight: selected.map(|index| index / moves_per_bar),
        warnings: (0..losses.len())
            .filter(|&bar| losses[bar].grade().is_mistake())
            .collect(),
        on_pick: Some(OnPick::new(move |bar| LookAt(move_of_bar[bar]))),
        ..Chart::new(
            cx.text("review-graph"),
            ChartStyle::Bars,
            ChartUnit::Loss,
            &heights,
            end_labels,
        )
    })
}

/// Builds two charts for a two-player game: both players' stack heights over time, and both
/// players' attack over time.
pub(super) fn duel(cx: &Context, review: &Review) -> Option<[Panel; 2]> {
    let source = &review.source;
    let own_locks = source.locks(source.seat());
    let opponent_locks = source.locks(source.opponent()?);
    let last_locks = [own_locks.last(), opponent_locks.last()];
    let end = last_locks
        .into_iter()
        .flatten()
        .map(|lock| lock.time)
        .max()?;
    let time_of =
        move |point: usize| (u64::from(end) * (point as u64 + 1) / MAX_VALUES as u64) as u32;
    let chart = |key, value: fn(&LockSample) -> u32| {
        let values_of = |locks: &[LockSample]| -> Vec<u64> {
            let value_at = |point| {
                let locks_so_far = locks.partition_point(|lock| lock.time <= time_of(point));
                locks[..locks_so_far].last().map_or(0, value).into()
            };
            (0..MAX_VALUES).map(value_at).collect()
        };
        let seek = move |point| {
            BoxedEvent::from(Close(REVIEW_MENU))
                .then(PauseAll)
                .then(Seek(time_of(point)))
        };
        Panel::Chart(Chart {
            on_pick: Some(OnPick::new(seek)),
            ..Chart::with_trend(
                cx.text(key),
                ChartStyle::Line,
                ChartUnit::Count,
                [&values_of(own_locks), &values_of(opponent_locks)],
                [0, end].map(text::format_clock),
            )
        })
    };
    Some([
        chart("review-stacks", |lock| lock.stack_height),
        chart("review-attacks", |lock| lock.attack),
    ])
}
