//! Lets the bot follow an opener from the opening book at the start of a game, instead of searching freely.

use super::{BotPosition, Fall, PieceMove};
use crate::{
    book::Opener,
    rules::{AttackTable, Piece, RuleSet, VersusRules},
    solver::PiecesLeft,
};

/// Returns the opener that the bot plays under these rules, or `None` if the bot does better by searching from the
/// first piece. `benches/openers.rs` measures how well the bot does with each opener.
fn preferred_opener(rules: &RuleSet) -> Option<&'static Opener> {
    if VersusRules::from_rules(rules).is_some() && rules.attack == AttackTable::Guideline {
        Opener::named("center-4-wide")
    } else {
        None
    }
}

impl BotPosition {
    /// Returns the moves that an attacking bot should search. While the bot is following an opener, that is only the
    /// opener's next move. Otherwise it is every reachable move.
    pub fn moves_to_attack(&self) -> Vec<PieceMove> {
        let book_move = preferred_opener(&self.rules).and_then(|opener| self.book_move(opener));
        match book_move {
            Some(book_move) => vec![book_move],
            None => self.moves(),
        }
    }

    /// Returns the opener's next move, if the known pieces can finish the shape that the opener builds with the current
    /// bag.
    ///
    /// Returns `None` while garbage is incoming, or when risen garbage has made the stack dangerously high. The search
    /// handles those cases better.
    pub fn book_move(&self, opener: &'static Opener) -> Option<PieceMove> {
        const MAX_GARBAGE_ROWS: u32 = 6;

        let default = RuleSet::default();
        let suits_the_book = self.rules.width == default.width
            && self.rules.height == default.height
            && self.rules.scoring.has_bonuses() == default.scoring.has_bonuses();
        let lift = self.field.garbage_rows();
        if !suits_the_book
            || self.limits.fall != Fall::Free
            || self.incoming > 0
            || lift > MAX_GARBAGE_ROWS
        {
            return None;
        }
        let mut queue = self.visible_pieces();
        // If the bag has only one piece left, that piece is known without a preview.
        if let Some(bag) = self.bag
            && bag.count() == 1
        {
            queue.extend(bag.pieces());
        }
        let stack = self.field.without_bottom_rows(lift);
        // An opener can start only if a whole bag comes next and the hold slot is empty. That is true at the start of a
        // game, but seldom after a later perfect clear.
        if stack.stack_height() == 0 && (self.hold.is_some() || !starts_with_whole_bag(&queue)) {
            return None;
        }
        let pieces = PiecesLeft {
            queue: &queue,
            hold: self.hold_slot(),
        };
        let next = opener.cursors_at(&stack).iter().find_map(|cursor| {
            let plan =
                cursor
                    .blueprint
                    .shape
                    .build(cursor.placed, pieces, &|_| Some(Vec::new()))?;
            plan.first().copied()
        })?;
        let cells = next.placement.moved(0, lift as i32).sorted_cells();
        let matches_book =
            |legal: &PieceMove| legal.hold == next.hold && legal.placement.sorted_cells() == cells;
        self.moves()
            .into_iter()
            .filter(matches_book)
            .max_by_key(|legal| legal.spin)
    }
}

/// Returns whether the queue begins with all seven pieces, in any order.
fn starts_with_whole_bag(queue: &[Piece]) -> bool {
    let Some(bag) = queue.get(..Piece::ALL.len()) else {
        return false;
    };
    Piece::ALL.iter().all(|piece| bag.contains(piece))
}
