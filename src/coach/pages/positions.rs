//! The positions that the player has kept from practice.

use bevy::prelude::*;

use super::diagram::pieces_in_view;
use crate::{
    coach::exercise::BeginPractice,
    coach::{Positions, SavedPosition, exercise::OpenPosition},
    game::{BoxedEvent, Confirm},
    hud::Scene,
    hud::art,
    menus::{AddPage, Back, Card, Context, Diagram, Menu, Open, Page, Panel, Row},
    storage::{Edit, Stored},
    text::Phrase,
};

/// How many pieces of a queue a page shows.
const PIECES_SHOWN: usize = 7;

pub(super) fn plugin(app: &mut App) {
    app.add_page(Menu::Positions, page)
        .add_page(Menu::Position, position_page);
}

#[derive(Component, Clone)]
struct Picked(SavedPosition);

fn board_of(position: &SavedPosition) -> Diagram {
    Diagram::of(
        position
            .start
            .board
            .as_ref()
            .unwrap_or(&position.config.rules.empty_field()),
    )
}

pub(super) fn keep_row(cx: &Context, saved: &Positions) -> Row {
    let is_kept = saved
        .current
        .as_ref()
        .is_some_and(|current| saved.kept.contains(current));
    match saved.current.clone() {
        _ if is_kept => cx
            .button("positions-keep", BoxedEvent::default())
            .value("✓".into()),
        Some(current) if saved.kept.len() < Positions::MAX_KEPT => cx.button(
            "positions-keep",
            Edit::new(move |saved: &mut Positions| saved.keep(&current)),
        ),
        _ => cx
            .button("positions-keep", BoxedEvent::default())
            .warning(Some(cx.text_with(
                "positions-full",
                "count",
                Positions::MAX_KEPT as u64,
            ))),
    }
}

fn page(cx: Context, saved: Res<Stored<Positions>>) -> Page {
    let card = |(index, position): (usize, &SavedPosition)| {
        Row::button(
            cx.text_with("positions-numbered", "number", index as u64 + 1),
            Open(Menu::Position).with(Picked(position.clone())),
        )
        .card(Card {
            picture: board_of(position),
            ..Scene::LEARN.into()
        })
    };
    let mut rows = Vec::from_iter(saved.kept.iter().enumerate().rev().map(card));
    let mut panel = vec![Panel::Text(cx.text("help-positions"))];
    if rows.is_empty() {
        rows.push(
            cx.button("coach-practice", BoxedEvent::from(Back).then(BeginPractice))
                .primary(),
        );
        panel.push(Panel::Boards(vec![Diagram::of_art(art::BOOKMARK)]));
    }
    Page {
        panel,
        ..cx.list("positions-title", rows)
    }
}

fn position_page(cx: Context, picked: Single<&Picked>) -> Page {
    let (position, start) = (picked.0.clone(), &picked.0.start);
    let remove =
        Edit::new(move |saved: &mut Positions| saved.kept.retain(|kept| *kept != position));
    let rows = [
        cx.button(
            "review-practise",
            BoxedEvent::from(Back).then(OpenPosition(Some(picked.0.clone()))),
        )
        .primary(),
        cx.button(
            "confirm-position-yes",
            Confirm::new(
                "confirm-position",
                Phrase::new("confirm-position-text"),
                BoxedEvent::from(Back).then(remove),
            ),
        ),
    ];
    let panel = vec![
        pieces_in_view(
            &cx,
            start.hold,
            start.queue.iter().copied().take(PIECES_SHOWN),
        ),
        Panel::Boards(vec![board_of(&picked.0)]),
    ];
    Page {
        panel,
        ..cx.list("positions-title", rows)
    }
}
