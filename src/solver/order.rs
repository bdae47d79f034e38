//! Finds the orders in which the tiles of a packing can be played, and so which queues the packing solves.
//!
//! A tile is the four cells of one piece, and a packing is a set of tiles that exactly fills the empty cells.

use super::{
    HoldSlot, PiecesLeft, cells::bits, queues::QueueTree, reach::ReachChecker, tile::PieceTile,
};
use crate::{movegen::PieceMove, rules::Piece};

/// A subset of one solution's piece placements, with one bit for each placement.
type TileSet = u16;

/// A cache entry for one set of a solution's unplayed placements. It says which of them can be played next.
#[derive(Clone, Copy, Default)]
struct PlayableTiles {
    /// The number of the packing (one way to fill the board with pieces) for which this entry was worked out. An entry
    /// left over from an earlier packing counts as empty.
    packing: u32,
    /// The placements for which this cache entry has an answer.
    known: TileSet,
    /// The placements in `known` that are safe to play next. A placement is safe if it can be played now and all the
    /// other placements can still be played afterwards.
    allowed: TileSet,
}

/// Working memory for finding the orders in which a solution's pieces can be played. Each thread reuses one cache for
/// many solutions.
pub struct OrderCache {
    reach: ReachChecker,
    /// The cells that are filled before the first piece.
    start: u64,
    /// Caches which of a solution's placements can be played next. There is one entry for each possible set of unplayed
    /// placements.
    playable: Vec<PlayableTiles>,
    /// A number that identifies the solution whose piece orders are being searched. An entry in `playable` is valid
    /// only if it has the same number. Changing this number therefore empties the cache without touching its entries.
    packing: u32,
}

/// Takes one way to fill the board with pieces (a packing), and searches for the orders in which those pieces can be
/// played.
pub struct OrderSearch<'a> {
    orders: &'a mut OrderCache,
    tiles: &'a [&'a PieceTile],
    /// For each of the seven piece types, the set of placements in `tiles` that use that type.
    of_piece: [TileSet; 7],
}

/// A solution that is partly played: the placements that are still to come, and the cells that are filled so far.
#[derive(Clone, Copy)]
struct PartialPacking {
    /// The solution's piece placements that have not been played yet.
    remaining: TileSet,
    filled: u64,
}

impl OrderCache {
    pub fn new(reach: ReachChecker, start: u64, pieces: usize) -> Self {
        Self {
            reach,
            start,
            playable: vec![PlayableTiles::default(); 1 << pieces],
            packing: 0,
        }
    }

    /// Starts a search for the orders in which the piece placements `tiles` can be played. This empties the cache.
    pub fn for_packing<'a>(&'a mut self, tiles: &'a [&'a PieceTile]) -> OrderSearch<'a> {
        self.packing = self.packing.wrapping_add(1);
        let mut of_piece = [0; 7];
        for (index, tile) in tiles.iter().enumerate() {
            of_piece[tile.piece as usize] |= 1 << index;
        }
        OrderSearch {
            orders: self,
            tiles,
            of_piece,
        }
    }
}

impl OrderSearch<'_> {
    fn start(&self) -> PartialPacking {
        PartialPacking {
            remaining: (1 << self.tiles.len()) - 1,
            filled: self.orders.start,
        }
    }

    #[inline(always)]
    fn after(&self, stack: PartialPacking, tile: u32) -> PartialPacking {
        PartialPacking {
            remaining: stack.remaining ^ (1 << tile),
            filled: stack.filled | self.tiles[tile as usize].cells,
        }
    }

    /// Returns the placements in `tiles` that are safe to play next. A placement is safe if it can be played now and
    /// the rest of the solution can still be played afterwards.
    fn playable_next(&mut self, stack: PartialPacking, tiles: TileSet) -> TileSet {
        let slot = usize::from(stack.remaining);
        let packing = self.orders.packing;
        let mut playable = self.orders.playable[slot];
        if playable.packing != packing {
            playable = PlayableTiles {
                packing,
                ..PlayableTiles::default()
            };
        }
        for tile in bits((tiles & stack.remaining & !playable.known).into()) {
            let next = self.after(stack, tile);
            let allowed = self
                .orders
                .reach
                .allows(stack.filled, self.tiles[tile as usize])
                && self.can_finish(next);
            playable.known |= 1 << tile;
            playable.allowed |= TileSet::from(allowed) << tile;
            self.orders.playable[slot] = playable;
        }
        playable.allowed & tiles
    }

    /// Returns whether the solution's remaining placements can be played in some order.
    fn can_finish(&mut self, stack: PartialPacking) -> bool {
        if stack.remaining == 0 {
            return true;
        }
        for tile in bits(stack.remaining.into()) {
            if self.playable_next(stack, 1 << tile) != 0 {
                return true;
            }
        }
        false
    }

    /// Marks a queue as solved if its pieces can build this solution, and does so for every queue in `queues`. Returns
    /// whether all the queues are now solved.
    pub fn solve(&mut self, queues: &QueueTree, hold: HoldSlot) -> bool {
        let start = self.start();
        self.can_finish(start) && self.solve_under(queues, 0, 0, start, hold)
    }

    /// Checks each queue that continues from `node` in the tree of queues. A queue is marked as solved if it can place
    /// the solution's remaining pieces. Returns whether all of these queues are now solved.
    fn solve_under(
        &mut self,
        queues: &QueueTree,
        node: usize,
        depth: usize,
        stack: PartialPacking,
        hold: HoldSlot,
    ) -> bool {
        if stack.remaining == 0 {
            return true;
        }
        if depth == queues.depth {
            // The queue has run out, so only the held piece is left. Exactly one placement must remain, and the held
            // piece must be able to make it.
            let held_tiles = hold
                .piece()
                .map_or(0, |piece| self.of_piece[piece as usize]);
            return stack.remaining.is_power_of_two() && self.playable_next(stack, held_tiles) != 0;
        }
        for next in bits(queues.unsolved_pieces(node).into()) {
            let child = queues.child(node, next);
            let piece = Piece::ALL[next as usize];
            if self.solve_with_piece(queues, child, depth + 1, stack, hold, piece) {
                let is_node_solved = queues.mark_solved(node, next);
                if is_node_solved {
                    return true;
                }
            }
        }
        false
    }

    /// Handles `piece` coming next in the queue, by trying each way to place or hold it. `child` is the node of the
    /// queue tree after that piece. Returns whether every queue that continues from `child` is now solved.
    #[inline(always)]
    fn solve_with_piece(
        &mut self,
        queues: &QueueTree,
        child: usize,
        depth: usize,
        stack: PartialPacking,
        hold: HoldSlot,
        piece: Piece,
    ) -> bool {
        for (played, hold) in hold.choices(piece) {
            let Some(played) = played else {
                // The piece went into the empty hold slot, so the board is unchanged.
                if self.solve_under(queues, child, depth, stack, hold) {
                    return true;
                }
                continue;
            };
            let tiles = self.playable_next(stack, self.of_piece[played as usize]);
            for tile in bits(tiles.into()) {
                if self.solve_under(queues, child, depth, self.after(stack, tile), hold) {
                    return true;
                }
            }
        }
        false
    }

    /// Returns moves that build this solution from `pieces`, or `None` if that is impossible. The moves put off
    /// pressing hold for as long as they can.
    pub fn moves(&mut self, pieces: PiecesLeft) -> Option<Vec<PieceMove>> {
        let mut moves = self.moves_from(self.start(), pieces)?;
        moves.reverse();
        Some(moves)
    }

    /// Finds moves that place all the remaining pieces of a solution. The moves are returned in reverse order, with the
    /// last move first.
    fn moves_from(&mut self, stack: PartialPacking, pieces: PiecesLeft) -> Option<Vec<PieceMove>> {
        if stack.remaining == 0 {
            return Some(Vec::new());
        }
        for (hold, choice) in [false, true].into_iter().zip(pieces.choices()) {
            let Some((played, later)) = choice else { break };
            for index in bits((self.of_piece[played as usize] & stack.remaining).into()) {
                let tile = self.tiles[index as usize];
                if self.orders.reach.allows(stack.filled, tile)
                    && let Some(mut moves) = self.moves_from(self.after(stack, index), later)
                {
                    let (placement, spin) = self.orders.reach.placement(stack.filled, tile)?;
                    moves.push(PieceMove {
                        placement,
                        spin,
                        hold,
                    });
                    return Some(moves);
                }
            }
        }
        None
    }
}
