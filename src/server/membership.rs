//! A node's place among the nodes: its own heartbeat, and noticing that another node has died.

use std::{collections::HashMap, time::Duration};

use super::{Database, NodeRecord};
use crate::protocol::random_code;

pub const HEARTBEAT: Duration = Duration::from_secs(2);
/// A node is taken for dead once another has had this many heartbeats while it has had none.
/// No clock is compared, so an outage of the database, which stops every heartbeat, kills no node.
const MISSED_BEATS: u32 = 8;

pub struct Membership {
    /// Its id changes whenever the node has been taken for dead, and so has lost its rooms.
    pub node: NodeRecord,
    is_enlisted: bool,
    /// The other nodes by their ids, each with the heartbeats that it has missed in a row.
    peers: HashMap<String, (NodeRecord, u32)>,
}

impl Membership {
    /// `address` is where other nodes reach this one.
    pub fn new(address: String) -> Self {
        Self {
            node: NodeRecord {
                id: random_code(16),
                address,
                secret: random_code(32),
                beats: 0,
            },
            is_enlisted: false,
            peers: HashMap::new(),
        }
    }

    pub fn peers(&self) -> Vec<NodeRecord> {
        self.peers.values().map(|(peer, _)| peer.clone()).collect()
    }

    /// Shows that this node lives, removes the nodes that do not, and makes their matches void.
    pub async fn beat(&mut self, database: &Database) -> sqlx::Result<()> {
        if self.is_enlisted && !database.heartbeat(&self.node.id).await? {
            tracing::error!(
                "the other nodes have taken this one for dead, so it has lost its rooms"
            );
            self.node.id = random_code(16);
            self.is_enlisted = false;
        }
        self.watch_peers(database).await?;
        if !self.is_enlisted {
            database.enlist(&self.node).await?;
            self.is_enlisted = true;
        }
        void_lost_matches(database).await
    }

    async fn watch_peers(&mut self, database: &Database) -> sqlx::Result<()> {
        let mut peers = HashMap::new();
        for peer in database.nodes().await? {
            if peer.id == self.node.id {
                continue;
            }
            let missed = match self.peers.get(&peer.id) {
                Some((before, missed)) if before.beats == peer.beats => missed + 1,
                _ => 0,
            };
            if missed < MISSED_BEATS {
                peers.insert(peer.id.clone(), (peer, missed));
            } else if database.retire(&peer).await? {
                tracing::warn!(
                    "the node at {} has died, and its rooms are lost",
                    peer.address
                );
            }
        }
        self.peers = peers;
        Ok(())
    }

    /// Takes this node out of the database, with any match that it leaves unfinished.
    pub async fn resign(node: NodeRecord, database: &Database) -> sqlx::Result<()> {
        let whatever_its_beats = NodeRecord {
            beats: i64::MAX,
            ..node
        };
        database.retire(&whatever_its_beats).await?;
        void_lost_matches(database).await
    }
}

async fn void_lost_matches(database: &Database) -> sqlx::Result<()> {
    for (id, room) in database.void_lost_matches().await? {
        tracing::warn!(room, r#match = id, "the match is void: its room was lost");
    }
    Ok(())
}
