//! Converts each frame's real time into ticks (milliseconds of game time) for the running games to simulate.

use std::time::Duration;

use bevy::prelude::*;

use super::{FillSet, Speed};
use crate::{
    awake::keep_awake,
    rules::Goal,
    sim::{Clock, FillLogs, PlayUntil},
};

const TICK_NANOS: i64 = 1_000_000;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<InputAge>()
        .configure_sets(FillLogs, FillSet::Time.before(FillSet::Logs))
        .add_systems(PreUpdate, add_frame_time)
        .add_systems(PreUpdate, follow_shared_clock.in_set(FollowClocks))
        .add_systems(FillLogs, release_time.in_set(FillSet::Time))
        .add_systems(Update, keep_awake.run_if(any_with_component::<Running>));
}

/// Makes a game's clock follow real time, from the next frame on.
#[derive(Component, Default)]
#[require(Speed)]
pub struct Running {
    /// The nanoseconds of real time that the game has yet to simulate. The value is negative if the game has been
    /// simulated ahead of real time.
    owed: i64,
}

impl Running {
    /// Discards the time that this frame added, so that the game does not play it.
    pub fn skip_frame(&mut self) {
        self.owed = self.owed.min(0);
    }

    /// Records that `ticks` ticks were played early, so that the coming frames play that many fewer.
    pub(super) fn borrow(&mut self, ticks: u32) {
        self.owed -= i64::from(ticks) * TICK_NANOS;
    }
}

/// How long before this frame the input that is being handled happened. The games are played only up to that moment.
/// The age is zero once all the frame's inputs have been handled.
#[derive(Resource, Default)]
pub struct InputAge(pub Duration);

/// Marks an online game, whose clock is shared with other people and so keeps running behind a menu.
#[derive(Component, Default)]
pub struct NeverPauses;

/// Makes a running game follow a server's clock. Unlike Bevy's virtual time, this clock loses no time when a frame
/// stalls.
#[derive(Component, Clone, Copy)]
#[require(NeverPauses)]
pub struct SharedClock {
    /// The value of [`Time<Real>`], in milliseconds, at which the game starts. It is negative if the game started
    /// before the app did.
    pub zero: i64,
}

impl SharedClock {
    /// Returns the game's current millisecond, which is negative during the countdown.
    pub fn now(self, time: &Time<Real>) -> i64 {
        time.elapsed().as_millis() as i64 - self.zero
    }
}

/// The systems that decide how far each online game advances in this frame. Systems that read the server's time from
/// the network must run before this set.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FollowClocks;

fn follow_shared_clock(
    time: Res<Time<Real>>,
    mut games: Query<(&mut Running, &SharedClock, &Clock)>,
) {
    for (mut running, shared, clock) in &mut games {
        let behind = shared.now(&time) + 1 - i64::from(clock.upcoming());
        running.owed = behind.clamp(0, Goal::MAX_TIME.into()) * TICK_NANOS;
    }
}

fn add_frame_time(time: Res<Time>, mut games: Query<(&mut Running, &Speed), Without<NeverPauses>>) {
    for (mut running, speed) in &mut games {
        running.owed += speed.scale(time.delta()).as_nanos() as i64;
    }
}

/// Moves each running game's `PlayUntil` forward by the real time that the game has yet to simulate. Only whole
/// milliseconds are used, and any fraction is kept for the next frame.
pub(super) fn release_time(
    age: Res<InputAge>,
    mut games: Query<(&mut Running, &Clock, &mut PlayUntil)>,
) {
    let held_back = age.0.as_nanos() as i64;
    for (mut running, clock, mut until) in &mut games {
        let ticks = ((running.owed - held_back) / TICK_NANOS).max(0);
        running.owed -= ticks * TICK_NANOS;
        until.0 = until.0.max(clock.upcoming()) + ticks as u32;
    }
}
