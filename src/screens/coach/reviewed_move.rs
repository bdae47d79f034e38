//! One move of a review, and the ways to play it again.

use bevy::prelude::*;

use super::{diagram::verdict_panel, review, step_round};
use crate::{
    coach::Puzzle,
    rules::Piece,
    screens::{Context, Page, Panel, Row},
    session::{Attempt, Practice, Reviewing},
};

pub fn page(cx: &Context) -> Page {
    let Some(review) = cx.world.get_resource::<Reviewing>() else {
        return default();
    };
    let (cursor, count) = (review.cursor, review.moves().len());
    let reviewed = &review.moves()[cursor];
    let mistakes = review.worst_mistakes(usize::MAX);
    let place = (mistakes.binary_search(&cursor)).map_or("–".into(), |at| (at + 1).to_string());
    let rows = [
        Some(cx.button("review-try", retry)),
        (!mistakes.is_empty()).then(|| {
            let value = format!("{place} / {}", mistakes.len());
            Row::choice(cx.text("review-mistake"), value, |world, step| {
                go_to_mistake(world, step);
            })
        }),
        Some(Row::choice(
            cx.text("review-move"),
            format!("{} / {count}", cursor + 1),
            move |world, step| {
                world.resource_mut::<Reviewing>().cursor = step_round(cursor, count, step);
            },
        )),
        Some(cx.button("review-practise", |world| {
            Practice::begin_at(world, &puzzle(world).position);
        })),
    ];
    let mut panel = verdict_panel(cx, &reviewed.verdict);
    panel.push(pieces_in_view(cx, &reviewed.verdict.puzzle));
    panel.push(review::graph(cx, review, Some(cursor)));
    Page {
        subtitle: review::subtitle(cx, review),
        panel,
        ..Page::list(
            cx.text_with("review-piece", "number", reviewed.number),
            rows.into_iter().flatten().collect(),
        )
    }
}

fn puzzle(world: &World) -> Puzzle {
    let review = world.resource::<Reviewing>();
    review.moves()[review.cursor].verdict.puzzle.clone()
}

pub(super) fn retry(world: &mut World) {
    Attempt::retry(world, &puzzle(world));
}

/// The first mistake after the move in view, if there is one.
pub(super) fn next_mistake(review: &Reviewing) -> Option<usize> {
    let mut mistakes = review.worst_mistakes(usize::MAX).into_iter();
    mistakes.find(|&index| index > review.cursor)
}

/// Moves to the next mistake or the one before, going round.
pub(super) fn go_to_mistake(world: &mut World, step: isize) {
    let mut review = world.resource_mut::<Reviewing>();
    let mistakes = review.worst_mistakes(usize::MAX);
    let found = if step > 0 {
        next_mistake(&review).or(mistakes.first().copied())
    } else {
        let earlier = mistakes.iter().rfind(|&&index| index < review.cursor);
        earlier.or(mistakes.last()).copied()
    };
    review.cursor = found.unwrap_or(review.cursor);
}

fn pieces_in_view(cx: &Context, Puzzle { position, .. }: &Puzzle) -> Panel {
    let hold = position.hold.map_or('–', Piece::letter);
    let queue = Piece::letters(&position.queue);
    let (hold_name, next_name) = (cx.text("hud-hold"), cx.text("hud-next"));
    Panel::Text(format!("{hold_name} {hold} · {next_name} {queue}"))
}
