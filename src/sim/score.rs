//! Pays for a lock, and raises the level.

use bevy::prelude::*;

use super::{
    Clock, GravityTimer, LastLock, LevelRose, LinesCleared, Lock, PieceLocked, Setup, Standing,
    script::Script,
    stats,
    tick::{Current, Seats, Tick, TickSet},
};
use crate::rules::{Chain, Leveling, Outcome};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (
            (score_locks, stats::count_locks)
                .chain()
                .in_set(TickSet::Score),
            raise_timed_level
                .run_if(a_timed_level_is_due)
                .in_set(TickSet::Goal),
        ),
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
    pub(crate) chain: Chain,
}

impl Score {
    /// The combo that is under way.
    pub const fn combo(&self) -> u32 {
        self.chain.clears_in_a_row.saturating_sub(1)
    }
}

fn score_locks(
    clock: Current<Clock>,
    setup: Current<Setup>,
    mut players: Seats<(Entity, &mut LastLock, &mut Score, &Script)>,
    mut locks: MessageWriter<PieceLocked>,
    mut clears: MessageWriter<LinesCleared>,
    mut levels: MessageWriter<LevelRose>,
) {
    let (config, scoring) = (&setup.config, setup.config.rules.scoring);
    for (player, mut last_lock, mut score, script) in players.iter_mut() {
        let Some(lock) = last_lock.fresh(&clock) else {
            continue;
        };
        let clear = config.rules.earn(&mut score.chain, lock.clear);
        let sent = config.rules.attacks(clear, lock.time).lines();
        let (lines, attack) = (
            clear.lines,
            script.payout.map_or(sent, |it| it.attack.into()),
        );
        let level_before = score.level;

        score.pieces += 1;
        score.lines += lines;
        score.attack = score.attack.saturating_add(attack);
        let level_at = |score: &Score| match setup.has_timed_levels() {
            true => score.level,
            false => config.level_at(score.lines, score.points),
        };
        score.points += scoring.points(clear, level_before, level_at(&score));
        score.points = script.payout.map_or(score.points, |it| it.score.into());
        score.level = level_at(&score);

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

fn a_timed_level_is_due(clock: Current<Clock>, setup: Current<Setup>) -> bool {
    clock.now() > 0
        && clock.now().is_multiple_of(Leveling::VERSUS_LEVEL_TIME)
        && setup.has_timed_levels()
}

/// The pieces in play speed up too, so that no seat is ever slower than another.
fn raise_timed_level(
    clock: Current<Clock>,
    setup: Current<Setup>,
    mut players: Seats<(Entity, &Standing, &mut Score, &mut GravityTimer)>,
    mut levels: MessageWriter<LevelRose>,
) {
    for (player, _, mut score, mut gravity) in players
        .iter_mut()
        .filter(|(_, standing, ..)| standing.0 == Outcome::Playing)
    {
        let level = score.level + 1;
        score.level = level;
        gravity.row_time = setup.config.rules.gravity.row_time(level, clock.now());
        gravity.progress = gravity.progress.min(gravity.row_time);
        levels.write(LevelRose { player, level });
    }
}
