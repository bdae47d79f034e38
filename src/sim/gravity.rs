//! Lets the piece fall, faster while soft drop is held.

use bevy::prelude::*;

use super::{
    Clock, Keys, PlayerHandling, Score, Setup,
    lock::LockCause,
    steering::{Steering, SteeringItem},
    tick::{Current, Seats, Tick, TickSet},
};
use crate::rules::{Action, Gravity, Handling};

const TICK_MICROS: u32 = 1000;
const TICKS_A_SECOND: u32 = 1000;
/// The least gravity that soft drop multiplies where it has a minimum, in rows a second.
const SDF_MINIMUM_GRAVITY: u32 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, apply_gravity.in_set(TickSet::Gravity));
}

/// The active piece's way to its next row, in microseconds.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GravityTimer {
    /// What a row takes; 0 keeps the piece on the floor.
    pub row_time: u32,
    pub progress: u32,
}

/// How fast a piece falls at one moment.
#[derive(Clone, Copy)]
pub(super) struct FallSpeed {
    /// The microseconds of progress that a tick makes.
    per_tick: u32,
    is_soft: bool,
    is_instant: bool,
}

impl GravityTimer {
    pub(super) fn speed(
        &self,
        setup: &Setup,
        keys: &Keys,
        handling: &Handling,
        is_grounded: bool,
    ) -> FallSpeed {
        // On the ground the timer runs at its plain speed, so that soft drop never locks.
        let is_soft = keys.contains(Action::SoftDrop) && self.row_time > 0 && !is_grounded;
        let per_tick = if is_soft {
            self.soft_drop_progress(setup, handling)
        } else if setup.config.rules.gravity == Gravity::Off {
            0
        } else {
            TICK_MICROS
        };
        FallSpeed {
            per_tick,
            is_soft,
            is_instant: self.row_time == 0 || is_soft && handling.sdf == 0,
        }
    }

    /// The microseconds of progress that a tick of soft drop makes.
    fn soft_drop_progress(&self, setup: &Setup, handling: &Handling) -> u32 {
        let mut progress = TICK_MICROS;
        if handling.sdf_minimum || setup.revision.has_sdf_minimum(&setup.config.rules) {
            let least = (SDF_MINIMUM_GRAVITY * self.row_time).div_ceil(TICKS_A_SECOND);
            progress = progress.max(least);
        }
        progress * handling.sdf.max(1)
    }

    /// Lets ticks pass, and gives the rows that have become due.
    pub(super) fn run(&mut self, speed: FallSpeed, ticks: u32) -> u32 {
        let progress = u64::from(self.progress) + u64::from(speed.per_tick) * u64::from(ticks);
        let row_time = u64::from(self.row_time.max(1));
        self.progress = (progress % row_time) as u32;
        if speed.is_instant {
            u32::MAX
        } else {
            (progress / row_time) as u32
        }
    }

    /// How many ticks pass before the one in which a row is due, if one ever is.
    pub(super) fn idle_ticks(&self, speed: FallSpeed) -> Option<u32> {
        if speed.is_instant || self.progress >= self.row_time {
            return Some(0);
        }
        (self.row_time - self.progress - 1).checked_div(speed.per_tick)
    }
    /// After a shift, puts the piece back on the floor if gravity or a held soft drop is instant.
    /// Gives the points for the rows that it fell.
    pub(super) fn settle(
        &self,
        piece: &mut SteeringItem,
        setup: &Setup,
        keys: &Keys,
        handling: &Handling,
    ) -> u64 {
        let is_soft = self.row_time > 0 && handling.sdf == 0 && keys.contains(Action::SoftDrop);
        let falls = (is_soft || self.row_time == 0) && setup.revision.falls_between_shifts();
        let rows = if falls { piece.fall(u32::MAX) } else { 0 };
        setup
            .config
            .rules
            .scoring
            .soft_drop_points(if is_soft { rows } else { 0 })
    }
}

pub(super) fn apply_gravity(
    clock: Current<Clock>,
    setup: Current<Setup>,
    mut players: Seats<(
        &mut GravityTimer,
        &mut Score,
        &Keys,
        &PlayerHandling,
        Steering,
    )>,
) {
    let rules = &setup.config.rules;
    if rules.runs_in_frames() || setup.is_scripted {
        return;
    }
    for (mut timer, mut score, keys, handling, mut piece) in players.iter_mut() {
        // In the millisecond of its spawn no time has passed for a piece.
        if piece
            .active
            .is_none_or(|falling| falling.spawned_at == clock.now())
        {
            continue;
        }
        let speed = timer.speed(&setup, keys, handling, piece.is_grounded());
        let rows_due = timer.run(speed, 1);
        let fallen = piece.fall(rows_due);
        if speed.is_soft {
            score.points += rules.scoring.soft_drop_points(fallen);
        } else if fallen < rows_due && rules.lock_delay == 0 {
            piece.lock_timer.lock_now(LockCause::Rested);
        }
    }
}
