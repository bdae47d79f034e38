//! Lists the tiles: every set of four cells that one piece can fill in a perfect clear.

use std::sync::LazyLock;

use super::cells::{self, MAX_HEIGHT, WIDTH};
use crate::rules::{Piece, Placement, Shapes};

/// The four cells that one piece fills, on a board where cleared rows stay in place.
///
/// Rows that were cleared before the piece was placed may split the tile into parts.
#[derive(Clone, Copy, Debug)]
pub struct PieceTile {
    pub piece: Piece,
    pub cells: u64,
    /// The rows between the tile's parts, which must be cleared before the piece can be placed.
    pub gaps: u8,
    /// The tile's own cells and all the cells above them. If these are empty, the piece can be dropped straight in.
    pub above: u64,
    /// The order in which this tile needs rows to be cleared. Each row in `gaps` must be cleared before the piece is
    /// placed, and so before any row that the piece is in. Bit `8 * first + second` means that row `first` is cleared
    /// before row `second`.
    pub required_orders: u64,
    /// The opposite of each order in `required_orders`, with the two rows swapped. A tile that requires one of these
    /// orders contradicts this tile, so the two cannot be in the same solution.
    pub forbidden_orders: u64,
}

/// The order in which the search tries the pieces. Those that fit in the fewest places come first, which saves the more
/// flexible pieces for finishing a packing.
const ORDER: [Piece; 7] = [
    Piece::O,
    Piece::S,
    Piece::Z,
    Piece::I,
    Piece::J,
    Piece::L,
    Piece::T,
];

/// The number of groups in [`TILES`], which is indexed by `u64::trailing_zeros` of the empty cells. That gives 0 to 63,
/// or 64 for a full board, whose group has no tiles.
const FIRST_CELLS: usize = 65;

/// Every tile, grouped by the index of its lowest set bit, which is the bottom cell of its leftmost column.
static TILES: LazyLock<[Vec<PieceTile>; FIRST_CELLS]> = LazyLock::new(PieceTile::all);

impl PieceTile {
    /// Iterates over the tiles that cover the first of the `free` cells, and that cover only free cells.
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
                // The piece's rows can lie on any rows of the board, because the rows between them may have been
                // cleared.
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

    /// Creates a tile at the left wall, with the shape's rows placed on the board rows in `rows`, from the bottom up.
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
