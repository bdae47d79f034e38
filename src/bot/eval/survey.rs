//! One board's features, for whoever has to explain a move.

use super::{
    Feature,
    batch::Batch,
    measure::{Measures, Setting},
};
use crate::{
    movegen::{Bitboard, ROWS, row, shadow},
    rules::Field,
};

/// What the bot sees in a field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survey {
    counts: [u32; Feature::COUNT],
    /// The height of each column.
    pub heights: Vec<u32>,
    /// Every empty cell under a filled one, as (x, y), even where it is part of a T-spin slot.
    pub holes: Vec<(i32, i32)>,
}

impl Survey {
    /// With `spins`, a waiting T-spin counts as a slot and is played before the rest is counted.
    pub fn of(field: &Field, spins: bool) -> Self {
        let (board, width) = (Bitboard::of(field), field.width() as usize);
        let (mut batch, mut measures) = (Batch::new(width), Measures::EMPTY);
        batch.fill(&board);
        let setting = Setting {
            room: field.height() as u32,
            spins: spins.into(),
            digs: false,
        };
        measures.take(&mut batch, &setting);
        let holes = shadow(board.columns) & !board.columns;
        let cells = (0..field.width()).flat_map(|x| (0..ROWS).map(move |y| (x, y)));
        Self {
            counts: measures.counts.map(|lanes| lanes.0[0]),
            heights: shadow(board.columns).count_ones().0[..width].to_vec(),
            holes: cells
                .filter(|&(x, y)| holes.0[x as usize] & row(y) != 0)
                .collect(),
        }
    }

    /// The features that are not on the field, such as the combo, are 0.
    pub const fn count(&self, feature: Feature) -> u32 {
        self.counts[feature as usize]
    }

    /// The lines that a waiting T-spin would clear, if there is a slot.
    pub fn slot_lines(&self) -> Option<u32> {
        (0..4).find(|&lines| self.counts[Feature::SlotUnready as usize + lines as usize] > 0)
    }
}
