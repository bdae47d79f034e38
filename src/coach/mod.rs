//! The coach helps a player to improve, with hints, game reviews, drills, practice, the finesse
//! trainer and fumens. This module also has their pages and stored data.

mod defeat;
mod drill;
mod exercise;
mod fumen;
mod habits;
mod hint;
mod judge;
mod menu_ids;
mod moments;
mod overview;
mod pages;
mod positions;
mod review;
mod reviewing;
mod store;
mod targets;
mod training;
mod wording;

use bevy::prelude::*;

pub use defeat::{DefeatCause, Spike};
pub use drill::Drill;
pub use exercise::{
    Attempt, BeginPractice, BeginTrainer, FinesseError, FinesseTrainer, NextDrill, OpenFumen,
    Paint, PerfectClearQuestion, Practice, Variation,
};
#[cfg(feature = "window")]
pub use exercise::{Tool, UseTool};
pub(crate) use exercise::{begin as begin_exercise, no_gravity_config, setup_for};
pub use fumen::{Fumen, FumenError, FumenPage, Quiz};
pub use habits::Habits;
pub use hint::{Hint, RequestHint};
pub use judge::{
    Decision, Effort, FindBestMove, FindRescue, Grade, Habit, Hindsight, Judge, Loss, Merit,
    MoveVerdict, Reason, Scenario,
};
pub use menu_ids::{OVERVIEW_MENU, POSITION_MENU, POSITIONS_MENU, REVIEW_MENU};
pub use moments::Moment;
pub use overview::{OpenerUse, Overview};
pub use pages::{OpenLesson, OpenOverview, OverviewProgress};
pub(crate) use pages::{board_page, exercise_menu, paste_key, paste_row, summary_page, under_game};
pub use positions::{PRACTICE_FILE, Positions, SavedPosition};
pub use review::Review;
pub use reviewing::{CoachEffort, Reviewing, open_review};
pub use store::{ChangeTraining, DRILLS_FILE, StoredTraining, TrainingStore};
pub use targets::{FinesseTarget, Weaknesses};
pub use training::Training;
pub use wording::opener_name;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        StoredTraining::plugin,
        crate::storage::Stored::<Positions>::plugin,
        hint::plugin,
        reviewing::plugin,
        exercise::plugin,
        pages::plugin,
    ));
}
