//! Collects the numbers that the `/metrics` route reports to Prometheus. They are only for reporting: the server never
//! reads them to make a decision.

use prometheus_client::{
    encoding::text::encode,
    metrics::{counter::Counter, family::Family, gauge::Gauge},
    registry::Registry,
};

use super::referee::Rejection;
use crate::protocol::Refusal;

/// The Prometheus gauges and counters of one server process. [`Metrics::new`] gives the description of each.
#[derive(Default)]
pub struct Metrics {
    registry: Registry,
    pub sockets: Gauge,
    pub rooms: Gauge,
    pub boards: Gauge,
    pub busy: Gauge,
    pub stored: Counter,
    dropped: Family<[(&'static str, String); 1], Counter>,
    rejected_reports: Family<[(&'static str, String); 1], Counter>,
}

impl Metrics {
    pub fn new() -> Self {
        let mut metrics = Self {
            registry: Registry::with_prefix("minofall"),
            ..Self::default()
        };
        let registry = &mut metrics.registry;
        registry.register("sockets", "Open WebSockets", metrics.sockets.clone());
        registry.register("rooms", "Rooms at home on this node", metrics.rooms.clone());
        registry.register("boards", "Boards in play", metrics.boards.clone());
        registry.register(
            "busy",
            "Matches, runs and passed-on sockets that a stop would wait for",
            metrics.busy.clone(),
        );
        registry.register(
            "results",
            "Rounds, matches and runs stored",
            metrics.stored.clone(),
        );
        registry.register(
            "dropped",
            "Sockets closed by the server, by reason",
            metrics.dropped.clone(),
        );
        registry.register(
            "rejected_reports",
            "Reports of a board that put their sender out, by cause",
            metrics.rejected_reports.clone(),
        );
        metrics
    }

    pub(super) fn count_rejected_report(&self, cause: Rejection) {
        self.rejected_reports
            .get_or_create(&[("cause", format!("{cause:?}"))])
            .inc();
    }

    /// Counts a socket that the server has closed for `reason`.
    pub fn count_drop(&self, reason: Refusal) {
        self.dropped
            .get_or_create(&[("reason", format!("{reason:?}"))])
            .inc();
    }

    /// Returns all the metrics in the text format that Prometheus reads.
    pub fn text(&self) -> String {
        let mut text = String::new();
        encode(&mut text, &self.registry).expect("writing to a string cannot fail");
        text
    }
}

/// The amount that one task adds to a gauge. Dropping this value subtracts the amount again, so the gauge stays right
/// even if the task panics or is cancelled.
pub(super) struct GaugeShare {
    gauge: Gauge,
    amount: i64,
}

impl GaugeShare {
    pub fn new(gauge: &Gauge, amount: i64) -> Self {
        gauge.inc_by(amount);
        Self {
            gauge: gauge.clone(),
            amount,
        }
    }

    pub fn set(&mut self, amount: i64) {
        self.gauge.inc_by(amount - self.amount);
        self.amount = amount;
    }
}

impl Drop for GaugeShare {
    fn drop(&mut self) {
        self.set(0);
    }
}
