//! Describes which key presses a player has time for before a piece falls or locks.

use serde::{Deserialize, Serialize};

use crate::rules::{Gravity, Rotation, RuleSet};

/// How gravity limits the key presses that a player can make with a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fall {
    /// There is no gravity: the piece moves down only when the player drops it.
    Free,
    /// The piece falls to the ground before every key press. It has used `resets_used` of its lock delay resets.
    Floor { resets_used: u8 },
    /// The player has time for `presses` key presses, and then the piece falls by `rows` rows. The piece locks when it
    /// cannot fall that far.
    Timed { presses: u8, rows: u8 },
}

/// The limits on how a player can move a piece. They decide which placements count as reachable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveLimits {
    pub fall: Fall,
    /// Whether the player can rotate a piece by 180 degrees.
    pub has_180: bool,
}

impl MoveLimits {
    /// The limits with no gravity and no 180 rotations. The Tetris Bot Protocol and the move-counting test (perft) both
    /// assume them.
    pub const PROTOCOL: Self = Self {
        fall: Fall::Free,
        has_180: false,
    };

    /// Returns the limits in a turn-based game: no gravity, and 180 rotations only under rules that need them, such as
    /// `league`. The bot protocol itself has no 180s.
    pub fn for_turn_based(rules: &RuleSet) -> Self {
        Self {
            has_180: rules.mechanics.has_180_in_turn_based_games,
            ..Self::PROTOCOL
        }
    }

    /// The number of lock delay resets that a move may use, which is one fewer than the rules allow. Using the last
    /// reset would make the piece lock by itself, before the player could hard-drop it.
    pub(super) const USABLE_RESETS: u8 = RuleSet::LOCK_RESETS - 1;

    /// Returns the limits for a newly spawned piece that falls one row every `row_time` microseconds, when each key
    /// press takes `press_time` microseconds.
    pub fn new(rules: &RuleSet, row_time: u32, press_time: u32) -> Self {
        const MAX_PRESSES_PER_FALL: u32 = 8;
        const MAX_ROWS_PER_FALL: u32 = 50;
        /// Gravity is ignored if the player can make this many key presses while the piece falls one row.
        const PRESSES_TO_STEER_FREELY: u32 = 4;

        let press_time = press_time.max(1);
        let fall = if rules.gravity == Gravity::Off {
            Fall::Free
        } else if rules.lock_delay == 0 {
            Fall::Timed {
                presses: (row_time / press_time).clamp(1, MAX_PRESSES_PER_FALL) as u8,
                rows: press_time.div_ceil(row_time.max(1)).min(MAX_ROWS_PER_FALL) as u8,
            }
        } else if row_time / PRESSES_TO_STEER_FREELY >= press_time {
            Fall::Free
        } else {
            // The piece falls too fast to steer in the air, so only key presses on the ground are reliable.
            Fall::Floor { resets_used: 0 }
        };
        Self {
            fall,
            has_180: !rules.runs_in_frames(),
        }
    }

    /// Returns the rotations that the player can make.
    pub(super) fn rotations(self) -> &'static [Rotation] {
        if self.has_180 {
            &[Rotation::Cw, Rotation::Ccw, Rotation::Rotate180]
        } else {
            &[Rotation::Cw, Rotation::Ccw]
        }
    }
}
