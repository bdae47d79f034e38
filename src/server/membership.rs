//! Keeps this node (server process) registered in the database by writing heartbeats, and removes other nodes whose
//! heartbeats have stopped.

use std::{collections::HashMap, time::Duration};

use super::{Database, NodeRecord};
use crate::protocol::random_code;

/// How often a node (one server process) shows that it is alive, by raising a counter in the database.
pub const HEARTBEAT: Duration = Duration::from_secs(2);
/// A node (one server process) is declared dead if it writes no heartbeat while another node writes this many.
///
/// Counting heartbeats instead of seconds keeps a database outage from making nodes look dead. During an outage no node
/// can write, so the count stands still.
const MAX_MISSED_BEATS: u32 = 8;
const NODE_ID_LENGTH: usize = 16;
const NODE_SECRET_LENGTH: usize = 32;

/// Another node (server process) that uses the same database.
struct PeerNode {
    record: NodeRecord,
    /// How many heartbeats in a row this server process has written to the database without seeing a new heartbeat from
    /// this peer.
    missed_beats: u32,
}

/// The database registration of this node (server process), and what it knows about the other nodes.
pub struct Membership {
    /// The database record of this node (server process). If the other nodes declare it dead, it loses its rooms and
    /// starts again with a new id.
    pub node: NodeRecord,
    is_registered: bool,
    /// The other nodes (server processes), by their ids.
    peers: HashMap<String, PeerNode>,
}

impl Membership {
    /// Creates the state of a node (server process) that is not yet registered in the database. `address` is the host
    /// and port at which other nodes can reach it.
    pub fn new(address: String) -> Self {
        Self {
            node: NodeRecord {
                id: random_code(NODE_ID_LENGTH),
                address,
                secret: random_code(NODE_SECRET_LENGTH),
                beats: 0,
            },
            is_registered: false,
            peers: HashMap::new(),
        }
    }

    pub fn peers(&self) -> Vec<NodeRecord> {
        self.peers
            .values()
            .map(|peer| peer.record.clone())
            .collect()
    }

    /// Writes the heartbeat of this node (server process) to the database, and registers the node if it is not there.
    /// It also removes the nodes that have died, and cancels their unfinished matches.
    pub async fn beat(&mut self, database: &Database) -> sqlx::Result<()> {
        let was_declared_dead = self.is_registered && !database.heartbeat(&self.node.id).await?;
        if was_declared_dead {
            tracing::error!(
                "the other nodes have taken this one for dead, so it has lost its rooms"
            );
            self.node.id = random_code(NODE_ID_LENGTH);
            self.is_registered = false;
        }
        self.check_peers(database).await?;
        if !self.is_registered {
            database.register_node(&self.node).await?;
            self.is_registered = true;
        }
        void_lost_matches(database).await
    }

    /// Counts each other node's missed heartbeats, and removes a node that has missed too many.
    async fn check_peers(&mut self, database: &Database) -> sqlx::Result<()> {
        let mut peers = HashMap::new();
        for peer in database.nodes().await? {
            if peer.id == self.node.id {
                continue;
            }
            let missed_beats = match self.peers.get(&peer.id) {
                Some(known) if known.record.beats == peer.beats => known.missed_beats + 1,
                _ => 0,
            };
            if missed_beats < MAX_MISSED_BEATS {
                peers.insert(
                    peer.id.clone(),
                    PeerNode {
                        record: peer,
                        missed_beats,
                    },
                );
                continue;
            }
            let was_removed = database.remove_node(&peer).await?;
            if was_removed {
                tracing::warn!(
                    "the node at {} has died, and its rooms are lost",
                    peer.address
                );
            }
        }
        self.peers = peers;
        Ok(())
    }

    /// Removes a node (one server process) from the database as it shuts down, and cancels its unfinished matches.
    pub async fn deregister(node: NodeRecord, database: &Database) -> sqlx::Result<()> {
        // `remove_node` does nothing if the database shows more heartbeats than the `beats` of the record that it is
        // given. The count in our own record is never updated, so pass the largest possible count to make sure of the
        // removal.
        let record = NodeRecord {
            beats: i64::MAX,
            ..node
        };
        database.remove_node(&record).await?;
        void_lost_matches(database).await
    }
}

async fn void_lost_matches(database: &Database) -> sqlx::Result<()> {
    for (id, room) in database.void_lost_matches().await? {
        tracing::warn!(room, r#match = id, "the match is void: its room was lost");
    }
    Ok(())
}
