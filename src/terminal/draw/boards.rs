//! Draws the diagrams on a menu page: boards, and small pictures made of blocks.

use std::mem;

use ratatui::text::Span;

use super::{
    blocks::{self, Scale},
    lines::{Line, pad_to, spread},
    theme::TerminalTheme,
};
use crate::{hud::Picture, menus::Diagram, text::shortened};

/// Returns the number of columns that the diagrams take side by side, with one column between them.
pub fn total_width(diagrams: &[Diagram], scale: Scale) -> u16 {
    let width_with_gap = |diagram: &Diagram| scale.columns(diagram.picture.width as u16) + 1;
    let total: u16 = diagrams.iter().map(width_with_gap).sum();
    total.saturating_sub(1)
}

/// Draws the diagrams side by side. If they are wider than `max_width` at the preferred scale, they
/// are drawn at the smallest scale that the terminal can show.
pub fn side_by_side(
    theme: &TerminalTheme,
    diagrams: &[Diagram],
    preferred_scale: Scale,
    max_width: u16,
) -> Vec<Line> {
    let scale = if total_width(diagrams, preferred_scale) <= max_width {
        preferred_scale
    } else {
        Scale::smallest(theme.abilities)
    };
    let mut lines = Vec::new();
    for (index, diagram) in diagrams.iter().enumerate() {
        let new_lines = diagram_lines(theme, diagram, scale);
        let right_edge = total_width(&diagrams[..=index], scale);
        lines.resize(lines.len().max(new_lines.len()), Line::default());
        for (line, new_line) in lines.iter_mut().zip(new_lines) {
            *line = spread(mem::take(line), new_line, right_edge);
        }
    }
    lines
}

/// Draws one diagram, under its title if it has one.
fn diagram_lines(theme: &TerminalTheme, diagram: &Diagram, scale: Scale) -> Vec<Line> {
    let mut picture = diagram.picture.clone();
    picture.height = picture.height.min(diagram.rows);
    let headroom = scale.lines((diagram.rows - picture.height) as u16);
    let mut lines = if scale == Scale::Full && !diagram.is_board {
        picture_without_walls(theme, &picture)
    } else {
        blocks::field(theme, &picture, scale, headroom)
    };
    if scale == Scale::Full {
        write_move_numbers(theme, diagram, &mut lines);
    }
    if !diagram.title.is_empty() {
        let width = scale.columns(picture.width as u16);
        let title = Span::styled(shortened(&diagram.title, width.into()), theme.muted);
        lines.insert(0, pad_to(title, width));
    }
    lines
}

/// Draws a picture at full scale with no walls, floor or grid.
fn picture_without_walls(theme: &TerminalTheme, picture: &Picture) -> Vec<Line> {
    let line = |y| {
        // Start at column -1, which is always empty. It leaves a blank where a board would have its left wall.
        (-1..picture.width)
            .map(|x| blocks::square(theme, picture.get(x, y)))
            .collect()
    };
    (0..picture.height).rev().map(line).collect()
}

/// Writes the numbers that show the order of the moves onto the cells of a full-scale diagram.
fn write_move_numbers(theme: &TerminalTheme, diagram: &Diagram, lines: &mut [Line]) {
    for &((x, y), number) in &diagram.numbers {
        let line = lines.get_mut((diagram.rows - 1 - y) as usize);
        // The first span of a line is the left wall, and each later span is one cell.
        let cell = line.and_then(|line| line.spans.get_mut(x as usize + 1));
        if let Some(cell) = cell {
            *cell = Span::styled(format!("{number:2}"), cell.style.patch(theme.strong));
        }
    }
}
