//! The cells that a piece covers in each rotation state.

use serde::{Deserialize, Serialize};

use super::Piece;

type Cells = [(i32, i32); 4];

/// Chooses between the modern piece shapes and the NES game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shapes {
    /// Pieces spawn flat side down and rotate inside a box.
    Modern,
    /// Pieces spawn flat side up. The S, Z and I pieces have only two rotation states.
    Nes,
}

/// A piece with a position and a rotation. `x` runs right from 0, and `y` runs up from the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    pub shapes: Shapes,
    pub piece: Piece,
    /// Quarter rotations clockwise from the spawn state, 0 to 3.
    pub rotation: u8,
    pub x: i32,
    pub y: i32,
}

impl Placement {
    pub const fn new(shapes: Shapes, piece: Piece, x: i32, y: i32) -> Self {
        Self {
            shapes,
            piece,
            rotation: 0,
            x,
            y,
        }
    }

    /// Returns the four cells that the piece covers, as (x, y).
    pub fn cells(self) -> Cells {
        let offsets = CELLS[self.shapes as usize][self.piece as usize][usize::from(self.rotation)];
        // The four cells are written out instead of looped over. This function is called very often, and iterators are
        // slow in unoptimised builds.
        [
            (self.x + offsets[0].0, self.y + offsets[0].1),
            (self.x + offsets[1].0, self.y + offsets[1].1),
            (self.x + offsets[2].0, self.y + offsets[2].1),
            (self.x + offsets[3].0, self.y + offsets[3].1),
        ]
    }

    /// Returns the cells in sorted order. Use this to check whether two placements with different rotations cover the
    /// same cells.
    pub fn sorted_cells(self) -> Cells {
        let mut cells = self.cells();
        cells.sort_unstable();
        cells
    }

    pub const fn moved(self, dx: i32, dy: i32) -> Self {
        Self {
            x: self.x + dx,
            y: self.y + dy,
            ..self
        }
    }

    /// Returns the leftmost column and the lowest row that the piece covers, as (x, y).
    pub fn bottom_left(self) -> (i32, i32) {
        self.cells()
            .into_iter()
            .fold((i32::MAX, i32::MAX), |low, (x, y)| {
                (low.0.min(x), low.1.min(y))
            })
    }

    /// Returns the rightmost column and the highest row that the piece covers, as (x, y).
    pub fn top_right(self) -> (i32, i32) {
        self.cells()
            .into_iter()
            .fold((i32::MIN, i32::MIN), |high, (x, y)| {
                (high.0.max(x), high.1.max(y))
            })
    }

    /// Returns the piece turned to another rotation state, before any kick is applied.
    pub(super) fn with_rotation(self, rotation: u8) -> Self {
        // The I and O pieces rotate around a corner between cells. This is that corner's offset from the centre cell,
        // in half cells.
        let box_centre = match (self.shapes, self.piece) {
            (Shapes::Modern, Piece::I) => (1, -1),
            (Shapes::Modern, Piece::O) => (1, 1),
            _ => (0, 0),
        };
        let from = turned(box_centre, self.rotation as usize);
        let to = turned(box_centre, rotation as usize);
        Self { rotation, ..self }.moved((from.0 - to.0) / 2, (from.1 - to.1) / 2)
    }
}

const fn turned((x, y): (i32, i32), quarters: usize) -> (i32, i32) {
    if quarters == 0 {
        (x, y)
    } else {
        turned((y, -x), quarters - 1)
    }
}

const fn all_turned(cells: Cells, quarters: usize) -> Cells {
    [
        turned(cells[0], quarters),
        turned(cells[1], quarters),
        turned(cells[2], quarters),
        turned(cells[3], quarters),
    ]
}

const fn four_states(spawn: Cells) -> [Cells; 4] {
    [
        spawn,
        all_turned(spawn, 1),
        all_turned(spawn, 2),
        all_turned(spawn, 3),
    ]
}

const fn two_states(flat: Cells, upright: Cells) -> [Cells; 4] {
    [flat, upright, flat, upright]
}

/// The offsets of each piece's cells from its centre, indexed by [`Shapes`], [`Piece`] and rotation state.
static CELLS: [[[Cells; 4]; 7]; 2] = [
    [
        four_states([(-1, 0), (0, 0), (1, 0), (2, 0)]),
        four_states([(0, 0), (1, 0), (0, 1), (1, 1)]),
        four_states([(-1, 0), (0, 0), (1, 0), (0, 1)]),
        four_states([(-1, 0), (0, 0), (1, 0), (-1, 1)]),
        four_states([(-1, 0), (0, 0), (1, 0), (1, 1)]),
        four_states([(-1, 0), (0, 0), (0, 1), (1, 1)]),
        four_states([(0, 0), (1, 0), (-1, 1), (0, 1)]),
    ],
    [
        two_states(
            [(-2, 0), (-1, 0), (0, 0), (1, 0)],
            [(0, 2), (0, 1), (0, 0), (0, -1)],
        ),
        [[(-1, 0), (0, 0), (-1, -1), (0, -1)]; 4],
        four_states([(-1, 0), (0, 0), (1, 0), (0, -1)]),
        four_states([(-1, 0), (0, 0), (1, 0), (1, -1)]),
        four_states([(-1, 0), (0, 0), (1, 0), (-1, -1)]),
        two_states(
            [(0, 0), (1, 0), (-1, -1), (0, -1)],
            [(0, 1), (0, 0), (1, 0), (1, -1)],
        ),
        two_states(
            [(-1, 0), (0, 0), (0, -1), (1, -1)],
            [(1, 1), (0, 0), (1, 0), (0, -1)],
        ),
    ],
];

#[cfg(test)]
mod tests {
    use super::*;

    fn sorted(placement: Placement) -> Cells {
        placement.sorted_cells()
    }

    #[test]
    fn an_o_keeps_its_cells_in_every_state() {
        let spawn = Placement::new(Shapes::Modern, Piece::O, 4, 10);
        for state in 1..4 {
            assert_eq!(sorted(spawn.with_rotation(state)), sorted(spawn));
        }
    }

    #[test]
    fn an_i_turns_inside_its_box() {
        let spawn = Placement::new(Shapes::Modern, Piece::I, 4, 10);
        assert_eq!(
            sorted(spawn.with_rotation(1)),
            [(5, 8), (5, 9), (5, 10), (5, 11)]
        );
        assert_eq!(
            sorted(spawn.with_rotation(2)),
            [(3, 9), (4, 9), (5, 9), (6, 9)]
        );
        assert_eq!(
            sorted(spawn.with_rotation(3)),
            [(4, 8), (4, 9), (4, 10), (4, 11)]
        );
    }

    #[test]
    fn nes_pieces_turn_about_their_pivot() {
        let state =
            |piece, state| sorted(Placement::new(Shapes::Nes, piece, 0, 0).with_rotation(state));
        assert_eq!(state(Piece::T, 1), [(-1, 0), (0, -1), (0, 0), (0, 1)]);
        assert_eq!(state(Piece::J, 1), [(-1, -1), (0, -1), (0, 0), (0, 1)]);
        assert_eq!(state(Piece::L, 3), [(0, -1), (0, 0), (0, 1), (1, -1)]);
        assert_eq!(state(Piece::S, 2), state(Piece::S, 0));
    }
}
