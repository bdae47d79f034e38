//! Lists the reasons why one move can be worse than another, in terms that a player can act on.

use serde::{Deserialize, Serialize};

use crate::rules::Piece;

/// A fault that the played move has and the better move does not. Columns count from 1 at the left
/// wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    /// The move may top out. `waiting` is the number of garbage lines that are waiting to rise.
    TopsOut {
        waiting: u32,
    },
    FinishesLater,
    MissesPerfectClear,
    MissesSpin,
    BlocksSpin,
    MissesQuad,
    CoversHole {
        column: u32,
    },
    /// The move seals off empty cells that could be reached from the side before.
    SealsGap {
        column: u32,
    },
    BlocksWell {
        column: u32,
    },
    BuriesHole {
        column: u32,
    },
    /// The move clears nothing, so the waiting garbage rises.
    LetsGarbageRise {
        lines: u32,
    },
    BreaksBackToBack,
    BreaksCombo,
    MissesClear,
    /// The move clears lines without a spin or a quad, and the better move does not.
    BurnsLines,
    /// The move wastes a T or an I. The bot's better sequence of moves keeps that piece for a T-spin or a quad.
    Wastes(Piece),
    /// The move leaves a deep, narrow gap that only an I piece can fill.
    LeavesPit {
        column: u32,
    },
    /// After the move, the next piece makes a hole wherever it is placed.
    LeavesNoPlace(Piece),
    MissesSpinSetup,
    MissesQuadSetup,
    DigsSlower,
    StacksHigh,
    RoughensSurface,
    /// The moves that follow have to skim, which means clearing lines without a spin or a quad.
    ForcesSkim,
    /// The bot's better move places this piece, and the player placed a different piece.
    WrongPiece(Piece),
    /// Over the pieces that the player can see, the move sends less attack than the bot's move. `lines` is the
    /// difference.
    SendsLess {
        lines: u32,
    },
}

/// A bad habit, which groups related [`Reason`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Habit {
    Holes,
    Burying,
    Height,
    Surface,
    Spins,
    Clears,
    Defence,
    Planning,
}

impl Reason {
    pub const fn habit(self) -> Habit {
        self.habit_and_lesson().0
    }

    /// Returns the id of the lesson that teaches how to avoid this fault.
    pub const fn lesson(self) -> &'static str {
        self.habit_and_lesson().1
    }

    const fn habit_and_lesson(self) -> (Habit, &'static str) {
        match self {
            Self::CoversHole { .. } => (Habit::Holes, "flat"),
            Self::SealsGap { .. } => (Habit::Holes, "tuck"),
            Self::BuriesHole { .. } | Self::DigsSlower => (Habit::Burying, "dig"),
            Self::BlocksWell { .. } => (Habit::Burying, "quad"),
            Self::TopsOut { .. } | Self::StacksHigh => (Habit::Height, "survive"),
            Self::LeavesPit { .. } | Self::RoughensSurface | Self::LeavesNoPlace(_) => {
                (Habit::Surface, "flat")
            }
            Self::MissesSpin | Self::Wastes(Piece::T) => (Habit::Spins, "t-spin"),
            Self::BlocksSpin | Self::MissesSpinSetup => (Habit::Spins, "t-slot"),
            Self::MissesPerfectClear => (Habit::Clears, "perfect"),
            Self::MissesQuad | Self::MissesQuadSetup | Self::Wastes(_) | Self::BurnsLines => {
                (Habit::Clears, "quad")
            }
            Self::BreaksBackToBack | Self::ForcesSkim => (Habit::Clears, "back-to-back"),
            Self::BreaksCombo => (Habit::Clears, "combo"),
            Self::SendsLess { .. } => (Habit::Clears, "attack"),
            Self::MissesClear => (Habit::Clears, "lines"),
            Self::LetsGarbageRise { .. } => (Habit::Defence, "cancel"),
            Self::FinishesLater => (Habit::Planning, "lines"),
            Self::WrongPiece(_) => (Habit::Planning, "hold"),
        }
    }
}
