//! Draws the rows of a menu, scrolled so that the focused row is visible.

use ratatui::{
    buffer::Buffer,
    layout::{Alignment, Rect},
    text::Span,
};

use super::{
    lines::{Line, gap, name_and_value, place, skip_lines, spread, wrap},
    theme::TerminalTheme,
};
use crate::{
    menus::{CurrentPage, Layout, Look, Row, RowKind, Step},
    rules::Medal,
};

/// The number of columns to the left of each row, where the focused row shows its `›` marker.
pub const INDENT: u16 = 2;

/// Draws the open page's rows. The first and last lines of `area` are reserved for arrows, which
/// show that there are more rows above or below.
pub fn draw(frame: &mut Buffer, area: Rect, theme: &TerminalTheme, current: &CurrentPage) {
    let mut lines = Vec::new();
    let mut focused_line = 0;
    for (index, row) in current.page.rows.iter().enumerate() {
        let has_focus = index == current.focus;
        let new_lines = row_lines(theme, row, has_focus, current.page.layout, area.width);
        if has_focus {
            focused_line = lines.len() + new_lines.len() / 2;
        }
        lines.extend(new_lines);
    }

    // The list scrolls to keep the focused row in the middle, but never scrolls past its last line.
    let visible_count = usize::from(area.height.saturating_sub(2));
    let max_start = lines.len().saturating_sub(visible_count);
    let start = focused_line
        .saturating_sub(visible_count / 2)
        .min(max_start);
    let end = lines.len().min(start + visible_count);
    place(
        frame,
        skip_lines(area, 1),
        Alignment::Left,
        &lines[start..end],
    );

    let arrow = |symbol| [Line::from(Span::styled(symbol, theme.muted))];
    if start > 0 {
        place(frame, area, Alignment::Center, &arrow("↑"));
    }
    if end < lines.len() {
        let last_line = skip_lines(area, visible_count as u16 + 1);
        place(frame, last_line, Alignment::Center, &arrow("↓"));
    }
}

/// Draws one row at the full width of the list, with its focus marker and any medal.
fn row_lines(
    theme: &TerminalTheme,
    row: &Row,
    has_focus: bool,
    layout: Layout,
    width: u16,
) -> Vec<Line> {
    // The last column is reserved for the star of a medal.
    let text_width = width - INDENT - 1;
    let mut text_lines =
        name_and_value(label(theme, row, has_focus), value(theme, row), text_width);
    // On the title screen, the logo leaves no room for the rows' notes.
    if layout != Layout::Title {
        text_lines.extend(note_lines(theme, row, text_width));
    }

    let mut lines = Vec::new();
    for (index, text) in text_lines.into_iter().enumerate() {
        let is_first_line = index == 0;
        let mut left = Line::from(if is_first_line && has_focus {
            Span::styled("› ", theme.strong)
        } else {
            gap(INDENT)
        });
        left.extend(text);
        let mut right = Line::default();
        if is_first_line && let Some(medal) = medal_of(row) {
            right.push_span(Span::styled("★", theme.medal_color(medal)));
        }
        let line = spread(left, right, width);
        lines.push(if has_focus {
            line.style(theme.highlight)
        } else {
            line
        });
    }
    lines
}

fn label(theme: &TerminalTheme, row: &Row, has_focus: bool) -> Span<'static> {
    let style = match row.look {
        Look::Primary => theme.accent,
        Look::Piece(piece) => theme.piece_text(piece),
        _ if has_focus => theme.strong,
        _ => theme.text,
    };
    Span::styled(row.label.clone(), style)
}

fn value(theme: &TerminalTheme, row: &Row) -> Span<'static> {
    match row.kind {
        RowKind::Button => Span::styled(row.value.clone(), theme.muted),
        RowKind::Choice | RowKind::Number => Span::styled(format!("‹ {} ›", row.value), theme.text),
    }
}

/// Returns the indented lines of the note that goes under a row's label.
fn note_lines(theme: &TerminalTheme, row: &Row, width: u16) -> Vec<Line> {
    let style = if row.warns {
        theme.warning
    } else {
        theme.muted
    };
    let mut lines = wrap(&row.note, width - INDENT, style);
    for line in &mut lines {
        line.spans.insert(0, gap(INDENT));
    }
    lines
}

/// Returns the medal to show beside a card (a menu row with a picture), or `None` for any other row. A card with no
/// medal of its own shows gold once it is completed, as a finished lesson does.
fn medal_of(row: &Row) -> Option<Medal> {
    let Look::Card(card) = &row.look else {
        return None;
    };
    if card.medal.is_none() && card.step == Some(Step::Done) {
        Some(Medal::Gold)
    } else {
        card.medal
    }
}
