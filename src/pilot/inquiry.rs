//! The search for a question's answer, in slices short enough to stop between.

use super::Question;
use crate::bot::{Move, Search};

const NODES_A_SLICE: u32 = 250;

pub(super) struct Inquiry {
    question: Question,
    /// The first slice sets it up, so that asking costs nothing.
    search: Option<Search>,
    nodes_left: u32,
}

impl Inquiry {
    pub const fn new(question: Question) -> Self {
        Self {
            nodes_left: question.skill.nodes,
            question,
            search: None,
        }
    }

    pub const fn is_done(&self) -> bool {
        self.search.is_some() && self.nodes_left == 0
    }

    pub fn think_a_slice(&mut self) {
        let slice = self.nodes_left.min(NODES_A_SLICE);
        let search = self.search.get_or_insert_with(|| self.question.search());
        search.think(slice.into());
        self.nodes_left -= slice;
    }

    pub fn best(&self) -> Option<Move> {
        self.question.choose(self.search.as_ref()?)
    }
}
