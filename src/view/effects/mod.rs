//! Adds visual effects during play, such as sparks and flashes. The effects react to the game's messages, and the game
//! never waits for an effect to finish.

mod attacks;
mod bounce;
mod ending;
mod sparks;
mod walls;

use bevy::prelude::*;

use crate::{awake::keep_awake, game::FrameSet};

pub use ending::GameOverSweep;
pub use walls::is_in_danger;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        attacks::plugin,
        bounce::plugin,
        ending::plugin,
        walls::plugin,
        sparks::plugin,
    ))
    .add_systems(
        Update,
        (despawn_expired, keep_awake)
            .run_if(any_with_component::<Lifespan>)
            .in_set(FrameSet::Effects),
    );
}

/// Despawns its entity after a fixed time. The app keeps drawing frames while any such entity
/// exists, so that its animation runs.
#[derive(Component, Clone, Copy)]
pub struct Lifespan {
    /// The time at which the entity was spawned, in seconds since the app started.
    spawned_at: f64,
    seconds: f32,
}

impl Lifespan {
    pub fn new(time: &Time, seconds: f32) -> Self {
        Self {
            spawned_at: time.elapsed_secs_f64(),
            seconds,
        }
    }

    /// Returns the fraction of the lifespan that has passed, from 0 to 1.
    pub fn progress(&self, time: &Time) -> f32 {
        let age = (time.elapsed_secs_f64() - self.spawned_at) as f32;
        (age / self.seconds).min(1.0)
    }
}

fn despawn_expired(mut commands: Commands, time: Res<Time>, lifespans: Query<(Entity, &Lifespan)>) {
    for (entity, lifespan) in &lifespans {
        if lifespan.progress(&time) >= 1.0 {
            commands.entity(entity).try_despawn();
        }
    }
}
