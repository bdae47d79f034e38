//! Records which nodes (server processes) are alive, and which node owns each room.

use sqlx::{AnyConnection, query, query_as};

use super::queue;
use crate::{
    protocol::{RoomName, random_code},
    server::Database,
};

/// After a long stop, many ratings may be due to leave the rating list. They go in batches, so that no query takes long.
const MAX_RATINGS_UNLISTED_AT_ONCE: i64 = 1000;

/// The database row of a node (one server process).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NodeRecord {
    pub id: String,
    /// The host and port at which other nodes (server processes) can reach this node.
    pub address: String,
    /// The secret that other nodes (server processes) send to this node, to prove that they are nodes and not clients.
    pub secret: String,
    /// The number of heartbeats that this node (server process) has written to the database so far.
    pub beats: i64,
}

/// The columns `id`, `address`, `secret` and `beats` of the `nodes` table.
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

/// The right of a node (one server process) to store the results of one room. Every write checks that the claim is
/// still in the database, so a node that has lost the room cannot store results for it. A lost claim never becomes
/// valid again.
#[derive(Clone, Debug)]
pub struct Claim {
    pub room: RoomName,
    pub(super) id: String,
}

/// The outcome when a node (one server process) tries to become the owner of a room.
pub enum ClaimOutcome {
    /// This server process now owns the room. The list holds the ids of the two paired players if the room is for a
    /// quick match, and is otherwise empty.
    Won(Claim, Vec<String>),
    /// Another node (server process) owns the room.
    Taken,
    /// The room does not exist, and the caller did not allow creating it.
    NoSuchRoom,
}

/// Locks the database row of a claim (a server process's ownership of a room), so that the room cannot be taken away
/// until the transaction ends. Returns `false` if the claim is already lost.
pub(super) async fn lock_claim(
    transaction: &mut AnyConnection,
    claim: &Claim,
) -> sqlx::Result<bool> {
    // An update that changes nothing still locks the row, in both SQLite and PostgreSQL.
    let held = query("UPDATE rooms SET name = name WHERE claim = $1")
        .bind(&claim.id)
        .execute(transaction)
        .await?;
    Ok(held.rows_affected() == 1)
}

impl Database {
    pub async fn register_node(&self, node: &NodeRecord) -> sqlx::Result<()> {
        query("INSERT INTO nodes VALUES ($1, $2, $3, 0) ON CONFLICT (id) DO NOTHING")
            .bind(&node.id)
            .bind(&node.address)
            .bind(&node.secret)
            .execute(&self.0)
            .await
            .map(drop)
    }

    /// Writes a heartbeat for the node (server process) with this id. Returns `false` if the other nodes have declared
    /// it dead and removed it, along with its rooms.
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

    /// Removes a node (one server process) and its rooms from the database, unless it has written a heartbeat since
    /// `node` was read. Returns whether the node was removed.
    pub async fn remove_node(&self, node: &NodeRecord) -> sqlx::Result<bool> {
        let removed = query("DELETE FROM nodes WHERE id = $1 AND beats <= $2")
            .bind(&node.id)
            .bind(node.beats)
            .execute(&self.0)
            .await?;
        Ok(removed.rows_affected() == 1)
    }

    /// Deletes the expired transfer codes and entries of the rating list, and the rows of players who have stopped waiting
    /// for a quick match.
    pub async fn delete_expired_rows(&self, now: u64) -> sqlx::Result<()> {
        query("DELETE FROM queue WHERE seen_at < $1")
            .bind(now as i64 - queue::ROW_LIFETIME_MS)
            .execute(&self.0)
            .await?;
        query("DELETE FROM listed_ratings WHERE player IN (SELECT player FROM listed_ratings WHERE listed_until < $1 LIMIT $2)")
            .bind(now as i64)
            .bind(MAX_RATINGS_UNLISTED_AT_ONCE)
            .execute(&self.0)
            .await?;
        query("DELETE FROM transfer_codes WHERE expires_at < $1")
            .bind(now as i64)
            .execute(&self.0)
            .await?;
        Ok(())
    }

    /// Returns the node (server process) that owns a room, or `None` if the room is not open.
    pub async fn room_owner(&self, room: &RoomName) -> sqlx::Result<Option<NodeRecord>> {
        let sql =
            "SELECT id, address, secret, beats FROM rooms JOIN nodes ON id = node WHERE name = $1";
        let row: Option<NodeRow> = query_as(sql)
            .bind(room.as_str())
            .fetch_optional(&self.0)
            .await?;
        Ok(row.map(NodeRecord::from))
    }

    /// Records a claim, which makes a node (server process) the owner of a room. `node` is the node's id, and it must
    /// not be running the room already. Unless `may_create` is set, only a room that matchmaking has arranged can be
    /// claimed.
    ///
    /// The database may already hold a claim by this same node, if an earlier call succeeded but its answer never
    /// arrived. Nothing uses that claim, so it is replaced.
    pub async fn claim_room(
        &self,
        room: &RoomName,
        node: &str,
        may_create: bool,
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
        if pairing.is_empty() && !may_create {
            return Ok(ClaimOutcome::NoSuchRoom);
        }
        transaction.commit().await?;
        Ok(ClaimOutcome::Won(claim, pairing))
    }

    /// Gives up this server process's ownership of a room, so that any server process can open the room again.
    pub async fn release_room(&self, claim: &Claim) -> sqlx::Result<()> {
        query("DELETE FROM rooms WHERE claim = $1")
            .bind(&claim.id)
            .execute(&self.0)
            .await
            .map(drop)
    }
}
