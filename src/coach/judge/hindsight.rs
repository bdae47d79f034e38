//! What the rest of a game says about a move. It can only speak for the move, never against it.

use serde::{Deserialize, Serialize};

use super::Decision;
use crate::{
    bot::{Move, Survey, TurnPlayer, perfect_clear_line},
    rules::{Field, Spin},
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hindsight {
    /// The player's next moves, as they would lie had no garbage risen.
    pub sequel: Vec<Move>,
    /// The opener that the move is part of.
    pub book: Option<String>,
}

/// What speaks for a move, beyond its score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Merit {
    /// With the opener's id.
    Book(String),
    /// It covers a hole, and the player made a set-up of that.
    SetUp,
}

/// What came of a move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fate {
    /// Whether any hole that it made was soon filled from the side, or was gone by the time that it paid.
    pub is_mended: bool,
    /// Whether it led to a perfect clear, or to spins and quads that left no more holes than there were.
    pub pays: bool,
    /// Whether a hole that it made was the place of a spin, or went into a perfect clear.
    pub is_set_up: bool,
}

impl Hindsight {
    /// Two bags, which is what the longest set-ups take.
    pub const SEQUEL: usize = 14;
    const TUCK_WITHIN: usize = 4;

    /// Lines after a move that a search could overlook: the player's own, and any perfect clear.
    pub(super) fn ideas(&self, decision: &Decision, played: Move) -> Vec<Vec<Move>> {
        let mut seat = TurnPlayer::posed(decision.position.clone(), &[], &[]);
        seat.play(played);
        let wants_one = decision.values_big_clears() && !seat.lost;
        let perfect = wants_one
            .then(|| perfect_clear_line(&seat.position))
            .flatten();
        let sequels = perfect.iter().chain([&self.sequel]);
        sequels
            .map(|later| [&[played], &later[..]].concat())
            .collect()
    }

    pub(super) fn fate(&self, decision: &Decision, played: Move) -> Fate {
        let (mut position, mut fate) = (decision.position.clone(), Fate::default());
        let holes = |field: &Field| Survey::of(field, false).holes;
        let before = holes(&position.field);
        let mut covered = position.field.clone();
        covered.place(played.placement);
        let mut made = holes(&covered);
        made.retain(|hole| !before.contains(hole));
        let (mut has_cleared, mut has_burnt) = (false, false);
        for (nth, &next) in [played].iter().chain(&self.sequel).enumerate() {
            let fills_one = next
                .placement
                .cells()
                .iter()
                .any(|cell| made.contains(cell));
            let (rows, clear) = position.field.lock_and_describe(next.placement, next.spin);
            made.retain(|&(_, y)| !rows.contains(y));
            for (_, y) in &mut made {
                *y -= rows.iter().filter(|row| row < y).count() as i32;
            }
            let is_mended = holes(&position.field).len() <= before.len();
            has_cleared |= clear.lines > 0;
            has_burnt |= clear.lines > 0 && !clear.is_difficult();
            let is_big = decision.values_big_clears() && clear.is_difficult() && !has_burnt;
            let is_perfect = decision.values_big_clears() && clear.perfect;
            fate.pays |= is_perfect || is_big && is_mended;
            fate.is_mended |= fate.pays || nth <= Self::TUCK_WITHIN && is_mended && !has_cleared;
            fate.is_set_up |= is_perfect || is_big && fills_one && clear.spin != Spin::None;
        }
        fate
    }
}
