//! Describes a member of a room, and sends replies to members.

use axum::extract::ws::Utf8Bytes;
use tokio::sync::{OwnedSemaphorePermit, mpsc};

use crate::{
    protocol::{MemberView, OnlinePlayer, Reply, RoomOptions, RoomRequest, RoundRequest, to_json},
    rules::Handicap,
};

/// How long a client may be silent before its member stops counting as present, in milliseconds.
const MAX_SILENCE_MS: u64 = 3000;
/// How long the lobby waits for an absent member before it starts a match without them, in milliseconds. It is long
/// enough to reload the page.
const LOBBY_WAIT_MS: u64 = 10_000;

/// The channel that carries a room's replies to one connection. The room drops a client that lets the channel fill up.
pub type ClientSender = mpsc::Sender<EncodedReply>;

/// A reply from a room. It is encoded once, however many members receive it.
#[derive(Clone)]
pub struct EncodedReply {
    pub json: Utf8Bytes,
    /// Whether this reply tells the client why the room is closing its connection.
    pub closes_connection: bool,
}

impl EncodedReply {
    fn new(reply: &Reply) -> Self {
        Self {
            json: to_json(reply).into(),
            closes_connection: reply.close_reason().is_some(),
        }
    }
}

/// A message that a member's connection passes on to the room.
pub enum MemberMessage {
    /// The client has sent a ping, which shows that the member is still there.
    Ping,
    /// The member has a new name, which the database has already accepted.
    Renamed(String),
    Leave,
    Room(RoomRequest),
    Round(RoundRequest),
}

/// A client that is joining a room.
pub struct Visitor {
    pub player: OnlinePlayer,
    /// The hash of the player's sign-in token, by which the room recognises them if they reconnect while the database
    /// is down.
    pub token_hash: String,
    pub sender: ClientSender,
    /// The options that the client wants for the room. They apply only if nobody has chosen any yet.
    pub options: Option<RoomOptions>,
}

/// The last server time at which a member is known to have been present.
#[derive(Clone, Copy)]
pub(super) enum LastSeen {
    /// The member's last message arrived at this time. A client may be silent between its pings, so the member may
    /// really have stayed a little longer.
    MessageAt(u64),
    /// The member closed their connection or hid their tab at exactly this time.
    LeftAt(u64),
}

impl LastSeen {
    pub const fn time(self) -> u64 {
        match self {
            Self::MessageAt(time) | Self::LeftAt(time) => time,
        }
    }
}

/// A person or a bot in a room, who either has a seat or watches.
pub(super) struct Member {
    pub player: OnlinePlayer,
    pub token_hash: Option<String>,
    /// The channel to the member's connection, or `None` if they are disconnected or are one of the server's bots.
    pub sender: Option<ClientSender>,
    /// The permit that counts this member towards the server's limit on bots. It is `None` unless the member is a bot
    /// that the server itself runs.
    pub bot_permit: Option<OwnedSemaphorePermit>,
    pub has_seat: bool,
    pub is_ready: bool,
    /// Whether the member's game is in a hidden browser tab.
    pub is_away: bool,
    /// Whether the room has stopped waiting for this member to get ready. The flag is cleared when the member does
    /// something in the lobby.
    pub is_idle: bool,
    pub handicap: Handicap,
    pub last_seen: LastSeen,
    /// The server time at which the member last did something in the lobby.
    pub acted_at: u64,
    /// The server time at which the room last found the member connected.
    pub connected_at: u64,
}

impl Member {
    pub fn new(player: OnlinePlayer, now: u64) -> Self {
        Self {
            player,
            token_hash: None,
            sender: None,
            bot_permit: None,
            has_seat: false,
            is_ready: false,
            is_away: false,
            is_idle: false,
            handicap: Handicap::default(),
            last_seen: LastSeen::MessageAt(now),
            acted_at: now,
            connected_at: now,
        }
    }

    /// Returns whether this member is a bot that the server itself runs, unlike a bot that connects as a client.
    pub const fn is_server_bot(&self) -> bool {
        self.bot_permit.is_some()
    }

    pub const fn is_person(&self) -> bool {
        self.player.bot_level.is_none()
    }

    pub const fn agrees_to_start(&self) -> bool {
        self.is_ready || self.is_server_bot()
    }

    pub fn is_connected(&self) -> bool {
        self.sender
            .as_ref()
            .is_some_and(|sender| !sender.is_closed())
    }

    /// Returns whether the member can play right now: they are connected, responding, and not in a hidden tab.
    pub fn is_present(&self, now: u64) -> bool {
        let is_responding = now < self.last_seen.time() + MAX_SILENCE_MS;
        self.is_server_bot() || (self.is_connected() && is_responding && !self.is_away)
    }

    /// Returns whether the lobby waits for this member before it starts a match. It does not wait for a member who is
    /// idle or has been absent for long.
    pub const fn is_awaited(&self, now: u64) -> bool {
        let was_seen_recently = now < self.last_seen.time() + LOBBY_WAIT_MS;
        self.is_server_bot() || (was_seen_recently && !self.is_idle)
    }

    pub const fn note_action(&mut self, now: u64) {
        self.acted_at = now;
        self.is_idle = false;
    }

    pub fn view(&self, now: u64) -> MemberView {
        MemberView {
            player: self.player.clone(),
            is_ready: self.agrees_to_start(),
            is_present: self.is_present(now),
            is_idle: !self.is_awaited(now),
            handicap: self.handicap,
        }
    }

    pub fn send(&mut self, reply: &Reply) {
        send_to_each([self], reply);
    }
}

/// Sends a reply to each of the members. It never waits: a client whose channel is full is disconnected, so that a slow
/// client delays nobody else.
pub(super) fn send_to_each<'a>(members: impl IntoIterator<Item = &'a mut Member>, reply: &Reply) {
    let mut encoded = None;
    for member in members {
        let Some(sender) = &member.sender else {
            continue;
        };
        let encoded = encoded.get_or_insert_with(|| EncodedReply::new(reply));
        let sent = sender.try_send(encoded.clone());
        if sent.is_err() {
            member.sender = None;
        }
    }
}
