//! Decides when a piece locks, which means that it stops moving and becomes part of the stack.

use bevy::prelude::*;

use super::{
    ActivePiece, Board, Clock, Hold, PlayerOutcome, Setup,
    spawn::NextSpawn,
    tick::{Tick, TickSet, TickingGame, TickingPlayers},
};
use crate::rules::{Clear, Field, Placement, RowSet, RuleSet, finesse};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, lock_pieces.in_set(TickSet::Lock));
}

/// Why a piece locked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LockCause {
    /// The player hard-dropped the piece, and it fell by `rows` rows.
    HardDrop { rows: u32 },
    /// The piece locked by itself while it rested on the ground.
    Rested,
}

/// Runs the lock delay: the time for which a piece can rest on the ground before it locks.
///
/// Once the piece has touched the ground, each shift or rotation restarts the delay and uses up one
/// of [`RuleSet::LOCK_RESETS`] resets. Falling lower than ever before gives all the resets back.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LockTimer {
    /// The millisecond in which the delay started, or `None` while the piece is in the air.
    pub started_at: Option<u32>,
    pub resets_used: u8,
    /// The length of this piece's lock delay in milliseconds, set by the level when it spawned.
    pub delay: u32,
    is_grounded: bool,
    has_touched_ground: bool,
    /// The lowest row that the piece has reached so far.
    lowest_row: Option<i32>,
    /// The reason to lock the piece in this tick without waiting for the delay, if there is one.
    forced_lock: Option<LockCause>,
}

impl LockTimer {
    /// Creates the timer for a piece that spawns at `placement` in millisecond `now`.
    pub(super) fn on_spawn(field: &Field, placement: Placement, delay: u32, now: u32) -> Self {
        let mut timer = Self { delay, ..default() };
        timer.track_position(field, placement);
        if timer.is_grounded {
            timer.started_at = Some(now);
        }
        timer
    }

    /// Restarts the delay after a shift or a rotation, if the piece has touched the ground.
    pub(super) const fn reset_after_move(&mut self) {
        if self.has_touched_ground {
            self.started_at = None;
            self.resets_used = self.resets_used.saturating_add(1);
        }
    }

    /// Updates the timer after the piece has moved, or the stack has risen under it.
    pub(super) fn track_position(&mut self, field: &Field, placement: Placement) {
        let (_, row) = placement.bottom_left();
        if self.lowest_row.is_none_or(|lowest| row < lowest) {
            self.lowest_row = Some(row);
            self.resets_used = 0;
        }
        self.is_grounded = field.is_grounded(placement);
        self.has_touched_ground |= self.is_grounded;
    }

    /// Returns whether the piece locks in this tick without waiting for the delay: its lock was
    /// forced, as by a hard drop, or it is on the ground with no resets left.
    pub(super) const fn must_lock(&self, rules: &RuleSet) -> bool {
        let is_out_of_resets = rules.lock_delay > 0 && self.resets_used >= RuleSet::LOCK_RESETS;
        self.forced_lock.is_some() || (self.is_grounded && is_out_of_resets)
    }

    /// Forces the piece to lock in this tick. If a lock was already forced, its cause is kept.
    pub(super) fn lock_now(&mut self, cause: LockCause) {
        self.forced_lock.get_or_insert(cause);
    }

    /// Returns the millisecond in which the delay runs out, or `None` if it is not running.
    pub(super) fn expires_at(&self) -> Option<u32> {
        if self.delay == 0 {
            return None;
        }
        Some(self.started_at? + self.delay)
    }

    /// Starts the delay if the piece has landed, and cancels it if the piece is in the air.
    fn start_or_cancel(&mut self, now: u32) {
        if self.is_grounded {
            self.started_at.get_or_insert(now);
        } else {
            self.started_at = None;
        }
    }

    /// Returns why the piece locks in millisecond `now`, or `None` if it does not lock yet.
    fn lock_cause(&self, rules: &RuleSet, now: u32) -> Option<LockCause> {
        let has_expired = self.expires_at().is_some_and(|time| time <= now);
        if has_expired || self.must_lock(rules) {
            Some(self.forced_lock.unwrap_or(LockCause::Rested))
        } else {
            None
        }
    }
}

/// A record of one piece locking. The later steps of its tick fill in `rows`, `clear` and `attack`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lock {
    /// The millisecond in which the piece locked.
    pub time: u32,
    pub placement: Placement,
    /// Whether this piece came into play because the player used hold.
    pub was_held: bool,
    pub cause: LockCause,
    /// The finesse faults: how many more key presses the player used than the piece needed.
    pub faults: u32,
    /// The cleared rows, numbered as they were before the clear.
    pub rows: RowSet,
    pub clear: Clear,
    /// The total lines of this lock's attack. This includes lines that cancelled incoming garbage instead of being
    /// sent.
    pub attack: u32,
}

impl Lock {
    /// Returns how many rows a hard drop moved the piece, or `None` if it locked by itself.
    pub const fn hard_drop_rows(&self) -> Option<u32> {
        match self.cause {
            LockCause::HardDrop { rows } => Some(rows),
            LockCause::Rested => None,
        }
    }
}

/// The player's most recent lock, or `None` before their first piece has locked.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct LastLock(pub Option<Lock>);

impl LastLock {
    /// Returns the lock if it happened in the tick being played.
    pub(super) fn in_this_tick(&self, clock: &Clock) -> Option<Lock> {
        self.filter(|lock| lock.time == clock.now())
    }
}

/// A run condition that holds if any player's piece has locked in this tick.
pub fn a_piece_locked(clock: TickingGame<Clock>, locks: TickingPlayers<&LastLock>) -> bool {
    locks.iter().any(|lock| lock.in_this_tick(&clock).is_some())
}

/// Takes each piece that locks in this tick out of play, and records it in [`LastLock`].
pub(super) fn lock_pieces(
    clock: TickingGame<Clock>,
    setup: TickingGame<Setup>,
    mut players: TickingPlayers<(
        &mut LockTimer,
        &mut ActivePiece,
        &mut Board,
        &mut LastLock,
        &mut Hold,
        &mut PlayerOutcome,
        &mut NextSpawn,
    )>,
) {
    let now = clock.now();
    let rules = &setup.config.rules;
    for (mut timer, mut active, mut board, mut last_lock, mut hold, mut standing, mut spawn) in
        players.iter_mut()
    {
        let Some(falling) = active.0 else {
            continue;
        };
        timer.start_or_cancel(now);
        let Some(cause) = timer.lock_cause(rules, now) else {
            continue;
        };

        let placement = falling.placement;
        let was_held = hold.is_used;
        active.0 = None;
        hold.is_used = false;
        *spawn = NextSpawn::after_lock(rules, now, placement, RowSet::default());

        // Under NES rules a piece can spawn overlapping the stack. The player loses only if the
        // piece still overlaps the stack when it locks.
        if !board.fits(placement) {
            standing.top_out(setup.config.mode, &mut board);
            continue;
        }
        let spin = rules
            .spin_rule()
            .detect(&board, placement, falling.last_move);
        last_lock.0 = Some(Lock {
            time: now,
            placement,
            was_held,
            cause,
            faults: finesse::faults(rules, &board, placement, falling.presses),
            rows: RowSet::default(),
            clear: Clear { spin, ..default() },
            attack: 0,
        });
    }
}
