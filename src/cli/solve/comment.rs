//! Reads the solver's options from the comment of a fumen page, as the solution-finder tool does.
//!
//! The comment is either a height followed by options, such as `4 -p *p7 -H no`, or a quiz, which is fumen's notation
//! for a held piece and a queue.

use crate::{
    coach::{FumenPage, Quiz},
    rules::Piece,
    solver::HoldSlot,
};

/// The options in a comment. Their values are parsed only when they are needed, so that a bad value does no harm if the
/// command line overrides it.
#[derive(Default)]
pub(super) struct CommentOptions {
    height: Option<String>,
    hold: Option<String>,
    patterns: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum CommentError {
    #[error("the fumen's comment gives the height {0:?}, which is no number; give --height")]
    Height(String),
    #[error("the fumen's comment gives hold as {0:?}; give --hold or --no-hold")]
    Hold(String),
    #[error("the fumen's comment asks for {0:?}, and the solver has only soft drop and SRS")]
    Movement(String),
}

impl CommentOptions {
    /// Reads the options from a page's comment. It ignores ordinary words, and any of solution-finder's options that
    /// would not change the result.
    pub fn from_page(page: &FumenPage) -> Result<Self, CommentError> {
        let mut options = Self::default();
        if let Some(quiz) = Quiz::read(page.comment.trim()) {
            let remaining = pieces_after_page(&quiz, page);
            options.patterns.push(Piece::letters(&remaining));
            return Ok(options);
        }
        // A pattern may have a space after a comma, and an option may be written as `--hold=no`.
        let comment = page.comment.replace(", ", ",").replace('=', " ");
        let words: Vec<&str> = comment.split_whitespace().collect();
        if let Some(&first) = words.first()
            && first.chars().all(|letter| letter.is_ascii_digit())
        {
            options.height = Some(first.into());
        }
        for pair in words.windows(2) {
            options.read_option(pair[0], pair[1].trim_matches('"'))?;
        }
        Ok(options)
    }

    /// Stores `value` if `name` is a known option. Fails if the option asks for a kind of movement that the solver does
    /// not have.
    fn read_option(&mut self, name: &str, value: &str) -> Result<(), CommentError> {
        let word = value.to_ascii_lowercase();
        match (name, word.as_str()) {
            ("-c" | "--clear-line", _) => self.height = Some(value.into()),
            ("-H" | "--hold", _) => self.hold = Some(word),
            ("-p" | "--patterns", _) => self.patterns.push(value.into()),
            ("-d" | "--drop", "soft" | "softdrop") | ("-K" | "--kicks", "srs" | "default") => {}
            ("-d" | "--drop" | "-K" | "--kicks", _) => {
                return Err(CommentError::Movement(format!("{name} {value}")));
            }
            _ => {}
        }
        Ok(())
    }

    pub fn height(&self) -> Result<Option<u32>, CommentError> {
        let Some(text) = &self.height else {
            return Ok(None);
        };
        let height = text
            .parse()
            .map_err(|_| CommentError::Height(text.clone()))?;
        Ok(Some(height))
    }

    pub fn hold(&self) -> Result<HoldSlot, CommentError> {
        match self.hold.as_deref().unwrap_or("use") {
            "use" | "yes" | "y" | "true" | "t" | "on" | "ok" | "allow" | "enable" => {
                Ok(HoldSlot::Empty)
            }
            "avoid" | "no" | "n" | "false" | "f" | "off" | "ng" | "disable" => Ok(HoldSlot::Off),
            other => Err(CommentError::Hold(other.into())),
        }
    }

    /// Returns the pattern of queues that the comment gives, if any. Several `-p` options are joined as alternatives.
    pub fn pattern(&self) -> Option<String> {
        (!self.patterns.is_empty()).then(|| self.patterns.join("\n"))
    }
}

/// A quiz is fumen's notation for a held piece and a queue. This returns all its pieces as one queue, with the held
/// piece first. Starting that queue with an empty hold allows the same piece orders as the quiz does.
pub(super) fn pieces_of(quiz: &Quiz) -> Vec<Piece> {
    [quiz.hold.as_slice(), &quiz.queue].concat()
}

/// A quiz is fumen's notation for a held piece and a queue. Returns the quiz's pieces that are left after this page. If
/// the page locks a piece, the quiz still lists it as the held or the current piece, so this function removes it.
fn pieces_after_page(quiz: &Quiz, page: &FumenPage) -> Vec<Piece> {
    let mut pieces = pieces_of(quiz);
    if let Some(placement) = page.piece
        && page.locks
        && let Some(index) = pieces
            .iter()
            .take(2)
            .position(|&piece| piece == placement.piece)
    {
        pieces.remove(index);
    }
    pieces
}
