//! Finds a move a slice at a time, since a page has only one thread.

use std::time::Duration;

use bevy::platform::time::Instant;

use super::{Question, inquiry::Inquiry};
use crate::bot::Move;

/// It takes a fifth of each frame, up to this.
const MOST_OF_A_FRAME: Duration = Duration::from_millis(20);

/// A question that is being worked on. Dropping it gives up on the answer.
pub struct Thought {
    inquiry: Box<Inquiry>,
    last_frame: Instant,
}

impl Thought {
    pub fn begin(question: Question) -> Self {
        Self {
            inquiry: Box::new(Inquiry::new(question)),
            last_frame: Instant::now(),
        }
    }

    /// Call it once a frame. It works for a bounded time.
    pub fn advance(&mut self) {
        let started = Instant::now();
        let frame = started - std::mem::replace(&mut self.last_frame, started);
        let time = (frame / 5).min(MOST_OF_A_FRAME);
        while !self.inquiry.is_done() && started.elapsed() < time {
            self.inquiry.think_a_slice();
        }
    }

    pub fn best_so_far(&self) -> Option<Move> {
        self.inquiry.best()
    }

    /// The answer, once there is one: a move, or none if the piece has nowhere to go.
    pub fn answer(&mut self) -> Option<Option<Move>> {
        self.inquiry.is_done().then(|| self.inquiry.best())
    }
}
