//! A server behind a network with delay, jitter and cuts, on a clock of its own.

use std::{
    cell::Cell,
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use bevy::prelude::*;
use minofall::internals::{
    MAX_SEED, Rng, Socket, SocketEvent, SocketOpener, Stream,
    protocol::{Reply, Request, RoomName, to_json},
};

use super::cluster::{Cluster, Session};
use crate::harness::TestGame;

pub const ROOM: &str = "http://127.0.0.1:8373/r/friday";
pub const START: u64 = 1_800_000_000_000;

thread_local! {
    /// The seed that was drawn last.
    pub static SEED: Cell<u64> = const { Cell::new(0) };
}

pub fn seed_after(seed: u64) -> u64 {
    (seed + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) % MAX_SEED
}

type Tamper<T> = Option<Box<dyn FnMut(T) -> Option<T> + Send>>;

/// One machine's way to the server.
#[derive(Default)]
pub struct Link {
    /// The milliseconds of each way, and the most that is added to them by chance.
    pub delay: u64,
    pub jitter: u64,
    /// The node that new connections go to.
    pub node: usize,
    /// The milliseconds more that a whole round takes to come, as a long message does.
    pub for_a_round: u64,
    /// Nothing gets through before this time.
    cut_until: u64,
    /// What a modified client does to its requests, and to the replies before it reads them.
    pub on_request: Tamper<Request>,
    pub on_reply: Tamper<Reply>,
    /// All that the server has sent this way.
    pub replies: String,
    pub is_hidden: bool,
    /// The server's time at which the game's own clock began.
    began: u64,
    lines: Vec<Line>,
}

/// One connection. Each message has the time at which it arrives.
struct Line {
    session: Session,
    /// Neither end is told of it.
    is_broken: bool,
    /// `None` closes it.
    up: VecDeque<(u64, Option<String>)>,
    down: VecDeque<(u64, SocketEvent)>,
    parting: Vec<String>,
}

struct Wires {
    now: u64,
    rng: Rng,
    links: Vec<Link>,
}

impl Wires {
    fn due(&mut self, link: usize) -> u64 {
        let Link { delay, jitter, .. } = self.links[link];
        self.now + delay + self.rng.roll(jitter as usize + 1) as u64
    }

    fn send_up(&mut self, link: usize, line: usize, text: Option<String>) {
        let due = self.due(link);
        self.links[link].lines[line].up.push_back((due, text));
    }

    fn send_down(&mut self, link: usize, line: usize, text: &str) {
        let (due, link) = (self.due(link), &mut self.links[link]);
        let due = due
            + if text.starts_with(r#"{"round""#) {
                link.for_a_round
            } else {
                0
            };
        link.replies += text;
        let text = match &mut link.on_reply {
            Some(tamper) => {
                tamper(serde_json::from_str(text).unwrap()).map(|reply| to_json(&reply))
            }
            None => Some(text.into()),
        };
        link.lines[line]
            .down
            .extend(text.map(|text| (due, SocketEvent::Text(text))));
    }

    /// The latest time of arrival that has been reached on a line. Time 0 is for what the page itself says.
    fn reached(&self, link: usize, line: usize) -> u64 {
        let link = &self.links[link];
        if self.now < link.cut_until || link.lines[line].is_broken {
            0
        } else {
            self.now
        }
    }
}

struct End {
    wires: Arc<Mutex<Wires>>,
    link: usize,
    line: usize,
}

impl Socket for End {
    fn send(&mut self, text: String) {
        self.wires
            .lock()
            .unwrap()
            .send_up(self.link, self.line, Some(text));
    }

    fn poll(&mut self) -> Option<SocketEvent> {
        let mut wires = self.wires.lock().unwrap();
        let reached = wires.reached(self.link, self.line);
        let down = &mut wires.links[self.link].lines[self.line].down;
        Some(down.pop_front_if(|(due, _)| *due <= reached)?.1)
    }

    fn set_parting(&mut self, messages: &dyn Fn() -> Vec<String>) {
        self.wires.lock().unwrap().links[self.link].lines[self.line].parting = messages();
    }
}

impl Drop for End {
    fn drop(&mut self) {
        if let Ok(mut wires) = self.wires.lock() {
            wires.send_up(self.link, self.line, None);
        }
    }
}

#[derive(Deref, DerefMut)]
pub struct SimulatedServer {
    #[deref]
    cluster: Cluster,
    wires: Arc<Mutex<Wires>>,
}

impl SimulatedServer {
    /// A rated room is that of a quick match between the first two links.
    pub fn new(is_rated: bool, seed: u64) -> Self {
        SEED.set(seed);
        let wires = Wires {
            now: START,
            rng: Rng::new(seed, Stream::External),
            links: Vec::new(),
        };
        Self {
            cluster: Cluster::new(is_rated),
            wires: Arc::new(Mutex::new(wires)),
        }
    }

    fn wires(&self) -> MutexGuard<'_, Wires> {
        self.wires.lock().unwrap()
    }

    pub fn with_link<T>(&self, link: usize, act: impl FnOnce(&mut Link) -> T) -> T {
        act(&mut self.wires().links[link])
    }

    /// Gives a game a link: a new one, or that of the game which it is a restart of.
    pub fn plug_in(&self, game: &mut TestGame, link: usize) {
        let (wires, now) = (self.wires.clone(), self.wires().now);
        if link == self.wires().links.len() {
            self.wires().links.push(Link::default());
        }
        self.with_link(link, |link| {
            link.began = now - age(game);
            link.is_hidden = false;
        });
        game.world()
            .insert_resource(SocketOpener(Box::new(move |url| {
                let mut locked = wires.lock().unwrap();
                let now = locked.now;
                let way = &mut locked.links[link];
                let room = url
                    .split_once("?room=")
                    .and_then(|(_, name)| RoomName::parse(name));
                way.lines.push(Line {
                    session: Session::new(link, way.node, room),
                    is_broken: false,
                    up: VecDeque::new(),
                    down: [(now + 4 * way.delay, SocketEvent::Opened)].into(),
                    parting: Vec::new(),
                });
                Box::new(End {
                    wires: wires.clone(),
                    link,
                    line: way.lines.len() - 1,
                })
            })));
    }

    /// Holds everything back for a while. With a change of network, the old connections never come back.
    pub fn cut(&self, link: usize, millis: u64, changes_network: bool) {
        let now = self.wires().now;
        self.with_link(link, |link| {
            link.cut_until = now + millis;
            link.lines
                .iter_mut()
                .for_each(|line| line.is_broken |= changes_network);
        });
    }

    /// Closes a game's connection as a closed terminal does. The game runs no more frames.
    pub fn quit(&self, link: usize) {
        let mut wires = self.wires();
        wires.links[link].is_hidden = true;
        let last = wires.links[link].lines.len() - 1;
        wires.send_up(link, last, None);
    }

    /// Does what the page does when its tab is hidden or shown.
    pub fn set_hidden(&self, link: usize, is_hidden: bool) {
        let mut wires = self.wires();
        let (now, way) = (wires.now, &mut wires.links[link]);
        way.is_hidden = is_hidden;
        let last = way.lines.len() - 1;
        let line = &mut way.lines[last];
        let arrived = line.down.iter().take_while(|(due, _)| *due <= now).count();
        line.down.insert(
            arrived,
            (
                0,
                if is_hidden {
                    SocketEvent::Hidden
                } else {
                    SocketEvent::Shown
                },
            ),
        );
        for text in std::mem::take(&mut line.parting) {
            wires.send_up(link, last, Some(text));
        }
    }

    /// Lets a frame's time pass for the server, and then for each game that is in view.
    pub fn frame<'a>(&mut self, millis: u64, games: impl IntoIterator<Item = &'a mut TestGame>) {
        (0..millis).for_each(|_| self.tick());
        let now = self.wires().now;
        for (link, game) in games.into_iter().enumerate() {
            if let (false, began) = self.with_link(link, |link| (link.is_hidden, link.began)) {
                let behind = (now - began).saturating_sub(age(game));
                game.frame(Duration::from_millis(behind));
            }
        }
    }

    fn tick(&mut self) {
        let wires = self.wires.clone();
        let mut wires = wires.lock().unwrap();
        wires.now += 1;
        let now = wires.now;
        self.cluster.tick(now);
        let mut lines = Vec::new();
        for (link, way) in wires.links.iter().enumerate() {
            let open = (0..way.lines.len()).filter(|&line| !way.lines[line].session.is_over());
            lines.extend(open.map(|line| (link, line)));
        }
        for &(link, line) in &lines {
            let reached = wires.reached(link, line);
            let way = &mut wires.links[link];
            let Line { session, up, .. } = &mut way.lines[line];
            while self.cluster.is_listening(session)
                && let Some((_, text)) = up.pop_front_if(|(due, _)| *due <= reached)
            {
                let Some(text) = text else {
                    self.cluster.hang_up(session);
                    break;
                };
                let request: Request = serde_json::from_str(&text).unwrap();
                let request = match &mut way.on_request {
                    Some(tamper) => tamper(request),
                    None => Some(request),
                };
                if let Some(request) = request {
                    self.cluster.serve(session, request);
                }
            }
        }
        for (link, line) in lines {
            for text in self
                .cluster
                .replies_to(&mut wires.links[link].lines[line].session)
            {
                wires.send_down(link, line, &text);
            }
        }
    }
}

fn age(game: &TestGame) -> u64 {
    game.get::<Time<Real>>().elapsed().as_millis() as u64
}
