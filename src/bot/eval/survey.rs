//! Measures the features of a single board, so that the coach can explain a move.

use super::{
    Feature,
    batch::Batch,
    measure::{MeasureOptions, Measures},
};
use crate::{
    movegen::{Bitboard, ROWS, filled_below, row},
    rules::Field,
};

/// The features that the bot's evaluation measures on one field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardFeatures {
    counts: [u32; Feature::COUNT],
    /// The height of each column.
    pub heights: Vec<u32>,
    /// The (x, y) of every empty cell that has a filled cell somewhere above it, including those in a T-spin slot.
    pub holes: Vec<(i32, i32)>,
}

impl BoardFeatures {
    /// Measures the features of a field.
    ///
    /// If `spins` is true, a T is first played into any T-spin slot where it would clear lines. The holes and the
    /// surface are measured after that, so the slot does not count as a hole.
    pub fn measure(field: &Field, spins: bool) -> Self {
        let board = Bitboard::from_field(field);
        let width = field.width() as usize;
        let mut batch = Batch::new(width);
        let mut measures = Measures::EMPTY;
        batch.fill(&board);
        let options = MeasureOptions {
            max_height: field.height() as u32,
            spins: spins.into(),
            digs: false,
        };
        measures.measure(&mut batch, &options);
        let holes = filled_below(board.columns) & !board.columns;
        let cells = (0..field.width()).flat_map(|x| (0..ROWS).map(move |y| (x, y)));
        Self {
            counts: measures.counts.map(|lanes| lanes.0[0]),
            heights: filled_below(board.columns).count_ones().0[..width].to_vec(),
            holes: cells
                .filter(|&(x, y)| holes.0[x as usize] & row(y) != 0)
                .collect(),
        }
    }

    /// Returns the value of a feature. Features that a field does not show, such as the combo, are 0.
    pub const fn count(&self, feature: Feature) -> u32 {
        self.counts[feature as usize]
    }

    /// Returns how many lines a T-spin into the field's slot would clear, or `None` if there is no slot.
    pub fn slot_lines(&self) -> Option<u32> {
        (0..4).find(|&lines| self.counts[Feature::SlotUnready as usize + lines as usize] > 0)
    }
}
