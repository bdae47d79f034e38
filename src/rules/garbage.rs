//! The queue of garbage that is waiting to rise on a board, and how attacks cancel it.

use std::{collections::VecDeque, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use super::{AttackTable, Attacks, Field, OutOfRange, RuleSet, within};

/// The most garbage rows that a Dig game has on the field at once. The limit is lower on a field with few rows.
pub const DIG_DEPTH: u32 = 9;
/// The most garbage lines that can wait for one player. No real game comes near this number, but it
/// stops a malformed file from using up memory.
pub(super) const MAX_WAITING: u32 = 400;
/// The allowed values of [`Handicap::attack_percent`].
pub const ATTACK_PERCENTS: RangeInclusive<u32> = 0..=400;

/// One player's settings for evening out a match between players of unequal skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handicap {
    /// The percentage of each attack that the player sends.
    pub attack_percent: u32,
    /// The number of garbage rows on the player's field at the start.
    pub start_rows: u32,
}

impl Default for Handicap {
    fn default() -> Self {
        Self {
            attack_percent: Self::FULL_ATTACK_PERCENT,
            start_rows: 0,
        }
    }
}

impl Handicap {
    /// The allowed values of [`start_rows`](Self::start_rows).
    pub const START_ROWS: RangeInclusive<u32> = 0..=14;
    /// The attack percentage of a player who has no handicap.
    pub const FULL_ATTACK_PERCENT: u32 = 100;

    /// Checks that both numbers are within their allowed ranges.
    pub fn check(self) -> Result<(), OutOfRange> {
        within("attack_percent", self.attack_percent, ATTACK_PERCENTS)?;
        within("start_rows", self.start_rows, Self::START_ROWS)
    }
}

/// An attack that an exercise sends to the player. It arrives after a set number of pieces instead
/// of at a set time, so the player can think for as long as they like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PresetAttack {
    /// The number of pieces that the player locks before the attack arrives.
    pub after: u32,
    pub lines: u32,
    /// The column of the hole in the attack's rows.
    pub hole: u8,
}

impl PresetAttack {
    /// Creates an attack that is already waiting when the exercise starts.
    pub const fn at_once(lines: u32) -> Self {
        Self {
            after: 0,
            lines,
            hole: 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct GarbageLine {
    /// The column that is left empty.
    hole: i32,
    /// The first millisecond in which the line can rise.
    ready_at: u32,
}

/// Holds the garbage lines that have been sent to a player and have not risen yet, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GarbageQueue {
    waiting: VecDeque<GarbageLine>,
    /// The total lines that this player has sent, not counting those that only cancelled garbage.
    sent: u32,
}

impl GarbageQueue {
    /// Returns the number of waiting lines.
    pub fn incoming(&self) -> u32 {
        self.waiting.len() as u32
    }

    /// Returns how many lines at the front of the queue have waited long enough to rise.
    pub fn ready(&self, now: u32) -> u32 {
        self.waiting
            .iter()
            .take_while(|line| line.ready_at <= now)
            .count() as u32
    }

    /// Queues an attack that can rise from millisecond `ready_at` on. All its lines have their hole
    /// in the same column.
    pub fn receive(&mut self, lines: u32, hole: i32, ready_at: u32) {
        let line = GarbageLine { hole, ready_at };
        self.waiting
            .extend(std::iter::repeat_n(line, lines as usize));
    }

    /// Each of an exercise's `attacks` arrives after a set number of pieces. This queues the attacks that are due when
    /// exactly `locks` pieces have locked.
    pub fn receive_preset_attacks(&mut self, attacks: &[PresetAttack], locks: u32) {
        for attack in attacks.iter().filter(|attack| attack.after == locks) {
            self.receive(attack.lines.min(MAX_WAITING), attack.hole.into(), 0);
            // Early in a game, `cancel` lets each attack line cancel two garbage lines, but only while `sent` is no
            // more than the waiting lines. A training exercise represents the middle of a game, so set `sent` very high
            // to turn that bonus off.
            self.sent = u32::MAX / 2;
        }
    }

    /// Uses the attacks of one lock to remove waiting lines, and returns what is left to send.
    /// `lock_number` counts the player's locks from 1.
    ///
    /// During the [opener phase](AttackTable::opener_phase), each line of an attack cancels two
    /// waiting lines, as long as the player has sent no more lines than are waiting.
    pub fn cancel(&mut self, mut attacks: Attacks, rules: &RuleSet, lock_number: u32) -> Attacks {
        let is_opener_phase = lock_number <= rules.attack.opener_phase();
        for lines in &mut attacks.0 {
            let waiting = self.incoming();
            let can_cancel = if is_opener_phase && waiting >= self.sent {
                2 * *lines
            } else {
                *lines
            };
            let cancelled = waiting.min(can_cancel);
            self.waiting.drain(..cancelled as usize);
            *lines = lines.saturating_sub(cancelled);
            self.sent += *lines;
        }
        attacks
    }

    /// Takes the attacks that two players send each other in the same millisecond, and cancels them
    /// against each other. Returns what each player receives, in the same order of players.
    pub fn cancel_simultaneous([first, second]: [Attacks; 2]) -> [Attacks; 2] {
        [
            second.after_cancelling(first.lines()),
            first.after_cancelling(second.lines()),
        ]
    }

    /// Moves the lines that are ready onto the field, up to [`AttackTable::MAX_RISE`] of them.
    /// Returns `false` if the garbage pushed a filled cell out of the top of the field.
    #[must_use]
    pub fn rise(&mut self, now: u32, field: &mut Field) -> bool {
        for _ in 0..self.ready(now).min(AttackTable::MAX_RISE) {
            let Some(line) = self.waiting.pop_front() else {
                break;
            };
            let had_room = field.raise(line.hole);
            if !had_room {
                return false;
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Preset;

    fn under_attack(lines: u32) -> GarbageQueue {
        let mut queue = GarbageQueue::default();
        queue.receive(lines, 3, 0);
        queue
    }

    #[test]
    fn an_attack_cancels_waiting_lines_first() {
        let rules = RuleSet::default();
        let mut few = under_attack(3);
        assert_eq!(few.cancel(Attacks::single(4), &rules, 1).lines(), 1);
        assert_eq!(few.incoming(), 0);

        let mut many = under_attack(6);
        assert_eq!(many.cancel(Attacks::single(4), &rules, 1).lines(), 0);
        assert_eq!(many.incoming(), 2);
    }

    #[test]
    fn in_the_opener_phase_an_attack_cancels_double_for_a_player_who_has_sent_less() {
        let waiting_after = |lock_number, sent| {
            let mut queue = GarbageQueue {
                sent,
                ..under_attack(10)
            };
            queue.cancel(Attacks::single(4), &Preset::League.rules(), lock_number);
            queue.incoming()
        };
        assert_eq!(waiting_after(14, 10), 2);
        assert_eq!(waiting_after(15, 10), 6);
        assert_eq!(waiting_after(14, 11), 6);
    }

    #[test]
    fn simultaneous_attacks_cancel_each_other_in_order() {
        assert_eq!(
            GarbageQueue::cancel_simultaneous([Attacks([2, 2, 1, 4]), Attacks::single(3)]),
            [Attacks::default(), Attacks([0, 1, 1, 4])]
        );
    }

    #[test]
    fn eight_rows_rise_at_most_and_share_their_hole() {
        let mut queue = under_attack(10);
        let mut field = RuleSet::default().empty_field();
        assert!(queue.rise(0, &mut field));
        assert_eq!(field.to_rows(), ["GGG.GGGGGG"; 8]);
        assert_eq!(queue.incoming(), 2);
    }
}
