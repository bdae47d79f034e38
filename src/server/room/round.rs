//! Carries a round between its referee and the members.

use super::member::{Member, tell_each};
use crate::{
    bot::Skill,
    players::BotPlayer,
    protocol::{Chunk, Lease, OutReason, RoundPlan, RoundReply, RoundView},
    server::{
        Room, RoomServices,
        referee::{News, Referee},
    },
};

/// The milliseconds that a seat may be late in a round: in rated play and in runs, and otherwise.
const STRICT_ALLOWANCE: u32 = 5000;
const FRIENDLY_ALLOWANCE: u32 = 20_000;

pub(super) struct Round {
    pub referee: Referee,
    /// Each seat's player, with the number of their lease.
    seats: Vec<(String, u32)>,
    is_over: bool,
}

impl Round {
    fn seat_of(&self, id: &str) -> Option<usize> {
        self.seats.iter().position(|(player, _)| player == id)
    }

    /// The first of its milliseconds that has not begun at a time of the server's.
    const fn time(&self, now: u64) -> u32 {
        (now + 1).saturating_sub(self.referee.plan.zero) as u32
    }

    pub fn boards_in_play(&self) -> usize {
        if self.is_over { 0 } else { self.seats.len() }
    }

    pub fn next_work(&self) -> Option<u64> {
        let time = self.referee.next_work().filter(|_| !self.is_over)?;
        Some(self.referee.plan.zero + u64::from(time) - 1)
    }

    /// Charges nobody for lateness or absence before a time of the server's.
    pub fn excuse_all(&mut self, until: u64) {
        let until = self.time(until);
        for seat in 0..self.seats.len() {
            self.referee.board(seat).excuse(until);
        }
    }

    pub fn excuse(&mut self, id: &str, until: u64) {
        let until = self.time(until);
        if let Some(board) = self.board_of(id) {
            board.excuse(until);
        }
    }

    /// The board of a player, while the round is on.
    fn board_of(&mut self, id: &str) -> Option<&mut crate::server::referee::Board> {
        Some(
            self.referee
                .board(self.seat_of(id).filter(|_| !self.is_over)?),
        )
    }
}

impl Room {
    pub(super) fn start_round(&mut self, plan: RoundPlan, players: Vec<String>, now: u64) {
        let is_strict = self.is_rated() || plan.leaderboard.is_some();
        let RoomServices {
            seeds, bot_timing, ..
        } = self.facilities;
        // No lease of an earlier round has so high a number.
        let first_lease = plan.zero as u32;
        let mut referee = Referee::new(
            plan,
            if is_strict {
                STRICT_ALLOWANCE
            } else {
                FRIENDLY_ALLOWANCE
            },
            seeds,
        );
        for (seat, id) in players.iter().enumerate() {
            let board = referee.board(seat);
            match self.member(id) {
                None => board.put_out(OutReason::Left),
                Some(Member {
                    permit: Some(_),
                    player,
                    ..
                }) => {
                    let skill = Skill::at_level(player.bot_level.unwrap_or(1));
                    board.seat_bot(BotPlayer::new(skill, bot_timing, seeds() ^ seat as u64));
                }
                Some(member) if member.is_away => board.take_over(0),
                Some(_) => {}
            }
        }
        // What has happened so far is in the view that each member is about to get.
        referee.advance(0);
        let seats = players.into_iter().map(|id| (id, first_lease)).collect();
        self.round = Some(Round {
            referee,
            seats,
            is_over: false,
        });
        self.publish(now);
        for id in Vec::from_iter(self.members.iter().map(|member| member.player.id.clone())) {
            self.show_round(&id);
        }
    }

    /// Tells a member how the round stands. If they have a seat, they write its script on from there.
    pub(super) fn show_round(&mut self, id: &str) {
        let is_there = self
            .member(id)
            .is_some_and(|member| member.outlet.is_some() && !member.is_away);
        let is_wanted = is_there && self.is_busy();
        let Some(round) = self.round.as_mut().filter(|_| is_wanted) else {
            return;
        };
        let lease = round.seat_of(id).map(|seat| {
            let number = &mut round.seats[seat].1;
            *number = number.wrapping_add(1);
            Lease {
                seat,
                number: *number,
                inbox: round.referee.board(seat).hand_back(),
            }
        });
        let view = RoundView {
            plan: round.referee.plan.clone(),
            scripts: round.referee.scripts(),
            lease,
        };
        self.tell(id, &RoundReply::View(view).into());
    }

    pub(super) fn take_report(&mut self, id: &str, lease: u32, chunk: Chunk, checksum: u32) {
        let holds_lease = |round: &&mut Round| {
            round
                .seats
                .iter()
                .any(|seat| seat.0 == id && seat.1 == lease)
        };
        if let Some(board) = self
            .round
            .as_mut()
            .filter(holds_lease)
            .and_then(|round| round.board_of(id))
        {
            board.report(chunk, checksum);
        }
    }

    pub(super) fn stand_in_for(&mut self, id: &str, now: u64) {
        if self.run.is_some() {
            return self.put_out(id, OutReason::Away);
        }
        if let Some((time, round)) = self.round.as_mut().map(|round| (round.time(now), round)) {
            round
                .board_of(id)
                .into_iter()
                .for_each(|board| board.take_over(time));
        }
    }

    pub(super) fn put_out(&mut self, id: &str, reason: OutReason) {
        if let Some(board) = self.round.as_mut().and_then(|round| round.board_of(id)) {
            board.put_out(reason);
        }
        // One who has given up and comes back only watches.
        let seats = self.round.iter_mut().flat_map(|round| &mut round.seats);
        seats
            .filter(|seat| reason == OutReason::Left && seat.0 == id)
            .for_each(|seat| seat.0.clear());
    }

    pub(super) fn play_round(&mut self, now: u64) {
        let Some(round) = self.round.as_mut().filter(|round| !round.is_over) else {
            return;
        };
        let mut overruled = Vec::new();
        for news in round.referee.advance(round.time(now)) {
            let there = self.members.iter_mut().filter(|member| !member.is_away);
            let has = |seat: usize, member: &Member| member.player.id == round.seats[seat].0;
            match news {
                News::Script(seat, chunk) => tell_each(
                    there.filter(|member| !has(seat, member)),
                    &RoundReply::InputLog(seat, chunk).into(),
                ),
                News::Entry(seat, entry) => tell_each(
                    there.filter(|member| has(seat, member)),
                    &RoundReply::Input(entry).into(),
                ),
                News::Overruled(seat) => overruled.push(round.seats[seat].0.clone()),
                News::Rejected(seat, cause) => {
                    self.facilities.metrics.count_rejected_report(cause);
                    tracing::warn!(
                        r#match = self
                            .contest
                            .as_ref()
                            .map(|contest| contest.view.id.as_str()),
                        player = round.seats[seat].0,
                        ?cause,
                        "a report is rejected: {cause}"
                    );
                }
            }
        }
        let verdict = round.referee.verdict();
        round.is_over = verdict.is_some();
        if self.run.is_none() {
            overruled.iter().for_each(|id| self.show_round(id));
        }
        if let Some(verdict) = verdict {
            self.end_run(verdict, now);
            self.end_round(verdict, now);
            self.next_look = now;
        }
    }
}
