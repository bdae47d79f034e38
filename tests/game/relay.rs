//! Attacks that take time to reach their target, against the rule for those that take none.

use std::collections::VecDeque;

use minofall::internals::{Arrival, Attacks, GarbageQueue, Relay, RuleSet};
use proptest::{collection::vec, prelude::*};

use crate::properties::seeded;

#[derive(Clone, Copy, Debug)]
struct Lock {
    /// Milliseconds since the lock before, whoever made that.
    after: u32,
    seat: usize,
    /// A lock with no attack clears nothing, and lets garbage in.
    attack: u32,
    delay: u32,
}

fn locks(seats: usize, longest_delay: u32) -> impl Strategy<Value = Vec<Lock>> {
    let attack = prop_oneof![Just(0), 1..7_u32];
    let lock = (1..300_u32, 0..seats, attack, 1..=longest_delay);
    let lock = lock.prop_map(|(after, seat, attack, delay)| Lock {
        after,
        seat,
        attack,
        delay,
    });
    vec(lock, 1..80)
}

fn rise(waiting: &mut GarbageQueue, now: u32) -> u32 {
    let rules = RuleSet::default();
    let mut field = rules.empty_field();
    assert!(waiting.rise(now, &mut field));
    field.stack_height() as u32
}

struct Board {
    relay: Relay,
    waiting: GarbageQueue,
    /// Each with the time at which it arrives.
    on_the_way: VecDeque<(u32, Arrival)>,
    made: u32,
    /// The waiting lines that its own attacks took away.
    answered: u32,
    /// For each seat, the lines from there that met its own on the way.
    crossed: Vec<u32>,
    risen: u32,
}

impl Board {
    fn receive_until(&mut self, now: u32) {
        while let Some((time, arrival)) = self.on_the_way.pop_front_if(|(time, _)| *time <= now) {
            let before = self.waiting.incoming();
            self.relay
                .receive(&mut self.waiting, arrival, &RuleSet::default(), time);
            self.crossed[usize::from(arrival.from)] +=
                arrival.lines + before - self.waiting.incoming();
        }
    }
}

/// The boards once every attack has arrived, and the rows that rose at each lock.
fn play_apart(seats: usize, locks: &[Lock]) -> (Vec<Board>, Vec<u32>) {
    let board = |seat| Board {
        relay: Relay::new(seat, seats),
        waiting: GarbageQueue::default(),
        on_the_way: VecDeque::new(),
        made: 0,
        answered: 0,
        crossed: vec![0; seats],
        risen: 0,
    };
    let (mut boards, mut rises, mut now) = (Vec::from_iter((0..seats).map(board)), Vec::new(), 0);
    for lock in locks {
        now += lock.after;
        let board = &mut boards[lock.seat];
        board.receive_until(now);
        let before = board.waiting.incoming();
        let left = cancel(&mut board.waiting, lock.attack);
        let sent = board.relay.send(left, now);
        board.made += lock.attack;
        board.answered += before - board.waiting.incoming();
        rises.push(if lock.attack == 0 {
            rise(&mut board.waiting, now)
        } else {
            0
        });
        board.risen += rises[rises.len() - 1];
        if let Some(attack) = sent {
            let queue = &mut boards[attack.to].on_the_way;
            let last = queue.back().map_or(0, |&(time, _)| time);
            queue.extend(attack.arrivals().map(|it| (last.max(now + lock.delay), it)));
        }
    }
    boards
        .iter_mut()
        .for_each(|board| board.receive_until(u32::MAX));
    (boards, rises)
}

fn cancel(waiting: &mut GarbageQueue, attack: u32) -> Attacks {
    waiting.cancel(Attacks::of(attack), &RuleSet::default(), 1)
}

/// The rows that rise at each lock of a duel at one machine.
fn play_together(locks: &[Lock]) -> Vec<u32> {
    let (mut queues, mut now) = (<[GarbageQueue; 2]>::default(), 0);
    let play = |lock: &Lock| {
        now += lock.after;
        let [first, second] = &mut queues;
        let (own, other) = if lock.seat == 0 {
            (first, second)
        } else {
            (second, first)
        };
        let lines = cancel(own, lock.attack).lines();
        other.receive(lines, 0, now + RuleSet::default().attack.delay());
        if lock.attack == 0 { rise(own, now) } else { 0 }
    };
    locks.iter().map(play).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_lines_sent_are_those_cancelled_risen_and_waiting(
        (seats, locks) in (2..=8_usize).prop_flat_map(|seats| (Just(seats), locks(seats, 3000))),
    ) {
        let (boards, _) = play_apart(seats, &locks);
        let sum = |of: fn(&Board) -> u32| boards.iter().map(of).sum::<u32>();
        let cancelled = sum(|board| 2 * board.answered + board.crossed.iter().sum::<u32>());
        let landed = sum(|board| board.risen + board.waiting.incoming());
        prop_assert_eq!(sum(|board| board.made), cancelled + landed);
        for (seat, board) in boards.iter().enumerate() {
            let at_the_other_ends = Vec::from_iter(boards.iter().map(|other| other.crossed[seat]));
            prop_assert_eq!(&board.crossed, &at_the_other_ends);
        }
    }

    #[test]
    fn in_a_duel_nothing_passes_through_at_any_delay(locks in locks(2, 3000)) {
        let (boards, _) = play_apart(2, &locks);
        prop_assert!(boards.iter().any(|board| board.waiting.incoming() == 0));
    }

    #[test]
    fn up_to_250_ms_apart_a_duel_raises_the_rows_of_one_at_one_machine(locks in locks(2, 250)) {
        prop_assert_eq!(play_apart(2, &locks).1, play_together(&locks));
    }
}

#[test]
fn an_attack_that_comes_late_still_gives_250_ms_of_warning() {
    let lock = |after, seat, attack| Lock {
        after,
        seat,
        attack,
        delay: 900,
    };
    let locks = [lock(1, 0, 4), lock(1149, 1, 0), lock(1, 1, 0)];
    assert_eq!(play_apart(2, &locks).1, [0, 0, 4]);
}

#[test]
fn a_seat_attacks_the_others_in_turn_and_passes_over_those_that_are_out() {
    let mut relay = Relay::new(1, 4);
    let target = |relay: &mut Relay| relay.send(Attacks::of(1), 0).unwrap().to;
    assert_eq!([(); 4].map(|()| target(&mut relay)), [2, 3, 0, 2]);
    relay.mark_out(3);
    assert_eq!([(); 3].map(|()| target(&mut relay)), [0, 2, 0]);
}
