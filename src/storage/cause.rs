//! Turns file errors into translatable phrases, which notices show as the cause of a problem.

use super::StoreError;
use crate::{replay::FormatError, text::Phrase};

const BYTES_PER_MEBIBYTE: u64 = 1024 * 1024;

/// Returns a phrase that tells the player why a file could not be parsed.
pub fn describe_format_error(error: &FormatError) -> Phrase {
    match error {
        FormatError::TooLarge { limit } => {
            Phrase::new("cause-too-large").with("mebibytes", limit / BYTES_PER_MEBIBYTE)
        }
        FormatError::Newer { found, .. } => Phrase::new("cause-newer").with("version", *found),
        FormatError::Invalid(detail) => {
            Phrase::new("cause-invalid").with("detail", detail.as_str())
        }
    }
}

impl StoreError {
    /// Returns a phrase that tells the player why a file could not be read or written.
    pub fn cause(&self) -> Phrase {
        match self {
            Self::Full => Phrase::new("cause-full"),
            Self::Denied => Phrase::new("cause-denied"),
            Self::Other(detail) => Phrase::new("cause-other").with("detail", detail.as_str()),
        }
    }
}
