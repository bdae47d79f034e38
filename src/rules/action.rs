//! What a player can do to a piece.

use super::Rotation;

/// One of the game's eight buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Action {
    /// Moves the piece one column to the left.
    Left,
    /// Moves the piece one column to the right.
    Right,
    /// Makes the piece fall faster, without locking it.
    SoftDrop,
    /// Drops the piece to the ground, and locks it.
    HardDrop,
    /// Rotates the piece clockwise.
    Cw,
    /// Rotates the piece counter-clockwise.
    Ccw,
    /// Rotates the piece by half a turn.
    Rotate180,
    /// Swaps the piece with the piece in the hold slot.
    Hold,
}

// `Action` is part of the public API, but the items in this block are only for Minofall's own use.
#[doc(hidden)]
impl Action {
    pub const ALL: [Self; 8] = [
        Self::Left,
        Self::Right,
        Self::SoftDrop,
        Self::HardDrop,
        Self::Cw,
        Self::Ccw,
        Self::Rotate180,
        Self::Hold,
    ];

    /// Returns the name that replay and settings files use for this action.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::SoftDrop => "soft_drop",
            Self::HardDrop => "hard_drop",
            Self::Cw => "cw",
            Self::Ccw => "ccw",
            Self::Rotate180 => "half",
            Self::Hold => "hold",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|action| action.name().eq_ignore_ascii_case(name))
    }

    /// Returns the sideways movement of one press: -1 for left, or 1 for right. Returns `None` for any other action.
    pub const fn shift(self) -> Option<i32> {
        match self {
            Self::Left => Some(-1),
            Self::Right => Some(1),
            _ => None,
        }
    }

    pub const fn rotation(self) -> Option<Rotation> {
        match self {
            Self::Cw => Some(Rotation::Cw),
            Self::Ccw => Some(Rotation::Ccw),
            Self::Rotate180 => Some(Rotation::Rotate180),
            _ => None,
        }
    }

    /// Returns whether the action keeps moving the piece while its key is held.
    pub const fn repeats(self) -> bool {
        matches!(self, Self::Left | Self::Right | Self::SoftDrop)
    }

    /// Returns whether a press takes the piece out of play. Later inputs then wait for the next piece.
    pub const fn ends_tick(self) -> bool {
        matches!(self, Self::HardDrop | Self::Hold)
    }
}

/// A set of actions, such as the actions whose keys are held down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ActionSet(u8);

impl ActionSet {
    pub const fn contains(self, action: Action) -> bool {
        self.0 & (1 << action as u8) != 0
    }

    pub const fn set(&mut self, action: Action, present: bool) {
        let bit = 1 << action as u8;
        if present {
            self.0 |= bit;
        } else {
            self.0 &= !bit;
        }
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Action> {
        Action::ALL
            .into_iter()
            .filter(move |&action| self.contains(action))
    }
}
