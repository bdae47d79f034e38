//! Keeps the live game saved, so that a crash or a closed tab costs seconds.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer};

use super::{Exercise, Session};
use crate::{
    replay::Replay,
    sim::{Clock, FrameSet, GameState},
    storage::{self, SavedGame, Storage},
};

const INTERVAL: Duration = Duration::from_secs(2);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        store
            .run_if(in_state(GameState::Playing))
            .run_if(on_real_timer(INTERVAL))
            .after(FrameSet::Simulate)
            .before(FrameSet::Menus),
    )
    .add_systems(
        Last,
        store
            .run_if(on_message::<AppExit>)
            .before(storage::finish_writing),
    );
}

/// Stores the game, and makes it the one that Continue goes on with.
pub(super) fn save(world: &mut World) {
    store(world);
    if let Some(replay) = live_solo_game(world) {
        world.resource_mut::<SavedGame>().0 = Some(replay);
    }
}

/// Only the copy is made in the frame.
fn store(world: &mut World) {
    if let Some(replay) = live_solo_game(world) {
        world
            .resource_mut::<Storage>()
            .run(move |keeper| keeper.save(replay));
    }
}

/// None until it has begun.
fn live_solo_game(world: &World) -> Option<Replay> {
    let has_begun = world.resource::<Clock>().upcoming() > 0;
    let session = world.get_resource::<Session>().filter(|session| {
        has_begun && session.is_solo() && !world.contains_resource::<Exercise>()
    })?;
    Replay::record(world, session.notes.clone())
}
