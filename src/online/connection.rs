//! The connection to a server, which pings the server and reconnects by itself.
//!
//! Times are in milliseconds. A `now` argument is the time since the app started.

use bevy::prelude::*;

use super::{
    account::Accounts,
    login::Login,
    socket::{
        interface::{Socket, SocketEvent},
        opener::SocketOpener,
    },
};
use crate::{
    protocol::{
        ConnectionRequest, Hello, OnlinePlayer, Refusal, Request, RoomName, RoundRequest,
        ServerAddress, ServerClock, to_json,
    },
    storage::Stored,
};

const PING_INTERVAL: u64 = 500;
/// The first pings on a connection are sent in quick succession, and this is how many. They give the client a good
/// estimate of the server's clock before a round begins.
const FAST_PINGS: usize = 8;
const FAST_PING_INTERVAL: u64 = 100;
/// If the server sends nothing for this many milliseconds after a ping, the connection is lost.
const BASE_TIMEOUT: u64 = 1500;
/// When an open connection times out, the time limit for the server's replies is doubled, in case the network is only
/// slow. Each doubling is undone after the server has answered this many pings.
const PINGS_TO_UNDO_DOUBLING: u64 = 10;
/// Each failure of the connection lengthens the time limit for the server's replies, but at most this many times.
const MAX_TIMEOUT_INCREASES: u64 = 4;
const RETRY_INTERVAL: u64 = 500;
/// After this many failed attempts to connect in a row, the client retries at the slow interval.
const FAST_RETRIES: u64 = 120;
const SLOW_RETRY_INTERVAL: u64 = 5000;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(connect)
        .add_observer(send_request)
        .add_systems(
            Last,
            close_connection.run_if(not(any_with_component::<NeedsServer>)),
        );
}

/// Connects to the chosen server, and to the given room if there is one. If the game is already
/// connected to that server and room, the connection is kept.
#[derive(Event, Clone)]
pub(super) struct Connect(pub Option<RoomName>);

/// Marks a menu or a game that uses the server. The connection closes when no entity has this marker.
#[derive(Component, Clone, Default)]
pub(super) struct NeedsServer;

/// Sends a request to the server. The request is dropped if the connection is not open.
#[derive(Event, Clone)]
pub struct SendRequest(Request);

impl SendRequest {
    pub fn new(request: impl Into<Request>) -> Self {
        Self(request.into())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ConnectionState {
    Connecting,
    /// The server has signed the player in, and accepts requests.
    Open,
    /// The connection broke, and the client is reconnecting. The text describes the cause, and is
    /// empty if the cause is unknown.
    Lost(String),
    /// The server closed the connection. The client reconnects if the reason is retryable.
    Refused(Refusal),
}

/// The game's connection to a server. At most one entity has this component.
#[derive(Component)]
#[require(Name::new("Connection"), Login)]
pub struct Connection {
    pub server: ServerAddress,
    pub room: Option<RoomName>,
    pub state: ConnectionState,
    /// The player's account on this server. It is empty until the server first signs the player in.
    pub me: OnlinePlayer,
    pub clock: ServerClock,
    socket: Option<Box<dyn Socket>>,
    /// The number of times that the connection has failed since it was last open.
    failures: u64,
    /// A timeout makes the client wait longer for the server's replies. This is how many more pings the server must
    /// answer before the wait drops back to [`BASE_TIMEOUT`].
    pings_until_base_timeout: u64,
    is_tab_hidden: bool,
    /// The time of the next ping or, if there is no socket, of the next attempt to connect.
    next_action_at: u64,
    /// The time at which the client began to wait for a reply, or `None` if it is not waiting.
    waiting_since: Option<u64>,
    /// The time of the last reply that arrived while the connection was open.
    last_reply_at: u64,
}

/// Returns the milliseconds since the app started.
pub(super) fn elapsed_millis(time: &Time<Real>) -> u64 {
    time.elapsed().as_millis() as u64
}

impl Connection {
    fn new(server: ServerAddress, room: Option<RoomName>) -> Self {
        Self {
            server,
            room,
            state: ConnectionState::Connecting,
            me: OnlinePlayer::default(),
            clock: ServerClock::default(),
            socket: None,
            failures: 0,
            pings_until_base_timeout: 0,
            is_tab_hidden: false,
            next_action_at: 0,
            waiting_since: None,
            last_reply_at: 0,
        }
    }

    pub fn is_open(&self) -> bool {
        self.state == ConnectionState::Open
    }

    /// Returns the estimated time on the server's clock, in milliseconds since 1970.
    pub fn server_time(&self, time: &Time<Real>) -> u64 {
        self.clock.server_time_at(elapsed_millis(time))
    }

    pub(super) fn millis_since_last_reply(&self, time: &Time<Real>) -> u64 {
        elapsed_millis(time).saturating_sub(self.last_reply_at)
    }

    /// Answers the server's greeting. This is the only request sent before the connection is open.
    pub(super) fn send_hello(&mut self, hello: Hello, time: &Time<Real>) {
        if let Some(socket) = &mut self.socket {
            socket.send(to_json(&Request::from(ConnectionRequest::Hello(hello))));
            self.waiting_since = Some(elapsed_millis(time));
        }
    }

    /// Sends a request, or drops it if the connection is not open.
    pub(super) fn send(&mut self, request: impl Into<Request>) {
        if self.is_open()
            && let Some(socket) = &mut self.socket
        {
            socket.send(to_json(&request.into()));
        }
    }

    /// Prepares the messages that the browser will send if its tab is hidden before the next frame. The first holds the
    /// player's last inputs, if `final_report` returns any. The second tells the server that the player is away.
    pub(super) fn prepare_for_hidden_tab(&mut self, final_report: impl Fn() -> Option<Request>) {
        if self.is_open()
            && let Some(socket) = &mut self.socket
        {
            socket.set_messages_on_hide(&|| {
                let away = Request::from(RoundRequest::Away(true));
                let requests = final_report().into_iter().chain([away]);
                requests.map(|request| to_json(&request)).collect()
            });
        }
    }

    /// Closes the socket and connects again at once, which signs in with the preferred saved token.
    pub(super) fn reconnect(&mut self) {
        self.socket = None;
        self.state = ConnectionState::Connecting;
        self.next_action_at = 0;
        self.failures = 0;
    }

    /// Closes the socket after a failure, and schedules the next attempt to connect, if any.
    pub(super) fn disconnect(&mut self, state: ConnectionState, now: u64) {
        self.failures += 1;
        let is_final = matches!(state, ConnectionState::Refused(reason) if !reason.is_retryable());
        self.next_action_at = if is_final {
            u64::MAX
        } else if self.failures > FAST_RETRIES {
            now + SLOW_RETRY_INTERVAL
        } else {
            now + RETRY_INTERVAL
        };
        self.socket = None;
        self.state = state;
    }

    /// Returns the socket's next event, or `None` if no event is waiting or there is no socket.
    pub(super) fn poll(&mut self) -> Option<SocketEvent> {
        self.socket.as_mut()?.poll()
    }

    /// Starts the time limit for the server's greeting.
    pub(super) const fn on_socket_opened(&mut self, now: u64) {
        self.waiting_since = Some(now);
    }

    /// Records that a reply of any kind has arrived. Returns the time at which the client began to
    /// wait for a reply, or `now` if it was not waiting.
    pub(super) fn on_reply(&mut self, now: u64) -> u64 {
        if self.is_open() {
            self.last_reply_at = now;
        }
        self.waiting_since.take().unwrap_or(now)
    }

    /// Marks the connection as open, once the server has signed the player in.
    pub(super) fn on_welcome(&mut self, player: OnlinePlayer, now: u64) {
        self.state = ConnectionState::Open;
        self.me = player;
        self.failures = 0;
        self.next_action_at = now;
        if self.is_tab_hidden {
            self.send(RoundRequest::Away(true));
        }
    }

    pub(super) fn on_pong(&mut self, sent_at: u64, server_time: u64, now: u64) {
        self.clock.add_ping(sent_at, server_time, now);
        self.pings_until_base_timeout = self.pings_until_base_timeout.saturating_sub(1);
    }

    pub(super) const fn on_tab_hidden(&mut self) {
        self.is_tab_hidden = true;
    }

    pub(super) fn on_tab_shown(&mut self) {
        self.is_tab_hidden = false;
        self.send(RoundRequest::Away(false));
    }

    /// Closes the socket if it has timed out. Then opens a socket or sends a ping, if either is due.
    pub(super) fn run_timers(&mut self, opener: &SocketOpener, now: u64) {
        if self.has_timed_out(now) {
            if self.is_open() {
                self.pings_until_base_timeout += PINGS_TO_UNDO_DOUBLING;
            }
            self.disconnect(ConnectionState::Lost(String::new()), now);
            self.next_action_at = now;
        }
        if now < self.next_action_at {
            return;
        }
        if self.socket.is_none() {
            self.open_socket(opener, now);
        } else if self.is_open() {
            self.ping(now);
        }
    }

    fn has_timed_out(&self, now: u64) -> bool {
        let is_overdue = |since: u64| now > since + self.time_limit();
        self.socket.is_some() && self.waiting_since.is_some_and(is_overdue)
    }

    /// Returns how long to wait for a reply. The limit grows after each failure, because a slow
    /// network needs more time to connect or to deliver a long message.
    fn time_limit(&self) -> u64 {
        if self.is_open() {
            let doublings = self
                .pings_until_base_timeout
                .div_ceil(PINGS_TO_UNDO_DOUBLING);
            BASE_TIMEOUT << doublings.min(MAX_TIMEOUT_INCREASES)
        } else {
            BASE_TIMEOUT * (2 + self.failures.min(MAX_TIMEOUT_INCREASES))
        }
    }

    fn open_socket(&mut self, opener: &SocketOpener, now: u64) {
        let url = self.server.socket_url(self.room.as_ref());
        self.socket = Some(opener.0(&url));
        self.waiting_since = Some(now);
        self.is_tab_hidden = false;
    }

    fn ping(&mut self, now: u64) {
        self.send(ConnectionRequest::Ping(now));
        self.waiting_since.get_or_insert(now);
        let interval = if self.clock.ping_count() < FAST_PINGS {
            FAST_PING_INTERVAL
        } else {
            PING_INTERVAL
        };
        self.next_action_at = now + interval;
    }
}

fn connect(
    connect: On<Connect>,
    mut commands: Commands,
    accounts: Res<Stored<Accounts>>,
    existing: Option<Single<(Entity, &mut Connection)>>,
) {
    let Some(server) = accounts.server.clone() else {
        return;
    };
    let room = connect.0.clone();
    if let Some(existing) = existing {
        let (entity, mut connection) = existing.into_inner();
        if connection.server == server {
            if connection.room != room || matches!(connection.state, ConnectionState::Refused(_)) {
                connection.room = room;
                connection.reconnect();
            }
            return;
        }
        commands.entity(entity).despawn();
    }
    commands.spawn(Connection::new(server, room));
}

fn send_request(request: On<SendRequest>, mut connection: Single<&mut Connection>) {
    connection.send(request.0.clone());
}

fn close_connection(mut commands: Commands, connection: Single<Entity, With<Connection>>) {
    commands.entity(*connection).despawn();
}
