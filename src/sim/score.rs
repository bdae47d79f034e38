//! Adds each lock to the player's score, and raises the level.

use bevy::prelude::*;

use super::{
    Clock, GravityTimer, LastLock, LevelRose, Lock, PieceLocked, PlayerOutcome, Setup,
    tick::{Tick, TickSet, TickingGame, TickingPlayers},
};
use crate::rules::{Chain, Leveling, Outcome};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (
            (score_locks, finish_scoring).chain().in_set(TickSet::Score),
            raise_timed_level
                .run_if(a_timed_level_is_due)
                .in_set(TickSet::Goal),
        ),
    );
}

/// A player's running totals in one game.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub points: u64,
    /// The number of lines cleared.
    pub lines: u32,
    pub level: u32,
    /// The number of pieces locked.
    pub pieces: u32,
    /// The garbage lines that the player has attacked with, including any that only cancelled
    /// incoming garbage.
    pub attack: u32,
    /// The number of cleared lines that were garbage rows.
    pub garbage_cleared: u32,
    pub(crate) chain: Chain,
}

impl Score {
    /// Returns the current combo. The second clear in a row is a combo of 1.
    pub const fn combo(&self) -> u32 {
        self.chain.clears_in_a_row.saturating_sub(1)
    }

    /// Returns the level that the player's lines and points have earned. In a game whose level
    /// rises with time instead, returns the current level.
    fn earned_level(&self, setup: &Setup) -> u32 {
        if setup.has_timed_levels() {
            self.level
        } else {
            setup.config.level_at(self.lines, self.points)
        }
    }
}

/// Works out the bonuses, the attack and the points of each lock in this tick.
pub(super) fn score_locks(
    clock: TickingGame<Clock>,
    setup: TickingGame<Setup>,
    mut players: TickingPlayers<(&mut LastLock, &mut Score)>,
) {
    let rules = &setup.config.rules;
    for (mut last_lock, mut score) in players.iter_mut() {
        let Some(lock) = last_lock.in_this_tick(&clock) else {
            continue;
        };
        let clear = rules.apply_chain(&mut score.chain, lock.clear);
        last_lock.0 = Some(Lock {
            clear,
            attack: rules.attacks(clear, lock.time).lines(),
            ..lock
        });
        score.pieces += 1;
        score.lines += clear.lines;
        let level_after = score.earned_level(&setup);
        score.points += rules.scoring.points(clear, score.level, level_after);
    }
}

/// Updates the attack total and the level after each lock in this tick, and announces the lock.
pub(super) fn finish_scoring(
    clock: TickingGame<Clock>,
    setup: TickingGame<Setup>,
    mut players: TickingPlayers<(Entity, &LastLock, &mut Score)>,
    mut locks: MessageWriter<PieceLocked>,
    mut levels: MessageWriter<LevelRose>,
) {
    for (player, last_lock, mut score) in players.iter_mut() {
        let Some(lock) = last_lock.in_this_tick(&clock) else {
            continue;
        };
        let level_before = score.level;
        score.level = score.earned_level(&setup);
        score.attack = score.attack.saturating_add(lock.attack);

        locks.write(PieceLocked { player, lock });
        if score.level > level_before {
            levels.write(LevelRose {
                player,
                level: score.level,
            });
        }
    }
}

fn a_timed_level_is_due(clock: TickingGame<Clock>, setup: TickingGame<Setup>) -> bool {
    clock.now() > 0
        && clock.now().is_multiple_of(Leveling::VERSUS_LEVEL_TIME)
        && setup.has_timed_levels()
}

/// Raises the level of every player who is still in a versus game. The pieces in play speed up at
/// once, so that all players always have the same gravity.
fn raise_timed_level(
    clock: TickingGame<Clock>,
    setup: TickingGame<Setup>,
    mut players: TickingPlayers<(Entity, &PlayerOutcome, &mut Score, &mut GravityTimer)>,
    mut levels: MessageWriter<LevelRose>,
) {
    for (player, standing, mut score, mut gravity) in players.iter_mut() {
        if standing.0 != Outcome::Playing {
            continue;
        }
        let level = score.level + 1;
        score.level = level;
        gravity.row_time = setup.config.rules.gravity.row_time(level, clock.now());
        gravity.progress = gravity.progress.min(gravity.row_time);
        levels.write(LevelRose { player, level });
    }
}
