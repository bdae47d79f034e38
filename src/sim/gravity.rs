//! Makes the piece fall, faster while the player holds soft drop.
//!
//! The handling setting SDF (soft drop factor) is how many times faster soft drop is than gravity.
//! An SDF of 0 drops the piece to the ground at once.

use bevy::prelude::*;

use super::{
    Clock, HeldKeys, PlayerHandling, Score, Setup,
    lock::LockCause,
    movable_piece::{MovablePiece, MovablePieceItem},
    tick::{OnlyIn, Tick, TickSet, TickingGame, TickingPlayers},
};
use crate::rules::{Action, Gravity, Handling};

const MICROS_PER_TICK: u32 = 1000;
const TICKS_PER_SECOND: u32 = 1000;
/// Soft drop speed is a multiple of gravity. When [`Handling::sdf_minimum`] is on, that calculation uses a gravity of
/// at least this many rows a second.
const SDF_MINIMUM_GRAVITY: u32 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        apply_gravity
            .in_set(TickSet::Gravity)
            .in_set(OnlyIn::NativeGames),
    );
}

/// Counts the time until the piece in play falls by another row.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GravityTimer {
    /// The microseconds that the piece takes to fall one row. With 0, it lands at once.
    pub row_time: u32,
    /// The microseconds counted so far towards the next row.
    pub progress: u32,
}

/// How fast a piece is falling, given gravity and the keys that are held.
#[derive(Clone, Copy)]
pub(super) struct FallSpeed {
    /// The microseconds that each tick adds to [`GravityTimer::progress`].
    progress_per_tick: u32,
    is_soft_drop: bool,
    /// Whether the piece falls all the way to the ground within one tick.
    is_instant: bool,
}

impl GravityTimer {
    /// Returns how fast the piece is falling at this moment.
    pub(super) fn speed(
        &self,
        setup: &Setup,
        keys: &HeldKeys,
        handling: &Handling,
        is_grounded: bool,
    ) -> FallSpeed {
        // If the rules have no lock delay, a grounded piece locks the next time that it is due to fall. Soft drop would
        // make that happen sooner, so it is ignored while the piece is on the ground.
        let is_soft_drop = keys.contains(Action::SoftDrop) && self.row_time > 0 && !is_grounded;
        let progress_per_tick = if is_soft_drop {
            self.soft_drop_progress_per_tick(setup, handling)
        } else if setup.config.rules.gravity == Gravity::Off {
            0
        } else {
            MICROS_PER_TICK
        };
        FallSpeed {
            progress_per_tick,
            is_soft_drop,
            is_instant: self.row_time == 0 || (is_soft_drop && handling.sdf == 0),
        }
    }

    fn soft_drop_progress_per_tick(&self, setup: &Setup, handling: &Handling) -> u32 {
        let mut progress = MICROS_PER_TICK;
        if handling.sdf_minimum || setup.revision.has_sdf_minimum(&setup.config.rules) {
            let minimum = (SDF_MINIMUM_GRAVITY * self.row_time).div_ceil(TICKS_PER_SECOND);
            progress = progress.max(minimum);
        }
        progress * handling.sdf.max(1)
    }

    /// Runs the timer for a number of ticks, and returns how many rows the piece should fall.
    pub(super) fn advance(&mut self, speed: FallSpeed, ticks: u32) -> u32 {
        let gained = u64::from(speed.progress_per_tick) * u64::from(ticks);
        let progress = u64::from(self.progress) + gained;
        let row_time = u64::from(self.row_time.max(1));
        self.progress = (progress % row_time) as u32;
        if speed.is_instant {
            u32::MAX
        } else {
            (progress / row_time) as u32
        }
    }

    /// Returns how many ticks the piece will wait before it falls another row, where 0 means that it falls in the next
    /// tick. Returns `None` if the piece is not falling at all.
    pub(super) const fn ticks_before_next_row(&self, speed: FallSpeed) -> Option<u32> {
        if speed.is_instant || self.progress >= self.row_time {
            return Some(0);
        }
        (self.row_time - self.progress - 1).checked_div(speed.progress_per_tick)
    }

    /// Drops the piece to the ground immediately after a sideways move, if gravity is instant or the player is holding
    /// an instant soft drop. Returns the soft drop points earned by the fall.
    pub(super) fn drop_after_shift(
        &self,
        piece: &mut MovablePieceItem,
        setup: &Setup,
        keys: &HeldKeys,
        handling: &Handling,
    ) -> u64 {
        if !setup.revision.falls_between_shifts() {
            return 0;
        }
        if self.row_time == 0 {
            piece.fall_to_ground();
            0
        } else if handling.sdf == 0 && keys.contains(Action::SoftDrop) {
            let rows = piece.fall_to_ground();
            setup.config.rules.scoring.soft_drop_points(rows)
        } else {
            0
        }
    }
}

/// Moves each player's piece down by the rows that are due in this tick.
pub(super) fn apply_gravity(
    clock: TickingGame<Clock>,
    setup: TickingGame<Setup>,
    mut players: TickingPlayers<(
        &mut GravityTimer,
        &mut Score,
        &HeldKeys,
        &PlayerHandling,
        MovablePiece,
    )>,
) {
    let rules = &setup.config.rules;
    if rules.runs_in_frames() {
        return;
    }
    for (mut timer, mut score, keys, handling, mut piece) in players.iter_mut() {
        let Some(falling) = piece.active.0 else {
            continue;
        };
        // A piece that spawned in this very millisecond has had no time to fall yet.
        if falling.spawned_at == clock.now() {
            continue;
        }
        let speed = timer.speed(&setup, keys, handling, piece.is_grounded());
        let rows_due = timer.advance(speed, 1);
        let rows_fallen = piece.fall(rows_due);
        if speed.is_soft_drop {
            score.points += rules.scoring.soft_drop_points(rows_fallen);
        } else if rows_fallen < rows_due && rules.lock_delay == 0 {
            piece.lock_timer.lock_now(LockCause::Rested);
        }
    }
}
