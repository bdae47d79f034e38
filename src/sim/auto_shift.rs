//! Moves the piece sideways again and again while the player holds left or right.
//!
//! Three handling settings control the repeats. DAS (delayed auto shift) is the wait before the
//! first repeat. ARR (auto repeat rate) is the time between later repeats. DCD (DAS cut delay) is
//! a pause in the repeats after a piece spawns or rotates.

use bevy::prelude::*;

use super::{
    Clock, GravityTimer, HeldKeys, Motion, PieceMoved, PlayerHandling, Score, Setup,
    movable_piece::MovablePiece,
    tick::{OnlyIn, Tick, TickSet, TickingGame, TickingPlayers},
};
use crate::rules::{Action, Field, Handling, Placement};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        repeat_shifts
            .in_set(TickSet::AutoShift)
            .in_set(OnlyIn::NativeGames),
    );
}

/// A direction key that is being held down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct HeldDirection {
    /// The columns that one shift moves the piece by: -1 for left, or 1 for right.
    dx: i32,
    /// The millisecond in which the key next repeats.
    repeats_at: u32,
}

/// Tracks which direction keys a player is holding, and when they next repeat.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AutoShift {
    /// The direction that moves the piece. If both keys are held, the one pressed last wins.
    active: Option<HeldDirection>,
    /// The opposite direction, if its key was pressed earlier and is still held.
    overridden: Option<HeldDirection>,
    /// No key repeats before this millisecond, because a piece has just spawned or rotated.
    paused_until: u32,
}

impl AutoShift {
    /// Creates the auto-shift state at the start of a game. `held` lists the keys that are already down, and how many
    /// milliseconds each has been down.
    pub(super) fn with_held_keys(held: &[(Action, u32)], handling: &Handling) -> Self {
        let mut auto_shift = Self::default();
        for &(action, held_for) in held {
            if let Some(dx) = action.shift() {
                auto_shift.press(dx, handling.das.saturating_sub(held_for));
            }
        }
        auto_shift
    }

    /// Returns the milliseconds until the held direction next repeats, or `None` if none is held.
    pub fn millis_until_repeat(&self, now: u32) -> Option<u32> {
        let repeats_at = self.active?.repeats_at.max(self.paused_until);
        Some(repeats_at.saturating_sub(now))
    }

    /// Returns the millisecond of the next repeat, or `None` if no repeat would change anything.
    pub(super) fn next_repeat(
        &self,
        field: &Field,
        piece: Placement,
        handling: &Handling,
    ) -> Option<u32> {
        let direction = self.active?;
        // With an ARR of 0, a repeat is due in every millisecond. If the piece is blocked, those repeats change
        // nothing, so the simulation may skip them.
        if handling.arr == 0 && !field.fits(piece.moved(direction.dx, 0)) {
            return None;
        }
        Some(direction.repeats_at.max(self.paused_until))
    }

    /// Starts holding left or right. If the opposite direction is already held, the new direction overrides it.
    pub(super) const fn press(&mut self, dx: i32, repeats_at: u32) {
        if let Some(previous) = self.active
            && previous.dx != dx
        {
            self.overridden = Some(previous);
        }
        self.active = Some(HeldDirection { dx, repeats_at });
    }

    /// Stops holding a direction. If the opposite direction is still held, it takes over.
    pub(super) fn release(&mut self, dx: i32, now: u32, handling: &Handling) {
        if self.overridden.is_some_and(|held| held.dx == dx) {
            self.overridden = None;
        }
        if self.active.is_some_and(|held| held.dx == dx) {
            self.active = self.overridden.take();
            if let Some(resumed) = &mut self.active
                && !handling.keep_charge
            {
                resumed.repeats_at = now + handling.das;
            }
        }
    }

    pub(super) const fn pause_until(&mut self, time: u32) {
        self.paused_until = time;
    }
}

/// Shifts the piece of each player whose held direction is due to repeat.
fn repeat_shifts(
    clock: TickingGame<Clock>,
    setup: TickingGame<Setup>,
    mut players: TickingPlayers<(
        &mut AutoShift,
        &mut Score,
        &PlayerHandling,
        &GravityTimer,
        &HeldKeys,
        MovablePiece,
    )>,
    mut moves: MessageWriter<PieceMoved>,
) {
    let now = clock.now();
    let rules = &setup.config.rules;
    if rules.runs_in_frames() {
        return;
    }
    for (mut auto_shift, mut score, handling, gravity, keys, mut piece) in players.iter_mut() {
        if auto_shift.millis_until_repeat(now) != Some(0)
            || piece.placement_if_movable(rules).is_none()
        {
            continue;
        }
        let Some(direction) = &mut auto_shift.active else {
            continue;
        };
        // An ARR of 0 moves the piece as far as it can go within this one tick.
        let is_instant = handling.arr == 0;
        if !is_instant {
            direction.repeats_at = now + handling.arr;
        }
        let mut has_moved = false;
        while piece.shift(rules, direction.dx).is_ok() {
            score.points += gravity.drop_after_shift(&mut piece, &setup, keys, handling);
            has_moved = true;
            if !is_instant {
                break;
            }
        }
        if has_moved {
            moves.write(PieceMoved {
                player: piece.player,
                motion: Motion::Shift,
            });
        }
    }
}
