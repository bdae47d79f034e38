//! Holds the times at which this frame's keys and touches really happened. Bevy's input messages have no timestamps, so
//! a front end that knows the times records them here.

use std::{collections::VecDeque, time::Duration};

use bevy::{platform::time::Instant, prelude::*, time::TimeSystems};

/// The most game time that one frame plays. After a longer stall the game carries on from where the player last saw it.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// The same limit for a frame with timed inputs. It is higher, because leaving time out would shorten a tap.
const LONGEST_FRAME_WITH_INPUTS: Duration = Duration::from_secs(2);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<InputTimes>()
        .add_systems(
            First,
            limit_frame_length
                .after(RecordInputTimes)
                .before(TimeSystems),
        )
        .add_systems(Last, forget_unused_times);
}

/// The systems that fill [`InputTimes`]. A front end may also fill it between two frames.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RecordInputTimes;

/// The times of this frame's input messages. A message without a time counts as happening when the frame begins.
#[derive(Resource, Default)]
pub struct InputTimes {
    /// The time of each `KeyboardInput` message, in the order of the messages.
    pub keys: TimeQueue,
    /// The time of each `TouchInput` message, in the order of the messages.
    pub touches: TimeQueue,
}

#[derive(Default)]
pub struct TimeQueue {
    times: VecDeque<Instant>,
    /// How long this device's events take to reach the game, as far as the events so far show. A touch screen can take
    /// longer than a frame, and the game has then been played past the event's moment. So every event is played this much
    /// later, which keeps the time between a press and its release.
    delay: Duration,
}

impl TimeQueue {
    pub fn push(&mut self, happened: Instant) {
        self.times.push_back(happened);
    }

    /// Removes the next message's time, and returns how long before this frame the message is to be played.
    pub(super) fn next_age(&mut self, time: &Time<Real>) -> Option<Duration> {
        let happened = self.times.pop_front()?;
        let age = time.last_update()?.saturating_duration_since(happened);
        // The delay changes only as much as it must, for the event to fall between the previous frame and this one.
        self.delay = self.delay.clamp(age.saturating_sub(time.delta()), age);
        Some(age - self.delay)
    }
}

fn limit_frame_length(times: Res<InputTimes>, mut time: ResMut<Time<Virtual>>) {
    if times.keys.times.is_empty() && times.touches.times.is_empty() {
        time.set_max_delta(LONGEST_FRAME);
    } else {
        time.set_max_delta(LONGEST_FRAME_WITH_INPUTS);
    }
}

/// Drops any time that no message used, so that it cannot be given to a message of a later frame.
fn forget_unused_times(mut times: ResMut<InputTimes>) {
    times.keys.times.clear();
    times.touches.times.clear();
}
