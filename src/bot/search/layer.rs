//! Holds the scored moves at one depth of the search that are waiting to be expanded.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use super::state::{PackedMove, SearchState};

/// The most states that the search expands at any one depth, which is called the width of its beam. The search ends
/// when it reaches this width, which limits the memory that it uses.
pub const MAX_WIDTH: usize = 8192;

/// A move that has been scored, but whose follow-up moves have not been searched yet.
///
/// Candidates are ordered by all of their fields, so ties in score break the same way on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate {
    pub score: i32,
    /// The index of the search node that this move follows. At depth 0 there is no such node, so this is the move's own
    /// index in the list of possible first moves.
    pub parent: Reverse<u32>,
    pub packed_move: PackedMove,
}

/// One depth of the search. It holds the moves that are waiting to be explored, and the states that have been explored
/// already.
#[derive(Clone, Debug)]
pub struct Layer {
    waiting: BinaryHeap<Candidate>,
    /// A candidate move is kept only if its score is higher than this.
    min_score: i32,
    /// For each state that the search has explored, the highest reward with which it was reached. The key is the
    /// state's hash. The map is never iterated, so its order cannot affect the search.
    best_rewards: FxHashMap<u64, i32>,
}

impl Layer {
    pub fn new(min_score: i32) -> Self {
        Self {
            waiting: BinaryHeap::new(),
            min_score,
            best_rewards: FxHashMap::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Adds a candidate, unless its score is too low to be kept.
    #[inline]
    pub fn offer(&mut self, candidate: Candidate) {
        if candidate.score > self.min_score {
            self.waiting.push(candidate);
            if self.waiting.len() >= 2 * MAX_WIDTH {
                self.drop_worse_half();
            }
        }
    }

    fn drop_worse_half(&mut self) {
        let mut kept = std::mem::take(&mut self.waiting).into_vec();
        let (_, best_dropped, _) =
            kept.select_nth_unstable_by_key(MAX_WIDTH, |&candidate| Reverse(candidate));
        self.min_score = best_dropped.score;
        kept.truncate(MAX_WIDTH);
        self.waiting = kept.into();
    }

    pub fn take_best(&mut self) -> Option<Candidate> {
        self.waiting.pop()
    }

    /// Records that the search has reached a state, and returns whether to search on from it. That is worthwhile only
    /// if the state is new, or now has a higher reward than before.
    pub fn record_visit(&mut self, state: &SearchState) -> bool {
        let best = self
            .best_rewards
            .entry(state.fingerprint())
            .or_insert(i32::MIN);
        let is_improvement = state.total_reward > *best;
        *best = state.total_reward.max(*best);
        is_improvement
    }
}
