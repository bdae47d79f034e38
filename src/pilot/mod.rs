//! The bot as a player. It presses keys, so its games are ordinary replays.

mod autoplay;
mod hands;
mod inquiry;
#[cfg(not(target_arch = "wasm32"))]
mod program;
mod question;
mod seated;
mod skill;
#[cfg_attr(target_arch = "wasm32", path = "sliced_thought.rs")]
mod thought;

use bevy::prelude::*;

pub use autoplay::autoplay;
pub use hands::BOT_HANDLING;
pub use question::Question;
pub use seated::Pilot;
pub use skill::Skill;
pub use thought::Thought;

use crate::sim::{self, Clock};

/// How the game's clock and a bot's thinking share the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// A person is playing, so the clock runs on.
    Live,
    /// The clock waits for each answer, so the game is the same on every machine. Frames do not wait.
    Patient,
    /// Nobody is watching: the caller waits too.
    Blocking,
}

/// An outside program is out of the game, for this reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dropout(pub String);

/// The bots of one game.
pub struct Crew {
    pilots: Vec<Pilot>,
    timing: Timing,
}

impl Default for Crew {
    fn default() -> Self {
        Self::new(Vec::new(), Timing::Live)
    }
}

impl Crew {
    pub const fn new(pilots: Vec<Pilot>, timing: Timing) -> Self {
        Self { pilots, timing }
    }

    pub const fn len(&self) -> usize {
        self.pilots.len()
    }

    pub const fn is_empty(&self) -> bool {
        self.pilots.is_empty()
    }

    /// Plays so many milliseconds with the bots at their keys, or fewer if the clock has to wait.
    pub fn play(&mut self, world: &mut World, ticks: u32) -> Result<(), Dropout> {
        self.pilots.iter_mut().for_each(Pilot::think_a_little);
        let end = world.resource::<Clock>().upcoming() + ticks;
        loop {
            let clock = *world.resource::<Clock>();
            let now = clock.upcoming();
            if now >= end || clock.is_stopped() {
                return Ok(());
            }
            for pilot in self.pilots.iter_mut().filter(|pilot| pilot.wake_at <= now) {
                pilot.act(world, self.timing)?;
            }
            let wakes = self.pilots.iter().map(|pilot| pilot.wake_at);
            let next = wakes.fold(end, u32::min);
            if next <= now {
                return Ok(());
            }
            sim::run_ticks(world, next - now);
        }
    }
}
