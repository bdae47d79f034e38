//! A room: its members, and the match or the run that they play.
//!
//! It knows no socket, clock or database. Times are the server's milliseconds, and are given to it.

mod attendance;
mod contest;
mod lobby;
mod member;
mod round;
mod run;
mod saving;
mod seating;
mod stall;

use std::{collections::VecDeque, sync::Arc};

use super::Metrics;
use crate::{
    players::Timing,
    protocol::{Refusal, Reply, RoomOptions, RoomReply, RoomView, RunEnd},
};
use contest::OnlineMatch;
use member::{Member, tell_each};
use round::Round;
use saving::Unsaved;

pub use member::{ClientSender, EncodedReply, MemberMessage, Visitor};
pub use run::{Run, RunRecord};
pub use saving::{Record, WriteOutcome};

/// The longest that a room goes without looking at the time.
const LOOK_EVERY: u64 = 100;
/// How long both players of a quick match have to accept it.
const TIME_TO_ACCEPT: u64 = 10_000;

/// What a room shares with the others of its server.
#[derive(Clone)]
pub struct RoomServices {
    /// Draws the seeds of pieces and holes.
    pub seeds: fn() -> u64,
    /// One permit for each bot that the server may run.
    pub bots: Arc<tokio::sync::Semaphore>,
    pub bot_timing: Timing,
    pub metrics: Arc<Metrics>,
}

pub struct Room {
    facilities: RoomServices,
    members: Vec<Member>,
    /// The player who is the host whenever they are there, seated or not.
    owner: Option<String>,
    /// `None` until somebody has chosen them.
    options: Option<RoomOptions>,
    /// The players of a quick match, for whom its seats are kept.
    pairing: Vec<String>,
    accept_by: Option<u64>,
    /// Since when somebody has been ready for the next match.
    waiting_since: Option<u64>,
    /// The room stays open until this time even if nobody is in it.
    kept_until: u64,
    contest: Option<OnlineMatch>,
    run: Option<Run>,
    last_run: Option<(u64, RunEnd)>,
    /// The round that is being played, or that has just ended.
    round: Option<Round>,
    /// The results that the database has yet to confirm, the oldest first.
    unsaved: VecDeque<Unsaved>,
    shown: Option<RoomView>,
    next_look: u64,
    /// When the room was last given the time.
    last_awake: u64,
    /// Until this time, members may still be reconnecting after a stall of the server.
    recovering_until: u64,
    is_stopping: bool,
}

impl Room {
    pub fn new(facilities: RoomServices, pairing: Vec<String>, now: u64) -> Self {
        let is_rated = !pairing.is_empty();
        Self {
            facilities,
            members: Vec::new(),
            owner: None,
            options: is_rated.then_some(RoomOptions {
                rules: Default::default(),
                seats: 2,
                rounds: 3,
                starts_when_full: false,
            }),
            pairing,
            accept_by: is_rated.then_some(now + TIME_TO_ACCEPT),
            waiting_since: None,
            kept_until: now,
            contest: None,
            run: None,
            last_run: None,
            round: None,
            unsaved: VecDeque::new(),
            shown: None,
            next_look: now,
            last_awake: now,
            recovering_until: now,
            is_stopping: false,
        }
    }

    const fn is_rated(&self) -> bool {
        !self.pairing.is_empty()
    }

    /// The match, unless it is over.
    fn running(&self) -> Option<&OnlineMatch> {
        self.contest
            .as_ref()
            .filter(|contest| !contest.view.is_over())
    }

    fn running_mut(&mut self) -> Option<&mut OnlineMatch> {
        self.contest
            .as_mut()
            .filter(|contest| !contest.view.is_over())
    }

    /// The id of the match that is being played, for the log.
    pub fn match_id(&self) -> Option<&str> {
        self.running().map(|contest| contest.view.id.as_str())
    }

    /// Whether a match or a run is under way, or has yet to be stored.
    pub fn is_busy(&self) -> bool {
        self.run.is_some() || self.running().is_some() || !self.unsaved.is_empty()
    }

    /// Whether the room can be closed without anybody losing anything.
    pub fn is_deserted(&self, now: u64) -> bool {
        let is_kept = now < self.kept_until && !self.is_stopping;
        let is_awaiting_its_pair = self.accept_by.is_some();
        let has_people = !self.members.iter().all(Member::is_the_servers);
        !(self.is_busy() || is_kept || is_awaiting_its_pair || has_people)
    }

    pub fn boards(&self) -> usize {
        self.round.as_ref().map_or(0, Round::boards_in_play)
    }

    /// Sends everyone away once nothing is being played.
    pub const fn stop(&mut self) {
        self.is_stopping = true;
    }

    /// Gives up whatever is being played and sends everyone away, since the node no longer owns the room.
    pub fn lose(&mut self) {
        tracing::warn!(
            r#match = self.match_id(),
            "this node has lost the room, and can store no result for it"
        );
        self.contest = None;
        self.run = None;
        self.round = None;
        self.unsaved.clear();
        self.close(Refusal::RoomLost);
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
        self.excuse_any_stall(now);
        self.play_round(now);
        if now < self.next_look {
            return;
        }
        self.next_look = now + LOOK_EVERY;
        self.forget_the_gone(now);
        if self.is_busy() {
            self.go_on_with_match(now);
        } else if self.is_stopping {
            self.close(Refusal::Stopping);
        } else if now >= self.recovering_until {
            self.wait_in_lobby(now);
        }
        self.publish(now);
    }

    fn wait_in_lobby(&mut self, now: u64) {
        self.notice_the_idle(now);
        if self.can_start(now) {
            self.start_match(now);
        } else if self.accept_by.is_some_and(|time| now > time) {
            self.close(Refusal::NotAccepted);
        }
    }

    fn close(&mut self, reason: Refusal) {
        self.accept_by = None;
        self.kept_until = 0;
        for mut member in self.members.drain(..) {
            member.tell(&Reply::closed(reason));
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
            starts_at: self.start_without_the_idle(now),
            latest: self.contest.as_ref().map(|contest| contest.view.clone()),
            run: self.last_run,
            has_open_run: self.contest.is_none() && self.is_busy(),
        }
    }

    fn publish(&mut self, now: u64) {
        if self.is_saving_briefly(now) {
            return;
        }
        let view = self.view(now);
        if self.shown.as_ref() != Some(&view) {
            tell_each(&mut self.members, &RoomReply::View(view.clone()).into());
            self.shown = Some(view);
        }
    }
}
