//! Counts the tasks that must finish before this server process shuts down. There are two kinds: rooms with a match or
//! a leaderboard run in progress, and sockets that are relayed to a running match in another server process.

use std::sync::atomic::{AtomicUsize, Ordering};

use prometheus_client::metrics::gauge::Gauge;

/// The number of async tasks in this server process that are busy with a match or a leaderboard run.
pub(super) struct BusyTasks {
    count: AtomicUsize,
    /// A copy of `count` for the `/metrics` route. The server only writes to it.
    gauge: Gauge,
}

impl BusyTasks {
    pub const fn new(gauge: Gauge) -> Self {
        Self {
            count: AtomicUsize::new(0),
            gauge,
        }
    }

    pub fn is_any_busy(&self) -> bool {
        self.count.load(Ordering::Relaxed) > 0
    }

    /// Returns a flag by which one task says whether it is busy. The flag starts as not busy.
    pub const fn new_flag(&self) -> BusyFlag<'_> {
        BusyFlag {
            tasks: self,
            is_busy: false,
        }
    }
}

/// Says whether one task is busy. The server waits for busy tasks before it shuts down. Dropping the flag clears it, so
/// a task that panics or is cancelled cannot block the shutdown.
pub(super) struct BusyFlag<'a> {
    tasks: &'a BusyTasks,
    is_busy: bool,
}

impl BusyFlag<'_> {
    pub fn set(&mut self, is_busy: bool) {
        if is_busy == self.is_busy {
            return;
        }
        self.is_busy = is_busy;
        if is_busy {
            self.tasks.count.fetch_add(1, Ordering::Relaxed);
            self.tasks.gauge.inc();
        } else {
            self.tasks.count.fetch_sub(1, Ordering::Relaxed);
            self.tasks.gauge.dec();
        }
    }
}

impl Drop for BusyFlag<'_> {
    fn drop(&mut self) {
        self.set(false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_is_busy_until_every_flag_is_cleared_or_dropped() {
        let gauge = Gauge::default();
        let tasks = BusyTasks::new(gauge.clone());
        let mut first = tasks.new_flag();
        let mut second = tasks.new_flag();
        assert!(!tasks.is_any_busy());

        first.set(true);
        first.set(true);
        second.set(true);
        assert_eq!(gauge.get(), 2);

        first.set(false);
        assert!(tasks.is_any_busy());
        drop(second);
        assert!(!tasks.is_any_busy());
        assert_eq!(gauge.get(), 0);
    }
}
