//! A pattern's queues as a tree, from which threads strike those that they solve.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::{
    cells::bits,
    forks::Fork,
    pattern::{Pattern, PieceSet},
};

/// The queues that begin in one way.
struct Node {
    next: PieceSet,
    /// Those of `next` after which a queue is still unsolved.
    open: AtomicU8,
    first_child: u32,
}

pub struct Queues {
    /// The root, and each level after the one before. The last level has no nodes.
    nodes: Vec<Node>,
    pattern: Pattern,
    /// The pieces of a queue that matter.
    pub depth: usize,
}

impl Queues {
    pub fn new(pattern: &Pattern, pieces: usize) -> Self {
        let depth = pieces.min(pattern.pieces());
        let mut nodes = Vec::new();
        let mut level = vec![pattern.root()];
        for levels_left in (0..depth).rev() {
            let mut first_child = (nodes.len() + level.len()) as u32;
            for fork in std::mem::take(&mut level) {
                nodes.push(Node {
                    next: fork.next,
                    open: fork.next.into(),
                    first_child,
                });
                first_child += fork.next.count_ones();
                if levels_left > 0 {
                    level.extend(bits(fork.next.into()).map(|piece| pattern.after(fork, piece)));
                }
            }
        }
        Self {
            nodes,
            pattern: pattern.clone(),
            depth,
        }
    }

    #[inline(always)]
    pub fn open(&self, node: usize) -> PieceSet {
        self.nodes[node].open.load(Relaxed)
    }

    #[inline(always)]
    pub fn child(&self, node: usize, piece: u32) -> usize {
        let node = &self.nodes[node];
        (node.first_child + (node.next & !(!0 << piece)).count_ones()) as usize
    }

    /// Marks as solved every queue that goes on with the piece. True if that leaves the node none.
    pub fn close(&self, node: usize, piece: u32) -> bool {
        self.nodes[node].open.fetch_and(!(1 << piece), Relaxed) & !(1 << piece) == 0
    }

    pub fn solved(&self) -> u64 {
        self.solved_under(0, self.pattern.root(), 0)
    }

    fn solved_under(&self, node: usize, fork: &Fork, depth: usize) -> u64 {
        if depth == self.depth {
            return 0;
        }
        let solved_after = |piece: u32| {
            let following = self.pattern.after(fork, piece);
            if self.open(node) & 1 << piece == 0 {
                following.queues
            } else {
                self.solved_under(self.child(node, piece), following, depth + 1)
            }
        };
        bits(fork.next.into()).map(solved_after).sum()
    }
}
