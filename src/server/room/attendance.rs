//! Who is still in a match, and who wins it when too few are.
//!
//! The seat that was there last wins. So leaving never helps: a player who gives up while the other
//! is absent has lost if the other comes back in time, just as if the other had been there all along.

use super::member::{Member, Sighting};

/// How long the seat of an absent player is kept.
const SEAT_KEPT: u64 = 30_000;
/// If the last two seats fall silent this close together, the fault may be the server's own link.
const SILENT_TOGETHER: u64 = 2000;
/// If their connections close this close together, the fault may be a proxy in front of the server.
const CLOSED_TOGETHER: u64 = 300;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    In,
    GaveUp,
    /// The seat's time ran out while its player was absent.
    TimedOut,
}

struct Seat {
    status: Status,
    is_the_servers: bool,
    is_present: bool,
    last_seen: Sighting,
    /// Since when the match has been waiting for the seat's player.
    missed_since: Option<u64>,
}

impl Seat {
    /// Whether this seat's player was surely still there when the other's had gone.
    fn outlasted(&self, other: &Self) -> bool {
        let doubt = match (other.status, self.last_seen, other.last_seen) {
            (Status::GaveUp, ..) => 0,
            (_, Sighting::MessageAt(_), Sighting::MessageAt(_)) => SILENT_TOGETHER,
            _ => CLOSED_TOGETHER,
        };
        self.last_seen.time() >= other.last_seen.time() + doubt
    }
}

/// How a match ends that too few are left to play.
#[derive(Clone, Copy)]
pub(super) enum Walkover {
    Won(usize),
    /// Only the server's bots are left.
    ToTheBots,
    /// The last two went at the same moment.
    Void,
}

pub(super) struct Attendance {
    seats: Vec<Seat>,
    /// The seats that are no longer in the match, in the order that they went.
    gone: Vec<usize>,
}

impl Attendance {
    pub fn of(members: &[&Member]) -> Self {
        let seat = |member: &&Member| Seat {
            status: Status::In,
            is_the_servers: member.is_the_servers(),
            is_present: true,
            last_seen: member.last_seen,
            missed_since: None,
        };
        Self {
            seats: members.iter().map(seat).collect(),
            gone: Vec::new(),
        }
    }

    pub fn is_in(&self, seat: usize) -> bool {
        self.seats[seat].status == Status::In
    }

    fn remaining(&self) -> impl Iterator<Item = usize> {
        (0..self.seats.len()).filter(|&seat| self.is_in(seat))
    }

    /// Notes how a seat's member stands. The wait for an absent one begins once the seat `is_needed`.
    pub fn follow(&mut self, seat: usize, member: &Member, is_needed: bool, now: u64) {
        let seat = &mut self.seats[seat];
        if seat.status != Status::In {
            return;
        }
        seat.is_present = member.is_present(now);
        seat.last_seen = if seat.is_the_servers {
            Sighting::MessageAt(now)
        } else {
            member.last_seen
        };
        if seat.is_present {
            seat.missed_since = None;
        } else if is_needed {
            seat.missed_since.get_or_insert(now);
        }
    }

    pub fn give_up(&mut self, seat: usize, last_seen: Sighting) {
        if self.is_in(seat) {
            self.seats[seat].status = Status::GaveUp;
            self.seats[seat].last_seen = last_seen;
            self.gone.push(seat);
        }
    }

    /// The absent seat whose time runs out first, and when.
    pub fn first_deadline(&self) -> Option<(usize, u64)> {
        let deadline = |seat: usize| Some((seat, self.seats[seat].missed_since? + SEAT_KEPT));
        let deadlines = self.remaining().filter_map(deadline);
        deadlines.min_by_key(|&(_, time)| time)
    }

    pub fn time_out_the_absent(&mut self, now: u64) {
        while let Some((seat, deadline)) = self.first_deadline()
            && now >= deadline
        {
            self.seats[seat].status = Status::TimedOut;
            self.gone.push(seat);
        }
    }

    /// Gives a seat its whole time again, after trouble that was the server's.
    pub fn restart_wait(&mut self, seat: usize) {
        self.seats[seat].missed_since = None;
    }

    pub fn restart_all_waits(&mut self) {
        for seat in &mut self.seats {
            seat.missed_since = None;
        }
    }

    /// Whether enough seats are left for another round, and all their players are there.
    pub fn is_complete(&self) -> bool {
        self.remaining().count() >= 2 && self.remaining().all(|seat| self.seats[seat].is_present)
    }

    /// How the match ends, if it ends for want of players. A last seat that has not been seen
    /// since the others went has won nothing yet: its player must first come back.
    pub fn walkover(&self) -> Option<Walkover> {
        let remaining: Vec<usize> = self.remaining().collect();
        if remaining.len() >= 2 {
            let has_only_bots = remaining
                .iter()
                .all(|&seat| self.seats[seat].is_the_servers);
            return has_only_bots.then_some(Walkover::ToTheBots);
        }
        // The sort is stable, so within one millisecond the seat that stayed in the match longer is later.
        let mut by_last_seen = [self.gone.as_slice(), remaining.as_slice()].concat();
        by_last_seen.sort_by_key(|&seat| self.seats[seat].last_seen.time());
        let [.., runner_up, last] = by_last_seen[..] else {
            return None;
        };
        let is_clear = self.seats[last].outlasted(&self.seats[runner_up]);
        match remaining[..] {
            [seat] => (seat == last && is_clear).then_some(Walkover::Won(seat)),
            _ if is_clear => Some(Walkover::Won(last)),
            _ => Some(Walkover::Void),
        }
    }
}
