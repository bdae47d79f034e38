//! Follows an opener of the book, in place of the search's own start.

use super::{Fall, Move, Position};
use crate::{
    book::Opener,
    rules::{AttackTable, Piece, RuleSet, VersusRules},
    solver::Pieces,
};

/// The one opener that pays under the rules, if any does. `benches/openers.rs` measures them.
fn favourite(rules: &RuleSet) -> Option<&'static Opener> {
    if VersusRules::of(rules).is_some() && rules.attack == AttackTable::Guideline {
        Opener::named("center-4-wide")
    } else {
        None
    }
}

impl Position {
    /// The moves that are worth a search: the book's, while the position is in it, and else all.
    pub fn moves_to_attack(&self) -> Vec<Move> {
        (favourite(&self.rules).and_then(|opener| self.book_move(opener)))
            .map_or_else(|| self.moves(), |only| vec![only])
    }

    /// The next move of an opener, if the pieces that are known complete its current bag. Waiting garbage
    /// is left to the search, and so is a stack that risen garbage has made dangerous.
    pub fn book_move(&self, opener: &'static Opener) -> Option<Move> {
        const MOST_GARBAGE: u32 = 6;
        let game = |rules: &RuleSet| (rules.width, rules.height, rules.scoring.has_bonuses());
        let lift = self.field.garbage_rows();
        if game(&self.rules) != game(&RuleSet::default())
            || self.limits.fall != Fall::Free
            || self.incoming > 0
            || lift > MOST_GARBAGE
        {
            return None;
        }
        let last_of_bag = self.bag.filter(|bag| bag.count() == 1);
        let mut queue = self.pieces_in_sight();
        queue.extend(last_of_bag.into_iter().flat_map(|bag| bag.pieces()));
        let stack = self.field.above(lift);
        // Once the stack has been cleared away, the bag is seldom new.
        if stack.stack_height() == 0 && (self.hold.is_some() || !is_one_bag(&queue)) {
            return None;
        }
        let pieces = Pieces {
            queue: &queue,
            hold: self.hold_slot(),
        };
        let next = opener.cursors_at(&stack).iter().find_map(|cursor| {
            let plan =
                (cursor.blueprint.shape).build(cursor.placed, pieces, &|_| Some(Vec::new()))?;
            plan.first().copied()
        })?;
        let cells = next.placement.moved(0, lift as i32).sorted_cells();
        let onto_them = |it: &Move| it.hold == next.hold && it.placement.sorted_cells() == cells;
        self.moves()
            .into_iter()
            .filter(onto_them)
            .max_by_key(|it| it.spin)
    }
}

fn is_one_bag(queue: &[Piece]) -> bool {
    Piece::ALL
        .iter()
        .all(|piece| queue.get(..7).is_some_and(|bag| bag.contains(piece)))
}
