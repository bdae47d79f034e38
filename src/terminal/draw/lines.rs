//! Measures, wraps and positions text. All widths are in terminal columns, of which a Chinese
//! character takes two.

use std::mem;

use ratatui::{
    buffer::Buffer,
    layout::{Alignment, Rect},
    style::Style,
    text::Span,
};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthChar;

/// A line of styled text that owns its strings.
pub type Line = ratatui::text::Line<'static>;

/// The punctuation marks that must not start a line. Chinese text may break before anything else.
const CLOSING_PUNCTUATION: &str = "，。、；：！？）”…";
/// The number of columns between two items that [`flow`] puts on the same line.
const ITEM_GAP: u16 = 2;

pub fn width_of(text: &str) -> u16 {
    Span::raw(text).width().try_into().unwrap_or(u16::MAX)
}

/// Returns a span of `width` spaces.
pub fn gap(width: u16) -> Span<'static> {
    Span::raw(" ".repeat(width.into()))
}

/// Breaks text into lines that are at most `width` columns wide.
pub fn wrap(text: &str, width: u16, style: Style) -> Vec<Line> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in split_into_words(paragraph, width) {
            if !line.is_empty() && width_of(&line) + width_of(word.trim_end()) > width {
                lines.push(mem::take(&mut line));
            }
            line += &word;
        }
        lines.push(line);
    }
    let styled = |line: String| Span::styled(line.trim_end().to_owned(), style).into();
    lines.into_iter().map(styled).collect()
}

/// Splits text at every place where a line may break. Each word keeps the spaces that follow it. A
/// word that is wider than `max_width` is split too.
fn split_into_words(text: &str, max_width: u16) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = "";
    for grapheme in text.graphemes(true) {
        let has_room = |word: &str| width_of(word) + width_of(grapheme) <= max_width;
        match words.last_mut() {
            Some(word) if grapheme == " " => word.push_str(grapheme),
            Some(word) if has_room(word) && !may_break_between(previous, grapheme) => {
                word.push_str(grapheme);
            }
            _ => words.push(grapheme.into()),
        }
        previous = grapheme;
    }
    words
}

/// Returns whether a line may break between two characters. A line may break after a space or a
/// hyphen and on either side of a wide character, but never before closing punctuation.
fn may_break_between(before: &str, after: &str) -> bool {
    if CLOSING_PUNCTUATION.contains(after) {
        return false;
    }
    matches!(before, " " | "-") || is_wide(before) || is_wide(after)
}

/// Returns whether a character is two columns wide, as Chinese characters and emoji are.
fn is_wide(grapheme: &str) -> bool {
    grapheme
        .chars()
        .any(|character| character.width() == Some(2))
}

/// Puts items side by side, and starts a new line whenever the next item does not fit whole.
pub fn flow(items: impl Iterator<Item = Line>, width: u16) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.width() + item.width() <= usize::from(width - ITEM_GAP) => {
                line.push_span(gap(ITEM_GAP));
                line.extend(item.spans);
            }
            _ => lines.push(item),
        }
    }
    lines
}

/// Returns a line of this width that has `left` at its start, `right` at its end and spaces between.
pub fn spread(left: impl Into<Line>, right: impl Into<Line>, width: u16) -> Line {
    let mut line: Line = left.into();
    let right: Line = right.into();
    let used_width = (line.width() + right.width()) as u16;
    line.push_span(gap(width.saturating_sub(used_width)));
    line.extend(right.spans);
    line
}

/// Adds spaces to the end of a line until the line is `width` columns wide.
pub fn pad_to(line: impl Into<Line>, width: u16) -> Line {
    spread(line, "", width)
}

/// Lays out a name on the left and its value on the right. If they do not fit on one line, both are
/// wrapped, and the value goes under the name.
pub fn name_and_value(name: Span<'static>, value: Span<'static>, width: u16) -> Vec<Line> {
    if name.width() + value.width() < width.into() {
        return vec![spread(name, value, width)];
    }
    let mut lines = wrap(&name.content, width, name.style);
    for value_line in wrap(&value.content, width, value.style) {
        lines.push(spread("", value_line, width));
    }
    lines
}

/// Writes lines into the frame from the top of `area`, and cuts off whatever does not fit.
///
/// All text that can come from outside the game is written through this function. It uses `Buffer::set_line`, which
/// drops control characters, so that a name or a file's contents cannot send escape codes to the terminal.
pub fn place(frame: &mut Buffer, area: Rect, alignment: Alignment, lines: &[Line]) {
    let area = area.intersection(frame.area);
    for (row, line) in area.rows().zip(lines) {
        let spare_width = row.width.saturating_sub(line.width() as u16);
        let indent = match alignment {
            Alignment::Left => 0,
            Alignment::Center => spare_width / 2,
            Alignment::Right => spare_width,
        };
        frame.set_line(row.x + indent, row.y, line, row.width - indent);
    }
}

/// Writes lines into the middle of `area`, centred both horizontally and vertically.
pub fn place_centred(frame: &mut Buffer, area: Rect, lines: &[Line]) {
    let top_margin = area.height.saturating_sub(lines.len() as u16) / 2;
    place(
        frame,
        skip_lines(area, top_margin),
        Alignment::Center,
        lines,
    );
}

/// Returns the part of `area` that is below its first `count` lines.
pub fn skip_lines(area: Rect, count: u16) -> Rect {
    let count = count.min(area.height);
    Rect::new(area.x, area.y + count, area.width, area.height - count)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wrapped(text: &str, width: u16) -> Vec<String> {
        let lines = wrap(text, width, Style::new());
        lines.iter().map(ToString::to_string).collect()
    }

    #[test]
    fn english_breaks_between_words_and_within_one_that_is_too_long() {
        assert_eq!(wrapped("Fill a row to win", 6), ["Fill a", "row to", "win"]);
        assert_eq!(wrapped("Back-to-back", 8), ["Back-to-", "back"]);
        assert_eq!(wrapped("/home/player", 5), ["/home", "/play", "er"]);
    }

    #[test]
    fn a_line_never_breaks_inside_a_character() {
        let family = "👨\u{200d}👩\u{200d}👧";
        assert_eq!(wrapped(&family.repeat(2), 3), [family, family]);
        assert_eq!(wrapped("a🇯🇵👍🏽", 2), ["a", "🇯🇵", "👍🏽"]);
        assert_eq!(wrapped("か\u{3099}か\u{3099}", 2), ["か\u{3099}"; 2]);
    }

    #[test]
    fn the_marks_around_a_right_to_left_name_take_no_cell() {
        let mut frame = Buffer::empty(Rect::new(0, 0, 4, 1));
        let area = frame.area;
        let line = Line::raw(format!("{}!", crate::text::isolate_right_to_left("אב")));
        place(&mut frame, area, Alignment::Right, &[line]);
        assert_eq!(frame, Buffer::with_lines([" אב!"]));
    }

    #[test]
    fn chinese_takes_two_columns_and_no_line_starts_with_a_full_stop() {
        assert_eq!(wrapped("填满一行。用 DAS", 8), ["填满一", "行。用", "DAS"]);
        assert_eq!(spread("分数", "12", 8).to_string(), "分数  12");
    }
}
