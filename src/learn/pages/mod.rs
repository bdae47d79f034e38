//! Builds the pages under Learn, with one file for each way to learn.

mod challenge;
mod glossary;
mod hub;
mod lessons;
mod opener;
mod openers;
mod perfect_clears;
mod puzzles;

use bevy::prelude::*;

pub use lessons::first_lesson_row;

use crate::{
    hud::Scene,
    learn::menu_ids::LEARN_MENU,
    menus::{AddPage, Card, Context, Diagram},
    rules::Field,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        glossary::plugin,
        lessons::plugin,
        opener::plugin,
        openers::plugin,
        perfect_clears::plugin,
        puzzles::plugin,
    ))
    .add_page(LEARN_MENU, hub::page);
}

/// Returns a menu card (a large button with a picture) that shows the top rows of the field's stack.
fn card_of(field: &Field) -> Card {
    const ROWS: usize = 7;
    let rows = field.to_rows();
    let top = Field::new(10, 10).with_rows(&rows[..rows.len().min(ROWS)]);
    let top = top.unwrap_or_else(|_| field.clone());
    Card {
        picture: Diagram {
            rows: top.stack_height().max(1),
            is_board: false,
            ..Diagram::of_field(&top)
        },
        ..Scene::LEARN.into()
    }
}

/// Draws a field without the empty rows far above its stack, but with at least `min_rows` rows.
fn cropped(field: &Field, min_rows: i32) -> Diagram {
    Diagram {
        rows: (field.stack_height() + 2).clamp(min_rows, field.height()),
        ..Diagram::of_field(field)
    }
}

/// Returns the text that shows `count` stars out of three.
fn stars(cx: &Context, count: u8) -> String {
    cx.text(&format!("stars-{count}"))
}
