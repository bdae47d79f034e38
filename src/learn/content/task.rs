//! A position with a goal and a few pieces, and the judging of each move in it.

use super::{Blueprint, Cursor, Objective};
use crate::{
    bot::Move,
    rules::{Block, Chain, Field, Piece, RuleSet, Spin},
    solver::{Hold, Pieces},
};

/// It follows the moves that are played, so it is always what is left to do.
#[derive(Clone, Debug)]
pub struct Task {
    pub objective: Objective,
    pub field: Field,
    /// The piece in play, and then all that will come.
    pub queue: Vec<Piece>,
    pub hold: Option<Piece>,
    /// Garbage that rises as soon as a piece clears nothing.
    pub incoming: u32,
    /// The drawings that the moves so far fit, the one to show first.
    pub cursors: Vec<Cursor>,
    /// The bags of an opener that the player has chosen to learn. The guide keeps to them while it can.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Miss {
    WrongPlace,
    /// The piece is in the drawing, but those to come cannot finish it.
    WrongOrder,
    Presses,
    Hole,
    TooHigh,
    Garbage,
    NoPieces,
    NoPerfectClear,
    /// Too few pieces are left to start the combo again.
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

    pub fn pieces(&self) -> Pieces<'_> {
        Pieces {
            queue: &self.queue,
            hold: self.hold.map_or(Hold::Empty, Hold::Holding),
        }
    }

    pub fn pieces_left(&self) -> usize {
        self.queue.len() + usize::from(self.hold.is_some())
    }

    /// The lines cleared so far.
    pub const fn lines(&self) -> u32 {
        self.lines
    }

    pub const fn attack(&self) -> u32 {
        self.attack
    }

    pub const fn combo(&self) -> u32 {
        self.chain.clears_in_a_row
    }

    /// The drawing to show and the moves that finish it: on the chosen route, or else the first that the
    /// pieces can finish.
    pub fn plan(&self) -> Option<(Cursor, Vec<Move>)> {
        self.plan_on_route().or_else(|| {
            let mut cursors = self.cursors.iter();
            cursors.find_map(|&cursor| Some((cursor, cursor.plan(self.pieces())?)))
        })
    }

    pub(super) fn plan_on_route(&self) -> Option<(Cursor, Vec<Move>)> {
        self.cursors.iter().find_map(|&cursor| {
            let moves = cursor.plan_along(&self.route, self.pieces())?;
            Some((cursor, moves))
        })
    }

    /// How many of these moves need a tuck or a spin.
    pub fn tucks(&self, moves: &[Move]) -> usize {
        let mut field = self.field.clone();
        let is_covered = |chosen: &&Move| {
            let is_open = field.is_open_above(chosen.placement);
            field.lock(chosen.placement);
            !is_open
        };
        moves.iter().filter(is_covered).count()
    }

    /// Plays a move that fits the field, and gives the ending if that ends the task.
    pub fn play(&mut self, played: Move) -> Option<Ending> {
        let is_played = |&(piece, _): &(Piece, _)| piece == played.placement.piece;
        let Some((_, left)) = self
            .pieces()
            .choices()
            .into_iter()
            .flatten()
            .find(is_played)
        else {
            return Some(Ending::Missed(Miss::NoPieces));
        };
        (self.hold, self.queue) = (left.hold.piece(), left.queue.to_vec());
        self.cursors = self
            .cursors
            .iter()
            .flat_map(|cursor| cursor.after(played))
            .collect();
        let rules = RuleSet::default();
        let (clear, attacks) = rules.lock(
            &mut self.field,
            &mut self.chain,
            played.placement,
            played.spin,
            0,
        );
        let height = self.field.stack_height() as u32;
        let lines = clear.lines;
        let attack = attacks.lines();
        (self.lines, self.attack) = (self.lines + lines, self.attack + attack);
        self.incoming = self.incoming.saturating_sub(attack);

        let is_solved = match self.objective {
            Objective::Shape | Objective::Finesse => self.cursors.iter().any(|it| it.is_at_end()),
            Objective::Lines(count) => self.lines >= count,
            Objective::Flat(_) => self.pieces_left() == 0,
            Objective::Quad => lines >= 4,
            Objective::Spin(count) => clear.spin == Spin::Full && lines >= count,
            Objective::BackToBack => clear.back_to_back,
            Objective::Combo(count) => self.combo() >= count,
            Objective::Dig => self.field.garbage_rows() == 0,
            Objective::Attack(count) => self.attack >= count,
            Objective::Cancel => self.incoming == 0,
            Objective::Survive => height + self.incoming <= rules.height.into(),
            Objective::PerfectClear => clear.perfect,
        };
        let miss = match self.objective {
            _ if lines == 0 && self.incoming > 0 => Miss::Garbage,
            Objective::Flat(_) if self.has_hole() => Miss::Hole,
            Objective::Flat(rows) if height > rows => Miss::TooHigh,
            _ if is_solved => return Some(Ending::Solved),
            Objective::Shape | Objective::Finesse if self.cursors.is_empty() => Miss::WrongPlace,
            Objective::Shape | Objective::Finesse if self.plan().is_none() => Miss::WrongOrder,
            _ if self.pieces_left() == 0 => Miss::NoPieces,
            _ if height > rules.height.into() => Miss::TooHigh,
            _ => return self.dead_end().map(Ending::Missed),
        };
        Some(Ending::Missed(miss))
    }

    /// Why no way of placing the pieces that are left can reach the goal, where counting them shows it.
    fn dead_end(&self) -> Option<Miss> {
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

    /// The empty cells that have to be filled to clear every row with such a block.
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
