//! Figures about how a game was played. No rule reads them.

use bevy::prelude::*;

use super::{
    Board, Clock, LastLock, Score, Setup,
    tick::{Current, Seats},
};
use crate::rules::{Attack, Piece, Spin, league};

/// Counts of presses and of clears by kind.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub keys: u32,
    /// Presses beyond the fewest.
    pub faults: u32,
    /// Clears without a spin, of one to four lines.
    pub plain_clears: [u32; 4],
    /// Spins and minis that cleared lines.
    pub spin_clears: u32,
    pub perfect_clears: u32,
    pub back_to_backs: u32,
    /// The back-to-backs since the last plain clear.
    pub back_to_back_run: u32,
    /// The lines that a surge would have sent at the last lock.
    pub charge: u32,
    pub longest_combo: u32,
}

/// The game just after a lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LockSample {
    pub time: u32,
    pub lines: u32,
    pub garbage_cleared: u32,
    /// The lines sent so far, before any cancelling.
    pub attack: u32,
    /// With any garbage that the lock let in.
    pub stack_height: u32,
    pub piece: Piece,
    pub faults: u32,
    pub combo: u32,
    /// The attack that left the board, if attacks are relayed.
    pub sent: Option<Attack>,
}

/// One sample for each lock, for charts, splits and stepping by piece.
///
/// Going back in time leaves it as it is: the same inputs write the same samples again.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct LockHistory(pub Vec<LockSample>);

pub(super) fn count_locks(
    clock: Current<Clock>,
    setup: Current<Setup>,
    mut players: Seats<(&LastLock, &Score, &mut Stats, &mut LockHistory)>,
) {
    for (last_lock, score, mut stats, mut lock_history) in players.iter_mut() {
        let Some(lock) = last_lock.fresh(&clock) else {
            continue;
        };
        match (lock.clear.lines, lock.clear.spin) {
            (0, _) => {}
            (lines, Spin::None) => stats.plain_clears[lines.min(4) as usize - 1] += 1,
            _ => stats.spin_clears += 1,
        }
        stats.faults += lock.faults;
        stats.perfect_clears += u32::from(lock.clear.perfect);
        stats.back_to_backs += u32::from(lock.clear.back_to_back);
        if lock.clear.lines > 0 {
            stats.back_to_back_run = if lock.clear.back_to_back {
                stats.back_to_back_run + 1
            } else {
                0
            };
        }
        let charge = setup
            .config
            .rules
            .attack
            .charge(score.chain.difficult_in_a_row);
        stats.charge = league::multiplied(charge, lock.time);
        stats.longest_combo = stats.longest_combo.max(lock.clear.combo);
        if lock_history.len() < score.pieces as usize {
            let (lines, garbage_cleared) = (score.lines, score.garbage_cleared);
            lock_history.push(LockSample {
                time: lock.time,
                lines,
                garbage_cleared,
                attack: score.attack,
                stack_height: 0,
                piece: lock.placement.piece,
                faults: lock.faults,
                combo: lock.clear.combo,
                sent: None,
            });
        }
    }
}

pub(super) fn measure_stacks(
    clock: Current<Clock>,
    mut players: Seats<(&LastLock, &Score, &Board, &mut LockHistory)>,
) {
    for (last_lock, score, board, mut lock_history) in players.iter_mut() {
        if last_lock.fresh(&clock).is_some()
            && let Some(sample) = lock_history.get_mut(score.pieces as usize - 1)
        {
            sample.stack_height = board.stack_height() as u32;
        }
    }
}
