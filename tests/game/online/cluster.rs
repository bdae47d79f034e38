//! Two nodes on one SQLite database, on a simulated clock, with the faults that a server can have.
//!
//! The rooms, the heartbeats and the queries are the server's own. This file stands in only for its
//! sockets and tasks, which `nodes.rs` tests in real processes.

use std::{collections::BTreeMap, sync::Arc};

use axum::extract::ws::Utf8Bytes;
use minofall::internals::{
    Replay, Timing,
    protocol::{
        Greeting, Hello, MatchView, Player, Progress, Rating, Refusal, Reply, Request, RoomName,
        to_json,
    },
    server::{
        Claim, ClaimOutcome, Database, Facilities, HEARTBEAT, IfMissing, Membership, Metrics,
        Outlet, Record, Room, Visitor, WriteOutcome,
    },
};
use tempfile::TempDir;
use tokio::{
    runtime::Runtime,
    sync::{Semaphore, mpsc},
};

use super::network::{SEED, START, seed_after};

/// How long a node waits for a write that gets no answer.
const TIME_LIMIT: u64 = 5000;
/// A node closes a connection that has been silent for this long.
const LONGEST_SILENCE: u64 = 45_000;

/// Whoever comes by a link, with the longest name that there can be.
pub fn player(link: usize) -> Player {
    Player {
        id: format!("p{link}"),
        name: format!("Wilhelmina Wu {link:02}"),
        rating: Some(Rating {
            value: 1500,
            is_provisional: true,
        }),
        bot_level: None,
    }
}

pub fn facilities() -> Facilities {
    Facilities {
        seeds: || {
            SEED.set(seed_after(SEED.get()));
            SEED.get()
        },
        bots: Arc::new(Semaphore::new(10)),
        bot_timing: Timing::Blocking,
        metrics: Arc::new(Metrics::new()),
    }
}

/// The server's end of one connection.
pub struct Session {
    link: usize,
    /// The node that the client has connected to.
    node: usize,
    room: Option<RoomName>,
    is_greeted: bool,
    is_over: bool,
    heard_at: u64,
    replies: Vec<Reply>,
    seat: Option<Seat>,
}

/// A session's place in a room.
struct Seat {
    /// The node that has the room.
    home: usize,
    outlet: Outlet,
    news: mpsc::Receiver<Utf8Bytes>,
}

impl Session {
    pub const fn new(link: usize, node: usize, room: Option<RoomName>) -> Self {
        Self {
            link,
            node,
            room,
            is_greeted: false,
            is_over: false,
            heard_at: 0,
            replies: Vec::new(),
            seat: None,
        }
    }

    pub const fn is_over(&self) -> bool {
        self.is_over
    }
}

struct OpenRoom {
    room: Room,
    claim: Claim,
    node_id: String,
    /// When the write that gets no answer is given up.
    timeout: Option<u64>,
}

struct Node {
    membership: Membership,
    rooms: BTreeMap<String, OpenRoom>,
    next_beat: u64,
    stalled: std::ops::Range<u64>,
}

pub struct Cluster {
    now: u64,
    nodes: [Node; 2],
    pub facilities: Facilities,
    /// Each state of a match that was stored after its start, and each round.
    pub stored: Vec<MatchView>,
    pub rounds: Vec<Replay>,
    /// So many of the next writes fail.
    pub failing_writes: u32,
    /// So many of the next writes are committed, and get no answer.
    pub unanswered_writes: u32,
    database_down_until: u64,
    greeting: Greeting,
    database: Database,
    runtime: Runtime,
    _folder: TempDir,
}

impl Cluster {
    pub fn new(is_rated: bool) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("server.sqlite").display().to_string();
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .unwrap();
        let database = runtime
            .block_on(Database::open(&path, IfMissing::Create))
            .unwrap();
        let mut sql = String::from("BEGIN;");
        for Player { id, name, .. } in (0..10).map(player) {
            sql += &format!(
                "INSERT INTO players VALUES ('{id}', '{name}', 1500, 350, 0.06, {START});"
            );
        }
        if is_rated {
            sql += "INSERT INTO queue VALUES ('p0', 0, 0, 'friday', 0), ('p1', 0, 0, 'friday', 0);";
        }
        super::site::run_sql(&path, &(sql + "COMMIT;"));
        let node = |address: &str| Node {
            membership: Membership::new(address.into()),
            rooms: BTreeMap::new(),
            next_beat: 0,
            stalled: 0..0,
        };
        Self {
            now: START,
            nodes: [node("first"), node("second")],
            facilities: facilities(),
            stored: Vec::new(),
            rounds: Vec::new(),
            failing_writes: 0,
            unanswered_writes: 0,
            database_down_until: 0,
            greeting: runtime.block_on(database.greeting()).unwrap(),
            database,
            runtime,
            _folder: folder,
        }
    }

    /// Stops a node, as a paused virtual machine is stopped.
    pub fn stall(&mut self, node: usize, millis: u64) {
        let stalled = &mut self.nodes[node].stalled;
        *stalled = self.now..stalled.end.max(self.now + millis);
    }

    pub const fn stop_database(&mut self, millis: u64) {
        self.database_down_until = self.now + millis;
    }

    const fn is_database_up(&self) -> bool {
        self.now >= self.database_down_until
    }

    fn is_running(&self, node: usize) -> bool {
        !self.nodes[node].stalled.contains(&self.now)
    }

    /// The nodes that have a room open.
    pub fn homes_of(&self, room: &str) -> Vec<usize> {
        (0..2)
            .filter(|&node| self.nodes[node].rooms.contains_key(room))
            .collect()
    }

    pub fn stored_match(&self, id: &str) -> MatchView {
        self.runtime
            .block_on(self.database.whole_match(id))
            .unwrap()
            .unwrap()
    }

    pub fn stored_rating(&self, link: usize) -> i32 {
        let profile = self
            .runtime
            .block_on(self.database.profile(&player(link).id, self.now));
        profile.unwrap().unwrap().player.rating.unwrap().value
    }

    pub fn tick(&mut self, now: u64) {
        self.now = now;
        for node in 0..2 {
            if !self.is_running(node) {
                continue;
            }
            // The rooms come first, since after a stall they run before the heartbeat has told the node anything.
            let is_due = |open: &OpenRoom| now >= open.room.next_work();
            let rooms = self.nodes[node]
                .rooms
                .iter()
                .filter(|(_, open)| is_due(open));
            for name in Vec::from_iter(rooms.map(|(name, _)| name.clone())) {
                self.advance(node, &name);
            }
            if now >= self.nodes[node].next_beat {
                self.nodes[node].next_beat = now + HEARTBEAT.as_millis() as u64;
                if self.is_database_up() {
                    let beat = self.nodes[node].membership.beat(&self.database);
                    self.runtime.block_on(beat).unwrap();
                }
            }
        }
    }

    fn advance(&mut self, node: usize, name: &str) {
        let now = self.now;
        let Some(mut open) = self.nodes[node].rooms.remove(name) else {
            return;
        };
        if open.node_id != self.nodes[node].membership.node.id {
            return open.room.lose();
        }
        if open.timeout.take_if(|time| now >= *time).is_some() {
            open.room.finish_write(WriteOutcome::Unknown, now);
        }
        open.room.advance(now);
        if let Some(record) = open.room.begin_write(now) {
            match self.write(record, &open.claim) {
                Some(WriteOutcome::RoomLost) => {
                    return open.room.finish_write(WriteOutcome::RoomLost, now);
                }
                Some(outcome) => open.room.finish_write(outcome, now),
                None => open.timeout = Some(now + TIME_LIMIT),
            }
        }
        if open.room.is_deserted(now) && self.is_database_up() {
            self.runtime
                .block_on(self.database.release_room(&open.claim))
                .unwrap();
        } else {
            self.nodes[node].rooms.insert(name.into(), open);
        }
    }

    /// Gives nothing for a write that gets no answer.
    fn write(&mut self, record: Record, claim: &Claim) -> Option<WriteOutcome> {
        if !self.is_database_up() {
            return None;
        }
        if self.failing_writes > 0 {
            self.failing_writes -= 1;
            return Some(WriteOutcome::Unknown);
        }
        let outcome = self
            .runtime
            .block_on(self.database.store(record, claim, self.now))
            .unwrap();
        if let WriteOutcome::Stored(Record::Match(view, round)) = &outcome
            && view.progress != Progress::Playing
            && self.stored.last() != Some(view)
        {
            self.stored.push(view.clone());
            self.rounds.extend(round.as_deref().cloned());
        }
        if self.unanswered_writes > 0 {
            self.unanswered_writes -= 1;
            return None;
        }
        Some(outcome)
    }

    /// Whether the nodes that a session's messages go through are running.
    pub fn is_listening(&self, session: &Session) -> bool {
        let home = session.seat.as_ref().map_or(session.node, |seat| seat.home);
        !session.is_over && self.is_running(session.node) && self.is_running(home)
    }

    /// Does something to a session's room, if the room is still open.
    fn in_room(&mut self, session: &Session, act: impl FnOnce(&mut Room, &str, &Outlet, u64)) {
        if let Some((name, seat)) = session.room.as_ref().zip(session.seat.as_ref())
            && let Some(open) = self.nodes[seat.home].rooms.get_mut(name.as_str())
        {
            act(
                &mut open.room,
                &player(session.link).id,
                &seat.outlet,
                self.now,
            );
            self.advance(seat.home, name.as_str());
        }
    }

    pub fn hang_up(&mut self, session: &mut Session) {
        self.in_room(session, Room::hang_up);
        session.seat = None;
        session.is_over = true;
    }

    pub fn replies_to(&mut self, session: &mut Session) -> Vec<String> {
        if !self.is_listening(session) {
            let stalled_for = self.now - self.nodes[session.node].stalled.start;
            let is_home_running = session
                .seat
                .as_ref()
                .is_some_and(|seat| self.is_running(seat.home));
            if is_home_running && stalled_for > 300 && stalled_for.is_multiple_of(100) {
                self.in_room(session, Room::excuse_relayed);
            }
            return Vec::new();
        }
        if session.seat.is_some() && self.now > session.heard_at + LONGEST_SILENCE {
            session.seat = None;
            session.replies.push(Reply::Closed(Refusal::TooSlow));
        }
        if !session.is_greeted {
            session.is_greeted = true;
            session.replies.push(Reply::Greeting(self.greeting.clone()));
        }
        let mut texts = Vec::from_iter(session.replies.drain(..).map(|reply| to_json(&reply)));
        while let Some(seat) = &mut session.seat
            && let Ok(text) = seat.news.try_recv()
        {
            texts.push(text.to_string());
        }
        texts
    }

    pub fn serve(&mut self, session: &mut Session, request: Request) {
        let now = self.now;
        let me = player(session.link);
        session.heard_at = now;
        match request {
            Request::Hello(hello) => {
                if let Err(reason) = self.welcome(session, hello) {
                    session.replies.push(Reply::Closed(reason));
                }
            }
            Request::Match(_) | Request::RunEnd(_) | Request::Run(_) if !self.is_database_up() => {
                session.replies.push(Reply::Refused(Refusal::Database));
            }
            Request::Match(id) => {
                let view = self
                    .runtime
                    .block_on(self.database.whole_match(&id))
                    .unwrap();
                session.replies.push(Reply::Match(id, view));
            }
            Request::RunEnd(zero) => {
                let end = self
                    .runtime
                    .block_on(self.database.run_end(&me.id, zero))
                    .unwrap();
                session.replies.push(Reply::RunEnd(zero, end));
            }
            Request::Run(request) => {
                let beginning =
                    self.database
                        .begin_run(request, me.id, (self.facilities.seeds)(), now);
                let run = self.runtime.block_on(beginning).unwrap().unwrap();
                self.in_room(session, |room, _, _, now| room.start_run(run, now));
            }
            request => {
                match &request {
                    Request::Ping(sent) => session.replies.push(Reply::Pong { sent: *sent, now }),
                    Request::Rename(name) => {
                        let name = name.clone();
                        session.replies.push(Reply::Renamed(Player { name, ..me }));
                    }
                    _ => {}
                }
                self.in_room(session, |room, id, outlet, now| {
                    room.hear(id, outlet, request, now)
                });
            }
        }
    }

    fn welcome(&mut self, session: &mut Session, hello: Hello) -> Result<(), Refusal> {
        let token = format!("{}{}", "wm".repeat(15), 20 + session.link);
        let mut is_new_room = false;
        if let Some(name) = &session.room {
            let home = match self.find_home(name, session.node)? {
                Some(home) => home,
                None => {
                    is_new_room = self.open_room(name, session.node, !hello.needs_existing_room)?;
                    session.node
                }
            };
            let room = &self.nodes[home].rooms[name.as_str()].room;
            if !self.is_database_up() && room.recognise(&token).is_none() {
                return Err(Refusal::Database);
            }
            let (outlet, news) = mpsc::channel(1024);
            session.seat = Some(Seat { home, outlet, news });
        } else if !self.is_database_up() {
            return Err(Refusal::Database);
        }
        let mut me = player(session.link);
        me.bot_level = hello.bot_level;
        session.replies.push(Reply::Welcome {
            player: me.clone(),
            token: hello.token.is_none().then(|| token.clone()),
            now: self.now,
            is_new_room,
        });
        self.in_room(session, |room, _, outlet, now| {
            let visitor = Visitor {
                player: me,
                token_hash: token,
                outlet: outlet.clone(),
                options: hello.options,
            };
            room.join(visitor, now);
        });
        Ok(())
    }

    fn find_home(&self, room: &RoomName, asked: usize) -> Result<Option<usize>, Refusal> {
        let homes = self.homes_of(room.as_str());
        if homes.contains(&asked) {
            return Ok(Some(asked));
        }
        let other = 1 - asked;
        let can_pass_on = homes.contains(&other) && self.is_running(other);
        if !self.is_database_up() {
            return can_pass_on.then_some(Some(other)).ok_or(Refusal::Database);
        }
        match self.runtime.block_on(self.database.owner_of(room)).unwrap() {
            None => Ok(None),
            Some(_) => can_pass_on.then_some(Some(other)).ok_or(Refusal::Busy),
        }
    }

    /// True unless it is a quick match's room.
    fn open_room(&mut self, name: &RoomName, node: usize, may_make: bool) -> Result<bool, Refusal> {
        let node_id = self.nodes[node].membership.node.id.clone();
        // This fails for a node that has been taken for dead and does not know it yet.
        let claiming = self
            .runtime
            .block_on(self.database.claim_room(name, &node_id, may_make));
        let ClaimOutcome::Won(claim, pairing) = claiming.map_err(|_| Refusal::Database)? else {
            return Err(Refusal::NoSuchRoom);
        };
        let is_new = pairing.is_empty();
        let open = OpenRoom {
            room: Room::new(self.facilities.clone(), pairing, self.now),
            claim,
            node_id,
            timeout: None,
        };
        self.nodes[node].rooms.insert(name.as_str().into(), open);
        Ok(is_new)
    }
}
