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
    if let Some(session) = session_to_save(world) {
        let replay = Replay::record(world, session.notes.clone());
        world.resource_mut::<SavedGame>().0 = replay;
    }
}

/// The frame only copies the inputs since the last time.
fn store(world: &mut World) {
    let Some((kept, rest)) = session_to_save(world).and_then(|session| {
        let kept = session.saved_inputs;
        Some((
            kept,
            Replay::record_after(kept, world, session.notes.clone())?,
        ))
    }) else {
        return;
    };
    world.resource_mut::<Session>().saved_inputs += rest.scripts[0].len();
    world
        .resource_mut::<Storage>()
        .run(move |keeper| match kept {
            0 => keeper.save(rest),
            _ => keeper.save_more(kept, rest),
        });
}

/// That of a live solo game, once it has begun.
fn session_to_save(world: &World) -> Option<&Session> {
    let has_begun = world.resource::<Clock>().upcoming() > 0;
    let is_an_exercise = world.contains_resource::<Exercise>();
    (world.get_resource::<Session>())
        .filter(|session| has_begun && session.is_solo() && !is_an_exercise)
}
