//! Removes the rows that a lock has filled.

use bevy::prelude::*;

use super::{Board, Clock, LastLock, Lock, Score, Setup, Standing, Tick, TickSet, spawn::Entry};
use crate::rules::Clear;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, clear_lines.in_set(TickSet::Clear));
}

fn clear_lines(
    clock: Res<Clock>,
    setup: Res<Setup>,
    mut players: Query<(
        &mut LastLock,
        &mut Board,
        &mut Score,
        &mut Standing,
        &mut Entry,
    )>,
) {
    let course = &setup.course;
    for (mut last_lock, mut board, mut score, mut standing, mut entry) in &mut players {
        let Some(lock) = last_lock.fresh(&clock) else {
            continue;
        };
        let garbage_before = board.garbage_rows();
        let rows = board.clear_full_rows();
        if rows.count() > 0 {
            score.garbage_cleared += garbage_before - board.garbage_rows();
            let clear = Clear {
                lines: rows.count(),
                perfect: board.stack_height() == 0,
                ..lock.clear
            };
            last_lock.0 = Some(Lock {
                rows,
                clear,
                ..lock
            });
            *entry = Entry::after_lock(&course.rules, lock.time, lock.placement, true);
        } else if course.rules.locks_out(lock.placement) {
            standing.top_out(course.mode, &mut board);
        }
    }
}
