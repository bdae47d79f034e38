//! Runs the "3, 2, 1, Go" countdown before a game starts or continues.

use std::time::Duration;

use bevy::prelude::*;

use super::{GameState, Live, state::Phase};
use crate::{
    awake::keep_awake,
    players::{FollowClocks, HeldActions, LocalPlayer, SharedClock},
    settings::Settings,
    sim::{Clock, Players, Seat, Setup},
};

/// How long each number of the countdown is normally shown.
const BEAT: Duration = Duration::from_millis(500);
/// How long the word "Go" is shown.
const GO_DURATION: Duration = Duration::from_millis(450);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (count_down, keep_awake)
            .run_if(in_state(GameState::Playing))
            .in_set(FollowClocks),
    );
}

/// The countdown before a game starts. This component is removed when "Go" has faded.
#[derive(Component, Clone, Copy)]
pub struct Countdown {
    /// The number that the countdown starts from.
    beats: u32,
    /// How long each number of the countdown is shown.
    beat: Duration,
    elapsed: Duration,
}

impl Countdown {
    /// A countdown from 3, which gives the player time to read the queue.
    pub const FULL: Self = Self {
        beats: 3,
        beat: BEAT,
        elapsed: Duration::ZERO,
    };
    /// A countdown from 1, which gives the player just enough time to charge DAS.
    pub const SHORT: Self = Self {
        beats: 1,
        ..Self::FULL
    };

    /// Returns a countdown from 3 that is stretched to last `time`. It is never faster than [`Self::FULL`].
    pub fn lasting(time: Duration) -> Self {
        Self {
            beat: (time / Self::FULL.beats).max(BEAT),
            ..Self::FULL
        }
    }

    fn length(&self) -> Duration {
        self.beat * self.beats
    }

    /// Returns the number being shown, or `None` once the countdown has reached "Go".
    pub fn count(&self) -> Option<u32> {
        let passed = self.elapsed.div_duration_f64(self.beat) as u32;
        (passed < self.beats).then(|| self.beats - passed)
    }

    /// Returns how far the current number, or "Go", is through its time on screen, from 0 to 1.
    pub fn progress(&self) -> f32 {
        match self.count() {
            Some(_) => self.elapsed.div_duration_f32(self.beat).fract(),
            None => (self.elapsed - self.length()).div_duration_f32(GO_DURATION),
        }
    }
}

fn count_down(
    mut commands: Commands,
    time: Res<Time>,
    real_time: Res<Time<Real>>,
    game: Single<(Entity, &mut Countdown, &Clock, Option<&SharedClock>)>,
) {
    let (game, mut countdown, clock, shared) = game.into_inner();
    let was_counting = countdown.count().is_some();
    if was_counting && let Some(shared) = shared {
        // Online, the server's clock decides when the game starts.
        let millis_left = (-shared.now(&real_time)).max(0);
        let time_left = Duration::from_millis(millis_left as u64);
        countdown.elapsed = countdown.length().saturating_sub(time_left);
    } else {
        countdown.elapsed += time.delta();
    }
    if was_counting && countdown.count().is_none() {
        countdown.elapsed = countdown.length();
        commands.set_state(Phase::InPlay);
        if clock.upcoming() == 0 {
            commands.run_system_cached(set_up_held_keys);
        }
    } else if countdown.progress() >= 1.0 {
        commands.entity(game).remove::<Countdown>();
    }
}

/// Lets a player charge DAS during the countdown. When the countdown ends, each player's handling and held keys are
/// copied into the new game's `Setup`. The `Setup` is then inserted again, because a game only reads it on insertion.
fn set_up_held_keys(
    mut commands: Commands,
    time: Res<Time>,
    settings: Res<Settings>,
    held: Res<HeldActions>,
    game: Single<(Entity, &Setup, &Players), With<Live>>,
    people: Query<(&Seat, &LocalPlayer)>,
) {
    let (game, setup, players) = *game;
    let mut setup = setup.clone();
    for (seat, player) in people.iter_many(players.iter()) {
        setup.seats[seat.0].handling = settings.handling_of(player.two_player_seat);
        setup.seats[seat.0].start.held = held.held_times(player.person(), time.elapsed());
    }
    commands.entity(game).insert(setup);
}
