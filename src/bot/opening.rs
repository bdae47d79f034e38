//! Follows a few of the opening book's openers, in place of the search's own start.

use super::{Fall, Move, Position};
use crate::{
    book::Opener,
    rules::{Piece, RuleSet, VersusRules},
    solver::Pieces,
};

/// The best first. `benches/openers.rs` measures them.
const fn repertoire(rules: VersusRules) -> &'static [&'static str] {
    match rules {
        VersusRules::Modern => &["center-4-wide", "sdpc-spin", "stickspin"],
        VersusRules::League => &[],
    }
}

impl Position {
    /// The moves that are worth a search: the book's, while the position is in it, and else all.
    pub fn moves_to_attack(&self) -> Vec<Move> {
        let ids = VersusRules::of(&self.rules).map_or(&[][..], repertoire);
        let mut openers = ids.iter().filter_map(|id| Opener::named(id));
        (openers.find_map(|opener| self.book_move(opener)))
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
        // After a perfect clear the bag is seldom new.
        if self.field.stack_height() == 0 && (self.hold.is_some() || !is_one_bag(&queue)) {
            return None;
        }
        let pieces = Pieces {
            queue: &queue,
            hold: self.hold_slot(),
        };
        let rows = self.field.to_rows();
        let stack = (self
            .rules
            .empty_field()
            .with_rows(&rows[..rows.len() - lift as usize]))
        .ok()?;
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
