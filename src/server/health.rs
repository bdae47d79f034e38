//! Whether the node can take new matches, which is what `/health` answers.

use std::sync::atomic::{AtomicU64, Ordering};

use tokio::sync::Mutex;

use super::{Database, Node};
use crate::protocol::Refusal;

/// The answer of a probe is kept this long, so that many requests do not become many writes.
const PROBE_EVERY: u64 = 1000;
/// A room repeats a failed write well within this time, so the node stays unhealthy until it succeeds.
const UNHEALTHY_FOR: u64 = 7000;

#[derive(Default)]
pub(super) struct Health {
    /// When the database was last probed, and whether it could be written to.
    last_probe: Mutex<(u64, bool)>,
    last_failed_write: AtomicU64,
}

impl Health {
    pub fn note_failed_write(&self, now: u64) {
        self.last_failed_write.store(now, Ordering::Relaxed);
    }
}

impl Node {
    pub(super) async fn check_health(&self) -> Result<(), Refusal> {
        if *self.is_stopping.borrow() {
            return Err(Refusal::Stopping);
        }
        if self.now() < self.health.last_failed_write.load(Ordering::Relaxed) + UNHEALTHY_FOR {
            return Err(Refusal::Database);
        }
        let mut last_probe = self.health.last_probe.lock().await;
        if self.now() >= last_probe.0 + PROBE_EVERY {
            let probe = self.database.run("write to the database", Database::probe);
            let is_writable = probe.await.is_ok();
            *last_probe = (self.now(), is_writable);
        }
        let (_, is_writable) = *last_probe;
        is_writable.then_some(()).ok_or(Refusal::Database)
    }
}
