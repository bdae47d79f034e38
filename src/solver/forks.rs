//! Turns a pattern, such as `I,*p4`, into a graph in which each queue that the pattern allows is one path from the
//! root. The graph's nodes are called forks.
//!
//! A queue that several of the pattern's alternatives allow is still a single path, so it is counted once.

use std::collections::BTreeMap;

use super::{
    cells::bits,
    pattern::{Draw, PatternError, PieceSet},
};

/// Limits the time and memory needed to build the graph of a pattern's queues. This is the most [`AlternativeCursor`]s
/// that may be created. Each graph node needs one for every alternative of the pattern that still matches there.
const MAX_CURSORS: usize = 4_000_000;

/// A node in the graph of a pattern's queues. It stands for a point part of the way through a queue. Two queue prefixes
/// share a node if they can continue in the same ways.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fork {
    /// The pieces that can come next. There are none at the end of a queue.
    pub next: PieceSet,
    /// For each piece in `next`, the index of the graph node that comes after that piece.
    pub after: [u32; 7],
    /// The number of different ways to finish a queue from this node of the graph.
    pub queues: u64,
}

/// Tracks one alternative of a pattern (one of its `;`-separated parts) while it still matches the queue so far. `next`
/// is the set of pieces that the alternative allows next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct AlternativeCursor {
    alternative: u32,
    next: PieceSet,
}

/// Builds a graph of all the queues that a pattern allows, and returns its nodes with the root first. Each of
/// `alternatives` describes some of those queues, and all must have the same length.
pub fn build_graph(alternatives: &[Vec<Draw>]) -> Result<Vec<Fork>, PatternError> {
    let cursor_at = |alternative: u32, depth: usize, left_over: PieceSet| {
        let next = match alternatives[alternative as usize].get(depth) {
            Some(Draw::From(set)) => *set,
            Some(Draw::FromTheRest) => left_over,
            None => 0,
        };
        AlternativeCursor { alternative, next }
    };
    let root = (0..alternatives.len() as u32).map(|alternative| cursor_at(alternative, 0, 0));
    let mut forks = vec![Fork::default()];
    // Each graph node (fork) is identified by a list of cursors. A cursor names one of the pattern's alternatives that
    // still matches, and the pieces that it allows next. `level` maps these lists to node indices, for the current
    // depth only.
    let mut level = BTreeMap::from([(root.collect::<Vec<_>>(), 0)]);
    let mut cursors_made = 0;
    for depth in 1..=alternatives[0].len() {
        for (cursors, index) in std::mem::take(&mut level) {
            let next = cursors.iter().fold(0, |set, cursor| set | cursor.next);
            forks[index].next = next;
            for piece in bits(next.into()) {
                let bit = 1 << piece;
                let allowing = cursors.iter().filter(|cursor| cursor.next & bit != 0);
                let moved: Vec<_> = allowing
                    .map(|cursor| cursor_at(cursor.alternative, depth, cursor.next ^ bit))
                    .collect();
                cursors_made += moved.len();
                let following = *level.entry(moved).or_insert(forks.len());
                if following == forks.len() {
                    forks.push(Fork::default());
                }
                forks[index].after[piece as usize] = following as u32;
            }
            if cursors_made > MAX_CURSORS {
                return Err(PatternError::TooManyAlternatives);
            }
        }
    }
    count_queues(&mut forks);
    Ok(forks)
}

/// Fills in [`Fork::queues`] for every node of the graph. Each node is stored before the nodes that follow it, so one
/// backward pass is enough.
fn count_queues(forks: &mut [Fork]) {
    for index in (0..forks.len()).rev() {
        let Fork { next, after, .. } = forks[index];
        let following = bits(next.into()).map(|piece| forks[after[piece as usize] as usize].queues);
        forks[index].queues = following.reduce(u64::saturating_add).unwrap_or(1);
    }
}
