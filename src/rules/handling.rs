//! How a player's held keys act.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{OutOfRange, within};

/// A player's handling. Times are in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Handling {
    /// From a press to the first automatic shift.
    pub das: u32,
    /// Between automatic shifts; 0 goes to the wall.
    pub arr: u32,
    /// How many times faster soft drop is than gravity; 0 goes to the floor.
    pub sdf: u32,
    /// Whether soft drop counts a gravity below three rows a second as three, as TETR.IO does.
    pub sdf_minimum: bool,
    /// The pause in automatic shifting after a piece spawns or rotates.
    pub dcd: u32,
    /// Whether a direction that is still held keeps its charge when the other is released.
    pub keep_charge: bool,
    /// Whether a held rotate key rotates a piece as it spawns.
    pub initial_rotation: bool,
    /// Whether a held hold key swaps a piece as it spawns.
    pub initial_hold: bool,
    /// How long hard drop is ignored after a piece locks by itself.
    pub drop_guard: u32,
    /// Whether the player has SRS+ where the rules say SRS. It is each player's own, so both kinds share a table or a room.
    pub srs_plus: bool,
}

impl Default for Handling {
    fn default() -> Self {
        Self::USUAL
    }
}

impl Handling {
    pub const USUAL: Self = Self {
        das: 150,
        arr: 50,
        sdf: 20,
        sdf_minimum: false,
        dcd: 0,
        keep_charge: false,
        initial_rotation: false,
        initial_hold: false,
        drop_guard: 0,
        srs_plus: false,
    };
    /// What each number may be in a file. The settings screen offers less.
    const RANGE: RangeInclusive<u32> = 0..=10_000;

    /// A time in tenths of a frame, at the 60 frames a second that other games count in.
    pub const fn tenths_in(millis: u32) -> u32 {
        (millis * 3 + 2) / 5
    }

    pub const fn millis_in(tenths: u32) -> u32 {
        (tenths * 5 + 1) / 3
    }

    pub fn check(&self) -> Result<(), OutOfRange> {
        [
            ("das", self.das),
            ("arr", self.arr),
            ("sdf", self.sdf),
            ("dcd", self.dcd),
            ("drop_guard", self.drop_guard),
        ]
        .into_iter()
        .try_for_each(|(name, value)| within(name, value, Self::RANGE))
    }
}
