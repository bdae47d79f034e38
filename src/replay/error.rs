//! Why a file cannot be used.

use crate::rules::OutOfRange;

/// The cause, in words that a person can act on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    #[error("the file is larger than the limit of {} MiB", .limit >> 20)]
    TooLarge { limit: u64 },
    #[error(
        "the file has format version {found}, and this Minofall reads up to {known}; update Minofall"
    )]
    Newer { found: u64, known: u64 },
    #[error("{0}")]
    Invalid(String),
}

impl FormatError {
    /// A cause that may quote the file.
    pub fn invalid(cause: impl ToString) -> Self {
        Self::Invalid(without_control_characters(&cause.to_string()))
    }

    /// A cause at a place in the file, such as `players[0].start.board`.
    pub fn at(place: impl std::fmt::Display, cause: impl std::fmt::Display) -> Self {
        Self::invalid(format!("{place}: {cause}"))
    }
}

impl From<OutOfRange> for FormatError {
    fn from(cause: OutOfRange) -> Self {
        Self::invalid(cause)
    }
}

/// Serde's complaint about a value, without Rust's words for things.
pub fn in_plain_words(complaint: impl ToString) -> String {
    let plain = complaint
        .to_string()
        .replace("unknown variant", "unknown name");
    ["u8", "i16", "u32", "u64"]
        .iter()
        .fold(plain, |plain, kind| {
            plain.replace(
                &format!("expected {kind}"),
                "expected a whole number within its range",
            )
        })
}

/// Makes text from a file safe to show: it cannot steer a terminal, nor fill it.
pub fn without_control_characters(text: &str) -> String {
    const KEPT_AT_EACH_END: usize = 200;
    let mut shown = Vec::new();
    for character in text.chars() {
        let reorders_text = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders_text {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    if shown.len() > 2 * KEPT_AT_EACH_END {
        shown.splice(KEPT_AT_EACH_END..shown.len() - KEPT_AT_EACH_END, ['…']);
    }
    String::from_iter(shown)
}
