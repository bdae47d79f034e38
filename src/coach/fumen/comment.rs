//! Comments: text as JavaScript's `escape()` writes it, four characters to five digits.

use super::{
    FumenError,
    digits::{Reader, Writer},
    link::hex,
};

const BASE: usize = 96;
/// The most that a length of two digits can say.
const MAX_LENGTH: usize = 4095;

pub fn read(reader: &mut Reader) -> Result<String, FumenError> {
    let length = reader.take(2)?;
    let mut escaped = Vec::new();
    while escaped.len() < length {
        let four = reader.take(5)?;
        escaped.extend((0..4).map(|place| (four / BASE.pow(place) % BASE) as u8 + b' '));
    }
    Ok(unescape(&escaped[..length]))
}

pub fn write(comment: &str, page: usize, writer: &mut Writer) -> Result<(), FumenError> {
    let escaped = escape(comment);
    if escaped.len() > MAX_LENGTH {
        return Err(FumenError::CommentTooLong { page });
    }
    writer.put(escaped.len(), 2);
    for four in escaped.as_bytes().chunks(4) {
        let value = (four.iter()).rfold(0, |value, byte| value * BASE + usize::from(byte - b' '));
        writer.put(value, 5);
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
            let unit = hex(rest.strip_prefix(prefix)?.get(..digits)?)?;
            Some((unit, prefix.len() + digits))
        };
        let (unit, length) = (escaped(b"%u", 4).or(escaped(b"%", 2))).unwrap_or((first.into(), 1));
        units.push(unit);
        rest = &rest[length..];
    }
    String::from_utf16_lossy(&units)
}
