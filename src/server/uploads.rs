//! Takes shared replays in, and gives stored replays out.

use std::{net::IpAddr, time::Duration};

use super::{Node, database::Upload};
use crate::{
    protocol::{MAX_UPLOAD_BYTES, RecordsReply, Refusal, Reply, random_code},
    replay::Replay,
};

/// A file of a few bytes can ask for a day of play, which takes too long to verify.
const LONGEST_UPLOAD: u32 = 60 * 60 * 1000;

/// The parts of a replay that a client has sent so far.
#[derive(Default)]
pub(super) struct PartialUpload(String);

impl PartialUpload {
    pub async fn add(
        &mut self,
        part: &str,
        is_last: bool,
        node: &Node,
        player: &str,
        address: IpAddr,
    ) -> Result<Option<Reply>, Refusal> {
        // The first part is the one that counts, so that no address can fill the memory with unfinished ones.
        if self.0.is_empty() && node.limits.uploads.check(address).is_err() {
            return Ok(Some(Reply::closed(Refusal::TooManyUploads)));
        }
        if self.0.len() + part.len() > MAX_UPLOAD_BYTES {
            return Ok(Some(Reply::closed(Refusal::BadReplay)));
        }
        self.0 += part;
        if !is_last {
            return Ok(None);
        }
        let text = std::mem::take(&mut self.0);
        let upload = node.run_blocking(move || checked(&text)).await??;
        let id = random_code(12);
        node.database
            .run("store a replay", |db| db.add_upload(&id, player, &upload))
            .await?;
        Ok(Some(RecordsReply::Shared(id).into()))
    }
}

fn checked(text: &str) -> Result<Upload, Refusal> {
    let (replay, _) = Replay::parse(text.as_bytes()).map_err(|_| Refusal::BadReplay)?;
    let is_sound = replay.nominal_end() <= LONGEST_UPLOAD
        && (replay.setup.relayed.is_none() || replay.verify().is_ok());
    if !is_sound {
        return Err(Refusal::BadReplay);
    }
    // A replay is stored with every default written out, which can make it many times as large as it came.
    let upload = Upload::of(replay);
    if upload.body.len() > MAX_UPLOAD_BYTES {
        return Err(Refusal::BadReplay);
    }
    Ok(upload)
}

impl Node {
    /// A stored replay's file, with the names that its players have now. `reader` is the id of the
    /// player who asks, and is empty over HTTP.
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

    /// Does long work where no room waits for it.
    async fn run_blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let _turn = tokio::time::timeout(Duration::from_secs(5), self.limits.heavy_work.acquire())
            .await
            .map_err(|_| Refusal::Busy)?;
        tokio::task::spawn_blocking(work)
            .await
            .map_err(|_| Refusal::BadReplay)
    }
}
