//! The schedule of one millisecond, and the order of its steps.

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

use super::lock::a_piece_locked;

/// One millisecond of play.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Tick;

/// The steps of a tick.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum TickSet {
    Input,
    AutoShift,
    Gravity,
    Lock,
    Clear,
    Score,
    Garbage,
    Goal,
    Spawn,
    End,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Clock>()
        .edit_schedule(Tick, |schedule| {
            use TickSet::*;
            // Handing systems this small to threads costs a hundred times more than running them.
            schedule.set_executor(SingleThreadedExecutor::new());
            let after_a_lock = (Clear, Score, Garbage).chain().run_if(a_piece_locked);
            schedule.configure_sets(
                (
                    Input,
                    AutoShift,
                    Gravity,
                    Lock,
                    after_a_lock,
                    Goal,
                    Spawn,
                    End,
                )
                    .chain(),
            );
        });
}

/// The game's own time. It stands still between calls of [`run_ticks`].
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    ticks: u32,
    stopped: bool,
}

impl Clock {
    /// The millisecond being played, or last played.
    pub const fn now(&self) -> u32 {
        self.ticks.saturating_sub(1)
    }

    /// The first millisecond not yet played.
    pub const fn upcoming(&self) -> u32 {
        self.ticks
    }

    /// Whether the game has ended.
    pub const fn is_stopped(&self) -> bool {
        self.stopped
    }

    pub(super) const fn stop(&mut self) {
        self.stopped = true;
    }
}

/// Plays `count` milliseconds, or until the game ends.
pub fn run_ticks(world: &mut World, count: u32) {
    world.schedule_scope(Tick, |world, schedule| {
        for _ in 0..count {
            let mut clock = world.resource_mut::<Clock>();
            if clock.stopped {
                break;
            }
            clock.ticks += 1;
            schedule.run(world);
        }
    });
}
