//! Patterns, which stand for many queues: `I,*p4` is an I and then any four different pieces.
//!
//! A pattern may have several alternatives, each on a line of its own or after a `;`.

use std::{iter::Peekable, str::FromStr};

use super::{
    cells::bits,
    forks::{self, Fork},
    packing::Supply,
};
use crate::rules::Piece;

/// One bit for each piece.
pub type PieceSet = u8;

const ALL: PieceSet = 0x7f;
/// The start of a fumen's quiz, `#Q=[hold](current)queue`.
const QUIZ: &str = "#Q=";
/// A pattern that comes from a file saved on Windows may begin with this.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// A place in the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    From(PieceSet),
    /// One of the pieces that the draw before this one left.
    FromTheRest,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// There is at least one, and all have the same length.
    alternatives: Vec<Vec<Draw>>,
    forks: Vec<Fork>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatternError {
    #[error("it is empty")]
    Empty,
    #[error("it has {0:?} where a piece letter, \"*\" or \"[\" belongs")]
    Unexpected(char),
    #[error("a \"[\" is not closed")]
    Unclosed,
    #[error("a \"[…]\" leaves no piece")]
    NoPiece,
    #[error("a \"[…]\" has {0} twice")]
    Repeated(char),
    #[error("\"p\" needs a number from 1 to {0}, the pieces that it draws from")]
    BadCount(u32),
    #[error("it has more than {} pieces", Pattern::MAX_PIECES)]
    TooLong,
    #[error("it has more than {} queues", Pattern::MAX_QUEUES)]
    TooMany,
    #[error("it has too many alternatives")]
    TooManyAlternatives,
    #[error("it has alternatives of {0} and of {1} pieces, and all must be equally long")]
    Uneven(usize, usize),
}

impl Pattern {
    pub const MAX_PIECES: usize = 100;
    /// It admits `*p7,*p4`, the first eleven pieces of a game.
    pub const MAX_QUEUES: u64 = 5_000_000;

    /// The pattern of just this queue.
    pub fn of(queue: &[Piece]) -> Self {
        let draws = queue.iter().map(|&piece| Draw::From(1 << piece as u8));
        let alternatives = vec![draws.collect()];
        Self {
            forks: forks::of(&alternatives).expect("one queue is few alternatives"),
            alternatives,
        }
    }

    /// Every queue that it stands for.
    pub fn expand(&self) -> Vec<Vec<Piece>> {
        let mut queues = vec![(Vec::new(), self.root())];
        for _ in 0..self.pieces() {
            for (queue, fork) in std::mem::take(&mut queues) {
                for piece in bits(fork.next.into()) {
                    let mut longer = queue.clone();
                    longer.push(Piece::ALL[piece as usize]);
                    queues.push((longer, self.after(fork, piece)));
                }
            }
        }
        queues.into_iter().map(|(queue, _)| queue).collect()
    }

    /// The length of each of its queues.
    pub fn pieces(&self) -> usize {
        self.alternatives[0].len()
    }

    /// How many different queues it stands for.
    pub fn queues(&self) -> u64 {
        self.root().queues
    }

    pub(super) fn root(&self) -> &Fork {
        &self.forks[0]
    }

    pub(super) fn after(&self, fork: &Fork, piece: u32) -> &Fork {
        &self.forks[fork.after[piece as usize] as usize]
    }

    /// The most of each piece that a queue can have among its first so many.
    pub(super) fn supply(&self, pieces: usize) -> Supply {
        let most_of = |piece: usize| {
            let offers_it = |draw: &&Draw| matches!(draw, Draw::From(set) if set & 1 << piece != 0);
            let count_in = |draws: &Vec<Draw>| draws.iter().take(pieces).filter(offers_it).count();
            self.alternatives.iter().map(count_in).max().unwrap_or(0) as u8
        };
        std::array::from_fn(most_of)
    }
}

impl FromStr for Pattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Self, PatternError> {
        let mut alternatives = Vec::new();
        for line in text.trim_start_matches(BYTE_ORDER_MARK).split(['\n', '\r']) {
            for alternative in without_comment(line).split(';') {
                alternatives.push(read_alternative(alternative)?);
            }
        }
        alternatives.retain(|draws| !draws.is_empty());
        let length = alternatives.first().ok_or(PatternError::Empty)?.len();
        if let Some(other) = alternatives.iter().find(|draws| draws.len() != length) {
            return Err(PatternError::Uneven(length, other.len()));
        }
        let pattern = Self {
            forks: forks::of(&alternatives)?,
            alternatives,
        };
        if pattern.queues() > Self::MAX_QUEUES {
            return Err(PatternError::TooMany);
        }
        Ok(pattern)
    }
}

/// A comment runs from a `#` to the end of its line, unless that `#` begins a quiz.
fn without_comment(line: &str) -> &str {
    let mut hashes = line.match_indices('#').map(|(index, _)| index);
    match hashes.find(|&index| !line[index..].starts_with(QUIZ)) {
        Some(comment) => &line[..comment],
        None => line,
    }
}

fn read_alternative(text: &str) -> Result<Vec<Draw>, PatternError> {
    // Windows' command prompt passes single quotes on to the program.
    let text = text.trim().trim_matches('\'');
    match text.strip_prefix(QUIZ) {
        // The held piece comes first, which allows the same orders as having it in hold.
        Some(quiz) => read_draws(&quiz.replace(['[', ']', '(', ')'], "")),
        None => read_draws(text),
    }
}

fn read_draws(text: &str) -> Result<Vec<Draw>, PatternError> {
    let mut letters = text.chars().filter(|it| !it.is_whitespace()).peekable();
    let mut draws = Vec::new();
    while let Some(first) = letters.next() {
        let set = match first {
            ',' => continue,
            '*' => ALL,
            '[' => read_set(&mut letters)?,
            letter => piece_bit(letter)?,
        };
        let count = read_count(&mut letters, set.count_ones())?;
        draws.push(Draw::From(set));
        draws.extend((1..count).map(|_| Draw::FromTheRest));
        if draws.len() > Pattern::MAX_PIECES {
            return Err(PatternError::TooLong);
        }
    }
    Ok(draws)
}

fn piece_bit(letter: char) -> Result<PieceSet, PatternError> {
    let piece = Piece::from_letter(letter).ok_or(PatternError::Unexpected(letter))?;
    Ok(1 << piece as u8)
}

/// Reads what follows a `[`.
fn read_set(letters: &mut Peekable<impl Iterator<Item = char>>) -> Result<PieceSet, PatternError> {
    let inverse = letters.next_if_eq(&'^').map_or(0, |_| ALL);
    let mut set = 0;
    loop {
        match letters.next().ok_or(PatternError::Unclosed)? {
            ']' if set == inverse => return Err(PatternError::NoPiece),
            ']' => return Ok(set ^ inverse),
            letter if set & piece_bit(letter)? != 0 => return Err(PatternError::Repeated(letter)),
            letter => set |= piece_bit(letter)?,
        }
    }
}

/// Reads how many pieces to draw from a set of `size`.
fn read_count(
    letters: &mut Peekable<impl Iterator<Item = char>>,
    size: u32,
) -> Result<u32, PatternError> {
    match letters.next_if(|letter| matches!(letter, '!' | 'p' | 'P')) {
        None => Ok(1),
        Some('!') => Ok(size),
        Some(_) => {
            let digits: String =
                std::iter::from_fn(|| letters.next_if(char::is_ascii_digit)).collect();
            let count = digits.parse().ok().filter(|it| (1..=size).contains(it));
            count.ok_or(PatternError::BadCount(size))
        }
    }
}
