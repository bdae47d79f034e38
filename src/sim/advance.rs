//! Plays every game forward. A game stops at its [`PlayUntil`] limit, or sooner if it must wait for a player's inputs.

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

use super::{Clock, InputLog, Players, tick::play_until};
use crate::rules::Goal;

pub(super) fn plugin(app: &mut App) {
    app.edit_schedule(FillLogs, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
}

/// The schedule for systems that add inputs to the players' input logs. It runs again whenever the games have advanced,
/// so a bot can react several times within one rendered frame.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct FillLogs;

/// The next call to [`advance`] may play this game up to, but not including, this millisecond.
///
/// A game stops short of this limit if it has to wait for inputs. `advance` then resets the limit to 0, which discards
/// the unused time. Otherwise the game would rush to catch up once the inputs arrived.
#[derive(Component, Default)]
pub struct PlayUntil(pub u32);

/// Triggered when a game is won or lost, or reaches the longest time that a game can last.
#[derive(EntityEvent)]
pub struct GameEnded {
    pub entity: Entity,
}

/// Alternates between filling the input logs and playing the games, until no game can go further.
pub fn advance(world: &mut World) -> Result {
    loop {
        world.run_schedule(FillLogs);
        let playable_games = world.run_system_cached(find_playable_games)?;
        if playable_games.is_empty() {
            world.run_system_cached(reset_time_limits)?;
            return Ok(());
        }
        for (entity, end) in playable_games {
            play_until(world.get_entity_mut(entity)?, end);
            let has_ended = |clock: &Clock| clock.is_stopped() || clock.now() >= Goal::MAX_TIME;
            if world.get(entity).is_some_and(has_ended) {
                world.trigger(GameEnded { entity });
                world.flush();
            }
        }
    }
}

/// Returns each game that can be played further, with the millisecond up to which it can be played.
fn find_playable_games(
    games: Query<(Entity, &Clock, &Players, &PlayUntil)>,
    logs: Query<&InputLog>,
) -> Vec<(Entity, u32)> {
    let mut playable_games = Vec::new();
    for (game, clock, players, limit) in &games {
        let mut end = limit.0.min(Goal::MAX_TIME + 1);
        for log in logs.iter_many(players.iter()) {
            end = end.min(log.known_until());
        }
        if end > clock.upcoming() && !clock.is_stopped() {
            playable_games.push((game, end));
        }
    }
    playable_games
}

fn reset_time_limits(mut limits: Query<&mut PlayUntil>) {
    for mut limit in &mut limits {
        limit.0 = 0;
    }
}
