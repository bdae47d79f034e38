//! The state of a room and its match, as the server sends it to the room's members.
//!
//! A "server time" is a reading of the server's clock, in milliseconds since 1970.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{OnlinePlayer, RunEnd};
use crate::rules::{Handicap, MAX_SEATS, VersusRules};

/// The whole state of a room. The server sends all of it whenever any part changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomView {
    pub options: RoomOptions,
    /// Whether the room is for a quick match, whose result changes the players' ratings.
    pub is_rated: bool,
    /// The player id of the member who may change the room's options.
    pub host: Option<String>,
    /// The members who have a seat, which means that they play instead of watching.
    pub seated: Vec<MemberView>,
    /// The number of members who only watch.
    pub watchers: u32,
    /// The server time by which both players of a quick match must be ready.
    pub accept_by: Option<u64>,
    /// The server time at which the match will start without the members who are not ready.
    pub starts_at: Option<u64>,
    /// The match that is being played, or else the most recent match.
    #[serde(rename = "latest")]
    pub latest_match: Option<MatchView>,
    /// The start time ([`RoundPlan::start_time`](super::RoundPlan::start_time)) and the result of the most
    /// recent leaderboard run that has ended.
    #[serde(rename = "run")]
    pub last_run: Option<(u64, RunEnd)>,
    /// Whether a solo game for a leaderboard (a run) is being played in the room, or its result is still being stored.
    pub has_open_run: bool,
}

impl RoomView {
    /// Returns the room's match, unless that match is over.
    pub fn running_match(&self) -> Option<&MatchView> {
        self.latest_match
            .as_ref()
            .filter(|latest| !latest.is_over())
    }

    /// Returns the member with this player id, or `None` if that player has no seat.
    pub fn seated_member(&self, id: &str) -> Option<&MemberView> {
        self.seated.iter().find(|member| member.player.id == id)
    }
}

/// The settings that the host chooses for a room's matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomOptions {
    /// The largest number of players in a match.
    pub seats: u32,
    /// The number of rounds that a player must win to win the match.
    pub rounds: u32,
    #[serde(default)]
    pub rules: VersusRules,
    /// Whether the next match starts as soon as every seat is taken, even if nobody is ready.
    pub starts_when_full: bool,
}

impl Default for RoomOptions {
    fn default() -> Self {
        Self {
            seats: *Self::SEATS.end(),
            rounds: 2,
            rules: VersusRules::Modern,
            starts_when_full: false,
        }
    }
}

impl RoomOptions {
    pub const SEATS: RangeInclusive<u32> = 2..=MAX_SEATS as u32;
    pub const ROUNDS: RangeInclusive<u32> = 1..=15;

    pub fn is_valid(self) -> bool {
        Self::SEATS.contains(&self.seats) && Self::ROUNDS.contains(&self.rounds)
    }
}

/// A member of a room who has a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MemberView {
    pub player: OnlinePlayer,
    pub is_ready: bool,
    /// Whether the member's game is connected, responding, and not in a hidden browser tab.
    pub is_present: bool,
    /// Whether the room has stopped waiting for this member to get ready.
    pub is_idle: bool,
    pub handicap: Handicap,
}

/// The players, the score and the progress of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchView {
    pub id: String,
    pub is_rated: bool,
    /// The time at which the match started, in milliseconds since 1970.
    pub started_at: u64,
    /// The number of rounds that a player must win to win the match.
    #[serde(rename = "target")]
    pub wins_needed: u32,
    /// The number of finished rounds, each of which has a replay. Cancelled rounds are not counted.
    pub rounds: u32,
    pub seats: Vec<SeatView>,
    pub progress: MatchProgress,
}

impl MatchView {
    pub const fn is_over(&self) -> bool {
        matches!(self.progress, MatchProgress::Over(_))
    }

    /// Returns the seat (the index in `seats`) of the player with this id.
    pub fn seat_of(&self, id: &str) -> Option<usize> {
        self.seats.iter().position(|seat| seat.player.id == id)
    }

    /// Returns the id of the replay of one of the match's rounds. The first round is round 1.
    pub fn replay_id(&self, round: u32) -> String {
        format!("{}-{round}", self.id)
    }
}

/// The stage that a match has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MatchProgress {
    Playing,
    /// The match is waiting for a slow or unreachable database to store a result.
    Saving,
    /// The match is in the break between two rounds. This holds the previous round's result.
    Between(RoundEnd),
    /// The match is waiting for the absent player in `seat` to return, until the server time `until`.
    Waiting {
        seat: usize,
        until: u64,
    },
    /// The match is over. This holds the winner's seat, or `None` if the match is void (cancelled).
    Over(Option<usize>),
}

/// The result of one round of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoundEnd {
    /// The player in this seat won the round.
    Won(usize),
    Drawn,
    /// The round does not count, because nobody was there to play it or it went on too long.
    Void,
}

/// One player of a match, and their score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatView {
    pub player: OnlinePlayer,
    /// The number of rounds that the player has won.
    pub wins: u32,
    pub state: SeatState,
    /// The rating points that the player gained or lost, once a rated match is over.
    pub rating_change: Option<i32>,
}

/// What a player is doing in the current round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SeatState {
    Playing,
    /// The player's inputs are reaching the server late. This holds how many more seconds of
    /// lateness the server allows before it puts the player out of the round.
    Late(u32),
    /// The player is absent, and the server runs their board with no keys pressed.
    Away,
    Out(OutReason),
}

/// The reason that a player is out of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OutReason {
    ToppedOut,
    /// The player's inputs were late in reaching the server, for more time in total than a round allows.
    Late,
    /// The player was absent from the round.
    Away,
    /// The player's client sent inputs that broke the rules, or that did not match its checksum.
    BadReport,
    /// The player left the room, and so is also out of the match's remaining rounds.
    Left,
}
