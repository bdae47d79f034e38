//! Parses TOML that a person has typed, repairing common mistakes. Each repair is marked, so that it can be undone when
//! the file is written back.

use toml_edit::{DocumentMut, Value};

use crate::replay::{FormatError, without_control_characters};

/// At most this many broken lines are skipped. A file with more is treated as damaged, not as mistyped.
const MAX_BROKEN_LINES: usize = 10;
/// The marker that accompanies every character added by a repair, so that the repair can be found and undone.
const REPAIR_MARK: char = '\u{fffc}';
/// The prefix that turns a broken line into a comment.
const SKIP_PREFIX: &str = "#\u{fffc}";
/// How many lines before a reported error are searched for the line that really caused it.
const MAX_LINES_TO_LOOK_BACK: usize = 20;
/// The quotes that a repair puts around an unquoted value.
const OPEN_QUOTE: &str = "\"\u{fffc}";
const CLOSE_QUOTE: &str = "\u{fffc}\"";

/// Parses TOML, skipping each line that is not valid. Also returns the line number and the error message of each
/// skipped line.
pub(super) fn parse_around_broken_lines(
    text: &str,
) -> Result<(DocumentMut, Vec<(usize, String)>), FormatError> {
    // TOML does not accept a lone carriage return, so every line ending becomes a line feed.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut lines: Vec<String> = text
        .lines()
        .map(with_plain_spaces)
        .map(|line| quote_bare_value(&line).unwrap_or(line) + "\n")
        .collect();
    let mut broken: Vec<(usize, String)> = Vec::new();
    loop {
        let text = lines.concat();
        let error = match text.parse::<DocumentMut>() {
            Ok(document) => return Ok((document, broken)),
            Err(error) => error,
        };
        let index = find_broken_line(&lines, &text, &error);
        let line = &lines[index];
        let cause = format!("{} ({})", undo_repairs(line).trim(), error.message());
        broken.push((index + 1, without_control_characters(&cause)));

        let was_already_skipped = line.starts_with(SKIP_PREFIX);
        // A broken section heading cannot be skipped, because its settings would then be read into the previous
        // section.
        let is_heading = line.trim_start().starts_with('[');
        if broken.len() > MAX_BROKEN_LINES || was_already_skipped || is_heading {
            let (number, cause) = &broken[0];
            return Err(FormatError::at(format!("line {number}"), cause));
        }
        lines[index].insert_str(0, SKIP_PREFIX);
    }
}

/// Returns the index of the line that caused `error`. `text` is all of `lines` joined together.
fn find_broken_line(lines: &[String], text: &str, error: &toml_edit::TomlError) -> usize {
    let offset = error
        .span()
        .map_or(0, |span| span.start)
        .min(text.len().saturating_sub(1));
    let reported = text.as_bytes()[..offset]
        .iter()
        .filter(|&&byte| byte == b'\n')
        .count();
    // The parser notices an unclosed bracket only some lines later, so the reported line may be correct. Find the
    // longest run of lines from the top of the file that parses, and blame the next line.
    (reported.saturating_sub(MAX_LINES_TO_LOOK_BACK)..=reported)
        .rfind(|&end| lines[..end].concat().parse::<DocumentMut>().is_ok())
        .unwrap_or(reported)
}

/// Replaces no-break and full-width spaces, which come from web pages and input methods, with ordinary spaces. A line
/// that is already valid TOML is left alone, because such spaces can then only be inside a string or a comment.
fn with_plain_spaces(line: &str) -> String {
    let plain = line.replace(['\u{a0}', '\u{3000}'], " ");
    if plain == line || line.parse::<DocumentMut>().is_err() {
        plain
    } else {
        line.into()
    }
}

/// Puts quotes around an unquoted value that TOML would reject, such as `True` or `zh`. Returns `None` if the line
/// needs no such repair.
fn quote_bare_value(line: &str) -> Option<String> {
    let (key, rest) = line.split_once('=').filter(|(key, _)| !key.contains('#'))?;
    let value = rest.split('#').next()?.trim();
    let is_bare = !value.is_empty() && !value.contains(['"', '\'', '\\', '[', ']', '{', '}']);
    if !is_bare || value.parse::<Value>().is_ok() {
        return None;
    }
    let quoted = format!("{OPEN_QUOTE}{value}{CLOSE_QUOTE}");
    Some(format!("{key}={}", rest.replacen(value, &quoted, 1)))
}

/// Returns a string value without any spaces, repair markers or curly quotes around it.
pub(super) fn trim_value(text: &str) -> &str {
    text.trim_matches([REPAIR_MARK, ' ', '“', '”', '‘', '’'])
}

/// Removes every marked repair from `text`, which restores the lines as the player typed them.
pub(super) fn undo_repairs(text: &str) -> String {
    text.replace(SKIP_PREFIX, "")
        .replace(OPEN_QUOTE, "")
        .replace(CLOSE_QUOTE, "")
}
