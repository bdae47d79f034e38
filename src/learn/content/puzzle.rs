//! Reads and writes a puzzle's code: the single line of text that stands for the puzzle, both in
//! `puzzles.txt` and in a link.
//!
//! A code has six parts, separated by `-`: the goal, the difficulty, the waiting garbage, the
//! queue, the board from the top down, and one solution.

use std::fmt;

use super::{Ending, Objective, Task};
use crate::{
    bot::{Bitboard, Generator, MoveLimits, PieceMove},
    rules::{Field, Piece, Placement, RuleSet, Shapes},
};

const PARAMETER: &str = "puzzle=";
/// A puzzle's text code has several parts, separated by `-`. These are the indexes of the difficulty and of the
/// solution.
const DIFFICULTY_PART: usize = 1;
const SOLUTION_PART: usize = 5;
const CHARACTERS_PER_MOVE: usize = 4;
const FNV_OFFSET_BASIS: u32 = 0x811c_9dc5;
const FNV_PRIME: u32 = 0x0100_0193;

/// The kind of skill that a puzzle tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum PuzzleTheme {
    TSpin,
    PerfectClear,
    Combo,
    Dig,
    Survive,
}

impl PuzzleTheme {
    pub const ALL: [Self; 5] = [
        Self::TSpin,
        Self::PerfectClear,
        Self::Combo,
        Self::Dig,
        Self::Survive,
    ];

    pub const fn of(objective: Objective) -> Option<Self> {
        match objective {
            Objective::Spin(_) => Some(Self::TSpin),
            Objective::PerfectClear => Some(Self::PerfectClear),
            Objective::Combo(_) => Some(Self::Combo),
            Objective::Dig => Some(Self::Dig),
            Objective::Survive => Some(Self::Survive),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub task: Task,
    /// The puzzle's difficulty, on the same scale as the player's puzzle rating.
    pub difficulty: u32,
    /// One sequence of moves that solves the puzzle. Any other solution counts as well.
    pub solution: Vec<PieceMove>,
}

impl Puzzle {
    /// A puzzle is written as a one-line text code. Codes longer than this many bytes are rejected.
    pub const MAX_LENGTH: usize = 400;

    /// Returns whether `text` seems to contain a link to a puzzle.
    pub fn has_link_in(text: &str) -> bool {
        text.contains(PARAMETER)
    }

    /// Reads the puzzle in a link. The link may have other text around it.
    pub fn from_link(text: &str) -> Option<Self> {
        let (_, after_parameter) = text.split_once(PARAMETER)?;
        let is_in_code =
            |character: char| character.is_ascii_alphanumeric() || "-_".contains(character);
        let code = after_parameter
            .split(|character| !is_in_code(character))
            .next()?;
        Self::read(code)
    }

    /// Returns the query string that turns a site's address into a link to this puzzle.
    pub fn query(&self) -> String {
        format!("?{PARAMETER}{self}")
    }

    /// Reads only the theme and the difficulty from a puzzle's code, which is much faster than
    /// [`Self::read`].
    pub fn read_header(code: &str) -> Option<(PuzzleTheme, u32)> {
        let mut parts = code.split('-');
        let objective = parts.next()?.parse().ok()?;
        let difficulty = parts.next()?.parse().ok()?;
        Some((PuzzleTheme::of(objective)?, difficulty))
    }

    /// Reads a puzzle's code. Returns `None` if the code is malformed, or if its solution does not
    /// solve it.
    pub fn read(code: &str) -> Option<Self> {
        if code.len() > Self::MAX_LENGTH {
            return None;
        }
        let parts: Vec<_> = code.split('-').collect();
        let [goal, rating, incoming, queue, board, moves] = parts[..] else {
            return None;
        };
        let mut task = Task::new(
            goal.parse().ok()?,
            read_board(board)?,
            Piece::parse_all(queue).ok()?,
        );
        task.incoming = incoming.parse::<u8>().ok()?.into();
        let solution = read_solution(moves, &task)?;
        Some(Self {
            task,
            difficulty: rating.parse::<u16>().ok()?.into(),
            solution,
        })
    }

    /// Returns the id under which the player's progress on a puzzle is stored. `code` is the puzzle written as one line
    /// of text. The id stays the same if the puzzle's difficulty or solution changes.
    pub fn id_of(code: &str) -> String {
        // The hash is FNV-1a, because the standard library's hash may change between Rust versions.
        let mut hash = FNV_OFFSET_BASIS;
        for (index, part) in code.split('-').enumerate() {
            if index == DIFFICULTY_PART || index == SOLUTION_PART {
                continue;
            }
            for byte in part.bytes() {
                hash = (hash ^ u32::from(byte)).wrapping_mul(FNV_PRIME);
            }
        }
        format!("{hash:08x}")
    }

    pub fn id(&self) -> String {
        Self::id_of(&self.to_string())
    }
}

/// Parses the board part of a puzzle's text code, in which `_` is an empty cell. Returns `None` if the board is
/// malformed or its stack is higher than the field.
fn read_board(board: &str) -> Option<Field> {
    let empty = RuleSet::default().empty_field();
    let board = board.replace('_', ".");
    let rows: Vec<_> = board
        .as_bytes()
        .chunks(empty.width() as usize)
        .map(String::from_utf8_lossy)
        .collect();
    let field = empty.with_rows(&rows).ok()?;
    (field.stack_height() <= field.height()).then_some(field)
}

/// Parses the solution part of a puzzle's text code. Returns `None` unless every piece can be steered to its place and
/// the last move solves the task.
fn read_solution(moves: &str, task: &Task) -> Option<Vec<PieceMove>> {
    let mut generator = Generator::new(&RuleSet::default(), MoveLimits::PROTOCOL);
    let mut task = task.clone();
    let mut solution = Vec::new();
    let mut ending = None;
    for code in moves.as_bytes().chunks(CHARACTERS_PER_MOVE) {
        if ending.is_some() {
            return None;
        }
        let wanted = read_placement(code)?;
        let (placement, spin) = generator.placement_covering(
            &Bitboard::from_field(&task.field),
            wanted.piece,
            wanted.cells(),
        )?;
        let (piece_in_play, _) = task.pieces().choices()[0]?;
        let played = PieceMove {
            placement,
            spin,
            hold: placement.piece != piece_in_play,
        };
        ending = task.play(played);
        solution.push(played);
    }
    (ending == Some(Ending::Solved)).then_some(solution)
}

/// Reads one move of a solution: a piece's letter, and then one digit each for its rotation state,
/// its column and its row. The row is in base 36.
fn read_placement(code: &[u8]) -> Option<Placement> {
    let [piece, rotation, x, y] = <[u8; CHARACTERS_PER_MOVE]>::try_from(code)
        .ok()?
        .map(char::from);
    Some(Placement {
        rotation: rotation.to_digit(4)? as u8,
        ..Placement::new(
            Shapes::Modern,
            Piece::from_letter(piece)?,
            x.to_digit(10)? as i32,
            y.to_digit(36)? as i32,
        )
    })
}

impl fmt::Display for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Task {
            objective,
            incoming,
            field,
            queue,
            ..
        } = &self.task;
        let queue = Piece::letters(queue);
        let board = field.to_rows().concat().replace('.', "_");
        write!(
            formatter,
            "{objective}-{}-{incoming}-{queue}-{board}-",
            self.difficulty
        )?;
        for chosen in &self.solution {
            let Placement {
                piece,
                rotation,
                x,
                y,
                ..
            } = chosen.placement;
            let y = char::from_digit(y as u32, 36).ok_or(fmt::Error)?;
            write!(formatter, "{}{rotation}{x}{y}", piece.letter())?;
        }
        Ok(())
    }
}
