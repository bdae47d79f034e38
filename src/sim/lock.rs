//! Decides when a piece locks, and writes it into the board.

use bevy::prelude::*;

use super::{
    ActivePiece, Board, Clock, Hold, Setup, Standing,
    script::Script,
    spawn::NextSpawn,
    tick::{Current, Seats, Tick, TickSet},
};
use crate::rules::{Clear, Field, Placement, RowSet, RuleSet, finesse};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, lock_pieces.in_set(TickSet::Lock));
}

/// Why a piece locked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LockCause {
    HardDrop {
        rows: u32,
    },
    /// The piece locked by itself.
    Rested,
}

/// The active piece's lock delay.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LockTimer {
    /// When the delay started, while the piece is on the ground.
    pub started_at: Option<u32>,
    pub resets_used: u8,
    /// The delay at the level that the piece spawned at.
    pub delay: u32,
    grounded: bool,
    has_touched: bool,
    lowest_row: Option<i32>,
    forced: Option<LockCause>,
}

impl LockTimer {
    pub(super) fn on_spawn(field: &Field, placement: Placement, delay: u32, now: u32) -> Self {
        let mut timer = Self { delay, ..default() };
        timer.follow(field, placement);
        Self {
            started_at: timer.grounded.then_some(now),
            ..timer
        }
    }

    /// The piece has shifted or rotated.
    pub(super) const fn reset(&mut self) {
        if self.has_touched {
            self.started_at = None;
            self.resets_used = self.resets_used.saturating_add(1);
        }
    }

    /// The piece has come to a new place.
    pub(super) fn follow(&mut self, field: &Field, placement: Placement) {
        let row = placement.bottom_left().1;
        if self.lowest_row.is_none_or(|lowest| row < lowest) {
            (self.lowest_row, self.resets_used) = (Some(row), 0);
        }
        self.grounded = field.is_grounded(placement);
        self.has_touched |= self.grounded;
    }

    /// Whether the piece is as good as locked: hard-dropped, or on the ground with no resets left.
    pub(super) const fn is_final(&self, rules: &RuleSet) -> bool {
        let out_of_resets = rules.lock_delay > 0 && self.resets_used >= RuleSet::LOCK_RESETS;
        self.forced.is_some() || self.grounded && out_of_resets
    }

    pub(super) fn lock_now(&mut self, cause: LockCause) {
        self.forced.get_or_insert(cause);
    }

    /// The millisecond in which the delay runs out, while it is running.
    pub(super) fn expires_at(&self) -> Option<u32> {
        Some(self.started_at.filter(|_| self.delay > 0)? + self.delay)
    }

    /// Runs the delay, and says whether the piece locks in this tick.
    fn run(&mut self, rules: &RuleSet, now: u32) -> Option<LockCause> {
        self.started_at = self.grounded.then_some(self.started_at.unwrap_or(now));
        let has_expired = self.expires_at().is_some_and(|time| time <= now);
        (has_expired || self.is_final(rules)).then(|| self.forced.unwrap_or(LockCause::Rested))
    }
}

/// One lock. The steps after this one fill in `rows`, `clear` and `attack`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lock {
    pub time: u32,
    pub placement: Placement,
    /// Whether hold brought the piece in.
    pub was_held: bool,
    pub cause: LockCause,
    /// The presses beyond the fewest.
    pub faults: u32,
    /// The cleared rows, numbered as they were before the clear.
    pub rows: RowSet,
    pub clear: Clear,
    /// The lines sent, before any cancelling.
    pub attack: u32,
}

impl Lock {
    /// How far it was hard-dropped, if it was.
    pub const fn hard_drop(&self) -> Option<u32> {
        match self.cause {
            LockCause::HardDrop { rows } => Some(rows),
            LockCause::Rested => None,
        }
    }
}

/// The player's latest lock.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct LastLock(pub Option<Lock>);

impl LastLock {
    /// The lock, if it is this tick's.
    pub(super) fn fresh(&self, clock: &Clock) -> Option<Lock> {
        self.filter(|lock| lock.time == clock.now())
    }
}

pub fn a_piece_locked(clock: Current<Clock>, locks: Seats<&LastLock>) -> bool {
    locks.iter().any(|lock| lock.fresh(&clock).is_some())
}

fn lock_pieces(
    clock: Current<Clock>,
    setup: Current<Setup>,
    mut players: Seats<(
        &mut LockTimer,
        &mut ActivePiece,
        &mut Board,
        &mut LastLock,
        &mut Hold,
        &mut Standing,
        &mut NextSpawn,
        &Script,
    )>,
) {
    let (time, config) = (clock.now(), &setup.config);
    for (
        mut timer,
        mut active,
        mut board,
        mut last_lock,
        mut hold,
        mut standing,
        mut spawn,
        script,
    ) in players.iter_mut()
    {
        let Some((falling, cause)) =
            active.and_then(|falling| Some((falling, timer.run(&config.rules, time)?)))
        else {
            continue;
        };
        let (placement, was_held) = (falling.placement, hold.spent);
        (active.0, hold.spent, *spawn) = (
            None,
            false,
            NextSpawn::after_lock(&config.rules, time, placement, false),
        );
        // Under NES rules a piece can spawn onto the stack, and it is the lock that loses.
        if !board.fits(placement) {
            standing.top_out(config.mode, &mut board);
            continue;
        }
        let judged = || (config.rules.spin_rule()).judge(&board, placement, falling.last_move);
        let spin = script.payout.map_or_else(judged, |payout| payout.spin);
        let faults = finesse::faults(&config.rules, &board, placement, falling.presses);
        let clear = Clear { spin, ..default() };
        last_lock.0 = Some(Lock {
            time,
            placement,
            was_held,
            cause,
            faults,
            rows: default(),
            clear,
            attack: 0,
        });
    }
}
