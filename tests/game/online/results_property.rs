//! What must always hold of a rated match, under any mixture of the players' and the server's faults.

use std::collections::BTreeSet;

use minofall::internals::{
    Close, FollowLink, InRoom, ROOM_MENU,
    protocol::{Link, MatchView, OutReason, Progress, SeatState},
};
use proptest::{collection::vec, prelude::*};

use super::{network::ROOM, party::Party};
use crate::properties::seeded;

/// A node that stalls for this long may be taken for dead.
const DEADLY_STALL: u64 = 14_000;

#[derive(Clone, Copy, Debug)]
enum Event {
    TopOut(usize),
    Leave(usize),
    Quit(usize),
    Cut(usize, u64),
    Stall(usize, u64),
    DatabaseDown(u64),
    FailedCommits(u32),
    UnansweredCommits(u32),
}

fn event() -> impl Strategy<Value = Event> {
    let either = || 0..2_usize;
    prop_oneof![
        4 => either().prop_map(Event::TopOut),
        1 => either().prop_map(Event::Leave),
        1 => either().prop_map(Event::Quit),
        2 => (either(), 500..50_000_u64).prop_map(|(link, millis)| Event::Cut(link, millis)),
        3 => (either(), 500..24_000_u64).prop_map(|(node, millis)| Event::Stall(node, millis)),
        2 => (500..24_000_u64).prop_map(Event::DatabaseDown),
        1 => (1..8_u32).prop_map(Event::FailedCommits),
        2 => (1..3_u32).prop_map(Event::UnansweredCommits),
    ]
}

/// A result as a player is shown it: whether they won, if anybody did, and what their rating gained.
type Shown = (Option<bool>, Option<i32>);

fn result_for(view: &MatchView, seat: usize) -> Option<Shown> {
    let Progress::Over(winner) = view.progress else {
        return None;
    };
    Some((
        winner.map(|winner| winner == seat),
        view.seats[seat].rating_change,
    ))
}

fn result_in_notice(notice: &str) -> Option<Shown> {
    let change = notice.split_once("changed by ").map(|(_, change)| {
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
    Some((has_won, change))
}

#[derive(Default)]
struct Witness {
    results: BTreeSet<Shown>,
    most_wins: [u32; 2],
    /// Whether the player has left, quit or been cut off.
    has_own_fault: bool,
    has_quit: bool,
    has_given_up: bool,
    has_topped_out: bool,
    was_put_out: bool,
}

struct Trial {
    party: Party,
    id: String,
    witnesses: [Witness; 2],
    /// For how long the room's node has been told to stall, in all.
    home_stalls: u64,
}

impl Trial {
    fn run(&mut self, millis: u64) {
        for _ in 0..millis / self.party.frame_length {
            self.party.frame();
            (0..2).for_each(|link| self.look_at_screen(link));
        }
    }

    fn look_at_screen(&mut self, link: usize) {
        let game = &self.party.games[link];
        let witness = &mut self.witnesses[link];
        witness.results.extend(
            game.notices()
                .iter()
                .filter_map(|notice| result_in_notice(notice)),
        );
        if !game.has::<InRoom>() {
            return;
        }
        let room = game.get::<InRoom>().view.as_ref();
        let Some(shown) = room.and_then(|room| room.latest.as_ref()) else {
            return;
        };
        witness.results.extend(result_for(shown, link));
        witness.was_put_out |= matches!(shown.seats[link].state, SeatState::Out(reason) if reason != OutReason::ToppedOut);
        let wins = [shown.seats[0].wins, shown.seats[1].wins];
        if wins != witness.most_wins {
            witness.most_wins = wins;
            let stored = self.party.server.stored_match(&self.id);
            assert!(
                (0..2).all(|seat| wins[seat] <= stored.seats[seat].wins),
                "a win is shown that is not stored"
            );
        }
    }

    fn befall(&mut self, event: Event) {
        let party = &mut self.party;
        party.losing.clear();
        match event {
            Event::TopOut(link) => {
                self.witnesses[link].has_topped_out = true;
                party.losing.push(link);
            }
            Event::Leave(link) | Event::Quit(link) if self.witnesses[link].has_quit => {}
            Event::Leave(link) => {
                self.witnesses[link].has_own_fault = true;
                self.witnesses[link].has_given_up = true;
                party.games[link].trigger(Close(ROOM_MENU));
            }
            Event::Quit(link) => {
                self.witnesses[link].has_own_fault = true;
                self.witnesses[link].has_quit = true;
                party.server.quit(link);
            }
            Event::Cut(link, millis) => {
                self.witnesses[link].has_own_fault = true;
                party.server.cut(link, millis, true);
            }
            Event::Stall(node, millis) => {
                self.home_stalls += if node == 0 { millis } else { 0 };
                party.server.stall(node, millis);
            }
            Event::DatabaseDown(millis) => party.server.stop_database(millis),
            Event::FailedCommits(count) => party.server.failing_writes = count,
            Event::UnansweredCommits(count) => party.server.unanswered_writes = count,
        }
    }

    #[track_caller]
    fn run_until(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) {
        for _ in 0..300 {
            if is_so(self) {
                return;
            }
            self.run(1000);
        }
        panic!("{what} never came about");
    }

    /// If nobody has gone for good, the second player loses round after round. Then those who quit come back.
    fn play_out(&mut self) {
        self.party.losing.clear();
        if self
            .witnesses
            .iter()
            .all(|it| !it.has_quit && !it.has_given_up)
        {
            self.befall(Event::TopOut(1));
        }
        self.run_until("the end", |trial| {
            trial.party.server.stored_match(&trial.id).is_over()
        });
        for link in (0..2).filter(|&link| self.witnesses[link].has_quit) {
            self.party.restart(link);
            self.party.games[link].trigger(FollowLink(Link::parse(ROOM).unwrap()));
        }
        self.run_until("showing both the result", |trial| {
            trial
                .witnesses
                .iter()
                .all(|witness| !witness.results.is_empty())
        });
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(24) })]

    #[test]
    fn each_player_is_shown_the_stored_result_and_it_is_fair(
        events in vec((event(), 100..9000_u64), 2..=6),
    ) {
        let party = Party::rated_on_two_nodes();
        let id = party.latest(0).id.clone();
        let mut trial = Trial { party, id, witnesses: Default::default(), home_stalls: 0 };
        for (event, then) in events {
            trial.befall(event);
            trial.run(then);
        }
        trial.play_out();

        let stored = trial.party.server.stored_match(&trial.id);
        let may_have_lost_the_room = trial.home_stalls >= DEADLY_STALL;
        for (seat, witness) in trial.witnesses.iter().enumerate() {
            let other = &trial.witnesses[1 - seat];
            let (has_won, change) = result_for(&stored, seat).unwrap();
            prop_assert_eq!(&witness.results, &BTreeSet::from([(has_won, change)]));
            prop_assert_eq!(change.is_some(), has_won.is_some(), "a result is rated, and a void match is not");
            prop_assert_eq!(trial.party.server.stored_rating(seat), 1500 + change.unwrap_or(0));
            if witness.has_own_fault {
                continue;
            }
            prop_assert!(!witness.was_put_out, "the server's trouble put seat {} out", seat);
            prop_assert!(has_won.is_some() || may_have_lost_the_room, "the other seat made the match void");
            if !witness.has_topped_out {
                prop_assert_eq!(stored.seats[1 - seat].wins, 0);
                prop_assert_ne!(has_won, Some(false));
            }
            if other.has_quit || other.has_given_up {
                let had_lost_already = stored.seats[1 - seat].wins == stored.target;
                prop_assert!(has_won != Some(false) || had_lost_already, "leaving won the match");
            }
        }
        trial.run_until("one home for the room", |trial| trial.party.server.homes_of("friday").len() <= 1);
    }
}
