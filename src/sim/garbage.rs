//! Garbage: the grey rows, each with one hole, that rise from the bottom of the board.
//!
//! Garbage comes from an opponent's attacks, from the refills of a Dig game, or from a timer.

use bevy::prelude::*;

use super::{
    ActivePiece, Board, Clock, LastLock, Lock, LockHistory, LockTimer, PlayerOutcome, Score, Setup,
    Start,
    gravity::apply_gravity,
    player::Falling,
    stats::record_stack_heights,
    tick::{OnlyIn, Tick, TickSet, TickingGame, TickingPlayers},
};
use crate::rules::{
    Attacks, Field, GarbageQueue, Goal, Handicap, IncomingAttack, Relay, Rng, RngPurpose, RuleSet,
    TimedGarbage,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (
            cancel_in_solo_game,
            exchange_local_attacks,
            send_relayed_attacks,
            raise_waiting_garbage,
            queue_preset_attacks,
        )
            .chain()
            .before(record_stack_heights)
            .in_set(TickSet::Garbage)
            .in_set(OnlyIn::NativeGames),
    );
    app.add_systems(
        Tick,
        raise_timed_rows
            .after(apply_gravity)
            .in_set(TickSet::Gravity),
    );
}

/// Holds the garbage that is waiting to rise on a player's board, and the state that decides what
/// garbage the player sends and receives next.
#[derive(Component, Clone, Debug, PartialEq, Eq, Deref)]
pub struct Garbage {
    #[deref]
    waiting: GarbageQueue,
    /// Chooses the column of each garbage row's hole.
    rng: Rng,
    /// The column of the hole in the latest row that a Dig game added.
    last_dig_hole: Option<usize>,
    /// The percentage of each attack that the player sends, which a handicap can change.
    attack_percent: u32,
    /// The fraction of a line, in hundredths, that was left over when a handicap scaled the last
    /// attack. It is added to the next attack.
    attack_remainder: u32,
    /// Tracks the attacks to and from other boards in an online game. Other games have `None`.
    pub relay: Option<Relay>,
    pub timed: TimedGarbage,
}

/// Garbage pushed a filled cell out of the top of the field.
struct FieldOverflowed;

impl Garbage {
    /// Creates the state of a game with no waiting garbage, no handicap and no online opponents.
    pub(super) fn new(setup: &Setup) -> Self {
        Self {
            waiting: default(),
            timed: TimedGarbage::new(&setup.config.rules),
            rng: Rng::new(setup.seed, RngPurpose::Holes),
            last_dig_hole: None,
            attack_percent: Handicap::FULL_ATTACK_PERCENT,
            attack_remainder: 0,
            relay: None,
        }
    }

    /// Creates the starting garbage state of the player with index `seat`.
    pub(super) fn for_seat(setup: &Setup, seat: usize) -> Self {
        let start = &setup.seats[seat].start;
        let mut garbage = Self::new(setup);
        if let Some(percent) = start.attack_percent {
            garbage.attack_percent = percent;
        }
        if let Some(relayed) = setup.relayed {
            garbage.relay = Some(Relay::new(relayed.first_seat + seat, relayed.seats));
        }
        garbage.queue_preset_attacks(start, 0);
        garbage
    }

    /// Queues the attacks that a training exercise sends once `locks` pieces have locked.
    fn queue_preset_attacks(&mut self, start: &Start, locks: u32) {
        self.waiting.receive_preset_attacks(&start.attacks, locks);
    }

    /// Replaces the waiting garbage with `lines` lines, of which `ready` are ready to rise. The
    /// lines have no real holes, because they only feed the garbage meter on screen.
    pub(super) fn set_meter(&mut self, lines: u32, ready: u32) {
        self.waiting = default();
        self.waiting.receive(ready.min(lines), 0, 0);
        let not_ready = lines.saturating_sub(ready);
        self.waiting.receive(not_ready, 0, u32::MAX);
    }

    /// Queues an attack from another board in an online game.
    pub(super) fn receive(&mut self, arrival: IncomingAttack, rules: &RuleSet, now: u32) {
        if let Some(relay) = &mut self.relay {
            relay.receive(&mut self.waiting, arrival, rules, now);
        }
    }

    /// Builds the field that the game starts on, including the first rows of a Dig game.
    pub(super) fn build_starting_field(&mut self, setup: &Setup) -> Field {
        let mut field = setup.config.starting_field();
        // The result says if the field overflowed. It is ignored because a Dig game starts with too few garbage rows to
        // reach the top.
        _ = self.refill_dig_rows(setup, 0, &mut field);
        field
    }

    /// Returns the lines that an attack sends after the player's handicap has scaled it.
    const fn apply_handicap(&mut self, lines: u32) -> u32 {
        let hundredths = lines * self.attack_percent + self.attack_remainder;
        self.attack_remainder = hundredths % 100;
        hundredths / 100
    }

    /// Uses a lock's attacks to cancel waiting garbage, and returns what is left to send.
    fn cancel_with(&mut self, lock: Lock, rules: &RuleSet, score: &Score) -> Attacks {
        let mut attacks = rules.attacks(lock.clear, lock.time);
        for lines in &mut attacks.0 {
            *lines = self.apply_handicap(*lines);
        }
        self.waiting.cancel(attacks, rules, score.pieces)
    }

    /// In a Dig game, raises garbage rows to replace those that the player has cleared, until all
    /// the rows of the goal have appeared. Does nothing in other games.
    fn refill_dig_rows(
        &mut self,
        setup: &Setup,
        rows_cleared: u32,
        field: &mut Field,
    ) -> Result<(), FieldOverflowed> {
        let Goal::Garbage(goal_rows) = setup.config.goal else {
            return Ok(());
        };
        let width = field.width() as usize;
        let max_rows = setup.revision.dig_depth(&setup.config.rules);
        let target_rows = goal_rows.saturating_sub(rows_cleared).min(max_rows);
        for _ in field.garbage_rows()..target_rows {
            let hole = match self.last_dig_hole {
                Some(last_hole) => self.rng.roll_except(width, last_hole),
                None => self.rng.roll(width),
            };
            self.last_dig_hole = Some(hole);
            let had_room = field.raise(hole as i32);
            if !had_room {
                return Err(FieldOverflowed);
            }
        }
        Ok(())
    }

    /// Raises the waiting garbage that is ready, and then any rows that a Dig game is missing.
    fn raise_after_lock(
        &mut self,
        setup: &Setup,
        score: &Score,
        field: &mut Field,
        now: u32,
    ) -> Result<(), FieldOverflowed> {
        let had_room = self.waiting.rise(now, field);
        if !had_room {
            return Err(FieldOverflowed);
        }
        self.refill_dig_rows(setup, score.garbage_cleared, field)
    }
}

/// In a game with no opponent, lets a player's attacks cancel the garbage that an exercise sends.
fn cancel_in_solo_game(
    clock: TickingGame<Clock>,
    setup: TickingGame<Setup>,
    mut players: TickingPlayers<(&LastLock, &Score, &mut Garbage)>,
) {
    if setup.seats.len() != 1 || setup.relayed.is_some() {
        return;
    }
    for (last_lock, score, mut garbage) in players.iter_mut() {
        if let Some(lock) = last_lock.in_this_tick(&clock) {
            garbage.cancel_with(lock, &setup.config.rules, score);
        }
    }
}

/// In an offline game of two players, passes each player's attacks to the other.
fn exchange_local_attacks(
    clock: TickingGame<Clock>,
    setup: TickingGame<Setup>,
    mut players: TickingPlayers<(&LastLock, &Score, &mut Garbage)>,
) {
    if setup.relayed.is_some() {
        return;
    }
    let mut players = players.iter_mut();
    let Some(first) = players.next() else {
        return;
    };
    let Some(second) = players.next() else {
        return;
    };
    let mut opponents = [first, second];
    let rules = &setup.config.rules;

    let mut sent = [Attacks::default(); 2];
    for (seat, (last_lock, score, garbage)) in opponents.iter_mut().enumerate() {
        if let Some(lock) = last_lock.in_this_tick(&clock) {
            sent[seat] = garbage.cancel_with(lock, rules, score);
        }
    }

    let received = GarbageQueue::cancel_simultaneous(sent);
    let ready_at = clock.now() + rules.attack.delay();
    for (seat, (_, _, garbage)) in opponents.iter_mut().enumerate() {
        for lines in received[seat].sizes() {
            let hole = garbage.rng.roll(rules.width.into()) as i32;
            garbage.waiting.receive(lines, hole, ready_at);
        }
    }
}

/// In an online game, records each outgoing attack in the sender's [`LockHistory`]. The server
/// reads the attack from there and passes it to the target.
fn send_relayed_attacks(
    clock: TickingGame<Clock>,
    setup: TickingGame<Setup>,
    mut players: TickingPlayers<(&LastLock, &Score, &mut Garbage, &mut LockHistory)>,
) {
    if setup.relayed.is_none() {
        return;
    }
    for (last_lock, score, mut garbage, mut history) in players.iter_mut() {
        let Some(lock) = last_lock.in_this_tick(&clock) else {
            continue;
        };
        let attacks = garbage.cancel_with(lock, &setup.config.rules, score);
        if let Some(relay) = &mut garbage.relay {
            history[score.pieces as usize - 1].sent = relay.send(attacks, lock.time);
        }
    }
}

/// Raises garbage on the board of each player whose piece locked without clearing a line.
fn raise_waiting_garbage(
    clock: TickingGame<Clock>,
    setup: TickingGame<Setup>,
    mut players: TickingPlayers<(
        &LastLock,
        &Score,
        &mut Garbage,
        &mut Board,
        &mut PlayerOutcome,
    )>,
) {
    for (last_lock, score, mut garbage, mut board, mut standing) in players.iter_mut() {
        if let Some(lock) = last_lock.in_this_tick(&clock)
            && lock.clear.lines == 0
        {
            let result = garbage.raise_after_lock(&setup, score, &mut board, clock.now());
            if result.is_err() {
                standing.top_out(setup.config.mode, &mut board);
            }
        }
    }
}

/// Queues the attacks that a training exercise sends after the piece that has just locked.
fn queue_preset_attacks(
    setup: TickingGame<Setup>,
    mut players: TickingPlayers<(&Score, &mut Garbage)>,
) {
    // Only training exercises have preset attacks, and an exercise has one player. This system runs only in a tick in
    // which a piece locked, so there is no need to check whose piece it was.
    let [seat] = &setup.seats[..] else {
        return;
    };
    for (score, mut garbage) in players.iter_mut() {
        garbage.queue_preset_attacks(&seat.start, score.pieces);
    }
}

/// Raises a garbage row for each player whose garbage timer has run out. The row does not wait
/// for a lock, so it pushes the piece in play up if the piece is in the way.
fn raise_timed_rows(
    clock: TickingGame<Clock>,
    setup: TickingGame<Setup>,
    mut players: TickingPlayers<(
        &mut Garbage,
        &mut Board,
        &mut ActivePiece,
        &mut LockTimer,
        &mut PlayerOutcome,
    )>,
) {
    for (garbage, mut board, mut active, mut lock_timer, mut standing) in players.iter_mut() {
        if garbage.timed.due_at != Some(clock.now()) {
            continue;
        }
        let Garbage { timed, rng, .. } = garbage.into_inner();
        let hole = timed.next_row(&setup.config.rules, rng);
        let had_room = board.raise(hole);
        if !had_room {
            standing.top_out(setup.config.mode, &mut board);
        }
        if let Some(Falling { placement, .. }) = &mut active.0 {
            let lifted = placement.moved(0, 1);
            if !board.fits(*placement) && board.fits(lifted) {
                *placement = lifted;
            }
            lock_timer.track_position(&board, *placement);
        }
    }
}
