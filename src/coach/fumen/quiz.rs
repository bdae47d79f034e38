//! Parses a quiz: a fumen comment that lists the pieces to play, as `#Q=[hold](current)queue`. A
//! `;` and an ordinary comment may follow.

use std::fmt;

use crate::rules::Piece;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quiz {
    pub hold: Option<Piece>,
    /// The piece in play, followed by the pieces that come after it.
    pub queue: Vec<Piece>,
    /// A quiz is a fumen comment that lists the pieces to play. This ordinary comment replaces it once all those pieces
    /// are used.
    pub afterwards: String,
}

impl Quiz {
    /// Parses a comment, or returns `None` if the comment is not a well-formed quiz.
    pub fn read(comment: &str) -> Option<Self> {
        let rest = comment.strip_prefix("#Q=")?;
        let (quiz, afterwards) = rest.split_once(';').unwrap_or((rest, ""));
        let quiz: String = quiz.split_whitespace().collect();
        let (hold, rest) = quiz.strip_prefix('[')?.split_once("](")?;
        let (current, later) = rest.split_once(')')?;
        let hold = Piece::parse_all(hold).ok().filter(|hold| hold.len() <= 1)?;
        Some(Self {
            hold: hold.first().copied(),
            queue: Piece::parse_all(&[current, later].concat()).ok()?,
            afterwards: afterwards.to_owned(),
        })
    }

    /// Returns the quiz that is left after `locked` is placed. If that piece cannot be played now,
    /// even with hold, no piece is used up.
    pub(super) fn after(mut self, locked: Piece) -> Self {
        let current = self.queue.first().copied();
        let piece_after_hold = self.hold.or(self.queue.get(1).copied());
        let used = if current == Some(locked) {
            1
        } else if piece_after_hold == Some(locked) {
            let was_hold_empty = self.hold.is_none();
            self.hold = current;
            if was_hold_empty {
                2
            } else {
                self.queue.len().min(1)
            }
        } else {
            0
        };
        self.queue.drain(..used);
        if self.queue.is_empty() {
            self.queue.extend(self.hold.take());
        }
        self
    }
}

impl fmt::Display for Quiz {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Some((current, later)) = self.queue.split_first() else {
            return formatter.write_str(&self.afterwards);
        };
        let hold = Piece::letters(self.hold.as_slice());
        let later = Piece::letters(later);
        write!(formatter, "#Q=[{hold}]({}){later}", current.letter())?;
        if self.afterwards.is_empty() {
            Ok(())
        } else {
            write!(formatter, ";{}", self.afterwards)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_lock_uses_up_a_piece() {
        for (before, locked, after) in [
            ("#Q=[](T)IO", Piece::T, "#Q=[](I)O"),
            ("#Q=[](T)IO", Piece::I, "#Q=[T](O)"),
            ("#Q=[S](T)IO", Piece::S, "#Q=[T](I)O"),
            ("#Q=[S](T)IO", Piece::I, "#Q=[S](T)IO"),
            ("#Q=[S](T)", Piece::T, "#Q=[](S)"),
            ("#Q=[S]()", Piece::S, ""),
            ("#Q=[] (t);well done", Piece::T, "well done"),
        ] {
            assert_eq!(Quiz::read(before).unwrap().after(locked).to_string(), after);
        }
    }

    #[test]
    fn a_broken_quiz_is_a_plain_comment() {
        for comment in ["#Q=", "#Q=[TT](I)", "#Q=[](X)", "#Q=[](T", "Q=[](T)"] {
            assert_eq!(Quiz::read(comment), None, "{comment}");
        }
    }
}
