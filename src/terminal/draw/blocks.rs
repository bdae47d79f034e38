//! Draws fields and pieces as lines of text in which each cell of the field looks square.

use ratatui::{
    style::{Color, Style},
    text::Span,
};

use super::{
    lines::{Line, gap, pad_to},
    theme::TerminalTheme,
};
use crate::{
    hud::{Cell, Picture},
    rules::{Block, Piece, Placement, RuleSet},
    screens::LOGO,
    terminal::Abilities,
};

/// The number of columns for a piece preview: eight for the I piece, and one as a gap.
pub const PIECE_WIDTH: u16 = 9;

/// The size at which a field's cells are drawn. A terminal's characters are about twice as high as they are wide. A
/// square cell is therefore either two characters wide, or half a character high.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// Each cell is two characters side by side.
    Full,
    /// Each cell is the upper or lower half of a character. This scale is used for a field that
    /// would not fit otherwise.
    Half,
}

impl Scale {
    /// Returns the smallest scale that the terminal can show. Half scale needs background colours
    /// and the Unicode half-block character.
    pub fn smallest(abilities: Abilities) -> Self {
        if abilities.can_paint_backgrounds() && !abilities.is_ascii {
            Self::Half
        } else {
            Self::Full
        }
    }

    /// Returns the number of columns for a field that is `cells` wide, including its two walls.
    pub const fn columns(self, cells: u16) -> u16 {
        match self {
            Self::Full => cells * 2 + 2,
            Self::Half => cells + 2,
        }
    }

    /// Returns the number of lines of text for this many rows of a field.
    pub const fn lines(self, rows: u16) -> u16 {
        match self {
            Self::Full => rows,
            Self::Half => rows.div_ceil(2),
        }
    }
}

/// Returns the lines that show a field with its walls and floor, from top to bottom. `headroom` is
/// the number of extra lines above the walls, where new pieces appear.
pub fn field(theme: &TerminalTheme, picture: &Picture, scale: Scale, headroom: u16) -> Vec<Line> {
    let wall_height = i32::from(scale.lines(picture.height as u16));
    let mut lines = Vec::new();
    for y in (0..wall_height + i32::from(headroom)).rev() {
        let is_between_walls = y < wall_height;
        let wall = Span::styled(if is_between_walls { "│" } else { " " }, theme.border);
        let mut line = Line::from(wall.clone());
        for x in 0..picture.width {
            line.push_span(match scale {
                Scale::Full if is_between_walls => square_in_field(theme, picture.get(x, y)),
                Scale::Full => square(theme, picture.get(x, y)),
                Scale::Half => half_squares(theme, picture, x, y),
            });
        }
        line.push_span(wall);
        lines.push(line);
    }
    let inner_width = scale.columns(picture.width as u16) - 2;
    let floor = format!("└{}┘", "─".repeat(inner_width.into()));
    lines.push(Span::styled(floor, theme.border).into());
    lines
}

/// Draws one full-scale cell on the field's background. An empty cell shows a dot of the grid.
fn square_in_field(theme: &TerminalTheme, cell: Cell) -> Span<'static> {
    let span = match cell {
        Cell::Empty => Span::styled(" ·", theme.border),
        cell => square(theme, cell),
    };
    Span::styled(span.content, theme.field_background.patch(span.style))
}

/// Draws one cell at full scale, as two characters. The kinds of cell use different characters, so
/// that the player can tell them apart in a terminal with few colours or none.
pub fn square(theme: &TerminalTheme, cell: Cell) -> Span<'static> {
    match cell {
        Cell::Empty => gap(2),
        Cell::Marked => Span::styled("<>", theme.strong),
        Cell::Planned(block) => {
            let letter = match block {
                Block::Piece(piece) => piece.letter().to_ascii_lowercase(),
                Block::Garbage => '+',
            };
            Span::styled(format!(" {letter}"), theme.block_color(block))
        }
        Cell::Ghost(piece) => {
            let symbol = if theme.abilities.is_ascii { "::" } else { "[]" };
            Span::styled(symbol, theme.block_color(Block::Piece(piece)))
        }
        Cell::Active(piece) => solid_square(theme, Block::Piece(piece)),
        Cell::Locked(block) => solid_square(theme, block),
    }
}

/// Draws one full-scale block of the stack or of the falling piece.
fn solid_square(theme: &TerminalTheme, block: Block) -> Span<'static> {
    let can_paint = theme.abilities.can_paint_backgrounds();
    let is_ascii = theme.abilities.is_ascii;
    let color = theme.block_color(block);
    let as_foreground = Style::new().fg(color);
    // A coloured background is preferred to the `█` character, which leaves gaps in some fonts.
    let as_background = match theme.screen.bg {
        Some(screen_color) if can_paint => Style::new().fg(screen_color).bg(color),
        _ => as_foreground.reversed(),
    };
    match block {
        Block::Piece(piece) if theme.shows_piece_letters => {
            Span::styled(format!("{} ", piece.letter()), as_background)
        }
        Block::Piece(_) if is_ascii && can_paint => Span::styled("[]", as_background),
        Block::Piece(_) if is_ascii => Span::styled("[]", as_foreground),
        Block::Garbage if is_ascii || !can_paint => Span::styled("▒▒", as_foreground),
        _ if can_paint => Span::styled("  ", as_background),
        _ => Span::styled("██", as_foreground),
    }
}

/// Draws two half-scale cells, one above the other, as one character. The lower cell is a
/// half-block in the foreground colour, and the upper cell is the background colour.
fn half_squares(theme: &TerminalTheme, picture: &Picture, x: i32, line: i32) -> Span<'static> {
    let lower = cell_color(theme, picture, x, 2 * line);
    let upper = cell_color(theme, picture, x, 2 * line + 1);
    Span::styled("▄", Style::new().fg(lower).bg(upper))
}

/// Returns the colour of a cell at half scale, where a cell has no room for a character.
fn cell_color(theme: &TerminalTheme, picture: &Picture, x: i32, y: i32) -> Color {
    match picture.get(x, y) {
        Cell::Empty if y < picture.height => theme.field_background.bg.unwrap_or_default(),
        Cell::Empty => theme.screen.bg.unwrap_or_default(),
        Cell::Marked => theme.text.fg.unwrap_or_default(),
        Cell::Planned(block) => theme.dim_block_color(block),
        Cell::Ghost(piece) => theme.dim_block_color(Block::Piece(piece)),
        Cell::Active(piece) => theme.block_color(Block::Piece(piece)),
        Cell::Locked(block) => theme.block_color(block),
    }
}

/// Draws a piece in its spawn orientation, as two lines. `block` decides the colour of its cells.
pub fn preview(theme: &TerminalTheme, rules: &RuleSet, piece: Piece, block: Block) -> [Line; 2] {
    let placement = Placement::new(rules.shapes(), piece, 0, 0);
    let (left, _) = placement.bottom_left();
    let (right, top) = placement.top_right();
    let cell = |x, y| {
        if placement.cells().contains(&(x, y)) {
            square(theme, Cell::Locked(block))
        } else {
            gap(2)
        }
    };
    [top, top - 1].map(|y| (left..=right).map(|x| cell(x, y)).collect())
}

/// Draws the game's name in blocks, for the title screen.
pub fn logo(theme: &TerminalTheme) -> [Line; LOGO.len()] {
    LOGO.map(|row| {
        row.chars()
            .map(|letter| square(theme, Cell::of_letter(letter)))
            .collect()
    })
}

/// Draws several pieces side by side, as two lines. Each piece takes [`PIECE_WIDTH`] columns.
pub fn row_of_pieces(theme: &TerminalTheme, pieces: impl Iterator<Item = Piece>) -> [Line; 2] {
    let rules = RuleSet::default();
    let mut lines = [Line::default(), Line::default()];
    for piece in pieces {
        let piece_lines = preview(theme, &rules, piece, Block::Piece(piece));
        for (line, piece_line) in lines.iter_mut().zip(piece_lines) {
            line.extend(pad_to(piece_line, PIECE_WIDTH).spans);
        }
    }
    lines
}

/// Writes a piece as its letter, in bold and in the piece's colour.
pub fn piece_letter(theme: &TerminalTheme, piece: Piece) -> Span<'static> {
    Span::styled(piece.letter().to_string(), theme.piece_text(piece))
}

/// Writes pieces on one line as their coloured letters.
pub fn piece_letters(theme: &TerminalTheme, pieces: &[Piece]) -> Line {
    pieces
        .iter()
        .map(|&piece| piece_letter(theme, piece))
        .collect()
}
