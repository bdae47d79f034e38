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
    /// A quantity that is measured on a board.
    ///
    /// The order of the variants matters. If the board has a T-spin slot that would clear lines, `Cells` and all later
    /// features are measured after playing that T-spin.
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
        /// The square of the number of rows by which the stack rises above half the field's height.
        Danger,
        /// The square of the number of rows by which the four middle columns rise above three quarters of the field's
        /// height.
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
        /// The number of empty cells that must be filled to dig out the highest row with a hole. It counts the empty
        /// cells in that row and in the rows that cover its holes.
        FirstDig,
        /// The number of extra cells to fill in order to clear the second highest row with a hole, once the highest
        /// such row is cleared.
        SecondDig,
        /// The number of extra cells to fill in order to clear the third highest row with a hole, once the two higher
        /// rows with holes are cleared.
        ThirdDig,
        /// Takes the three highest rows that have a hole, and counts the rows that cover their holes.
        RowsToDig,
        /// The number of changes between a filled and an empty cell along each row, summed over the rows. Walls count
        /// as filled, so every row with a gap has at least two changes. Those two are not counted.
        RowBreaks,
        /// The sum of the height differences between neighbouring columns. The well, which is the lowest column, is
        /// skipped.
        Bumps,
        /// The sum of the squared height differences between neighbouring columns, with each square capped at 64. The
        /// well (the lowest column) is skipped.
        Cliffs,
        /// The number of pairs of neighbouring columns that have the same height.
        Flats,
        /// The number of pairs of neighbouring columns whose heights differ by one row.
        Stairs,
        /// The number of notches. A notch is a column whose two neighbours are higher than it and equal in height. With
        /// an overhang, a notch could become a T-spin slot.
        Notches,
        /// The total depth of the one-column gaps, with one row subtracted from each gap's depth. The well (the lowest
        /// column) is not counted.
        Pits,
        /// The number of one-column gaps that are so deep that only an I can fill them. The well (the lowest column) is
        /// not counted.
        DeepPits,
        /// The number of rows, up to four, that an I in the well would clear.
        WellRows,
        /// Whether an I in the well would clear four rows.
        QuadReady,
        /// The number of rows that are full except for the well (the lowest column). Unlike `WellRows`, it is not
        /// capped at four.
        WellDepth,
        /// The number of columns between the well (the lowest column) and the nearer wall, up to three.
        WellInset,
        /// The imbalance between the dark and the light squares that the stack covers, if the field is coloured like a
        /// chessboard.
        Parity,
        /// The number of attack lines stored up by the current back-to-back chain. When the chain breaks, these lines
        /// are all sent at once (a surge). Training by self-play does not change this feature's weight.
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
        /// Earned for placing a T in any way other than a T-spin that clears lines. Its weight is usually negative.
        WastedT,
        /// Earned for each line of attack that cancels incoming garbage, in addition to the `Attack` reward. It applies
        /// only while the bot can see an opponent.
        Cancel,
        /// A bonus for pushing the opponent towards a top-out, in addition to the `Attack` reward. It grows with the
        /// opponent's height: a line that takes their stack three rows above half the field's height earns it three
        /// times. It applies only while the bot can see an opponent.
        Finish,
    }
}
