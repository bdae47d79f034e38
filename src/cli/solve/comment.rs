//! The options in a fumen page's comment, as solution-finder reads them: `4 -p *p7 -H no`, or a quiz.

use crate::{
    coach::{FumenPage, Quiz},
    rules::Piece,
    solver::Hold,
};

/// The values are kept as written, since one that the command line overrides may be anything.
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
    /// Words that are no option, and options that cannot change a count, are ignored.
    pub fn of(page: &FumenPage) -> Result<Self, CommentError> {
        let mut options = Self::default();
        if let Some(quiz) = Quiz::read(page.comment.trim()) {
            let left = pieces_after_the_page(&quiz, page);
            options.patterns.push(Piece::letters(&left));
            return Ok(options);
        }
        // A pattern may have a space after a comma, and an option may be written as `--hold=no`.
        let comment = page.comment.replace(", ", ",").replace('=', " ");
        let words = Vec::from_iter(comment.split_whitespace());
        if let Some(&first) = words.first()
            && first.chars().all(|letter| letter.is_ascii_digit())
        {
            options.height = Some(first.into());
        }
        for pair in words.windows(2) {
            options.take(pair[0], pair[1].trim_matches('"'))?;
        }
        Ok(options)
    }

    fn take(&mut self, name: &str, value: &str) -> Result<(), CommentError> {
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

    pub fn hold(&self) -> Result<Hold, CommentError> {
        match self.hold.as_deref().unwrap_or("use") {
            "use" | "yes" | "y" | "true" | "t" | "on" | "ok" | "allow" | "enable" => {
                Ok(Hold::Empty)
            }
            "avoid" | "no" | "n" | "false" | "f" | "off" | "ng" | "disable" => Ok(Hold::Off),
            other => Err(CommentError::Hold(other.into())),
        }
    }

    /// Each `-p` is an alternative of one pattern.
    pub fn pattern(&self) -> Option<String> {
        (!self.patterns.is_empty()).then(|| self.patterns.join("\n"))
    }
}

/// A quiz as a queue. The held piece comes first, which allows the same orders as having it in hold.
pub(super) fn pieces_of(quiz: &Quiz) -> Vec<Piece> {
    [quiz.hold.as_slice(), &quiz.queue].concat()
}

/// A page's quiz still lists the piece that locks on that page, as one of its first two.
fn pieces_after_the_page(quiz: &Quiz, page: &FumenPage) -> Vec<Piece> {
    let mut pieces = pieces_of(quiz);
    if let Some(placement) = page.piece
        && page.locks
        && let Some(index) = pieces.iter().take(2).position(|&it| it == placement.piece)
    {
        pieces.remove(index);
    }
    pieces
}
