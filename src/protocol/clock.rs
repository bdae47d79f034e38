//! Estimates the server's clock on a client, from the answers to the client's pings.

use std::collections::VecDeque;

/// The number of pings to remember, which is about half a minute's worth. The server's clock is estimated from the
/// fastest of them. Half a minute is long enough to include a fast ping, and too short for the client's and the
/// server's clocks to drift apart.
const REMEMBERED_PINGS: usize = 64;
/// The number of recent pings whose median is reported as the round-trip time.
const MEDIAN_PINGS: usize = 5;
/// Each ping estimates the offset between the server's clock and the client's. Network delay makes two estimates differ
/// a little. They still count as agreeing if they differ by up to this many milliseconds beyond that.
const OFFSET_TOLERANCE: u64 = 100;

/// What one answered ping measured, in milliseconds.
#[derive(Clone, Copy)]
struct Ping {
    round_trip: i64,
    /// The server's clock minus the client's, assuming that the ping and its answer took equally
    /// long. So the offset can be wrong by up to half of the round trip.
    offset: i64,
}

impl Ping {
    /// Returns whether the offsets of two pings are close enough for both to be right.
    const fn agrees_with(self, other: Self) -> bool {
        let uncertainty = (self.round_trip + other.round_trip) as u64 / 2;
        self.offset.abs_diff(other.offset) <= uncertainty + OFFSET_TOLERANCE
    }
}

/// A client's estimate of the server's clock. All times are in milliseconds.
#[derive(Default)]
pub struct ServerClock {
    /// The remembered pings, newest first.
    pings: VecDeque<Ping>,
}

impl ServerClock {
    /// Records an answered ping. `sent` and `received` are times on the client's clock, and
    /// `at_server` is the time on the server's clock when it answered.
    pub fn add_ping(&mut self, sent: u64, at_server: u64, received: u64) {
        let round_trip = received.saturating_sub(sent) as i64;
        let offset = (at_server as i64).wrapping_sub(sent as i64 + round_trip / 2);
        let ping = Ping { round_trip, offset };
        // If an older ping contradicts the new one, a clock has jumped: a computer has slept, or a
        // different server process is answering. The older ping is then out of date.
        self.pings.retain(|older| older.agrees_with(ping));
        self.pings.truncate(REMEMBERED_PINGS - 1);
        self.pings.push_front(ping);
    }

    pub fn ping_count(&self) -> usize {
        self.pings.len()
    }

    /// Converts a time on the client's clock to the server's clock. The conversion uses the fastest
    /// ping, because that ping's offset has the smallest possible error.
    pub fn server_time_at(&self, client_time: u64) -> u64 {
        let fastest = self.pings.iter().min_by_key(|ping| ping.round_trip);
        client_time.saturating_add_signed(fastest.map_or(0, |ping| ping.offset))
    }

    /// Returns the median round-trip time of the last few pings, or 0 if there has been no ping.
    pub fn round_trip(&self) -> u32 {
        let recent = self.pings.iter().take(MEDIAN_PINGS);
        let mut round_trips: Vec<i64> = recent.map(|ping| ping.round_trip).collect();
        round_trips.sort_unstable();
        let median = round_trips.get(round_trips.len() / 2);
        median.map_or(0, |&millis| millis as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fastest_ping_sets_the_clock_until_a_later_ping_contradicts_it() {
        let mut clock = ServerClock::default();
        clock.add_ping(0, 5300, 400);
        clock.add_ping(500, 5520, 540);
        clock.add_ping(1000, 6010, 1300);
        assert_eq!(
            (clock.server_time_at(2000), clock.round_trip()),
            (7000, 300)
        );
        clock.add_ping(2000, 67_050, 2100);
        assert_eq!(clock.server_time_at(3000), 68_000);
    }
}
