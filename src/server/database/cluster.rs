//! Which nodes are alive, and which of them owns each room.

use sqlx::{AnyConnection, query, query_as};

use super::queue;
use crate::{
    protocol::{RoomName, random_code},
    server::Database,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NodeRecord {
    pub id: String,
    /// The host and port at which other nodes reach the node.
    pub address: String,
    /// Other nodes send this to show that they are nodes.
    pub secret: String,
    /// The node's heartbeats so far.
    pub beats: i64,
}

type NodeRow = (String, String, String, i64);

impl From<NodeRow> for NodeRecord {
    fn from((id, address, secret, beats): NodeRow) -> Self {
        Self {
            id,
            address,
            secret,
            beats,
        }
    }
}

/// A node's right to store a room's results. Once it is lost it never comes back.
#[derive(Clone, Debug)]
pub struct Claim {
    pub room: RoomName,
    pub(super) id: String,
}

pub enum ClaimOutcome {
    /// With the two players for whom the room was made, if it is a quick match's.
    Won(Claim, Vec<String>),
    /// Another node has the room.
    Taken,
    /// The room does not exist, and was not to be made.
    NoSuchRoom,
}

/// Keeps a claim from being taken away until the transaction ends. False if it is already lost.
pub(super) async fn hold(transaction: &mut AnyConnection, claim: &Claim) -> sqlx::Result<bool> {
    let held = query("UPDATE rooms SET name = name WHERE claim = $1")
        .bind(&claim.id)
        .execute(transaction)
        .await?;
    Ok(held.rows_affected() == 1)
}

impl Database {
    pub async fn enlist(&self, node: &NodeRecord) -> sqlx::Result<()> {
        query("INSERT INTO nodes VALUES ($1, $2, $3, 0) ON CONFLICT (id) DO NOTHING")
            .bind(&node.id)
            .bind(&node.address)
            .bind(&node.secret)
            .execute(&self.0)
            .await
            .map(drop)
    }

    /// False if the node has been taken for dead, and so has lost its rooms.
    pub async fn heartbeat(&self, node: &str) -> sqlx::Result<bool> {
        let beat = query("UPDATE nodes SET beats = beats + 1 WHERE id = $1")
            .bind(node)
            .execute(&self.0)
            .await?;
        Ok(beat.rows_affected() == 1)
    }

    pub async fn nodes(&self) -> sqlx::Result<Vec<NodeRecord>> {
        let rows: Vec<NodeRow> = query_as("SELECT id, address, secret, beats FROM nodes")
            .fetch_all(&self.0)
            .await?;
        Ok(rows.into_iter().map(NodeRecord::from).collect())
    }

    /// Removes a node with its rooms, unless it has had a heartbeat since its record was read.
    pub async fn retire(&self, node: &NodeRecord) -> sqlx::Result<bool> {
        let removed = query("DELETE FROM nodes WHERE id = $1 AND beats <= $2")
            .bind(&node.id)
            .bind(node.beats)
            .execute(&self.0)
            .await?;
        Ok(removed.rows_affected() == 1)
    }

    pub async fn delete_the_expired(&self, now: u64) -> sqlx::Result<()> {
        for (sql, age) in [
            ("DELETE FROM queue WHERE seen_at < $1", 60_000),
            ("DELETE FROM transfer_codes WHERE expires_at < $1", 0),
        ] {
            query(sql).bind(now as i64 - age).execute(&self.0).await?;
        }
        Ok(())
    }

    pub async fn owner_of(&self, room: &RoomName) -> sqlx::Result<Option<NodeRecord>> {
        let sql =
            "SELECT id, address, secret, beats FROM rooms JOIN nodes ON id = node WHERE name = $1";
        let row: Option<NodeRow> = query_as(sql)
            .bind(room.as_str())
            .fetch_optional(&self.0)
            .await?;
        Ok(row.map(NodeRecord::from))
    }

    /// Claims a room that this node is not running. Any earlier claim of the same node is left over
    /// from a write whose answer was lost, and is replaced.
    pub async fn claim_room(
        &self,
        room: &RoomName,
        node: &str,
        may_make: bool,
    ) -> sqlx::Result<ClaimOutcome> {
        let claim = Claim {
            room: room.clone(),
            id: random_code(16),
        };
        let mut transaction = self.0.begin().await?;
        let written = query(
            "INSERT INTO rooms VALUES ($1, $2, $3)
             ON CONFLICT (name) DO UPDATE SET claim = $3 WHERE rooms.node = $2",
        )
        .bind(room.as_str())
        .bind(node)
        .bind(&claim.id)
        .execute(&mut *transaction)
        .await?;
        if written.rows_affected() == 0 {
            return Ok(ClaimOutcome::Taken);
        }
        let pairing = queue::take_pairing(&mut transaction, room).await?;
        if pairing.is_empty() && !may_make {
            return Ok(ClaimOutcome::NoSuchRoom);
        }
        transaction.commit().await?;
        Ok(ClaimOutcome::Won(claim, pairing))
    }

    pub async fn release_room(&self, claim: &Claim) -> sqlx::Result<()> {
        query("DELETE FROM rooms WHERE claim = $1")
            .bind(&claim.id)
            .execute(&self.0)
            .await
            .map(drop)
    }
}
