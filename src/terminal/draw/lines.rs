//! Measures, wraps and places text by columns, of which a Chinese character takes two.

use ratatui::{
    buffer::Buffer,
    layout::{Alignment, Rect},
    style::Style,
    text::Span,
};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthChar;

pub type Line = ratatui::text::Line<'static>;

/// Chinese may break anywhere but before these.
const CLOSING: &str = "，。、；：！？）”…";

pub fn width_of(text: &str) -> u16 {
    Span::raw(text).width().try_into().unwrap_or(u16::MAX)
}

pub fn gap(width: u16) -> Span<'static> {
    Span::raw(" ".repeat(width.into()))
}

/// Breaks text into lines of at most this width.
pub fn wrap(text: &str, width: u16, style: Style) -> Vec<Line> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in words(paragraph, width) {
            if !line.is_empty() && width_of(&line) + width_of(word.trim_end()) > width {
                lines.push(std::mem::take(&mut line));
            }
            line += &word;
        }
        lines.push(line);
    }
    let styled = |line: String| Span::styled(line.trim_end().to_owned(), style).into();
    lines.into_iter().map(styled).collect()
}

/// The runs that stay together, each with the spaces after it. None is wider than a line.
fn words(text: &str, width: u16) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut last = "";
    for next in text.graphemes(true) {
        let may_break = matches!(last, " " | "-") || is_wide(last) || is_wide(next);
        let goes_on = |word: &&mut String| {
            let has_room = width_of(word) + width_of(next) <= width;
            next == " " || has_room && (CLOSING.contains(next) || !may_break)
        };
        match words.last_mut().filter(goes_on) {
            Some(word) => word.push_str(next),
            None => words.push(next.into()),
        }
        last = next;
    }
    words
}

/// Whether this is a Chinese character, an emoji or the like, beside which a line may break.
fn is_wide(grapheme: &str) -> bool {
    grapheme.chars().any(|letter| letter.width() == Some(2))
}

/// Fills lines with items, none of which is broken.
pub fn flow(items: impl Iterator<Item = Line>, width: u16) -> Vec<Line> {
    const BETWEEN: u16 = 2;
    let mut lines: Vec<Line> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.width() + item.width() <= usize::from(width - BETWEEN) => {
                line.push_span(gap(BETWEEN));
                line.extend(item.spans);
            }
            _ => lines.push(item),
        }
    }
    lines
}

/// One part at each end of a line.
pub fn spread(left: impl Into<Line>, right: impl Into<Line>, width: u16) -> Line {
    let (mut line, right): (Line, Line) = (left.into(), right.into());
    let used = (line.width() + right.width()) as u16;
    line.push_span(gap(width.saturating_sub(used)));
    line.extend(right.spans);
    line
}

/// A name and its value on one line, or where they do not fit, the value under the name.
pub fn pair(name: Span<'static>, value: Span<'static>, width: u16) -> Vec<Line> {
    if name.width() + value.width() < width.into() {
        return vec![spread(name, value, width)];
    }
    let below = wrap(&value.content, width, value.style).into_iter();
    let mut lines = wrap(&name.content, width, name.style);
    lines.extend(below.map(|line| spread("", line, width)));
    lines
}

/// Writes lines from the top of an area, and cuts what does not fit.
///
/// All text reaches the frame through here, and `set_line` leaves out control characters.
pub fn place(frame: &mut Buffer, area: Rect, alignment: Alignment, lines: &[Line]) {
    let area = area.intersection(frame.area);
    for (row, line) in area.rows().zip(lines) {
        let spare = row.width.saturating_sub(line.width() as u16);
        let indent = match alignment {
            Alignment::Left => 0,
            Alignment::Center => spare / 2,
            Alignment::Right => spare,
        };
        frame.set_line(row.x + indent, row.y, line, row.width - indent);
    }
}

pub fn place_centred(frame: &mut Buffer, area: Rect, lines: &[Line]) {
    let above = area.height.saturating_sub(lines.len() as u16) / 2;
    place(frame, below(area, above), Alignment::Center, lines);
}

/// An area without its first rows.
pub fn below(area: Rect, rows: u16) -> Rect {
    let rows = rows.min(area.height);
    Rect::new(area.x, area.y + rows, area.width, area.height - rows)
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
        let line = Line::raw(format!("{}!", crate::text::isolated("אב")));
        place(&mut frame, area, Alignment::Right, &[line]);
        assert_eq!(frame, Buffer::with_lines([" אב!"]));
    }

    #[test]
    fn chinese_takes_two_columns_and_starts_no_line_with_a_stop() {
        assert_eq!(wrapped("填满一行。用 DAS", 8), ["填满一", "行。用", "DAS"]);
        assert_eq!(spread("分数", "12", 8).to_string(), "分数  12");
    }
}
