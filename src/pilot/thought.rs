//! Finds a move on a thread, so that no frame waits for it.

use std::sync::mpsc::{Receiver, channel};

use bevy::platform::cell::SyncCell;

use super::Question;
use crate::bot::Move;

/// A question that is being worked on. Dropping it gives up on the answer.
pub struct Thought(SyncCell<Receiver<Option<Move>>>);

impl Thought {
    pub fn begin(question: Question) -> Self {
        let (sender, receiver) = channel();
        std::thread::spawn(move || sender.send(question.answer()).is_ok());
        Self(SyncCell::new(receiver))
    }

    /// Call it once a frame. Here the thread does the work.
    pub const fn advance(&mut self) {}

    /// A search on a thread cannot be looked into.
    pub const fn best_so_far(&self) -> Option<Move> {
        None
    }

    /// The answer, once there is one: a move, or none if the piece has nowhere to go.
    pub fn answer(&mut self) -> Option<Option<Move>> {
        self.0.get().try_recv().ok()
    }
}
