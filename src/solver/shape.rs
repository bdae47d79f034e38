//! A drawing of where some pieces go, and the orders in which they can be put there.

use std::sync::{LazyLock, OnceLock};

use super::Pieces;
use crate::{
    movegen::{Bitboard, Generator, Move, MoveLimits},
    rules::{Block, Field, Piece, RowSet, RuleSet, Spin},
};

type Cells = [(i32, i32); 4];

/// One bit for each piece of a shape that is in place.
pub type Placed = usize;

static GENERATOR: LazyLock<Generator> =
    LazyLock::new(|| Generator::new(&RuleSet::default(), MoveLimits::PROTOCOL));

/// It is drawn as if none of its lines were cleared, so a full row may run through a piece.
#[derive(Debug)]
pub struct Shape {
    /// What is there before its first piece.
    pub field: Field,
    pieces: Vec<(Piece, Cells)>,
    /// The piece and the lines of each clear, if only those are allowed. A T has to spin.
    clears: Option<Vec<(Piece, u32)>>,
    /// By the pieces in place, worked out when first needed.
    followers: Vec<OnceLock<Vec<Follower>>>,
}

/// A piece that can be placed next.
#[derive(Debug)]
struct Follower {
    placed: Placed,
    by: Move,
    clears: bool,
    is_covered: bool,
}

impl Shape {
    /// `G` is a cell that is already filled. Each other letter, in either case, is the four cells of one piece.
    /// Clears are written as in "T2 I4".
    pub fn read(rows: &[String], clears: Option<&str>) -> Result<Self, String> {
        let read_clear = |text: &str| {
            let (piece, lines) = text.split_at_checked(1)?;
            Some((Piece::all_in(piece).ok()?[0], lines.parse().ok()?))
        };
        let clears = clears.map(|text| {
            let clears: Option<_> = text.split_whitespace().map(read_clear).collect();
            clears.ok_or(format!("{text:?} is no list of clears"))
        });
        let field = RuleSet::default().empty_field().with_rows(rows);
        let mut field = field.map_err(|cause| cause.to_string())?;
        let mut pieces = Vec::new();
        for (piece, is_second) in Piece::ALL
            .into_iter()
            .flat_map(|it| [(it, false), (it, true)])
        {
            let letter = if is_second {
                piece.letter().to_ascii_lowercase()
            } else {
                piece.letter()
            };
            let in_row = |(y, row): (i32, &String)| {
                Vec::from_iter(row.match_indices(letter).map(|(x, _)| (x as i32, y)))
            };
            let cells: Vec<_> = (0..).zip(rows.iter().rev()).flat_map(in_row).collect();
            cells.iter().for_each(|&(x, y)| field.set(x, y, None));
            match cells.try_into() {
                Ok(cells) => pieces.push((piece, cells)),
                Err(cells) if Vec::is_empty(&cells) => {}
                Err(_) => return Err(format!("{letter} does not have four cells in {rows:?}")),
            }
        }
        Ok(Self::new(field, pieces, clears.transpose()?))
    }

    fn new(field: Field, pieces: Vec<(Piece, Cells)>, clears: Option<Vec<(Piece, u32)>>) -> Self {
        let followers = (0..1 << pieces.len()).map(|_| OnceLock::new()).collect();
        Self {
            field,
            pieces,
            clears,
            followers,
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
        let clears = (self.clears.as_ref()).map(|clears| {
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

    pub fn clears(&self) -> &[(Piece, u32)] {
        self.clears.as_deref().unwrap_or_default()
    }

    pub const fn whole(&self) -> Placed {
        self.followers.len() - 1
    }

    /// Every set of its pieces that can be in place on the way, without the whole.
    pub fn stages(&self) -> Vec<Placed> {
        let mut is_reached = vec![false; self.followers.len()];
        is_reached[0] = true;
        for placed in 0..self.whole() {
            if is_reached[placed] {
                self.followers(placed)
                    .iter()
                    .for_each(|next| is_reached[next.placed] = true);
            }
        }
        (0..self.whole())
            .filter(|&placed| is_reached[placed])
            .collect()
    }

    /// The field with some of the pieces drawn in.
    pub fn picture(&self, placed: Placed) -> Field {
        let mut field = self.field.clone();
        for (index, &(piece, cells)) in self.pieces.iter().enumerate() {
            for (x, y) in cells.into_iter().filter(|_| placed >> index & 1 != 0) {
                field.set(x, y, Some(Block::Piece(piece)));
            }
        }
        field
    }

    /// The other pieces, with their cells on the field from which the full rows are gone.
    pub fn left(&self, placed: Placed) -> impl Iterator<Item = (usize, Piece, Cells)> {
        let full: RowSet = self.picture(placed).clear_full_rows();
        let fallen = move |(x, y)| (x, y - full.iter().filter(|&row| row < y).count() as i32);
        let left =
            (self.pieces.iter().enumerate()).filter(move |(index, _)| placed >> index & 1 == 0);
        left.map(move |(index, &(piece, cells))| (index, piece, cells.map(fallen)))
    }

    fn followers(&self, placed: Placed) -> &[Follower] {
        self.followers[placed].get_or_init(|| {
            let (mut field, mut generator) = (self.picture(placed), GENERATOR.clone());
            let cleared = field.clear_full_rows().count();
            let board = Bitboard::of(&field);
            let follower = |(index, piece, cells): (usize, Piece, Cells)| {
                let (placement, spin) = generator.onto(&board, piece, cells)?;
                let lines = { board }
                    .lock(placement, field.width() as usize)
                    .count_ones();
                (lines == 0 || self.allows_clear(cleared, (piece, lines), spin)).then_some(
                    Follower {
                        placed: placed | 1 << index,
                        by: Move {
                            placement,
                            spin,
                            hold: false,
                        },
                        clears: lines > 0,
                        is_covered: !field.is_open_above(placement),
                    },
                )
            };
            self.left(placed).filter_map(follower).collect()
        })
    }

    fn allows_clear(&self, lines_before: u32, clear: (Piece, u32), spin: Spin) -> bool {
        self.clears.as_ref().is_none_or(|clears| {
            let mut lines = 0;
            let due = clears.iter().find(|(_, more)| {
                lines += more;
                lines > lines_before
            });
            due == Some(&clear) && (clear.0 != Piece::T || spin == Spin::Full)
        })
    }

    /// What is in place after a move, if that is one of the shape's.
    pub fn after(&self, placed: Placed, played: Move) -> Option<Placed> {
        let is_it = |next: &&Follower| {
            next.by.placement.sorted_cells() == played.placement.sorted_cells()
                && (!next.clears || next.by.spin == played.spin)
        };
        Some(self.followers(placed).iter().find(is_it)?.placed)
    }

    /// Moves that build the rest, followed by those that `go_on` finds for the pieces that they leave.
    /// A learner follows them, so they put as few pieces under others as they can.
    pub fn build(
        &self,
        placed: Placed,
        pieces: Pieces,
        go_on: &dyn Fn(Pieces) -> Option<Vec<Move>>,
    ) -> Option<Vec<Move>> {
        let with = |tucks| self.build_with(tucks, placed, pieces, go_on);
        with(self.pieces.len())?;
        (0..=self.pieces.len()).find_map(with)
    }

    fn build_with(
        &self,
        tucks: usize,
        placed: Placed,
        pieces: Pieces,
        go_on: &dyn Fn(Pieces) -> Option<Vec<Move>>,
    ) -> Option<Vec<Move>> {
        if placed == self.whole() {
            return go_on(pieces);
        }
        [false, true]
            .into_iter()
            .zip(pieces.choices())
            .find_map(|(hold, choice)| {
                let (piece, later) = choice?;
                let mut followers = self
                    .followers(placed)
                    .iter()
                    .filter(|it| it.by.placement.piece == piece);
                followers.find_map(|next| {
                    let tucks = tucks.checked_sub(next.is_covered.into())?;
                    let mut moves = self.build_with(tucks, next.placed, later, go_on)?;
                    moves.insert(0, Move { hold, ..next.by });
                    Some(moves)
                })
            })
    }
}
