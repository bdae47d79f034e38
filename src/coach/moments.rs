//! Plays through a replay, and records what one player saw and did with each piece.

use std::sync::Arc;

use super::Decision;
use crate::{
    bot::{BotPosition, PieceMove},
    players::OpponentHeight,
    replay::Replay,
    rules::{Field, Outcome, Piece},
    sim::{LockSample, PlayerState, Simulation},
};

/// How many milliseconds of the game one call to [`MomentReader::step`] plays while it looks for
/// the next lock.
const STEP: u32 = 2000;
/// The coach records each piece's turn as a [`Moment`]. Each record stores this many upcoming pieces beyond those in
/// the previews.
const LATER_PIECES: usize = 70;

/// One piece's turn in a game: the position when the piece spawned, where the player put it, and the garbage that
/// arrived, was cancelled or rose during that turn.
pub struct Moment {
    /// The piece's number in the game, counted from 1.
    pub number: u32,
    /// The millisecond in which the piece spawned.
    pub spawned_at: u32,
    /// The millisecond in which the piece locked.
    pub locked_at: u32,
    pub decision: Decision,
    /// The pieces that were dealt later in the game, beyond those that the previews showed during this turn.
    pub later_pieces: Vec<Piece>,
    pub played: PieceMove,
    /// The field after the piece locked and any garbage rose.
    pub field: Field,
    /// The lines of attack that the move made.
    pub attack: u32,
    /// The lines of garbage that arrived from an opponent while the piece was in play.
    pub arrived: u32,
    /// The lines of waiting garbage that the move cancelled.
    pub cancelled: u32,
    /// The hole's column in each garbage row that rose after the move, in the order in which the
    /// rows rose.
    pub holes: Vec<u8>,
}

/// Reads a replay a little at a time, and produces a [`Moment`] (the record of one piece's turn) for each move of one
/// player.
pub struct MomentReader {
    replay: Arc<Replay>,
    seat: usize,
    /// A second simulation that runs ahead to find when pieces lock, so that `simulation` can go
    /// straight from one lock to the next.
    scout: Simulation,
    /// Whether `scout`, the simulation that runs ahead to find when pieces lock, has reached the end of the replay.
    has_scouted: bool,
    simulation: Simulation,
}

impl MomentReader {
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

    /// Returns the opponent's player index, if the game has exactly two players.
    pub fn opponent(&self) -> Option<usize> {
        (self.replay.logs.len() == 2).then(|| 1 - self.seat)
    }

    /// Returns a record of each piece that player number `seat` has locked, in the part of the replay that has been
    /// read so far.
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

    /// Reads a little further in the replay, stopping when the player's next piece locks.
    ///
    /// Returns the record of that piece's turn. Returns `None` if no piece locked, or if the move cannot be judged
    /// because the field changed while the piece was in play.
    pub fn step(&mut self) -> Option<Moment> {
        let Some(locked_at) = self.next_lock() else {
            let limit = self.scout.clock().now() + STEP;
            self.has_scouted = self.replay.play_towards_end(&mut self.scout, limit);
            return None;
        };
        if let Some(due) = self.player().spawn.due_at() {
            self.simulation.run_through(due);
        }
        let spawned_at = self.simulation.clock().now();
        let at_spawn = self.player();
        let opponent_height = self.opponent().and_then(|seat| {
            let other = &self.simulation.game().players[seat];
            OpponentHeight::of(other.board, other.garbage).0
        });
        self.simulation.run_through(locked_at.saturating_sub(1));
        let waiting_before_lock = self.player().garbage.incoming();
        self.simulation.run_through(locked_at);
        let after = self.player();
        let setup = &self.replay.setup;
        let position = at_spawn.position(setup)?;
        let lock = after.last_lock.0?;

        // The field can change while a piece is in play. A row of timed garbage may rise, or in Zen
        // a piece from the hold slot may top out, which empties the field.
        let has_row_risen = at_spawn.garbage.timed.risen != after.garbage.timed.risen;
        if has_row_risen || !position.field.fits(lock.placement) {
            return None;
        }
        let played = PieceMove::from_lock(&position, &lock);
        let mut without_garbage = position.clone();
        without_garbage.lock(played);
        let rows_risen = (after.board.stack_height() - without_garbage.field.stack_height()).max(0);
        let hole_in_row = |y| (0..after.board.width()).find(|&x| after.board.is_free(x, y));
        let not_cancelled = after.garbage.incoming() + rows_risen as u32;
        let cancelled = waiting_before_lock.saturating_sub(not_cancelled);
        let has_opponent = self.replay.logs.len() > 1;
        let arrived = if has_opponent {
            (not_cancelled + cancelled).saturating_sub(position.incoming)
        } else {
            0
        };
        let later = at_spawn.queue.peek(position.queue.len() + LATER_PIECES);
        Some(Moment {
            number: after.score.pieces,
            spawned_at,
            locked_at,
            later_pieces: later.skip(position.queue.len()).collect(),
            played,
            attack: lock.attack,
            arrived,
            cancelled,
            holes: (0..rows_risen)
                .rev()
                .filter_map(hole_in_row)
                .map(|x| x as u8)
                .collect(),
            field: after.board.0,
            decision: Decision {
                position: BotPosition {
                    opponent_height,
                    ..position
                },
                aim: setup.config.aim(),
            },
        })
    }
}
