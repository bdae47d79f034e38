//! Parses patterns. A pattern stands for many queues: `I,*p4` is an I followed by any four different pieces.
//!
//! A pattern may have several alternatives, each on a line of its own or after a `;`.

use std::{iter::Peekable, str::FromStr};

use super::{
    cells::bits,
    forks::{self, Fork},
    packing::Supply,
};
use crate::rules::Piece;

/// A set of pieces, with one bit for each of the seven.
pub type PieceSet = u8;

const ALL: PieceSet = 0x7f;
/// The prefix of a quiz, which is how a fumen (a shared board diagram) writes a queue: `#Q=[hold](current)queue`.
const QUIZ: &str = "#Q=";
/// An invisible character that Windows programs may put at the start of a text file. A pattern that is read from such a
/// file begins with it.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// A pattern such as `T,*p2` describes a set of piece queues. A draw says which pieces may come at one place in those
/// queues.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    /// Any piece of this set.
    From(PieceSet),
    /// Any piece that the previous draw allowed but did not take, as for the second piece of `*p2`.
    FromTheRest,
}

/// A set of queues of equal length, written in the notation of the solution-finder tool.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// A pattern can list several alternatives, such as `I,*p4;T,*p4`. For each alternative, this holds the pieces
    /// allowed at each place in the queue. There is at least one alternative, and all have the same length.
    alternatives: Vec<Vec<Draw>>,
    /// The pattern's queues as a graph, in which each path from the root is one queue. The root is the first node.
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
    /// The most queues that a pattern may stand for. This is enough for `*p7,*p4`, the first eleven pieces of a game.
    pub const MAX_QUEUES: u64 = 5_000_000;

    /// Creates a pattern that stands for this one queue.
    pub fn of(queue: &[Piece]) -> Self {
        let draws = queue.iter().map(|&piece| Draw::From(1 << piece as u8));
        let alternatives = vec![draws.collect()];
        Self {
            forks: forks::build_graph(&alternatives).expect("one queue is few alternatives"),
            alternatives,
        }
    }

    /// Lists every queue that the pattern stands for.
    pub fn expand(&self) -> Vec<Vec<Piece>> {
        let mut queues = vec![(Vec::new(), self.root())];
        for _ in 0..self.queue_length() {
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

    /// Returns the number of pieces in each of the pattern's queues.
    pub fn queue_length(&self) -> usize {
        self.alternatives[0].len()
    }

    /// Returns how many different queues the pattern stands for.
    pub fn queue_count(&self) -> u64 {
        self.root().queues
    }

    pub(super) fn root(&self) -> &Fork {
        &self.forks[0]
    }

    /// The pattern's queues are stored as a graph, whose nodes are called forks. Returns the node that follows `fork`
    /// when the piece with index `piece` comes next.
    pub(super) fn after(&self, fork: &Fork, piece: u32) -> &Fork {
        &self.forks[fork.after[piece as usize] as usize]
    }

    /// Returns an upper limit for each of the seven pieces. No queue of this pattern has more copies of that piece in
    /// its first `pieces` places.
    pub(super) fn supply(&self, pieces: usize) -> Supply {
        let most_of = |piece: usize| {
            let offers_it =
                |draw: &&Draw| matches!(draw, Draw::From(set) if set & (1 << piece) != 0);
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
            forks: forks::build_graph(&alternatives)?,
            alternatives,
        };
        if pattern.queue_count() > Self::MAX_QUEUES {
            return Err(PatternError::TooMany);
        }
        Ok(pattern)
    }
}

/// Removes the comment from a line. A comment runs from a `#` to the end of the line. The exception is `#Q=`, which
/// starts a queue written in the notation of fumen board diagrams.
fn without_comment(line: &str) -> &str {
    let mut hashes = line.match_indices('#').map(|(index, _)| index);
    match hashes.find(|&index| !line[index..].starts_with(QUIZ)) {
        Some(comment) => &line[..comment],
        None => line,
    }
}

fn read_alternative(text: &str) -> Result<Vec<Draw>, PatternError> {
    // The Windows command prompt does not remove single quotes from an argument, so they are removed here.
    let text = text.trim().trim_matches('\'');
    match text.strip_prefix(QUIZ) {
        // Fumen board diagrams write a queue as `#Q=[hold](current)queue`, which they call a quiz. Removing the
        // brackets gives a plain queue that starts with the held piece. That queue can be played in the same orders as
        // the original.
        Some(quiz) => read_draws(&quiz.replace(['[', ']', '(', ')'], "")),
        None => read_draws(text),
    }
}

fn read_draws(text: &str) -> Result<Vec<Draw>, PatternError> {
    let mut letters = text
        .chars()
        .filter(|letter| !letter.is_whitespace())
        .peekable();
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

/// Reads a set of pieces such as `[SZ]` or `[^TI]`, after its opening bracket.
fn read_set(letters: &mut Peekable<impl Iterator<Item = char>>) -> Result<PieceSet, PatternError> {
    let is_negated = letters.next_if_eq(&'^').is_some();
    let inverse = if is_negated { ALL } else { 0 };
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

/// Reads how many pieces to draw from a set of `size` pieces: `!` means all of them, `p3` means three, and no suffix
/// means one.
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
            let count = digits
                .parse()
                .ok()
                .filter(|count| (1..=size).contains(count));
            count.ok_or(PatternError::BadCount(size))
        }
    }
}
