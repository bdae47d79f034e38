//! A room: its members, and the match or the run that they play.
//!
//! It knows no socket, clock or database. Times are the server's milliseconds, and are given to it.

mod contest;
mod lobby;
mod member;
mod round;
mod run;

pub use member::Outlet;
pub use run::{Run, RunRecord};

/// The longest that a room goes without looking at the time.
const LOOK_EVERY: u64 = 100;
/// How long both players of a quick match have to accept it.
const TIME_TO_ACCEPT: u64 = 10_000;

/// What a room shares with the others of its server.
#[derive(Clone)]
pub struct Facilities {
    /// Draws the seeds of pieces and holes.
    pub seeds: fn() -> u64,
    /// One permit for each bot that the server may run.
    pub bots: Arc<tokio::sync::Semaphore>,
    pub bot_timing: Timing,
}

/// A result that nobody is shown until it has been stored.
pub enum Record {
    /// With the replay of its last round, if that is new.
    Match(MatchView, Option<Box<Replay>>),
    Run(Box<RunRecord>),
}

pub struct Room {
    facilities: Facilities,
    members: Vec<Member>,
    /// `None` until somebody has chosen them.
    options: Option<RoomOptions>,
    /// The players of a quick match, for whom its seats are kept.
    pairing: Vec<String>,
    accept_by: Option<u64>,
    contest: Option<Contest>,
    run: Option<Run>,
    last_run: Option<(u64, RunEnd)>,
    /// The round that is being played, or that has just ended.
    round: Option<Round>,
    unstored: Option<Record>,
    shown: Option<RoomView>,
    next_look: u64,
    is_stopping: bool,
}

impl Room {
    pub fn new(facilities: Facilities, pairing: Vec<String>, now: u64) -> Self {
        let is_rated = !pairing.is_empty();
        Self {
            facilities,
            members: Vec::new(),
            options: is_rated.then_some(RoomOptions {
                rules: Default::default(),
                seats: 2,
                rounds: 3,
                starts_when_full: false,
            }),
            pairing,
            accept_by: is_rated.then_some(now + TIME_TO_ACCEPT),
            contest: None,
            run: None,
            last_run: None,
            round: None,
            unstored: None,
            shown: None,
            next_look: now,
            is_stopping: false,
        }
    }

    /// Whether a match or a run is under way.
    pub fn is_busy(&self) -> bool {
        self.run.is_some()
            || self
                .contest
                .as_ref()
                .is_some_and(|contest| !contest.view.is_over())
    }

    pub fn is_deserted(&self) -> bool {
        !self.is_busy() && self.members.iter().all(Member::is_the_servers)
    }

    pub fn boards(&self) -> usize {
        self.round.as_ref().map_or(0, Round::boards_in_play)
    }

    /// Sends everyone away once nothing is being played.
    pub const fn stop(&mut self) {
        self.is_stopping = true;
    }

    /// When to call [`advance`](Self::advance), if nothing is heard before.
    pub fn next_work(&self) -> u64 {
        self.round
            .as_ref()
            .and_then(Round::next_work)
            .unwrap_or(u64::MAX)
            .min(self.next_look)
    }

    pub fn advance(&mut self, now: u64) {
        self.play_round(now);
        if now < self.next_look || self.unstored.is_some() {
            return;
        }
        self.next_look = now + LOOK_EVERY;
        self.forget_the_gone(now);
        if self.is_busy() {
            self.go_on_with_match(now);
        } else if self.is_stopping {
            self.close(Refusal::Stopping);
        } else if self.can_start(now) {
            self.start_match(now);
        } else if self.accept_by.is_some_and(|time| now > time) {
            self.close(Refusal::NotAccepted);
        }
        if self.unstored.is_none() {
            self.publish(now);
        }
    }

    /// A result to store. Nothing else may be done to the room until [`stored`](Self::stored) is called.
    pub const fn take_record(&mut self) -> Option<Record> {
        self.unstored.take()
    }

    /// Takes a record back, with what the database has added to it.
    pub fn stored(&mut self, record: Record, is_stored: bool, now: u64) {
        match record {
            Record::Match(view, _) => self.announce(is_stored.then_some(view), now),
            Record::Run(run) => self.last_run = Some((run.zero, run.end)),
        }
        self.publish(now);
    }

    fn close(&mut self, reason: Refusal) {
        for mut member in self.members.drain(..) {
            member.tell(&Reply::Closed(reason));
        }
    }

    fn view(&self, now: u64) -> RoomView {
        let seated: Vec<_> = self.seated().map(|member| member.view(now)).collect();
        RoomView {
            options: self.options.unwrap_or_default(),
            is_rated: !self.pairing.is_empty(),
            host: self.host().map(|host| host.player.id.clone()),
            watchers: (self.members.len() - seated.len()) as u32,
            seated,
            accept_by: self.accept_by,
            latest: self.contest.as_ref().map(|contest| contest.view.clone()),
            run: self.last_run,
        }
    }

    fn publish(&mut self, now: u64) {
        let view = self.view(now);
        if self.shown.as_ref() != Some(&view) {
            tell_each(&mut self.members, &Reply::Room(view.clone()));
            self.shown = Some(view);
        }
    }
}

use crate::{
    players::Timing,
    protocol::{MatchView, Refusal, Reply, RoomOptions, RoomView, RunEnd},
    replay::Replay,
};
use contest::Contest;
use member::{Member, tell_each};
use round::Round;
use std::sync::Arc;
