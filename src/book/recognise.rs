//! Recognises which opener a game began with.

use super::{Blueprint, Opener};
use crate::{
    movegen::Bitboard,
    rules::{Field, Piece},
};

impl Opener {
    /// Returns the opener that a game followed for the most pieces, and that number of pieces. `fields` holds the
    /// game's field after each piece.
    ///
    /// An opener counts only if its first bag was finished, because nearly any first piece is part of some opener.
    pub fn recognise(fields: &[Field]) -> Option<(&'static Self, usize)> {
        let stacks: Vec<_> = fields
            .iter()
            .map(|field| field.without_bottom_rows(field.garbage_rows()))
            .collect();
        // The book lists the best-known opener first, and that opener should win a tie. `max_by_key` returns the last
        // of equal items, so the list is reversed.
        Self::all()
            .iter()
            .rev()
            .filter_map(|opener| Some((opener, opener.pieces_followed(&stacks)?)))
            .max_by_key(|&(_, pieces)| pieces)
    }

    /// Counts how many of a game's pieces followed this opener. `stacks` holds the board after each piece. Returns
    /// `None` if the player did not complete the opener's first bag.
    fn pieces_followed(&'static self, stacks: &[Field]) -> Option<usize> {
        // The board is compared only with the finished shape of the first bag, so the player may have placed those
        // pieces in any order.
        let finishes_first_bag = |stack: &Field| self.forms.iter().any(|form| form.leaves(stack));
        let first_bag_pieces = 1 + stacks
            .iter()
            .take(Piece::ALL.len())
            .position(finishes_first_bag)?;
        let later_stacks = stacks[first_bag_pieces..].iter();
        let later_pieces = later_stacks
            .take_while(|stack| self.has_stack(stack))
            .count();
        Some(first_bag_pieces + later_pieces)
    }

    /// Returns whether the board `stack` can occur while this opener is played, either during one of its shapes
    /// (blueprints) or at the end of one.
    fn has_stack(&'static self, stack: &Field) -> bool {
        if stack.stack_height() > 0 && !self.cursors_at(stack).is_empty() {
            return true;
        }
        let mut blueprints = self.forms.iter().flat_map(Blueprint::with_descendants);
        blueprints.any(|blueprint| blueprint.leaves(stack))
    }
}

impl Blueprint {
    /// Returns whether building this blueprint, and clearing its full rows, leaves exactly the cells of `stack`.
    fn leaves(&self, stack: &Field) -> bool {
        let mut whole = self.shape.picture(self.shape.all_placed());
        whole.clear_full_rows();
        Bitboard::from_field(&whole) == Bitboard::from_field(stack)
    }
}
