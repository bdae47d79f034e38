//! Stores a pattern's queues as a tree, in which the search threads mark the queues that they have solved.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::{
    cells::bits,
    forks::Fork,
    pattern::{Pattern, PieceSet},
};

/// A node in the tree of queues. It stands for all the queues that begin with one particular sequence of pieces.
struct QueueNode {
    /// The pieces that can come next.
    next: PieceSet,
    /// The pieces in `next` that still lead to a queue with no known perfect clear.
    unsolved: AtomicU8,
    /// The index of the first child node. The children are stored together, in the order of their pieces.
    first_child: u32,
}

/// The queues of a pattern as a prefix tree, with a record of which queues are solved.
pub struct QueueTree {
    /// The nodes, level by level from the root. The leaves are not stored, because no piece follows them.
    nodes: Vec<QueueNode>,
    pattern: Pattern,
    /// The depth of the tree. Only this many pieces at the start of a queue can affect whether the queue has a perfect
    /// clear.
    pub depth: usize,
}

impl QueueTree {
    pub fn new(pattern: &Pattern, pieces: usize) -> Self {
        let depth = pieces.min(pattern.queue_length());
        let mut nodes = Vec::new();
        let mut level = vec![pattern.root()];
        for levels_left in (0..depth).rev() {
            let mut first_child = (nodes.len() + level.len()) as u32;
            for fork in std::mem::take(&mut level) {
                nodes.push(QueueNode {
                    next: fork.next,
                    unsolved: fork.next.into(),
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

    /// Returns the pieces that can come next at this node of the queue tree. A piece is left out if every queue that
    /// continues with it is already solved.
    #[inline(always)]
    pub fn unsolved_pieces(&self, node: usize) -> PieceSet {
        self.nodes[node].unsolved.load(Relaxed)
    }

    /// Returns the index of the node that follows `node` when the piece with index `piece` comes next.
    #[inline(always)]
    pub fn child(&self, node: usize, piece: u32) -> usize {
        let node = &self.nodes[node];
        let earlier_pieces = node.next & !(!0 << piece);
        (node.first_child + earlier_pieces.count_ones()) as usize
    }

    /// Marks as solved every queue that continues from `node` with `piece`. Returns whether all the queues under `node`
    /// are now solved.
    pub fn mark_solved(&self, node: usize, piece: u32) -> bool {
        let other_pieces = !(1 << piece);
        let unsolved_before = self.nodes[node].unsolved.fetch_and(other_pieces, Relaxed);
        unsolved_before & other_pieces == 0
    }

    /// Counts the queues that are marked as solved.
    pub fn solved(&self) -> u64 {
        self.solved_under(0, self.pattern.root(), 0)
    }

    fn solved_under(&self, node: usize, fork: &Fork, depth: usize) -> u64 {
        if depth == self.depth {
            return 0;
        }
        let solved_after = |piece: u32| {
            let following = self.pattern.after(fork, piece);
            if self.unsolved_pieces(node) & (1 << piece) == 0 {
                following.queues
            } else {
                self.solved_under(self.child(node, piece), following, depth + 1)
            }
        };
        bits(fork.next.into()).map(solved_after).sum()
    }
}
