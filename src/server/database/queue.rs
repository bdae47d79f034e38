//! Pairs those who wait for a quick match, whichever nodes they are on.

use sqlx::{AnyConnection, query, query_scalar};

use crate::{
    protocol::{RoomName, random_code},
    server::Database,
};

/// A player who has not asked for this long has gone.
const FRESH: u64 = 2500;
/// Two are paired if their ratings are this close, and the gap grows with each second that one has waited.
const FIRST_GAP: f64 = 200.0;
const GAP_A_SECOND: f64 = 100.0;

impl Database {
    /// A pairing stays for its room to find, unless the player is looking for another.
    pub async fn leave_queue(&self, player: &str, starts_anew: bool) -> sqlx::Result<()> {
        let sql = "DELETE FROM queue WHERE player = $1 AND (room IS NULL OR $2 = 1)";
        query(sql)
            .bind(player)
            .bind(i64::from(starts_anew))
            .execute(&self.0)
            .await
            .map(drop)
    }

    /// Keeps a player in the queue, and gives their room once they have an opponent. It is asked each second.
    pub async fn seek(&self, player: &str, now: u64) -> sqlx::Result<Option<RoomName>> {
        let sql = "INSERT INTO queue (player, since, seen_at) VALUES ($1, $2, $2) ON CONFLICT (player) DO UPDATE SET seen_at = $2 RETURNING room";
        let rooms: Vec<Option<String>> = query_scalar(sql)
            .bind(player)
            .bind(now as i64)
            .fetch_all(&self.0)
            .await?;
        if let [Some(room)] = &rooms[..] {
            return Ok(RoomName::parse(room));
        }
        let sql = "SELECT player FROM queue JOIN players AS other ON other.id = player JOIN players AS own ON own.id = $1
                   WHERE player <> $1 AND room IS NULL AND seen_at > $2 AND ABS(other.rating - own.rating) <= $3 + $4 * ($5 - since)
                   ORDER BY ABS(other.rating - own.rating), since LIMIT 1";
        let nearest = query_scalar(sql)
            .bind(player)
            .bind((now - FRESH) as i64)
            .bind(FIRST_GAP)
            .bind(GAP_A_SECOND / 1000.0)
            .bind(now as i64);
        let Some(opponent): Option<String> = nearest.fetch_optional(&self.0).await? else {
            return Ok(None);
        };
        let (room, mut transaction) = (random_code(10), self.0.begin().await?);
        // Either may have been paired meanwhile. Taking them in one order keeps two nodes from waiting for each other.
        for id in [player.min(&opponent), player.max(&opponent)] {
            let claim = query("UPDATE queue SET room = $1 WHERE player = $2 AND room IS NULL")
                .bind(&room)
                .bind(id);
            if claim.execute(&mut *transaction).await?.rows_affected() == 0 {
                return Ok(None);
            }
        }
        transaction.commit().await?;
        Ok(RoomName::parse(&room))
    }
}

/// The two players that a quick match's room was made for. They are given only once, so that
/// coming back after the match does not open its room anew.
pub(super) async fn take_pairing(
    transaction: &mut AnyConnection,
    room: &RoomName,
) -> sqlx::Result<Vec<String>> {
    let sql = "UPDATE queue SET is_opened = 1 WHERE room = $1 AND is_opened = 0 RETURNING player";
    let mut players: Vec<String> = query_scalar(sql)
        .bind(room.as_str())
        .fetch_all(transaction)
        .await?;
    // One of the two may already be looking for another opponent.
    if players.len() != 2 {
        players.clear();
    }
    Ok(players)
}
