//! Two nodes on one SQLite database, on a simulated clock, with the faults that a server can have.
//!
//! The rooms, the heartbeats and the queries are the server's own. This module stands in only for its
//! sockets and tasks, which `nodes.rs` tests in real processes.

mod session;

use std::{collections::BTreeMap, sync::Arc};

use minofall::internals::{
    Replay, Timing,
    protocol::{Greeting, MatchView, Player, Progress, Rating},
    server::{
        Claim, Database, HEARTBEAT, IfMissing, Membership, Metrics, Record, Room, RoomServices,
        WriteOutcome,
    },
};
use tempfile::TempDir;
use tokio::{runtime::Runtime, sync::Semaphore};

pub use session::Session;

use super::network::{SEED, START, seed_after};

/// How long a node waits for a write that gets no answer.
const TIME_LIMIT: u64 = 5000;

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

pub fn facilities() -> RoomServices {
    RoomServices {
        seeds: || {
            SEED.set(seed_after(SEED.get()));
            SEED.get()
        },
        bots: Arc::new(Semaphore::new(10)),
        bot_timing: Timing::Blocking,
        metrics: Arc::new(Metrics::new()),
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
    pub facilities: RoomServices,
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
}
