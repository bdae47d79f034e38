//! Tells which opener a game began with.

use super::{Blueprint, Opener};
use crate::{
    movegen::Bitboard,
    rules::{Field, Piece},
};

impl Opener {
    /// The opener that a game keeps to for longest, and for how many pieces, from its field after each.
    /// Its first bag has to be finished: nearly any first piece is part of some opener.
    pub fn recognise(fields: &[Field]) -> Option<(&'static Self, usize)> {
        let stacks = Vec::from_iter(fields.iter().map(|it| it.above(it.garbage_rows())));
        let length = |opener: &'static Self| {
            let ends_at = |stack| move |blueprint: &Blueprint| blueprint.leaves(stack);
            // The order of the pieces may differ on the way there.
            let first_bag = (stacks.iter().take(Piece::ALL.len()))
                .position(|stack| opener.forms.iter().any(ends_at(stack)))?;
            let blueprints = || opener.forms.iter().flat_map(Blueprint::with_sequels);
            let goes_on = stacks[first_bag + 1..].iter().take_while(|&stack| {
                stack.stack_height() > 0 && !opener.cursors_at(stack).is_empty()
                    || blueprints().any(ends_at(stack))
            });
            Some((opener, first_bag + 1 + goes_on.count()))
        };
        // Of several that share a start, the book has the best known first.
        Self::all()
            .iter()
            .rev()
            .filter_map(length)
            .max_by_key(|&(_, length)| length)
    }
}

impl Blueprint {
    /// Whether just these cells are filled once it has been built.
    fn leaves(&self, stack: &Field) -> bool {
        let mut whole = self.shape.picture(self.shape.whole());
        whole.clear_full_rows();
        Bitboard::of(&whole) == Bitboard::of(stack)
    }
}
