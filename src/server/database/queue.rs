//! Pairs the players who are waiting for a quick match, even if they are connected to different nodes.

use sqlx::{AnyConnection, query, query_scalar};

use crate::{
    protocol::{RoomName, random_code},
    server::Database,
};

/// A queued player can be paired only if their node has refreshed their row within this many milliseconds. Otherwise
/// they have probably gone.
const FRESH_MS: u64 = 2500;
/// How long a player's row stays in the queue after its last refresh, in milliseconds.
pub(super) const ROW_LIFETIME_MS: i64 = 60_000;
/// The largest difference in rating with which two players are paired straight away.
const INITIAL_RATING_GAP: f64 = 200.0;
/// How much the allowed difference in rating grows for each second that the opponent has waited.
const RATING_GAP_PER_SECOND: f64 = 100.0;
const ROOM_NAME_LENGTH: usize = 10;

impl Database {
    /// Takes a player out of the queue. If they have already been paired, their row stays so that the match's room can
    /// find it, unless `is_seeking_again` says that they want a new opponent.
    pub async fn leave_queue(&self, player: &str, is_seeking_again: bool) -> sqlx::Result<()> {
        let sql = "DELETE FROM queue WHERE player = $1 AND (room IS NULL OR $2 = 1)";
        query(sql)
            .bind(player)
            .bind(i64::from(is_seeking_again))
            .execute(&self.0)
            .await
            .map(drop)
    }

    /// Adds a player to the queue or refreshes their row, and tries to pair them. Returns their room once they have an
    /// opponent. The player's node calls this once a second.
    pub async fn seek(&self, player: &str, now: u64) -> sqlx::Result<Option<RoomName>> {
        let sql = "INSERT INTO queue (player, since, seen_at) VALUES ($1, $2, $2) ON CONFLICT (player) DO UPDATE SET seen_at = $2 RETURNING room";
        let rooms: Vec<Option<String>> = query_scalar(sql)
            .bind(player)
            .bind(now as i64)
            .fetch_all(&self.0)
            .await?;
        // The row already names a room if another player's search has paired the two.
        if let [Some(room)] = &rooms[..] {
            return Ok(RoomName::parse(room));
        }
        let sql = "SELECT player FROM queue JOIN players AS other ON other.id = player JOIN players AS own ON own.id = $1
                   WHERE player <> $1 AND room IS NULL AND seen_at > $2 AND ABS(other.rating - own.rating) <= $3 + $4 * ($5 - since)
                   ORDER BY ABS(other.rating - own.rating), since LIMIT 1";
        let nearest = query_scalar(sql)
            .bind(player)
            .bind((now - FRESH_MS) as i64)
            .bind(INITIAL_RATING_GAP)
            .bind(RATING_GAP_PER_SECOND / 1000.0)
            .bind(now as i64);
        let Some(opponent): Option<String> = nearest.fetch_optional(&self.0).await? else {
            return Ok(None);
        };
        self.pair(player, &opponent).await
    }

    /// Assigns two queued players to a new room, and returns its name. Returns `None` if either player has been
    /// paired with somebody else in the meantime.
    async fn pair(&self, player: &str, opponent: &str) -> sqlx::Result<Option<RoomName>> {
        let room = random_code(ROOM_NAME_LENGTH);
        let mut transaction = self.0.begin().await?;
        // Every node locks the two rows in the order of their ids, so that two nodes cannot deadlock.
        for id in [player.min(opponent), player.max(opponent)] {
            let updated = query("UPDATE queue SET room = $1 WHERE player = $2 AND room IS NULL")
                .bind(&room)
                .bind(id)
                .execute(&mut *transaction)
                .await?;
            if updated.rows_affected() == 0 {
                return Ok(None);
            }
        }
        transaction.commit().await?;
        Ok(RoomName::parse(&room))
    }
}

/// Returns the ids of the two players who were paired for a room, or an empty list if the room is not for a quick
/// match. Each pairing is returned only once, so that a player who reconnects after the match does not start it again.
pub(super) async fn take_pairing(
    transaction: &mut AnyConnection,
    room: &RoomName,
) -> sqlx::Result<Vec<String>> {
    let sql = "UPDATE queue SET is_opened = 1 WHERE room = $1 AND is_opened = 0 RETURNING player";
    let mut players: Vec<String> = query_scalar(sql)
        .bind(room.as_str())
        .fetch_all(transaction)
        .await?;
    // If one of the two players is already looking for another opponent, the pairing is cancelled.
    if players.len() != 2 {
        players.clear();
    }
    Ok(players)
}
