//! A room as its members see it. The server sends the whole of it whenever any of it changes.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Player, RunEnd};
use crate::rules::{Handicap, MAX_SEATS, VersusRules};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomView {
    pub options: RoomOptions,
    pub is_rated: bool,
    pub host: Option<String>,
    pub seated: Vec<MemberView>,
    pub watchers: u32,
    /// In a quick match, the server's time by which both must be ready.
    pub accept_by: Option<u64>,
    /// The server's time at which the match starts without those who are not ready.
    pub starts_at: Option<u64>,
    /// The match that is being played, or else the last one.
    pub latest: Option<MatchView>,
    /// How the last run ended, with its [`RoundPlan::zero`](super::RoundPlan::zero).
    pub run: Option<(u64, RunEnd)>,
    /// Whether a run is being played, or its result is being stored.
    pub has_open_run: bool,
}

impl RoomView {
    pub fn running(&self) -> Option<&MatchView> {
        self.latest.as_ref().filter(|latest| !latest.is_over())
    }

    pub fn member(&self, id: &str) -> Option<&MemberView> {
        self.seated.iter().find(|member| member.player.id == id)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomOptions {
    pub seats: u32,
    /// The rounds that win a match.
    pub rounds: u32,
    #[serde(default)]
    pub rules: VersusRules,
    /// Whether the next match starts once every seat is taken, ready or not.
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MemberView {
    pub player: Player,
    pub is_ready: bool,
    pub is_present: bool,
    /// Whether the others have stopped waiting for this member to be ready.
    pub is_idle: bool,
    pub handicap: Handicap,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchView {
    pub id: String,
    pub is_rated: bool,
    /// Milliseconds since 1970.
    pub started_at: u64,
    /// The rounds that win it.
    pub target: u32,
    /// The rounds that have a replay. A void one has none.
    pub rounds: u32,
    pub seats: Vec<SeatView>,
    pub progress: Progress,
}

impl MatchView {
    pub const fn is_over(&self) -> bool {
        matches!(self.progress, Progress::Over(_))
    }

    pub fn seat_of(&self, id: &str) -> Option<usize> {
        self.seats.iter().position(|seat| seat.player.id == id)
    }

    /// The id of a round's replay. Rounds count from 1.
    pub fn replay(&self, round: u32) -> String {
        format!("{}-{round}", self.id)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Progress {
    Playing,
    /// The match waits for the database, which is slow or cannot be reached.
    Saving,
    Between(RoundEnd),
    /// An absent seat is kept until this time of the server's.
    Waiting {
        seat: usize,
        until: u64,
    },
    /// With the winner's seat. A match that has none is void.
    Over(Option<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoundEnd {
    Won(usize),
    Drawn,
    Void,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatView {
    pub player: Player,
    pub wins: u32,
    pub state: SeatState,
    pub rating_change: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SeatState {
    Playing,
    /// With the seconds of its allowance that are left.
    Late(u32),
    Away,
    Out(OutReason),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OutReason {
    ToppedOut,
    Late,
    Away,
    /// A report broke the rules, or did not lead to the board that it claimed.
    BadReport,
    /// For the rest of the match too.
    Left,
}
