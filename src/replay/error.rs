//! Defines the error for a file that cannot be used, and makes its message readable and safe to show.

use crate::rules::OutOfRange;

/// The reason that a file cannot be used, worded so that a person can act on it.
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
    /// Creates an error with this message. The message may quote the file, so its control characters are escaped.
    pub fn invalid(cause: impl ToString) -> Self {
        Self::Invalid(without_control_characters(&cause.to_string()))
    }

    /// Creates an error about one place in the file, such as `players[0].start.board`.
    pub fn at(place: impl std::fmt::Display, cause: impl std::fmt::Display) -> Self {
        Self::invalid(format!("{place}: {cause}"))
    }
}

impl From<OutOfRange> for FormatError {
    fn from(cause: OutOfRange) -> Self {
        Self::invalid(cause)
    }
}

/// Rewords a serde error for people who do not know Rust, replacing terms such as "variant" and "u32".
pub fn in_plain_words(error: impl ToString) -> String {
    let mut message = error.to_string().replace("unknown variant", "unknown name");
    for type_name in ["u8", "i16", "u32", "u64"] {
        message = message.replace(
            &format!("expected {type_name}"),
            "expected a whole number within its range",
        );
    }
    message
}

/// Makes text from a file safe to print. Characters that could control a terminal are escaped, and the middle of a very
/// long text is cut out.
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
    shown.into_iter().collect()
}
