//! Reads and writes a page's comment. The text is escaped as by JavaScript's `escape()`, and every
//! four characters are then packed into five digits.

use super::{
    FumenError,
    digits::{DigitReader, DigitWriter},
    link::parse_hex,
};

/// A fumen stores each character of a comment as a base-96 digit. The digit is the character's ASCII code minus that of
/// the space.
const BASE: usize = 96;
const CHARACTERS_PER_GROUP: usize = 4;
const DIGITS_PER_GROUP: usize = 5;
/// The number of digits that store a comment's length.
const LENGTH_DIGITS: usize = 2;
/// The largest length that fits in [`LENGTH_DIGITS`] digits.
const MAX_LENGTH: usize = 4095;

pub fn read(reader: &mut DigitReader) -> Result<String, FumenError> {
    let length = reader.take(LENGTH_DIGITS)?;
    let mut escaped = Vec::new();
    while escaped.len() < length {
        let mut group = reader.take(DIGITS_PER_GROUP)?;
        for _ in 0..CHARACTERS_PER_GROUP {
            escaped.push((group % BASE) as u8 + b' ');
            group /= BASE;
        }
    }
    Ok(unescape(&escaped[..length]))
}

pub fn write(comment: &str, page: usize, writer: &mut DigitWriter) -> Result<(), FumenError> {
    let escaped = escape(comment);
    if escaped.len() > MAX_LENGTH {
        return Err(FumenError::CommentTooLong { page });
    }
    writer.put(escaped.len(), LENGTH_DIGITS);
    for group in escaped.as_bytes().chunks(CHARACTERS_PER_GROUP) {
        let value = group
            .iter()
            .rfold(0, |value, byte| value * BASE + usize::from(byte - b' '));
        writer.put(value, DIGITS_PER_GROUP);
    }
    Ok(())
}

fn escape(text: &str) -> String {
    let escape_unit = |unit| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii_alphanumeric() || b"@*_+-./".contains(&byte) => {
            char::from(byte).to_string()
        }
        Ok(byte) => format!("%{byte:02X}"),
        Err(_) => format!("%u{unit:04X}"),
    };
    text.encode_utf16().map(escape_unit).collect()
}

fn unescape(mut rest: &[u8]) -> String {
    let mut units = Vec::new();
    while let Some(&first) = rest.first() {
        let escaped = |prefix: &[u8], digits| {
            let unit = parse_hex(rest.strip_prefix(prefix)?.get(..digits)?)?;
            Some((unit, prefix.len() + digits))
        };
        let (unit, length) = escaped(b"%u", 4)
            .or(escaped(b"%", 2))
            .unwrap_or((first.into(), 1));
        units.push(unit);
        rest = &rest[length..];
    }
    String::from_utf16_lossy(&units)
}
