//! Finds a reason, from what differs between two moves' boards and between their lines.

use super::{Decision, Reason, line::Line};
use crate::{
    bot::{Aim, Feature, Move, Position, Survey, TurnPlayer},
    rules::{AttackTable, Clear, Field, Piece, Placement, Spin},
};

impl Reason {
    /// The weightiest difference that matters for the aim, if there is any to name.
    pub(super) fn of(decision: &Decision, own: &Line, played: &Line) -> Option<Self> {
        if played.may_lose() {
            let waiting = decision.position.incoming;
            return Some(Self::TopsOut { waiting });
        } else if own.may_win() {
            return Some(Self::FinishesLater);
        }
        let contrast = Contrast::new(decision, own, played);
        (contrast.missed_chance())
            .or_else(|| contrast.harm_done())
            .or_else(|| contrast.worse_clear())
            .or_else(|| contrast.worse_shape(2))
            .or_else(|| contrast.worse_line())
            .or_else(|| contrast.worse_shape(1))
            .or_else(|| contrast.wrong_piece())
            .or_else(|| contrast.sends_less())
    }
}

/// Where a line leads.
struct LineOutcome {
    first: Move,
    /// These three are of the board after the first move. The first has any waiting T-spin played.
    board: Survey,
    as_it_lies: Survey,
    field: Field,
    /// What each move clears.
    clears: Vec<Clear>,
    garbage_left: u32,
    attack: u32,
}

impl LineOutcome {
    fn clear(&self) -> Clear {
        self.clears[0]
    }

    fn ever(&self, clears: fn(Clear) -> bool) -> bool {
        self.clears.iter().copied().any(clears)
    }

    fn bumps(&self) -> u32 {
        let heights = self.as_it_lies.heights.array_windows();
        heights.map(|&[left, right]| left.abs_diff(right)).sum()
    }
}

struct Contrast<'a> {
    position: &'a Position,
    values_big_clears: bool,
    /// Whether the aim is served by setting T-spins up.
    values_spins: bool,
    before: Survey,
    own: LineOutcome,
    played: LineOutcome,
}

fn is_spin(clear: Clear) -> bool {
    clear.spin == Spin::Full && clear.lines > 0
}

fn is_quad(clear: Clear) -> bool {
    clear.lines >= 4
}

fn is_plain(clear: Clear) -> bool {
    clear.lines > 0 && !clear.is_difficult() && !clear.perfect
}

/// The first column in which a cell of the piece passes a test.
fn column_where(placement: Placement, test: impl Fn(i32, i32) -> bool) -> Option<u32> {
    let mut cells = placement.sorted_cells().into_iter();
    cells.find(|&(x, y)| test(x, y)).map(|(x, _)| x as u32 + 1)
}

/// The empty cells to which no way leads from above.
fn sealed_cells(field: &Field) -> Vec<(i32, i32)> {
    let mut sealed = Survey::of(field, false).holes;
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
    fn new(decision: &'a Decision, own: &Line, played: &Line) -> Self {
        let (position, values_big_clears) = (&decision.position, decision.values_big_clears());
        let values_spins = values_big_clears && decision.aim == Aim::Attack;
        let sequel = |line: &Line| {
            let (mut fields, clears): (Vec<Field>, Vec<_>) =
                line.play(position).into_iter().unzip();
            let sent = clears
                .iter()
                .map(|&it| position.rules.attacks(it, position.time).lines());
            LineOutcome {
                first: line.moves[0],
                board: Survey::of(&fields[0], values_spins),
                as_it_lies: Survey::of(&fields[0], false),
                garbage_left: fields[fields.len() - 1].garbage_rows(),
                attack: sent.sum(),
                field: fields.swap_remove(0),
                clears,
            }
        };
        Self {
            position,
            values_big_clears,
            values_spins,
            before: Survey::of(&position.field, values_spins),
            own: sequel(own),
            played: sequel(played),
        }
    }

    /// By how much the played move leaves more of a feature than the bot's.
    fn excess(&self, feature: Feature) -> u32 {
        (self.played.board.count(feature)).saturating_sub(self.own.board.count(feature))
    }

    /// Whether the bot's line has such a clear, and the played one has none.
    fn lacks(&self, clears: fn(Clear) -> bool) -> bool {
        self.own.ever(clears) && !self.played.ever(clears)
    }

    fn missed_chance(&self) -> Option<Reason> {
        let own = self.own.clear();
        let has_slot = |board: &Survey| board.slot_lines().is_some_and(|lines| lines > 0);
        let spoils_slot = has_slot(&self.before) && !has_slot(&self.played.board);
        let chances = [
            (
                own.perfect && !self.played.clear().perfect,
                Reason::MissesPerfectClear,
            ),
            (is_spin(own) && self.lacks(is_spin), Reason::MissesSpin),
            (
                self.values_spins && spoils_slot && self.lacks(is_spin),
                Reason::BlocksSpin,
            ),
            (is_quad(own) && self.lacks(is_quad), Reason::MissesQuad),
        ];
        first_true(chances).filter(|_| self.values_big_clears)
    }

    fn harm_done(&self) -> Option<Reason> {
        let placement = self.played.first.placement;
        let mut locked = self.position.field.clone();
        locked.place(placement);
        // A cell in a full row is gone at once, and covers nothing.
        let stays = |y| (0..locked.width()).any(|x| locked.is_free(x, y));
        let is_over_hole = |x, y| {
            self.before
                .holes
                .iter()
                .any(|&(column, row)| column == x && row < y)
        };
        let holes_in = |board: &Survey, x| board.holes.iter().filter(|hole| hole.0 == x).count();
        let roofs = |x, y| {
            let elsewhere = holes_in(&self.before, x).max(holes_in(&self.own.board, x));
            stays(y) && holes_in(&self.played.board, x) > elsewhere
        };
        let lowest = self.before.heights.iter().min();
        let roofs_well = |x, y| roofs(x, y) && self.before.heights.get(x as usize) == lowest;

        let covered = column_where(placement, roofs).filter(|_| self.excess(Feature::Holes) > 0);
        let well = column_where(placement, roofs_well)
            .filter(|_| covered.is_some() && self.values_big_clears)
            .filter(|_| self.before.count(Feature::WellRows) >= 3);
        let digs_longer = self.excess(Feature::Covered) + self.excess(Feature::RowsToDig) > 0;
        let buried =
            column_where(placement, |x, y| stays(y) && is_over_hole(x, y)).filter(|_| digs_longer);
        (well.map(|column| Reason::BlocksWell { column }))
            .or(covered.map(|column| Reason::CoversHole { column }))
            .or_else(|| {
                self.sealed_column()
                    .map(|column| Reason::SealsGap { column })
            })
            .or(buried.map(|column| Reason::BuriesHole { column }))
    }

    fn sealed_column(&self) -> Option<u32> {
        let [before, own, played] =
            [&self.position.field, &self.own.field, &self.played.field].map(sealed_cells);
        let count = |cells: &[(i32, i32)], x| cells.iter().filter(|cell| cell.0 == x).count();
        let is_worse = |&x: &i32| count(&played, x) > count(&before, x).max(count(&own, x));
        let columns = (0..self.position.field.width()).filter(|_| played.len() > own.len());
        Some(
            columns
                .filter(is_worse)
                .max_by_key(|&x| count(&played, x))? as u32
                + 1,
        )
    }

    fn worse_clear(&self) -> Option<Reason> {
        let (own, played, chain) = (self.own.clear(), self.played.clear(), self.position.chain);
        let (lines, piece) = (
            self.position.incoming.min(AttackTable::MAX_RISE),
            self.played.first.placement.piece,
        );
        let clears_nothing = own.lines > 0 && played.lines == 0;
        let burns = self.values_big_clears && is_plain(played) && !is_plain(own);
        let is_kept = self.own.first.placement.piece != piece && !played.is_difficult();
        let is_wasted = match piece {
            Piece::T => self.values_spins && self.lacks(is_spin),
            Piece::I => self.values_big_clears && self.lacks(is_quad),
            _ => false,
        };
        first_true([
            (
                clears_nothing && lines > 0,
                Reason::LetsGarbageRise { lines },
            ),
            (
                self.values_big_clears && self.lacks(|it| it.perfect),
                Reason::MissesPerfectClear,
            ),
            (burns && chain.is_back_to_back(), Reason::BreaksBackToBack),
            (burns, Reason::BurnsLines),
            (
                clears_nothing && self.values_spins && chain.clears_in_a_row > 1,
                Reason::BreaksCombo,
            ),
            (own.lines > played.lines, Reason::MissesClear),
            (is_kept && is_wasted, Reason::Wastes(piece)),
        ])
    }

    /// A difference in shape of at least so many rows.
    fn worse_shape(&self, rows: u32) -> Option<Reason> {
        let (own, played) = (&self.own, &self.played);
        let pit = self
            .new_pit()
            .filter(|_| self.excess(Feature::DeepPits) > 0);
        // Both with the well, as a player sees it, and without.
        let is_rougher =
            played.bumps() >= own.bumps() + rows && self.excess(Feature::Bumps) >= rows;
        let is_higher = played.field.stack_height() >= own.field.stack_height() + rows as i32;
        (pit.map(|column| Reason::LeavesPit { column }))
            .or_else(|| self.piece_with_no_place().map(Reason::LeavesNoPlace))
            .or(first_true([
                (
                    self.values_spins && self.lacks(is_spin),
                    Reason::MissesSpinSetup,
                ),
                (is_higher, Reason::StacksHigh),
                (is_rougher, Reason::RoughensSurface),
            ]))
    }

    fn worse_line(&self) -> Option<Reason> {
        let (own, played) = (&self.own, &self.played);
        let skims = played.ever(is_plain) && !own.ever(is_plain);
        first_true([
            (
                self.values_big_clears && self.lacks(is_quad),
                Reason::MissesQuadSetup,
            ),
            (played.garbage_left > own.garbage_left, Reason::DigsSlower),
            (self.values_big_clears && skims, Reason::ForcesSkim),
        ])
    }

    fn wrong_piece(&self) -> Option<Reason> {
        let better = self.own.first.placement.piece;
        (better != self.played.first.placement.piece).then_some(Reason::WrongPiece(better))
    }

    fn sends_less(&self) -> Option<Reason> {
        let lines = self.own.attack.saturating_sub(self.played.attack);
        (self.values_spins && lines > 0).then_some(Reason::SendsLess { lines })
    }

    /// A gap that only an I fills, which the bot's move does not leave.
    fn new_pit(&self) -> Option<u32> {
        let is_pit = |heights: &[u32], x: usize| {
            let sides = [x.wrapping_sub(1), x + 1].map(|side| heights.get(side));
            sides
                .into_iter()
                .flatten()
                .all(|&side| side >= heights[x] + 3)
        };
        let (played, own) = (
            &self.played.as_it_lies.heights,
            &self.own.as_it_lies.heights,
        );
        let pit = (0..played.len()).find(|&x| is_pit(played, x) && !is_pit(own, x))?;
        Some(pit as u32 + 1)
    }

    /// The next piece, if it has a clean place after the bot's move and none after the played one.
    fn piece_with_no_place(&self) -> Option<Piece> {
        let mut seat = TurnPlayer::posed(self.position.clone(), &[], &[]);
        seat.play(self.played.first);
        let next = Some(seat.position.current.piece).filter(|_| !seat.lost)?;
        let has_place = |sequel: &LineOutcome| {
            let position = Position::new(self.position.rules, sequel.field.clone(), next);
            position.moves().into_iter().any(|chosen| {
                let mut after = position.clone();
                after.lock(chosen);
                Survey::of(&after.field, false).holes.len() <= sequel.as_it_lies.holes.len()
            })
        };
        (!has_place(&self.played) && has_place(&self.own)).then_some(next)
    }
}

fn first_true<const N: usize>(cases: [(bool, Reason); N]) -> Option<Reason> {
    cases.into_iter().find(|case| case.0).map(|case| case.1)
}

#[cfg(test)]
mod tests;
