//! Referees an online round. It simulates every player's input log, and decides the attacks and the result without
//! trusting any client.
//!
//! The referee uses no socket and no clock. Its caller passes in the time, in milliseconds since the start of the
//! round.

mod board;
mod pool;
mod rejection;

use crate::{
    protocol::{LogChunk, OutReason, RoundPlan, SeatState},
    replay::{Metadata, Replay},
    rules::{Rng, RngPurpose},
    sim::{Input, InputEvent},
};

pub use board::SeatBoard;
pub use rejection::Rejection;

/// A player whose inputs arrive late for too long is put out of the round. If all the other players are late too, the
/// referee first waits this many milliseconds. If they all reach their lateness limit during the wait, the server's own
/// network is to blame, and the round does not count.
const COMMON_OUTAGE_MS: u32 = 1000;
/// The longest that a round may last, in milliseconds. A longer round does not count.
const MAX_ROUND_MS: u32 = 30 * 60 * 1000;

/// Something that has happened in a round, which the room must act on. Each variant starts with the seat that it is
/// about.
pub enum RoundEvent {
    /// This player's input log has grown by this chunk. The room must send the chunk to every other member.
    LogChunk(usize, LogChunk),
    /// The room must send this input to the player in this seat. The input is incoming garbage or another player's
    /// loss.
    InputForSeat(usize, Input),
    /// The server has put this player out of the round, by adding the loss to the server's copy of their input log. The
    /// client's copy of the log now differs, so the client must be sent the whole round again.
    Overruled(usize),
    /// This player was put out of the round, because their client sent an invalid batch of inputs.
    Rejected(usize, Rejection),
}

/// The result of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundVerdict {
    /// The round does not count.
    Void,
    /// The round ended in the millisecond `end`. `winner` is the winning seat, or `None` for a draw or a solo run.
    Decided { end: u32, winner: Option<usize> },
}

/// The server's simulation of all the boards of one round.
pub struct Referee {
    pub plan: RoundPlan,
    boards: Vec<SeatBoard>,
    /// For each seat, the generator that picks the holes in the garbage that the seat receives. The seeds never leave the
    /// server, so no client can foresee a hole.
    hole_rngs: Vec<Rng>,
    /// The time since the round began, in milliseconds. The millisecond in progress is counted, so this is 1 at the
    /// first instant of play, and 0 during the countdown.
    now: u32,
    is_void: bool,
}

impl Referee {
    /// Creates the referee for a round. Each player's inputs may be late for `allowance` milliseconds in total.
    /// `secret_seed` supplies the seeds for the garbage holes.
    pub fn new(plan: RoundPlan, allowance: u32, mut secret_seed: impl FnMut() -> u64) -> Self {
        let seats = 0..plan.handicaps.len();
        Self {
            boards: seats
                .clone()
                .map(|seat| SeatBoard::new(plan.clone(), seat, allowance))
                .collect(),
            hole_rngs: seats
                .map(|seat| Rng::new(secret_seed() ^ seat as u64, RngPurpose::Holes))
                .collect(),
            plan,
            now: 0,
            is_void: false,
        }
    }

    pub fn board(&mut self, seat: usize) -> &mut SeatBoard {
        &mut self.boards[seat]
    }

    pub fn states(&self) -> impl Iterator<Item = SeatState> {
        self.boards.iter().map(|board| board.state(self.now))
    }

    pub fn input_logs(&self) -> Vec<LogChunk> {
        self.boards.iter().map(SeatBoard::input_log).collect()
    }

    /// Returns the next time at which some board can be simulated further, even if no client sends any more inputs.
    pub fn next_work(&self) -> Option<u32> {
        self.boards.iter().filter_map(SeatBoard::next_work).min()
    }

    /// Simulates every board up to `now`, and returns what has happened since the last call.
    pub fn advance(&mut self, now: u32) -> Vec<RoundEvent> {
        let before = self.now;
        self.now = now;
        if let [first, second] = &mut self.boards[..] {
            first.show_opponent(second);
            second.show_opponent(first);
        }
        for board in &mut self.boards {
            board.spend_allowance(before, now);
            board.advance(now);
        }
        self.put_out_late_seats();

        let mut events = Vec::new();
        for seat in 0..self.boards.len() {
            if let Some(cause) = self.boards[seat].rejection.take() {
                events.push(RoundEvent::Rejected(seat, cause));
            }
            self.forward_progress(seat, &mut events);
        }
        events
    }

    /// Returns the boards whose games have not ended.
    fn surviving_boards(&self) -> impl Iterator<Item = &SeatBoard> {
        self.boards
            .iter()
            .filter(|board| board.ended_at().is_none())
    }

    /// Puts a player out of the round if their inputs have been late for longer than the round allows. If several
    /// players survive and all of them are over the limit, the server's own network is probably to blame. The round is
    /// then cancelled instead.
    fn put_out_late_seats(&mut self) {
        let Some(first_ran_out_at) = self
            .surviving_boards()
            .filter_map(|board| board.ran_out_at)
            .min()
        else {
            return;
        };
        let have_all_run_out = self
            .surviving_boards()
            .all(|board| board.ran_out_at.is_some());
        if have_all_run_out && self.surviving_boards().count() > 1 {
            self.is_void = true;
            return;
        }
        let are_all_late = self.surviving_boards().all(|board| board.is_late(self.now));
        let may_be_common_outage = are_all_late && self.now <= first_ran_out_at + COMMON_OUTAGE_MS;
        if may_be_common_outage {
            return;
        }
        for board in &mut self.boards {
            if board.ran_out_at.is_some() {
                board.put_out(OutReason::Late);
            }
        }
    }

    /// Passes on what one player has done since the last call. Their attacks are sent to the targeted opponents. Their
    /// new inputs, and their loss if they have lost, are sent to everyone else.
    fn forward_progress(&mut self, seat: usize, events: &mut Vec<RoundEvent>) {
        let Some((chunk, attacks)) = self.boards[seat].take_progress() else {
            return;
        };
        let width = self.plan.mode.spec().rules.width;
        for attack in attacks {
            for mut arrival in attack.to_incoming() {
                arrival.hole = self.hole_rngs[attack.to].roll(width.into()) as u8;
                let garbage = Input {
                    time: arrival.time + 1,
                    event: InputEvent::Garbage(arrival),
                };
                self.send_input(attack.to, garbage, events);
            }
        }
        if let Some(end) = self.boards[seat].ended_at() {
            let loss = Input {
                time: end + 1,
                event: InputEvent::Out(seat as u8),
            };
            for other in 0..self.boards.len() {
                self.send_input(other, loss, events);
            }
        }
        events.push(RoundEvent::LogChunk(seat, chunk));
        if self.boards[seat].was_put_out() {
            events.push(RoundEvent::Overruled(seat));
        }
    }

    /// Sends an input to a seat, unless that seat's game has ended.
    fn send_input(&mut self, seat: usize, input: Input, events: &mut Vec<RoundEvent>) {
        let board = &mut self.boards[seat];
        if board.ended_at().is_none() {
            board.add_to_inbox(input, self.now);
            events.push(RoundEvent::InputForSeat(seat, input));
        }
    }

    /// Returns the round's result, or `None` if the round is not decided yet.
    ///
    /// Who lasted longest depends on the times in the input logs, and not on when the inputs reached the server. So the
    /// last survivor wins only once their own input log extends past the time at which their last opponent lost.
    pub fn verdict(&self) -> Option<RoundVerdict> {
        /// A stand-in end time for a board that is still in play. It makes that board sort after every board that has
        /// ended.
        const NOT_ENDED: u32 = u32::MAX;

        if self.is_void || self.now > MAX_ROUND_MS {
            return Some(RoundVerdict::Void);
        }
        if self.surviving_boards().count() > 1 {
            return None;
        }
        if let [solo_board] = &self.boards[..] {
            let end = solo_board.ended_at()?;
            return Some(RoundVerdict::Decided { end, winner: None });
        }
        let end_times = self
            .boards
            .iter()
            .map(|board| board.ended_at().unwrap_or(NOT_ENDED));
        let mut seats_by_end: Vec<(u32, usize)> = end_times.zip(0..).collect();
        seats_by_end.sort_unstable();
        let [.., (runner_up_end, _), (last_end, last_seat)] = seats_by_end[..] else {
            return None;
        };
        if self.boards[last_seat].simulated_until() <= runner_up_end {
            return None;
        }
        let winner = (last_end > runner_up_end).then_some(last_seat);
        Some(RoundVerdict::Decided {
            end: runner_up_end,
            winner,
        })
    }

    /// Combines all the boards into one replay, which ends with the millisecond `end`.
    pub fn replay(&self, end: u32) -> Replay {
        let mut board_setups = Vec::new();
        let mut logs = Vec::new();
        for (seat, mut log) in self.input_logs().into_iter().enumerate() {
            board_setups.push(
                self.plan
                    .board_setup(seat, &log.seat_options.unwrap_or_default()),
            );
            log.inputs.retain(|input| input.time <= end);
            logs.push(log.inputs);
        }
        // Each board was set up as a one-player game. To build the replay's setup, start with the first board's setup
        // and add the other players to it.
        let mut setup = board_setups.remove(0);
        for other in board_setups {
            setup.seats.extend(other.seats);
        }
        let start_seconds = self.plan.start_time as i64 / 1000;
        Replay {
            setup,
            logs,
            end: Some(end),
            metadata: Metadata {
                date: chrono::DateTime::from_timestamp(start_seconds, 0).map(Into::into),
                ..Metadata::default()
            },
        }
    }
}
