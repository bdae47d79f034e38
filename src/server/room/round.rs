//! Connects a room's members to the referee, which simulates a round on the server. It passes the players' inputs to
//! the referee, and sends the referee's events to the members.

use super::member::{Member, send_to_each};
use crate::{
    bot::Skill,
    players::BotPlayer,
    protocol::{Lease, LogChunk, OutReason, RoundPlan, RoundReply, RoundView},
    server::{
        Room, RoomServices,
        referee::{Referee, RoundEvent, SeatBoard},
    },
};

/// The total time for which a player's inputs may be late, in milliseconds, in one round of a rated match or in a
/// leaderboard run.
const STRICT_ALLOWANCE_MS: u32 = 5000;
/// The total time for which a player's inputs may be late, in milliseconds, in one round of an unrated match.
const FRIENDLY_ALLOWANCE_MS: u32 = 20_000;

/// Identifies the player who is allowed to send inputs for one board in a round.
struct SeatHolder {
    /// The player's id, or an empty string if they have left the match.
    player_id: String,
    /// The client must include this number with each batch of inputs that it sends. The number changes whenever the
    /// server sends the client the whole round. That lets the server ignore any batches that the client sent before it
    /// received the new state.
    lease_number: u32,
}

/// One round of a match, or one leaderboard run.
pub(super) struct OnlineRound {
    pub referee: Referee,
    seats: Vec<SeatHolder>,
    is_over: bool,
}

impl OnlineRound {
    fn seat_of(&self, id: &str) -> Option<usize> {
        self.seats.iter().position(|seat| seat.player_id == id)
    }

    /// Converts a server time to the time since the round began, in milliseconds. The millisecond in progress is
    /// counted, so the result is 1 at the round's start time, and 0 during the countdown.
    const fn time(&self, now: u64) -> u32 {
        (now + 1).saturating_sub(self.referee.plan.start_time) as u32
    }

    pub fn boards_in_play(&self) -> usize {
        if self.is_over { 0 } else { self.seats.len() }
    }

    /// Returns the server time at which a board can next be simulated further, if there is one.
    pub fn next_work(&self) -> Option<u64> {
        if self.is_over {
            return None;
        }
        let time = self.referee.next_work()?;
        Some(self.referee.plan.start_time + u64::from(time) - 1)
    }

    /// Stops counting every player's lateness and absence until the server time `until`.
    pub fn excuse_all(&mut self, until: u64) {
        let until = self.time(until);
        for seat in 0..self.seats.len() {
            self.referee.board(seat).excuse(until);
        }
    }

    /// Stops counting one player's lateness and absence until the server time `until`.
    pub fn excuse(&mut self, id: &str, until: u64) {
        let until = self.time(until);
        if let Some(board) = self.board_of(id) {
            board.excuse(until);
        }
    }

    /// Returns a player's board, or `None` if they have no seat or the round is over.
    fn board_of(&mut self, id: &str) -> Option<&mut SeatBoard> {
        if self.is_over {
            return None;
        }
        let seat = self.seat_of(id)?;
        Some(self.referee.board(seat))
    }
}

impl Room {
    /// Starts a round, and sends it to every member. `players` holds the id of each seat's player.
    pub(super) fn start_round(&mut self, plan: RoundPlan, players: Vec<String>, now: u64) {
        let is_strict = self.is_rated() || plan.leaderboard.is_some();
        let allowance = if is_strict {
            STRICT_ALLOWANCE_MS
        } else {
            FRIENDLY_ALLOWANCE_MS
        };
        let RoomServices {
            seeds, bot_timing, ..
        } = self.services;
        // The server accepts a client's inputs only if they carry the `lease_number` that it last gave that client. The
        // numbers count up from the round's start time instead of from 0, so that delayed inputs from an earlier round
        // cannot match.
        let lease_number = plan.start_time as u32;
        let mut referee = Referee::new(plan, allowance, seeds);
        for (seat, id) in players.iter().enumerate() {
            let board = referee.board(seat);
            match self.member(id) {
                None => board.put_out(OutReason::Left),
                Some(member) if member.is_server_bot() => {
                    let skill = Skill::at_level(member.player.bot_level.unwrap_or(1));
                    board.seat_bot(BotPlayer::new(skill, bot_timing, seeds() ^ seat as u64));
                }
                Some(member) if member.is_away => board.take_over(0),
                Some(_) => {}
            }
        }
        // The referee's first events can be discarded, because each member is about to be sent the whole round.
        referee.advance(0);
        let seats = players
            .into_iter()
            .map(|player_id| SeatHolder {
                player_id,
                lease_number,
            })
            .collect();
        self.round = Some(OnlineRound {
            referee,
            seats,
            is_over: false,
        });
        self.publish(now);
        let member_ids: Vec<String> = self
            .members
            .iter()
            .map(|member| member.player.id.clone())
            .collect();
        for id in member_ids {
            self.send_round_to(&id);
        }
    }

    /// Sends a member the whole state of the round. If the member is playing, they also get a new lease: permission to
    /// keep sending inputs for their board, starting where the server's copy of their input log ends.
    pub(super) fn send_round_to(&mut self, id: &str) {
        let can_receive = self
            .member(id)
            .is_some_and(|member| member.sender.is_some() && !member.is_away);
        if !can_receive || !self.is_busy() {
            return;
        }
        let Some(round) = &mut self.round else {
            return;
        };
        let mut lease = None;
        if let Some(seat) = round.seat_of(id) {
            let number = round.seats[seat].lease_number.wrapping_add(1);
            round.seats[seat].lease_number = number;
            let inbox = round.referee.board(seat).hand_back();
            lease = Some(Lease {
                seat,
                number,
                inbox,
            });
        }
        let view = RoundView {
            plan: round.referee.plan.clone(),
            input_logs: round.referee.input_logs(),
            lease,
        };
        self.send_to(id, &RoundReply::View(view).into());
    }

    /// Queues the inputs that a client has reported, so that the server can simulate them on that player's board.
    ///
    /// The server gives a client a new `lease` number whenever it sends that client the whole round. Inputs that come
    /// with an outdated number are ignored.
    pub(super) fn take_report(&mut self, id: &str, lease: u32, chunk: LogChunk, checksum: u32) {
        let Some(round) = &mut self.round else {
            return;
        };
        let holds_lease = round
            .seats
            .iter()
            .any(|seat| seat.player_id == id && seat.lease_number == lease);
        if holds_lease && let Some(board) = round.board_of(id) {
            board.queue_report(chunk, checksum);
        }
    }

    /// Handles a player who has hidden their tab. In a match, the server runs their board until they return. A
    /// leaderboard run ends instead.
    pub(super) fn handle_player_away(&mut self, id: &str, now: u64) {
        if self.run.is_some() {
            return self.put_out(id, OutReason::Away);
        }
        let Some(round) = &mut self.round else {
            return;
        };
        let time = round.time(now);
        if let Some(board) = round.board_of(id) {
            board.take_over(time);
        }
    }

    /// Puts a player out of the current round.
    pub(super) fn put_out(&mut self, id: &str, reason: OutReason) {
        let Some(round) = &mut self.round else {
            return;
        };
        if let Some(board) = round.board_of(id) {
            board.put_out(reason);
        }
        // A player who has left loses their seat, so they only watch if they come back.
        if reason == OutReason::Left
            && let Some(seat) = round.seat_of(id)
        {
            round.seats[seat].player_id.clear();
        }
    }

    /// Simulates the round up to `now`, sends the members what has happened, and ends the round if it is decided.
    pub(super) fn play_round(&mut self, now: u64) {
        let Some(round) = self.round.as_mut().filter(|round| !round.is_over) else {
            return;
        };
        let mut overruled_players = Vec::new();
        for event in round.referee.advance(round.time(now)) {
            let recipients = self.members.iter_mut().filter(|member| !member.is_away);
            let has_seat =
                |member: &Member, seat: usize| member.player.id == round.seats[seat].player_id;
            match event {
                RoundEvent::LogChunk(seat, chunk) => {
                    let others = recipients.filter(|member| !has_seat(member, seat));
                    send_to_each(others, &RoundReply::InputLog(seat, chunk).into());
                }
                RoundEvent::InputForSeat(seat, input) => {
                    let seat_holder = recipients.filter(|member| has_seat(member, seat));
                    send_to_each(seat_holder, &RoundReply::Input(input).into());
                }
                RoundEvent::Overruled(seat) => {
                    overruled_players.push(round.seats[seat].player_id.clone());
                }
                RoundEvent::Rejected(seat, cause) => {
                    self.services.metrics.count_rejected_report(cause);
                    let match_id = self
                        .latest_match
                        .as_ref()
                        .map(|online_match| online_match.view.id.as_str());
                    tracing::warn!(
                        r#match = match_id,
                        player = round.seats[seat].player_id,
                        ?cause,
                        "a report is rejected: {cause}"
                    );
                }
            }
        }
        let verdict = round.referee.verdict();
        round.is_over = verdict.is_some();
        if self.run.is_none() {
            for id in &overruled_players {
                self.send_round_to(id);
            }
        }
        if let Some(verdict) = verdict {
            self.end_run(verdict, now);
            self.end_round(verdict, now);
            self.next_update_at = now;
        }
    }
}
