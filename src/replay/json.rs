//! Reads any of the game's versioned JSON files. Errors name the place in the file that is wrong.

use std::borrow::Cow;

use serde::{Deserialize, de::DeserializeOwned};
use serde_ignored::Path;

use super::{FormatError, MAX_BYTES, in_plain_words, without_control_characters};

/// The most unknown keys that are reported for one file.
const MAX_WARNINGS: usize = 20;

/// Returns a file's text. The browser has already converted the file to UTF-8, so the web build does not need to
/// include a decoding library.
#[cfg(target_arch = "wasm32")]
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, FormatError> {
    let text = str::from_utf8(bytes).map_err(FormatError::invalid)?;
    Ok(text.trim_start_matches('\u{feff}').into())
}

/// Returns a file's text. The file is read as UTF-8, unless a byte-order mark says that it is UTF-16.
#[cfg(not(target_arch = "wasm32"))]
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, FormatError> {
    let (text, encoding, has_errors) = encoding_rs::UTF_8.decode(bytes);
    if has_errors {
        let cause = format!("the file is not {} text", encoding.name());
        return Err(FormatError::invalid(cause));
    }
    Ok(text)
}

/// Reads a JSON file whose `version` is at most `latest_version`. Returns the value, and the keys that were not
/// recognised. If the file is not valid as written, it is read again with common slips of typing corrected.
pub fn parse_json<T: DeserializeOwned>(
    bytes: &[u8],
    latest_version: u64,
) -> Result<(T, Vec<String>), FormatError> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(FormatError::TooLarge { limit: MAX_BYTES });
    }
    let text = decode(bytes)?;
    let original_error = match parse_strictly(&text, latest_version) {
        Ok(parsed) => return Ok(parsed),
        Err(error) => error,
    };
    parse_strictly(&normalise(&text), latest_version).map_err(|error| {
        // The text was parsed twice: as written, and then normalised. If the two errors differ only in letter case,
        // report the original error, because it quotes the file as it was typed.
        let is_same = error
            .to_string()
            .eq_ignore_ascii_case(&original_error.to_string());
        if is_same { original_error } else { error }
    })
}

/// Rewrites JSON as people and other programs may type it into the strict form: `"Sprint"` becomes `"sprint"`, and
/// `100.0` becomes `100`.
///
/// The values of `id` and `name` are free text, and are left alone. Every character stays in its place, so errors
/// still have the right line and column.
fn normalise(text: &str) -> String {
    let mut normalised = String::with_capacity(text.len());
    let mut is_in_string = false;
    let mut is_free_text = false;
    let mut follows_free_text_key = false;
    // Split the text after each quote mark. Apart from that final quote, each part is then either entirely inside a
    // JSON string or entirely outside.
    for part in text.split_inclusive('"') {
        if is_in_string {
            if is_free_text {
                normalised += part;
            } else {
                normalised += &part.to_ascii_lowercase();
            }
            follows_free_text_key = ["id\"", "name\""]
                .iter()
                .any(|key| part.eq_ignore_ascii_case(key));
            is_in_string = ends_with_escaped_quote(part);
        } else {
            normalised += &without_zero_fractions(part).to_ascii_lowercase();
            let between_strings =
                part.trim_matches(|letter: char| letter == '"' || letter.is_whitespace());
            is_free_text = follows_free_text_key && between_strings == ":";
            is_in_string = true;
        }
    }
    normalised
}

/// Returns whether the quote at the end of `part` follows an odd number of backslashes.
fn ends_with_escaped_quote(part: &str) -> bool {
    let backslashes = part.bytes().rev().skip(1).take_while(|&byte| byte == b'\\');
    backslashes.count() % 2 == 1
}

/// Replaces the `.0` at the end of each number with two spaces.
fn without_zero_fractions(text: &str) -> String {
    let mut pieces = text.split(".0");
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for after in pieces {
        let ends_a_number = after.starts_with([',', ']', '}', ' ', '\t', '\r', '\n']);
        result += if ends_a_number { "  " } else { ".0" };
        result += after;
    }
    result
}

/// Parses JSON as [`parse_json`] does, but without correcting typing slips such as `"Sprint"` for `"sprint"`. Use it
/// for files that only Minofall writes.
pub fn parse_strictly<T: DeserializeOwned>(
    text: &str,
    latest_version: u64,
) -> Result<(T, Vec<String>), FormatError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: Option<serde_json::Value>,
    }

    match text.trim_start().chars().next() {
        None => return Err(FormatError::invalid("the file is empty")),
        Some('{') => {}
        Some(_) => return Err(FormatError::invalid("the file is not a JSON object")),
    }
    // Check the version before parsing the rest, because a file from a newer version may have a different structure.
    let header: Versioned =
        serde_json::from_str(text).map_err(|error| FormatError::at("not valid JSON", error))?;
    let version = header
        .version
        .ok_or_else(|| FormatError::invalid("`version` is missing"))?;
    match version.as_u64() {
        Some(found) if found > latest_version => {
            return Err(FormatError::Newer {
                found,
                known: latest_version,
            });
        }
        Some(1..) => {}
        _ => {
            return Err(FormatError::invalid(
                "`version` must be a whole number from 1",
            ));
        }
    }
    let mut unknown = Vec::new();
    let mut add_unknown_key = |path: Path| {
        if unknown.len() < MAX_WARNINGS {
            unknown.push(without_control_characters(
                place(&path).trim_start_matches('.'),
            ));
        }
    };
    let mut json = serde_json::Deserializer::from_str(text);
    let deserializer = serde_ignored::Deserializer::new(&mut json, &mut add_unknown_key);
    let value = serde_path_to_error::deserialize(deserializer)
        .map_err(|error| FormatError::invalid(in_plain_words(error)))?;
    Ok((value, unknown))
}

/// Formats a path within a file as error messages write it, such as `.players[0].start`.
fn place(path: &Path) -> String {
    match path {
        Path::Root => String::new(),
        Path::Seq { parent, index } => format!("{}[{index}]", place(parent)),
        Path::Map { parent, key } => format!("{}.{key}", place(parent)),
        Path::Some { parent }
        | Path::NewtypeStruct { parent }
        | Path::NewtypeVariant { parent } => place(parent),
    }
}
