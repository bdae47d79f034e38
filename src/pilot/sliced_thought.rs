//! Finds a move a slice at a time, since a page has only one thread.

use std::time::Duration;

use bevy::platform::time::Instant;

use super::Question;
use crate::bot::{Move, Search};

/// A question that is being worked on. Dropping it gives up on the answer.
pub struct Thought {
    question: Box<Question>,
    search: Option<Box<Search>>,
    nodes_left: u32,
    last_slice: Instant,
}

impl Thought {
    /// It takes a fifth of each frame, up to this.
    const LONGEST_SLICE: Duration = Duration::from_millis(20);
    const NODES_A_SLICE: u32 = 250;

    pub fn begin(question: Question) -> Self {
        Self {
            nodes_left: question.skill.nodes,
            question: Box::new(question),
            search: None,
            last_slice: Instant::now(),
        }
    }

    /// Call it once a frame. It works for a bounded time.
    pub fn advance(&mut self) {
        let started = Instant::now();
        let frame = started - std::mem::replace(&mut self.last_slice, started);
        let time = (frame / 5).min(Self::LONGEST_SLICE);
        let search = self
            .search
            .get_or_insert_with(|| Box::new(self.question.search()));
        while self.nodes_left > 0 && started.elapsed() < time {
            let slice = self.nodes_left.min(Self::NODES_A_SLICE);
            search.think(slice.into());
            self.nodes_left -= slice;
        }
    }

    pub fn best_so_far(&self) -> Option<Move> {
        self.question.choose(self.search.as_ref()?)
    }

    /// The answer, once there is one: a move, or none if the piece has nowhere to go.
    pub fn answer(&mut self) -> Option<Option<Move>> {
        let search = self.search.as_ref().filter(|_| self.nodes_left == 0)?;
        Some(self.question.choose(search))
    }
}
