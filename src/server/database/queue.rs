//! Pairs the players who are waiting for a quick match, even if they are connected to different server processes.

use sqlx::{AnyConnection, query, query_scalar};

use crate::{
    protocol::{RoomName, random_code},
    server::Database,
};

/// The server regularly refreshes the row of each player in the matchmaking queue. A player can be paired only if their
/// row was refreshed within this many milliseconds. Otherwise they have probably gone.
const FRESH_MS: u64 = 2500;
/// How long a player's row stays in the queue after its last refresh, in milliseconds.
pub(super) const ROW_LIFETIME_MS: i64 = 60_000;
/// The largest difference in rating with which two players are paired straight away.
const INITIAL_RATING_GAP: f64 = 200.0;
/// Matchmaking pairs two players only if their ratings are close. The allowed difference grows by this much for each
/// second that the candidate opponent has been in the queue.
const RATING_GAP_PER_SECOND: f64 = 100.0;
const ROOM_NAME_LENGTH: usize = 10;

impl Database {
    /// Takes a player out of the matchmaking queue.
    ///
    /// If the player has already been paired, their row is kept, because the match's room reads it to learn who is
    /// playing. Set `is_seeking_again` to delete the row even then, when the player wants a new opponent.
    pub async fn leave_queue(&self, player: &str, is_seeking_again: bool) -> sqlx::Result<()> {
        let sql = "DELETE FROM queue WHERE player = $1 AND (room IS NULL OR $2 = 1)";
        query(sql)
            .bind(player)
            .bind(i64::from(is_seeking_again))
            .execute(&self.0)
            .await
            .map(drop)
    }

    /// Adds a player to the matchmaking queue, or refreshes their row in it, and tries to find them an opponent.
    /// Returns the match's room once they have one. The server calls this once a second for each waiting player.
    pub async fn seek(&self, player: &str, now: u64) -> sqlx::Result<Option<RoomName>> {
        let sql = "INSERT INTO queue (player, since, seen_at) VALUES ($1, $2, $2) ON CONFLICT (player) DO UPDATE SET seen_at = $2 RETURNING room";
        let rooms: Vec<Option<String>> = query_scalar(sql)
            .bind(player)
            .bind(now as i64)
            .fetch_all(&self.0)
            .await?;
        // Another player's search may already have picked this player as an opponent. In that case this player's row in
        // the queue names the room for their match.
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
        // Every server process locks the two players' rows in the order of their ids, so that two processes cannot
        // deadlock.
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
    // A player who starts looking for another opponent is no longer listed for this room. So unless both players were
    // found, the pairing is cancelled.
    if players.len() != 2 {
        players.clear();
    }
    Ok(players)
}
