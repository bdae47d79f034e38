//! Tracks which actions are physically held down, even while no game is receiving inputs.

use std::time::Duration;

use bevy::prelude::*;

use crate::rules::Action;

/// Each person's held actions in the order in which they were pressed, with the time of each press.
#[derive(Resource, Default)]
pub struct HeldActions([Vec<(Action, Duration)>; 2]);

impl HeldActions {
    pub fn press(&mut self, person: usize, action: Action, now: Duration) {
        self.release(person, action);
        self.0[person].push((action, now));
    }

    pub fn release(&mut self, person: usize, action: Action) {
        self.0[person].retain(|&(held, _)| held != action);
    }

    pub fn actions(&self, person: usize) -> impl Iterator<Item = Action> {
        self.0[person].iter().map(|&(action, _)| action)
    }

    /// Returns a person's held actions, each with the milliseconds for which it has been held.
    pub fn held_times(&self, person: usize, now: Duration) -> Vec<(Action, u32)> {
        self.0[person]
            .iter()
            .map(|&(action, since)| (action, now.saturating_sub(since).as_millis() as u32))
            .collect()
    }
}

/// This resource exists while no key can be held, as in a terminal that reports no releases.
#[derive(Resource)]
pub struct TapsOnly;
