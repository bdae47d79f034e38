//! The coach's screens: reviews, retries and drills, practice, and the finesse trainer.

mod clipboard;
mod diagram;
pub(super) mod editor;
pub(super) mod exercise;
pub(super) mod hub;
mod practice;
pub(super) mod review;
pub(super) mod reviewed_move;
mod verdict;

use bevy::prelude::*;

pub use clipboard::{CopyText, PasteText};
pub use diagram::Diagram;
pub use editor::paint;

use super::{Context, Hint, navigate};
use crate::{
    control::Intent,
    session::{Exercise, Reviewing},
    sim::FrameSet,
    storage::StoredTraining,
};

pub(super) fn plugin(app: &mut App) {
    let has_news = resource_exists_and_changed::<Reviewing>
        .or_eager(resource_exists_and_changed::<Exercise>)
        .or_eager(resource_changed::<StoredTraining>);
    app.init_resource::<editor::Brush>().add_systems(
        Update,
        navigate::refresh.run_if(has_news).in_set(FrameSet::Menus),
    );
}

/// A key that works without being named at the foot.
fn unnamed(
    cx: &Context,
    intent: Intent,
    action: impl Fn(&mut World) + Send + Sync + 'static,
) -> Hint {
    Hint {
        label: default(),
        ..cx.hint(&[intent], "hint-select").does(action)
    }
}

/// The one of `count` that is a step away, going round.
fn step_round(index: usize, count: usize, step: isize) -> usize {
    (index + count).saturating_add_signed(step) % count
}
