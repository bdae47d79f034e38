//! Simulates one player's board on the server, checks the reports that their client sends, and tracks how late those
//! reports are.
//!
//! A report is a message with the next part of the board's input log, and a checksum of the board. All times are
//! milliseconds since the start of the round.

use std::{collections::VecDeque, sync::MutexGuard};

use super::{Rejection, pool::PooledGame};
use crate::{
    players::{BOT_HANDLING, BotPlayer, OpponentHeight},
    protocol::{LogChunk, OutReason, RoundPlan, SeatOptions, SeatState, board_checksum},
    replay::Summary,
    rules::OutgoingAttack,
    sim::{Clock, GameRef, Input, InputEvent, Simulation},
};

/// How far a client may fall behind before its player counts as late, in milliseconds. A client is behind if its input
/// log ends before the round's current time. It is also behind if the log lacks an input that the server has sent, such
/// as incoming garbage.
const GRACE_MS: u32 = 500;
/// How long a player may be away before they are put out of the round, in milliseconds.
const MAX_AWAY_MS: u32 = 20_000;
/// The milliseconds by which the server advances a bot's or an absent player's board at a time.
const STEP_MS: u32 = 40;
/// The server assumes that a client's clock is at most this many milliseconds ahead of its own.
const MAX_CLOCK_LEAD_MS: u32 = 100;
/// A client sends its inputs in batches called reports, which are queued until the server's clock reaches their time.
/// This is the most reports that may be queued for one board. A client sends this many in ten seconds.
const MAX_WAITING_REPORTS: usize = 200;
/// A client sends its inputs in batches, which are queued until the server simulates them. This is the most inputs that
/// one board's queued batches may hold in total.
const MAX_WAITING_INPUTS: usize = 10_000;
/// Limits how many key events a client may send. It is allowed one event per `MS_PER_KEY` milliseconds of play, plus
/// [`SPARE_KEYS`] extra events.
const MS_PER_KEY: u32 = 10;
/// A client may send one key event per [`MS_PER_KEY`] milliseconds of play. It may also send this many extra events, to
/// allow for bursts.
const SPARE_KEYS: u32 = 500;
/// A client may report only a limited number of key events. A change of handling counts as this many of them, because
/// it takes that much space in a replay file.
const KEYS_PER_HANDLING_CHANGE: u32 = 10;

/// Who adds the inputs to a board's input log.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Controller {
    Client,
    /// The player has been away since this time, so the server simulates their board with no keys pressed.
    Absent(u32),
    Bot,
}

/// A client's report: the next part of its input log, and the checksum of its board after that part.
struct BoardReport {
    chunk: LogChunk,
    checksum: u32,
}

/// An input that the server has sent to a seat, such as incoming garbage.
#[derive(Clone, Copy)]
struct SentInput {
    input: Input,
    sent_at: u32,
}

/// How much of a board's game the referee has already passed on to the other players.
#[derive(Clone, Copy, Default)]
struct ForwardedSoFar {
    inputs: usize,
    locks: usize,
    /// The first millisecond of the game that has not yet been forwarded to the other players.
    until: u32,
}

/// The server's copy of one seat's game in a round.
pub struct SeatBoard {
    plan: RoundPlan,
    seat: usize,
    /// The simulated game. It is created only when first needed, because its setup depends on the player's handling
    /// settings, which arrive with the client's first batch of inputs.
    game: Option<PooledGame>,
    controller: Controller,
    /// The batches of inputs that the client has sent and that have not been simulated yet, oldest first.
    waiting_reports: VecDeque<BoardReport>,
    /// Every input that the server has sent to this seat in the round.
    inbox: Vec<SentInput>,
    /// `inbox` lists the inputs that the server has sent to this board, such as incoming garbage. This counts how many
    /// of them have appeared in the board's input log so far.
    logged_from_inbox: usize,
    /// The number of key events that the client has reported so far.
    key_count: u32,
    /// How many more milliseconds this player's inputs may be late in total, before the player is put out of the round.
    allowance: u32,
    /// The player is not penalised for late inputs or absence before this time, because a delay on the server's side
    /// caused them.
    excused_until: u32,
    /// A player's inputs may be late for only a limited total time in a round. This is the time at which the player
    /// reached that limit, or `None` if they have not reached it.
    pub ran_out_at: Option<u32>,
    /// The reason that a batch of the client's inputs was rejected. The referee takes this value and passes it on to
    /// the room.
    pub(super) rejection: Option<Rejection>,
    /// A copy of the game's clock, which says how far the game has been simulated and whether it has ended.
    clock: Clock,
    /// The reason that the server put the player out of the round, if it did.
    put_out_for: Option<OutReason>,
    forwarded: ForwardedSoFar,
    /// Whether the client has reported locking a piece, which shows that the player has seen the game.
    pub has_played: bool,
}

impl SeatBoard {
    pub(super) fn new(plan: RoundPlan, seat: usize, allowance: u32) -> Self {
        Self {
            plan,
            seat,
            game: None,
            controller: Controller::Client,
            waiting_reports: VecDeque::new(),
            inbox: Vec::new(),
            logged_from_inbox: 0,
            key_count: 0,
            allowance,
            excused_until: 0,
            ran_out_at: None,
            rejection: None,
            clock: Clock::default(),
            put_out_for: None,
            forwarded: ForwardedSoFar::default(),
            has_played: false,
        }
    }

    /// Lets one of the server's bots play this board.
    pub fn seat_bot(&mut self, bot: BotPlayer) {
        let options = SeatOptions {
            handling: BOT_HANDLING,
            held: Vec::new(),
        };
        let setup = self.plan.board_setup(self.seat, &options);
        self.game = Some(PooledGame::unshared(bot.into_simulation(setup)));
        self.controller = Controller::Bot;
    }

    /// If a bot plays this board, tells the bot the height of its opponent's stack. This is used only in two-player
    /// rounds.
    pub(super) fn show_opponent(&mut self, opponent: &Self) {
        if matches!(self.controller, Controller::Bot) {
            let height = opponent
                .read(|game| OpponentHeight::of(game.players[0].board, game.players[0].garbage));
            self.simulation(None).insert_on_player(0, height);
        }
    }

    /// Locks the board's simulation. If the game does not exist yet, it is created with `options`, or else with the
    /// default handling.
    fn simulation(&mut self, options: Option<SeatOptions>) -> MutexGuard<'_, Simulation> {
        let setup = || {
            self.plan
                .board_setup(self.seat, &options.unwrap_or_default())
        };
        self.game
            .get_or_insert_with(|| PooledGame::new(setup()))
            .open_to_play()
    }

    /// Reads a value from the game. Returns the type's default value if the game has not begun.
    fn read<T: Default>(&self, read: impl FnOnce(&GameRef) -> T) -> T {
        self.game
            .as_ref()
            .map(|game| read(&game.open().game()))
            .unwrap_or_default()
    }

    /// Returns the first millisecond that has not been simulated yet.
    pub const fn simulated_until(&self) -> u32 {
        self.clock.upcoming()
    }

    /// Returns the time at which this board's game ended, or `None` if it is still going.
    pub fn ended_at(&self) -> Option<u32> {
        self.clock.is_stopped().then(|| self.clock.now())
    }

    pub const fn was_put_out(&self) -> bool {
        self.put_out_for.is_some()
    }

    pub fn summary(&self) -> Summary {
        self.read(|game| Summary::of(game.clock, &game.players[0]))
    }

    /// Returns the board's whole input log so far.
    pub(super) fn input_log(&self) -> LogChunk {
        self.read(|game| LogChunk::since(game, 0, 0))
    }

    pub(super) fn state(&self, now: u32) -> SeatState {
        if self.clock.is_stopped() {
            SeatState::Out(self.put_out_for.unwrap_or(OutReason::ToppedOut))
        } else if matches!(self.controller, Controller::Absent(_)) {
            SeatState::Away
        } else if self.is_late(now) {
            let seconds_left = self.allowance.div_ceil(1000);
            SeatState::Late(seconds_left)
        } else {
            SeatState::Playing
        }
    }

    /// Records that the server has sent the seat an input, which must then appear in the seat's input log.
    pub(super) fn add_to_inbox(&mut self, input: Input, now: u32) {
        self.inbox.push(SentInput {
            input,
            sent_at: now,
        });
    }

    /// Queues a batch of inputs from the client, to be simulated once the round's clock reaches the end of the batch.
    /// If the client queues too much, its player is put out of the round.
    pub fn queue_report(&mut self, chunk: LogChunk, checksum: u32) {
        self.waiting_reports
            .push_back(BoardReport { chunk, checksum });
        let waiting_inputs: usize = self
            .waiting_reports
            .iter()
            .map(|report| report.chunk.inputs.len())
            .sum();
        if self.waiting_reports.len() > MAX_WAITING_REPORTS || waiting_inputs > MAX_WAITING_INPUTS {
            self.reject(Rejection::Flood);
        }
    }

    /// Puts the player out of the round, because their client sent an invalid batch of inputs.
    fn reject(&mut self, cause: Rejection) {
        if !self.clock.is_stopped() {
            self.rejection = Some(cause);
        }
        self.put_out(OutReason::BadReport);
    }

    /// Stops counting the player's lateness and absence until the time `until`.
    pub fn excuse(&mut self, until: u32) {
        self.excused_until = until;
    }

    /// Gives control of the board back to its client, which continues from the server's copy of the input log.
    /// Returns every input that the server has sent to the seat.
    pub fn hand_back(&mut self) -> Vec<Input> {
        self.controller = Controller::Client;
        self.waiting_reports.clear();
        self.inbox.iter().map(|sent| sent.input).collect()
    }

    /// Takes control of the board from a player who has gone away. Their keys are released, but pieces still fall and
    /// garbage still arrives.
    pub fn take_over(&mut self, now: u32) {
        // The client's clock may be slightly ahead of the server's, so it may have sent inputs with times just after
        // `now`. Simulate those too, so that the player's last inputs are not lost.
        self.advance(now + MAX_CLOCK_LEAD_MS);
        if self.controller != Controller::Client {
            return;
        }
        if self.is_in_play() && self.simulated_until() > 0 {
            let held_keys = self.read(|game| game.players[0].keys.0);
            for action in held_keys.iter() {
                self.add_event(InputEvent::Release(action));
            }
        }
        self.controller = Controller::Absent(now);
    }

    /// Puts the player out of the round. Their game ends in the first millisecond that has not been simulated yet.
    pub fn put_out(&mut self, reason: OutReason) {
        self.waiting_reports.clear();
        if !self.clock.is_stopped() {
            self.put_out_for = Some(reason);
            self.add_event(InputEvent::Out(self.seat as u8));
            self.run_until(self.simulated_until() + 1);
        }
    }

    /// Adds an event to the input log, at the earliest time that the log still accepts.
    fn add_event(&mut self, event: InputEvent) {
        self.simulation(None)
            .log_mut(0)
            .push_if_due(Input { time: 0, event });
    }

    /// Simulates the game up to the millisecond `until`, but not including it.
    fn run_until(&mut self, until: u32) {
        self.clock = {
            let mut simulation = self.simulation(None);
            simulation.run_through(until - 1);
            simulation.clock()
        };
    }

    /// Returns whether this board is still playing. It stops when its game ends, or when its player's inputs have been
    /// late for longer in total than the round allows.
    fn is_in_play(&self) -> bool {
        !self.clock.is_stopped() && self.ran_out_at.is_none()
    }

    /// Returns the time after which this player counts as late, unless their client sends more of its input log. A
    /// bot's or an absent player's board is never late, because the server runs it.
    fn late_from(&self) -> u32 {
        match self.controller {
            Controller::Client => {
                let mut behind_since = self.simulated_until();
                if let Some(oldest_unlogged) = self.inbox.get(self.logged_from_inbox) {
                    behind_since = behind_since.min(oldest_unlogged.sent_at);
                }
                self.excused_until.max(behind_since + GRACE_MS)
            }
            Controller::Absent(_) | Controller::Bot => u32::MAX,
        }
    }

    pub(super) fn is_late(&self, now: u32) -> bool {
        self.ran_out_at.is_some() || now > self.late_from()
    }

    /// Each player's inputs may be late for a limited total time in a round, and `allowance` holds what is left of that
    /// time. This subtracts any time between `from` and `now` during which their inputs were overdue.
    pub(super) fn spend_allowance(&mut self, from: u32, now: u32) {
        let late_since = from.max(self.late_from());
        let late_ms = now.saturating_sub(late_since);
        self.allowance = self.allowance.saturating_sub(late_ms);
        if self.allowance == 0 && self.is_in_play() {
            self.ran_out_at = Some(now);
        }
    }

    /// Returns the time at which the board can next be simulated further. Returns `None` if its game has ended, or if
    /// it is waiting for its client to send more inputs.
    pub(super) fn next_work(&self) -> Option<u32> {
        if !self.is_in_play() {
            return None;
        }
        match self.controller {
            Controller::Client => self
                .waiting_reports
                .front()
                .map(|report| report.chunk.until),
            Controller::Absent(_) | Controller::Bot => Some(self.simulated_until() + STEP_MS),
        }
    }

    /// Simulates the board as far as possible up to `now`. A batch of the client's inputs stays queued if it ends after
    /// `now`.
    pub(super) fn advance(&mut self, now: u32) {
        while self.next_work().is_some_and(|time| time <= now) {
            let report = self.waiting_reports.pop_front();
            if self.controller == Controller::Client
                && let Some(report) = report
            {
                if let Err(cause) = self.play_report(report) {
                    self.reject(cause);
                }
            } else if self.is_away_too_long(now) {
                self.put_out(OutReason::Away);
            } else {
                self.step_without_client();
            }
        }
    }

    fn is_away_too_long(&self, now: u32) -> bool {
        match self.controller {
            Controller::Absent(since) => now > self.excused_until.max(since + MAX_AWAY_MS),
            Controller::Client | Controller::Bot => false,
        }
    }

    /// Advances a board that no client is playing (a bot's or an absent player's) by one step. It first adds any inputs
    /// from the server, such as incoming garbage, to the board's input log.
    fn step_without_client(&mut self) {
        while let Some(&sent) = self.inbox.get(self.logged_from_inbox) {
            let was_delivered = self.simulation(None).log_mut(0).push_if_due(sent.input);
            if !was_delivered {
                break;
            }
            self.logged_from_inbox += 1;
        }
        let until = self.simulated_until() + STEP_MS;
        if self.controller == Controller::Bot {
            self.simulation(None)
                .advance(STEP_MS)
                .expect("a bot's inputs are never late");
        }
        self.run_until(until);
    }

    /// Checks a report (a batch of inputs from the client) and simulates it. Fails if the report breaks a rule, or if
    /// the resulting board differs from the client's.
    fn play_report(&mut self, report: BoardReport) -> Result<(), Rejection> {
        let chunk = report.chunk;
        self.check_chunk(&chunk)?;
        let mut simulation = self.simulation(chunk.seat_options);
        for input in chunk.inputs {
            simulation
                .log_mut(0)
                .push(input)
                .expect("`check_chunk` has checked the order of the inputs");
        }
        drop(simulation);
        self.run_until(chunk.until);
        let (pieces, server_checksum) = self.read(|game| {
            let player = &game.players[0];
            (player.score.pieces, board_checksum(player))
        });
        self.has_played |= pieces as usize > self.forwarded.locks;
        if server_checksum != report.checksum {
            return Err(Rejection::WrongChecksum);
        }
        Ok(())
    }

    /// Checks that a chunk of the input log from the client follows the rules. It also counts the chunk's key events,
    /// and its inputs that came from the server, such as incoming garbage.
    fn check_chunk(&mut self, chunk: &LogChunk) -> Result<(), Rejection> {
        if chunk.until <= self.simulated_until() {
            return Err(Rejection::NoProgress);
        }
        if let Some(options) = &chunk.seat_options
            && (self.simulated_until() > 0 || !options.is_valid())
        {
            return Err(Rejection::BadOpening);
        }
        let mut earliest = self.simulated_until();
        for input in &chunk.inputs {
            if !(earliest..chunk.until).contains(&input.time) {
                return Err(Rejection::InputOutOfTime);
            }
            // A hold or a hard drop is the last input that the simulation plays in its millisecond, so the next input
            // must have a later time. Without this check, a cheater could log many holds with the same time. Each hold
            // would take a millisecond to play, delaying any incoming garbage that comes later in the log.
            earliest = input.time + u32::from(input.event.ends_tick());
            match input.event {
                InputEvent::Press(_)
                | InputEvent::Release(_)
                | InputEvent::Tap(_)
                | InputEvent::Drag(_) => self.key_count += 1,
                InputEvent::Handling(_) => self.key_count += KEYS_PER_HANDLING_CHANGE,
                InputEvent::Garbage(_) | InputEvent::Out(_) => self.match_with_inbox(input)?,
                InputEvent::Imported(_) => return Err(Rejection::ImportedEvent),
            }
        }
        if self.key_count > chunk.until / MS_PER_KEY + SPARE_KEYS {
            return Err(Rejection::TooManyKeys);
        }
        Ok(())
    }

    /// Checks an input in the client's log that only the server can create, such as incoming garbage. It must match the
    /// next input that the server sent to this player, and must not be played before the time that the server gave it.
    /// If it passes, `logged_from_inbox` moves on to the next input.
    fn match_with_inbox(&mut self, reported: &Input) -> Result<(), Rejection> {
        let Some(sent) = self.inbox.get(self.logged_from_inbox) else {
            return Err(Rejection::ForgedEntry);
        };
        if reported.event != sent.input.event || reported.time < sent.input.time {
            return Err(Rejection::ForgedEntry);
        }
        self.logged_from_inbox += 1;
        Ok(())
    }

    /// Returns the part of the input log that was simulated since the last call, and the attacks that the board sent in
    /// that part. Returns `None` if the board has not advanced.
    pub(super) fn take_progress(&mut self) -> Option<(LogChunk, Vec<OutgoingAttack>)> {
        let before = self.forwarded;
        if self.simulated_until() <= before.until {
            return None;
        }
        let simulation = self.game.as_ref()?.open();
        let game = simulation.game();
        let player = &game.players[0];
        self.forwarded = ForwardedSoFar {
            inputs: player.inputs().len(),
            locks: player.locks().len(),
            until: game.clock.upcoming(),
        };
        let new_locks = &player.locks()[before.locks..];
        let attacks = new_locks.iter().filter_map(|lock| lock.sent).collect();
        Some((LogChunk::since(&game, before.inputs, before.until), attacks))
    }
}
