//! Receives the replays that players share, and prepares stored replays for download.

use std::{net::IpAddr, time::Duration};

use super::{ServerNode, database::Upload};
use crate::{
    protocol::{MAX_UPLOAD_BYTES, RecordsReply, Refusal, Reply, random_code},
    replay::Replay,
};

/// The longest play time of an uploaded replay, in milliseconds. Without this limit, a file of a few bytes could
/// describe a day of play, which takes too long to verify.
const MAX_UPLOAD_PLAY_MS: u32 = 60 * 60 * 1000;
const UPLOAD_ID_LENGTH: usize = 12;
/// How long a request waits for other replays to be processed, before it is refused.
const REPLAY_WORK_TIMEOUT: Duration = Duration::from_secs(5);

/// The parts of a replay that a client has uploaded so far.
#[derive(Default)]
pub(super) struct PartialUpload {
    text: String,
}

impl PartialUpload {
    /// Adds one part of the upload. After the last part, it checks and stores the replay, and returns the reply that
    /// gives the replay's id.
    pub async fn add(
        &mut self,
        part: &str,
        is_last: bool,
        node: &ServerNode,
        player: &str,
        address: IpAddr,
    ) -> Result<Option<Reply>, Refusal> {
        // The rate limit is charged for the first part, so that an address cannot fill the server's memory with uploads
        // that it never finishes.
        if self.text.is_empty() && node.limits.uploads.check(address).is_err() {
            return Ok(Some(Reply::closed(Refusal::TooManyUploads)));
        }
        if self.text.len() + part.len() > MAX_UPLOAD_BYTES {
            return Ok(Some(Reply::closed(Refusal::BadReplay)));
        }
        self.text += part;
        if !is_last {
            return Ok(None);
        }
        let text = std::mem::take(&mut self.text);
        let upload = node.run_blocking(move || check_upload(&text)).await??;
        let id = random_code(UPLOAD_ID_LENGTH);
        node.database
            .run("store a replay", |db| db.add_upload(&id, player, &upload))
            .await?;
        Ok(Some(RecordsReply::Shared(id).into()))
    }
}

/// Parses an uploaded replay, and converts it to the form in which it is stored. Fails if the replay is too long or too
/// large, or if it is an online round that does not pass verification.
fn check_upload(text: &str) -> Result<Upload, Refusal> {
    let (replay, _) = Replay::parse(text.as_bytes()).map_err(|_| Refusal::BadReplay)?;
    if replay.nominal_end() > MAX_UPLOAD_PLAY_MS {
        return Err(Refusal::BadReplay);
    }
    let is_online_round = replay.setup.relayed.is_some();
    if is_online_round && replay.verify().is_err() {
        return Err(Refusal::BadReplay);
    }
    // A replay is stored with every default value written out, which can make it many times larger than the upload. So
    // its size is checked again.
    let upload = Upload::from_replay(replay);
    if upload.body.len() > MAX_UPLOAD_BYTES {
        return Err(Refusal::BadReplay);
    }
    Ok(upload)
}

impl ServerNode {
    /// Returns a stored replay as JSON, with its players' current names. `reader` is the id of the player who asks, and
    /// is empty for an HTTP request. Fails if the replay would show the reader the pieces of today's daily challenge
    /// before their first try.
    pub(super) async fn replay(&self, id: &str, reader: &str) -> Result<String, Refusal> {
        let stored = self
            .database
            .run("read a replay", |db| db.replay(id))
            .await?;
        let stored = stored.ok_or(Refusal::NotFound)?;
        let named = self.run_blocking(move || {
            let (mut replay, _) = Replay::parse(stored.body.as_bytes()).ok()?;
            if !stored.names.is_empty() {
                replay.metadata.names = stored.names;
                replay.metadata.id = Some(stored.original);
            }
            Some((replay.setup.seed, replay.to_json()))
        });
        let (seed, text) = named.await?.ok_or(Refusal::BadReplay)?;
        let spoiling = self.database.run("read the day's seed", |db| {
            db.spoils_daily(seed, reader, self.now())
        });
        if spoiling.await? {
            return Err(Refusal::DailyNotTried);
        }
        Ok(text)
    }

    /// Runs slow work on a replay in a separate thread, so that it delays no room. Only one such job runs at a time.
    async fn run_blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let _permit = tokio::time::timeout(REPLAY_WORK_TIMEOUT, self.limits.replay_work.acquire())
            .await
            .map_err(|_| Refusal::Busy)?;
        tokio::task::spawn_blocking(work)
            .await
            .map_err(|_| Refusal::BadReplay)
    }
}
