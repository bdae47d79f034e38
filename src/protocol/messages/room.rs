//! The messages of a room's lobby: taking a seat, getting ready, and the host's settings.

use serde::{Deserialize, Serialize};

use super::family::Family;
use crate::{
    protocol::{RoomOptions, RoomView},
    rules::Handicap,
};

/// A request from a member of a room. The room ignores these while a match or a run is under way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoomRequest {
    /// Takes a seat in the next match (`true`), or gives the seat up and only watches (`false`).
    Sit(bool),
    /// Says whether the member is ready for the next match to start.
    Ready(bool),
    /// Changes the room's options. Only the host may do this.
    Configure(RoomOptions),
    /// Seats a bot of this skill level. Only the host may do this.
    AddBot(u32),
    /// Takes the seat away from the member with this id. Only the host may do this.
    Unseat(String),
    /// Sets the handicap of the member with this id. Only the host may do this.
    SetHandicap(String, Handicap),
}

impl Family for RoomRequest {
    const NAMES: &[&str] = &[
        "sit",
        "ready",
        "configure",
        "add_bot",
        "unseat",
        "set_handicap",
    ];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RoomReply {
    /// The whole state of the room. A member receives it on joining, and after every change.
    #[serde(rename = "room")]
    View(RoomView),
}

impl Family for RoomReply {
    const NAMES: &[&str] = &["room"];
}
