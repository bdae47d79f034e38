//! Defines [`Diagram`], a still board or a piece of block art that a page shows.

use crate::{
    hud::{Picture, art::Art},
    rules::Field,
};

/// A still board, or a picture made of blocks, with an optional title above it.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagram {
    pub title: String,
    pub picture: Picture,
    /// How many rows of the picture to draw, counted from the bottom.
    pub rows: i32,
    /// The cells that are labelled with a number, each as `((column, row), number)`. The numbers show the order of
    /// moves.
    pub numbers: Vec<((i32, i32), usize)>,
    /// Whether the diagram is a board, which is drawn with walls and a grid. Block art has neither.
    pub is_board: bool,
}

impl Diagram {
    pub fn of_field(field: &Field) -> Self {
        Self::new(Picture::of_field(field), true)
    }

    pub fn of_art(art: Art) -> Self {
        Self::new(Picture::of_art(art), false)
    }

    const fn new(picture: Picture, is_board: bool) -> Self {
        Self {
            title: String::new(),
            rows: picture.height,
            picture,
            numbers: Vec::new(),
            is_board,
        }
    }
}
