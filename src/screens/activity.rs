//! Whether a front end may sleep.

use bevy::prelude::*;

use super::{demo::Demo, navigate::result_is_pending};
use crate::{
    control::{Capture, HeldButtons},
    session::{Attempt, Preparing, Reviewing, Tryout, Viewer},
    sim::GameState,
    storage::Notices,
};

/// Whether something is under way that needs every frame.
pub fn is_busy(world: &World) -> bool {
    let state = *world.resource::<State<GameState>>().get();
    matches!(state, GameState::Loading | GameState::Playing)
        || world
            .get_resource()
            .is_some_and(|viewer: &Viewer| viewer.playing)
        || world.contains_resource::<Preparing>()
        || world.contains_resource::<Tryout>()
        || world.contains_resource::<Capture>()
        || world.resource::<HeldButtons>().is_repeating()
        || world.get_resource().is_some_and(Demo::is_running)
        || world
            .get_resource()
            .is_some_and(|review: &Reviewing| !review.is_done())
        || Attempt::of(world).is_some_and(Attempt::is_judging)
        || result_is_pending(world)
        || world.resource::<Notices>().iter().next().is_some()
}
