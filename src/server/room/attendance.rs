//! Tracks which players are still in a match, and decides who wins if too few are left.
//!
//! The winner is the player who was last seen most recently, so leaving never helps. For example, player A gives up
//! while player B is absent. If B returns in time, A loses, just as if B had never been away.

use super::member::{LastSeen, Member};

/// How long a match waits for an absent player to return, in milliseconds.
const MAX_ABSENCE_MS: u64 = 30_000;
/// If the last two players fall silent within this many milliseconds of each other, the server's own network may be to
/// blame, so neither wins.
const SILENT_TOGETHER_MS: u64 = 2000;
/// If the last two players' connections close within this many milliseconds of each other, a proxy in front of the
/// server may be to blame, so neither wins.
const CLOSED_TOGETHER_MS: u64 = 300;

/// Whether a seat is still in the match, or else why it is not.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SeatStatus {
    InMatch,
    GaveUp,
    /// The player was absent for longer than the match waits.
    TimedOut,
}

/// What a match knows about the presence of one seat's player.
struct SeatAttendance {
    status: SeatStatus,
    is_server_bot: bool,
    is_present: bool,
    last_seen: LastSeen,
    /// The server time at which the match began to wait for this absent player.
    awaited_since: Option<u64>,
}

impl SeatAttendance {
    /// Returns whether this seat's player was certainly still present after the other seat's player had gone.
    fn outlasted(&self, other: &Self) -> bool {
        let margin_ms = match (other.status, self.last_seen, other.last_seen) {
            (SeatStatus::GaveUp, ..) => 0,
            (_, LastSeen::MessageAt(_), LastSeen::MessageAt(_)) => SILENT_TOGETHER_MS,
            _ => CLOSED_TOGETHER_MS,
        };
        self.last_seen.time() >= other.last_seen.time() + margin_ms
    }
}

/// The result of a match that ends because too few players are left.
#[derive(Clone, Copy)]
pub(super) enum Walkover {
    /// The player in this seat wins, because they were still present after the others had gone.
    Won(usize),
    /// Only the server's bots are left, so the bot with the most round wins takes the match.
    OnlyBotsLeft,
    /// Nobody wins, because the last two players left at about the same time.
    Void,
}

/// Tracks which of a match's players are present, and which have dropped out.
pub(super) struct Attendance {
    seats: Vec<SeatAttendance>,
    /// The seats that are no longer in the match, in the order in which they dropped out.
    dropped_out: Vec<usize>,
}

impl Attendance {
    pub fn new(members: &[&Member]) -> Self {
        let seat = |member: &&Member| SeatAttendance {
            status: SeatStatus::InMatch,
            is_server_bot: member.is_server_bot(),
            is_present: true,
            last_seen: member.last_seen,
            awaited_since: None,
        };
        Self {
            seats: members.iter().map(seat).collect(),
            dropped_out: Vec::new(),
        }
    }

    pub fn is_in_match(&self, seat: usize) -> bool {
        self.seats[seat].status == SeatStatus::InMatch
    }

    fn remaining(&self) -> impl Iterator<Item = usize> {
        (0..self.seats.len()).filter(|&seat| self.is_in_match(seat))
    }

    /// Records whether `member`, the player in `seat`, is present. An absent player has a limited time to return. That
    /// time starts only once `is_needed` is true, which means that the match is waiting for them.
    pub fn update_presence(&mut self, seat: usize, member: &Member, is_needed: bool, now: u64) {
        let seat = &mut self.seats[seat];
        if seat.status != SeatStatus::InMatch {
            return;
        }
        seat.is_present = member.is_present(now);
        seat.last_seen = if seat.is_server_bot {
            LastSeen::MessageAt(now)
        } else {
            member.last_seen
        };
        if seat.is_present {
            seat.awaited_since = None;
        } else if is_needed {
            seat.awaited_since.get_or_insert(now);
        }
    }

    /// Takes a seat out of the match because its player has left.
    pub fn give_up(&mut self, seat: usize, last_seen: LastSeen) {
        if self.is_in_match(seat) {
            self.seats[seat].status = SeatStatus::GaveUp;
            self.seats[seat].last_seen = last_seen;
            self.dropped_out.push(seat);
        }
    }

    /// Finds the absent player whose time limit for returning runs out first. Returns their seat, and the server time
    /// at which the limit runs out.
    pub fn first_deadline(&self) -> Option<(usize, u64)> {
        let deadline = |seat: usize| Some((seat, self.seats[seat].awaited_since? + MAX_ABSENCE_MS));
        let deadlines = self.remaining().filter_map(deadline);
        deadlines.min_by_key(|&(_, time)| time)
    }

    /// Removes from the match every player who has been absent for too long.
    pub fn time_out_absent_players(&mut self, now: u64) {
        while let Some((seat, deadline)) = self.first_deadline()
            && now >= deadline
        {
            self.seats[seat].status = SeatStatus::TimedOut;
            self.dropped_out.push(seat);
        }
    }

    /// Restarts the time limit for a seat's absent player. The room calls this when the server may have caused the
    /// absence.
    pub fn restart_wait(&mut self, seat: usize) {
        self.seats[seat].awaited_since = None;
    }

    pub fn restart_all_waits(&mut self) {
        for seat in &mut self.seats {
            seat.awaited_since = None;
        }
    }

    /// Returns whether at least two seats are left in the match, and all their players are present.
    pub fn can_play_round(&self) -> bool {
        self.remaining().count() >= 2 && self.remaining().all(|seat| self.seats[seat].is_present)
    }

    /// Returns the match's result if too few players are left to go on, and otherwise `None`. If the only remaining
    /// player has not been seen since the others left, they have not won yet: they must first come back.
    pub fn walkover(&self) -> Option<Walkover> {
        let remaining: Vec<usize> = self.remaining().collect();
        if remaining.len() >= 2 {
            let has_only_bots = remaining.iter().all(|&seat| self.seats[seat].is_server_bot);
            return has_only_bots.then_some(Walkover::OnlyBotsLeft);
        }
        // The sort is stable, and the list starts in the order in which players dropped out. So if two players were
        // last seen in the same millisecond, the player who stayed in the match longer sorts last.
        let mut by_last_seen = [self.dropped_out.as_slice(), remaining.as_slice()].concat();
        by_last_seen.sort_by_key(|&seat| self.seats[seat].last_seen.time());
        let [.., runner_up, last] = by_last_seen[..] else {
            return None;
        };
        let has_clear_winner = self.seats[last].outlasted(&self.seats[runner_up]);
        if let [remaining_seat] = remaining[..] {
            let has_won = remaining_seat == last && has_clear_winner;
            return has_won.then_some(Walkover::Won(remaining_seat));
        }
        if has_clear_winner {
            Some(Walkover::Won(last))
        } else {
            Some(Walkover::Void)
        }
    }
}
