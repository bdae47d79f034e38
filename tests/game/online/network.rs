//! A simulated network between games and a simulated server. Tests control its clock, and can add delay and jitter or
//! cut a game off.

use std::{
    cell::Cell,
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use bevy::prelude::*;
use minofall::internals::{
    MAX_SEED, Rng, RngPurpose, Socket, SocketEvent, SocketOpener,
    protocol::{Reply, Request, RoomName, to_json},
};

use super::cluster::{Cluster, Session};
use crate::harness::TestGame;

/// The link to the room that the tests play in.
pub const ROOM: &str = "http://127.0.0.1:8373/r/friday";
/// The time at which the simulated clock starts, in milliseconds since 1970.
pub const START: u64 = 1_800_000_000_000;

thread_local! {
    /// The seed that the simulated server generated most recently.
    pub static SEED: Cell<u64> = const { Cell::new(0) };
}

/// Returns the seed that the simulated server generates after `seed`.
pub fn seed_after(seed: u64) -> u64 {
    (seed + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) % MAX_SEED
}

/// An optional function that changes a message in transit, or drops it by returning `None`.
type Tamper<T> = Option<Box<dyn FnMut(T) -> Option<T> + Send>>;

/// The network link between one game and the server. Tests identify a game by its link's index.
#[derive(Default)]
pub struct Link {
    /// The milliseconds that a message takes in each direction.
    pub delay: u64,
    /// The most milliseconds that are randomly added to the delay.
    pub jitter: u64,
    /// The server node that new connections go to.
    pub node: usize,
    /// The extra delay, in milliseconds, for the message that carries a round's whole state. It imitates the time that
    /// a long message takes to arrive.
    pub extra_round_delay: u64,
    /// No message gets through the link before this time.
    cut_until: u64,
    /// Changes each request before the server reads it, as a modified client would.
    pub on_request: Tamper<Request>,
    /// Changes each reply before the game reads it.
    pub on_reply: Tamper<Reply>,
    /// The text of every reply that the server has sent over this link.
    pub replies: String,
    /// Whether the game has stopped running frames, because its tab is hidden or it has quit.
    pub is_hidden: bool,
    /// The simulated time at which the game's own clock was at zero.
    game_started_at: u64,
    connections: Vec<SimulatedConnection>,
}

/// One socket's connection on the simulated network. Each queued message is paired with its time of arrival.
struct SimulatedConnection {
    session: Session,
    /// Whether the connection has died without either end being told.
    is_broken: bool,
    /// The messages on their way to the server. A `None` message closes the connection.
    to_server: VecDeque<(u64, Option<String>)>,
    /// The events on their way to the game.
    to_game: VecDeque<(u64, SocketEvent)>,
    /// The messages that a browser would send if the game's tab were hidden now.
    hidden_tab_messages: Vec<String>,
}

struct NetworkState {
    now: u64,
    rng: Rng,
    links: Vec<Link>,
}

impl NetworkState {
    /// Returns the arrival time for a message that is sent now over this network link.
    fn arrival_time(&mut self, link: usize) -> u64 {
        let Link { delay, jitter, .. } = self.links[link];
        self.now + delay + self.rng.roll(jitter as usize + 1) as u64
    }

    fn send_to_server(&mut self, link: usize, connection: usize, text: Option<String>) {
        let arrival_time = self.arrival_time(link);
        self.links[link].connections[connection]
            .to_server
            .push_back((arrival_time, text));
    }

    fn send_to_game(&mut self, link: usize, connection: usize, text: &str) {
        let mut arrival_time = self.arrival_time(link);
        let link = &mut self.links[link];
        if text.starts_with(r#"{"round""#) {
            arrival_time += link.extra_round_delay;
        }
        link.replies += text;
        let text = match &mut link.on_reply {
            Some(tamper) => {
                tamper(serde_json::from_str(text).unwrap()).map(|reply| to_json(&reply))
            }
            None => Some(text.into()),
        };
        link.connections[connection]
            .to_game
            .extend(text.map(|text| (arrival_time, SocketEvent::Text(text))));
    }

    /// Returns the latest arrival time that a queued message may have and still be delivered. This is normally the
    /// current time, but it is 0 while the connection is cut. The browser's own events are queued with time 0, so they
    /// get through even then.
    fn delivered_until(&self, link: usize, connection: usize) -> u64 {
        let link = &self.links[link];
        if self.now < link.cut_until || link.connections[connection].is_broken {
            0
        } else {
            self.now
        }
    }
}

/// The game's end of a simulated connection.
struct SimulatedSocket {
    network: Arc<Mutex<NetworkState>>,
    link: usize,
    connection: usize,
}

impl Socket for SimulatedSocket {
    fn send(&mut self, text: String) {
        self.network
            .lock()
            .unwrap()
            .send_to_server(self.link, self.connection, Some(text));
    }

    fn poll(&mut self) -> Option<SocketEvent> {
        let mut network = self.network.lock().unwrap();
        let delivered_until = network.delivered_until(self.link, self.connection);
        let to_game = &mut network.links[self.link].connections[self.connection].to_game;
        let (_, event) =
            to_game.pop_front_if(|(arrival_time, _)| *arrival_time <= delivered_until)?;
        Some(event)
    }

    fn set_messages_on_hide(&mut self, messages: &dyn Fn() -> Vec<String>) {
        self.network.lock().unwrap().links[self.link].connections[self.connection]
            .hidden_tab_messages = messages();
    }
}

impl Drop for SimulatedSocket {
    fn drop(&mut self) {
        if let Ok(mut network) = self.network.lock() {
            network.send_to_server(self.link, self.connection, None);
        }
    }
}

#[derive(Deref, DerefMut)]
pub struct SimulatedServer {
    #[deref]
    cluster: Cluster,
    network: Arc<Mutex<NetworkState>>,
}

impl SimulatedServer {
    /// Creates the server. If `is_rated` is true, the server's room hosts a rated quick match between the first two
    /// clients.
    pub fn new(is_rated: bool, seed: u64) -> Self {
        SEED.set(seed);
        let network = NetworkState {
            now: START,
            rng: Rng::new(seed, RngPurpose::External),
            links: Vec::new(),
        };
        Self {
            cluster: Cluster::new(is_rated),
            network: Arc::new(Mutex::new(network)),
        }
    }

    fn network(&self) -> MutexGuard<'_, NetworkState> {
        self.network.lock().unwrap()
    }

    pub fn with_link<T>(&self, link: usize, act: impl FnOnce(&mut Link) -> T) -> T {
        act(&mut self.network().links[link])
    }

    /// Connects a game to the simulated network. `link` is the client's index. Pass the next unused index for a new
    /// client, or an existing index for a game that has been restarted.
    pub fn plug_in(&self, game: &mut TestGame, link: usize) {
        let network = self.network.clone();
        let now = self.network().now;
        if link == self.network().links.len() {
            self.network().links.push(Link::default());
        }
        self.with_link(link, |link| {
            link.game_started_at = now - game_uptime(game);
            link.is_hidden = false;
        });
        game.world()
            .insert_resource(SocketOpener(Box::new(move |url| {
                let mut locked = network.lock().unwrap();
                let now = locked.now;
                let link_state = &mut locked.links[link];
                let room = url
                    .split_once("?room=")
                    .and_then(|(_, name)| RoomName::parse(name));
                link_state.connections.push(SimulatedConnection {
                    session: Session::new(link, link_state.node, room),
                    is_broken: false,
                    to_server: VecDeque::new(),
                    to_game: [(now + 4 * link_state.delay, SocketEvent::Opened)].into(),
                    hidden_tab_messages: Vec::new(),
                });
                Box::new(SimulatedSocket {
                    network: network.clone(),
                    link,
                    connection: link_state.connections.len() - 1,
                })
            })));
    }

    /// Holds back all messages on a link for `millis` milliseconds. If `changes_network` is true, the link's existing
    /// connections also die, as when a phone switches networks.
    pub fn cut(&self, link: usize, millis: u64, changes_network: bool) {
        let now = self.network().now;
        self.with_link(link, |link| {
            link.cut_until = now + millis;
            for connection in &mut link.connections {
                connection.is_broken |= changes_network;
            }
        });
    }

    /// Closes a game's connection without warning, as closing its terminal would. The game runs no more frames.
    pub fn quit(&self, link: usize) {
        let mut network = self.network();
        network.links[link].is_hidden = true;
        let last = network.links[link].connections.len() - 1;
        network.send_to_server(link, last, None);
    }

    /// Simulates hiding or showing a game's browser tab.
    pub fn set_hidden(&self, link: usize, is_hidden: bool) {
        let mut network = self.network();
        let now = network.now;
        let link_state = &mut network.links[link];
        link_state.is_hidden = is_hidden;
        let last = link_state.connections.len() - 1;
        let connection = &mut link_state.connections[last];
        let arrived = connection
            .to_game
            .iter()
            .take_while(|(arrival_time, _)| *arrival_time <= now)
            .count();
        let event = if is_hidden {
            SocketEvent::Hidden
        } else {
            SocketEvent::Shown
        };
        connection.to_game.insert(arrived, (0, event));
        for text in std::mem::take(&mut connection.hidden_tab_messages) {
            network.send_to_server(link, last, Some(text));
        }
    }

    /// Runs the server for `millis` milliseconds, and then runs one frame of each game that is not hidden.
    pub fn frame<'a>(&mut self, millis: u64, games: impl IntoIterator<Item = &'a mut TestGame>) {
        for _ in 0..millis {
            self.tick();
        }
        let now = self.network().now;
        for (link, game) in games.into_iter().enumerate() {
            let game_started_at = self.with_link(link, |link| link.game_started_at);
            if !self.with_link(link, |link| link.is_hidden) {
                let behind = (now - game_started_at).saturating_sub(game_uptime(game));
                game.frame(Duration::from_millis(behind));
            }
        }
    }

    /// Advances the clock by one millisecond, delivers the requests that have arrived, and sends the replies.
    fn tick(&mut self) {
        let network = self.network.clone();
        let mut network = network.lock().unwrap();
        network.now += 1;
        let now = network.now;
        self.cluster.tick(now);
        let mut connections = Vec::new();
        for (link, link_state) in network.links.iter().enumerate() {
            let open = (0..link_state.connections.len())
                .filter(|&connection| !link_state.connections[connection].session.is_over());
            connections.extend(open.map(|connection| (link, connection)));
        }
        for &(link, connection) in &connections {
            let delivered_until = network.delivered_until(link, connection);
            let link_state = &mut network.links[link];
            let SimulatedConnection {
                session, to_server, ..
            } = &mut link_state.connections[connection];
            while self.cluster.is_listening(session)
                && let Some((_, text)) =
                    to_server.pop_front_if(|(arrival_time, _)| *arrival_time <= delivered_until)
            {
                let Some(text) = text else {
                    self.cluster.hang_up(session);
                    break;
                };
                let request: Request = serde_json::from_str(&text).unwrap();
                let request = match &mut link_state.on_request {
                    Some(tamper) => tamper(request),
                    None => Some(request),
                };
                if let Some(request) = request {
                    self.cluster.serve(session, request);
                }
            }
        }
        for (link, connection) in connections {
            for text in self
                .cluster
                .replies_to(&mut network.links[link].connections[connection].session)
            {
                network.send_to_game(link, connection, &text);
            }
        }
    }
}

/// Returns the milliseconds for which a game has been running.
fn game_uptime(game: &TestGame) -> u64 {
    game.get::<Time<Real>>().elapsed().as_millis() as u64
}
