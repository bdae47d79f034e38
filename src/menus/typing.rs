//! Lets the player type a number into the focused row, digit by digit.

use bevy::prelude::*;

use crate::input::Intent;

/// Holds what the player last typed into the focused row, which decides what the next digit does.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub enum Typing {
    /// Nothing has been typed, so the next digit starts a new number.
    #[default]
    Nothing,
    /// A digit was typed or erased, so the next digit is appended to the number.
    Digit,
    /// A decimal point was typed, so the next digit sets the tenths.
    Point,
}

impl Typing {
    pub const fn after(self, intent: Intent) -> Self {
        match (self, intent) {
            (_, Intent::Point) => Self::Point,
            (Self::Nothing | Self::Digit, Intent::Digit(_) | Intent::Erase) => Self::Digit,
            _ => Self::Nothing,
        }
    }

    /// Returns what `value` becomes when a digit, a decimal point or Backspace is pressed, or `None` for any other
    /// intent. A digit that would take the number over `limit` starts a new number.
    pub fn edit(self, value: u64, intent: Intent, limit: u64) -> Option<u64> {
        match intent {
            Intent::Digit(digit) => {
                let longer = value * 10 + u64::from(digit);
                if self == Self::Digit && longer <= limit {
                    Some(longer)
                } else {
                    Some(digit.into())
                }
            }
            Intent::Erase => Some(value / 10),
            Intent::Point => Some(value),
            _ => None,
        }
    }

    /// Works like [`Self::edit`], but for a number with one decimal place. `tenths`, `limit` and the result all count
    /// tenths, so 65 means 6.5.
    pub fn edit_tenths(self, tenths: u64, intent: Intent, limit: u64) -> Option<u64> {
        match (self, intent) {
            (Self::Point, Intent::Digit(digit)) => Some(tenths / 10 * 10 + u64::from(digit)),
            (Self::Nothing, Intent::Point) => Some(0),
            _ => Some(self.edit(tenths / 10, intent, limit / 10)? * 10),
        }
    }
}
