//! Lists the terms that the bot's weights apply to: the features of a board, and the rewards for locking a piece.

use serde::{Deserialize, Serialize};

/// Defines an enum with the constants `COUNT` and `ALL`. The variants' names are the keys in a weights file.
macro_rules! terms {
    ($(#[$doc:meta])* $name:ident { $($(#[$term_doc:meta])* $term:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $name {
            $($(#[$term_doc])* $term,)*
        }

        impl $name {
            pub const COUNT: usize = [$(Self::$term),*].len();
            pub const ALL: [Self; Self::COUNT] = [$(Self::$term),*];
        }
    };
}

terms! {
    /// A quantity that is measured on a board. If the board has a T-spin slot that would clear lines, the T-spin is
    /// played before `Cells` and the features declared after it are measured.
    Feature {
        /// Whether back-to-back is active, because the last line clear was a quad or a spin.
        BackToBack,
        /// The number of pieces in a row that have cleared a line.
        Combo,
        /// Whether a T is in hold.
        HeldT,
        /// Whether an I is in hold.
        HeldI,
        /// The number of pieces that come before the next T.
        WaitForT,
        /// The number of pieces that come before the next I.
        WaitForI,
        /// The number of garbage rows on the field, when the goal is to dig them out.
        GarbageRows,
        /// The height of the stack in rows.
        Height,
        /// The height of the stack in the four middle columns, where pieces spawn.
        MiddleHeight,
        /// The number of rows by which the stack is above half the field's height, squared.
        Danger,
        /// The number of rows by which the four middle columns are above three quarters of the field's height, squared.
        MiddleDanger,
        /// The number of T-spin slots that would not clear a line yet.
        SlotUnready,
        SlotSingle,
        SlotDouble,
        SlotTriple,
        /// The number of cells that must still be filled before a T-spin slot would clear two lines.
        SlotGaps,
        /// The number of filled cells.
        Cells,
        /// The number of holes, which are empty cells with a filled cell somewhere above them.
        Holes,
        /// The number of rows that have a hole.
        HoleRows,
        /// The number of filled cells that have an empty cell directly below them.
        Roofs,
        /// The number of holes that a piece can slide into from the side.
        Overhangs,
        /// The number of filled cells that are up to four rows above a hole.
        Covered,
        /// The number of empty cells to fill in order to clear the highest row with a hole, and the rows that cover
        /// that hole.
        FirstDig,
        /// The number of further empty cells to fill in order to dig out the second highest row with a hole.
        SecondDig,
        /// The number of further empty cells to fill in order to dig out the third highest row with a hole.
        ThirdDig,
        /// The number of rows that cover the holes in the three highest rows with a hole.
        RowsToDig,
        /// The number of changes between filled and empty cells along the rows, beyond the two that each row has
        /// anyway.
        RowBreaks,
        /// The sum of the height differences between neighbouring columns. The well, which is the lowest column, is
        /// skipped.
        Bumps,
        /// The sum of the squares of the height differences that `Bumps` adds up.
        Cliffs,
        /// The number of pairs of neighbouring columns that have the same height.
        Flats,
        /// The number of pairs of neighbouring columns whose heights differ by one row.
        Stairs,
        /// The number of columns that are lower than two level neighbours. With an overhang, each could become a T-spin
        /// slot.
        Notches,
        /// The total depth of the one-column gaps other than the well, not counting the first row of each gap.
        Pits,
        /// The number of one-column gaps, other than the well, that are so deep that only an I fills them.
        DeepPits,
        /// The number of rows, up to four, that an I in the well would clear.
        WellRows,
        /// Whether an I in the well would clear four rows.
        QuadReady,
        /// The number of rows that are full except for the well, with no upper limit.
        WellDepth,
        /// The number of columns between the well and the nearer wall, up to three.
        WellInset,
        /// The imbalance between the dark and the light squares that the stack covers, if the field is coloured like a
        /// chessboard.
        Parity,
        /// The number of lines of attack that the back-to-back chain has stored. They are all sent when the chain
        /// breaks, which is called a surge. The tuner does not change this feature's weight.
        Charge,
    }
}

terms! {
    /// An effect of locking a piece, for which the bot earns a reward or a penalty.
    Reward {
        /// Earned for each line of attack, whether the line is sent or cancels garbage.
        Attack,
        /// Earned for each hundred points that the clear would score at level 1.
        Points,
        /// Earned for each garbage row that is cleared.
        Garbage,
        /// Earned for clearing one line without a spin. `Double`, `Triple` and `Quad` are also for clears without a
        /// spin.
        Single,
        Double,
        Triple,
        Quad,
        /// Earned for a line clear by a mini spin.
        Mini,
        PerfectClear,
        /// Earned, usually as a penalty, for placing a T without a T-spin that clears lines.
        WastedT,
        /// Added to `Attack` for each line that cancels garbage. It applies only while the bot can see an opponent.
        Cancel,
        /// A bonus on top of `Attack` for pushing the opponent towards a top-out. Each line sent earns it once for
        /// every row by which the opponent's stack then stands above half the field's height. It applies only while the
        /// bot can see an opponent.
        Finish,
    }
}
