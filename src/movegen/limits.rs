//! What a player has time to do with a piece.

use serde::{Deserialize, Serialize};

use crate::rules::{Gravity, Rotation, RuleSet};

/// How gravity limits the presses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fall {
    /// No gravity: the piece goes down only when told to.
    Free,
    /// The piece is on the floor before every press, and has used so many of its lock resets.
    Floor { resets_used: u8 },
    /// There is time for so many presses, then it falls so many rows. It locks when it cannot.
    Timed { presses: u8, rows: u8 },
}

/// The limits within which a placement counts as reachable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveLimits {
    pub fall: Fall,
    pub has_180: bool,
}

impl MoveLimits {
    /// No gravity and quarter rotations only, as in perft and the bot protocol.
    pub const PROTOCOL: Self = Self {
        fall: Fall::Free,
        has_180: false,
    };

    /// In a game of turns. The bot protocol has no 180s, but they are part of `league`.
    pub fn of_turns(rules: &RuleSet) -> Self {
        Self {
            has_180: rules.mechanics.has_180_in_turn_based_games,
            ..Self::PROTOCOL
        }
    }

    /// The last reset is left unused, or the piece would lock before its hard drop.
    pub(super) const USABLE_RESETS: u8 = RuleSet::LOCK_RESETS - 1;

    /// For a new piece that takes `row_time` microseconds a row, and a player who takes `press_time` a press.
    pub fn new(rules: &RuleSet, row_time: u32, press_time: u32) -> Self {
        let press_time = press_time.max(1);
        let fall = if rules.gravity == Gravity::Off {
            Fall::Free
        } else if rules.lock_delay == 0 {
            Fall::Timed {
                presses: (row_time / press_time).clamp(1, 8) as u8,
                rows: press_time.div_ceil(row_time.max(1)).min(50) as u8,
            }
        } else if row_time / 4 >= press_time {
            Fall::Free
        } else {
            // Too fast to steer in the air, but exact again once the piece is down.
            Fall::Floor { resets_used: 0 }
        };
        Self {
            fall,
            has_180: !rules.runs_in_frames(),
        }
    }

    pub(super) fn rotations(self) -> &'static [Rotation] {
        &[Rotation::Cw, Rotation::Ccw, Rotation::Rotate180][..2 + usize::from(self.has_180)]
    }
}
