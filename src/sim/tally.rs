//! Figures about how a game was played. No rule reads them.

use bevy::prelude::*;

use super::{Board, Clock, LastLock, Score};
use crate::rules::Spin;

/// Counts of presses and of clears by kind.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub keys: u32,
    /// Presses beyond the fewest.
    pub faults: u32,
    /// Clears without a spin, of one to four lines.
    pub plain_clears: [u32; 4],
    /// T-spins and minis that cleared lines.
    pub spin_clears: u32,
    pub perfect_clears: u32,
    pub back_to_backs: u32,
    pub longest_combo: u32,
}

/// The game just after a lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub time: u32,
    pub lines: u32,
    pub garbage_cleared: u32,
    pub stack_height: u32,
}

/// One sample for each lock, for charts, splits and stepping by piece.
///
/// Going back in time leaves it as it is: the same inputs write the same samples again.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct Trace(Vec<Sample>);

pub(super) fn count_locks(
    clock: Res<Clock>,
    mut players: Query<(&LastLock, &Score, &Board, &mut Tally, &mut Trace)>,
) {
    for (last_lock, score, board, mut tally, mut trace) in &mut players {
        let Some(lock) = last_lock.fresh(&clock) else {
            continue;
        };
        match (lock.clear.lines, lock.clear.spin) {
            (0, _) => {}
            (lines, Spin::None) => tally.plain_clears[lines.min(4) as usize - 1] += 1,
            _ => tally.spin_clears += 1,
        }
        tally.faults += lock.faults;
        tally.perfect_clears += u32::from(lock.clear.perfect);
        tally.back_to_backs += u32::from(lock.clear.back_to_back);
        tally.longest_combo = tally.longest_combo.max(lock.clear.combo);
        if trace.len() < score.pieces as usize {
            let (lines, garbage_cleared) = (score.lines, score.garbage_cleared);
            trace.push(Sample {
                time: lock.time,
                lines,
                garbage_cleared,
                stack_height: board.stack_height() as u32,
            });
        }
    }
}
