//! The connection to a server. It greets, pings, and connects again by itself.

use bevy::prelude::*;

use super::{Accounts, Network, Socket, SocketEvent, identity::Login};
use crate::{
    awake::keep_awake,
    players::{FollowClocks, Timing},
    protocol::{
        AccountReply, Address, ConnectionReply, ConnectionRequest, Hello, Player, Refusal, Reply,
        Request, RoomName, RoomOptions, RoundRequest, ServerClock, to_json,
    },
    replay::without_control_characters,
    storage::Stored,
};

// All in milliseconds.
const PING_EVERY: u64 = 500;
/// The first pings come quickly, so that the clock is set before a round begins.
const FIRST_PINGS: (usize, u64) = (8, 100);
/// A ping that has gone unanswered for so long means that the link is lost.
const SILENCE: u64 = 1500;
/// Each such loss doubles that time, until so many pings have been answered.
const PROBATION: u64 = 10;
const RETRY_AFTER: u64 = 500;
/// After this many failed tries in a row, the rest are ten times as far apart.
const EAGER_TRIES: u64 = 120;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Network>()
        .add_observer(connect)
        .add_observer(
            |tell: On<SendRequest>, mut connection: Single<&mut Connection>| {
                connection.send(&tell.0)
            },
        )
        .add_systems(
            PreUpdate,
            (listen, keep_awake)
                .run_if(any_with_component::<Connection>)
                .in_set(Listen)
                .before(FollowClocks),
        )
        .add_systems(Last, hang_up.run_if(not(any_with_component::<NeedsServer>)));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Listen;

/// Connects to the chosen server, for a room or for none, unless that is the connection that there is.
#[derive(Event, Clone)]
pub(super) struct Connect(pub Option<RoomName>);

/// Keeps the connection open for as long as its entity lasts.
#[derive(Component, Clone, Default)]
pub(super) struct NeedsServer;

/// Sends a request, if the server can be reached just now.
#[derive(Event, Clone)]
pub struct SendRequest(Request);

impl SendRequest {
    pub fn new(request: impl Into<Request>) -> Self {
        Self(request.into())
    }
}

#[derive(Event)]
pub struct ServerReply(pub Reply);

/// The server has closed the connection, for this reason.
#[derive(Event)]
pub struct ConnectionClosed(pub Refusal);

/// No frames have run or will run for a while, and the server has been told so.
#[derive(Event)]
pub(super) struct WentAway;

/// Makes the bot play in place of a person.
#[derive(Resource, Clone)]
pub struct PlaysAsBot {
    pub level: u32,
    pub timing: Timing,
    /// The command line of a program that chooses its moves.
    pub program: Option<String>,
    /// For a room whose options nobody has chosen yet.
    pub options: Option<RoomOptions>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LinkState {
    Connecting,
    Open,
    /// It is being tried again. With the cause, if one is known.
    Lost(String),
    Refused(Refusal),
}

#[derive(Component)]
#[require(Name::new("Connection"), Login)]
pub struct Connection {
    pub server: Address,
    pub room: Option<RoomName>,
    pub state: LinkState,
    /// Who the player is on this server, once it has said.
    pub me: Player,
    pub clock: ServerClock,
    socket: Option<Box<dyn Socket>>,
    failures: u64,
    /// The pings that have yet to be answered before silence is again taken for a lost link as quickly as usual.
    probation: u64,
    is_hidden: bool,
    /// When to open a socket, or with an open one to ping.
    next_step: u64,
    /// Since when an answer has been awaited.
    asked_at: Option<u64>,
    /// When the server last said anything on an open connection.
    heard_at: u64,
}

impl Connection {
    pub fn is_open(&self) -> bool {
        self.state == LinkState::Open
    }

    /// The server's time.
    pub fn now(&self, time: &Time<Real>) -> u64 {
        self.clock.at(time.elapsed().as_millis() as u64)
    }

    /// For how many milliseconds the server has said nothing.
    pub(super) fn silence(&self, time: &Time<Real>) -> u64 {
        (time.elapsed().as_millis() as u64).saturating_sub(self.heard_at)
    }

    /// Answers the server's greeting.
    pub(super) fn introduce(&mut self, hello: Hello, time: &Time<Real>) {
        if let Some(socket) = &mut self.socket {
            socket.send(to_json(&Request::Connection(ConnectionRequest::Hello(
                hello,
            ))));
            self.asked_at = Some(time.elapsed().as_millis() as u64);
        }
    }

    pub(super) fn send(&mut self, request: &Request) {
        if let Some(socket) = self
            .socket
            .as_mut()
            .filter(|_| self.state == LinkState::Open)
        {
            socket.send(to_json(request));
        }
    }

    pub(super) fn set_parting(&mut self, last_words: impl Fn() -> Option<Request>) {
        if let Some(socket) = self
            .socket
            .as_mut()
            .filter(|_| self.state == LinkState::Open)
        {
            socket.set_parting(&|| {
                last_words()
                    .iter()
                    .chain([&Request::Round(RoundRequest::Away(true))])
                    .map(to_json)
                    .collect()
            });
        }
    }

    /// Starts over, as whoever the stored token says.
    pub(super) fn reconnect(&mut self) {
        (self.socket, self.state, self.next_step, self.failures) =
            (None, LinkState::Connecting, 0, 0);
    }

    fn lose(&mut self, state: LinkState, now: u64) {
        self.failures += 1;
        self.next_step = match state {
            LinkState::Refused(reason) if !reason.is_retryable() => u64::MAX,
            _ => now + RETRY_AFTER * if self.failures > EAGER_TRIES { 10 } else { 1 },
        };
        (self.socket, self.state) = (None, state);
    }

    fn take_reply(&mut self, reply: &Reply, now: u64) {
        let asked_at = self.asked_at.take().unwrap_or(now);
        if self.is_open() {
            self.heard_at = now;
        }
        match reply {
            Reply::Connection(ConnectionReply::Welcome {
                player,
                now: at_server,
                ..
            }) => {
                (self.state, self.me, self.failures, self.next_step) =
                    (LinkState::Open, player.clone(), 0, now);
                self.clock.add(asked_at, *at_server, now);
                if self.is_hidden {
                    self.send(&Request::Round(RoundRequest::Away(true)));
                }
            }
            Reply::Connection(ConnectionReply::Pong {
                sent,
                now: at_server,
            }) => {
                self.clock.add(*sent, *at_server, now);
                self.probation = self.probation.saturating_sub(1);
            }
            Reply::Account(AccountReply::Renamed(player)) => self.me = player.clone(),
            Reply::Connection(ConnectionReply::Closed(reason)) => {
                self.lose(LinkState::Refused(*reason), now)
            }
            _ => {}
        }
    }

    /// Opens a socket, pings, or gives the socket up, whichever is due.
    fn step(&mut self, network: &Network, now: u64) {
        // A slow link needs more time, to connect or for a long message, so each try gets more.
        let patience = match self.is_open() {
            true => SILENCE << self.probation.div_ceil(PROBATION).min(4),
            false => SILENCE * (2 + self.failures.min(4)),
        };
        if self.socket.is_some() && self.asked_at.is_some_and(|time| now > time + patience) {
            self.probation += if self.is_open() { PROBATION } else { 0 };
            self.lose(LinkState::Lost(String::new()), now);
            self.next_step = now;
        }
        if now >= self.next_step && self.socket.is_none() {
            self.socket = Some(network.0(&self.server.socket(self.room.as_ref())));
            (self.asked_at, self.is_hidden) = (Some(now), false);
        } else if now >= self.next_step && self.is_open() {
            self.send(&Request::Connection(ConnectionRequest::Ping(now)));
            self.asked_at.get_or_insert(now);
            self.next_step = now
                + if self.clock.pings() < FIRST_PINGS.0 {
                    FIRST_PINGS.1
                } else {
                    PING_EVERY
                };
        }
    }
}

fn connect(
    connect: On<Connect>,
    mut commands: Commands,
    accounts: Res<Stored<Accounts>>,
    old: Option<Single<(Entity, &mut Connection)>>,
) {
    let Some(server) = accounts.server.clone() else {
        return;
    };
    match old.map(Single::into_inner) {
        Some((_, mut old)) if old.server == server => {
            if old.room != connect.0 || matches!(old.state, LinkState::Refused(_)) {
                old.room.clone_from(&connect.0);
                old.reconnect();
            }
            return;
        }
        Some((old, _)) => commands.entity(old).despawn(),
        None => {}
    }
    commands.spawn(Connection {
        server,
        room: connect.0.clone(),
        state: LinkState::Connecting,
        me: default(),
        clock: default(),
        socket: None,
        failures: 0,
        probation: 0,
        is_hidden: false,
        next_step: 0,
        asked_at: None,
        heard_at: 0,
    });
}

fn listen(
    mut commands: Commands,
    time: Res<Time<Real>>,
    network: Res<Network>,
    connection: Single<&mut Connection>,
) {
    let (connection, now) = (
        connection.into_inner().into_inner(),
        time.elapsed().as_millis() as u64,
    );
    while let Some(socket) = &mut connection.socket
        && let Some(event) = socket.poll()
    {
        match event {
            SocketEvent::Opened => connection.asked_at = Some(now),
            SocketEvent::Text(text) => {
                let reply = serde_json::from_str(&text).unwrap_or(Reply::closed(Refusal::Version));
                connection.take_reply(&reply, now);
                let close_reason = reply.close_reason();
                commands.trigger(ServerReply(reply));
                if let Some(reason) = close_reason {
                    commands.trigger(ConnectionClosed(reason));
                }
            }
            SocketEvent::Closed(cause) => {
                connection.lose(LinkState::Lost(without_control_characters(&cause)), now)
            }
            SocketEvent::Hidden => {
                connection.is_hidden = true;
                commands.trigger(WentAway);
            }
            SocketEvent::Shown => {
                connection.is_hidden = false;
                connection.send(&Request::Round(RoundRequest::Away(false)));
            }
        }
    }
    connection.step(&network, now);
}

fn hang_up(mut commands: Commands, connection: Single<Entity, With<Connection>>) {
    commands.entity(*connection).despawn();
}
