//! Finds the [`Reason`] why a played move is worse than the bot's move. It compares the boards after the two moves, and
//! the best sequence of moves that follows each.

use super::{Decision, Reason, line::ScoredLine};
use crate::{
    bot::{Aim, BoardFeatures, BotPosition, Feature, PieceMove, TurnPlayer},
    rules::{AttackTable, Clear, Field, Piece, Placement, Spin},
};

/// A column is a pit, which only an I piece fills, if its neighbours are at least this many rows
/// higher.
const PIT_DEPTH: u32 = 3;
/// A well is worth keeping open once it has at least this many rows that are ready to clear.
const MIN_WELL_ROWS: u32 = 3;

impl Reason {
    /// Compares two sequences of moves, and returns the most important way in which `played` is worse than the bot's
    /// `best`. Returns `None` if no listed reason applies.
    pub(super) fn of(decision: &Decision, best: &ScoredLine, played: &ScoredLine) -> Option<Self> {
        if played.may_lose() {
            let waiting = decision.position.incoming;
            return Some(Self::TopsOut { waiting });
        }
        if best.may_win() {
            return Some(Self::FinishesLater);
        }
        let contrast = Contrast::new(decision, best, played);
        contrast
            .missed_chance()
            .or_else(|| contrast.harm_done())
            .or_else(|| contrast.worse_clear())
            .or_else(|| contrast.worse_shape(2))
            .or_else(|| contrast.worse_line())
            .or_else(|| contrast.worse_shape(1))
            .or_else(|| contrast.wrong_piece())
            .or_else(|| contrast.sends_less())
    }
}

/// The results of playing a sequence of moves.
struct LineOutcome {
    first: PieceMove,
    /// The features of the field after the sequence's first move. When T-spins are worth building, any ready T-spin is
    /// played before measuring, so that its slot does not count as a hole.
    board: BoardFeatures,
    /// The features of the field exactly as the first move leaves it. In contrast, `board` may be measured as if a
    /// ready T-spin had been played.
    raw_board: BoardFeatures,
    /// The field after the first move of the sequence.
    field: Field,
    /// What each move in the sequence clears.
    clears: Vec<Clear>,
    garbage_left: u32,
    attack: u32,
}

impl LineOutcome {
    fn new(position: &BotPosition, line: &ScoredLine, values_spins: bool) -> Self {
        let (mut fields, clears): (Vec<Field>, Vec<Clear>) =
            line.play(position).into_iter().unzip();
        let attack = clears
            .iter()
            .map(|&clear| position.rules.attacks(clear, position.time).lines())
            .sum();
        Self {
            first: line.moves[0],
            board: BoardFeatures::measure(&fields[0], values_spins),
            raw_board: BoardFeatures::measure(&fields[0], false),
            garbage_left: fields[fields.len() - 1].garbage_rows(),
            attack,
            field: fields.swap_remove(0),
            clears,
        }
    }

    fn first_clear(&self) -> Clear {
        self.clears[0]
    }

    /// Returns whether any move in the sequence makes a clear for which `is_wanted` returns true.
    fn has_clear(&self, is_wanted: fn(Clear) -> bool) -> bool {
        self.clears.iter().copied().any(is_wanted)
    }

    /// Returns the sum of the height differences between neighbouring columns, after the first move of the sequence.
    fn bumps(&self) -> u32 {
        let heights = self.raw_board.heights.array_windows();
        heights.map(|&[left, right]| left.abs_diff(right)).sum()
    }
}

/// Compares two sequences of moves from the same position: one starts with the bot's move, and the other with the
/// played move.
struct Contrast<'a> {
    position: &'a BotPosition,
    values_big_clears: bool,
    /// Whether T-spin setups are worth building, which is the case only when playing for attack.
    values_spins: bool,
    before: BoardFeatures,
    best: LineOutcome,
    played: LineOutcome,
}

fn is_spin(clear: Clear) -> bool {
    clear.spin == Spin::Full && clear.lines > 0
}

fn is_quad(clear: Clear) -> bool {
    clear.lines >= 4
}

/// Returns whether the clear is a skim: it clears lines, but is not a quad, a spin or a perfect
/// clear.
fn is_skim(clear: Clear) -> bool {
    clear.lines > 0 && !clear.is_difficult() && !clear.perfect
}

/// Returns the column, counted from 1, of the first cell of the placement that passes `test`.
fn column_where(placement: Placement, test: impl Fn(i32, i32) -> bool) -> Option<u32> {
    let mut cells = placement.sorted_cells().into_iter();
    cells.find(|&(x, y)| test(x, y)).map(|(x, _)| x as u32 + 1)
}

/// Returns the holes that are sealed off, which means that no path of empty cells leads to them
/// from above.
fn sealed_cells(field: &Field) -> Vec<(i32, i32)> {
    let mut sealed = BoardFeatures::measure(field, false).holes;
    let is_open = |sealed: &[(i32, i32)], (x, y): (i32, i32)| {
        let around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
        around
            .iter()
            .any(|&(x, y)| field.is_free(x, y) && !sealed.contains(&(x, y)))
    };
    while let Some(open) = sealed.iter().position(|&cell| is_open(&sealed, cell)) {
        sealed.remove(open);
    }
    sealed
}

impl<'a> Contrast<'a> {
    fn new(decision: &'a Decision, best: &ScoredLine, played: &ScoredLine) -> Self {
        let position = &decision.position;
        let values_big_clears = decision.values_big_clears();
        let values_spins = values_big_clears && decision.aim == Aim::Attack;
        Self {
            position,
            values_big_clears,
            values_spins,
            before: BoardFeatures::measure(&position.field, values_spins),
            best: LineOutcome::new(position, best, values_spins),
            played: LineOutcome::new(position, played, values_spins),
        }
    }

    /// Returns how much more of `feature` the played move leaves on the board than the bot's move
    /// does.
    fn excess(&self, feature: Feature) -> u32 {
        let played = self.played.board.count(feature);
        played.saturating_sub(self.best.board.count(feature))
    }

    /// Returns whether the bot's sequence of moves makes a wanted clear, and the player's sequence does not.
    /// `is_wanted` says which clears count.
    fn lacks(&self, is_wanted: fn(Clear) -> bool) -> bool {
        self.best.has_clear(is_wanted) && !self.played.has_clear(is_wanted)
    }

    /// Looks for a perfect clear, spin or quad that was available and that the played move gave up.
    fn missed_chance(&self) -> Option<Reason> {
        if !self.values_big_clears {
            return None;
        }
        let best = self.best.first_clear();
        let has_slot = |board: &BoardFeatures| board.slot_lines().is_some_and(|lines| lines > 0);
        let spoils_slot = has_slot(&self.before) && !has_slot(&self.played.board);
        if best.perfect && !self.played.first_clear().perfect {
            Some(Reason::MissesPerfectClear)
        } else if is_spin(best) && self.lacks(is_spin) {
            Some(Reason::MissesSpin)
        } else if self.values_spins && spoils_slot && self.lacks(is_spin) {
            Some(Reason::BlocksSpin)
        } else if is_quad(best) && self.lacks(is_quad) {
            Some(Reason::MissesQuad)
        } else {
            None
        }
    }

    /// Looks for damage that the played piece does: blocking the well, or making, sealing or
    /// burying a hole.
    fn harm_done(&self) -> Option<Reason> {
        let placement = self.played.first.placement;
        let mut locked = self.position.field.clone();
        locked.place(placement);
        // A cell in a full row is cleared at once, so it covers nothing.
        let row_stays = |y| (0..locked.width()).any(|x| locked.is_free(x, y));
        let holes_in =
            |board: &BoardFeatures, x| board.holes.iter().filter(|hole| hole.0 == x).count();
        let makes_hole = |x, y| {
            let unavoidable = holes_in(&self.before, x).max(holes_in(&self.best.board, x));
            row_stays(y) && holes_in(&self.played.board, x) > unavoidable
        };

        if self.excess(Feature::Holes) > 0
            && let Some(column) = column_where(placement, makes_hole)
        {
            let has_well =
                self.values_big_clears && self.before.count(Feature::WellRows) >= MIN_WELL_ROWS;
            let lowest = self.before.heights.iter().min();
            let covers_well =
                |x, y| makes_hole(x, y) && self.before.heights.get(x as usize) == lowest;
            if has_well && let Some(column) = column_where(placement, covers_well) {
                return Some(Reason::BlocksWell { column });
            }
            return Some(Reason::CoversHole { column });
        }
        if let Some(column) = self.sealed_column() {
            return Some(Reason::SealsGap { column });
        }
        let is_over_hole = |x, y| {
            self.before
                .holes
                .iter()
                .any(|&(column, row)| column == x && row < y)
        };
        let digs_longer = self.excess(Feature::Covered) + self.excess(Feature::RowsToDig) > 0;
        if digs_longer
            && let Some(column) = column_where(placement, |x, y| row_stays(y) && is_over_hole(x, y))
        {
            return Some(Reason::BuriesHole { column });
        }
        None
    }

    /// Returns the column, counted from 1, in which the played move seals off empty cells. Cells that the bot's move
    /// also seals off do not count.
    fn sealed_column(&self) -> Option<u32> {
        let before = sealed_cells(&self.position.field);
        let best = sealed_cells(&self.best.field);
        let played = sealed_cells(&self.played.field);
        if played.len() <= best.len() {
            return None;
        }
        let count = |cells: &[(i32, i32)], x| cells.iter().filter(|cell| cell.0 == x).count();
        let is_worse = |&x: &i32| count(&played, x) > count(&before, x).max(count(&best, x));
        let worst = (0..self.position.field.width())
            .filter(is_worse)
            .max_by_key(|&x| count(&played, x))?;
        Some(worst as u32 + 1)
    }

    /// Compares what the played move clears, if anything, with what the bot's move clears. Returns a reason if the
    /// played move does worse.
    fn worse_clear(&self) -> Option<Reason> {
        let best = self.best.first_clear();
        let played = self.played.first_clear();
        let chain = self.position.chain;
        let rising = self.position.incoming.min(AttackTable::MAX_RISE);
        let piece = self.played.first.placement.piece;
        let clears_nothing = best.lines > 0 && played.lines == 0;
        let burns = self.values_big_clears && is_skim(played) && !is_skim(best);
        let should_save_piece = self.best.first.placement.piece != piece && !played.is_difficult();
        let has_better_use = match piece {
            Piece::T => self.values_spins && self.lacks(is_spin),
            Piece::I => self.values_big_clears && self.lacks(is_quad),
            _ => false,
        };
        if clears_nothing && rising > 0 {
            Some(Reason::LetsGarbageRise { lines: rising })
        } else if self.values_big_clears && self.lacks(|clear| clear.perfect) {
            Some(Reason::MissesPerfectClear)
        } else if burns && chain.is_back_to_back() {
            Some(Reason::BreaksBackToBack)
        } else if burns {
            Some(Reason::BurnsLines)
        } else if clears_nothing && self.values_spins && chain.clears_in_a_row > 1 {
            Some(Reason::BreaksCombo)
        } else if best.lines > played.lines {
            Some(Reason::MissesClear)
        } else if should_save_piece && has_better_use {
            Some(Reason::Wastes(piece))
        } else {
            None
        }
    }

    /// Looks for a way in which the played move leaves the stack in a worse shape. A difference in
    /// height or roughness counts only if it is at least `rows` rows.
    fn worse_shape(&self, rows: u32) -> Option<Reason> {
        if self.excess(Feature::DeepPits) > 0
            && let Some(column) = self.new_pit()
        {
            return Some(Reason::LeavesPit { column });
        }
        if let Some(piece) = self.piece_with_no_place() {
            return Some(Reason::LeavesNoPlace(piece));
        }
        // Roughness is the sum of the height differences between neighbouring columns. A player sees it across all
        // columns, whereas the bot skips the well. The played move must be rougher than the best move by both measures.
        let is_rougher =
            self.played.bumps() >= self.best.bumps() + rows && self.excess(Feature::Bumps) >= rows;
        let is_higher =
            self.played.field.stack_height() >= self.best.field.stack_height() + rows as i32;
        if self.values_spins && self.lacks(is_spin) {
            Some(Reason::MissesSpinSetup)
        } else if is_higher {
            Some(Reason::StacksHigh)
        } else if is_rougher {
            Some(Reason::RoughensSurface)
        } else {
            None
        }
    }

    /// Compares the moves that come after the played move with those after the bot's move. Returns a reason if the
    /// former are worse, such as a missed quad.
    fn worse_line(&self) -> Option<Reason> {
        let skims = self.played.has_clear(is_skim) && !self.best.has_clear(is_skim);
        if self.values_big_clears && self.lacks(is_quad) {
            Some(Reason::MissesQuadSetup)
        } else if self.played.garbage_left > self.best.garbage_left {
            Some(Reason::DigsSlower)
        } else if self.values_big_clears && skims {
            Some(Reason::ForcesSkim)
        } else {
            None
        }
    }

    fn wrong_piece(&self) -> Option<Reason> {
        let better = self.best.first.placement.piece;
        (better != self.played.first.placement.piece).then_some(Reason::WrongPiece(better))
    }

    fn sends_less(&self) -> Option<Reason> {
        let lines = self.best.attack.saturating_sub(self.played.attack);
        (self.values_spins && lines > 0).then_some(Reason::SendsLess { lines })
    }

    /// Returns the column, counted from 1, of a pit that the played move leaves and the bot's move
    /// does not. A pit is a gap that only an I piece can fill.
    fn new_pit(&self) -> Option<u32> {
        let is_pit = |heights: &[u32], x: usize| {
            let sides = [x.wrapping_sub(1), x + 1].map(|side| heights.get(side));
            sides
                .into_iter()
                .flatten()
                .all(|&side| side >= heights[x] + PIT_DEPTH)
        };
        let played = &self.played.raw_board.heights;
        let best = &self.best.raw_board.heights;
        let pit = (0..played.len()).find(|&x| is_pit(played, x) && !is_pit(best, x))?;
        Some(pit as u32 + 1)
    }

    /// Returns the next piece if the played move leaves it no place without a hole, whereas the bot's move leaves it
    /// such a place.
    fn piece_with_no_place(&self) -> Option<Piece> {
        let mut player = TurnPlayer::from_position(self.position.clone(), &[], &[]);
        player.play(self.played.first);
        if player.lost {
            return None;
        }
        let next = player.position.current.piece;
        let has_place = |outcome: &LineOutcome| {
            let position = BotPosition::new(self.position.rules, outcome.field.clone(), next);
            position.moves().into_iter().any(|chosen| {
                let mut after = position.clone();
                after.lock(chosen);
                BoardFeatures::measure(&after.field, false).holes.len()
                    <= outcome.raw_board.holes.len()
            })
        };
        (!has_place(&self.played) && has_place(&self.best)).then_some(next)
    }
}

#[cfg(test)]
mod tests;
