//! The messages of the protocol. They are grouped by topic into families, such as account or matchmaking, with one file
//! for each family.
//!
//! The families exist only in Rust. On the wire a message is just its own name and content, such as `{"sit":true}` or
//! `"leave"`, so two requests (or two replies) must never share a name.
//!
//! To add a family, write its file and list its enums in [`Request`] and [`Reply`] below. The compiler then points to
//! each place that has to handle the new family.

mod account;
mod connection;
mod family;
mod matchmaking;
mod records;
mod room;
mod round;
#[cfg(test)]
mod tests;

use serde::Serialize;

use super::Refusal;
use family::message_enum;

pub use account::{AccountReply, AccountRequest};
pub use connection::{ConnectionReply, ConnectionRequest, Greeting, Hello};
pub use matchmaking::{MatchmakingReply, MatchmakingRequest};
pub use records::{MAX_UPLOAD_BYTES, RecordsReply, RecordsRequest};
pub use room::{RoomReply, RoomRequest};
pub use round::{RoundReply, RoundRequest};

/// The size of the largest message that a server accepts from a client.
pub const MAX_MESSAGE_BYTES: usize = 64 * 1024;

/// Encodes a message as the JSON text that is sent over the WebSocket.
pub fn to_json(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("a message is plain data")
}

message_enum! {
    /// A message from a client to a server.
    pub enum Request {
        Connection(ConnectionRequest),
        Account(AccountRequest),
        Records(RecordsRequest),
        Matchmaking(MatchmakingRequest),
        Room(RoomRequest),
        Round(RoundRequest),
    }
}

message_enum! {
    /// A message from a server to a client: either the answer to a request, or an update.
    pub enum Reply {
        Connection(ConnectionReply),
        Account(AccountReply),
        Records(RecordsReply),
        Matchmaking(MatchmakingReply),
        Room(RoomReply),
        Round(RoundReply),
    }
}

impl Reply {
    /// Returns the reply that refuses one request and leaves the connection open.
    pub const fn refused(reason: Refusal) -> Self {
        Self::Connection(ConnectionReply::Refused(reason))
    }

    /// Returns the reply with which a server ends a connection.
    pub const fn closed(reason: Refusal) -> Self {
        Self::Connection(ConnectionReply::Closed(reason))
    }

    /// Returns why the server ends the connection, or `None` if this reply does not end it.
    pub const fn close_reason(&self) -> Option<Refusal> {
        match self {
            Self::Connection(ConnectionReply::Closed(reason)) => Some(*reason),
            _ => None,
        }
    }
}
