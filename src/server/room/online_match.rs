//! Runs a match, round after round, until a player has won enough rounds or is the only one left.

use std::cmp::Reverse;

use super::{
    attendance::{Attendance, Walkover},
    member::Member,
};
use crate::{
    protocol::{
        MatchProgress, MatchView, OutReason, RoomOptions, RoundEnd, RoundPlan, SeatState, SeatView,
        random_code,
    },
    replay::Replay,
    rules::{Handicap, Mode},
    server::{Record, Room, referee::RoundVerdict},
};

/// The length of the countdown between the announcement of a round and the start of play, in milliseconds.
const COUNTDOWN_MS: u64 = 3000;
/// How long the result of a round is shown before the next round is announced, in milliseconds.
const BREAK_MS: u64 = 2000;
/// A match is cancelled if this many rounds in a row have no winner.
const MAX_UNDECIDED_ROUNDS: u32 = 5;
const MATCH_ID_LENGTH: usize = 12;
/// The state of a seat whose player is out of the whole match.
const LEFT: SeatState = SeatState::Out(OutReason::Left);

/// A match that a room is playing, or has just finished.
pub(super) struct OnlineMatch {
    /// The match as the room's members see it. Its wins and its result change only after the database has stored them.
    pub view: MatchView,
    pub attendance: Attendance,
    handicaps: Vec<Handicap>,
    /// For each player, whether their client has locked a piece, which shows that they have really seen the game. A
    /// match changes the ratings only if this is true for every player.
    has_played: Vec<bool>,
    /// The number of rounds in a row that nobody has won.
    undecided_rounds: u32,
    next_round_at: u64,
}

impl OnlineMatch {
    /// Returns whether the match is still running and the player with this id is still in it.
    pub fn keeps_seat_of(&self, id: &str) -> bool {
        let seat = self.view.seat_of(id);
        !self.view.is_over() && seat.is_some_and(|seat| self.attendance.is_in_match(seat))
    }

    fn mark_seats_that_left(&mut self) {
        for (seat, view) in self.view.seats.iter_mut().enumerate() {
            if !self.attendance.is_in_match(seat) {
                view.state = LEFT;
            }
        }
    }

    /// Returns the match's final state if it must end before anyone has won enough rounds. That happens if too few
    /// players are left, or if too many rounds in a row had no winner.
    fn early_end(&self, seats: &[SeatView]) -> Option<MatchProgress> {
        if let Some(walkover) = self.attendance.walkover() {
            return Some(MatchProgress::Over(self.walkover_winner(walkover, seats)));
        }
        if self.undecided_rounds >= MAX_UNDECIDED_ROUNDS {
            tracing::warn!(
                r#match = self.view.id.as_str(),
                "the match is void: nobody has won the last {MAX_UNDECIDED_ROUNDS} rounds"
            );
            return Some(MatchProgress::Over(None));
        }
        None
    }

    /// Returns the winner's seat for a match that ends because too few players are left. Returns `None` if nobody wins.
    fn walkover_winner(&self, walkover: Walkover, seats: &[SeatView]) -> Option<usize> {
        match walkover {
            Walkover::Won(seat) => Some(seat),
            // This picks the bot with the most wins. `min_by_key` with `Reverse` gives a tie to the first seat, whereas
            // `max_by_key` would give it to the last.
            Walkover::OnlyBotsLeft => (0..seats.len())
                .filter(|&seat| self.attendance.is_in_match(seat))
                .min_by_key(|&seat| Reverse(seats[seat].wins)),
            Walkover::Void => {
                tracing::warn!(
                    r#match = self.view.id.as_str(),
                    "the match is void: its players all went at once"
                );
                None
            }
        }
    }
}

/// Cancels a round if its winner is absent and no opponent lost through actual play.
///
/// The server keeps an absent player's board running, and that board may beat a player who tops out. But it must not
/// win just because the other players went away too.
fn void_if_won_in_absence(verdict: RoundVerdict, states: &[SeatState]) -> RoundVerdict {
    let RoundVerdict::Decided {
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
        RoundVerdict::Void
    } else {
        verdict
    }
}

impl Room {
    /// Creates a match between the seated members, except any who are idle or absent. Its first round starts only after
    /// the database has stored the match, so that a client can always look up how the match ended.
    pub(super) fn start_match(&mut self, now: u64) {
        let options = self.options.unwrap_or_default();
        let players: Vec<&Member> = self.players(now).collect();
        let seat = |member: &&Member| SeatView {
            player: member.player.clone(),
            wins: 0,
            state: SeatState::Playing,
            rating_change: None,
        };
        let view = MatchView {
            id: random_code(MATCH_ID_LENGTH),
            is_rated: self.is_rated(),
            started_at: now,
            wins_needed: options.rounds,
            rounds: 0,
            seats: players.iter().map(seat).collect(),
            progress: MatchProgress::Playing,
        };
        self.latest_match = Some(OnlineMatch {
            view: view.clone(),
            attendance: Attendance::new(&players),
            handicaps: players.iter().map(|member| member.handicap).collect(),
            has_played: vec![false; players.len()],
            undecided_rounds: 0,
            next_round_at: now,
        });
        self.options = Some(RoomOptions {
            starts_when_full: false,
            ..options
        });
        self.accept_by = None;
        self.round = None;
        self.clear_ready_flags();
        self.save_match(view, None, now);
    }

    /// Starts the match's next round.
    fn start_next_round(&mut self, now: u64) {
        let Some(online_match) = &mut self.latest_match else {
            return;
        };
        online_match.view.progress = MatchProgress::Playing;
        let mut players = Vec::new();
        for seat in &mut online_match.view.seats {
            if seat.state == LEFT {
                // This player has left the match. `start_round` treats an id that matches no member as already out of
                // the round, and an empty id never matches.
                players.push(String::new());
            } else {
                seat.state = SeatState::Playing;
                players.push(seat.player.id.clone());
            }
        }
        let plan = RoundPlan {
            start_time: now + COUNTDOWN_MS,
            mode: Mode::Versus,
            rules: self.options.unwrap_or_default().rules,
            seed: (self.services.seeds)(),
            handicaps: online_match.handicaps.clone(),
            leaderboard: None,
            is_ranked: online_match.view.is_rated,
        };
        self.start_round(plan, players, now);
    }

    /// Takes a player out of the current round and the rest of the match.
    pub(super) fn forfeit(&mut self, id: &str, now: u64) {
        self.put_out(id, OutReason::Left);
        let Some(last_seen) = self.member(id).map(|member| member.last_seen) else {
            return;
        };
        if let Some(online_match) = self.running_match_mut()
            && let Some(seat) = online_match.view.seat_of(id)
        {
            online_match.attendance.give_up(seat, last_seen);
        }
        self.update_seats(now);
    }

    /// Updates the match's seats from the boards of the current round, and from the presence of the members.
    fn update_seats(&mut self, now: u64) {
        let Some(online_match) = &mut self.latest_match else {
            return;
        };
        if online_match.view.is_over() {
            return;
        }
        if let Some(round) = &mut self.round {
            let states: Vec<SeatState> = round.referee.states().collect();
            for (seat, state) in states.into_iter().enumerate() {
                online_match.view.seats[seat].state = state;
                online_match.has_played[seat] |= round.referee.board(seat).has_played;
            }
        }
        for (seat, view) in online_match.view.seats.iter().enumerate() {
            // An absent player has a limited time to return, which starts once `is_needed` is true. During a round,
            // that is only after the player has been put out of the round for being away or late. Between rounds, it is
            // as soon as the player is absent.
            let is_needed = match online_match.view.progress {
                MatchProgress::Playing => {
                    matches!(
                        view.state,
                        SeatState::Out(OutReason::Late | OutReason::Away)
                    )
                }
                _ => true,
            };
            let has_the_seat = |member: &&Member| member.player.id == view.player.id;
            if let Some(member) = self.members.iter().find(has_the_seat) {
                online_match
                    .attendance
                    .update_presence(seat, member, is_needed, now);
            }
        }
        online_match.mark_seats_that_left();
    }

    /// Scores a finished round, and queues the new state of the match to be stored. It does nothing in a room that has
    /// no match.
    pub(super) fn end_round(&mut self, verdict: RoundVerdict, now: u64) {
        self.update_seats(now);
        let Some(online_match) = &mut self.latest_match else {
            return;
        };
        let Some(round) = &self.round else {
            return;
        };
        online_match.undecided_rounds += 1;
        let states: Vec<SeatState> = round.referee.states().collect();
        let RoundVerdict::Decided { end, winner } = void_if_won_in_absence(verdict, &states) else {
            let id = online_match.view.id.as_str();
            tracing::warn!(
                r#match = id,
                "a round is void: nobody was there, or it went on too long"
            );
            online_match.view.progress = MatchProgress::Between(RoundEnd::Void);
            online_match.next_round_at = now + BREAK_MS;
            return;
        };
        let mut view = online_match.view.clone();
        view.rounds += 1;
        view.progress = MatchProgress::Between(winner.map_or(RoundEnd::Drawn, RoundEnd::Won));
        if let Some(seat) = winner {
            online_match.undecided_rounds = 0;
            view.seats[seat].wins += 1;
            if view.seats[seat].wins >= view.wins_needed {
                view.progress = MatchProgress::Over(winner);
            }
        }
        if !view.is_over()
            && let Some(progress) = online_match.early_end(&view.seats)
        {
            view.progress = progress;
        }
        let replay = round.referee.replay(end);
        self.save_match(view, Some(replay), now);
    }

    /// Queues the match to be stored, with the replay of the round that has just ended, if any. The members see `view`
    /// only after the database has confirmed it.
    fn save_match(&mut self, mut view: MatchView, round: Option<Replay>, now: u64) {
        let Some(online_match) = &mut self.latest_match else {
            return;
        };
        if view.is_over() && online_match.has_played.contains(&false) {
            view.is_rated = false;
        }
        online_match.view.progress = MatchProgress::Saving;
        self.save(Record::Match(view, round.map(Box::new)), now);
    }

    /// Updates the room's match from `stored`, the version that the database has just saved. If the match is new, this
    /// starts its first round.
    ///
    /// Only the progress, scores and ratings are copied, because players may have left or changed their names during
    /// the write.
    pub(super) fn apply_stored_match(&mut self, stored: MatchView, now: u64) {
        for seat in &stored.seats {
            if let Some(member) = self.member(&seat.player.id) {
                member.player.rating = seat.player.rating;
            }
        }
        let Some(online_match) = &mut self.latest_match else {
            return;
        };
        online_match.view.is_rated = stored.is_rated;
        online_match.view.rounds = stored.rounds;
        online_match.view.progress = stored.progress;
        for (seat, stored) in online_match.view.seats.iter_mut().zip(stored.seats) {
            seat.wins = stored.wins;
            seat.rating_change = stored.rating_change;
            seat.player.rating = stored.player.rating;
        }
        online_match.next_round_at = now + BREAK_MS;
        if stored.progress == MatchProgress::Playing {
            self.start_next_round(now);
        }
    }

    /// Moves the match on between rounds: it times out absent players, and then ends the match, starts the next round
    /// or keeps waiting.
    pub(super) fn advance_match(&mut self, now: u64) {
        self.update_seats(now);
        let Some(online_match) = self.running_match_mut() else {
            return;
        };
        if online_match.view.progress == MatchProgress::Saving {
            return;
        }
        // During a round there is normally nothing to do here, because the round ends by itself once fewer than two
        // boards survive. The exception is when only bots are left in the match: then the round is cut short.
        if online_match.view.progress == MatchProgress::Playing
            && !matches!(
                online_match.attendance.walkover(),
                Some(Walkover::OnlyBotsLeft)
            )
        {
            return;
        }
        online_match.attendance.time_out_absent_players(now);
        online_match.mark_seats_that_left();
        if let Some(progress) = online_match.early_end(&online_match.view.seats) {
            let view = MatchView {
                progress,
                ..online_match.view.clone()
            };
            self.round = None;
            return self.save_match(view, None, now);
        }
        if now < online_match.next_round_at {
            return;
        }
        if online_match.attendance.can_play_round() {
            self.start_next_round(now);
        } else if let Some((seat, until)) = online_match.attendance.first_deadline() {
            online_match.view.progress = MatchProgress::Waiting { seat, until };
        }
    }
}
