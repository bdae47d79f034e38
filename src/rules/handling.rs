//! Handling: a player's settings for how held keys move the piece.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{OutOfRange, within};

/// One player's handling settings. Times are in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Handling {
    /// Delayed auto shift: the wait between pressing a direction and its first repeat.
    pub das: u32,
    /// Auto repeat rate: the time between repeats. With 0, the piece moves to the wall at once.
    pub arr: u32,
    /// Soft drop factor: how many times faster soft drop is than gravity. With 0, the piece lands at once.
    pub sdf: u32,
    /// Whether soft drop has a minimum speed, as in TETR.IO. If so, `sdf` multiplies a speed of three rows a second
    /// whenever gravity is slower than that.
    pub sdf_minimum: bool,
    /// DAS cut delay: the pause in the repeats after a piece spawns or rotates.
    pub dcd: u32,
    /// Decides what happens when the player holds both directions and then releases the one pressed last. If true, the
    /// other direction keeps its DAS charge instead of waiting for DAS again.
    pub keep_charge: bool,
    /// Whether holding a rotate key down rotates each piece as it spawns.
    pub initial_rotation: bool,
    /// Whether a piece goes straight into the hold slot if the Hold key is down when the piece spawns (IHS).
    pub initial_hold: bool,
    /// How long hard drop is ignored after a piece locks by itself.
    pub drop_guard: u32,
    /// Whether the player uses the SRS+ kick table in games whose rules say SRS. This is a personal setting, so
    /// players who choose differently still share leaderboards and rooms.
    pub srs_plus: bool,
}

impl Default for Handling {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Handling {
    pub const DEFAULT: Self = Self {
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
    /// The allowed range of each numeric handling setting in a file. The settings screen offers a narrower range.
    const RANGE: RangeInclusive<u32> = 0..=10_000;

    /// Converts milliseconds to tenths of a frame. Other games state handling in frames, at 60 frames a second.
    pub const fn tenths_in(millis: u32) -> u32 {
        (millis * 3 + 2) / 5
    }

    /// Converts tenths of a frame to milliseconds.
    pub const fn millis_in(tenths: u32) -> u32 {
        (tenths * 5 + 1) / 3
    }

    pub fn check(&self) -> Result<(), OutOfRange> {
        within("das", self.das, Self::RANGE)?;
        within("arr", self.arr, Self::RANGE)?;
        within("sdf", self.sdf, Self::RANGE)?;
        within("dcd", self.dcd, Self::RANGE)?;
        within("drop_guard", self.drop_guard, Self::RANGE)
    }
}
