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

/// Makes text from a file safe to show: it cannot steer a terminal, nor fill it.
pub fn without_control_characters(text: &str) -> String {
    const KEPT_AT_EACH_END: usize = 200;
    let length = text.chars().count();
    let mut shown = String::new();
    for (index, character) in text.chars().enumerate() {
        let reorders_text = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if index >= KEPT_AT_EACH_END && index + KEPT_AT_EACH_END < length {
            shown.extend((index == KEPT_AT_EACH_END).then_some('…'));
        } else if character.is_control() || reorders_text {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}
