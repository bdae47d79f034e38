//! Builds the coach's pages: the analysis board, reviews, drills, practice, and the finesse
//! trainer.

mod board;
mod charts;
mod clipboard;
mod diagram;
mod editor;
mod exercise;
mod overview;
mod positions;
mod practice;
mod summary;
mod verdict;

use bevy::prelude::*;

pub use board::page as board_page;
pub use clipboard::{paste_key, paste_row};
pub use exercise::{menu as exercise_menu, under_game};
pub use overview::{OpenOverview, OverviewProgress};
pub use summary::page as summary_page;

use crate::{coach::menu_ids::PRACTICE_PAGES, menus::AddPage};

/// Starts the lesson with this id.
#[derive(Event, Clone)]
pub struct OpenLesson(pub &'static str);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        clipboard::plugin,
        positions::plugin,
        exercise::plugin,
        board::plugin,
        overview::plugin,
    ))
    .add_game_pages(PRACTICE_PAGES, practice::play_page, practice::pause_page);
}
