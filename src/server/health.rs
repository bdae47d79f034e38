//! Decides whether this server process can take new matches, which is what the `/health` route reports.

use std::sync::atomic::{AtomicU64, Ordering};

use tokio::sync::Mutex;

use super::{Database, ServerNode};
use crate::protocol::Refusal;

/// How long the result of a test write to the database is reused, in milliseconds, so that many health checks do not
/// cause many writes.
const PROBE_CACHE_MS: u64 = 1000;
/// How long this server process reports itself as unhealthy after it fails to store a result, in milliseconds. A room
/// retries a failed write well within this time, so the process stays unhealthy until the write succeeds.
const UNHEALTHY_MS: u64 = 7000;

/// The outcome of a test write to the database.
#[derive(Default)]
struct WriteProbe {
    finished_at: u64,
    succeeded: bool,
}

/// What this server process knows about its recent writes to the database.
#[derive(Default)]
pub(super) struct NodeHealth {
    last_probe: Mutex<WriteProbe>,
    /// The server time at which a room last failed to store a result.
    last_failed_write: AtomicU64,
}

impl NodeHealth {
    pub fn note_failed_write(&self, now: u64) {
        self.last_failed_write.store(now, Ordering::Relaxed);
    }
}

impl ServerNode {
    /// Fails if this server process is stopping, has just failed to store a result, or cannot write to the database.
    pub(super) async fn check_health(&self) -> Result<(), Refusal> {
        if *self.is_stopping.borrow() {
            return Err(Refusal::Stopping);
        }
        let last_failed_write = self.health.last_failed_write.load(Ordering::Relaxed);
        if self.now() < last_failed_write + UNHEALTHY_MS {
            return Err(Refusal::Database);
        }
        let mut last_probe = self.health.last_probe.lock().await;
        if self.now() >= last_probe.finished_at + PROBE_CACHE_MS {
            let written = self
                .database
                .run("write to the database", Database::probe)
                .await;
            *last_probe = WriteProbe {
                finished_at: self.now(),
                succeeded: written.is_ok(),
            };
        }
        if last_probe.succeeded {
            Ok(())
        } else {
            Err(Refusal::Database)
        }
    }
}
