//! The reasons for which a server refuses a request or closes a connection.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    /// The client and the server have different versions of the protocol or of the rules.
    Version,
    /// The server could not decode a message, or the client was not allowed to send it.
    BadMessage,
    /// The client has sent too many requests in a short time.
    TooFast,
    /// The client has been silent for too long, or does not read the server's messages in time.
    TooSlow,
    /// The server or the room cannot take on more work at the moment.
    Busy,
    /// The server is shutting down.
    Stopping,
    /// The server cannot reach its database.
    Database,
    /// The same player has joined the room through another connection, which replaces this one.
    Replaced,
    RoomFull,
    /// The client's IP address has created too many rooms in a short time.
    TooManyRooms,
    /// The client's IP address has shared too many replays in a short time.
    TooManyUploads,
    /// The players of a quick match did not both accept it in time.
    NotAccepted,
    /// The player's account has been deleted.
    Deleted,
    NotFound,
    /// The transfer code or recovery code is wrong, already used, or expired.
    BadCode,
    /// The requested name has no visible character.
    BadName,
    /// The requested name looks like the name of a bot or of a deleted player.
    ReservedName,
    /// The replay is invalid, too long or too large.
    BadReplay,
    /// The server's database does not have the token that the client signed in with.
    UnknownToken,
    /// The client asked to join an existing room, and the room does not exist.
    NoSuchRoom,
    /// This node (one of the server's processes) has lost the room. Another node may have the room.
    RoomLost,
    /// The request would reveal the pieces of today's daily challenge before the player's own try.
    DailyNotTried,
}

impl Refusal {
    /// Returns whether connecting again could help.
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
