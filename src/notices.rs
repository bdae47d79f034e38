//! Notices: short messages that appear at the edge of the screen without interrupting play.

use std::{collections::VecDeque, time::Duration};

use bevy::prelude::*;

use crate::{awake::keep_awake, text::Phrase};

pub(crate) fn plugin(app: &mut App) {
    let any_waiting = |notices: Res<Notices>| !notices.waiting.is_empty();
    app.init_resource::<Notices>()
        .add_systems(Update, keep_awake.run_if(any_waiting));
}

/// The notices that the player has yet to read, oldest first. Only the oldest is on screen.
#[derive(Resource, Default)]
pub struct Notices {
    waiting: VecDeque<Phrase>,
    shown_for: Duration,
}

impl Notices {
    const TIME_TO_READ: Duration = Duration::from_secs(9);

    pub fn add(&mut self, phrase: Phrase) {
        if !self.waiting.contains(&phrase) {
            self.waiting.push_back(phrase);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Phrase> {
        self.waiting.iter()
    }

    /// Adds to the time that the oldest notice has been on screen, and dismisses it once it has been there long
    /// enough.
    pub fn show_for(&mut self, time: Duration) {
        self.shown_for += time;
        if self.shown_for >= Self::TIME_TO_READ {
            self.dismiss();
        }
    }

    pub fn dismiss(&mut self) {
        self.waiting.pop_front();
        self.shown_for = Duration::ZERO;
    }
}
