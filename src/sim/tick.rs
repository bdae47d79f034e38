//! The schedule that plays one millisecond of one game, and the order of its steps.

use bevy::{
    ecs::{
        query::{IterQueryData, QueryData},
        schedule::{ScheduleLabel, SingleThreadedExecutor},
        system::SystemParam,
    },
    prelude::*,
};

use super::{Players, Setup, lock::a_piece_locked};

pub(super) fn plugin(app: &mut App) {
    app.edit_schedule(Tick, |schedule| {
        // These systems are so small that handing them to other threads would cost a hundred times
        // more than running them.
        schedule.set_executor(SingleThreadedExecutor::new());

        let after_a_lock = (TickSet::Clear, TickSet::Score, TickSet::Garbage)
            .chain()
            .run_if(a_piece_locked);
        let steps = (
            TickSet::Begin,
            TickSet::Input,
            TickSet::AutoShift,
            TickSet::Gravity,
            TickSet::Lock,
            after_a_lock,
            TickSet::Goal,
            TickSet::Spawn,
            TickSet::End,
        );
        schedule.configure_sets(steps.chain());
        schedule.configure_sets((
            OnlyIn::NativeGames.run_if(|setup: TickingGame<Setup>| !setup.is_imported),
            OnlyIn::ImportedGames.run_if(|setup: TickingGame<Setup>| setup.is_imported),
        ));
    });
}

/// The schedule that plays one millisecond of the game that is marked [`Ticking`].
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

/// The steps of a tick, in the order that they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TickSet {
    /// Moves the clock to the next millisecond in which anything can happen.
    Begin,
    /// Applies the inputs that are due.
    Input,
    /// Moves the piece sideways while a direction is held.
    AutoShift,
    /// Lets the piece fall, and raises any garbage row that rises on a timer.
    Gravity,
    /// Decides whether the piece locks.
    Lock,
    /// Writes a locked piece into the board and removes the full rows.
    Clear,
    /// Adds a lock to the player's score and stats.
    Score,
    /// Sends a lock's attacks, and raises the garbage that is waiting.
    Garbage,
    /// Checks whether a player has reached the goal, and raises the level in a versus game.
    Goal,
    /// Brings the next piece into play.
    Spawn,
    /// Stops the clock if the game is over.
    End,
}

/// Limits a tick system to one kind of game. A system in neither set runs in every game.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum OnlyIn {
    /// Games that are played by Minofall's own rules, where key presses move the pieces.
    NativeGames,
    /// Games imported from TETR.IO replays, where recorded events move the pieces.
    ImportedGames,
}

/// The time within one game, in whole milliseconds. Each game has its own clock.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The number of milliseconds played so far, including the one being played.
    ticks: u32,
    is_stopped: bool,
}

impl Clock {
    /// Returns the millisecond being played or, between ticks, the last one that was played.
    pub const fn now(&self) -> u32 {
        self.ticks.saturating_sub(1)
    }

    /// Returns the first millisecond that has not been played yet.
    pub const fn upcoming(&self) -> u32 {
        self.ticks
    }

    /// Returns whether the game has ended.
    pub const fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// Moves the clock so that `time` is the millisecond being played.
    pub(super) const fn move_to(&mut self, time: u32) {
        self.ticks = time + 1;
    }

    pub(super) const fn stop(&mut self) {
        self.is_stopped = true;
    }
}

/// Marks the game that the [`Tick`] schedule is playing. Only one game is marked at a time.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub struct Ticking {
    /// The game is played up to this millisecond, but not including it.
    pub(super) end: u32,
}

/// A system parameter that reads the component `C` of the game being ticked.
pub(super) type TickingGame<'w, 's, C> = Single<'w, 's, &'static C, With<Ticking>>;

/// A query over the players of the game being ticked, in order of player index.
#[derive(SystemParam)]
pub struct TickingPlayers<'w, 's, D: IterQueryData + 'static> {
    players: TickingGame<'w, 's, Players>,
    query: Query<'w, 's, D>,
}

impl<'s, D: IterQueryData> TickingPlayers<'_, 's, D> {
    pub fn iter(&self) -> impl Iterator<Item = <D::ReadOnly as QueryData>::Item<'_, 's>> {
        self.query.iter_many_unique(self.players.as_set())
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = D::Item<'_, 's>> {
        self.query.iter_many_unique_mut(self.players.as_set())
    }
}

/// Plays a game up to, but not including, millisecond `end`. Stops early if the game ends.
pub(super) fn play_until(mut game: EntityWorldMut, end: u32) {
    game.insert(Ticking { end });
    let entity = game.id();
    let has_time_left = |clock: &Clock| !clock.is_stopped() && clock.upcoming() < end;
    game.world_scope(|world| {
        world.schedule_scope(Tick, |world, schedule| {
            while world.get(entity).is_some_and(has_time_left) {
                schedule.run(world);
            }
        });
    });
    game.remove::<Ticking>();
}
