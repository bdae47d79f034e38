//! Stats about how a game was played, for the screen and the records. No rule depends on them.

use bevy::prelude::*;

use super::{
    Board, Clock, LastLock, Lock, Score, Setup,
    score::finish_scoring,
    tick::{Tick, TickSet, TickingGame, TickingPlayers},
};
use crate::rules::{OutgoingAttack, Piece, RuleSet, Spin, league};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (
            record_locks.after(finish_scoring).in_set(TickSet::Score),
            record_stack_heights.in_set(TickSet::Garbage),
        ),
    );
}

/// Counts a player's key presses and each kind of clear.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// The number of key presses.
    pub keys: u32,
    /// The finesse faults: how many more key presses the player used than the pieces needed.
    pub faults: u32,
    /// The number of singles, doubles, triples and quads that were made without a spin.
    pub plain_clears: [u32; 4],
    /// The number of spins, full or mini, that cleared at least one line.
    pub spin_clears: u32,
    pub perfect_clears: u32,
    /// The number of clears that earned the back-to-back bonus.
    pub back_to_backs: u32,
    /// The number of back-to-back bonuses since the last clear that did not earn one.
    pub back_to_back_run: u32,
    /// Under the `league` rules, a long back-to-back chain stores garbage lines, and sends them when it breaks. This is
    /// the number of lines stored after the latest lock.
    pub charge: u32,
    pub longest_combo: u32,
}

impl Stats {
    /// Adds a lock to the stats. `score` must already include the lock.
    fn add_lock(&mut self, lock: &Lock, score: &Score, rules: &RuleSet) {
        let clear = lock.clear;
        self.faults += lock.faults;
        let stored_lines = rules.attack.charge(score.chain.difficult_in_a_row);
        self.charge = league::grown_with_time(stored_lines, lock.time);
        if clear.lines == 0 {
            return;
        }
        if clear.spin == Spin::None {
            self.plain_clears[clear.lines.min(4) as usize - 1] += 1;
        } else {
            self.spin_clears += 1;
        }
        if clear.perfect {
            self.perfect_clears += 1;
        }
        if clear.back_to_back {
            self.back_to_backs += 1;
            self.back_to_back_run += 1;
        } else {
            self.back_to_back_run = 0;
        }
        self.longest_combo = self.longest_combo.max(clear.combo);
    }
}

/// A summary of a player's game just after one lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LockSample {
    /// The millisecond in which the piece locked.
    pub time: u32,
    /// The number of lines cleared so far in the game.
    pub lines: u32,
    /// The number of garbage rows cleared so far in the game.
    pub garbage_cleared: u32,
    /// The garbage lines that the player has attacked with so far, including any that only
    /// cancelled incoming garbage.
    pub attack: u32,
    /// The height of the stack in rows, including any garbage that rose after this lock.
    pub stack_height: u32,
    pub piece: Piece,
    /// The finesse faults: how many more key presses the player used than this piece needed.
    pub faults: u32,
    pub combo: u32,
    /// The attack that this lock sent to an opponent in an online game, if it sent one.
    pub sent: Option<OutgoingAttack>,
}

/// Holds a [`LockSample`], a summary of the game so far, for each piece that a player has locked. The samples are used
/// for charts, for split times, and to step through a replay piece by piece.
///
/// Restoring an earlier snapshot does not shorten the history, because playing the same inputs again would produce the
/// same samples.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct LockHistory(pub Vec<LockSample>);

/// Adds each lock in this tick to its player's stats and history.
fn record_locks(
    clock: TickingGame<Clock>,
    setup: TickingGame<Setup>,
    mut players: TickingPlayers<(&LastLock, &Score, &mut Stats, &mut LockHistory)>,
) {
    for (last_lock, score, mut stats, mut history) in players.iter_mut() {
        let Some(lock) = last_lock.in_this_tick(&clock) else {
            continue;
        };
        stats.add_lock(&lock, score, &setup.config.rules);
        // The history gets one entry for each locked piece. If a replay was rewound, this piece is locking for the
        // second time and already has its entry.
        if history.len() < score.pieces as usize {
            history.push(LockSample {
                time: lock.time,
                lines: score.lines,
                garbage_cleared: score.garbage_cleared,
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

/// For each piece that locked in this tick, records the stack height in the player's [`LockHistory`]. This runs after
/// any garbage has risen.
pub(super) fn record_stack_heights(
    clock: TickingGame<Clock>,
    mut players: TickingPlayers<(&LastLock, &Score, &Board, &mut LockHistory)>,
) {
    for (last_lock, score, board, mut history) in players.iter_mut() {
        if last_lock.in_this_tick(&clock).is_some()
            && let Some(sample) = history.get_mut(score.pieces as usize - 1)
        {
            sample.stack_height = board.stack_height() as u32;
        }
    }
}
