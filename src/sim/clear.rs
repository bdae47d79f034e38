//! Writes a locked piece into the board, and removes the rows that it has filled.

use bevy::prelude::*;

use super::{
    Board, Clock, LastLock, Lock, PlayerOutcome, Score, Setup,
    spawn::NextSpawn,
    tick::{OnlyIn, Tick, TickSet, TickingGame, TickingPlayers},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (
            place_and_clear,
            check_for_lock_out.in_set(OnlyIn::NativeGames),
        )
            .chain()
            .in_set(TickSet::Clear),
    );
}

/// Puts each piece that locked in this tick on its board, and records which rows it cleared.
fn place_and_clear(
    clock: TickingGame<Clock>,
    setup: TickingGame<Setup>,
    mut players: TickingPlayers<(&mut LastLock, &mut Board, &mut Score, &mut NextSpawn)>,
) {
    for (mut last_lock, mut board, mut score, mut spawn) in players.iter_mut() {
        let Some(lock) = last_lock.in_this_tick(&clock) else {
            continue;
        };
        let garbage_before = board.garbage_rows();
        let (rows, clear) = board.lock_and_describe(lock.placement, lock.clear.spin);
        if clear.lines > 0 {
            score.garbage_cleared += garbage_before - board.garbage_rows();
            last_lock.0 = Some(Lock {
                rows,
                clear,
                ..lock
            });
            *spawn = NextSpawn::after_lock(&setup.config.rules, lock.time, lock.placement, rows);
        }
    }
}

/// Tops out a player whose piece locked entirely above the visible field and cleared no line.
fn check_for_lock_out(
    clock: TickingGame<Clock>,
    setup: TickingGame<Setup>,
    mut players: TickingPlayers<(&LastLock, &mut Board, &mut PlayerOutcome)>,
) {
    let config = &setup.config;
    for (last_lock, mut board, mut standing) in players.iter_mut() {
        if let Some(lock) = last_lock.in_this_tick(&clock)
            && lock.clear.lines == 0
            && config.rules.locks_out(lock.placement)
        {
            standing.top_out(config.mode, &mut board);
        }
    }
}
