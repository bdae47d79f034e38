//! Tests garbage in online play, where an attack takes time to reach its target, and compares it with garbage in local
//! play.

use std::collections::VecDeque;

use minofall::internals::{Attacks, GarbageQueue, IncomingAttack, Relay, RuleSet};
use proptest::{collection::vec, prelude::*};

use crate::properties::seeded;

/// One piece that a player locks, reduced to what matters for garbage.
#[derive(Clone, Copy, Debug)]
struct TestLock {
    /// The milliseconds since the previous lock by any player.
    after: u32,
    seat: usize,
    /// The garbage lines that this piece sends when it locks. Zero means that the piece clears nothing, so any waiting
    /// garbage rises.
    attack: u32,
    /// The milliseconds that the attack spends on the network.
    delay: u32,
}

fn locks(seats: usize, longest_delay: u32) -> impl Strategy<Value = Vec<TestLock>> {
    let attack = prop_oneof![Just(0), 1..7_u32];
    let lock = (1..300_u32, 0..seats, attack, 1..=longest_delay);
    let lock = lock.prop_map(|(after, seat, attack, delay)| TestLock {
        after,
        seat,
        attack,
        delay,
    });
    vec(lock, 1..80)
}

/// Lets the garbage that is due at `now` rise into an empty field, and returns the number of rows that rose.
fn rise(waiting: &mut GarbageQueue, now: u32) -> u32 {
    let rules = RuleSet::default();
    let mut field = rules.empty_field();
    assert!(waiting.rise(now, &mut field));
    field.stack_height() as u32
}

/// The garbage state of one player in an online game, with totals for the tests to check.
struct OnlineBoard {
    relay: Relay,
    waiting: GarbageQueue,
    /// The attacks that are still on the network, each with the millisecond at which it arrives.
    on_the_way: VecDeque<(u32, IncomingAttack)>,
    /// The total lines of this player's attacks, before any cancelling.
    lines_made: u32,
    /// The total lines of waiting garbage that this player has cancelled by attacking.
    cancelled_waiting: u32,
    /// Two attacks cancel each other if they cross on the network. For each opponent, this counts the lines from that
    /// opponent that were cancelled in this way.
    crossed: Vec<u32>,
    /// The total garbage rows that have risen on this board.
    risen: u32,
}

impl OnlineBoard {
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

/// Simulates an online game in which pieces lock as `locks` describes. Returns the boards after every attack has
/// arrived, and the number of garbage rows that rose at each lock.
fn play_online(seats: usize, locks: &[TestLock]) -> (Vec<OnlineBoard>, Vec<u32>) {
    let board = |seat| OnlineBoard {
        relay: Relay::new(seat, seats),
        waiting: GarbageQueue::default(),
        on_the_way: VecDeque::new(),
        lines_made: 0,
        cancelled_waiting: 0,
        crossed: vec![0; seats],
        risen: 0,
    };
    let mut boards: Vec<_> = (0..seats).map(board).collect();
    let mut rises = Vec::new();
    let mut now = 0;
    for lock in locks {
        now += lock.after;
        let board = &mut boards[lock.seat];
        board.receive_until(now);
        let before = board.waiting.incoming();
        let left = cancel(&mut board.waiting, lock.attack);
        let sent = board.relay.send(left, now);
        board.lines_made += lock.attack;
        board.cancelled_waiting += before - board.waiting.incoming();
        let risen = if lock.attack == 0 {
            rise(&mut board.waiting, now)
        } else {
            0
        };
        rises.push(risen);
        board.risen += risen;
        if let Some(attack) = sent {
            let queue = &mut boards[attack.to].on_the_way;
            // A connection delivers in order, so an attack never overtakes an earlier attack.
            let previous_arrival = queue.back().map_or(0, |&(time, _)| time);
            let arrives_at = previous_arrival.max(now + lock.delay);
            queue.extend(attack.to_incoming().map(|arrival| (arrives_at, arrival)));
        }
    }
    for board in &mut boards {
        board.receive_until(u32::MAX);
    }
    (boards, rises)
}

fn cancel(waiting: &mut GarbageQueue, attack: u32) -> Attacks {
    waiting.cancel(Attacks::single(attack), &RuleSet::default(), 1)
}

/// Simulates a two-player game on one machine, in which pieces lock as `locks` describes. Returns the number of garbage
/// rows that rose at each lock.
fn play_locally(locks: &[TestLock]) -> Vec<u32> {
    let mut queues = <[GarbageQueue; 2]>::default();
    let mut rises = Vec::new();
    let mut now = 0;
    for lock in locks {
        now += lock.after;
        let [first, second] = &mut queues;
        let (own, other) = if lock.seat == 0 {
            (first, second)
        } else {
            (second, first)
        };
        let lines = cancel(own, lock.attack).lines();
        other.receive(lines, 0, now + RuleSet::default().attack.delay());
        let risen = if lock.attack == 0 { rise(own, now) } else { 0 };
        rises.push(risen);
    }
    rises
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_lines_sent_are_those_cancelled_risen_and_waiting(
        (seats, locks) in (2..=8_usize).prop_flat_map(|seats| (Just(seats), locks(seats, 3000))),
    ) {
        let (boards, _) = play_online(seats, &locks);
        let sum = |of: fn(&OnlineBoard) -> u32| boards.iter().map(of).sum::<u32>();
        let cancelled = sum(|board| 2 * board.cancelled_waiting + board.crossed.iter().sum::<u32>());
        let landed = sum(|board| board.risen + board.waiting.incoming());
        prop_assert_eq!(sum(|board| board.lines_made), cancelled + landed);
        for (seat, board) in boards.iter().enumerate() {
            let at_the_other_ends: Vec<_> = boards.iter().map(|other| other.crossed[seat]).collect();
            prop_assert_eq!(&board.crossed, &at_the_other_ends);
        }
    }

    #[test]
    fn in_a_duel_attacks_cancel_at_any_delay_so_only_one_player_has_garbage_waiting(locks in locks(2, 3000)) {
        let (boards, _) = play_online(2, &locks);
        prop_assert!(boards.iter().any(|board| board.waiting.incoming() == 0));
    }

    #[test]
    fn with_delays_up_to_250_ms_an_online_duel_raises_the_same_rows_as_a_local_duel(locks in locks(2, 250)) {
        prop_assert_eq!(play_online(2, &locks).1, play_locally(&locks));
    }
}

#[test]
fn an_attack_that_comes_late_still_gives_250_ms_of_warning() {
    let lock = |after, seat, attack| TestLock {
        after,
        seat,
        attack,
        delay: 900,
    };
    let locks = [lock(1, 0, 4), lock(1149, 1, 0), lock(1, 1, 0)];
    assert_eq!(play_online(2, &locks).1, [0, 0, 4]);
}

#[test]
fn a_seat_attacks_the_others_in_turn_and_skips_players_that_are_out() {
    let mut relay = Relay::new(1, 4);
    let target = |relay: &mut Relay| relay.send(Attacks::single(1), 0).unwrap().to;
    assert_eq!([(); 4].map(|()| target(&mut relay)), [2, 3, 0, 2]);
    relay.mark_out(3);
    assert_eq!([(); 3].map(|()| target(&mut relay)), [0, 2, 0]);
}
