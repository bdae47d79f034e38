//! The revisions of the rules. A replay is played under the revision that it was recorded with, so that its result
//! never changes.

use super::{DIG_DEPTH, RuleSet};

/// A revision of the rules. Its number is the `version` in a replay file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Revision {
    V1 = 1,
    V2 = 2,
    V3 = 3,
}

impl Revision {
    /// The revision that new games follow.
    pub const LATEST: Self = Self::V3;

    /// Returns the revision of the rules that applies to a replay file with this `version`. The caller must already
    /// have rejected any version that is too new.
    pub const fn of_version(version: u64) -> Self {
        match version {
            1 => Self::V1,
            2 => Self::V2,
            _ => Self::LATEST,
        }
    }

    /// Returns whether the piece lands after each column of a sideways move, when gravity or soft drop is instant.
    /// Revision 1 of the rules lands the piece only once per millisecond. There, a piece that moves several columns at
    /// once slides over any gap.
    pub fn falls_between_shifts(self) -> bool {
        self >= Self::V2
    }

    /// Returns the most garbage rows that a Dig game has on the field at once.
    pub fn dig_depth(self, rules: &RuleSet) -> u32 {
        match self {
            Self::V1 => DIG_DEPTH,
            Self::V2 | Self::V3 => DIG_DEPTH.min(u32::from(rules.height) / 2 - 1),
        }
    }

    /// Returns whether the level in a versus game rises with time, instead of with each player's own lines.
    pub fn has_timed_versus_levels(self) -> bool {
        self >= Self::V2
    }

    /// Returns whether pressing Left or Right stops a soft drop under NES rules.
    pub fn shift_stops_nes_soft_drop(self) -> bool {
        self >= Self::V2
    }

    /// Returns whether [`sdf_minimum`](super::Handling::sdf_minimum) applies to every player under `rules`, whatever
    /// their settings.
    pub fn has_sdf_minimum(self, rules: &RuleSet) -> bool {
        self >= Self::V3 && rules.mechanics.forces_sdf_minimum
    }
}
