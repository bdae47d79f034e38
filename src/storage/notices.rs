//! What the player needs to be told, without stopping play.

use std::{collections::VecDeque, time::Duration};

use bevy::prelude::*;

use super::StoreError;
use crate::{replay::FormatError, text::Phrase};

/// The notices waiting to be read, the oldest first.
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

    /// Counts the time that the oldest has been on screen, and drops it once that is enough.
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

/// Why a file cannot be used, for the middle of a notice.
pub fn cause_of(error: &FormatError) -> Phrase {
    match error {
        FormatError::TooLarge { limit } => {
            Phrase::new("cause-too-large").with("mebibytes", limit >> 20)
        }
        FormatError::Newer { found, .. } => Phrase::new("cause-newer").with("version", *found),
        FormatError::Invalid(detail) => {
            Phrase::new("cause-invalid").with("detail", detail.as_str())
        }
    }
}

impl StoreError {
    /// Why a file cannot be read or written, for the middle of a notice.
    pub fn cause(&self) -> Phrase {
        match self {
            Self::Full => Phrase::new("cause-full"),
            Self::Denied => Phrase::new("cause-denied"),
            Self::Other(detail) => Phrase::new("cause-other").with("detail", detail.as_str()),
        }
    }
}
