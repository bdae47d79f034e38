//! Tests that the player always knows whether a leaderboard run is ranked, even when the connection drops.

use bevy::prelude::KeyCode;
use minofall::internals::{
    Connection, FollowLink, GameState, Menu, Panel, RunOutcome, Setup, StartRun,
    protocol::{Leaderboard, Link, RunRequest},
};

use super::{
    network::SimulatedServer,
    party::{Party, is_in_play},
};
use crate::harness::TestGame;

/// Starts one player on a simulated server, and plays the first second of a ranked run for `leaderboard`.
fn running(leaderboard: Leaderboard) -> Party {
    let mut party = Party::gather(SimulatedServer::new(false, 1), &[20]);
    party.frame_length = 50;
    party.games[0].trigger(FollowLink(Link::parse("127.0.0.1:8373").unwrap()));
    party.games[0].trigger(StartRun(RunRequest::ranked(leaderboard)));
    party.run_until(|party| is_in_play(&party.games[0]));
    party.run(1000);
    party
}

fn seed(game: &TestGame) -> u64 {
    game.get::<Setup>().seed
}

/// Returns whether the player's screen shows a heading with exactly these words.
fn shows(party: &Party, words: &str) -> bool {
    party.games[0]
        .panel()
        .contains(&Panel::Heading(words.into()))
}

#[test]
fn restarting_while_disconnected_starts_a_ranked_run_after_reconnecting() {
    // Each case disconnects the game, waits, and then presses R to restart. In the first case the game has not yet
    // noticed the disconnection, and in the second case it has.
    for (cut, wait_before_restart) in [(1000, 200), (4000, 2500)] {
        let mut party = running(Leaderboard::Sprint);
        let first = seed(&party.games[0]);
        party.server.cut(0, cut, true);
        party.run(wait_before_restart);
        party.games[0].tap(KeyCode::KeyR);
        party.run(9000);
        assert_ne!(seed(&party.games[0]), first);
        assert!(
            party.status(0).starts_with("Ranked · Ping"),
            "{}",
            party.status(0)
        );
    }
}

#[test]
fn a_run_says_when_it_is_in_doubt_and_when_it_is_no_longer_ranked() {
    let mut party = running(Leaderboard::Sprint);
    party.server.cut(0, 30_000, true);
    party.run(7000);
    assert_eq!(
        party.status(0),
        "Offline too long: this run may not be ranked"
    );
    party.run_until(|party| party.games[0].get::<Connection>().is_open());
    party.run(500);
    assert_eq!(party.status(0), "This run is not ranked");

    party.games[0].tap(KeyCode::KeyR);
    party.run(3000);
    assert!(party.status(0).starts_with("Ranked"));
}

#[test]
fn restarting_and_quitting_ask_before_ending_the_ranked_daily_attempt() {
    let mut party = running(Leaderboard::Daily);
    party.games[0].tap(KeyCode::Escape);
    party.games[0].choose(&["pause-leave"]);
    assert_eq!(party.games[0].title(), "End today's attempt?");
    party.games[0].tap_each(&[KeyCode::Escape; 2]);

    party.games[0].tap(KeyCode::KeyR);
    party.run(500);
    assert_eq!(party.games[0].title(), "End today's attempt?");
    party.games[0].answer_yes();
    party.run(3000);
    assert_eq!(party.status(0), "This run is not ranked");

    party.games[0].tap(KeyCode::KeyR);
    assert_ne!(party.games[0].menu(), Menu::CONFIRM);
}

#[test]
fn a_run_that_ends_while_disconnected_gets_its_outcome() {
    for (cut, outcome) in [
        (2500, "An unfinished run is not ranked"),
        (
            12_000,
            "This run did not reach the server in time, so it is not ranked",
        ),
        (65_000, "This run is not on the leaderboard"),
    ] {
        let mut party = running(Leaderboard::Sprint);
        party.server.cut(0, cut, true);
        party.losing.push(0);
        party.run_until(|party| party.games[0].state() == GameState::Over);
        if cut > 10_000 {
            party.run(7000);
            assert!(shows(
                &party,
                "The server cannot be reached, so this run has no rank yet"
            ));
        }
        party.run_until(|party| matches!(party.games[0].get::<RunOutcome>(), RunOutcome::Known(_)));
        party.run(1500);
        assert!(shows(&party, outcome), "{:?}", party.games[0].panel());
    }
}

#[test]
fn a_best_run_whose_commit_got_no_answer_is_still_the_best() {
    let mut party = running(Leaderboard::Ultra);
    party.server.unanswered_writes = 1;
    party.games[0].place_pieces(5);
    party.run(3000);
    party.losing.push(0);
    party.run_until(|party| shows(party, "Rank 1 on the leaderboard"));
}
