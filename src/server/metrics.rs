//! What `/metrics` reports.

use prometheus_client::{
    encoding::text::encode,
    metrics::{counter::Counter, family::Family, gauge::Gauge},
    registry::Registry,
};

use super::referee::Rejection;
use crate::protocol::Refusal;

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
        let (mut registry, all) = (Registry::with_prefix("minofall"), Self::default());
        registry.register("sockets", "Open WebSockets", all.sockets.clone());
        registry.register("rooms", "Rooms at home on this node", all.rooms.clone());
        registry.register("boards", "Boards in play", all.boards.clone());
        registry.register(
            "busy",
            "Matches, runs and passed-on sockets that a stop would wait for",
            all.busy.clone(),
        );
        registry.register(
            "results",
            "Rounds, matches and runs stored",
            all.stored.clone(),
        );
        registry.register(
            "dropped",
            "Sockets closed by the server, by reason",
            all.dropped.clone(),
        );
        registry.register(
            "rejected_reports",
            "Reports of a board that put their sender out, by cause",
            all.rejected_reports.clone(),
        );
        Self { registry, ..all }
    }

    pub(super) fn count_rejected_report(&self, cause: Rejection) {
        self.rejected_reports
            .get_or_create(&[("cause", format!("{cause:?}"))])
            .inc();
    }

    pub fn count_drop(&self, reason: Refusal) {
        self.dropped
            .get_or_create(&[("reason", format!("{reason:?}"))])
            .inc();
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        encode(&mut text, &self.registry).expect("a string takes any text");
        text
    }
}

/// One task's part of a gauge, which it takes back however it ends.
pub(super) struct Part(Gauge, i64);

impl Part {
    pub fn of(gauge: &Gauge, value: i64) -> Self {
        gauge.inc_by(value);
        Self(gauge.clone(), value)
    }

    pub fn set(&mut self, value: i64) {
        self.0.inc_by(value - std::mem::replace(&mut self.1, value));
    }
}

impl Drop for Part {
    fn drop(&mut self) {
        self.set(0);
    }
}
