//! Finds the orders in which the tiles of a packing can be played, and so which queues the packing solves.
//!
//! A tile is the four cells of one piece, and a packing is a set of tiles that exactly fills the empty cells.

use super::{
    HoldSlot, PiecesLeft, cells::bits, queues::QueueTree, reach::ReachChecker, tile::PieceTile,
};
use crate::{movegen::PieceMove, rules::Piece};

/// A set of the tiles of one packing, with one bit for each tile.
type TileSet = u16;

/// A cache entry that says which tiles can be played next, when a certain set of tiles remains to be played.
#[derive(Clone, Copy, Default)]
struct PlayableTiles {
    /// The number of the packing (one way to fill the board with pieces) for which this entry was worked out. An entry
    /// left over from an earlier packing counts as empty.
    packing: u32,
    /// The tiles that have been checked.
    known: TileSet,
    /// The checked tiles that can be played next, and after which all the others can still be played.
    allowed: TileSet,
}

/// The memory that one thread reuses while it finds the orders of many packings.
pub struct OrderCache {
    reach: ReachChecker,
    /// The cells that are filled before the first piece.
    start: u64,
    /// One cache entry for each set of tiles that can remain to be played.
    playable: Vec<PlayableTiles>,
    /// A number that identifies the packing being searched. Each entry of `playable` counts only if it has this number,
    /// so changing the number empties the cache faster than clearing every entry would.
    packing: u32,
}

/// The search for the orders in which one packing can be played.
pub struct OrderSearch<'a> {
    orders: &'a mut OrderCache,
    tiles: &'a [&'a PieceTile],
    /// For each of the seven pieces, the packing's tiles of that piece.
    of_piece: [TileSet; 7],
}

/// The board part of the way through playing a packing.
#[derive(Clone, Copy)]
struct PartialPacking {
    /// The tiles that remain to be played.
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

    /// Starts the search for the orders of a new packing.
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

    /// Returns the subset of `tiles` that can be played next, such that all the remaining tiles can still be played in
    /// some order.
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

    /// Returns whether the remaining tiles can be played in some order.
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

    /// Marks as solved every queue that can play this packing. Returns whether all the queues are now solved.
    pub fn solve(&mut self, queues: &QueueTree, hold: HoldSlot) -> bool {
        let start = self.start();
        self.can_finish(start) && self.solve_under(queues, 0, 0, start, hold)
    }

    /// Marks as solved the queues under `node` that can play the remaining tiles. Returns whether every queue under
    /// `node` is now solved.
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
            // The queue has run out, so only the held piece is left, and it must fit the one remaining tile.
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

    /// Tries each way to place or hold `piece`, and continues with the queues under `child`. Returns whether
    /// all of those queues are now solved.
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

    /// Returns moves that play this packing with the given pieces, if there are any. The moves put off pressing hold
    /// for as long as they can.
    pub fn moves(&mut self, pieces: PiecesLeft) -> Option<Vec<PieceMove>> {
        let mut moves = self.moves_from(self.start(), pieces)?;
        moves.reverse();
        Some(moves)
    }

    /// Returns moves that play the remaining tiles, in reverse order.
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
