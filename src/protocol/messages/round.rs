//! The messages that carry the players' inputs while a round is being played.

use serde::{Deserialize, Serialize};

use super::family::Family;
use crate::{
    protocol::{LogChunk, RoundView},
    sim::Input,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoundRequest {
    /// Sends the inputs that the client has played on its own board since it last sent this message.
    Report {
        /// The number from the client's [`Lease`](crate::protocol::Lease), which is the server's permission to play
        /// this board. The server ignores these inputs if it has since issued a newer number.
        lease: u32,
        chunk: LogChunk,
        /// The board's checksum after these inputs, which the server compares with its own.
        checksum: u32,
    },
    /// Says that the client has stopped running frames (`true`), as it does in a hidden browser
    /// tab, or that it is running frames again (`false`).
    Away(bool),
}

impl Family for RoundRequest {
    const NAMES: &[&str] = &["report", "away"];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RoundReply {
    /// The whole state of the round, from which the client builds every board.
    #[serde(rename = "round")]
    View(RoundView),
    /// The seat of another player, and the next part of that player's input log.
    #[serde(rename = "script")]
    InputLog(usize, LogChunk),
    /// An input from the server, such as incoming garbage. The client adds the input to its own
    /// input log, at the input's time or later.
    #[serde(rename = "entry")]
    Input(Input),
}

impl Family for RoundReply {
    const NAMES: &[&str] = &["round", "script", "entry"];
}
