//! The locks at one depth that are waiting to be looked into.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use super::state::{Choice, State};

/// The most states that are looked into at one depth. It bounds the memory, and ends the search.
pub const MAX_WIDTH: usize = 8192;

/// The order is total, so ties fall the same way on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate {
    pub score: i32,
    /// The node that it follows; in the first layer, its place among the root moves.
    pub parent: Reverse<u32>,
    pub choice: Choice,
}

#[derive(Clone, Debug)]
pub struct Layer {
    waiting: BinaryHeap<Candidate>,
    /// The score that a candidate must beat to be kept.
    bar: i32,
    /// The most gained on the way to each state taken so far. It is only looked up, never listed.
    taken: FxHashMap<u64, i32>,
}

impl Layer {
    pub fn new(bar: i32) -> Self {
        Self {
            waiting: BinaryHeap::new(),
            bar,
            taken: FxHashMap::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    #[inline]
    pub fn offer(&mut self, candidate: Candidate) {
        if candidate.score > self.bar {
            self.waiting.push(candidate);
            if self.waiting.len() >= 2 * MAX_WIDTH {
                self.drop_the_worse_half();
            }
        }
    }

    fn drop_the_worse_half(&mut self) {
        let mut kept = std::mem::take(&mut self.waiting).into_vec();
        self.bar = kept
            .select_nth_unstable_by_key(MAX_WIDTH, |&candidate| Reverse(candidate))
            .1
            .score;
        kept.truncate(MAX_WIDTH);
        self.waiting = kept.into();
    }

    pub fn take_best(&mut self) -> Option<Candidate> {
        self.waiting.pop()
    }

    /// Notes a state. False if it was reached before, and with as much gained.
    pub fn is_news(&mut self, state: &State) -> bool {
        let best = self.taken.entry(state.fingerprint()).or_insert(i32::MIN);
        let is_news = state.gained > *best;
        *best = state.gained.max(*best);
        is_news
    }
}
