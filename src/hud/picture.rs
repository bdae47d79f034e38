//! Works out what each cell of a field shows, so that the window and the terminal draw the same picture.

use bevy::prelude::*;

use super::art::Art;
use crate::{
    game::Tryout,
    rules::{Block, Field, Piece, Placement, RowSet, RuleSet},
    sim::{GameRef, PlayerRef},
};

const MAX_WIDTH: usize = *RuleSet::WIDTHS.end() as usize;
const MAX_ROWS: usize = *RuleSet::HEIGHTS.end() as usize + Picture::ROWS_ABOVE as usize;
/// The longest time for which cleared rows are shown as gaps. The gaps only appear while the player waits for the next
/// piece, so they never delay the game.
const GAP_MILLIS: u32 = 280;
/// How long an invisible stack is revealed after a line clear.
const REVEAL_MILLIS: u32 = 500;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cell {
    #[default]
    Empty,
    Locked(Block),
    Active(Piece),
    /// A cell of the ghost, which shows where the active piece would land.
    Ghost(Piece),
    /// A cell of a placement that is suggested to the player, such as a hint.
    Marked,
    /// A cell of a shape that the player is meant to build, such as an opener or a solution. It holds `Block::Garbage`
    /// if no particular piece has to fill the cell.
    Planned(Block),
}

impl Cell {
    /// Returns the cell that a letter of an [`Art`] picture stands for.
    pub fn of_letter(letter: char) -> Self {
        match Piece::from_letter(letter) {
            Some(piece) if letter.is_lowercase() => Self::Ghost(piece),
            Some(piece) => Self::Active(piece),
            None if letter == 'G' => Self::Locked(Block::Garbage),
            None => Self::Empty,
        }
    }
}

/// Holds the hints and markings to draw over the field. It is a component of the game on screen.
#[derive(Component, Clone, Default, PartialEq)]
pub struct FieldOverlay {
    /// A placement to mark, such as the bot's hint or an exercise's target.
    pub suggestion: Option<Placement>,
    /// The column and row of the board editor's cursor.
    pub cursor: Option<(i32, i32)>,
    /// The cells of a shape to build, or of a solution, each with its column and row.
    pub plan: Vec<((i32, i32), Cell)>,
    /// Whether the player is reviewing a past move. During a review the ghost piece is hidden, because it could be
    /// mistaken for that move. The stack is also shown, even in a mode where it is normally invisible.
    pub is_reviewed: bool,
}

/// The contents of each cell of a field. Row 0 is the bottom row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub width: i32,
    /// The field's height in rows, not counting the [`Self::ROWS_ABOVE`] extra rows.
    pub height: i32,
    cells: [[Cell; MAX_WIDTH]; MAX_ROWS],
}

impl Picture {
    /// The number of rows that are drawn above the top of the field, where pieces spawn.
    pub const ROWS_ABOVE: i32 = 3;

    /// Returns the picture of a field's locked blocks, without an active piece.
    pub fn of_field(field: &Field) -> Self {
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

    /// Returns the number of rows by which the view must scroll up to show the piece. It is 0 unless a very high stack
    /// has made the piece spawn above the visible rows.
    fn scroll_rows(field: &Field, piece: Placement) -> i32 {
        let (_, top_row) = piece.top_right();
        let rows_above_field = top_row + 1 - field.height();
        if rows_above_field <= Self::ROWS_ABOVE {
            0
        } else {
            // The view scrolls until the piece's top is two rows above the field. The picture has `ROWS_ABOVE` rows
            // there, but a wide window has room to show only two of them.
            rows_above_field - 2
        }
    }

    /// Returns the picture of a field with its active piece, if there is one.
    pub fn with_piece(field: &Field, piece: Option<Placement>, has_ghost: bool) -> Self {
        let Some(piece) = piece else {
            return Self::of_field(field);
        };
        let scroll = Self::scroll_rows(field, piece);
        let mut picture = Self::of_field(&field.without_bottom_rows(scroll as u32));
        if has_ghost {
            let landing = field.landing(piece).moved(0, -scroll);
            picture.paint(landing, Cell::Ghost(piece.piece));
        }
        picture.paint(piece.moved(0, -scroll), Cell::Active(piece.piece));
        picture
    }

    /// Returns the picture of a player's field at the game's current time, with any hints and markings.
    pub fn of_player(game: &GameRef, player: &PlayerRef, outline: Option<&FieldOverlay>) -> Self {
        let piece = player.active.placement();
        let rules = &game.setup.config.rules;
        let now = game.clock.now();
        let is_reviewed = outline.is_some_and(|outline| outline.is_reviewed);
        let is_waiting_for_piece = piece.is_none() && !game.clock.is_stopped();
        let mut picture = if is_waiting_for_piece
            && let Some(lock) = player.last_lock.as_ref()
            && now < lock.time + GAP_MILLIS
        {
            Self::with_gaps(player.board, lock.rows)
        } else {
            Self::with_piece(player.board, piece, rules.ghost && !is_reviewed)
        };

        let has_just_cleared = player
            .last_lock
            .is_some_and(|lock| lock.clear.lines > 0 && now < lock.time + REVEAL_MILLIS);
        let is_revealed = has_just_cleared || is_reviewed || game.clock.is_stopped();
        if rules.invisible && !is_revealed {
            picture.hide_stack();
        }

        let scroll = piece.map_or(0, |piece| Self::scroll_rows(player.board, piece));
        for &((x, y), cell) in outline.iter().flat_map(|outline| &outline.plan) {
            // The shape that the player should build is drawn only on empty cells. The ghost piece thus stays visible,
            // and the player can see when it lines up with that shape.
            if picture.get(x, y - scroll) == Cell::Empty {
                picture.set(x, y - scroll, cell);
            }
        }
        if let Some(place) = outline.and_then(|outline| outline.suggestion) {
            picture.paint(place.moved(0, -scroll), Cell::Marked);
        }
        picture
    }

    /// The settings page has a small field on which the player can try out their handling settings. Returns the picture
    /// of that field. If `game` is `None`, the picture is a sample stack with every colour of block.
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

    /// Returns the picture of a field just after a line clear, before the stack has fallen. The cleared rows, `gaps`,
    /// are shown as empty rows.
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
        if self.contains(x, y) {
            self.cells[y as usize][x as usize]
        } else {
            Cell::Empty
        }
    }

    /// Sets the four cells of a placement to `cell`. [`Cell::Marked`] does not replace locked blocks or the active
    /// piece.
    pub fn paint(&mut self, placement: Placement, cell: Cell) {
        for (x, y) in placement.cells() {
            let is_block = matches!(self.get(x, y), Cell::Locked(_) | Cell::Active(_));
            if !(cell == Cell::Marked && is_block) {
                self.set(x, y, cell);
            }
        }
    }

    fn hide_stack(&mut self) {
        for cell in self.cells.iter_mut().flatten() {
            if matches!(cell, Cell::Locked(_)) {
                *cell = Cell::Empty;
            }
        }
    }

    /// Turns the locked blocks in the lowest `rows` rows grey, to show that the player has lost.
    pub fn grey_out(&mut self, rows: i32) {
        for cell in self.cells.iter_mut().take(rows as usize).flatten() {
            if let Cell::Locked(block) = cell {
                *block = Block::Garbage;
            }
        }
    }

    pub const fn set(&mut self, x: i32, y: i32, cell: Cell) {
        if self.contains(x, y) {
            self.cells[y as usize][x as usize] = cell;
        }
    }

    const fn contains(&self, x: i32, y: i32) -> bool {
        0 <= x && x < self.width && 0 <= y && y < self.height + Self::ROWS_ABOVE
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Shapes;

    const GARBAGE: Cell = Cell::Locked(Block::Garbage);

    #[test]
    fn the_ghost_lies_under_the_piece_and_a_piece_above_the_field_is_drawn() {
        let field = Field::new(4, 10).with_rows(&[".G.."]).unwrap();
        let piece = Placement::new(Shapes::Modern, Piece::O, 1, 10);
        let picture = Picture::with_piece(&field, Some(piece), true);
        let ghost = Cell::Ghost(Piece::O);
        let active = Cell::Active(Piece::O);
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
    fn cleared_rows_are_shown_as_gaps() {
        let mut field = Field::new(4, 10).with_rows(&["G...", "GGGG"]).unwrap();
        let cleared = field.clear_full_rows();
        let picture = Picture::with_gaps(&field, cleared);
        assert_eq!([0, 1].map(|y| picture.get(0, y)), [Cell::Empty, GARBAGE]);
    }
}
