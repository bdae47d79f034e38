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
        save.run_if(in_state(GameState::Playing))
            .run_if(on_real_timer(INTERVAL))
            .after(FrameSet::Simulate)
            .before(FrameSet::Menus),
    )
    .add_systems(
        Last,
        save.run_if(on_message::<AppExit>)
            .before(storage::finish_writing),
    );
}

/// Saves a live solo game, if it has begun. Only the copy is made in the frame.
pub(super) fn save(world: &mut World) {
    let notes = world
        .get_resource::<Session>()
        .filter(|session| session.is_solo() && !world.contains_resource::<Exercise>())
        .map(|session| session.notes.clone());
    let has_begun = world.resource::<Clock>().upcoming() > 0;
    if let Some(replay) = notes
        .filter(|_| has_begun)
        .and_then(|notes| Replay::record(world, notes))
    {
        world.resource_mut::<SavedGame>().0 = Some(replay.clone());
        world
            .resource_mut::<Storage>()
            .run(move |keeper| keeper.save(&replay));
    }
}
