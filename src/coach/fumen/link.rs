//! Finds a fumen inside a link or any other text.

use super::{FumenError, grid::Version};

/// Finds the first prefix of a supported version, such as `v115@`. Returns that version and all the
/// text after the `@`.
pub fn find(text: &str) -> Result<(Version, String), FumenError> {
    let text = percent_decoded(text);
    let mut other_version = None;
    for (at, _) in text.match_indices('@') {
        let Some(&[letter, hundreds, tens, units]) = text.as_bytes()[..at].last_chunk() else {
            continue;
        };
        let number = [hundreds, tens, units];
        if !b"vmd".contains(&letter.to_ascii_lowercase()) || !number.iter().all(u8::is_ascii_digit)
        {
            continue;
        }
        let version = match &number {
            b"115" => Version::V115,
            b"110" => Version::V110,
            _ => {
                other_version.get_or_insert(text[at - 3..at].to_owned());
                continue;
            }
        };
        return Ok((version, text[at + 1..].into()));
    }
    Err(other_version.map_or(FumenError::NotFound, FumenError::Version))
}

/// Decodes the `%XX` escapes of a URL. A `+` is not turned into a space, because it is one of a
/// fumen's digits.
fn percent_decoded(text: &str) -> String {
    let mut bytes = Vec::with_capacity(text.len());
    let mut rest = text.as_bytes();
    while let Some((&first, after)) = rest.split_first() {
        if first == b'%'
            && let Some(value) = after.get(..2).and_then(parse_hex)
        {
            bytes.push(value as u8);
            rest = &after[2..];
        } else {
            bytes.push(first);
            rest = after;
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Parses up to four hexadecimal digits. `from_str_radix` is not used, because it also accepts a
/// sign.
pub fn parse_hex(digits: &[u8]) -> Option<u16> {
    digits.iter().try_fold(0, |value, &digit| {
        Some((value << 4) | char::from(digit).to_digit(16)? as u16)
    })
}
