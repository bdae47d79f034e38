//! Which revision of the rules a game follows. A replay's `version` says, so old files keep their results.

use super::{DIG_DEPTH, RuleSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Revision {
    V1 = 1,
    V2 = 2,
    V3 = 3,
}

impl Revision {
    /// The revision that new games follow.
    pub const LATEST: Self = Self::V3;

    /// The revision that a replay of this `version` follows. A reader refuses a later version first.
    pub const fn of_version(version: u64) -> Self {
        match version {
            1 => Self::V1,
            2 => Self::V2,
            _ => Self::LATEST,
        }
    }

    /// Whether a piece that is kept on the floor falls after each shift, and not once a tick.
    pub fn falls_between_shifts(self) -> bool {
        self >= Self::V2
    }

    /// The most garbage rows on the field in a dig.
    pub fn dig_depth(self, rules: &RuleSet) -> u32 {
        match self {
            Self::V1 => DIG_DEPTH,
            Self::V2 | Self::V3 => DIG_DEPTH.min(u32::from(rules.height) / 2 - 1),
        }
    }

    /// Whether the level in versus rises with time, and not with each seat's own lines.
    pub fn has_timed_versus_levels(self) -> bool {
        self >= Self::V2
    }

    /// Whether Left or Right stops a soft drop under NES rules.
    pub fn shift_stops_nes_soft_drop(self) -> bool {
        self >= Self::V2
    }

    /// Whether these rules give every player [`sdf_minimum`](super::Handling::sdf_minimum).
    pub fn has_sdf_minimum(self, rules: &RuleSet) -> bool {
        self >= Self::V3 && rules.mechanics.forces_sdf_minimum
    }
}
