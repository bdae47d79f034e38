//! Checks whether a piece can be moved into a tile's cells on the current board.

use super::{
    cells::{self, FLOOR},
    tile::PieceTile,
};
use crate::{
    movegen::Generator,
    rules::{Placement, Spin},
};

/// The number of entries in the cache of the move generator's answers.
const CACHE_SIZE: usize = 1 << 12;

/// Checks whether tiles can be reached, and caches the answers that needed the move generator.
pub struct ReachChecker {
    generator: Generator,
    /// A hash table of recent answers. When two questions have the same slot, the newer answer replaces the older.
    answers: Vec<CachedAnswer>,
}

/// Records whether the cells `piece` can be reached on the board `stack`. Both have their full rows removed.
#[derive(Clone, Copy, Default)]
struct CachedAnswer {
    stack: u64,
    piece: u64,
    is_reachable: bool,
}

impl ReachChecker {
    pub fn new(generator: Generator) -> Self {
        Self {
            generator,
            answers: vec![CachedAnswer::default(); CACHE_SIZE],
        }
    }

    /// Returns whether the tile can be played now, on a board with these filled cells.
    #[inline(always)]
    pub fn allows(&mut self, filled: u64, tile: &PieceTile) -> bool {
        let full = cells::full_rows(filled);
        let has_uncleared_gap = tile.gaps & !full != 0;
        if has_uncleared_gap {
            return false;
        }
        let stack = cells::without_rows(filled, full);
        let piece = cells::without_rows(tile.cells, full);
        let is_floating = piece & FLOOR == 0 && (piece >> 1) & stack == 0;
        if is_floating {
            return false;
        }
        let can_drop_straight_in = filled & !cells::in_rows(full) & tile.above == 0;
        can_drop_straight_in || self.can_reach_under_overhang(filled, tile, stack, piece)
    }

    /// Returns whether a tuck or a spin can move the piece into a tile that has filled cells above it.
    fn can_reach_under_overhang(
        &mut self,
        filled: u64,
        tile: &PieceTile,
        stack: u64,
        piece: u64,
    ) -> bool {
        // This is Fibonacci hashing: multiply by 2^64 divided by the golden ratio, and keep the top bits.
        let hash = (stack ^ piece.rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = (hash >> (64 - CACHE_SIZE.ilog2())) as usize;
        let cached = self.answers[slot];
        if cached.stack == stack && cached.piece == piece {
            return cached.is_reachable;
        }
        let is_reachable = self.placement(filled, tile).is_some();
        self.answers[slot] = CachedAnswer {
            stack,
            piece,
            is_reachable,
        };
        is_reachable
    }

    /// Returns the tile's placement on the real field, where the full rows have been cleared. Returns `None` if the
    /// piece cannot get there.
    pub fn placement(&mut self, filled: u64, tile: &PieceTile) -> Option<(Placement, Spin)> {
        let full = cells::full_rows(filled);
        let board = cells::bitboard(cells::without_rows(filled, full));
        let mut wanted = cells::coordinates(cells::without_rows(tile.cells, full));
        let wanted = std::array::from_fn(|_| wanted.next().unwrap_or_default());
        self.generator
            .placement_covering(&board, tile.piece, wanted)
    }
}
