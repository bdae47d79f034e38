//! The events that `dispatch.rs` triggers for the server's replies, one for each kind of reply.
//!
//! The events are triggered in the order in which the replies arrived. Bevy runs the observers of
//! one event in no fixed order, so those observers must not depend on each other.

use bevy::prelude::*;

use crate::{
    protocol::{
        Greeting, LogChunk, MatchView, Profile, Refusal, RoomName, RoomView, RoundView, RunEnd,
        Standings,
    },
    sim::Input,
};

/// The server has sent its first message, and is waiting for the client to sign in.
#[derive(Event)]
pub(super) struct Greeted(pub Greeting);

/// The server has signed the player in. This happens again after every reconnection.
#[derive(Event)]
pub(super) struct Welcomed {
    /// The token of the guest account that the server has just created, if it created one.
    pub new_token: Option<String>,
    /// Whether the server created the room for this connection.
    pub is_new_room: bool,
}

/// The server has refused one request. The connection stays open.
#[derive(Event)]
pub(super) struct RequestRefused(pub Refusal);

/// The server has closed the connection, because it does not recognise the client's token.
#[derive(Event)]
pub(super) struct TokenRejected;

/// The server has closed the connection, because the player's account has been deleted.
/// A [`ClosedForGood`] event follows.
#[derive(Event)]
pub(super) struct AccountDeleted;

/// The server has closed the connection, because the room that the client asked for does not exist.
#[derive(Event)]
pub(super) struct RoomNotFound;

/// The server has closed the connection for a reason that reconnecting would not fix. If the reason is that the room
/// does not exist, [`RoomNotFound`] is triggered instead.
#[derive(Event)]
pub(super) struct ClosedForGood(pub Refusal);

/// The server has closed the connection, whatever the reason. This event is for code outside `online/`. It is triggered
/// before more specific events such as [`ClosedForGood`].
#[derive(Event)]
pub struct ConnectionClosed(pub Refusal);

/// The server has changed the player's name to this name.
#[derive(Event)]
pub(super) struct RenameConfirmed(pub String);

/// The server has accepted a transfer code or a recovery code. `token` signs in to the account that the code belongs
/// to.
#[derive(Event)]
pub(super) struct CodeRedeemed {
    pub token: String,
}

/// The server has sent data that a menu asked for.
#[derive(Event)]
pub struct AnswerReceived(pub ServerAnswer);

/// Data that a menu asked the server for. It is attached to that menu, for its page to show.
#[derive(Component, Clone)]
pub enum ServerAnswer {
    Profile(Profile),
    Standings(Standings),
    /// A code that the player types on another device to use their account there.
    TransferCode(String),
}

/// The server has sent the text of the replay file that the client asked for.
#[derive(Event)]
pub struct ReplayReceived(pub String);

/// The server has stored an uploaded replay under this id.
#[derive(Event)]
pub(super) struct ReplayUploaded(pub String);

/// The server has looked up a match in its database, at the client's request.
#[derive(Event)]
pub(super) struct MatchLookedUp {
    pub id: String,
    /// The stored match, or `None` if the database has no match with this id.
    pub stored: Option<MatchView>,
}

/// The server has looked up the result of a leaderboard run, at the client's request.
#[derive(Event)]
pub(super) struct RunLookedUp {
    /// The time on the server's clock at which the leaderboard run began. It also identifies the run.
    pub start_time: u64,
    pub result: RunEnd,
}

/// The server has found an opponent for a quick match. Both players should enter this room.
#[derive(Event)]
pub(super) struct OpponentFound(pub RoomName);

/// The server has sent the current state of the room.
#[derive(Event)]
pub(super) struct RoomUpdated(pub RoomView);

/// The server has sent the whole state of a match's round or of a leaderboard run. The state has passed
/// [`RoundView::is_valid`].
#[derive(Event)]
pub(super) struct RoundReceived(pub RoundView);

/// The server has sent the next part of another player's input log.
#[derive(Event)]
pub(super) struct InputLogReceived {
    pub seat: usize,
    pub chunk: LogChunk,
}

/// The server has sent an input for the player's own board, such as incoming garbage.
#[derive(Event)]
pub(super) struct InputRelayed(pub Input);
