//! Defines a shape, which is a drawing of where some pieces go, and finds the orders in which they can be placed.

use std::sync::{LazyLock, OnceLock};

use super::PiecesLeft;
use crate::{
    movegen::{Bitboard, Generator, MoveLimits, PieceMove},
    rules::{Block, Field, Piece, RowSet, RuleSet, Spin},
};

type PieceCells = [(i32, i32); 4];

/// The set of a shape's pieces that are in place, with one bit for each piece.
pub type PlacedPieces = usize;

static GENERATOR: LazyLock<Generator> =
    LazyLock::new(|| Generator::new(&RuleSet::default(), MoveLimits::PROTOCOL));

/// A drawing of where some pieces go on a field.
///
/// The drawing shows the field as if no line were ever cleared, so a full row may run through the middle of a piece.
#[derive(Debug)]
pub struct DrawnShape {
    /// The field before the first piece of the shape is placed.
    pub field: Field,
    pieces: Vec<(Piece, PieceCells)>,
    /// The line clears that must happen, in order, as the piece and the number of lines. A clear by a T must be a full
    /// T-spin. `None` allows any clears.
    clears: Option<Vec<(Piece, u32)>>,
    /// The pieces that can be placed next, indexed by the set of pieces already in place. Each list is worked out on
    /// first use.
    next_pieces: Vec<OnceLock<Vec<NextPiece>>>,
}

/// A piece of a shape that can be placed next.
#[derive(Debug)]
struct NextPiece {
    /// The set of the shape's pieces that are in place after this piece has been placed.
    placed: PlacedPieces,
    by_move: PieceMove,
    clears: bool,
    /// Whether filled cells lie above the piece, so that it needs a tuck or a spin.
    is_covered: bool,
}

/// Parses a list of line clears such as "T2 I4", where each word is a piece and the number of lines that it clears.
fn parse_clears(text: &str) -> Result<Vec<(Piece, u32)>, String> {
    let parse_clear = |word: &str| {
        let (piece, lines) = word.split_at_checked(1)?;
        Some((Piece::parse_all(piece).ok()?[0], lines.parse().ok()?))
    };
    let clears: Option<_> = text.split_whitespace().map(parse_clear).collect();
    clears.ok_or(format!("{text:?} is no list of clears"))
}

/// Returns the (x, y) of every cell that has this letter, in rows that are written from the top down.
fn cells_with_letter(rows: &[String], letter: char) -> Vec<(i32, i32)> {
    let mut cells = Vec::new();
    for (y, row) in (0..).zip(rows.iter().rev()) {
        cells.extend(row.match_indices(letter).map(|(x, _)| (x as i32, y)));
    }
    cells
}

impl DrawnShape {
    /// Parses a drawing. `G` marks a cell that is already filled, and each piece letter marks the four cells of one
    /// piece. A lower-case letter marks a second piece of the same kind.
    ///
    /// `clears` lists the required line clears, as in "T2 I4".
    pub fn parse(rows: &[String], clears: Option<&str>) -> Result<Self, String> {
        let field = RuleSet::default().empty_field().with_rows(rows);
        let mut field = field.map_err(|cause| cause.to_string())?;
        let mut pieces = Vec::new();
        for piece in Piece::ALL {
            for letter in [piece.letter(), piece.letter().to_ascii_lowercase()] {
                let cells = cells_with_letter(rows, letter);
                if cells.is_empty() {
                    continue;
                }
                let Ok(cells) = PieceCells::try_from(cells) else {
                    return Err(format!("{letter} does not have four cells in {rows:?}"));
                };
                for (x, y) in cells {
                    field.set(x, y, None);
                }
                pieces.push((piece, cells));
            }
        }
        let clears = clears.map(parse_clears).transpose()?;
        Ok(Self::new(field, pieces, clears))
    }

    fn new(
        field: Field,
        pieces: Vec<(Piece, PieceCells)>,
        clears: Option<Vec<(Piece, u32)>>,
    ) -> Self {
        let next_pieces = (0..1 << pieces.len()).map(|_| OnceLock::new()).collect();
        Self {
            field,
            pieces,
            clears,
            next_pieces,
        }
    }

    pub fn mirrored(&self) -> Self {
        let mut field = self.field.clone();
        field.mirror();
        let flip = |(x, y)| (field.width() - 1 - x, y);
        let pieces = self
            .pieces
            .iter()
            .map(|(piece, cells)| (piece.mirrored(), cells.map(flip)));
        let clears = self.clears.as_ref().map(|clears| {
            clears
                .iter()
                .map(|&(piece, lines)| (piece.mirrored(), lines))
                .collect()
        });
        Self::new(field.clone(), pieces.collect(), clears)
    }

    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.pieces.iter().map(|&(piece, _)| piece)
    }

    /// Returns the required line clears in order, each as the piece and the number of lines.
    pub fn clears(&self) -> &[(Piece, u32)] {
        self.clears.as_deref().unwrap_or_default()
    }

    /// Returns the set of all the shape's pieces.
    pub const fn all_placed(&self) -> PlacedPieces {
        self.next_pieces.len() - 1
    }

    /// Lists every set of pieces that can be in place while the shape is being built. The finished shape is not
    /// included.
    pub fn stages(&self) -> Vec<PlacedPieces> {
        let mut is_reached = vec![false; self.next_pieces.len()];
        is_reached[0] = true;
        for placed in 0..self.all_placed() {
            if is_reached[placed] {
                for next in self.next_pieces(placed) {
                    is_reached[next.placed] = true;
                }
            }
        }
        (0..self.all_placed())
            .filter(|&placed| is_reached[placed])
            .collect()
    }

    /// Returns the field with the `placed` pieces drawn in, and with no row cleared.
    pub fn picture(&self, placed: PlacedPieces) -> Field {
        let mut field = self.field.clone();
        for (index, &(piece, cells)) in self.pieces.iter().enumerate() {
            if is_placed(placed, index) {
                for (x, y) in cells {
                    field.set(x, y, Some(Block::Piece(piece)));
                }
            }
        }
        field
    }

    /// Lists the shape's pieces that are not yet placed, each with its index and its cells. The cells are shifted down
    /// to allow for the rows that have already been cleared.
    pub fn remaining_pieces(
        &self,
        placed: PlacedPieces,
    ) -> impl Iterator<Item = (usize, Piece, PieceCells)> {
        let full: RowSet = self.picture(placed).clear_full_rows();
        let after_clearing = move |(x, y)| {
            let cleared_below = full.iter().filter(|&row| row < y).count();
            (x, y - cleared_below as i32)
        };
        let numbered = self.pieces.iter().enumerate();
        let remaining = numbered.filter(move |&(index, _)| !is_placed(placed, index));
        remaining.map(move |(index, &(piece, cells))| (index, piece, cells.map(after_clearing)))
    }

    /// Returns the pieces that can be placed next when the `placed` pieces are in place.
    fn next_pieces(&self, placed: PlacedPieces) -> &[NextPiece] {
        self.next_pieces[placed].get_or_init(|| self.find_next_pieces(placed))
    }

    fn find_next_pieces(&self, placed: PlacedPieces) -> Vec<NextPiece> {
        let mut field = self.picture(placed);
        let mut generator = GENERATOR.clone();
        let cleared = field.clear_full_rows().count();
        let board = Bitboard::from_field(&field);
        let mut next_pieces = Vec::new();
        for (index, piece, cells) in self.remaining_pieces(placed) {
            let Some((placement, spin)) = generator.placement_covering(&board, piece, cells) else {
                continue;
            };
            let mut board_after = board;
            let lines = board_after
                .lock(placement, field.width() as usize)
                .count_ones();
            if lines == 0 || self.allows_clear(cleared, piece, lines, spin) {
                next_pieces.push(NextPiece {
                    placed: placed | (1 << index),
                    by_move: PieceMove {
                        placement,
                        spin,
                        hold: false,
                    },
                    clears: lines > 0,
                    is_covered: !field.is_open_above(placement),
                });
            }
        }
        next_pieces
    }

    /// Returns whether this line clear is the one that the shape requires after `lines_before` lines have been cleared.
    fn allows_clear(&self, lines_before: u32, piece: Piece, lines: u32, spin: Spin) -> bool {
        let Some(clears) = &self.clears else {
            return true;
        };
        let mut total_lines = 0;
        for &(required_piece, required_lines) in clears {
            total_lines += required_lines;
            if total_lines > lines_before {
                let has_required_spin = piece != Piece::T || spin == Spin::Full;
                return piece == required_piece && lines == required_lines && has_required_spin;
            }
        }
        false
    }

    /// Returns the pieces that are in place after a move, or `None` if the move is not a valid next move in this shape.
    pub fn after(&self, placed: PlacedPieces, played: PieceMove) -> Option<PlacedPieces> {
        let matches_move = |next: &&NextPiece| {
            next.by_move.placement.sorted_cells() == played.placement.sorted_cells()
                && (!next.clears || next.by_move.spin == played.spin)
        };
        Some(self.next_pieces(placed).iter().find(matches_move)?.placed)
    }

    /// Returns moves that finish the shape, followed by a plan for the leftover pieces. `plan_the_rest` makes that
    /// plan. If it returns `None`, the shape's pieces are tried in another order.
    ///
    /// A learner will copy these moves, so they use as few tucks (moves under an overhang) as possible.
    pub fn build(
        &self,
        placed: PlacedPieces,
        pieces: PiecesLeft,
        plan_the_rest: &dyn Fn(PiecesLeft) -> Option<Vec<PieceMove>>,
    ) -> Option<Vec<PieceMove>> {
        let with_tucks = |tucks| self.build_with(tucks, placed, pieces, plan_the_rest);
        // First try with no limit on tucks (moves under an overhang). If that fails, every lower limit would fail too.
        with_tucks(self.pieces.len())?;
        (0..=self.pieces.len()).find_map(with_tucks)
    }

    /// Works like [`Self::build`], but places at most `tucks` pieces under an overhang.
    fn build_with(
        &self,
        tucks: usize,
        placed: PlacedPieces,
        pieces: PiecesLeft,
        plan_the_rest: &dyn Fn(PiecesLeft) -> Option<Vec<PieceMove>>,
    ) -> Option<Vec<PieceMove>> {
        if placed == self.all_placed() {
            return plan_the_rest(pieces);
        }
        for (hold, choice) in [false, true].into_iter().zip(pieces.choices()) {
            let Some((piece, later)) = choice else {
                continue;
            };
            for next in self.next_pieces(placed) {
                if next.by_move.placement.piece != piece {
                    continue;
                }
                let Some(tucks_left) = tucks.checked_sub(next.is_covered.into()) else {
                    continue;
                };
                if let Some(mut moves) =
                    self.build_with(tucks_left, next.placed, later, plan_the_rest)
                {
                    moves.insert(
                        0,
                        PieceMove {
                            hold,
                            ..next.by_move
                        },
                    );
                    return Some(moves);
                }
            }
        }
        None
    }
}

const fn is_placed(placed: PlacedPieces, index: usize) -> bool {
    (placed >> index) & 1 != 0
}
