//! Lists the packings: the ways to fill the empty cells exactly with tiles, ignoring the order of play.
//!
//! The search always fills the leftmost gap next, so its partly filled boards differ in only a few columns. Those
//! boards form a small graph. The graph is built as the search reaches it, and leaves out boards that cannot be filled.

use std::ops::{ControlFlow, Range};

use rustc_hash::FxHashMap;

use super::tile::PieceTile;

/// How many of each of the seven pieces are available.
pub type Supply = [u8; 7];

/// The number of branches that the search is split into. Threads take one branch at a time, and progress is counted in
/// branches.
///
/// The search tree is split at its first three levels. At each of them, the tiles (piece placements) that can come next
/// are divided into [`PARTS`] groups, and a branch takes one group at each level.
pub const BRANCHES: usize = PARTS.pow(3);
const PARTS: usize = 8;

/// A step in the graph: placing `tile` leads to the node with index `to`.
#[derive(Clone, Copy)]
struct Edge {
    tile: &'static PieceTile,
    /// A copy of the tile's piece, which saves following the reference in the hot loop.
    piece: u8,
    to: u32,
}

/// A partly filled board in the graph.
struct PackingNode {
    /// The cells that are still empty.
    free: u64,
    /// The node's range in [`Packings::edges`], or `None` until the search first needs its edges.
    edges: Option<Range<usize>>,
}

/// One thread's search for packings, with the graph that it has built so far.
pub struct Packings {
    nodes: Vec<PackingNode>,
    edges: Vec<Edge>,
    /// Maps a set of empty cells to the index of its node, or to `None` if no tiles can fill those cells.
    known: FxHashMap<u64, Option<u32>>,
    supply: Supply,
    /// The tiles of the packing that is being built.
    tiles: Vec<&'static PieceTile>,
}

impl Packings {
    pub fn new(supply: Supply) -> Self {
        Self {
            nodes: Vec::new(),
            edges: Vec::new(),
            known: FxHashMap::default(),
            supply,
            tiles: Vec::new(),
        }
    }

    /// Calls `take` with each packing of the `free` cells that belongs to this branch, until `take` breaks.
    pub fn search(
        &mut self,
        free: u64,
        branch: usize,
        take: &mut impl FnMut(&[&PieceTile]) -> ControlFlow<()>,
    ) {
        if let Some(start) = self.node_of(free) {
            _ = self.fill(start, (branch, BRANCHES), 0, take);
        }
    }

    /// Completes the current packing from `node` in every way that belongs to branch number `branch` out of `branches`.
    ///
    /// A piece that is drawn split across a row can be placed only after that row is cleared, so the tiles limit the
    /// order in which rows clear. `forbidden` has a bit for each "row A before row B" that the tiles so far rule out,
    /// as in [`PieceTile::forbidden_orders`].
    fn fill(
        &mut self,
        node: u32,
        (branch, branches): (usize, usize),
        forbidden: u64,
        take: &mut impl FnMut(&[&PieceTile]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // Branches differ only in their first three tiles, so several branches arrive at the same packing if it has
        // fewer tiles than that. Only the first of them reports it, so that it is not listed twice.
        if self.nodes[node as usize].free == 0 && branch == 0 {
            return take(&self.tiles);
        }
        let mut edges = self.edges_of(node);
        let mut sub_branch = (0, 1);
        if branches > 1 {
            let size = branches / PARTS;
            let bound = |part| edges.start + edges.len() * part / PARTS;
            edges = bound(branch / size)..bound(branch / size + 1);
            sub_branch = (branch % size, size);
        }
        for index in edges {
            let Edge { tile, piece, to } = self.edges[index];
            let piece = usize::from(piece);
            if self.supply[piece] > 0 && tile.required_orders & forbidden == 0 {
                self.supply[piece] -= 1;
                self.tiles.push(tile);
                let flow = self.fill(to, sub_branch, forbidden | tile.forbidden_orders, take);
                self.tiles.pop();
                self.supply[piece] += 1;
                flow?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Returns the range of a node's edges, and creates the edges on first use.
    #[inline(always)]
    fn edges_of(&mut self, node: u32) -> Range<usize> {
        match &self.nodes[node as usize].edges {
            Some(edges) => edges.clone(),
            None => self.expand(node as usize),
        }
    }

    /// Creates an edge for each tile that fills the node's first gap and leaves cells that can still be filled.
    fn expand(&mut self, node: usize) -> Range<usize> {
        let free = self.nodes[node].free;
        let first = self.edges.len();
        for tile in PieceTile::in_first_gap(free) {
            if let Some(to) = self.node_of(free ^ tile.cells) {
                let piece = tile.piece as u8;
                self.edges.push(Edge { tile, piece, to });
            }
        }
        let edges = first..self.edges.len();
        self.nodes[node].edges = Some(edges.clone());
        edges
    }

    /// Returns the node for these empty cells, and creates it on first use. Returns `None` if no tiles can fill them.
    fn node_of(&mut self, free: u64) -> Option<u32> {
        if let Some(&node) = self.known.get(&free) {
            return node;
        }
        let mut node = None;
        if self.can_fill(free) {
            node = Some(self.nodes.len() as u32);
            self.nodes.push(PackingNode { free, edges: None });
        }
        self.known.insert(free, node);
        node
    }

    /// Returns whether some tiles fill exactly these cells, whatever the supply of pieces.
    fn can_fill(&mut self, free: u64) -> bool {
        if free == 0 {
            return true;
        }
        for tile in PieceTile::in_first_gap(free) {
            if self.node_of(free ^ tile.cells).is_some() {
                return true;
            }
        }
        false
    }
}
