//! Removes the rows that a lock has filled.

use bevy::prelude::*;

use super::{
    Board, Clock, LastLock, Lock, Score, Setup, Standing,
    spawn::NextSpawn,
    tick::{Current, Seats, Tick, TickSet},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, clear_lines.in_set(TickSet::Clear));
}

fn clear_lines(
    clock: Current<Clock>,
    setup: Current<Setup>,
    mut players: Seats<(
        &mut LastLock,
        &mut Board,
        &mut Score,
        &mut Standing,
        &mut NextSpawn,
    )>,
) {
    let config = &setup.config;
    for (mut last_lock, mut board, mut score, mut standing, mut spawn) in players.iter_mut() {
        let Some(lock) = last_lock.fresh(&clock) else {
            continue;
        };
        let garbage_before = board.garbage_rows();
        let (rows, clear) = board.lock_and_describe(lock.placement, lock.clear.spin);
        if rows.count() > 0 {
            score.garbage_cleared += garbage_before - board.garbage_rows();
            last_lock.0 = Some(Lock {
                rows,
                clear,
                ..lock
            });
            *spawn = NextSpawn::after_lock(&config.rules, lock.time, lock.placement, true);
        } else if config.rules.locks_out(lock.placement) && !setup.is_scripted {
            standing.top_out(config.mode, &mut board);
        }
    }
}
