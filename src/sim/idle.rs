//! Skips the milliseconds in which nothing happens, so that replays play and seek quickly.
//!
//! Each tick begins by asking every timer when it is next due, and moving the clock straight to the
//! earliest of those times. Any new timer must be added here, or the clock may jump past it.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    ActivePiece, AutoShift, Board, Clock, Garbage, GravityTimer, HeldKeys, InputCursor, InputLog,
    LockTimer, PlayerHandling, PlayerOutcome, Setup, Ticking,
    gravity::FallSpeed,
    spawn::NextSpawn,
    tick::{OnlyIn, Tick, TickSet, TickingPlayers},
};
use crate::rules::{Goal, Leveling, Outcome, Placement, nes};

/// The time given for an event that will never happen.
const NEVER: u32 = u32::MAX;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        skip_idle_time
            .in_set(TickSet::Begin)
            .in_set(OnlyIn::NativeGames),
    );
}

/// Moves the clock to the next millisecond in which anything can happen.
fn skip_idle_time(
    game: Single<(&mut Clock, &Setup, &Ticking)>,
    mut players: TickingPlayers<(ScheduledEvents, PieceTimers)>,
) {
    let (mut clock, setup, ticking) = game.into_inner();
    let from = clock.upcoming();
    let mut next = next_game_event(setup, ticking, from);
    for (events, timers) in players.iter_mut() {
        if events.is_playing() {
            next = next.min(events.next_due());
            next = next.min(timers.next_due(setup, from));
        }
    }
    if next > from {
        // Gravity still acts during the skipped milliseconds, so add them to each player's gravity timer.
        for (_, mut timers) in players.iter_mut() {
            if let Some(speed) = timers.fall_speed(setup) {
                timers.gravity.advance(speed, next - from);
            }
        }
    }
    clock.move_to(next.max(from));
}

/// The simulation skips milliseconds in which nothing happens. This returns the first millisecond at or after `from`
/// that cannot be skipped even if the players do nothing, such as the game's time limit.
pub(super) fn next_game_event(setup: &Setup, ticking: &Ticking, from: u32) -> u32 {
    // Millisecond 0 is never skipped. The first piece spawns in it, and a piece must not fall in the millisecond in
    // which it spawns. Skipped time is added to the gravity timer, so a skip here would make that piece fall too early.
    if from == 0 {
        return 0;
    }
    // Never skip the last millisecond of the requested time span, so that the clock ends exactly where the caller
    // asked.
    let mut next = ticking.end - 1;
    if let Goal::Time(limit) = setup.config.goal {
        next = next.min(limit);
    }
    if setup.has_timed_levels() {
        next = next.min(from.next_multiple_of(Leveling::VERSUS_LEVEL_TIME));
    }
    if setup.config.rules.runs_in_frames() {
        let next_frame = nes::frames_by(from - 1) + 1;
        next = next.min(nes::time_of(next_frame));
    }
    next
}

fn earliest<const N: usize>(times: [Option<u32>; N]) -> u32 {
    times.into_iter().flatten().min().unwrap_or(NEVER)
}

/// The components that say when a player's next input, next piece spawn and next timed garbage row are due.
#[derive(QueryData)]
pub(super) struct ScheduledEvents {
    standing: &'static PlayerOutcome,
    log: &'static InputLog,
    cursor: &'static InputCursor,
    spawn: &'static NextSpawn,
    garbage: &'static Garbage,
}

impl ScheduledEventsItem<'_, '_> {
    pub fn is_playing(&self) -> bool {
        self.standing.0 == Outcome::Playing
    }

    /// Returns the millisecond of the player's next input, spawn or timed garbage row.
    pub fn next_due(&self) -> u32 {
        let next_input = self.log.get(self.cursor.0).map(|input| input.time);
        earliest([next_input, self.spawn.due_at(), self.garbage.timed.due_at])
    }
}

/// The components that decide when a player's piece next shifts, falls or locks by itself.
#[derive(QueryData)]
#[query_data(mutable)]
struct PieceTimers {
    board: &'static Board,
    active: &'static ActivePiece,
    keys: &'static HeldKeys,
    handling: &'static PlayerHandling,
    auto_shift: &'static AutoShift,
    lock_timer: &'static LockTimer,
    gravity: &'static mut GravityTimer,
}

impl PieceTimersItem<'_, '_> {
    /// Returns the first millisecond at or after `from` in which the piece shifts, falls or locks.
    fn next_due(&self, setup: &Setup, from: u32) -> u32 {
        let Some(piece) = self.active.placement() else {
            return NEVER;
        };
        let lock = self.lock_timer.expires_at();
        if setup.config.rules.runs_in_frames() {
            // Under NES rules the piece shifts and falls only once per NES frame. `next_game_event` already makes sure
            // that no such frame is skipped, so only the lock delay matters here.
            return lock.unwrap_or(NEVER);
        }
        let shift = self
            .auto_shift
            .next_repeat(self.board, piece, self.handling);
        let fall = self.next_fall(setup, piece, from);
        earliest([lock, shift, fall])
    }

    /// Returns the millisecond in which gravity next acts on the piece, if it ever does.
    fn next_fall(&self, setup: &Setup, piece: Placement, from: u32) -> Option<u32> {
        // Gravity does nothing to a piece that rests on the ground while its lock delay runs.
        if setup.config.rules.lock_delay > 0 && self.board.is_grounded(piece) {
            return None;
        }
        let speed = self.fall_speed(setup)?;
        Some(from + self.gravity.ticks_before_next_row(speed)?)
    }

    /// Returns the speed of the gravity timer, or `None` if the timer is not running: there is no
    /// piece in play, or the piece moves in NES frames.
    fn fall_speed(&self, setup: &Setup) -> Option<FallSpeed> {
        if setup.config.rules.runs_in_frames() {
            return None;
        }
        let is_grounded = self.board.is_grounded(self.active.placement()?);
        let speed = self
            .gravity
            .speed(setup, self.keys, self.handling, is_grounded);
        Some(speed)
    }
}
