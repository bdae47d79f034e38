//! A property test: under any mix of player and server faults, a rated match has a fair result, and both players are
//! shown that result.

use std::collections::BTreeSet;

use minofall::internals::{
    Close, FollowLink, InRoom, ROOM_MENU,
    protocol::{Link, MatchProgress, MatchView, OutReason, SeatState},
};
use proptest::{collection::vec, prelude::*};

use super::{network::ROOM, party::Party};
use crate::properties::seeded;

/// A server node that stalls for this many milliseconds may be declared dead, and lose its rooms.
const DEADLY_STALL: u64 = 14_000;

/// Something that happens during the match. A `usize` is the index of a player, except in `Stall`, where it is the
/// index of a server node. A `u64` is a duration in milliseconds, and a `u32` is a number of database writes.
#[derive(Clone, Copy, Debug)]
enum Incident {
    TopOut(usize),
    Leave(usize),
    Quit(usize),
    Cut(usize, u64),
    Stall(usize, u64),
    DatabaseDown(u64),
    FailedCommits(u32),
    UnansweredCommits(u32),
}

fn incident() -> impl Strategy<Value = Incident> {
    let either = || 0..2_usize;
    prop_oneof![
        4 => either().prop_map(Incident::TopOut),
        1 => either().prop_map(Incident::Leave),
        1 => either().prop_map(Incident::Quit),
        2 => (either(), 500..50_000_u64).prop_map(|(link, millis)| Incident::Cut(link, millis)),
        3 => (either(), 500..24_000_u64).prop_map(|(node, millis)| Incident::Stall(node, millis)),
        2 => (500..24_000_u64).prop_map(Incident::DatabaseDown),
        1 => (1..8_u32).prop_map(Incident::FailedCommits),
        2 => (1..3_u32).prop_map(Incident::UnansweredCommits),
    ]
}

/// The result of a match from one player's point of view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct PlayerResult {
    /// Whether the player won, or `None` if the match was cancelled.
    has_won: Option<bool>,
    rating_change: Option<i32>,
}

fn result_for(view: &MatchView, seat: usize) -> Option<PlayerResult> {
    let MatchProgress::Over(winner) = view.progress else {
        return None;
    };
    Some(PlayerResult {
        has_won: winner.map(|winner| winner == seat),
        rating_change: view.seats[seat].rating_change,
    })
}

/// Reads a match's result from the text of a notice, or returns `None` for any other notice.
fn result_in_notice(notice: &str) -> Option<PlayerResult> {
    let rating_change = notice.split_once("changed by ").map(|(_, change)| {
        change
            .trim_end_matches('.')
            .replace('−', "-")
            .parse()
            .unwrap()
    });
    let beginnings = [
        ("You won", Some(true)),
        ("You lost", Some(false)),
        ("Your last match did not count", None),
    ];
    let (_, has_won) = beginnings
        .into_iter()
        .find(|(words, _)| notice.starts_with(words))?;
    Some(PlayerResult {
        has_won,
        rating_change,
    })
}

/// Records what one player has done during the match, and what their screen has shown.
#[derive(Default)]
struct PlayerRecord {
    /// Every different result that the player has been shown.
    results: BTreeSet<PlayerResult>,
    /// The number of rounds that each of the two players has won, as this player's screen last showed it.
    shown_wins: [u32; 2],
    /// Whether the player has left, quit or been cut off.
    has_own_fault: bool,
    has_quit: bool,
    has_given_up: bool,
    has_topped_out: bool,
    /// Whether the server has removed the player from a round for any reason other than topping out.
    was_put_out: bool,
}

/// One case of the property test: a rated match, and a record for each of its players.
struct Case {
    party: Party,
    id: String,
    records: [PlayerRecord; 2],
    /// The total time, in milliseconds, that the server node running the room has spent stalled.
    home_stalls: u64,
}

impl Case {
    fn run(&mut self, millis: u64) {
        for _ in 0..millis / self.party.frame_length {
            self.party.frame();
            for link in 0..2 {
                self.look_at_screen(link);
            }
        }
    }

    /// Records any match results that a player's screen shows. Also checks that the server has stored every win on that
    /// screen.
    fn look_at_screen(&mut self, link: usize) {
        let game = &self.party.games[link];
        let record = &mut self.records[link];
        record.results.extend(
            game.notices()
                .iter()
                .filter_map(|notice| result_in_notice(notice)),
        );
        if !game.has::<InRoom>() {
            return;
        }
        let room = game.get::<InRoom>().view.as_ref();
        let Some(shown) = room.and_then(|room| room.latest_match.as_ref()) else {
            return;
        };
        record.results.extend(result_for(shown, link));
        if let SeatState::Out(reason) = shown.seats[link].state {
            record.was_put_out |= reason != OutReason::ToppedOut;
        }
        let wins = [shown.seats[0].wins, shown.seats[1].wins];
        if wins != record.shown_wins {
            record.shown_wins = wins;
            let stored = self.party.server.stored_match(&self.id);
            assert!(
                (0..2).all(|seat| wins[seat] <= stored.seats[seat].wins),
                "a win is shown that is not stored"
            );
        }
    }

    fn apply(&mut self, incident: Incident) {
        let party = &mut self.party;
        party.losing.clear();
        match incident {
            Incident::TopOut(link) => {
                self.records[link].has_topped_out = true;
                party.losing.push(link);
            }
            Incident::Leave(link) | Incident::Quit(link) if self.records[link].has_quit => {}
            Incident::Leave(link) => {
                self.records[link].has_own_fault = true;
                self.records[link].has_given_up = true;
                party.games[link].trigger(Close(ROOM_MENU));
            }
            Incident::Quit(link) => {
                self.records[link].has_own_fault = true;
                self.records[link].has_quit = true;
                party.server.quit(link);
            }
            Incident::Cut(link, millis) => {
                self.records[link].has_own_fault = true;
                party.server.cut(link, millis, true);
            }
            Incident::Stall(node, millis) => {
                if node == 0 {
                    self.home_stalls += millis;
                }
                party.server.stall(node, millis);
            }
            Incident::DatabaseDown(millis) => party.server.stop_database(millis),
            Incident::FailedCommits(count) => party.server.failing_writes = count,
            Incident::UnansweredCommits(count) => party.server.unanswered_writes = count,
        }
    }

    #[track_caller]
    fn run_until(&mut self, goal: &str, condition: impl Fn(&Self) -> bool) {
        for _ in 0..300 {
            if condition(self) {
                return;
            }
            self.run(1000);
        }
        panic!("timed out waiting for {goal}");
    }

    /// Plays the match to its end, and waits until both players have been shown the result. If both players are still
    /// in the match, the second player loses every round. Players who quit come back after the match.
    fn play_out(&mut self) {
        self.party.losing.clear();
        let is_still_playing = |record: &PlayerRecord| !record.has_quit && !record.has_given_up;
        if self.records.iter().all(is_still_playing) {
            self.apply(Incident::TopOut(1));
        }
        self.run_until("the end", |case| {
            case.party.server.stored_match(&case.id).is_over()
        });
        for link in (0..2).filter(|&link| self.records[link].has_quit) {
            self.party.restart(link);
            self.party.games[link].trigger(FollowLink(Link::parse(ROOM).unwrap()));
        }
        self.run_until("both players to see the result", |case| {
            case.records.iter().all(|record| !record.results.is_empty())
        });
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(24) })]

    #[test]
    fn each_player_is_shown_the_stored_result_and_it_is_fair(
        incidents in vec((incident(), 100..9000_u64), 2..=6),
    ) {
        let party = Party::rated_on_two_nodes();
        let id = party.latest(0).id.clone();
        let mut case = Case { party, id, records: Default::default(), home_stalls: 0 };
        for (incident, wait_afterwards) in incidents {
            case.apply(incident);
            case.run(wait_afterwards);
        }
        case.play_out();

        let stored = case.party.server.stored_match(&case.id);
        let may_have_lost_the_room = case.home_stalls >= DEADLY_STALL;
        for (seat, record) in case.records.iter().enumerate() {
            let other = &case.records[1 - seat];
            let result = result_for(&stored, seat).unwrap();
            let PlayerResult { has_won, rating_change: change } = result;
            prop_assert_eq!(&record.results, &BTreeSet::from([result]));
            prop_assert_eq!(change.is_some(), has_won.is_some(), "a result is rated, and a void match is not");
            prop_assert_eq!(case.party.server.stored_rating(seat), 1500 + change.unwrap_or(0));
            if record.has_own_fault {
                continue;
            }
            prop_assert!(!record.was_put_out, "the server's trouble put seat {} out", seat);
            prop_assert!(has_won.is_some() || may_have_lost_the_room, "the other seat made the match void");
            if !record.has_topped_out {
                prop_assert_eq!(stored.seats[1 - seat].wins, 0);
                prop_assert_ne!(has_won, Some(false));
            }
            if other.has_quit || other.has_given_up {
                let had_lost_already = stored.seats[1 - seat].wins == stored.wins_needed;
                prop_assert!(has_won != Some(false) || had_lost_already, "leaving won the match");
            }
        }
        case.run_until("one home for the room", |case| case.party.server.homes_of("friday").len() <= 1);
    }
}
