//! Checks whether a piece can be moved into given cells on the solver's current board.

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

/// Checks whether a piece can be moved into a given placement. Answers that need the move generator are cached.
pub struct ReachChecker {
    generator: Generator,
    /// A hash table of recent answers to whether a placement is reachable. If two placements hash to the same slot, the
    /// newer answer replaces the older.
    answers: Vec<CachedAnswer>,
}

/// One cached answer to the question "can a piece be moved to the cells `piece` on the board `stack`?" Full rows have
/// been removed from both sets of cells.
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

    /// Returns whether the piece placement `tile` can be played now, on a board with the cells `filled`.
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

    /// Returns whether the piece can reach the placement `tile`, which has filled cells above it. That takes a tuck (a
    /// slide under the overhang) or a spin.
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

    /// Converts `tile`, a placement on the solver's board, to a placement on the real field. The two differ because the
    /// solver keeps full rows instead of clearing them. Returns `None` if the piece cannot get there.
    pub fn placement(&mut self, filled: u64, tile: &PieceTile) -> Option<(Placement, Spin)> {
        let full = cells::full_rows(filled);
        let board = cells::bitboard(cells::without_rows(filled, full));
        let mut wanted = cells::coordinates(cells::without_rows(tile.cells, full));
        let wanted = std::array::from_fn(|_| wanted.next().unwrap_or_default());
        self.generator
            .placement_covering(&board, tile.piece, wanted)
    }
}
