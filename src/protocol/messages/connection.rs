//! The messages that open a connection, measure its delay, and close it.
//!
//! The server starts with a [`Greeting`], the client answers with a [`Hello`], and the server
//! accepts the client with [`ConnectionReply::Welcome`].

use serde::{Deserialize, Serialize};

use super::family::Family;
use crate::{
    protocol::{OnlinePlayer, Refusal, RoomOptions},
    rules::Revision,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ConnectionRequest {
    /// The client's first message, which answers the server's [`Greeting`].
    Hello(Hello),
    /// Asks for the server's time. It holds the client's time in milliseconds, which the server
    /// sends back in [`ConnectionReply::Pong`].
    Ping(u64),
    /// Ends the connection. The player leaves the room, and forfeits any match that they are in.
    Leave,
}

impl Family for ConnectionRequest {
    const NAMES: &[&str] = &["hello", "ping", "leave"];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ConnectionReply {
    Greeting(Greeting),
    /// Accepts the client's [`Hello`]. The client may send other requests from here on.
    Welcome {
        player: OnlinePlayer,
        /// The token to sign in with next time, if the server has just created a guest account.
        token: Option<String>,
        /// The server's time, in milliseconds since 1970.
        now: u64,
        /// Whether the server created the room for this connection.
        is_new_room: bool,
    },
    /// Answers a [`ConnectionRequest::Ping`].
    Pong {
        /// The time on the client's clock when it sent the ping, copied from that ping.
        sent: u64,
        /// The server's time, in milliseconds since 1970.
        now: u64,
    },
    /// Reports that the server has refused one request, which may be of any kind. The connection stays open.
    Refused(Refusal),
    /// Reports why the server is closing the connection. No message follows this one.
    Closed(Refusal),
}

impl Family for ConnectionReply {
    const NAMES: &[&str] = &["greeting", "welcome", "pong", "refused", "closed"];
}

/// The server's first message. It identifies the server's database, so that the client can choose
/// which of its saved tokens to sign in with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Greeting {
    /// The server's [`Hello::VERSION`].
    pub version: [u32; 2],
    /// The id of the server's database. It changes if another database is used at this address.
    pub database: String,
    /// Whether this database issued sign-in tokens back when databases had no ids. A client normally saves each token
    /// with its database's id, but those old tokens have none. If this is true, a client with such a token should try
    /// it on this server.
    pub has_older_tokens: bool,
}

/// The client's first message, which says who the player is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hello {
    /// The client's [`Hello::VERSION`]. The server refuses any version but its own.
    pub version: [u32; 2],
    /// The secret that signs the player in. Without a token, the server creates a guest account.
    pub token: Option<String>,
    /// The name for the guest account, if the server has to create one.
    pub name: String,
    /// The bot's skill level, if the client plays as a bot.
    pub bot_level: Option<u32>,
    /// The options that the room should have, if nobody has chosen its options yet.
    pub options: Option<RoomOptions>,
    /// Whether the server should refuse the connection if the room does not exist, instead of
    /// creating the room.
    pub needs_existing_room: bool,
}

impl Hello {
    /// The version of the protocol, followed by the revision of the game's rules.
    pub const VERSION: [u32; 2] = [2, Revision::LATEST as u32];
}
