//! Why one move is worse than another, in terms that a player can act on.

use serde::{Deserialize, Serialize};

use crate::rules::Piece;

/// Each is true of the played move, and not of the better one. Columns count from 1 at the left wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    /// With the garbage lines that are waiting.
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
    /// Empty cells that could be reached from the side no longer can.
    SealsGap {
        column: u32,
    },
    BlocksWell {
        column: u32,
    },
    BuriesHole {
        column: u32,
    },
    /// It clears nothing, so the garbage comes in.
    LetsGarbageRise {
        lines: u32,
    },
    BreaksBackToBack,
    BreaksCombo,
    MissesClear,
    BurnsLines,
    /// A T or an I that the better line keeps for a T-spin or a quad.
    Wastes(Piece),
    LeavesPit {
        column: u32,
    },
    /// Wherever the next piece is dropped, it covers a hole.
    LeavesNoPlace(Piece),
    MissesSpinSetup,
    MissesQuadSetup,
    DigsSlower,
    StacksHigh,
    RoughensSurface,
    /// Its line has to clear rows without a spin or a quad.
    ForcesSkim,
    /// The better move is with this piece.
    WrongPiece(Piece),
    /// With the pieces in view, its line sends so many fewer.
    SendsLess {
        lines: u32,
    },
}

/// What several reasons have in common.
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
        self.kind().0
    }

    /// The id of the lesson that teaches it.
    pub const fn lesson(self) -> &'static str {
        self.kind().1
    }

    const fn kind(self) -> (Habit, &'static str) {
        use {Habit::*, Reason::*};
        match self {
            CoversHole { .. } => (Holes, "flat"),
            SealsGap { .. } => (Holes, "tuck"),
            BuriesHole { .. } | DigsSlower => (Burying, "dig"),
            BlocksWell { .. } => (Burying, "quad"),
            TopsOut { .. } | StacksHigh => (Height, "survive"),
            LeavesPit { .. } | RoughensSurface | LeavesNoPlace(_) => (Surface, "flat"),
            MissesSpin | Wastes(Piece::T) => (Spins, "t-spin"),
            BlocksSpin | MissesSpinSetup => (Spins, "t-slot"),
            MissesPerfectClear => (Clears, "perfect"),
            MissesQuad | MissesQuadSetup | Wastes(_) | BurnsLines => (Clears, "quad"),
            BreaksBackToBack | ForcesSkim => (Clears, "back-to-back"),
            BreaksCombo => (Clears, "combo"),
            SendsLess { .. } => (Clears, "attack"),
            MissesClear => (Clears, "lines"),
            LetsGarbageRise { .. } => (Defence, "cancel"),
            FinishesLater => (Planning, "lines"),
            WrongPiece(_) => (Planning, "hold"),
        }
    }
}
