//! Why one move is worse than another, from what differs between their boards and their lines.

use serde::{Deserialize, Serialize};

use super::{Decision, line::Line};
use crate::{
    bot::{Aim, Feature, Survey},
    rules::{Clear, Field, Placement, Spin},
};

/// Columns count from 1 at the left wall, as a player would.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    TopsOut,
    FinishesLater,
    MissesPerfectClear,
    MissesSpin,
    BlocksSpin,
    MissesQuad,
    CoversHole {
        column: u32,
    },
    BlocksWell {
        column: u32,
    },
    BuriesHole {
        column: u32,
    },
    BreaksBackToBack,
    MissesClear,
    LeavesPit {
        column: u32,
    },
    BurnsLines,
    MissesSpinSetup,
    StacksHigh,
    RoughensSurface,
    /// Nothing on the board tells the moves apart: only the pieces to come do.
    SuitsQueueLess,
}

/// What several reasons have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Habit {
    Holes,
    Burying,
    Height,
    Surface,
    Spins,
    Clears,
    Planning,
}

impl Reason {
    pub const fn habit(self) -> Habit {
        use Reason::*;
        match self {
            CoversHole { .. } => Habit::Holes,
            BuriesHole { .. } | BlocksWell { .. } => Habit::Burying,
            TopsOut | StacksHigh => Habit::Height,
            LeavesPit { .. } | RoughensSurface => Habit::Surface,
            MissesSpin | BlocksSpin | MissesSpinSetup => Habit::Spins,
            MissesPerfectClear | MissesQuad | MissesClear | BreaksBackToBack | BurnsLines => {
                Habit::Clears
            }
            FinishesLater | SuitsQueueLess => Habit::Planning,
        }
    }

    /// The weightiest difference that matters for the aim.
    pub(super) fn of(decision: &Decision, own: &Line, played: &Line) -> Self {
        if played.may_lose() {
            return Self::TopsOut;
        } else if own.may_win() {
            return Self::FinishesLater;
        }
        let contrast = Contrast::new(decision, own, played);
        (contrast.missed_chance())
            .or_else(|| contrast.harm_done())
            .or_else(|| contrast.worse_clear())
            .or_else(|| contrast.worse_shape())
            .unwrap_or(Self::SuitsQueueLess)
    }
}

/// Where a line leads.
struct Sequel {
    placement: Placement,
    /// The board after the first move.
    board: Survey,
    /// What each move clears.
    clears: Vec<Clear>,
}

impl Sequel {
    fn first(&self) -> Clear {
        self.clears[0]
    }

    fn ever(&self, clears: fn(Clear) -> bool) -> bool {
        self.clears.iter().copied().any(clears)
    }
}

struct Contrast<'a> {
    decision: &'a Decision,
    /// Whether the aim is served by setting T-spins up.
    values_spins: bool,
    before: Survey,
    own: Sequel,
    played: Sequel,
}

fn is_spin(clear: Clear) -> bool {
    clear.spin == Spin::Full && clear.lines > 0
}

/// The first column in which a cell of the piece passes a test.
fn column_where(placement: Placement, test: impl Fn(i32, i32) -> bool) -> Option<u32> {
    let mut cells = placement.sorted_cells().into_iter();
    cells.find(|&(x, y)| test(x, y)).map(|(x, _)| x as u32 + 1)
}

impl<'a> Contrast<'a> {
    fn new(decision: &'a Decision, own: &Line, played: &Line) -> Self {
        let position = &decision.position;
        let values_spins = decision.values_big_clears() && decision.aim == Aim::Attack;
        let sequel = |line: &Line| {
            let (fields, clears): (Vec<Field>, _) = line.play(position).into_iter().unzip();
            Sequel {
                placement: line.moves[0].placement,
                board: Survey::of(&fields[0], values_spins),
                clears,
            }
        };
        Self {
            decision,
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

    fn missed_chance(&self) -> Option<Reason> {
        let (own, played) = (&self.own, &self.played);
        let has_slot = |board: &Survey| board.slot_lines().is_some_and(|lines| lines > 0);
        let spoils_slot =
            has_slot(&self.before) && !has_slot(&played.board) && !played.ever(is_spin);
        let misses_quad = own.first().lines >= 4 && !played.ever(|clear| clear.lines >= 4);
        if !self.decision.values_big_clears() {
            None
        } else if own.first().perfect {
            Some(Reason::MissesPerfectClear)
        } else if self.values_spins && spoils_slot && own.ever(is_spin) {
            Some(Reason::BlocksSpin)
        } else if is_spin(own.first()) && !played.ever(is_spin) {
            Some(Reason::MissesSpin)
        } else {
            misses_quad.then_some(Reason::MissesQuad)
        }
    }

    fn harm_done(&self) -> Option<Reason> {
        let placement = self.played.placement;
        let mut locked = self.decision.position.field.clone();
        locked.place(placement);
        // A cell in a full row is gone at once, and covers nothing.
        let stays = |y| (0..locked.width()).any(|x| locked.is_free(x, y));
        let roofs = |x, y| stays(y) && locked.is_free(x, y - 1);
        let buries = |x, y| {
            let is_below = |&(column, row): &(i32, i32)| column == x && row < y;
            stays(y) && self.before.holes.iter().any(is_below)
        };
        let lowest = self.before.heights.iter().min();
        let roofs_well = |x, y| roofs(x, y) && self.before.heights.get(x as usize) == lowest;

        let covered = column_where(placement, roofs).filter(|_| self.excess(Feature::Holes) > 0);
        let well = column_where(placement, roofs_well)
            .filter(|_| covered.is_some() && self.decision.values_big_clears())
            .filter(|_| self.before.count(Feature::WellRows) >= 3);
        let digs_longer = self.excess(Feature::Covered) + self.excess(Feature::RowsToDig) > 0;
        let buried = column_where(placement, buries).filter(|_| digs_longer);
        (well.map(|column| Reason::BlocksWell { column }))
            .or(covered.map(|column| Reason::CoversHole { column }))
            .or(buried.map(|column| Reason::BuriesHole { column }))
    }

    fn worse_clear(&self) -> Option<Reason> {
        let (own, played) = (self.own.first(), self.played.first());
        let is_plain = |clear: Clear| (1..4).contains(&clear.lines) && clear.spin == Spin::None;
        let is_perfect = |clear: Clear| clear.perfect;
        if self.decision.values_big_clears()
            && self.own.ever(is_perfect)
            && !self.played.ever(is_perfect)
        {
            Some(Reason::MissesPerfectClear)
        } else if self.decision.values_big_clears() && is_plain(played) && !is_plain(own) {
            Some(if self.decision.position.chain.is_back_to_back() {
                Reason::BreaksBackToBack
            } else {
                Reason::BurnsLines
            })
        } else {
            (own.lines > played.lines).then_some(Reason::MissesClear)
        }
    }

    fn worse_shape(&self) -> Option<Reason> {
        let pit = self
            .new_pit()
            .filter(|_| self.excess(Feature::DeepPits) > 0);
        if let Some(column) = pit {
            Some(Reason::LeavesPit { column })
        } else if self.values_spins && self.own.ever(is_spin) && !self.played.ever(is_spin) {
            Some(Reason::MissesSpinSetup)
        } else if self.excess(Feature::Height) >= 2 || self.excess(Feature::Danger) > 0 {
            Some(Reason::StacksHigh)
        } else {
            (self.excess(Feature::Bumps) >= 2).then_some(Reason::RoughensSurface)
        }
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
        let (played, own) = (&self.played.board.heights, &self.own.board.heights);
        let pit = (0..played.len()).find(|&x| is_pit(played, x) && !is_pit(own, x))?;
        Some(pit as u32 + 1)
    }
}
