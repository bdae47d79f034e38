//! Finds a move on a thread, so that no frame waits for it.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use bevy::platform::cell::SyncCell;

use super::{Question, inquiry::Inquiry};
use crate::bot::Move;

/// A question that is being worked on. Dropping it ends the thread.
pub struct Thought {
    /// The best move after each slice. It closes when the search is done.
    reports: SyncCell<Receiver<Option<Move>>>,
    best: Option<Move>,
}

impl Thought {
    pub fn begin(question: Question) -> Self {
        let (reporter, reports) = channel();
        std::thread::spawn(move || {
            let mut inquiry = Inquiry::new(question);
            while !inquiry.is_done() {
                inquiry.think_a_slice();
                if reporter.send(inquiry.best()).is_err() {
                    return;
                }
            }
        });
        Self {
            reports: SyncCell::new(reports),
            best: None,
        }
    }

    /// Call it once a frame. Here the thread does the work.
    pub const fn advance(&mut self) {}

    pub const fn best_so_far(&self) -> Option<Move> {
        self.best
    }

    /// The answer, once there is one: a move, or none if the piece has nowhere to go.
    pub fn answer(&mut self) -> Option<Option<Move>> {
        loop {
            match self.reports.get().try_recv() {
                Ok(best) => self.best = best,
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => return Some(self.best),
            }
        }
    }
}
