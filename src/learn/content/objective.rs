//! Lists the goals that a task can have.

use std::{fmt, str::FromStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    /// Build the task's shape, by placing every piece where the shape's drawing shows it.
    Shape,
    /// Build the task's shape, using the fewest possible key presses for every piece.
    Finesse,
    /// Clear this many lines in total.
    Lines(u32),
    /// Place every piece without making a hole, and without stacking higher than this many rows.
    Flat(u32),
    Quad,
    /// Clear at least this many lines with one T-spin.
    Spin(u32),
    BackToBack,
    /// Make a combo: this many consecutive pieces must each clear a line.
    Combo(u32),
    /// Clear all the garbage from the field.
    Dig,
    /// Make this many lines of attack in total.
    Attack(u32),
    /// Cancel all the garbage that is waiting to rise.
    Cancel,
    /// Get the stack low enough that the waiting garbage would not push it over the top of the
    /// field.
    Survive,
    PerfectClear,
}

impl Objective {
    /// Returns the objective's name, as used in files, links and Fluent keys, and its count if it
    /// has one.
    pub const fn parts(self) -> (&'static str, Option<u32>) {
        match self {
            Self::Shape => ("shape", None),
            Self::Finesse => ("finesse", None),
            Self::Lines(count) => ("lines", Some(count)),
            Self::Flat(count) => ("flat", Some(count)),
            Self::Quad => ("quad", None),
            Self::Spin(count) => ("spin", Some(count)),
            Self::BackToBack => ("b2b", None),
            Self::Combo(count) => ("combo", Some(count)),
            Self::Dig => ("dig", None),
            Self::Attack(count) => ("attack", Some(count)),
            Self::Cancel => ("cancel", None),
            Self::Survive => ("survive", None),
            Self::PerfectClear => ("perfect", None),
        }
    }
}

impl fmt::Display for Objective {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.parts() {
            (name, Some(count)) => write!(formatter, "{name}{count}"),
            (name, None) => formatter.write_str(name),
        }
    }
}

impl FromStr for Objective {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let name = text.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let number = text[name.len()..].parse::<u8>().ok().map(u32::from);
        let count = number.unwrap_or(0);
        let candidates = [
            Self::Lines(count),
            Self::Flat(count),
            Self::Spin(count),
            Self::Combo(count),
            Self::Attack(count),
            Self::Shape,
            Self::Finesse,
            Self::Quad,
            Self::BackToBack,
            Self::Dig,
            Self::Cancel,
            Self::Survive,
            Self::PerfectClear,
        ];
        candidates
            .into_iter()
            .find(|candidate| candidate.parts() == (name, number))
            .ok_or(())
    }
}
