//! The messages that ask a server for a ranked game: a quick match against an opponent whom the
//! server chooses, or a solo run for a leaderboard.

use serde::{Deserialize, Serialize};

use super::family::Family;
use crate::protocol::{RoomName, RunRequest};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MatchmakingRequest {
    /// Joins (`true`) or leaves (`false`) the queue for a quick match.
    Seek(bool),
    /// Starts a run, which is a solo game for a leaderboard. The server referees the run in a room, so the client must
    /// be connected to a room that the player owns and in which no match has been played.
    Run(RunRequest),
}

impl Family for MatchmakingRequest {
    const NAMES: &[&str] = &["seek", "run"];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MatchmakingReply {
    /// Reports that the server has found an opponent, and names the room for both players to join.
    Paired(RoomName),
}

impl Family for MatchmakingReply {
    const NAMES: &[&str] = &["paired"];
}
