//! The garbage that waits to rise, and how attacks cancel it.

use std::{collections::VecDeque, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use super::{AttackTable, Field, OutOfRange, RuleSet, Salvo, within};

/// The most garbage rows in a dig, on a field that is high enough.
pub const DIG_DEPTH: u32 = 9;
/// Far more than any game lets wait. It bounds the memory that a file can ask for.
pub(super) const MAX_WAITING: u32 = 400;
/// How much of its attacks a seat can be set to send, in hundredths.
pub const ATTACK_PERCENTS: RangeInclusive<u32> = 0..=400;

/// What evens out a match between unequal players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handicap {
    /// How much of each attack is sent, in hundredths.
    pub attack_percent: u32,
    /// The garbage rows that the player starts on.
    pub start_rows: u32,
}

impl Default for Handicap {
    fn default() -> Self {
        Self {
            attack_percent: 100,
            start_rows: 0,
        }
    }
}

impl Handicap {
    pub const START_ROWS: RangeInclusive<u32> = 0..=14;

    pub fn check(self) -> Result<(), OutOfRange> {
        within("attack_percent", self.attack_percent, ATTACK_PERCENTS)?;
        within("start_rows", self.start_rows, Self::START_ROWS)
    }
}

/// An attack in an exercise. It comes with a piece, and not at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PosedAttack {
    /// The locks before it.
    pub after: u32,
    pub lines: u32,
    pub hole: u8,
}

impl PosedAttack {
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
    hole: i32,
    ready_at: u32,
}

/// The lines on their way to a player, the oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GarbageQueue {
    waiting: VecDeque<GarbageLine>,
    /// The lines of the player's own attacks that were left after cancelling.
    sent: u32,
}

impl GarbageQueue {
    pub fn incoming(&self) -> u32 {
        self.waiting.len() as u32
    }

    /// The lines that a lock at this time can let in.
    pub fn ready(&self, now: u32) -> u32 {
        self.waiting
            .iter()
            .take_while(|line| line.ready_at <= now)
            .count() as u32
    }

    /// Adds an attack. All of its lines share one hole.
    pub fn receive(&mut self, lines: u32, hole: i32, ready_at: u32) {
        self.waiting
            .extend((0..lines).map(|_| GarbageLine { hole, ready_at }));
    }

    /// Adds the attacks that come after so many locks. Their game is taken to be past its opener phase.
    pub fn pose(&mut self, attacks: &[PosedAttack], locks: u32) {
        for attack in attacks.iter().filter(|attack| attack.after == locks) {
            self.receive(attack.lines.min(MAX_WAITING), attack.hole.into(), 0);
            self.sent = u32::MAX / 2;
        }
    }

    /// Takes waiting lines away with the attacks of a player's lock, counted from 1, and gives what is left of them.
    pub fn cancel(&mut self, salvo: Salvo, rules: &RuleSet, lock_number: u32) -> Salvo {
        Salvo(salvo.0.map(|attack| {
            let waiting = self.incoming();
            let is_doubled = lock_number <= rules.attack.opener_phase() && waiting >= self.sent;
            let cancelled = waiting.min(attack << u32::from(is_doubled));
            self.waiting.drain(..cancelled as usize);
            let left = attack.saturating_sub(cancelled);
            self.sent += left;
            left
        }))
    }

    /// Lets attacks that two players send at one moment cancel each other, and gives what each receives.
    pub fn cross([first, second]: [Salvo; 2]) -> [Salvo; 2] {
        [second.less(first.lines()), first.less(second.lines())]
    }

    /// Lets the ready lines in, after a lock that cleared nothing. False if a cell was pushed out at the top.
    #[must_use]
    pub fn rise(&mut self, now: u32, field: &mut Field) -> bool {
        (0..self.ready(now).min(AttackTable::MAX_RISE))
            .map_while(|_| self.waiting.pop_front())
            .all(|line| field.raise(line.hole))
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
        let (mut few, mut many) = (under_attack(3), under_attack(6));
        let left = [&mut few, &mut many]
            .map(|queue| queue.cancel(Salvo::of(4), &RuleSet::default(), 1).lines());
        assert_eq!((left, few.incoming(), many.incoming()), ([1, 0], 0, 2));
    }

    #[test]
    fn in_the_opener_phase_an_attack_cancels_double_for_a_player_who_has_sent_less() {
        let waiting_after = |lock_number, sent| {
            let mut queue = GarbageQueue {
                sent,
                ..under_attack(10)
            };
            queue.cancel(Salvo::of(4), &Preset::League.rules(), lock_number);
            queue.incoming()
        };
        assert_eq!(waiting_after(14, 10), 2);
        assert_eq!(waiting_after(15, 10), 6);
        assert_eq!(waiting_after(14, 11), 6);
    }

    #[test]
    fn attacks_that_cross_cancel_from_their_first_lines_on() {
        assert_eq!(
            GarbageQueue::cross([Salvo([2, 2, 1, 4]), Salvo::of(3)]),
            [Salvo::default(), Salvo([0, 1, 1, 4])]
        );
    }

    #[test]
    fn eight_rows_rise_at_most_and_share_their_hole() {
        let (rules, mut queue) = (RuleSet::default(), under_attack(10));
        let mut field = rules.empty_field();
        assert!(queue.rise(0, &mut field));
        assert_eq!(field.to_rows(), ["GGG.GGGGGG"; 8]);
        assert_eq!(queue.incoming(), 2);
    }
}
