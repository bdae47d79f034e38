//! A match: round after round, until a seat has won enough of them or is the only one left.

use std::cmp::Reverse;

use super::{
    attendance::{Attendance, Walkover},
    member::Member,
};
use crate::{
    protocol::{
        MatchView, OutReason, Progress, RoomOptions, RoundEnd, RoundPlan, SeatState, SeatView,
        random_code,
    },
    replay::Replay,
    rules::{Handicap, Mode},
    server::{Record, Room, referee::Verdict},
};

/// How long before its time 0 a round is announced.
const LEAD: u64 = 3000;
/// How long the end of a round stays in view.
const BREAK: u64 = 2000;
/// After so many rounds in a row that nobody has won, a match is void.
const MOST_UNDECIDED: u32 = 5;
const LEFT: SeatState = SeatState::Out(OutReason::Left);

pub(super) struct OnlineMatch {
    /// The match as the members are told of it. Its wins and its result are those in the database.
    pub view: MatchView,
    pub attendance: Attendance,
    handicaps: Vec<Handicap>,
    /// Whether each seat's client has locked a piece. Nothing is rated until all have.
    has_played: Vec<bool>,
    undecided: u32,
    next_round_at: u64,
}

impl OnlineMatch {
    pub fn keeps_seat_of(&self, id: &str) -> bool {
        let seat = self.view.seat_of(id);
        !self.view.is_over() && seat.is_some_and(|seat| self.attendance.is_in(seat))
    }

    fn show_who_has_left(&mut self) {
        for (seat, view) in self.view.seats.iter_mut().enumerate() {
            if !self.attendance.is_in(seat) {
                view.state = LEFT;
            }
        }
    }

    /// How the match ends, if it cannot go on.
    fn early_end(&self, seats: &[SeatView]) -> Option<Progress> {
        let winner = match self.attendance.walkover() {
            Some(Walkover::Won(seat)) => Some(seat),
            Some(Walkover::ToTheBots) => (0..seats.len())
                .filter(|&seat| self.attendance.is_in(seat))
                .min_by_key(|&seat| Reverse(seats[seat].wins)),
            Some(Walkover::Void) => {
                let id = self.view.id.as_str();
                tracing::warn!(
                    r#match = id,
                    "the match is void: its players all went at once"
                );
                None
            }
            None if self.undecided >= MOST_UNDECIDED => {
                let id = self.view.id.as_str();
                tracing::warn!(
                    r#match = id,
                    "the match is void: nobody has won the last {MOST_UNDECIDED} rounds"
                );
                None
            }
            None => return None,
        };
        Some(Progress::Over(winner))
    }
}

/// The server plays an absent player's board on. That board may outlast a player who tops out, but
/// it wins nothing just because the others have gone too.
fn unless_won_in_absence(verdict: Verdict, states: &[SeatState]) -> Verdict {
    let Verdict::Decided {
        winner: Some(winner),
        ..
    } = verdict
    else {
        return verdict;
    };
    let is_absent = matches!(
        states[winner],
        SeatState::Away | SeatState::Out(OutReason::Away)
    );
    let was_lost_in_play = states.iter().any(|state| {
        matches!(
            state,
            SeatState::Out(OutReason::ToppedOut | OutReason::BadReport)
        )
    });
    if is_absent && !was_lost_in_play {
        Verdict::Void
    } else {
        verdict
    }
}

impl Room {
    /// The first round waits until the match is stored, so that a client can always ask what became of it.
    pub(super) fn start_match(&mut self, now: u64) {
        let options = self.options.unwrap_or_default();
        let contestants: Vec<&Member> = self.contestants(now).collect();
        let seat = |member: &&Member| SeatView {
            player: member.player.clone(),
            wins: 0,
            state: SeatState::Playing,
            rating_change: None,
        };
        let view = MatchView {
            id: random_code(12),
            is_rated: self.is_rated(),
            started_at: now,
            target: options.rounds,
            rounds: 0,
            seats: contestants.iter().map(seat).collect(),
            progress: Progress::Playing,
        };
        self.contest = Some(OnlineMatch {
            view: view.clone(),
            attendance: Attendance::of(&contestants),
            handicaps: contestants.iter().map(|member| member.handicap).collect(),
            has_played: vec![false; contestants.len()],
            undecided: 0,
            next_round_at: now,
        });
        self.options = Some(RoomOptions {
            starts_when_full: false,
            ..options
        });
        self.accept_by = None;
        self.round = None;
        self.take_back_consent();
        self.save_match(view, None, now);
    }

    fn next_round(&mut self, now: u64) {
        let Some(contest) = &mut self.contest else {
            return;
        };
        contest.view.progress = Progress::Playing;
        let mut players = Vec::new();
        for seat in &mut contest.view.seats {
            if seat.state == LEFT {
                // Nobody has the empty id, so that seat is out from the start.
                players.push(String::new());
            } else {
                seat.state = SeatState::Playing;
                players.push(seat.player.id.clone());
            }
        }
        let plan = RoundPlan {
            zero: now + LEAD,
            mode: Mode::Versus,
            rules: self.options.unwrap_or_default().rules,
            seed: (self.facilities.seeds)(),
            handicaps: contest.handicaps.clone(),
            leaderboard: None,
            is_ranked: contest.view.is_rated,
        };
        self.start_round(plan, players, now);
    }

    /// Gives up a player's seat, for the rest of the match.
    pub(super) fn forfeit(&mut self, id: &str, now: u64) {
        self.put_out(id, OutReason::Left);
        let Some(last_seen) = self.member(id).map(|member| member.last_seen) else {
            return;
        };
        if let Some(contest) = self.running_mut()
            && let Some(seat) = contest.view.seat_of(id)
        {
            contest.attendance.give_up(seat, last_seen);
        }
        self.follow_seats(now);
    }

    /// Brings the match up to date with its round and its members.
    fn follow_seats(&mut self, now: u64) {
        let Some(contest) = &mut self.contest else {
            return;
        };
        if contest.view.is_over() {
            return;
        }
        if let Some(round) = &mut self.round {
            let states: Vec<SeatState> = round.referee.states().collect();
            for (seat, state) in states.into_iter().enumerate() {
                contest.view.seats[seat].state = state;
                contest.has_played[seat] |= round.referee.board(seat).has_played;
            }
        }
        for (seat, view) in contest.view.seats.iter().enumerate() {
            let is_needed = match contest.view.progress {
                Progress::Playing => {
                    matches!(
                        view.state,
                        SeatState::Out(OutReason::Late | OutReason::Away)
                    )
                }
                _ => true,
            };
            let has_the_seat = |member: &&Member| member.player.id == view.player.id;
            if let Some(member) = self.members.iter().find(has_the_seat) {
                contest.attendance.follow(seat, member, is_needed, now);
            }
        }
        contest.show_who_has_left();
    }

    pub(super) fn end_round(&mut self, verdict: Verdict, now: u64) {
        self.follow_seats(now);
        let Some(contest) = &mut self.contest else {
            return;
        };
        let Some(round) = &self.round else {
            return;
        };
        contest.undecided += 1;
        let states: Vec<SeatState> = round.referee.states().collect();
        let Verdict::Decided { end, winner } = unless_won_in_absence(verdict, &states) else {
            let id = contest.view.id.as_str();
            tracing::warn!(
                r#match = id,
                "a round is void: nobody was there, or it went on too long"
            );
            contest.view.progress = Progress::Between(RoundEnd::Void);
            contest.next_round_at = now + BREAK;
            return;
        };
        let mut view = contest.view.clone();
        view.rounds += 1;
        view.progress = Progress::Between(winner.map_or(RoundEnd::Drawn, RoundEnd::Won));
        if let Some(seat) = winner {
            contest.undecided = 0;
            view.seats[seat].wins += 1;
            if view.seats[seat].wins >= view.target {
                view.progress = Progress::Over(winner);
            }
        }
        if !view.is_over()
            && let Some(progress) = contest.early_end(&view.seats)
        {
            view.progress = progress;
        }
        let replay = round.referee.replay(end);
        self.save_match(view, Some(replay), now);
    }

    fn save_match(&mut self, mut view: MatchView, round: Option<Replay>, now: u64) {
        let Some(contest) = &mut self.contest else {
            return;
        };
        if view.is_over() && contest.has_played.contains(&false) {
            view.is_rated = false;
        }
        contest.view.progress = Progress::Saving;
        self.save(Record::Match(view, round.map(Box::new)), now);
    }

    /// Takes the match as it has been stored. Who has left, and their names, may have changed meanwhile.
    pub(super) fn announce(&mut self, stored: MatchView, now: u64) {
        for seat in &stored.seats {
            if let Some(member) = self.member(&seat.player.id) {
                member.player.rating = seat.player.rating;
            }
        }
        let Some(contest) = &mut self.contest else {
            return;
        };
        contest.view.is_rated = stored.is_rated;
        contest.view.rounds = stored.rounds;
        contest.view.progress = stored.progress;
        for (seat, stored) in contest.view.seats.iter_mut().zip(stored.seats) {
            seat.wins = stored.wins;
            seat.rating_change = stored.rating_change;
            seat.player.rating = stored.player.rating;
        }
        contest.next_round_at = now + BREAK;
        if stored.progress == Progress::Playing {
            self.next_round(now);
        }
    }

    pub(super) fn go_on_with_match(&mut self, now: u64) {
        self.follow_seats(now);
        let Some(contest) = self.running_mut() else {
            return;
        };
        match contest.view.progress {
            Progress::Saving => return,
            // With fewer than two boards the round ends by itself, and is then stored with the match.
            Progress::Playing
                if !matches!(contest.attendance.walkover(), Some(Walkover::ToTheBots)) =>
            {
                return;
            }
            _ => {}
        }
        contest.attendance.time_out_the_absent(now);
        contest.show_who_has_left();
        if let Some(progress) = contest.early_end(&contest.view.seats) {
            let view = MatchView {
                progress,
                ..contest.view.clone()
            };
            self.round = None;
            return self.save_match(view, None, now);
        }
        if now < contest.next_round_at {
            return;
        }
        if contest.attendance.is_complete() {
            self.next_round(now);
        } else if let Some((seat, until)) = contest.attendance.first_deadline() {
            contest.view.progress = Progress::Waiting { seat, until };
        }
    }
}
