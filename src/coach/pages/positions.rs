//! Builds the pages that list and open the positions that the player has saved from practice.

use bevy::prelude::*;

use super::diagram::pieces_in_view;
use crate::{
    coach::{
        Positions, SavedPosition,
        exercise::{BeginPractice, OpenPosition},
        menu_ids::{POSITION_MENU, POSITIONS_MENU},
    },
    game::{BoxedEvent, Confirm},
    hud::{Scene, art},
    menus::{
        AddPage, Attach, Back, Card, Context, Diagram, OpenMenu, Page, Panel, Row, wrapping_step,
    },
    storage::{Edit, Stored},
    text::Phrase,
};

/// The preview of a saved position shows at most this many pieces of its queue.
const PIECES_SHOWN: usize = 7;
const POSITIONS_PER_PAGE: usize = 50;

pub(super) fn plugin(app: &mut App) {
    app.add_page(POSITIONS_MENU, page)
        .add_page(POSITION_MENU, position_page);
}

/// Holds the saved position that the player chose from the list. It is attached to that position's
/// menu.
#[derive(Component, Clone)]
struct ChosenPosition(SavedPosition);

/// The list of saved positions is split into pages. This component of the list's menu holds the current page's index,
/// counted from 0.
#[derive(Component, Clone, Copy)]
struct PageIndex(usize);

fn board_of(position: &SavedPosition) -> Diagram {
    match &position.start.board {
        Some(board) => Diagram::of_field(board),
        None => Diagram::of_field(&position.config.rules.empty_field()),
    }
}

/// Returns the row that saves the current position. If that position is already saved, the row
/// shows a tick and does nothing.
pub(super) fn save_row(cx: &Context, saved: &Positions) -> Row {
    match saved.current.clone() {
        Some(current) if !saved.kept.contains(&current) => cx.button(
            "positions-keep",
            Edit::new(move |saved: &mut Positions| saved.save(&current)),
        ),
        _ => cx
            .button("positions-keep", BoxedEvent::default())
            .value("✓".into()),
    }
}

fn page(cx: Context, saved: Res<Stored<Positions>>, shown: Option<Single<&PageIndex>>) -> Page {
    let card = |(index, position): (usize, &SavedPosition)| {
        Row::button(
            cx.text_with("positions-numbered", "number", index as u64 + 1),
            OpenMenu(POSITION_MENU).with(ChosenPosition(position.clone())),
        )
        .card(Card {
            picture: board_of(position),
            ..Scene::LEARN.into()
        })
    };
    let page_count = saved.kept.len().div_ceil(POSITIONS_PER_PAGE).max(1);
    let page_index = shown.map_or(0, |shown| shown.0).min(page_count - 1);
    let mut rows = Vec::new();
    if page_count > 1 {
        let value = format!("{} / {page_count}", page_index + 1);
        let turn = move |step| Attach::new(PageIndex(wrapping_step(page_index, page_count, step)));
        rows.push(Row::choice(cx.text("history-page"), value, turn).small());
    }
    let latest_first = saved.kept.iter().enumerate().rev();
    let listed = latest_first.skip(page_index * POSITIONS_PER_PAGE);
    rows.extend(listed.take(POSITIONS_PER_PAGE).map(card));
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

fn position_page(cx: Context, chosen: Single<&ChosenPosition>) -> Page {
    let position = chosen.0.clone();
    let start = &chosen.0.start;
    let remove =
        Edit::new(move |saved: &mut Positions| saved.kept.retain(|kept| *kept != position));
    let rows = [
        cx.button(
            "review-practise",
            BoxedEvent::from(Back).then(OpenPosition(chosen.0.clone())),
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
        Panel::Boards(vec![board_of(&chosen.0)]),
    ];
    Page {
        panel,
        ..cx.list("positions-title", rows)
    }
}
