//! Extracts training data from a search, for the tuner that learns the bot's weights.

use super::{BeamSearch, state::SearchState};
use crate::{
    bot::{PieceMove, eval::Inputs},
    rules::{Piece, RuleSet},
};

impl BeamSearch {
    /// Returns the neural network's inputs for the board after a move, and for that board's mirror image. The tuner
    /// trains on both.
    pub(in crate::bot) fn inputs_after(&mut self, first: PieceMove) -> [Inputs<u16>; 2] {
        let packed_move = self.start.pack_move(first, self.in_play);
        let ply = self.upcoming.ply(0, None);
        let state = self.scorer.play(&self.start, packed_move, ply);
        let mut mirrored = SearchState {
            spare: packed_move.spare.map(Piece::mirrored),
            ..state
        };
        mirrored.board.columns.0[..RuleSet::default().width.into()].reverse();
        [state, mirrored].map(|state| self.scorer.inputs(&state, ply))
    }
}
