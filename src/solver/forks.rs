//! The queues of a pattern as a graph, in which each queue is one path from the root.
//!
//! A queue that several of the pattern's alternatives allow is still one path, so it counts once.

use std::collections::BTreeMap;

use super::{
    cells::bits,
    pattern::{Draw, PatternError, PieceSet},
};

/// The most cursors that building one graph may make. It bounds the time and the memory.
const MAX_CURSORS: usize = 4_000_000;

/// A point part of the way through a queue. Beginnings that can go on in the same ways share a fork.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fork {
    /// The pieces that can come next. There are none at the end of a queue.
    pub next: PieceSet,
    /// For each piece of `next`, the index of the fork that follows it.
    pub after: [u32; 7],
    /// In how many ways a queue can go on from here to its end.
    pub queues: u64,
}

/// An alternative that allows the pieces so far, and the pieces that it allows next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cursor {
    alternative: u32,
    next: PieceSet,
}

/// The forks of alternatives that all have the same length. The first fork is the root.
pub fn of(alternatives: &[Vec<Draw>]) -> Result<Vec<Fork>, PatternError> {
    let cursor_at = |alternative: u32, depth: usize, left_over: PieceSet| {
        let next = match alternatives[alternative as usize].get(depth) {
            Some(Draw::From(set)) => *set,
            Some(Draw::FromTheRest) => left_over,
            None => 0,
        };
        Cursor { alternative, next }
    };
    let root = (0..alternatives.len() as u32).map(|alternative| cursor_at(alternative, 0, 0));
    let mut forks = vec![Fork::default()];
    // The forks at one depth: the cursors of each, and its index.
    let mut level = BTreeMap::from([(Vec::from_iter(root), 0)]);
    let mut cursors_made = 0;
    for depth in 1..=alternatives[0].len() {
        for (cursors, index) in std::mem::take(&mut level) {
            let next = cursors.iter().fold(0, |set, cursor| set | cursor.next);
            forks[index].next = next;
            for piece in bits(next.into()) {
                let bit = 1 << piece;
                let allowing = cursors.iter().filter(|cursor| cursor.next & bit != 0);
                let moved = allowing.map(|it| cursor_at(it.alternative, depth, it.next ^ bit));
                let moved = Vec::from_iter(moved);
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

/// A fork comes before all that follow it, so one pass from the back counts them all.
fn count_queues(forks: &mut [Fork]) {
    for index in (0..forks.len()).rev() {
        let Fork { next, after, .. } = forks[index];
        let following = bits(next.into()).map(|piece| forks[after[piece as usize] as usize].queues);
        forks[index].queues = following.reduce(u64::saturating_add).unwrap_or(1);
    }
}
