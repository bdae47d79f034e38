//! Simulates two server nodes (processes) that share an SQLite database. Tests control the clock, and can stall a node
//! or make the database fail.
//!
//! The rooms, the heartbeats and the queries are the server's real code. This module replaces only the server's sockets
//! and tasks, which `nodes.rs` tests in real processes.

mod session;

use std::{collections::BTreeMap, sync::Arc};

use minofall::internals::{
    BotTiming, Replay,
    protocol::{Greeting, MatchProgress, MatchView, OnlinePlayer, Rating},
    server::{
        Claim, Database, HEARTBEAT, IfMissing, Membership, Metrics, Record, Room, RoomServices,
        WriteOutcome,
    },
};
use tempfile::TempDir;
use tokio::{runtime::Runtime, sync::Semaphore};

pub use session::Session;

use super::network::{SEED, START, seed_after};

/// The time, in milliseconds, that a server node waits for the database to answer a write.
const WRITE_TIMEOUT: u64 = 5000;

/// Returns the account of the player who uses the network link with this index. The name has the greatest length
/// allowed, so that layout tests see the worst case.
pub fn player(link: usize) -> OnlinePlayer {
    OnlinePlayer {
        id: format!("p{link}"),
        name: format!("Wilhelmina Wu {link:02}"),
        rating: Some(Rating {
            value: 1500,
            is_provisional: true,
        }),
        bot_level: None,
    }
}

/// Returns the services for a room in a test: repeatable seeds, and bots that move deterministically.
pub fn services() -> RoomServices {
    RoomServices {
        seeds: || {
            SEED.set(seed_after(SEED.get()));
            SEED.get()
        },
        bots: Arc::new(Semaphore::new(10)),
        bot_timing: BotTiming::Blocking,
        metrics: Arc::new(Metrics::new()),
    }
}

struct OpenRoom {
    room: Room,
    claim: Claim,
    node_id: String,
    /// The time at which the room gives up on a database write that has had no answer. It is `None` if there is no such
    /// write.
    timeout: Option<u64>,
}

struct Node {
    membership: Membership,
    rooms: BTreeMap<String, OpenRoom>,
    /// The time of this server node's next heartbeat, which tells the other nodes that it is alive.
    next_heartbeat: u64,
    /// The period during which this server node is stalled and does nothing.
    stalled: std::ops::Range<u64>,
}

pub struct Cluster {
    now: u64,
    nodes: [Node; 2],
    pub services: RoomServices,
    /// The match states that the server has written to the database, in order. Only the states between rounds and at
    /// the end of a match are listed.
    pub stored: Vec<MatchView>,
    /// The replay of every round that has been stored, in order.
    pub rounds: Vec<Replay>,
    /// The number of upcoming database writes that will fail.
    pub failing_writes: u32,
    /// The number of upcoming database writes that will be committed, but whose answer will be lost.
    pub unanswered_writes: u32,
    database_down_until: u64,
    greeting: Greeting,
    database: Database,
    runtime: Runtime,
    _folder: TempDir,
}

impl Cluster {
    /// Creates the server nodes and ten players. If `is_rated` is true, the first two players have been paired for a
    /// quick match in the room "friday".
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
        for OnlinePlayer { id, name, .. } in (0..10).map(player) {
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
            next_heartbeat: 0,
            stalled: 0..0,
        };
        Self {
            now: START,
            nodes: [node("first"), node("second")],
            services: services(),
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

    /// Freezes a server node for `millis` milliseconds, as if its virtual machine were paused.
    pub fn stall(&mut self, node: usize, millis: u64) {
        let stalled = &mut self.nodes[node].stalled;
        *stalled = self.now..stalled.end.max(self.now + millis);
    }

    /// Makes the database unreachable for `millis` milliseconds.
    pub const fn stop_database(&mut self, millis: u64) {
        self.database_down_until = self.now + millis;
    }

    const fn is_database_up(&self) -> bool {
        self.now >= self.database_down_until
    }

    fn is_running(&self, node: usize) -> bool {
        !self.nodes[node].stalled.contains(&self.now)
    }

    /// Returns the server nodes that have this room open.
    pub fn homes_of(&self, room: &str) -> Vec<usize> {
        (0..2)
            .filter(|&node| self.nodes[node].rooms.contains_key(room))
            .collect()
    }

    pub fn stored_match(&self, id: &str) -> MatchView {
        self.runtime
            .block_on(self.database.find_match(id))
            .unwrap()
            .unwrap()
    }

    pub fn stored_rating(&self, link: usize) -> i32 {
        let profile = self
            .runtime
            .block_on(self.database.profile(&player(link).id, self.now));
        profile.unwrap().unwrap().player.rating.unwrap().value
    }

    /// Sets the time, and lets each running server node do the work that is due.
    pub fn tick(&mut self, now: u64) {
        self.now = now;
        for node in 0..2 {
            if !self.is_running(node) {
                continue;
            }
            // A server node learns from its heartbeat that it has been declared dead after a stall. Running its rooms
            // before the heartbeat tests the worst case, in which the node does not know that yet.
            let is_due = |open: &OpenRoom| now >= open.room.next_work();
            let rooms = self.nodes[node]
                .rooms
                .iter()
                .filter(|(_, open)| is_due(open));
            let due_rooms: Vec<String> = rooms.map(|(name, _)| name.clone()).collect();
            for name in due_rooms {
                self.advance(node, &name);
            }
            if now >= self.nodes[node].next_heartbeat {
                self.nodes[node].next_heartbeat = now + HEARTBEAT.as_millis() as u64;
                if self.is_database_up() {
                    let beat = self.nodes[node].membership.beat(&self.database);
                    self.runtime.block_on(beat).unwrap();
                }
            }
        }
    }

    /// Runs one room on a server node up to the current time, and performs the room's pending database write, if any.
    /// Closes the room if the node no longer owns it, or if everyone has left.
    fn advance(&mut self, node: usize, name: &str) {
        let now = self.now;
        let Some(mut open) = self.nodes[node].rooms.remove(name) else {
            return;
        };
        if open.node_id != self.nodes[node].membership.node.id {
            return open.room.abandon();
        }
        if open.timeout.is_some_and(|timeout| now >= timeout) {
            open.timeout = None;
            open.room.finish_write(WriteOutcome::Unknown, now);
        }
        open.room.advance(now);
        if let Some(record) = open.room.begin_write(now) {
            match self.write(record, &open.claim) {
                Some(WriteOutcome::RoomLost) => {
                    return open.room.finish_write(WriteOutcome::RoomLost, now);
                }
                Some(outcome) => open.room.finish_write(outcome, now),
                None => open.timeout = Some(now + WRITE_TIMEOUT),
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

    /// Writes a record to the database, unless the test has made the write fail. Returns `None` if the server receives
    /// no answer from the database.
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
            && view.progress != MatchProgress::Playing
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
}
