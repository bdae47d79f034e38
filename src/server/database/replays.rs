//! Stores and reads replays: the rounds of matches, leaderboard runs, and the replays that players upload.

use sqlx::{query, query_as, query_scalar};

use super::is_id;
use crate::{protocol::random_code, replay::Replay, server::Database};

/// The size of the health check's test write, which is about the size of one round's replay.
const PROBE_BYTES: usize = 16 * 1024;

/// A replay that a player has shared, in the form in which it is stored.
pub struct Upload {
    pub body: String,
    /// The replay id that is written in the uploaded file, if any. This server may have its own replay with that id,
    /// from a match or a leaderboard run. In that case the upload is shown with the player names from the server's
    /// replay.
    copy_of: Option<String>,
}

impl Upload {
    /// Prepares an uploaded replay for storing. If it is of an online round or a solo game, the players' names are
    /// removed, and are looked up again whenever the replay is read. This way, deleting a player also removes their
    /// name from uploaded replays.
    pub fn from_replay(mut replay: Replay) -> Self {
        let is_online_round = replay.setup.relayed.is_some();
        let is_solo_game = replay.logs.len() == 1 && !replay.setup.is_imported;
        let mut copy_of = None;
        if is_online_round || is_solo_game {
            replay.metadata.names.clear();
            copy_of = replay.metadata.id.clone().filter(|id| is_id(id));
        }
        Self {
            body: replay.to_json(),
            copy_of,
        }
    }
}

/// A replay as it is read from the database.
pub struct StoredReplay {
    pub body: String,
    /// The current names of the replay's players. The list is empty if the server does not know who played.
    pub names: Vec<String>,
    /// The id of the original replay. This is normally the replay's own id. For an uploaded copy of a match's round or
    /// a leaderboard run, it is the id of the replay that was copied.
    pub original: String,
}

impl Database {
    pub async fn add_upload(&self, id: &str, player: &str, upload: &Upload) -> sqlx::Result<()> {
        query(
            "INSERT INTO replays (id, player, is_upload, body, copy_of) VALUES ($1, $2, 1, $3, $4)",
        )
        .bind(id)
        .bind(player)
        .bind(&upload.body)
        .bind(upload.copy_of.as_deref())
        .execute(&self.0)
        .await
        .map(drop)
    }

    pub async fn replay(&self, id: &str) -> sqlx::Result<Option<StoredReplay>> {
        if !is_id(id) {
            return Ok(None);
        }
        let sql = "SELECT body, COALESCE(copy_of, id) FROM replays WHERE id = $1";
        let row: Option<(String, String)> = query_as(sql).bind(id).fetch_optional(&self.0).await?;
        let Some((body, original)) = row else {
            return Ok(None);
        };
        Ok(Some(StoredReplay {
            body,
            names: self.names_in(&original).await?,
            original,
        }))
    }

    /// Returns the current names of the players in the stored replay with this id. The list is empty unless the replay
    /// is of a match's round or a leaderboard run.
    async fn names_in(&self, replay: &str) -> sqlx::Result<Vec<String>> {
        let sql = "SELECT match_id, name FROM replays LEFT JOIN players ON players.id = player
                   WHERE replays.id = $1 AND is_upload = 0";
        let row: Option<(Option<String>, Option<String>)> =
            query_as(sql).bind(replay).fetch_optional(&self.0).await?;
        Ok(match row {
            Some((Some(match_id), _)) => {
                let view = self.find_match(&match_id).await?;
                let seats = view.into_iter().flat_map(|view| view.seats);
                seats.map(|seat| seat.player.name).collect()
            }
            Some((None, Some(runner))) => vec![runner],
            _ => Vec::new(),
        })
    }

    /// Deletes an uploaded replay, or a run's replay with its leaderboard entry. Returns whether there was one. A
    /// match's rounds cannot be deleted.
    pub(super) async fn remove_replay(&self, id: &str) -> sqlx::Result<bool> {
        let removed = query("DELETE FROM replays WHERE id = $1 AND match_id IS NULL")
            .bind(id)
            .execute(&self.0)
            .await?;
        Ok(removed.rows_affected() > 0)
    }

    /// Tests the database for the health check, by writing a dummy replay and deleting it again. This fails if the
    /// database is full or read-only.
    pub async fn probe(&self) -> sqlx::Result<()> {
        let id = random_code(32);
        // The text is random so that the database cannot compress it away.
        let body = random_code(PROBE_BYTES);
        let mut transaction = self.0.begin().await?;
        query("INSERT INTO replays (id, is_upload, body) VALUES ($1, 1, $2)")
            .bind(&id)
            .bind(body)
            .execute(&mut *transaction)
            .await?;
        query("DELETE FROM replays WHERE id = $1")
            .bind(&id)
            .execute(&mut *transaction)
            .await?;
        transaction.commit().await
    }

    /// Removes the players' names from replays that were uploaded before the database's second migration. The
    /// migration's SQL cannot do this by itself. If the work is interrupted, it continues when the server next starts.
    pub(super) async fn remove_names_from_old_uploads(&self) -> sqlx::Result<()> {
        let ids: Vec<String> = query_scalar("SELECT id FROM uploads_with_names")
            .fetch_all(&self.0)
            .await?;
        for id in ids {
            if let Some(stored) = self.replay(&id).await?
                && let Ok((replay, _)) = Replay::parse(stored.body.as_bytes())
            {
                let upload = Upload::from_replay(replay);
                query("UPDATE replays SET body = $2, copy_of = $3 WHERE id = $1")
                    .bind(&id)
                    .bind(upload.body)
                    .bind(upload.copy_of)
                    .execute(&self.0)
                    .await?;
            }
            query("DELETE FROM uploads_with_names WHERE id = $1")
                .bind(&id)
                .execute(&self.0)
                .await?;
        }
        Ok(())
    }
}
