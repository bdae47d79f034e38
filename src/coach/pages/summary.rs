//! A review at a glance: the accuracy, the costliest habit, the graph, and the mistakes.

use bevy::prelude::*;

use super::{
    clipboard::{self, CopyFumen},
    reviewed_move::LookAt,
};
use crate::{
    coach::{Grade, Loss, Review, ReviewedMove, reviewing::Reviewing},
    game::BoxedEvent,
    hud::{Picture, Scene, mode_name},
    input::Intent,
    menus::{Chart, ChartStyle, Context, Diagram, Menu, Open, Page, Panel, Row, Unit},
    text,
};

const MOST_LISTED: usize = 40;
const MOST_BARS: usize = 60;

fn look_at(index: usize) -> BoxedEvent {
    BoxedEvent::from(LookAt(index)).then(Open(Menu::ReviewedMove))
}

pub(super) fn page(cx: Context, review: Single<&Reviewing>) -> Page {
    let review = *review;
    if review.moves().is_empty() {
        return Page {
            subtitle: if !review.is_done() {
                cx.text_with("review-progress", "percent", 0_u32)
            } else {
                cx.text("review-empty")
            },
            prompts: vec![cx.back_prompt()],
            ..Page::list(cx.text("review-title"), Vec::new())
        }
        .in_scene(Scene::REVIEW);
    }
    let mistakes = review.worst_mistakes(MOST_LISTED);
    let mut rows: Vec<_> = (mistakes.iter())
        .map(|&index| mistake_row(&cx, review, index))
        .collect();
    rows.push(cx.button("review-every-move", look_at(0)));
    let mut prompts = Vec::new();
    if review.is_done() {
        let copy = cx.button("review-copy", CopyFumen::Review);
        rows.push(clipboard::with_shortcut(&cx, copy, 'C'));
        prompts.push(cx.shortcut(Intent::Copy, CopyFumen::Review));
    }
    let accuracy = format!("{:.1}", review.accuracy());
    let counts = Grade::ALL.map(|grade| (grade.key(), text::grouped(review.count(grade))));
    let in_view = &review.moves()[mistakes.get(cx.focus()).copied().unwrap_or(0)].verdict;
    let (field, played) = (
        &in_view.decision.position.field,
        Some(in_view.played.placement),
    );
    let panel = vec![
        Panel::Headline(cx.text_with("review-accuracy", "accuracy", accuracy)),
        Panel::Text(cx.say(&review.advice())),
        Panel::Boards(vec![Diagram {
            picture: Picture::with_piece(field, played, false),
            ..Diagram::of(field)
        }]),
        graph(&cx, review, mistakes.get(cx.focus()).copied()),
        cx.figures(counts),
    ];
    Page {
        subtitle: subtitle(&cx, review),
        panel,
        prompts,
        ..cx.list("review-title", rows)
    }
    .in_scene(Scene::REVIEW)
}

fn mistake_row(cx: &Context, review: &Review, index: usize) -> Row {
    let ReviewedMove { number, verdict } = &review.moves()[index];
    Row::button(
        cx.text_with("review-piece", "number", *number),
        look_at(index),
    )
    .note(cx.say(&verdict.why()))
    .value(cx.text(verdict.grade().key()))
}

/// The progress, and in the end the game's name.
pub(super) fn subtitle(cx: &Context, review: &Review) -> String {
    if review.is_done() {
        mode_name(cx.language(), review.replay().setup.config.listed_mode())
    } else {
        cx.text_with("review-progress", "percent", review.percent_done())
    }
}

/// The worst loss in each run of moves, with the mistakes marked.
pub(super) fn graph(cx: &Context, review: &Review, selected: Option<usize>) -> Panel {
    let run = review.moves().len().div_ceil(MOST_BARS).max(1);
    let worst = |run: &[ReviewedMove]| {
        let losses = run.iter().map(|reviewed| reviewed.verdict.loss);
        losses.max().unwrap_or(Loss::NONE)
    };
    let losses: Vec<_> = review.moves().chunks(run).map(worst).collect();
    let heights: Vec<_> = losses.iter().map(|loss| loss.0.into()).collect();
    let ends = [review.moves().first(), review.moves().last()]
        .map(|end| format!("#{}", end.map_or(0, |end| end.number)));
    let mut chart = Chart::new(
        cx.text("review-graph"),
        ChartStyle::Bars,
        Unit::Count,
        &heights,
        ends,
    );
    chart.highlight = selected.map(|index| index / run);
    chart.warnings = (0..losses.len())
        .filter(|&bar| losses[bar].grade().is_mistake())
        .collect();
    Panel::Chart(chart)
}
