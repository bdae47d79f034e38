//! Sets the order of the steps in a frame, so that a key which is read at the start of a frame shows on screen by its
//! end.

use bevy::{app::MainScheduleOrder, ecs::schedule::ScheduleLabel, prelude::*};

use crate::sim;

pub(super) fn plugin(app: &mut App) {
    // The `Play` schedule can change the app's state, so the state transitions run once more before anything is drawn.
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.insert_before(Update, Play);
    order.insert_before(Update, StateTransition);
    app.configure_sets(
        Play,
        (
            PlaySet::ReadDevices,
            PlaySet::Route,
            PlaySet::Simulate,
            PlaySet::React,
        )
            .chain(),
    )
    .configure_sets(
        Update,
        (
            FrameSet::Describe,
            FrameSet::SyncSprites,
            FrameSet::Hud,
            FrameSet::Effects,
        )
            .chain(),
    )
    .add_systems(Play, sim::advance.in_set(PlaySet::Simulate));
}

/// The schedule that changes games. It runs before `Update`, which only displays them.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Play;

/// The steps of [`Play`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PlaySet {
    ReadDevices,
    /// Sends each press to a player or a menu.
    Route,
    /// Advances the games' clocks.
    Simulate,
    /// Reacts to the events of the games, such as locks.
    React,
}

/// The steps of `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FrameSet {
    /// Works out what to show, in a form that both the window and the terminal can draw.
    Describe,
    SyncSprites,
    Hud,
    Effects,
}
