//! Plays a replay, and notes what one player saw and did with each piece.

use std::sync::Arc;

use super::Decision;
use crate::{
    bot::{Move, Position},
    players::OpponentHeight,
    replay::Replay,
    rules::{Field, Outcome, Piece},
    sim::{LockSample, PlayerState, Simulation},
};

/// The most milliseconds that one step plays.
const STEP: u32 = 2000;
/// How many pieces are kept of those that came after a moment's previews.
const LATER_PIECES: usize = 70;

/// A piece as it spawned, where the player put it, and the garbage meanwhile.
pub struct Moment {
    /// From 1.
    pub number: u32,
    /// The milliseconds of its spawn and of its lock.
    pub span: (u32, u32),
    pub decision: Decision,
    pub later: Vec<Piece>,
    pub played: Move,
    /// The field after the lock, and after any garbage that it let in.
    pub field: Field,
    pub attack: u32,
    pub arrived: u32,
    pub cancelled: u32,
    /// Of the rows that rose, in that order.
    pub holes: Vec<u8>,
}

pub struct Moments {
    replay: Arc<Replay>,
    seat: usize,
    /// It plays ahead, so that the other can go straight from lock to lock.
    scout: Simulation,
    has_scouted: bool,
    simulation: Simulation,
}

impl Moments {
    pub fn new(replay: Arc<Replay>, seat: usize) -> Self {
        Self {
            scout: replay.simulation(),
            has_scouted: false,
            simulation: replay.simulation(),
            replay,
            seat,
        }
    }

    pub const fn replay(&self) -> &Arc<Replay> {
        &self.replay
    }

    pub const fn seat(&self) -> usize {
        self.seat
    }

    /// The other seat of a duel.
    pub fn opponent(&self) -> Option<usize> {
        (self.replay.logs.len() == 2).then(|| 1 - self.seat)
    }

    /// A seat's locks, and how it stands, as far as the game has been played.
    pub fn locks(&self, seat: usize) -> &[LockSample] {
        self.scout.lock_history(seat)
    }

    pub fn outcome(&self) -> Outcome {
        self.scout.game().players[self.seat].standing.0
    }

    pub fn is_over(&self) -> bool {
        self.has_scouted && self.next_lock().is_none()
    }

    fn next_lock(&self) -> Option<u32> {
        let done = self.simulation.lock_history(self.seat).len();
        Some(self.locks(self.seat).get(done)?.time)
    }

    fn player(&self) -> PlayerState {
        self.simulation.game().players[self.seat].to_state()
    }

    /// Plays a little further, but never past a lock.
    pub fn step(&mut self) -> Option<Moment> {
        let Some(locked_at) = self.next_lock() else {
            let limit = self.scout.clock().now() + STEP;
            self.has_scouted = self.replay.play_towards_end(&mut self.scout, limit);
            return None;
        };
        if let Some(due) = self.player().spawn.due_at() {
            self.simulation.run_through(due);
        }
        let (spawned_at, at_spawn) = (self.simulation.clock().now(), self.player());
        let opponent_height = self.opponent().and_then(|seat| {
            let other = &self.simulation.game().players[seat];
            OpponentHeight::of(other.board, other.garbage).0
        });
        self.simulation.run_through(locked_at.saturating_sub(1));
        let waiting = self.player().garbage.incoming();
        self.simulation.run_through(locked_at);

        let (after, setup) = (self.player(), &self.replay.setup);
        let (position, lock) = (at_spawn.position(setup)?, after.last_lock.0?);
        // In Zen a held piece can top out, and then lock on a field that has been emptied. A timed row changes the field too.
        let is_same_field = at_spawn.garbage.timed.risen == after.garbage.timed.risen;
        (is_same_field && position.field.fits(lock.placement)).then_some(())?;
        let (played, mut locked) = (Move::locked(&position, &lock), position.clone());
        locked.lock(played);
        let risen = (after.board.stack_height() - locked.field.stack_height()).max(0);
        let hole = |y| (0..after.board.width()).find(|&x| after.board.is_free(x, y));
        let kept = after.garbage.incoming() + risen as u32;
        let cancelled = waiting.saturating_sub(kept);
        let later = at_spawn.queue.foreseen(position.queue.len() + LATER_PIECES);
        Some(Moment {
            number: after.score.pieces,
            span: (spawned_at, locked_at),
            later: later.skip(position.queue.len()).collect(),
            played,
            attack: lock.attack,
            arrived: (kept + cancelled).saturating_sub(position.incoming)
                * u32::from(self.replay.logs.len() > 1),
            cancelled,
            holes: (0..risen).rev().filter_map(hole).map(|x| x as u8).collect(),
            field: after.board.0,
            decision: Decision {
                position: Position {
                    opponent_height,
                    ..position
                },
                aim: setup.config.aim(),
            },
        })
    }
}
