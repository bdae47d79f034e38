//! The messages, and the reasons for which a server says no.

use serde::{Deserialize, Serialize};

use super::{
    Chunk, Leaderboard, MatchView, Player, Profile, RoomName, RoomOptions, RoomView, RoundView,
    RunEnd, RunRequest, Standings,
};
use crate::{
    rules::{Handicap, Revision},
    sim::Input,
};

/// The most that a client may send at once.
pub const MAX_MESSAGE_BYTES: usize = 64 * 1024;
/// The largest replay that can be shared.
pub const MAX_UPLOAD_BYTES: usize = 2 * 1024 * 1024;

pub fn to_json(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("a message is plain data")
}

/// From a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// The client's first message, which answers the server's [`Greeting`].
    Hello(Hello),
    /// With the client's own time, which comes back in the answer.
    Ping(u64),

    Rename(String),
    /// Asks for a code that carries the identity to another device.
    MakeCode,
    /// Trades that code, or a recovery code, for a token.
    Redeem(String),
    DeleteAccount,
    Profile(String),
    Standings(Leaderboard),
    Replay(String),
    /// Asks what the database holds of the match with this id.
    Match(String),
    /// Asks what became of the player's run that began at this time of the server's.
    RunEnd(u64),
    /// A part of a replay file to share.
    Upload {
        text: String,
        is_last: bool,
    },
    /// Joins or leaves the queue for a quick match.
    Seek(bool),
    /// Starts a run for a leaderboard, in a room that has no match.
    Run(RunRequest),

    Sit(bool),
    Ready(bool),
    /// This and the next three are the host's.
    Configure(RoomOptions),
    AddBot(u32),
    Unseat(String),
    SetHandicap(String, Handicap),
    /// More of the client's own board, and its checksum after that.
    Report {
        lease: u32,
        chunk: Chunk,
        checksum: u32,
    },
    /// The client runs no frames, as in a hidden tab, until it says otherwise.
    Away(bool),
    Leave,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hello {
    pub version: [u32; 2],
    /// Without a token, the server makes a new guest.
    pub token: Option<String>,
    /// For a new guest.
    pub name: String,
    pub bot_level: Option<u32>,
    /// For a room whose options nobody has chosen yet.
    pub options: Option<RoomOptions>,
    /// Whether to refuse a room that does not exist, instead of making it.
    pub needs_existing_room: bool,
}

impl Hello {
    /// Of these messages, and of the rules.
    pub const VERSION: [u32; 2] = [2, Revision::LATEST as u32];
}

/// The server's first message. The client chooses its token by it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Greeting {
    pub version: [u32; 2],
    /// Tells the server's database from any other that has been at the same address.
    pub database: String,
    /// Whether the database issued tokens before it had an id.
    pub has_older_tokens: bool,
}

/// From a server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Greeting(Greeting),
    Welcome {
        player: Player,
        /// A new guest's token.
        token: Option<String>,
        now: u64,
        /// Whether the room was made for this connection.
        is_new_room: bool,
    },
    Pong {
        sent: u64,
        now: u64,
    },
    /// A request cannot be met.
    Refused(Refusal),
    /// The last message of a connection.
    Closed(Refusal),

    Renamed(Player),
    Code(String),
    /// The token that a code stood for.
    Token(String),
    Profile(Profile),
    Standings(Standings),
    /// The text of a replay file.
    Replay(String),
    /// The id of an uploaded replay.
    Shared(String),
    Paired(RoomName),
    /// A match's id, and the match if the database has it.
    Match(String, Option<MatchView>),
    /// The time at which a run began, and what it came to.
    RunEnd(u64, RunEnd),

    Room(RoomView),
    Round(RoundView),
    /// More of another seat's board.
    Script(usize, Chunk),
    /// For the client to write into its own log, at the entry's time or later.
    Entry(Input),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    Version,
    BadMessage,
    TooFast,
    TooSlow,
    Busy,
    Stopping,
    Database,
    /// The same player has come into the room by another connection.
    Replaced,
    RoomFull,
    TooManyRooms,
    TooManyUploads,
    NotAccepted,
    Deleted,
    NotFound,
    BadCode,
    BadName,
    /// The name could be taken for a bot's, or for a deleted player's.
    ReservedName,
    BadReplay,
    /// The database does not have the client's token.
    UnknownToken,
    NoSuchRoom,
    /// The node no longer has the room. Another may have it.
    RoomLost,
    /// Today's daily challenge is kept from a player until their own try.
    DailyNotTried,
}

impl Refusal {
    /// Whether connecting again could help.
    pub const fn is_retryable(self) -> bool {
        matches!(
            self,
            Self::TooFast
                | Self::TooSlow
                | Self::Busy
                | Self::Stopping
                | Self::Database
                | Self::UnknownToken
                | Self::RoomLost
        )
    }
}
