//! Lists the packings of a board. A packing is a way to fill the empty cells exactly with pieces, ignoring the order of
//! play.
//!
//! The search always fills the leftmost gap next, so its partly filled boards differ in only a few columns. There are
//! few such boards, and they are stored as a graph. The graph grows as the search goes, and leaves out boards that
//! cannot be filled.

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

/// An edge in the search graph of partly filled boards. Placing the piece `tile` leads to the board with node index
/// `to`.
#[derive(Clone, Copy)]
struct Edge {
    tile: &'static PieceTile,
    /// A copy of `tile.piece`, so that the search's inner loop does not have to follow a pointer.
    piece: u8,
    to: u32,
}

/// A partly filled board. Such boards are the nodes of the search graph, and placing a piece leads from one node to
/// another.
struct PackingNode {
    /// The cells that are still empty.
    free: u64,
    /// The range of [`Packings::edges`] that holds the edges out of this graph node. It is `None` until the search
    /// first needs them.
    edges: Option<Range<usize>>,
}

/// One thread's search for the ways to fill a board with pieces (its packings). It keeps a graph of the partly filled
/// boards that it has seen so far.
pub struct Packings {
    nodes: Vec<PackingNode>,
    edges: Vec<Edge>,
    /// Maps a set of empty cells to the index of its node in the search graph. The value is `None` if pieces cannot
    /// fill those cells exactly.
    known: FxHashMap<u64, Option<u32>>,
    supply: Supply,
    /// The pieces placed so far in the current attempt to fill the board.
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

    /// Calls `take` with each way to fill the `free` cells with pieces, and stops if `take` returns `Break`. The work
    /// is split into [`BRANCHES`] parts, and this call does only part number `branch`.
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

    /// Tries every way to fill the rest of the board from `node`, and calls `take` with each result. The work is split
    /// into `branches` parts, and this call does only part number `branch`.
    ///
    /// A piece with cells on both sides of a row can be placed only after that row is cleared. Such pieces limit the
    /// order in which rows can clear. `forbidden` has a bit for each order "row A before row B" that is already ruled
    /// out, as in [`PieceTile::forbidden_orders`].
    fn fill(
        &mut self,
        node: u32,
        (branch, branches): (usize, usize),
        forbidden: u64,
        take: &mut impl FnMut(&[&PieceTile]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // The search is split into branches by the first three placements. A solution with fewer pieces is therefore
        // found by several branches. Only the first of those branches passes it to `take`, so that it is not listed
        // twice.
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

    /// Returns the range of `self.edges` that holds the edges out of a graph node. The edges are created on first use.
    #[inline(always)]
    fn edges_of(&mut self, node: u32) -> Range<usize> {
        match &self.nodes[node as usize].edges {
            Some(edges) => edges.clone(),
            None => self.expand(node as usize),
        }
    }

    /// Adds the edges that lead out of a node of the search graph. Each edge is a piece placement that covers the
    /// board's first empty cell. A placement is left out if pieces could not fill the rest of the board.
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

    /// Returns the search graph's node for the board with these empty cells, and creates the node on first use. Returns
    /// `None` if pieces cannot fill those cells exactly.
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

    /// Returns whether pieces can fill exactly the `free` cells, given an unlimited number of each piece.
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
