//! Sets the playback speed of a game that no person is playing, such as a replay or a bot's game.

use std::time::Duration;

use bevy::prelude::*;

/// The available speeds, in quarters of normal speed.
const QUARTERS: [u32; 6] = [1, 2, 4, 8, 16, 32];

/// A game's playback speed, stored as an index into the list of available speeds.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(usize);

impl Default for Speed {
    /// Returns normal speed.
    fn default() -> Self {
        Self(2)
    }
}

impl Speed {
    /// Returns the speed as a multiple of normal speed.
    pub fn factor(self) -> f32 {
        QUARTERS[self.0] as f32 / 4.0
    }

    /// Moves up the list of speeds by `steps`, or down if `steps` is negative, and stops at either end.
    pub fn change(&mut self, steps: isize) {
        self.0 = self.0.saturating_add_signed(steps).min(QUARTERS.len() - 1);
    }

    /// Returns how much game time passes in `real` time at this speed.
    pub fn scale(self, real: Duration) -> Duration {
        real * QUARTERS[self.0] / 4
    }
}
