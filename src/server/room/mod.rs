//! Holds the state of a room: its members, and the match or the leaderboard run that they play.
//!
//! A room uses no socket, clock or database, so tests can run it on a simulated network. Its caller passes in the
//! server time, in milliseconds since 1970.

mod attendance;
mod lobby;
mod member;
mod online_match;
mod round;
mod run;
mod saving;
mod seating;
mod stall;

use std::{collections::VecDeque, sync::Arc};

use super::Metrics;
use crate::{
    players::BotTiming,
    protocol::{Refusal, Reply, RoomOptions, RoomReply, RoomView, RunEnd},
    rules::VersusRules,
};
use member::{Member, send_to_each};
use online_match::OnlineMatch;
use round::OnlineRound;
use saving::UnsavedRecord;

pub use member::{ClientSender, EncodedReply, MemberMessage, Visitor};
pub use run::{Run, RunRecord};
pub use saving::{Record, WriteOutcome};

/// How often a room checks its deadlines and sends its members any changes, in milliseconds.
const UPDATE_PERIOD_MS: u64 = 100;
/// How long the two players of a quick match have to accept it, in milliseconds.
const ACCEPT_TIMEOUT_MS: u64 = 10_000;
/// The options of every quick match: two players, and the first to win three rounds wins the match.
const QUICK_MATCH_OPTIONS: RoomOptions = RoomOptions {
    rules: VersusRules::Modern,
    seats: 2,
    rounds: 3,
    starts_when_full: false,
};

/// The resources that are shared by all the rooms in one server process.
#[derive(Clone)]
pub struct RoomServices {
    /// Returns a new random seed, for a round's pieces, its garbage holes or a bot.
    pub seeds: fn() -> u64,
    /// Limits the number of bots in this server process. Each running bot holds one permit.
    pub bots: Arc<tokio::sync::Semaphore>,
    pub bot_timing: BotTiming,
    pub metrics: Arc<Metrics>,
}

/// A place where players meet to play matches, or where one player plays runs for a leaderboard.
pub struct Room {
    services: RoomServices,
    members: Vec<Member>,
    /// The id of the player who owns the room. The owner acts as the host, who chooses the room's options, unless they
    /// are idle or absent. The owner can be the host even while only watching.
    owner: Option<String>,
    /// The room's options, or `None` until somebody has chosen them.
    options: Option<RoomOptions>,
    /// The ids of the two players whom matchmaking paired for this room. It is empty unless the room is for a quick
    /// match.
    pairing: Vec<String>,
    /// The server time by which both players of a quick match must be ready.
    accept_by: Option<u64>,
    /// The server time since which at least one member has been ready, and so has been waiting for the others.
    waiting_since: Option<u64>,
    /// The room stays open until this server time even if nobody is in it.
    kept_until: u64,
    /// The match that is being played, or else the most recent match.
    latest_match: Option<OnlineMatch>,
    /// The leaderboard run that is being played.
    run: Option<Run>,
    /// The start time and the result of the most recent leaderboard run that has ended.
    last_run: Option<(u64, RunEnd)>,
    /// The round that is being played, or that has just ended.
    round: Option<OnlineRound>,
    /// The results of matches and leaderboard runs that are not yet known to be stored in the database, oldest first.
    unsaved: VecDeque<UnsavedRecord>,
    /// The state of the room that was last sent to its members.
    published_view: Option<RoomView>,
    /// The server time at which the room next checks its deadlines and sends out any changes.
    next_update_at: u64,
    /// The server time at which the room's code last ran. A long gap since then shows that the server has stalled.
    last_ran_at: u64,
    /// The server time until which the lobby starts no match, because the server has just stalled. Clients drop their
    /// connection to a server that stops answering, so members may still be reconnecting.
    recovering_until: u64,
    is_stopping: bool,
}

impl Room {
    /// Creates an empty room. `pairing` holds the two players' ids if the room is for a quick match, and is otherwise
    /// empty.
    pub fn new(services: RoomServices, pairing: Vec<String>, now: u64) -> Self {
        let is_rated = !pairing.is_empty();
        Self {
            services,
            members: Vec::new(),
            owner: None,
            options: is_rated.then_some(QUICK_MATCH_OPTIONS),
            pairing,
            accept_by: is_rated.then_some(now + ACCEPT_TIMEOUT_MS),
            waiting_since: None,
            kept_until: now,
            latest_match: None,
            run: None,
            last_run: None,
            round: None,
            unsaved: VecDeque::new(),
            published_view: None,
            next_update_at: now,
            last_ran_at: now,
            recovering_until: now,
            is_stopping: false,
        }
    }

    const fn is_rated(&self) -> bool {
        !self.pairing.is_empty()
    }

    /// Returns the room's match, unless that match is over.
    fn running_match(&self) -> Option<&OnlineMatch> {
        self.latest_match
            .as_ref()
            .filter(|online_match| !online_match.view.is_over())
    }

    fn running_match_mut(&mut self) -> Option<&mut OnlineMatch> {
        self.latest_match
            .as_mut()
            .filter(|online_match| !online_match.view.is_over())
    }

    /// Returns the id of the match that is being played, for use in log lines.
    pub fn match_id(&self) -> Option<&str> {
        self.running_match()
            .map(|online_match| online_match.view.id.as_str())
    }

    /// Returns whether a match or a leaderboard run is in progress, or a result is still waiting to be stored.
    pub fn is_busy(&self) -> bool {
        self.run.is_some() || self.running_match().is_some() || !self.unsaved.is_empty()
    }

    /// Returns whether the room can be closed. It can if no people are in it or expected to join, and it has no results
    /// or settings to keep.
    pub fn is_deserted(&self, now: u64) -> bool {
        let is_kept = now < self.kept_until && !self.is_stopping;
        let is_awaiting_its_pair = self.accept_by.is_some();
        let has_people = !self.members.iter().all(Member::is_server_bot);
        !(self.is_busy() || is_kept || is_awaiting_its_pair || has_people)
    }

    pub fn boards_in_play(&self) -> usize {
        self.round.as_ref().map_or(0, OnlineRound::boards_in_play)
    }

    /// Makes the room send everyone away as soon as nothing is being played, because the server is stopping.
    pub const fn stop(&mut self) {
        self.is_stopping = true;
    }

    /// Abandons any match or leaderboard run and disconnects everyone, because this server process no longer owns the
    /// room.
    pub fn abandon(&mut self) {
        tracing::warn!(
            r#match = self.match_id(),
            "this node has lost the room, and can store no result for it"
        );
        self.latest_match = None;
        self.run = None;
        self.round = None;
        self.unsaved.clear();
        self.close(Refusal::RoomLost);
    }

    /// Returns the server time at which [`advance`](Self::advance) must next be called, if no message arrives before
    /// then.
    pub fn next_work(&self) -> u64 {
        match self.round.as_ref().and_then(OnlineRound::next_work) {
            Some(round_work) => round_work.min(self.next_update_at),
            None => self.next_update_at,
        }
    }

    /// Simulates the current round up to `now`. If an update is due, it also acts on the room's deadlines and sends the
    /// members any changes.
    pub fn advance(&mut self, now: u64) {
        self.excuse_any_stall(now);
        self.play_round(now);
        if now < self.next_update_at {
            return;
        }
        self.next_update_at = now + UPDATE_PERIOD_MS;
        self.remove_disconnected_members(now);
        if self.is_busy() {
            self.advance_match(now);
        } else if self.is_stopping {
            self.close(Refusal::Stopping);
        } else if now >= self.recovering_until {
            self.advance_lobby(now);
        }
        self.publish(now);
    }

    /// Starts a match if the members are ready, or closes a quick match's room if its players did not accept in time.
    fn advance_lobby(&mut self, now: u64) {
        self.mark_idle_members(now);
        if self.can_start(now) {
            self.start_match(now);
        } else if self.accept_by.is_some_and(|time| now > time) {
            self.close(Refusal::NotAccepted);
        }
    }

    /// Disconnects every member, and sends them the reason.
    fn close(&mut self, reason: Refusal) {
        self.accept_by = None;
        self.kept_until = 0;
        for mut member in self.members.drain(..) {
            member.send(&Reply::closed(reason));
        }
    }

    fn view(&self, now: u64) -> RoomView {
        let seated: Vec<_> = self.seated().map(|member| member.view(now)).collect();
        RoomView {
            options: self.options.unwrap_or_default(),
            is_rated: self.is_rated(),
            host: self.host(now).map(|host| host.player.id.clone()),
            watchers: (self.members.len() - seated.len()) as u32,
            seated,
            accept_by: self.accept_by,
            starts_at: self.forced_start_time(now),
            latest_match: self
                .latest_match
                .as_ref()
                .map(|online_match| online_match.view.clone()),
            last_run: self.last_run,
            has_open_run: self.latest_match.is_none() && self.is_busy(),
        }
    }

    /// Sends the room's state to every member, if it has changed since it was last sent.
    fn publish(&mut self, now: u64) {
        if self.is_saving_briefly(now) {
            return;
        }
        let view = self.view(now);
        if self.published_view.as_ref() != Some(&view) {
            send_to_each(&mut self.members, &RoomReply::View(view.clone()).into());
            self.published_view = Some(view);
        }
    }
}
