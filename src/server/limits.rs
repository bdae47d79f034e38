//! Limits how often a client may make requests, and how many connections may be open.
//!
//! docs/reference/server.md lists the limits.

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

/// The number of WebSockets that one server process may have open.
const MAX_SOCKETS: usize = 10_000;
/// The number of HTTP connections, and also of WebSockets, that one address may have open. It is high because a school
/// or a club has many players at one address.
const MAX_OPEN_PER_ADDRESS: u32 = 200;

/// The limits on the clients of one server process. The rate limits apply to each IP address separately.
pub(super) struct ClientLimits {
    /// The rate limit for HTTP requests.
    pub requests: RateLimit,
    /// The rate limit for lobby commands, and for requests that need the database.
    pub queries: RateLimit,
    pub new_rooms: RateLimit,
    pub new_guests: RateLimit,
    /// The rate limit for attempts to sign in with a transfer code or a recovery code.
    pub code_attempts: RateLimit,
    pub uploads: RateLimit,
    pub connections_by_address: OpenCounts,
    pub sockets_by_address: OpenCounts,
    /// Limits the number of WebSockets in this server process. Each open WebSocket holds one permit.
    pub socket_permits: Semaphore,
    /// A semaphore with a single permit, so that only one replay at a time is parsed or verified. This leaves the other
    /// processor cores free for live games.
    pub replay_work: Semaphore,
}

/// Returns a quota that allows `burst` requests at once, and then one request per `period`.
fn quota(period: Duration, burst: u32) -> Quota {
    let burst = NonZero::new(burst).expect("a burst is never zero");
    Quota::with_period(period)
        .expect("a period is never zero")
        .allow_burst(burst)
}

impl ClientLimits {
    pub fn new() -> Self {
        Self {
            requests: RateLimit::new(Duration::from_millis(20), 300),
            queries: RateLimit::new(Duration::from_millis(100), 100),
            new_rooms: RateLimit::new(Duration::from_secs(6), 10),
            new_guests: RateLimit::new(Duration::from_secs(2), 60),
            code_attempts: RateLimit::new(Duration::from_secs(12), 5),
            uploads: RateLimit::new(Duration::from_secs(120), 10),
            connections_by_address: OpenCounts::default(),
            sockets_by_address: OpenCounts::default(),
            socket_permits: Semaphore::new(MAX_SOCKETS),
            replay_work: Semaphore::new(1),
        }
    }

    /// Frees the memory that the rate limits hold for addresses that have made no recent request.
    pub fn forget_inactive_addresses(&self) {
        for limit in [
            &self.requests,
            &self.queries,
            &self.new_rooms,
            &self.new_guests,
            &self.code_attempts,
            &self.uploads,
        ] {
            limit.0.retain_recent();
        }
    }
}

/// Creates the rate limit for one socket's messages. Its burst is large enough for the messages that pile up
/// while a client's network stalls.
pub(super) fn message_limiter() -> DefaultDirectRateLimiter {
    RateLimiter::direct(quota(Duration::from_millis(10), 200))
}

/// Creates the rate limit for how often one client may report that its tab was hidden or shown.
pub(super) fn away_limiter() -> DefaultDirectRateLimiter {
    RateLimiter::direct(quota(Duration::from_secs(1), 10))
}

/// Creates a rate limit for logging a fault that can happen many times a second.
pub(super) fn log_limiter() -> DefaultDirectRateLimiter {
    RateLimiter::direct(quota(Duration::from_secs(10), 1))
}

/// Returns the address under which a client's limits are counted. For IPv6 this is the first 64 bits, because
/// one internet subscriber controls all the addresses that share them.
fn subscriber(address: IpAddr) -> IpAddr {
    const PREFIX_MASK: u128 = u128::MAX << 64;
    match address.to_canonical() {
        IpAddr::V6(address) => IpAddr::V6((address.to_bits() & PREFIX_MASK).into()),
        address => address,
    }
}

/// Limits how often each address may make one kind of request.
pub(super) struct RateLimit(DefaultKeyedRateLimiter<IpAddr>);

impl RateLimit {
    /// Allows each address `burst` requests at once, and then one request per `period`.
    fn new(period: Duration, burst: u32) -> Self {
        Self(RateLimiter::keyed(quota(period, burst)))
    }

    /// Counts one request from `address`, or fails if the address is over the limit.
    pub fn check(&self, address: IpAddr) -> Result<(), Refusal> {
        self.0
            .check_key(&subscriber(address))
            .map_err(|_| Refusal::TooFast)
    }
}

/// Counts the connections that each address has open.
#[derive(Clone, Default)]
pub(super) struct OpenCounts(Arc<Mutex<HashMap<IpAddr, u32>>>);

impl OpenCounts {
    /// Counts one more connection from `address`, or returns `None` if the address has too many.
    pub fn try_acquire(&self, address: IpAddr) -> Option<AddressPermit> {
        let address = subscriber(address);
        let mut counts = self.0.lock().ok()?;
        let count = counts.entry(address).or_default();
        if *count >= MAX_OPEN_PER_ADDRESS {
            return None;
        }
        *count += 1;
        Some(AddressPermit {
            counts: self.clone(),
            address,
        })
    }
}

/// Stands for one open connection of an address. Dropping the permit lowers the address's count.
pub(super) struct AddressPermit {
    counts: OpenCounts,
    address: IpAddr,
}

impl Drop for AddressPermit {
    fn drop(&mut self) {
        let Ok(mut counts) = self.counts.0.lock() else {
            return;
        };
        let count = counts.remove(&self.address).unwrap_or(0);
        if count > 1 {
            counts.insert(self.address, count - 1);
        }
    }
}
