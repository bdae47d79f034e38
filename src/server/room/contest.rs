//! A match: round after round, until a seat has won enough of them or is the only one left.

use super::{member::Member, round::Round};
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
/// How long the seat of a player who has dropped out of a round is kept.
const SEAT_KEPT: u64 = 30_000;
/// Seats that run out this close together do so at once, since the fault may be the server's own link.
const TOGETHER: u64 = 2000;
/// After so many rounds in a row that nobody has won, a match is void.
const MOST_UNDECIDED: u32 = 5;
const LEFT: SeatState = SeatState::Out(OutReason::Left);

pub(super) struct Contest {
    /// The match as the members have been told of it.
    pub view: MatchView,
    handicaps: Vec<Handicap>,
    /// Whether each seat's client has locked a piece. Nothing is rated until all have.
    has_played: Vec<bool>,
    /// Since when each seat has been out of the round by its absence, or absent between rounds.
    missed_since: Vec<Option<u64>>,
    undecided: u32,
    next_round_at: u64,
}

impl Contest {
    /// True if every seat is there for the next round. Else it waits for the first that is missed, or gives that up.
    fn call_roll(&mut self, present: &[String], now: u64) -> bool {
        for (seat, since) in self.view.seats.iter().zip(&mut self.missed_since) {
            let is_missed = seat.state != LEFT && !present.contains(&seat.player.id);
            *since = is_missed.then(|| since.unwrap_or(now));
        }
        let missed = || {
            (0..)
                .zip(&self.missed_since)
                .filter_map(|(seat, since)| Some(((*since)? + SEAT_KEPT, seat)))
        };
        let Some((until, seat)) = missed().min() else {
            return true;
        };
        self.view.progress = Progress::Waiting { seat, until };
        for (_, seat) in missed().filter(|&(end, _)| now >= until && end <= until + TOGETHER) {
            self.view.seats[seat].state = LEFT;
        }
        false
    }
}

impl Room {
    pub(super) fn start_match(&mut self, now: u64) {
        let options = self.options.unwrap_or_default();
        let seat = |member: &Member| SeatView {
            player: member.player.clone(),
            wins: 0,
            state: SeatState::Playing,
            rating_change: None,
        };
        let seats: Vec<_> = self.seated().map(seat).collect();
        self.contest = Some(Contest {
            handicaps: self.seated().map(|member| member.handicap).collect(),
            has_played: vec![false; seats.len()],
            missed_since: Vec::new(),
            undecided: 0,
            next_round_at: now,
            view: MatchView {
                id: random_code(12),
                is_rated: !self.pairing.is_empty(),
                started_at: now,
                target: options.rounds,
                rounds: 0,
                seats,
                progress: Progress::Playing,
            },
        });
        (self.options, self.accept_by) = (
            Some(RoomOptions {
                starts_when_full: false,
                ..options
            }),
            None,
        );
        self.members
            .iter_mut()
            .for_each(|member| member.is_ready = false);
        self.next_round(now);
    }

    fn next_round(&mut self, now: u64) {
        let Some(contest) = &mut self.contest else {
            return;
        };
        contest.view.progress = Progress::Playing;
        contest.missed_since = vec![None; contest.view.seats.len()];
        let players = contest.view.seats.iter_mut().map(|seat| {
            // Nobody has the empty id, so that seat is out from the start.
            if seat.state == LEFT {
                return String::new();
            }
            seat.state = SeatState::Playing;
            seat.player.id.clone()
        });
        let players = players.collect();
        let plan = RoundPlan {
            zero: now + LEAD,
            mode: Mode::Versus,
            rules: self.options.unwrap_or_default().rules,
            seed: (self.facilities.seeds)(),
            handicaps: contest.handicaps.clone(),
            leaderboard: None,
        };
        self.start_round(plan, players, now);
    }

    /// Gives up a player's seat, for the rest of the match.
    pub(super) fn forfeit(&mut self, id: &str) {
        self.put_out(id, OutReason::Left);
        if let Some(Contest { view, .. }) = self
            .contest
            .as_mut()
            .filter(|contest| !contest.view.is_over())
            && let Some(seat) = view.seat_of(id)
        {
            view.seats[seat].state = LEFT;
        }
    }

    /// The match, unless it is over, with how its seats stand in the round.
    fn follow_seats(&mut self, now: u64) -> Option<(&mut Contest, &mut Round)> {
        let contest = self
            .contest
            .as_mut()
            .filter(|contest| !contest.view.is_over())?;
        let round = self.round.as_mut()?;
        for (seat, state) in Vec::from_iter(round.referee.states())
            .into_iter()
            .enumerate()
        {
            if contest.view.seats[seat].state != LEFT {
                contest.view.seats[seat].state = state;
            }
            if matches!(state, SeatState::Out(OutReason::Late | OutReason::Away)) {
                contest.missed_since[seat].get_or_insert(now);
            }
            contest.has_played[seat] |= round.referee.board(seat).has_played;
        }
        Some((contest, round))
    }

    pub(super) fn end_round(&mut self, verdict: Verdict, now: u64) {
        let Some((contest, round)) = self.follow_seats(now) else {
            return;
        };
        contest.next_round_at = now + BREAK;
        contest.undecided = match verdict {
            Verdict::Decided {
                winner: Some(_), ..
            } => 0,
            _ => contest.undecided + 1,
        };
        let Verdict::Decided { end, winner } = verdict else {
            contest.view.progress = Progress::Between(RoundEnd::Void);
            return;
        };
        let mut view = contest.view.clone();
        view.rounds += 1;
        view.progress = Progress::Between(winner.map_or(RoundEnd::Drawn, RoundEnd::Won));
        if let Some(seat) = winner.filter(|&seat| view.seats[seat].state != LEFT) {
            view.seats[seat].wins += 1;
            if view.seats[seat].wins >= view.target {
                view.progress = Progress::Over(winner);
            }
        }
        let replay = round.referee.replay(end);
        self.store(view, Some(replay));
    }

    fn store(&mut self, mut view: MatchView, round: Option<Replay>) {
        if !view.is_over() {
            view.progress = self.walkover(&view).unwrap_or(view.progress);
        }
        let was_seen = self
            .contest
            .iter()
            .flat_map(|contest| &contest.has_played)
            .all(|&has_played| has_played);
        view.is_rated &= was_seen || !view.is_over();
        self.unstored = Some(Record::Match(view, round.map(Box::new)));
    }

    /// How the match ends, if too few are left to play it.
    fn walkover(&self, view: &MatchView) -> Option<Progress> {
        let left_in =
            Vec::from_iter((0..view.seats.len()).filter(|&seat| view.seats[seat].state != LEFT));
        let is_a_client = |&seat: &usize| {
            self.members.iter().any(|member| {
                member.player.id == view.seats[seat].player.id && !member.is_the_servers()
            })
        };
        match left_in[..] {
            [seat] => Some(Progress::Over(Some(seat))),
            _ => (!left_in.iter().any(is_a_client)).then_some(Progress::Over(None)),
        }
    }

    /// Takes the match as it has been stored. One that could not be is void.
    pub(super) fn announce(&mut self, stored: Option<MatchView>, now: u64) {
        let Some(contest) = &mut self.contest else {
            return;
        };
        contest.view = stored.unwrap_or_else(|| MatchView {
            progress: Progress::Over(None),
            ..contest.view.clone()
        });
        contest.next_round_at = now + BREAK;
        for seat in contest.view.seats.clone() {
            self.member(&seat.player.id)
                .into_iter()
                .for_each(|member| member.player.rating = seat.player.rating);
        }
    }

    pub(super) fn go_on_with_match(&mut self, now: u64) {
        let present = Vec::from_iter(
            self.members
                .iter()
                .filter(|member| member.is_present(now))
                .map(|member| member.player.id.clone()),
        );
        let Some((contest, _)) = self.follow_seats(now) else {
            return;
        };
        let is_playing = contest.view.progress == Progress::Playing;
        if !is_playing && now < contest.next_round_at {
            return;
        }
        let is_stuck = contest.undecided >= MOST_UNDECIDED;
        let is_complete = is_playing || is_stuck || contest.call_roll(&present, now);
        let mut view = contest.view.clone();
        if is_stuck {
            view.progress = Progress::Over(None);
        }
        match self.walkover(&view).or(is_stuck.then_some(view.progress)) {
            None if is_playing || !is_complete => {}
            None => self.next_round(now),
            // The round is about to end by itself, and is then stored with the match.
            Some(Progress::Over(Some(_))) if is_playing => {}
            Some(_) => {
                self.round = None;
                self.store(view, None);
            }
        }
    }
}
