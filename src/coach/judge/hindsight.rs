//! Uses the moves that the player made next to judge a move more fairly. This hindsight can only
//! improve a move's grade.

use serde::{Deserialize, Serialize};

use super::Decision;
use crate::{
    bot::{BoardFeatures, PieceMove, TurnPlayer, perfect_clear_line},
    rules::{Field, Spin},
};

/// What is known about a move from the rest of its game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hindsight {
    /// The player's next moves, shifted down to where they would have landed if no garbage had
    /// risen.
    pub later_moves: Vec<PieceMove>,
    /// If the move is part of a known opener, this is that opener's id.
    pub book: Option<String>,
}

/// A reason to approve of a move even if the bot's search gives it a low score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Merit {
    /// The move is part of the opener with this id.
    Book(String),
    /// The move covers a hole, but the player went on to use that hole for a spin or a perfect
    /// clear.
    SetUp,
}

/// How a move turned out over the player's next moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct MoveAftermath {
    /// Whether the player repaired a hole that the move made. A hole counts as repaired if it was soon filled from the
    /// side, or was gone after the spins, quads or perfect clear that the move led to.
    pub is_repaired: bool,
    /// Whether the move led to a perfect clear, or to spins and quads. Spins and quads count only if the board then had
    /// no more holes than before the move.
    pub pays_off: bool,
    /// Whether the move proved to be a setup: it led to a perfect clear, or it made a hole that a spin later filled.
    pub is_setup: bool,
}

impl Hindsight {
    /// The coach looks at this many of the player's later moves to see how a move turned out. This is two bags, enough
    /// for the longest setups.
    pub const MAX_LATER_MOVES: usize = 14;
    /// A hole counts as quickly repaired if it is filled from the side within this many pieces.
    const TUCK_WITHIN: usize = 4;

    /// Returns promising sequences of moves that the bot's search might overlook. Each starts with `played`. They are a
    /// perfect clear, if one exists, and the moves that the player really made next.
    pub(super) fn candidate_lines(
        &self,
        decision: &Decision,
        played: PieceMove,
    ) -> Vec<Vec<PieceMove>> {
        let mut player = TurnPlayer::from_position(decision.position.clone(), &[], &[]);
        player.play(played);
        let starting_with_played = |later: &[PieceMove]| [&[played], later].concat();
        let mut lines = Vec::new();
        if decision.values_big_clears()
            && !player.lost
            && let Some(perfect_clear) = perfect_clear_line(&player.position)
        {
            lines.push(starting_with_played(&perfect_clear));
        }
        lines.push(starting_with_played(&self.later_moves));
        lines
    }

    /// Plays the move and the player's next moves, and reports how the move turned out.
    pub(super) fn aftermath(&self, decision: &Decision, played: PieceMove) -> MoveAftermath {
        let holes = |field: &Field| BoardFeatures::measure(field, false).holes;
        let mut field = decision.position.field.clone();
        let old_holes = holes(&field);
        let mut with_piece = field.clone();
        with_piece.place(played.placement);
        let mut new_holes = holes(&with_piece);
        new_holes.retain(|hole| !old_holes.contains(hole));

        let mut aftermath = MoveAftermath::default();
        let mut has_cleared = false;
        let mut has_skimmed = false;
        for (index, &next) in [played].iter().chain(&self.later_moves).enumerate() {
            let fills_new_hole = next
                .placement
                .cells()
                .iter()
                .any(|cell| new_holes.contains(cell));
            let (cleared_rows, clear) = field.lock_and_describe(next.placement, next.spin);
            // Holes in the cleared rows are gone, and the holes above those rows move down.
            new_holes.retain(|&(_, y)| !cleared_rows.contains(y));
            for (_, y) in &mut new_holes {
                *y -= cleared_rows.iter().filter(|row| row < y).count() as i32;
            }
            has_cleared |= clear.lines > 0;
            has_skimmed |= clear.lines > 0 && !clear.is_difficult();

            let has_no_extra_holes = holes(&field).len() <= old_holes.len();
            let is_big = decision.values_big_clears() && clear.is_difficult() && !has_skimmed;
            let is_perfect = decision.values_big_clears() && clear.perfect;
            let is_tucked = index <= Self::TUCK_WITHIN && has_no_extra_holes && !has_cleared;
            let spins_into_hole = is_big && fills_new_hole && clear.spin != Spin::None;
            aftermath.pays_off |= is_perfect || (is_big && has_no_extra_holes);
            aftermath.is_repaired |= aftermath.pays_off || is_tucked;
            aftermath.is_setup |= is_perfect || spins_into_hole;
        }
        aftermath
    }
}
