//! One seat's board on the server: its script, who writes it, and how late it is.

use std::{collections::VecDeque, sync::MutexGuard};

use super::{Rejection, pool::PooledGame};
use crate::{
    players::{BOT_HANDLING, BotPlayer, OpponentHeight},
    protocol::{Chunk, OutReason, RoundPlan, SeatOptions, SeatState, checksum},
    replay::Summary,
    rules::Attack,
    sim::{Clock, GameRef, Input, InputEvent, Simulation},
};

/// How far a script may trail the clock, or an entry take to appear in it, before the seat is late.
const GRACE: u32 = 500;
const LONGEST_AWAY: u32 = 20_000;
/// How often a board that the server writes is played on.
const STEP: u32 = 40;
/// Reports that wait for their time: ten seconds of them.
const MAX_WAITING: usize = 200;
/// A script may hold one key in this many milliseconds, and a few more.
const MILLIS_A_KEY: u32 = 10;
const SPARE_KEYS: u32 = 500;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Author {
    Client,
    /// The server, for a client that has been away since this time.
    Absent(u32),
    Bot,
}

pub struct Board {
    plan: RoundPlan,
    seat: usize,
    /// There is none until the seat's opening is known.
    game: Option<PooledGame>,
    author: Author,
    waiting: VecDeque<(Chunk, u32)>,
    /// The entries that have been sent to it, each with the time of sending.
    inbox: Vec<(Input, u32)>,
    /// How many of those its script holds.
    written: usize,
    keys: u32,
    allowance: u32,
    /// No lateness or absence counts before this time, since the trouble was the server's.
    excused_until: u32,
    pub ran_out_at: Option<u32>,
    /// Why a report was rejected, until the referee has passed that on.
    pub(super) rejection: Option<Rejection>,
    /// The first millisecond that has not been played, and whether the game has ended.
    clock: Clock,
    put_out_for: Option<OutReason>,
    /// The entries, the locks and the milliseconds that have been passed on.
    passed_on: (usize, usize, u32),
    /// Whether its client has reported a lock, and so has seen the game.
    pub has_played: bool,
}

impl Board {
    pub(super) fn new(plan: RoundPlan, seat: usize, allowance: u32) -> Self {
        Self {
            plan,
            seat,
            game: None,
            author: Author::Client,
            waiting: VecDeque::new(),
            inbox: Vec::new(),
            written: 0,
            keys: 0,
            allowance,
            excused_until: 0,
            ran_out_at: None,
            rejection: None,
            clock: Clock::default(),
            put_out_for: None,
            passed_on: (0, 0, 0),
            has_played: false,
        }
    }

    pub fn seat_bot(&mut self, bot: BotPlayer) {
        let opening = SeatOptions {
            handling: BOT_HANDLING,
            held: Vec::new(),
        };
        self.game = Some(PooledGame::apart(
            bot.alone_in(self.plan.board(self.seat, &opening)),
        ));
        self.author = Author::Bot;
    }

    /// Lets a bot see the only other board of a duel.
    pub(super) fn show(&mut self, opponent: &Self) {
        if matches!(self.author, Author::Bot) {
            let seen = opponent
                .read(|game| OpponentHeight::of(game.players[0].board, game.players[0].garbage));
            self.simulation(None).insert_on(0, seen);
        }
    }

    fn simulation(&mut self, opening: Option<SeatOptions>) -> MutexGuard<'_, Simulation> {
        let setup = || self.plan.board(self.seat, &opening.unwrap_or_default());
        self.game
            .get_or_insert_with(|| PooledGame::new(setup()))
            .open_to_play()
    }

    /// What is read from a game that has not begun is the default.
    fn read<T: Default>(&self, read: impl FnOnce(&GameRef) -> T) -> T {
        self.game
            .as_ref()
            .map(|game| read(&game.open().game()))
            .unwrap_or_default()
    }

    pub const fn until(&self) -> u32 {
        self.clock.upcoming()
    }

    pub fn ended_at(&self) -> Option<u32> {
        self.clock.is_stopped().then(|| self.clock.now())
    }

    pub const fn was_put_out(&self) -> bool {
        self.put_out_for.is_some()
    }

    pub fn summary(&self) -> Summary {
        self.read(|game| Summary::of(game.clock, &game.players[0]))
    }

    pub(super) fn script(&self) -> Chunk {
        self.read(|game| Chunk::since(game, 0, 0))
    }

    pub(super) fn state(&self, now: u32) -> SeatState {
        match self.author {
            _ if self.clock.is_stopped() => {
                SeatState::Out(self.put_out_for.unwrap_or(OutReason::ToppedOut))
            }
            Author::Absent(_) => SeatState::Away,
            _ if self.is_late(now) => SeatState::Late(self.allowance.div_ceil(1000)),
            _ => SeatState::Playing,
        }
    }

    pub(super) fn send(&mut self, entry: Input, now: u32) {
        self.inbox.push((entry, now));
    }

    pub fn report(&mut self, chunk: Chunk, checksum: u32) {
        self.waiting.push_back((chunk, checksum));
        if self.waiting.len() > MAX_WAITING
            || self
                .waiting
                .iter()
                .map(|(chunk, _)| chunk.entries.len())
                .sum::<usize>()
                > 10_000
        {
            self.reject(Rejection::Flood);
        }
    }

    fn reject(&mut self, cause: Rejection) {
        if !self.clock.is_stopped() {
            self.rejection = Some(cause);
        }
        self.put_out(OutReason::BadReport);
    }

    pub fn excuse(&mut self, until: u32) {
        self.excused_until = until;
    }

    /// Gives the script back to the client, from where it stands, with the entries that it has been sent.
    pub fn hand_back(&mut self) -> Vec<Input> {
        self.author = Author::Client;
        self.waiting.clear();
        self.inbox.iter().map(|&(entry, _)| entry).collect()
    }

    /// Writes the script from now on: the keys go up, gravity runs and garbage arrives.
    pub fn take_over(&mut self, now: u32) {
        // The client's clock may be a little ahead, and its last inputs must not be lost for that.
        self.play(now + 100);
        if self.author == Author::Client && self.is_open() && self.until() > 0 {
            let keys = self.read(|game| game.players[0].keys.0);
            keys.iter()
                .for_each(|action| self.write(InputEvent::Release(action)));
        }
        if self.author == Author::Client {
            self.author = Author::Absent(now);
        }
    }

    /// Ends the board just after the last millisecond that has been played.
    pub fn put_out(&mut self, reason: OutReason) {
        self.waiting.clear();
        if !self.clock.is_stopped() {
            self.put_out_for = Some(reason);
            self.write(InputEvent::Out(self.seat as u8));
            self.run_until(self.until() + 1);
        }
    }

    fn write(&mut self, event: InputEvent) {
        self.simulation(None)
            .log_mut(0)
            .deliver(Input { time: 0, event });
    }

    fn run_until(&mut self, until: u32) {
        self.clock = {
            let mut simulation = self.simulation(None);
            simulation.run_through(until - 1);
            simulation.clock()
        };
    }

    fn is_open(&self) -> bool {
        !self.clock.is_stopped() && self.ran_out_at.is_none()
    }

    fn late_from(&self) -> u32 {
        let unwritten = self.inbox.get(self.written).map(|&(_, sent_at)| sent_at);
        match self.author {
            Author::Client => {
                let owed_since = unwritten.unwrap_or(u32::MAX).min(self.until());
                self.excused_until.max(owed_since + GRACE)
            }
            Author::Absent(_) | Author::Bot => u32::MAX,
        }
    }

    pub(super) fn is_late(&self, now: u32) -> bool {
        self.ran_out_at.is_some() || now > self.late_from()
    }

    pub(super) fn spend_allowance(&mut self, from: u32, now: u32) {
        self.allowance = self
            .allowance
            .saturating_sub(now.saturating_sub(from.max(self.late_from())));
        if self.allowance == 0 && self.is_open() {
            self.ran_out_at = Some(now);
        }
    }

    pub(super) fn next_work(&self) -> Option<u32> {
        match self.author {
            _ if !self.is_open() => None,
            Author::Client => Some(self.waiting.front()?.0.until),
            Author::Absent(_) | Author::Bot => Some(self.until() + STEP),
        }
    }

    /// Plays what is due. A report from the future waits for its time.
    pub(super) fn play(&mut self, now: u32) {
        while self.next_work().is_some_and(|time| time <= now) {
            match (self.author, self.waiting.pop_front()) {
                (Author::Client, Some((chunk, checksum))) => {
                    if let Err(cause) = self.play_report(chunk, checksum) {
                        self.reject(cause);
                    }
                }
                (Author::Absent(since), _)
                    if now > self.excused_until.max(since + LONGEST_AWAY) =>
                {
                    self.put_out(OutReason::Away)
                }
                _ => self.write_on(),
            }
        }
    }

    fn write_on(&mut self) {
        while let Some(&(entry, _)) = self.inbox.get(self.written)
            && self.simulation(None).log_mut(0).deliver(entry)
        {
            self.written += 1;
        }
        let until = self.until() + STEP;
        if self.author == Author::Bot {
            self.simulation(None)
                .advance(STEP)
                .expect("a bot's inputs are never late");
        }
        self.run_until(until);
    }

    fn play_report(&mut self, chunk: Chunk, claimed: u32) -> Result<(), Rejection> {
        self.admit(&chunk)?;
        let mut simulation = self.simulation(chunk.opening);
        for entry in chunk.entries {
            simulation
                .log_mut(0)
                .push(entry)
                .expect("they are in order");
        }
        drop(simulation);
        self.run_until(chunk.until);
        let (pieces, found) =
            self.read(|game| (game.players[0].score.pieces, checksum(&game.players[0])));
        self.has_played |= pieces as usize > self.passed_on.1;
        if found != claimed {
            return Err(Rejection::WrongChecksum);
        }
        Ok(())
    }

    /// Checks a report against the rules, and counts its keys and the server's entries in it.
    fn admit(&mut self, chunk: &Chunk) -> Result<(), Rejection> {
        if chunk.until <= self.until() {
            return Err(Rejection::NoProgress);
        }
        if let Some(opening) = &chunk.opening
            && (self.until() > 0 || !opening.is_valid())
        {
            return Err(Rejection::BadOpening);
        }
        let mut earliest = self.until();
        for entry in &chunk.entries {
            if !(earliest..chunk.until).contains(&entry.time) {
                return Err(Rejection::InputOutOfTime);
            }
            // Otherwise a pile of holds would keep the entries behind it from taking effect.
            earliest = entry.time + u32::from(entry.event.ends_tick());
            match entry.event {
                InputEvent::Press(_)
                | InputEvent::Release(_)
                | InputEvent::Tap(_)
                | InputEvent::Drag(_) => self.keys += 1,
                // A change of handling takes the room of ten keys in a file.
                InputEvent::Handling(_) => self.keys += 10,
                InputEvent::Garbage(_) | InputEvent::Out(_) => self.tick_off(entry)?,
                InputEvent::Imported(_) => return Err(Rejection::ImportedEvent),
            }
        }
        if self.keys > chunk.until / MILLIS_A_KEY + SPARE_KEYS {
            return Err(Rejection::TooManyKeys);
        }
        Ok(())
    }

    /// Checks that an entry is the next that the server has sent to the seat.
    fn tick_off(&mut self, entry: &Input) -> Result<(), Rejection> {
        match self.inbox.get(self.written) {
            Some((sent, _)) if sent.event == entry.event && sent.time <= entry.time => {
                self.written += 1;
                Ok(())
            }
            _ => Err(Rejection::ForgedEntry),
        }
    }

    /// What has been played since the last call, with the attacks in it.
    pub(super) fn take_news(&mut self) -> Option<(Chunk, Vec<Attack>)> {
        let (entries, locks, until) = self.passed_on;
        let simulation = self
            .game
            .as_ref()
            .filter(|_| self.clock.upcoming() > until)?
            .open();
        let game = simulation.game();
        let player = &game.players[0];
        self.passed_on = (
            player.inputs().len(),
            player.locks().len(),
            game.clock.upcoming(),
        );
        let attacks = player.locks()[locks..].iter().filter_map(|lock| lock.sent);
        Some((Chunk::since(&game, entries, until), attacks.collect()))
    }
}
