//! What each cell of a field shows, for any front end to draw.

use bevy::prelude::*;

use super::art::Art;
use crate::{
    game::Tryout,
    rules::{Block, Field, Piece, Placement, RowSet, RuleSet},
    sim::{GameRef, PlayerRef},
};

const MAX_WIDTH: usize = *RuleSet::WIDTHS.end() as usize;
const MAX_ROWS: usize = *RuleSet::HEIGHTS.end() as usize + Picture::ROWS_ABOVE as usize;
/// How long cleared rows stand empty, where the next piece keeps the player waiting anyway.
const GAP_MILLIS: u32 = 280;
/// How long an invisible stack shows itself after a clear.
const GLIMPSE_MILLIS: u32 = 500;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cell {
    #[default]
    Empty,
    Locked(Block),
    Active(Piece),
    /// Where the piece would land.
    Ghost(Piece),
    /// A place that is pointed out to the player.
    Marked,
    /// Where a piece is to go later. A grey one does not say which piece.
    Planned(Block),
}

impl Cell {
    /// The cell that a letter of a picture stands for.
    pub fn of_letter(letter: char) -> Self {
        match Piece::from_letter(letter) {
            Some(piece) if letter.is_lowercase() => Self::Ghost(piece),
            Some(piece) => Self::Active(piece),
            None if letter == 'G' => Self::Locked(Block::Garbage),
            None => Self::Empty,
        }
    }
}

/// What is pointed out on the field of the game on stage.
#[derive(Component, Clone, Default, PartialEq)]
pub struct Outline {
    /// A hint, or an exercise's target.
    pub place: Option<Placement>,
    /// The cell that keys paint.
    pub cursor: Option<(i32, i32)>,
    /// A shape to build, or a solution.
    pub plan: Vec<((i32, i32), Cell)>,
    /// A move under review has no ghost, which would be mistaken for it, and even an invisible stack is shown.
    pub is_reviewed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub width: i32,
    /// The rows below the rim.
    pub height: i32,
    cells: [[Cell; MAX_WIDTH]; MAX_ROWS],
}

impl Picture {
    /// The rows that are drawn above the rim.
    pub const ROWS_ABOVE: i32 = 3;

    /// The stack alone.
    pub fn of(field: &Field) -> Self {
        Self::with_gaps(field, RowSet::default())
    }

    pub fn of_art(art: Art) -> Self {
        let mut picture = Self {
            width: art[0].len() as i32,
            height: art.len() as i32,
            cells: [[Cell::Empty; MAX_WIDTH]; MAX_ROWS],
        };
        for (y, row) in (0..).zip(art.iter().rev()) {
            for (x, letter) in (0..).zip(row.chars()) {
                picture.set(x, y, Cell::of_letter(letter));
            }
        }
        picture
    }

    /// The rows by which the view moves up, when a clutch lifts the piece out of sight.
    fn lift(field: &Field, piece: Placement) -> i32 {
        match piece.top_right().1 + 1 - field.height() {
            ..=Self::ROWS_ABOVE => 0,
            // A wide window has room for only two of the rows above the rim.
            above => above - 2,
        }
    }

    /// The stack with a piece in play.
    pub fn with_piece(field: &Field, piece: Option<Placement>, ghost: bool) -> Self {
        let Some(piece) = piece else {
            return Self::of(field);
        };
        let lift = Self::lift(field, piece);
        let mut picture = Self::of(&field.above(lift as u32));
        if ghost {
            let landing = field.landing(piece).moved(0, -lift);
            picture.paint(landing, Cell::Ghost(piece.piece));
        }
        picture.paint(piece.moved(0, -lift), Cell::Active(piece.piece));
        picture
    }

    /// A player's field at this moment of the game.
    pub fn of_player(game: &GameRef, player: &PlayerRef, outline: Option<&Outline>) -> Self {
        let piece = player.active.placement();
        let is_reviewed = outline.is_some_and(|it| it.is_reviewed);
        let is_waiting = piece.is_none() && !game.clock.is_stopped();
        let mut picture = match player
            .last_lock
            .filter(|lock| is_waiting && game.clock.now() < lock.time + GAP_MILLIS)
        {
            Some(lock) => Self::with_gaps(player.board, lock.rows),
            None => Self::with_piece(
                player.board,
                piece,
                game.setup.config.rules.ghost && !is_reviewed,
            ),
        };
        let is_glimpsed = player.last_lock.is_some_and(|lock| {
            lock.clear.lines > 0 && game.clock.now() < lock.time + GLIMPSE_MILLIS
        });
        let is_shown = is_glimpsed || is_reviewed || game.clock.is_stopped();
        if game.setup.config.rules.invisible && !is_shown {
            picture.hide_stack();
        }
        let lift = piece.map_or(0, |piece| Self::lift(player.board, piece));
        for &((x, y), cell) in outline.iter().flat_map(|outline| &outline.plan) {
            // The ghost stays in view, so that a player sees when it fits.
            if picture.get(x, y - lift) == Cell::Empty {
                picture.set(x, y - lift, cell);
            }
        }
        if let Some(place) = outline.and_then(|outline| outline.place) {
            picture.paint(place.moved(0, -lift), Cell::Marked);
        }
        picture
    }

    /// The field on which handling is tried. While nobody is trying, it shows every kind of block.
    pub fn of_tryout(game: Option<GameRef>) -> Self {
        if let Some(game) = game {
            return Self::of_player(&game, &game.players[0], None);
        }
        let rules = Tryout::config().rules;
        let rows = [
            "I.........",
            "IL.....OOJ",
            "ILSS...OOJ",
            "ILLSS.ZZJJ",
            "GGGGGG.ZZG",
        ];
        let field = rules
            .empty_field()
            .with_rows(&rows)
            .expect("the rows fit the field");
        Self::with_piece(
            &field,
            Some(rules.spawn_position(Piece::T).moved(0, -3)),
            true,
        )
    }

    /// The stack as it stood before it fell into these rows.
    fn with_gaps(field: &Field, gaps: RowSet) -> Self {
        let mut cells = [[Cell::Empty; MAX_WIDTH]; MAX_ROWS];
        let rows = (0..field.height() + Self::ROWS_ABOVE).filter(|&y| !gaps.contains(y));
        for (source, y) in (0..).zip(rows) {
            for x in 0..field.width() {
                cells[y as usize][x as usize] =
                    field.get(x, source).map_or(Cell::Empty, Cell::Locked);
            }
        }
        Self {
            width: field.width(),
            height: field.height(),
            cells,
        }
    }

    pub fn get(&self, x: i32, y: i32) -> Cell {
        if self.holds(x, y) {
            self.cells[y as usize][x as usize]
        } else {
            Cell::Empty
        }
    }

    /// Covers the cells of a piece. A mark leaves blocks in view.
    pub fn paint(&mut self, placement: Placement, cell: Cell) {
        for (x, y) in placement.cells() {
            let is_block = matches!(self.get(x, y), Cell::Locked(_) | Cell::Active(_));
            if !(cell == Cell::Marked && is_block) {
                self.set(x, y, cell);
            }
        }
    }

    fn hide_stack(&mut self) {
        for cell in self
            .cells
            .iter_mut()
            .flatten()
            .filter(|cell| matches!(cell, Cell::Locked(_)))
        {
            *cell = Cell::Empty;
        }
    }

    /// Greys the stack of a lost game, up to a row.
    pub fn turn_to_stone(&mut self, rows: i32) {
        for cell in self.cells.iter_mut().take(rows as usize).flatten() {
            if let Cell::Locked(block) = cell {
                *block = Block::Garbage;
            }
        }
    }

    pub const fn set(&mut self, x: i32, y: i32, cell: Cell) {
        if self.holds(x, y) {
            self.cells[y as usize][x as usize] = cell;
        }
    }

    const fn holds(&self, x: i32, y: i32) -> bool {
        0 <= x && x < self.width && 0 <= y && y < self.height + Self::ROWS_ABOVE
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Shapes;

    const GARBAGE: Cell = Cell::Locked(Block::Garbage);

    #[test]
    fn the_ghost_lies_under_the_piece_and_a_piece_above_the_rim_is_drawn() {
        let field = Field::new(4, 10).with_rows(&[".G.."]).unwrap();
        let piece = Placement::new(Shapes::Modern, Piece::O, 1, 10);
        let picture = Picture::with_piece(&field, Some(piece), true);
        let (ghost, active) = (Cell::Ghost(Piece::O), Cell::Active(Piece::O));
        assert_eq!(
            [0, 1, 2, 3, 10, 11].map(|y| picture.get(1, y)),
            [GARBAGE, ghost, ghost, Cell::Empty, active, active]
        );
    }

    #[test]
    fn the_view_follows_a_piece_that_is_lifted_out_of_sight() {
        let field = Field::new(4, 10).with_rows(&[".G.."; 14]).unwrap();
        let piece = Placement::new(Shapes::Modern, Piece::O, 1, 14);
        let picture = Picture::with_piece(&field, Some(piece), true);
        let active = Cell::Active(Piece::O);
        assert_eq!(
            [9, 10, 11].map(|y| picture.get(1, y)),
            [GARBAGE, active, active]
        );
    }

    #[test]
    fn rows_above_a_clear_wait_where_they_were() {
        let mut field = Field::new(4, 10).with_rows(&["G...", "GGGG"]).unwrap();
        let cleared = field.clear_full_rows();
        let picture = Picture::with_gaps(&field, cleared);
        assert_eq!([0, 1].map(|y| picture.get(0, y)), [Cell::Empty, GARBAGE]);
    }
}
