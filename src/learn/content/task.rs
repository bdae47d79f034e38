//! Defines a task, which is a position with a goal and a few pieces, and judges each move in it.

use super::{Blueprint, BlueprintCursor, Objective};
use crate::{
    bot::PieceMove,
    rules::{Block, Chain, Clear, Field, Piece, RuleSet, Spin},
    solver::{HoldSlot, PiecesLeft},
};

/// A position with a goal and a limited number of pieces. Playing a move updates the task, so it
/// always describes what is left to do.
#[derive(Clone, Debug)]
pub struct Task {
    pub objective: Objective,
    pub field: Field,
    /// The piece in play, followed by every piece that is still to come.
    pub queue: Vec<Piece>,
    pub hold: Option<Piece>,
    /// The lines of waiting garbage, which rise as soon as a piece clears nothing.
    pub incoming: u32,
    /// A blueprint is a drawing of a shape to build. This list tracks the player's progress in each blueprint that
    /// matches their moves so far. The preferred blueprint comes first.
    pub cursors: Vec<BlueprintCursor>,
    /// The version of the opener that the player chose to learn, as one blueprint (a drawing of the shape) for each
    /// bag. The field outlines these shapes as long as the remaining pieces can finish them.
    pub route: Vec<&'static Blueprint>,
    chain: Chain,
    lines: u32,
    attack: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Solved,
    Missed(Miss),
}

/// Why the player failed a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Miss {
    WrongPlace,
    /// The piece is in a correct place, but was played too early: the remaining pieces can no longer finish the shape.
    WrongOrder,
    /// The piece is in the correct place, but took more key presses than needed.
    Presses,
    Hole,
    TooHigh,
    /// A piece cleared nothing, so the waiting garbage rose.
    Garbage,
    NoPieces,
    NoPerfectClear,
    /// The player broke the combo, and too few pieces are left to build a new combo of the required length.
    ComboBroken,
    /// The pieces that are left cannot reach the goal, wherever they go.
    OutOfReach,
}

impl Task {
    pub fn new(objective: Objective, field: Field, queue: Vec<Piece>) -> Self {
        Self {
            objective,
            field,
            queue,
            hold: None,
            incoming: 0,
            cursors: Vec::new(),
            route: Vec::new(),
            chain: Chain::default(),
            lines: 0,
            attack: 0,
        }
    }

    pub fn pieces(&self) -> PiecesLeft<'_> {
        PiecesLeft {
            queue: &self.queue,
            hold: self.hold.map_or(HoldSlot::Empty, HoldSlot::Holding),
        }
    }

    pub fn pieces_left(&self) -> usize {
        self.queue.len() + usize::from(self.hold.is_some())
    }

    /// Returns the number of lines cleared so far.
    pub const fn lines(&self) -> u32 {
        self.lines
    }

    pub const fn attack(&self) -> u32 {
        self.attack
    }

    pub const fn combo(&self) -> u32 {
        self.chain.clears_in_a_row
    }

    /// Returns the blueprint (a drawing of the shape to build) to show on the field, and the moves that finish it. It
    /// prefers the version of the opener that the player chose. Otherwise it takes the first blueprint that the
    /// remaining pieces can finish.
    pub fn plan(&self) -> Option<(BlueprintCursor, Vec<PieceMove>)> {
        self.plan_on_route().or_else(|| {
            let mut cursors = self.cursors.iter();
            cursors.find_map(|&cursor| Some((cursor, cursor.plan(self.pieces())?)))
        })
    }

    pub(super) fn plan_on_route(&self) -> Option<(BlueprintCursor, Vec<PieceMove>)> {
        self.cursors.iter().find_map(|&cursor| {
            let moves = cursor.plan_along(&self.route, self.pieces())?;
            Some((cursor, moves))
        })
    }

    /// Counts how many of these moves need a tuck or a spin, because the piece cannot drop straight
    /// into place.
    pub fn tucks(&self, moves: &[PieceMove]) -> usize {
        let mut field = self.field.clone();
        let mut tucks = 0;
        for chosen in moves {
            if !field.is_open_above(chosen.placement) {
                tucks += 1;
            }
            field.lock(chosen.placement);
        }
        tucks
    }

    /// Plays a move, which must fit the field. Returns how the task ended, or `None` if it goes on.
    pub fn play(&mut self, played: PieceMove) -> Option<Ending> {
        let choices = self.pieces().choices();
        let is_played = |&(piece, _): &(Piece, _)| piece == played.placement.piece;
        let Some((_, left)) = choices.into_iter().flatten().find(is_played) else {
            return Some(Ending::Missed(Miss::NoPieces));
        };
        let queue_left = left.queue.to_vec();
        self.hold = left.hold.piece();
        self.queue = queue_left;
        self.cursors = self
            .cursors
            .iter()
            .flat_map(|cursor| cursor.after(played))
            .collect();
        let (clear, attacks) = RuleSet::default().lock(
            &mut self.field,
            &mut self.chain,
            played.placement,
            played.spin,
            0,
        );
        self.lines += clear.lines;
        self.attack += attacks.lines();
        self.incoming = self.incoming.saturating_sub(attacks.lines());

        if let Some(miss) = self.broken_rule(clear) {
            Some(Ending::Missed(miss))
        } else if self.is_solved_by(clear) {
            Some(Ending::Solved)
        } else {
            self.dead_end().map(Ending::Missed)
        }
    }

    fn height(&self) -> u32 {
        self.field.stack_height() as u32
    }

    /// Returns why the last move fails the task, or `None` if it broke none of the task's rules. `clear` is what that
    /// move cleared. Breaking a rule fails the task even if the same move reaches the goal.
    fn broken_rule(&self, clear: Clear) -> Option<Miss> {
        if clear.lines == 0 && self.incoming > 0 {
            return Some(Miss::Garbage);
        }
        match self.objective {
            Objective::Flat(_) if self.has_hole() => Some(Miss::Hole),
            Objective::Flat(rows) if self.height() > rows => Some(Miss::TooHigh),
            _ => None,
        }
    }

    /// Returns whether the last move, which made `clear`, has reached the goal.
    fn is_solved_by(&self, clear: Clear) -> bool {
        match self.objective {
            Objective::Shape | Objective::Finesse => {
                self.cursors.iter().any(|cursor| cursor.is_at_end())
            }
            Objective::Lines(count) => self.lines >= count,
            Objective::Flat(_) => self.pieces_left() == 0,
            Objective::Quad => clear.lines >= 4,
            Objective::Spin(count) => clear.spin == Spin::Full && clear.lines >= count,
            Objective::BackToBack => clear.back_to_back,
            Objective::Combo(count) => self.combo() >= count,
            Objective::Dig => self.field.garbage_rows() == 0,
            Objective::Attack(count) => self.attack >= count,
            Objective::Cancel => self.incoming == 0,
            Objective::Survive => self.height() + self.incoming <= RuleSet::default().height.into(),
            Objective::PerfectClear => clear.perfect,
        }
    }

    /// Returns why an unsolved task cannot go on, or `None` if it can.
    fn dead_end(&self) -> Option<Miss> {
        let builds_shape = matches!(self.objective, Objective::Shape | Objective::Finesse);
        if builds_shape && self.cursors.is_empty() {
            Some(Miss::WrongPlace)
        } else if builds_shape && self.plan().is_none() {
            Some(Miss::WrongOrder)
        } else if self.pieces_left() == 0 {
            Some(Miss::NoPieces)
        } else if self.height() > RuleSet::default().height.into() {
            Some(Miss::TooHigh)
        } else {
            self.missing_pieces()
        }
    }

    /// Returns a miss if the remaining pieces are too few, or of the wrong kinds, to reach the
    /// goal. It only counts pieces and cells, and does not search.
    fn missing_pieces(&self) -> Option<Miss> {
        let is_left = |piece| self.queue.contains(&piece) || self.hold == Some(piece);
        let longest_combo = self.combo() + self.pieces_left() as u32;
        let cells_left = 4 * self.pieces_left();
        let is_garbage = |block| block == Block::Garbage;
        match self.objective {
            Objective::Combo(count) if longest_combo < count => Some(Miss::ComboBroken),
            Objective::Spin(_) if !is_left(Piece::T) => Some(Miss::OutOfReach),
            Objective::Quad if !is_left(Piece::I) => Some(Miss::OutOfReach),
            Objective::Dig if self.gaps_in_rows_with(is_garbage) > cells_left => {
                Some(Miss::OutOfReach)
            }
            Objective::PerfectClear if self.gaps_in_rows_with(|_| true) > cells_left => {
                Some(Miss::NoPerfectClear)
            }
            _ => None,
        }
    }

    /// Counts the empty cells in all the rows that contain a block for which `is_to_clear` is true.
    fn gaps_in_rows_with(&self, is_to_clear: impl Fn(Block) -> bool) -> usize {
        let mut gaps = 0;
        for y in 0..self.field.stack_height() {
            let row = (0..self.field.width()).map(|x| self.field.get(x, y));
            if row.clone().flatten().any(&is_to_clear) {
                gaps += row.filter(Option::is_none).count();
            }
        }
        gaps
    }

    fn has_hole(&self) -> bool {
        let is_covered = |x, y| self.field.is_free(x, y) && !self.field.is_free(x, y + 1);
        (0..self.field.stack_height()).any(|y| (0..self.field.width()).any(|x| is_covered(x, y)))
    }
}
