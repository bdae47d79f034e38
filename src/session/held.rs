//! The actions whose buttons are down, whatever the game has been told.

use std::time::Duration;

use bevy::prelude::*;

use crate::rules::Action;

/// In the order pressed, each with the time of its press.
#[derive(Resource, Default)]
pub struct HeldActions(Vec<(Action, Duration)>);

impl HeldActions {
    pub fn press(&mut self, action: Action, now: Duration) {
        self.release(action);
        self.0.push((action, now));
    }

    pub fn release(&mut self, action: Action) {
        self.0.retain(|&(held, _)| held != action);
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.0.iter().map(|&(action, _)| action)
    }

    /// Each with the milliseconds that it has been held.
    pub(super) fn charges(&self, now: Duration) -> Vec<(Action, u32)> {
        self.0
            .iter()
            .map(|&(action, since)| (action, now.saturating_sub(since).as_millis() as u32))
            .collect()
    }
}
