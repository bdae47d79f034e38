//! The game's name, built of its own blocks.

use bevy::prelude::*;

use super::Pen;
use crate::{rules::Piece, screens::Cell};

/// Each letter stands for the colour of a piece. The last block of the name is still falling.
const ROWS: [&str; 5] = [
    "I...I.O.T..T.SSS.ZZZ.LLL.J...I..",
    "II.II.O.TT.T.S.S.Z...L.L.J...I..",
    "I.I.I.O.T.TT.S.S.ZZ..LLL.J...I.I",
    "I...I.O.T..T.S.S.Z...L.L.J...I..",
    "I...I.O.T..T.SSS.Z...L.L.JJJ.II.",
];

/// Adds the logo, at most this many UI pixels wide.
pub(super) fn spawn(parent: &mut ChildSpawnerCommands, width: f32, pen: &mut Pen) {
    let (screen, columns) = (*pen.screen, ROWS[0].len() as f32);
    let cell = screen.snap_down(width * screen.ui_scale / columns);
    let (sheet, side) = (pen.tiles.sheet(cell), cell / screen.ui_scale);
    let mut logo = parent.spawn(Node {
        width: px(side * columns),
        height: px(side * ROWS.len() as f32),
        ..default()
    });
    let mut add = |x: usize, y: usize, cell| {
        let node = Node {
            position_type: PositionType::Absolute,
            left: px(side * x as f32),
            top: px(side * y as f32),
            width: px(side),
            height: px(side),
            ..default()
        };
        logo.with_child((sheet.node(cell), node));
    };
    for (y, row) in ROWS.iter().enumerate() {
        for (x, letter) in row.chars().enumerate() {
            if let Some(piece) = Piece::from_letter(letter) {
                add(x, y, Cell::Active(piece));
            }
        }
    }
    add(ROWS[0].len() - 1, ROWS.len() - 1, Cell::Ghost(Piece::I));
}
