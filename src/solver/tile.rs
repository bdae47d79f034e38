//! Lists every set of four cells that one piece can fill in a perfect clear. The solver calls such a set a tile.

use std::sync::LazyLock;

use super::cells::{self, MAX_HEIGHT, WIDTH};
use crate::rules::{Piece, Placement, Shapes};

/// One placement of a piece in a perfect clear, stored as the four cells that it fills.
///
/// The solver keeps cleared rows on its board instead of removing them. A piece that is placed after a line clear can
/// therefore have cells both above and below the cleared row.
#[derive(Clone, Copy, Debug)]
pub struct PieceTile {
    pub piece: Piece,
    pub cells: u64,
    /// The rows that split this piece into an upper and a lower part. The solver keeps cleared rows on its board, so a
    /// piece can have cells on both sides of one. These rows must be cleared before the piece is placed.
    pub gaps: u8,
    /// The piece's own cells and all the cells above them. If these are empty, the piece can be dropped straight in.
    pub above: u64,
    /// The order in which rows must be cleared for this placement to work. Each row in `gaps` must be cleared before
    /// the piece is placed, and so before any row that contains the piece. Bit `8 * first + second` means that row
    /// `first` is cleared before row `second`.
    pub required_orders: u64,
    /// The row-clearing orders that this placement rules out. They are the orders in `required_orders`, each with its
    /// two rows swapped. Another placement that requires one of them cannot be in the same solution.
    pub forbidden_orders: u64,
}

/// The order in which the solver tries the pieces when it fills a board. Pieces that fit in few places come first. This
/// saves the more flexible pieces for the last gaps.
const ORDER: [Piece; 7] = [
    Piece::O,
    Piece::S,
    Piece::Z,
    Piece::I,
    Piece::J,
    Piece::L,
    Piece::T,
];

/// The length of [`TILES`]. That table is indexed by the first empty cell, which `u64::trailing_zeros` finds. The
/// result is 0 to 63, or 64 for a full board. The entry for 64 is empty.
const FIRST_CELLS: usize = 65;

/// Every possible placement of every piece. They are grouped by the bit index of the piece's first cell, which is the
/// lowest cell in its leftmost column.
static TILES: LazyLock<[Vec<PieceTile>; FIRST_CELLS]> = LazyLock::new(PieceTile::all);

impl PieceTile {
    /// Iterates over the piece placements that cover the first of the `free` cells and lie entirely on free cells. The
    /// first cell is the lowest one in the leftmost column that has any.
    pub fn in_first_gap(free: u64) -> impl Iterator<Item = &'static Self> {
        let candidates = &TILES[free.trailing_zeros() as usize];
        candidates
            .iter()
            .filter(move |tile| tile.cells & !free == 0)
    }

    fn all() -> [Vec<Self>; FIRST_CELLS] {
        let mut tiles = [const { Vec::<Self>::new() }; FIRST_CELLS];
        for piece in ORDER {
            for shape in shapes(piece) {
                let width = shape.iter().fold(0, |width, &(x, _)| width.max(x + 1));
                let height = shape.iter().fold(0, |height, &(_, y)| height.max(y + 1));
                // A piece's rows need not be adjacent on the solver's board, because cleared rows stay in place and can
                // lie between them. So every choice of `height` board rows is tried.
                let rows = (0..1_u8 << MAX_HEIGHT).filter(|rows| rows.count_ones() == height);
                for leftmost in rows.map(|rows| Self::new(piece, shape, rows)) {
                    for shift in (0..=WIDTH - width).map(|x| x * MAX_HEIGHT) {
                        let cells = leftmost.cells << shift;
                        let above = leftmost.above << shift;
                        tiles[cells.trailing_zeros() as usize].push(Self {
                            cells,
                            above,
                            ..leftmost
                        });
                    }
                }
            }
        }

        tiles
    }

    /// Creates a placement of `shape` that touches the left wall. `rows` has one bit set for each row of the shape, and
    /// says which board rows they go on, from the bottom up. Those board rows need not be adjacent.
    fn new(piece: Piece, shape: [(u32, u32); 4], rows: u8) -> Self {
        let mut filled = 0;
        let mut above = 0;
        for (x, y) in shape {
            let y = cells::bits(rows.into())
                .nth(y as usize)
                .expect("`rows` has a row for each row of the shape");
            filled |= cells::cell(x, y);
            // The subtraction sets every bit from this cell to the top of its column.
            above |= cells::cell(x + 1, 0) - cells::cell(x, y);
        }
        let below_top_row = cells::bottom_rows(rows.ilog2());
        let below_bottom_row = cells::bottom_rows(rows.trailing_zeros());
        let gaps = below_top_row & !below_bottom_row & !rows;
        let pairs = |first: u8, second: u8| {
            cells::bits(first.into()).fold(0, |pairs, y| pairs | (u64::from(second) << (8 * y)))
        };
        Self {
            piece,
            cells: filled,
            gaps,
            above,
            required_orders: pairs(gaps, rows),
            forbidden_orders: pairs(rows, gaps),
        }
    }
}

/// Lists the different outlines of a piece's rotation states, each with its bottom left corner at (0, 0).
fn shapes(piece: Piece) -> Vec<[(u32, u32); 4]> {
    let in_state = |rotation| {
        let placement = Placement {
            rotation,
            ..Placement::new(Shapes::Modern, piece, 0, 0)
        };
        let (left, bottom) = placement.bottom_left();
        placement
            .sorted_cells()
            .map(|(x, y)| ((x - left) as u32, (y - bottom) as u32))
    };
    let mut shapes: Vec<_> = (0..4).map(in_state).collect();
    shapes.sort_unstable();
    shapes.dedup();
    shapes
}
