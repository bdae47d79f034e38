//! Stored replays: rounds, runs and uploads.

use sqlx::{query, query_as, query_scalar};

use super::is_id;
use crate::{protocol::random_code, replay::Replay, server::Database};

/// About the size of a round's replay.
const PROBE_BYTES: usize = 16 * 1024;

/// A shared replay as it is stored.
pub struct Upload {
    pub body: String,
    /// The id of the round or run that it is a copy of.
    copy_of: Option<String>,
}

impl Upload {
    /// Takes out the names that a server gave the replay, so that they end with their players.
    pub fn of(mut replay: Replay) -> Self {
        let is_a_round = replay.setup.relayed.is_some();
        let is_a_run = replay.logs.len() == 1 && !replay.setup.is_scripted;
        let mut copy_of = None;
        if is_a_round || is_a_run {
            replay.metadata.names.clear();
            copy_of = replay.metadata.id.clone().filter(|id| is_id(id));
        }
        Self {
            body: replay.to_json(),
            copy_of,
        }
    }
}

pub struct StoredReplay {
    pub body: String,
    /// The names that its players have now, if the server knows who they were.
    pub names: Vec<String>,
    /// The id of the round or run that those names belong to.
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

    /// The names of the players of a round or a run.
    async fn names_in(&self, replay: &str) -> sqlx::Result<Vec<String>> {
        let sql = "SELECT match_id, name FROM replays LEFT JOIN players ON players.id = player
                   WHERE replays.id = $1 AND is_upload = 0";
        let row: Option<(Option<String>, Option<String>)> =
            query_as(sql).bind(replay).fetch_optional(&self.0).await?;
        Ok(match row {
            Some((Some(match_id), _)) => {
                let view = self.whole_match(&match_id).await?;
                let seats = view.into_iter().flat_map(|view| view.seats);
                seats.map(|seat| seat.player.name).collect()
            }
            Some((None, Some(runner))) => vec![runner],
            _ => Vec::new(),
        })
    }

    /// Removes an upload, or a run with its entry.
    pub(super) async fn remove_replay(&self, id: &str) -> sqlx::Result<bool> {
        let removed = query("DELETE FROM replays WHERE id = $1 AND match_id IS NULL")
            .bind(id)
            .execute(&self.0)
            .await?;
        Ok(removed.rows_affected() > 0)
    }

    /// Writes and deletes a replay's worth of text, which fails if the database is full or read-only.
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

    /// Finishes the second migration. It goes on from where it was if it is interrupted.
    pub(super) async fn take_names_out_of_older_uploads(&self) -> sqlx::Result<()> {
        let ids: Vec<String> = query_scalar("SELECT id FROM uploads_with_names")
            .fetch_all(&self.0)
            .await?;
        for id in ids {
            if let Some(stored) = self.replay(&id).await?
                && let Ok((replay, _)) = Replay::parse(stored.body.as_bytes())
            {
                let upload = Upload::of(replay);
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
