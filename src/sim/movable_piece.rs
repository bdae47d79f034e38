//! Moves the piece in play. Key presses, held keys and gravity all move it through this query.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{ActivePiece, Board, LockTimer};
use crate::rules::{LastMove, Placement, Rotation, RuleSet};

/// The components needed to move a player's piece and keep its lock timer up to date.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct MovablePiece {
    pub player: Entity,
    pub board: &'static Board,
    pub active: &'static mut ActivePiece,
    pub lock_timer: &'static mut LockTimer,
}

/// Why a piece could not be shifted or rotated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CannotMove {
    /// No piece is in play, or the piece is already certain to lock in this tick.
    NoMovablePiece,
    /// A wall or the stack is in the way.
    Blocked,
}

impl MovablePieceItem<'_, '_> {
    /// Moves the piece sideways by `dx` columns.
    pub fn shift(&mut self, rules: &RuleSet, dx: i32) -> Result<(), CannotMove> {
        let from = self.placement_if_movable(rules);
        let to = from.ok_or(CannotMove::NoMovablePiece)?.moved(dx, 0);
        if !self.board.fits(to) {
            return Err(CannotMove::Blocked);
        }
        self.lock_timer.reset_after_move();
        self.move_to(to, LastMove::Step);
        Ok(())
    }

    /// Rotates the piece. If it does not fit where it is, the rules' kicks may move it aside.
    pub fn rotate(&mut self, rules: &RuleSet, rotation: Rotation) -> Result<(), CannotMove> {
        let from = self.placement_if_movable(rules);
        let from = from.ok_or(CannotMove::NoMovablePiece)?;
        let rotated = rules.kicks.rotate(self.board, from, rotation);
        let (to, last_move) = rotated.ok_or(CannotMove::Blocked)?;
        self.lock_timer.reset_after_move();
        self.move_to(to, last_move);
        Ok(())
    }

    /// Moves the piece down by up to `max_rows` rows, and returns how many rows it fell.
    pub fn fall(&mut self, max_rows: u32) -> u32 {
        let mut rows_fallen = 0;
        while rows_fallen < max_rows
            && let Some(from) = self.active.placement()
            && !self.board.is_grounded(from)
        {
            self.move_to(from.moved(0, -1), LastMove::Step);
            rows_fallen += 1;
        }
        rows_fallen
    }

    /// Moves the piece down until it lands, and returns how many rows it fell.
    pub fn fall_to_ground(&mut self) -> u32 {
        self.fall(u32::MAX)
    }

    /// Returns whether a piece is in play and rests on the floor or the stack.
    pub fn is_grounded(&self) -> bool {
        self.active
            .placement()
            .is_some_and(|placement| self.board.is_grounded(placement))
    }

    /// Returns where the piece is, or `None` if there is no piece or it must lock in this tick.
    pub fn placement_if_movable(&self, rules: &RuleSet) -> Option<Placement> {
        if self.lock_timer.must_lock(rules) {
            None
        } else {
            self.active.placement()
        }
    }

    fn move_to(&mut self, to: Placement, last_move: LastMove) {
        if let Some(falling) = &mut self.active.0 {
            falling.placement = to;
            falling.last_move = last_move;
        }
        self.lock_timer.track_position(self.board, to);
    }
}
