//! Somebody in a room, and the way to them.

use axum::extract::ws::Utf8Bytes;
use tokio::sync::{OwnedSemaphorePermit, mpsc};

use crate::{
    protocol::{MemberView, Player, Reply, RoomOptions, RoomRequest, RoundRequest, to_json},
    rules::Handicap,
};

/// A client that has said nothing for longer is not there to play.
const SILENCE: u64 = 3000;
/// The lobby waits this long for a member who is not there, which covers a reload.
const SHORT_ABSENCE: u64 = 10_000;

/// The replies on their way to one connection. A client that lets it fill up is dropped.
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

/// Somebody who comes into a room.
pub struct Visitor {
    pub player: Player,
    /// Lets the room recognise them when they reconnect while the database is down.
    pub token_hash: String,
    pub outlet: ClientSender,
    /// For a room whose options nobody has chosen yet.
    pub options: Option<RoomOptions>,
}

/// The last moment at which a member is known to have been there.
#[derive(Clone, Copy)]
pub(super) enum Sighting {
    /// They were heard then, and may have stayed until their next ping was due.
    MessageAt(u64),
    /// They closed their connection or hid their tab at exactly this time.
    Went(u64),
}

impl Sighting {
    pub const fn time(self) -> u64 {
        match self {
            Self::MessageAt(time) | Self::Went(time) => time,
        }
    }
}

pub(super) struct Member {
    pub player: Player,
    pub token_hash: Option<String>,
    pub outlet: Option<ClientSender>,
    /// Held by a bot that the server runs.
    pub permit: Option<OwnedSemaphorePermit>,
    pub has_seat: bool,
    pub is_ready: bool,
    pub is_away: bool,
    /// Whether the others have stopped waiting for them to be ready. It lasts until they do something.
    pub is_idle: bool,
    pub handicap: Handicap,
    pub last_seen: Sighting,
    /// When they last did something in the lobby.
    pub acted_at: u64,
    /// When they were last seen to be connected.
    pub connected_at: u64,
}

impl Member {
    pub fn new(player: Player, now: u64) -> Self {
        Self {
            player,
            token_hash: None,
            outlet: None,
            permit: None,
            has_seat: false,
            is_ready: false,
            is_away: false,
            is_idle: false,
            handicap: Handicap::default(),
            last_seen: Sighting::MessageAt(now),
            acted_at: now,
            connected_at: now,
        }
    }

    pub const fn is_the_servers(&self) -> bool {
        self.permit.is_some()
    }

    pub const fn is_a_person(&self) -> bool {
        self.player.bot_level.is_none()
    }

    pub const fn agrees_to_start(&self) -> bool {
        self.is_ready || self.is_the_servers()
    }

    pub fn is_connected(&self) -> bool {
        self.outlet
            .as_ref()
            .is_some_and(|outlet| !outlet.is_closed())
    }

    pub fn is_present(&self, now: u64) -> bool {
        let is_heard = now < self.last_seen.time() + SILENCE;
        self.is_the_servers() || self.is_connected() && is_heard && !self.is_away
    }

    /// Whether the lobby waits for them. It does not wait for a member who is idle or long absent.
    pub const fn is_awaited(&self, now: u64) -> bool {
        let is_near = now < self.last_seen.time() + SHORT_ABSENCE;
        self.is_the_servers() || is_near && !self.is_idle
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

    pub fn tell(&mut self, reply: &Reply) {
        tell_each([self], reply);
    }
}

/// Never waits, so a slow client delays nobody.
pub(super) fn tell_each<'a>(members: impl IntoIterator<Item = &'a mut Member>, reply: &Reply) {
    let mut encoded = None;
    for member in members {
        member.outlet.take_if(|outlet| {
            let encoded = encoded.get_or_insert_with(|| EncodedReply::new(reply));
            outlet.try_send(encoded.clone()).is_err()
        });
    }
}
