//! The messages that read a server's stored results and replays, and that upload a replay.

use serde::{Deserialize, Serialize};

use super::family::Family;
use crate::protocol::{Leaderboard, MatchView, Profile, RunEnd, Standings};

/// The size of the largest replay file that can be shared.
pub const MAX_UPLOAD_BYTES: usize = 2 * 1024 * 1024;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RecordsRequest {
    /// Asks for the profile of the player with this id.
    Profile(String),
    /// Asks for the top places of a leaderboard.
    Standings(Leaderboard),
    /// Asks for the replay with this id.
    Replay(String),
    /// Asks for the stored state of the match with this id.
    Match(String),
    /// Asks for the result of one of the player's leaderboard runs. The run is identified by the
    /// server time at which it began.
    RunEnd(u64),
    /// Sends one part of a replay file to share. A whole file may not fit in one message.
    Upload { text: String, is_last: bool },
}

impl Family for RecordsRequest {
    const NAMES: &[&str] = &[
        "profile",
        "standings",
        "replay",
        "match",
        "run_end",
        "upload",
    ];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RecordsReply {
    Profile(Profile),
    Standings(Standings),
    /// The text of the replay file that the client asked for.
    Replay(String),
    /// The id that the server has given to an uploaded replay.
    Shared(String),
    /// The match id that the client asked about, and the match if the database has it.
    Match(String, Option<MatchView>),
    /// The start time of the leaderboard run that the client asked about, and the run's result.
    RunEnd(u64, RunEnd),
}

impl Family for RecordsReply {
    const NAMES: &[&str] = &[
        "profile",
        "standings",
        "replay",
        "shared",
        "match",
        "run_end",
    ];
}
