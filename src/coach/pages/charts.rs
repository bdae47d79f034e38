//! The charts of a review. A click on one turns the board to that place.

use bevy::prelude::*;

use super::board::LookAt;
use crate::{
    coach::menu_ids::REVIEW_MENU,
    coach::{Loss, Review, Verdict},
    game::{BoxedEvent, PauseAll, Seek},
    menus::{Chart, ChartStyle, Close, Context, OnPick, Panel, Unit},
    sim::LockSample,
    text,
};

const MOST_VALUES: usize = 60;

/// The worst loss in each run of moves, with the mistakes marked.
pub(super) fn losses(cx: &Context, review: &Review, selected: Option<usize>) -> Panel {
    let (moments, verdicts) = (review.moments(), review.verdicts());
    let run = moments.len().div_ceil(MOST_VALUES).max(1);
    let worst = |start: usize| {
        let loss = |&index: &usize| {
            (
                verdicts.get(index).map(|it: &Verdict| it.loss),
                usize::MAX - index,
            )
        };
        (start..moments.len().min(start + run))
            .max_by_key(loss)
            .unwrap_or(start)
    };
    let bars = Vec::from_iter((0..moments.len()).step_by(run).map(worst));
    let loss = |&index: &usize| verdicts.get(index).map_or(Loss::NONE, |it| it.loss);
    let heights = Vec::from_iter(bars.iter().map(|bar| loss(bar).0.into()));
    let ends =
        [moments.first(), moments.last()].map(|end| format!("#{}", end.map_or(0, |it| it.number)));
    Panel::Chart(Chart {
        highlight: selected.map(|index| index / run),
        warnings: (0..bars.len())
            .filter(|&bar| loss(&bars[bar]).grade().is_mistake())
            .collect(),
        on_pick: Some(OnPick::new(move |bar| LookAt(bars[bar]))),
        ..Chart::new(
            cx.text("review-graph"),
            ChartStyle::Bars,
            Unit::Loss,
            &heights,
            ends,
        )
    })
}

/// In a duel, both stacks and both attacks over time.
pub(super) fn duel(cx: &Context, review: &Review) -> Option<[Panel; 2]> {
    let source = &review.source;
    let sides = [source.seat(), source.opponent()?].map(|seat| source.locks(seat));
    let end = sides
        .iter()
        .filter_map(|locks| Some(locks.last()?.time))
        .max()?;
    let time_of = move |nth: usize| (u64::from(end) * (nth as u64 + 1) / MOST_VALUES as u64) as u32;
    let chart = |key, value: fn(&LockSample) -> u32| {
        let [own, other] = sides.map(|locks| {
            let until = |nth| &locks[..locks.partition_point(|it| it.time <= time_of(nth))];
            Vec::from_iter((0..MOST_VALUES).map(|nth| until(nth).last().map_or(0, value).into()))
        });
        let seek = move |nth| {
            BoxedEvent::from(Close(REVIEW_MENU))
                .then(PauseAll)
                .then(Seek(time_of(nth)))
        };
        Panel::Chart(Chart {
            on_pick: Some(OnPick::new(seek)),
            ..Chart::with_trend(
                cx.text(key),
                ChartStyle::Line,
                Unit::Count,
                [&own, &other],
                [0, end].map(text::clock),
            )
        })
    };
    Some([
        chart("review-stacks", |it| it.stack_height),
        chart("review-attacks", |it| it.attack),
    ])
}
