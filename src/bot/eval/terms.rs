//! The things that have a weight: what a board is like, and what a lock does.

use serde::{Deserialize, Serialize};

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
    /// Something counted on a board. From `Cells` on, a waiting T-spin has been played first.
    Feature {
        /// Whether the last clear was a difficult one.
        BackToBack,
        /// The clears in a row so far.
        Combo,
        HeldT,
        HeldI,
        /// The pieces to come before the next T.
        WaitForT,
        /// The pieces to come before the next I.
        WaitForI,
        /// The garbage rows that a dig has on the field.
        GarbageRows,
        /// The rows up to the highest cell.
        Height,
        /// The same in the four middle columns, where pieces spawn.
        MiddleHeight,
        /// The square of the rows by which the stack is over half the field.
        Danger,
        /// The same in the middle columns, over three quarters of the field.
        MiddleDanger,
        /// T-spin slots that would clear nothing yet.
        SlotUnready,
        SlotSingle,
        SlotDouble,
        SlotTriple,
        /// The cells that a slot lacks to clear both of its main rows.
        SlotGaps,
        Cells,
        /// Empty cells with a filled one somewhere above.
        Holes,
        /// The rows that have a hole.
        HoleRows,
        /// Filled cells with an empty one right below.
        Roofs,
        /// Holes that a piece can slide into from the side.
        Overhangs,
        /// Filled cells up to four rows above a hole.
        Covered,
        /// The empty cells in the rows that must go to dig out the highest row with a hole.
        FirstDig,
        /// The further ones for the second such row.
        SecondDig,
        ThirdDig,
        /// The rows that lie over any of those three.
        RowsToDig,
        /// Changes between filled and empty along the rows.
        RowBreaks,
        /// The steps between neighbouring columns, without the well: the lowest column.
        Bumps,
        /// The squares of those steps.
        Cliffs,
        /// The steps that are level, and those of one row.
        Flats,
        Stairs,
        /// Places where a T would lie pointing down: slots that lack only a roof.
        Notches,
        /// How far the depths of the other one-wide gaps are beyond one row.
        Pits,
        /// Those gaps that only an I fills.
        DeepPits,
        /// The rows, up to four, that an I in the well would clear.
        WellRows,
        /// Whether that is four.
        QuadReady,
        /// The rows that are full but for the well, however many.
        WellDepth,
        /// The columns between the well and the nearer wall, up to three.
        WellInset,
        /// How far the surface is from having as many dark as light squares of a chessboard.
        Parity,
        /// The lines that the chain has stored for a surge. Its weight is not learned.
        Charge,
    }
}

terms! {
    /// Something that a lock does.
    Reward {
        /// For each line sent, or used to cancel.
        Attack,
        /// For each hundred points, at the first level.
        Points,
        /// For each garbage row cleared in a dig.
        Garbage,
        /// These four are clears without a spin.
        Single,
        Double,
        Triple,
        Quad,
        /// A clear by a mini spin.
        Mini,
        PerfectClear,
        /// A T that clears nothing by a spin.
        WastedT,
        /// These two count while an opponent is seen. More for each line that is used to cancel.
        Cancel,
        /// More for each line sent, for each row by which it leaves the opponent's stack over half the field.
        Finish,
    }
}
