//! Rows that rise from below: an opponent's attacks, the refills of a dig, and timed rows.

use bevy::prelude::*;

use super::{
    ActivePiece, Board, Clock, LastLock, Lock, LockHistory, LockTimer, Score, Setup, Standing,
    Start,
    gravity::apply_gravity,
    player::Falling,
    script::{Script, is_scripted},
    tick::{Current, Seats, Tick, TickSet},
};
use crate::rules::{
    Arrival, Field, GarbageQueue, Goal, Relay, Rng, RuleSet, Salvo, Stream, TimedGarbage,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (
            (
                cancel_alone,
                exchange_attacks,
                send_attacks,
                raise_garbage,
                pose_attacks,
            )
                .chain()
                .run_if(not(is_scripted)),
            raise_scripted_rows.run_if(is_scripted),
            super::stats::measure_stacks,
        )
            .chain()
            .in_set(TickSet::Garbage),
    )
    .add_systems(
        Tick,
        raise_timed_rows
            .after(apply_gravity)
            .in_set(TickSet::Gravity),
    );
}

/// The garbage on its way to a player, and the source of its holes.
#[derive(Component, Clone, Debug, PartialEq, Eq, Deref)]
pub struct Garbage {
    #[deref]
    waiting: GarbageQueue,
    rng: Rng,
    last_dig_hole: Option<usize>,
    pub(super) attack_percent: u32,
    /// Hundredths of a line that a handicap has left over for the next attack.
    spare_attack: u32,
    /// In a game whose attacks are relayed.
    pub relay: Option<Relay>,
    pub timed: TimedGarbage,
}

impl Garbage {
    pub(super) fn new(setup: &Setup) -> Self {
        Self {
            waiting: default(),
            timed: TimedGarbage::new(&setup.config.rules),
            rng: Rng::new(setup.seed, Stream::Holes),
            last_dig_hole: None,
            attack_percent: 100,
            spare_attack: 0,
            relay: None,
        }
    }

    pub(super) fn pose(&mut self, start: &Start, locks: u32) {
        self.waiting.pose(&start.attacks, locks);
    }

    /// Puts up the lines that a script says are waiting.
    pub(super) fn show(&mut self, lines: u32, ready: u32) {
        self.waiting = default();
        self.waiting.receive(ready.min(lines), 0, 0);
        self.waiting
            .receive(lines.saturating_sub(ready), 0, u32::MAX);
    }

    pub(super) fn receive(&mut self, arrival: Arrival, rules: &RuleSet, now: u32) {
        if let Some(relay) = &mut self.relay {
            relay.receive(&mut self.waiting, arrival, rules, now);
        }
    }

    /// The field that a game starts on.
    pub(super) fn first_field(&mut self, setup: &Setup) -> Field {
        let mut field = setup.config.first_field();
        self.refill_dig(setup, 0, &mut field);
        field
    }

    /// The lines that an attack comes to under the player's handicap.
    const fn with_handicap(&mut self, attack: u32) -> u32 {
        let hundredths = attack * self.attack_percent + self.spare_attack;
        self.spare_attack = hundredths % 100;
        hundredths / 100
    }

    /// Cancels waiting lines with a lock's attacks, and gives what is left to send.
    fn answer(&mut self, lock: Lock, rules: &RuleSet, score: &Score) -> Salvo {
        let attacks = rules.attacks(lock.clear, lock.time).0;
        let salvo = Salvo(attacks.map(|attack| self.with_handicap(attack)));
        self.waiting.cancel(salvo, rules, score.pieces)
    }

    /// False if a cell was pushed out at the top.
    fn refill_dig(&mut self, setup: &Setup, cleared: u32, field: &mut Field) -> bool {
        let Goal::Garbage(rows) = setup.config.goal else {
            return true;
        };
        let width = field.width() as usize;
        let depth = setup.revision.dig_depth(&setup.config.rules);
        (field.garbage_rows()..rows.saturating_sub(cleared).min(depth)).all(|_| {
            let hole = match self.last_dig_hole {
                Some(last) => (last + 1 + self.rng.roll(width - 1)) % width,
                None => self.rng.roll(width),
            };
            self.last_dig_hole = Some(hole);
            field.raise(hole as i32)
        })
    }
}

/// With no opponent, an attack still cancels the lines that the set-up posed.
fn cancel_alone(
    clock: Current<Clock>,
    setup: Current<Setup>,
    mut players: Seats<(&LastLock, &Score, &mut Garbage)>,
) {
    for (last_lock, score, mut garbage) in players.iter_mut() {
        if let (Some(lock), [_], None) = (last_lock.fresh(&clock), &setup.seats[..], setup.relayed)
        {
            garbage.answer(lock, &setup.config.rules, score);
        }
    }
}

fn exchange_attacks(
    clock: Current<Clock>,
    setup: Current<Setup>,
    mut players: Seats<(&LastLock, &Score, &mut Garbage)>,
) {
    let mut players = players.iter_mut();
    let (Some(first), Some(second), None) = (players.next(), players.next(), setup.relayed) else {
        return;
    };
    let (mut sides, rules) = ([first, second], &setup.config.rules);
    let received = GarbageQueue::cross(sides.each_mut().map(|(lock, score, garbage)| {
        let sent = lock
            .fresh(&clock)
            .map(|lock| garbage.answer(lock, rules, score));
        sent.unwrap_or_default()
    }));
    for ((.., mut garbage), salvo) in sides.into_iter().zip(received) {
        for lines in salvo.attacks() {
            let hole = garbage.rng.roll(rules.width.into()) as i32;
            garbage
                .waiting
                .receive(lines, hole, clock.now() + rules.attack.delay());
        }
    }
}

/// Notes each relayed attack beside its lock, from where the server passes it on.
fn send_attacks(
    clock: Current<Clock>,
    setup: Current<Setup>,
    mut players: Seats<(&LastLock, &Score, &mut Garbage, &mut LockHistory)>,
) {
    for (last_lock, score, garbage, mut history) in players.iter_mut() {
        let Some(lock) = last_lock.fresh(&clock).filter(|_| garbage.relay.is_some()) else {
            continue;
        };
        let garbage = garbage.into_inner();
        let salvo = garbage.answer(lock, &setup.config.rules, score);
        history[score.pieces as usize - 1].sent =
            (garbage.relay.as_mut()).and_then(|relay| relay.send(salvo, lock.time));
    }
}

fn raise_garbage(
    clock: Current<Clock>,
    setup: Current<Setup>,
    mut players: Seats<(&LastLock, &Score, &mut Garbage, &mut Board, &mut Standing)>,
) {
    let config = &setup.config;
    for (last_lock, score, mut garbage, mut board, mut standing) in players.iter_mut() {
        if last_lock
            .fresh(&clock)
            .is_some_and(|lock| lock.clear.lines == 0)
        {
            let had_room = garbage.waiting.rise(clock.now(), &mut board)
                && garbage.refill_dig(&setup, score.garbage_cleared, &mut board);
            if !had_room {
                standing.top_out(config.mode, &mut board);
            }
        }
    }
}

fn pose_attacks(setup: Current<Setup>, mut players: Seats<(&Score, &mut Garbage)>) {
    // An exercise has one seat, so the lock is that seat's.
    if let (Some((score, mut garbage)), [seat]) = (players.iter_mut().next(), &setup.seats[..]) {
        garbage.pose(&seat.start, score.pieces);
    }
}

fn raise_scripted_rows(
    clock: Current<Clock>,
    mut players: Seats<(&LastLock, &mut Script, &mut Board)>,
) {
    for (last_lock, mut script, mut board) in players.iter_mut() {
        if last_lock.fresh(&clock).is_some() {
            (script.holes.drain(..)).for_each(|hole| _ = board.raise(hole.into()));
        }
    }
}

/// A timed row does not wait for a lock: it lifts the piece in play if that is in the way.
fn raise_timed_rows(
    clock: Current<Clock>,
    setup: Current<Setup>,
    mut players: Seats<(
        &mut Garbage,
        &mut Board,
        &mut ActivePiece,
        &mut LockTimer,
        &mut Standing,
    )>,
) {
    for (garbage, mut board, mut active, mut lock_timer, mut standing) in players.iter_mut() {
        if garbage.timed.due_at != Some(clock.now()) {
            continue;
        }
        let Garbage { timed, rng, .. } = garbage.into_inner();
        if !board.raise(timed.next_row(&setup.config.rules, rng)) {
            standing.top_out(setup.config.mode, &mut board);
        }
        if let Some(Falling { placement, .. }) = &mut active.0 {
            if !board.fits(*placement) && board.fits(placement.moved(0, 1)) {
                *placement = placement.moved(0, 1);
            }
            lock_timer.follow(&board, *placement);
        }
    }
}
