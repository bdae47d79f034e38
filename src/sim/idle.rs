//! Begins each tick by moving the clock to the next millisecond in which anything can happen.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    ActivePiece, AutoShift, Board, Clock, Garbage, GravityTimer, InputCursor, InputLog, Keys,
    LockTimer, PlayerHandling, Setup, Standing, Tick, TickSet, Ticking, gravity::FallSpeed,
    spawn::NextSpawn, tick::Seats,
};
use crate::rules::{Goal, Leveling, Outcome, Placement, nes};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, skip_idle_time.in_set(TickSet::Begin));
}

/// The timers of a player that can end an idle stretch.
#[derive(QueryData)]
#[query_data(mutable)]
struct Timers {
    standing: &'static Standing,
    log: &'static InputLog,
    cursor: &'static InputCursor,
    spawn: &'static NextSpawn,
    board: &'static Board,
    active: &'static ActivePiece,
    keys: &'static Keys,
    handling: &'static PlayerHandling,
    auto_shift: &'static AutoShift,
    lock: &'static LockTimer,
    garbage: &'static Garbage,
    gravity: &'static mut GravityTimer,
}

fn skip_idle_time(game: Single<(&mut Clock, &Setup, &Ticking)>, mut players: Seats<Timers>) {
    let (mut clock, setup, ticking) = game.into_inner();
    let from = clock.upcoming();
    let events = players
        .iter_mut()
        .filter(|player| player.standing.0 == Outcome::Playing)
        .map(|player| player.next_event(setup, from));
    // The last millisecond is always played, so that the clock ends where it was asked to.
    let next = events
        .fold(next_timed_event(setup, from), u32::min)
        .clamp(from, ticking.end - 1);
    for mut player in players.iter_mut() {
        if let Some(speed) = player.fall_speed(setup).filter(|_| next > from) {
            player.gravity.run(speed, next - from);
        }
    }
    clock.ticks = next + 1;
}

/// The next millisecond at which the clock alone changes the game.
fn next_timed_event(setup: &Setup, from: u32) -> u32 {
    let goal = match setup.config.goal {
        Goal::Time(limit) => Some(limit),
        _ => None,
    };
    let level =
        (setup.has_timed_levels()).then(|| from.next_multiple_of(Leveling::VERSUS_LEVEL_TIME));
    let frame = (setup.config.rules.runs_in_frames())
        .then(|| nes::time_of(nes::frames_by(from.saturating_sub(1)) + 1));
    // The first piece spawns in millisecond 0, and does not fall in it.
    earliest([goal, level, frame, (from == 0).then_some(0)])
}

fn earliest<const N: usize>(times: [Option<u32>; N]) -> u32 {
    times.into_iter().flatten().min().unwrap_or(u32::MAX)
}

impl TimersItem<'_, '_> {
    /// The piece, if it moves by the millisecond: not by the frame, nor by a script.
    fn piece(&self, setup: &Setup) -> Option<Placement> {
        let is_timed = !setup.config.rules.runs_in_frames() && !setup.is_scripted;
        self.active.placement().filter(|_| is_timed)
    }

    fn fall_speed(&self, setup: &Setup) -> Option<FallSpeed> {
        let is_grounded = self.board.is_grounded(self.piece(setup)?);
        Some(
            self.gravity
                .speed(setup, self.keys, self.handling, is_grounded),
        )
    }

    /// The first millisecond that can change more than the gravity timer's progress.
    fn next_event(&self, setup: &Setup, from: u32) -> u32 {
        let rules = &setup.config.rules;
        let input = self.log.get(self.cursor.0).map(|input| input.time);
        let lock = self.active.and_then(|_| self.lock.expires_at());
        let piece = self.piece(setup);
        let shift =
            piece.and_then(|piece| self.auto_shift.next_shift(self.board, piece, self.handling));
        // A step of gravity does nothing to a piece that waits out its lock delay.
        let falling =
            piece.filter(|&piece| rules.lock_delay == 0 || !self.board.is_grounded(piece));
        let fall =
            falling.and_then(|_| Some(from + self.gravity.idle_ticks(self.fall_speed(setup)?)?));
        earliest([
            input,
            self.spawn.due_at(),
            lock,
            shift,
            fall,
            self.garbage.timed.due_at,
        ])
    }
}
