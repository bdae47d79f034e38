//! Pays for a lock, and raises the level.

use bevy::prelude::*;

use super::{
    Clock, LastLock, LevelRose, LinesCleared, Lock, PieceLocked, Setup, Tick, TickSet, tally,
};
use crate::rules::{Chain, Clear, attack};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (score_locks, tally::count_locks)
            .chain()
            .in_set(TickSet::Score),
    );
}

/// What a player has achieved.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub points: u64,
    pub lines: u32,
    pub level: u32,
    pub pieces: u32,
    /// Lines sent, before any cancelling.
    pub attack: u32,
    pub garbage_cleared: u32,
    pub(super) chain: Chain,
}

impl Score {
    pub(super) fn at_level(level: u32) -> Self {
        Self { level, ..default() }
    }
}

fn score_locks(
    clock: Res<Clock>,
    setup: Res<Setup>,
    mut players: Query<(Entity, &mut LastLock, &mut Score)>,
    mut locks: MessageWriter<PieceLocked>,
    mut clears: MessageWriter<LinesCleared>,
    mut levels: MessageWriter<LevelRose>,
) {
    let (course, scoring) = (&setup.course, setup.course.rules.scoring);
    for (player, mut last_lock, mut score) in &mut players {
        let Some(lock) = last_lock.fresh(&clock) else {
            continue;
        };
        let Clear {
            lines,
            spin,
            perfect,
            ..
        } = lock.clear;
        let clear = if scoring.has_bonuses() {
            score.chain.extend(lines, spin, perfect)
        } else {
            lock.clear
        };
        let attack = attack::lines_sent(Clear {
            perfect: perfect && scoring.has_bonuses(),
            ..clear
        });
        let level_before = score.level;

        score.pieces += 1;
        score.lines += lines;
        score.attack += attack;
        score.points += scoring.points(
            clear,
            level_before,
            course.level_at(score.lines, score.points),
        );
        score.level = course.level_at(score.lines, score.points);

        let lock = *last_lock.insert(Lock {
            clear,
            attack,
            ..lock
        });
        locks.write(PieceLocked { player, lock });
        if lines > 0 {
            clears.write(LinesCleared {
                player,
                rows: lock.rows,
                clear,
            });
        }
        if score.level > level_before {
            levels.write(LevelRose {
                player,
                level: score.level,
            });
        }
    }
}
