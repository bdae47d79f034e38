//! How much one address may ask for. docs/server.md lists these.

use std::{
    collections::HashMap,
    net::IpAddr,
    num::NonZero,
    sync::{Arc, Mutex},
    time::Duration,
};

use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};
use tokio::sync::Semaphore;

use crate::protocol::Refusal;

pub(super) const MAX_SOCKETS: i64 = 10_000;

pub(super) struct Limits {
    pub requests: Rate,
    /// What needs the database.
    pub queries: Rate,
    pub rooms: Rate,
    pub guests: Rate,
    /// Tries at a code for an identity.
    pub codes: Rate,
    pub uploads: Rate,
    pub connections: Share,
    pub sockets: Share,
    /// Replays are read and verified one at a time, beside the threads that play.
    pub heavy_work: Semaphore,
}

/// One for each `period`, after a first `burst`.
fn quota(period: Duration, burst: u32) -> Quota {
    let burst = NonZero::new(burst).expect("a burst is more than none");
    Quota::with_period(period)
        .expect("a period has a length")
        .allow_burst(burst)
}

impl Limits {
    pub fn new() -> Self {
        let rate = |millis, burst| {
            Rate(RateLimiter::keyed(quota(
                Duration::from_millis(millis),
                burst,
            )))
        };
        Self {
            requests: rate(20, 300),
            queries: rate(100, 100),
            rooms: rate(6000, 10),
            guests: rate(2000, 60),
            codes: rate(12_000, 5),
            uploads: rate(120_000, 10),
            connections: Share::default(),
            sockets: Share::default(),
            heavy_work: Semaphore::new(1),
        }
    }

    /// For one socket's messages. The burst lets through what a stalled link has held back.
    pub fn messages() -> DefaultDirectRateLimiter {
        RateLimiter::direct(quota(Duration::from_millis(10), 200))
    }

    /// For one socket's tab being hidden and shown.
    pub fn absences() -> DefaultDirectRateLimiter {
        RateLimiter::direct(quota(Duration::from_secs(1), 10))
    }

    /// For the log lines of a fault that can happen many times a second.
    pub fn complaints() -> DefaultDirectRateLimiter {
        RateLimiter::direct(quota(Duration::from_secs(10), 1))
    }

    pub fn forget_the_quiet(&self) {
        for rate in [
            &self.requests,
            &self.queries,
            &self.rooms,
            &self.guests,
            &self.codes,
            &self.uploads,
        ] {
            rate.0.retain_recent();
        }
    }
}

/// One subscriber has a whole /64 of IPv6.
fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
        address => address,
    }
}

pub(super) struct Rate(DefaultKeyedRateLimiter<IpAddr>);

impl Rate {
    pub fn check(&self, address: IpAddr) -> Result<(), Refusal> {
        self.0
            .check_key(&subscriber(address))
            .map_err(|_| Refusal::TooFast)
    }
}

/// Counts what each address holds open.
#[derive(Clone, Default)]
pub(super) struct Share(Arc<Mutex<HashMap<IpAddr, u32>>>);

/// Gives its place back when it is dropped.
pub(super) struct Claim(Share, IpAddr);

impl Share {
    /// A school or a club has many players at one address.
    const MOST: u32 = 200;

    pub fn claim(&self, address: IpAddr) -> Option<Claim> {
        let (address, mut counts) = (subscriber(address), self.0.lock().ok()?);
        let count =
            Some(counts.entry(address).or_default()).filter(|count| **count < Self::MOST)?;
        *count += 1;
        Some(Claim(self.clone(), address))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if let Ok(mut counts) = self.0.0.lock()
            && let Some(count @ 2..) = counts.remove(&self.1)
        {
            counts.insert(self.1, count - 1);
        }
    }
}
