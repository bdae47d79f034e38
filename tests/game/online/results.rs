//! Tests that a match's result is correct and reaches both players, even if a player leaves or the server fails.

use minofall::internals::{
    InRoom, MATCH_MENU,
    protocol::{MatchProgress, OutReason, SeatState},
};

use super::{
    network::SimulatedServer,
    party::{Party, is_in_play},
};

const LOST: &str = "You lost your last match to Wilhelmina Wu 00. Your rating has changed by −162.";
const WON: &str = "You won your last match. Your rating has changed by +162.";
const VOID: &str = "Your last match did not count. No rating has changed.";

/// Returns two players in the third round of a rated match. The first player leads 2–0.
fn two_to_none() -> Party {
    let mut party = Party::rated_on_two_nodes();
    party.lose_round(1);
    party.lose_round(1);
    party.run_until(|party| party.latest(0).progress == MatchProgress::Playing);
    party.run(3500);
    party
}

#[track_caller]
/// Waits until a player is shown a notice, and checks that the notice is `result`.
fn assert_is_told(party: &mut Party, link: usize, result: &str) {
    party.run_until(|party| !party.games[link].notices().is_empty());
    assert_eq!(party.games[link].notices(), [result]);
}

#[test]
fn a_player_who_was_cut_off_until_the_room_closed_is_shown_the_stored_result() {
    let mut party = Party::rated_on_two_nodes();
    party.server.cut(1, 70_000, true);
    party.run_until(|party| party.latest(0).is_over());
    party.run(3000);
    party.games[0].choose(&["online-leave"]);

    assert_is_told(&mut party, 1, LOST);
    party.run(200);
    assert_eq!(party.games[1].menu(), MATCH_MENU);
    assert_eq!(party.games[1].title(), "Wilhelmina Wu 00 won the match");
    assert!(!party.games[1].has::<InRoom>());
}

#[test]
fn back_to_the_match_gives_the_result_of_a_match_that_is_over() {
    let mut party = Party::rated_on_two_nodes();
    party.server.quit(1);
    party.run_until(|party| party.latest(0).is_over());
    party.run(3000);
    party.games[0].choose(&["online-leave"]);
    party.run(20_000);

    party.restart(1);
    party.games[1].choose(&["title-rejoin"]);
    assert_is_told(&mut party, 1, LOST);
    assert_eq!(party.server.homes_of("friday"), [0; 0]);
}

#[test]
fn a_result_whose_commit_got_no_answer_is_shown_as_it_was_stored() {
    let mut party = two_to_none();
    party.server.unanswered_writes = 1;
    party.lose_round(1);
    assert_eq!(party.games[0].title(), "Saving the result…");

    party.run_until(|party| party.latest(0).is_over() && party.latest(1).is_over());
    for link in 0..2 {
        let shown = party.latest(link);
        assert_eq!(shown.progress, MatchProgress::Over(Some(0)));
        assert_eq!(shown.seats[0].rating_change, Some(162));
    }
    assert_eq!(party.server.stored_rating(0), 1662);
}

#[test]
fn a_result_is_not_shown_until_it_is_stored_however_long_that_takes() {
    let mut party = Party::playing(&[20, 20]);
    party.frame_length = 100;
    party.server.failing_writes = u32::MAX;
    party.losing.push(1);
    party.run(30_000);
    assert_eq!(party.latest(0).progress, MatchProgress::Saving);
    assert_eq!(party.latest(0).seats[0].wins, 0);

    party.server.failing_writes = 0;
    party.run(2000);
    assert_eq!(party.latest(0).progress, MatchProgress::Over(Some(0)));
}

#[test]
fn a_player_who_quits_while_losing_does_not_win_when_the_other_stops_waiting() {
    let ways_to_stop_waiting: [fn(&mut Party); 2] =
        [|party| party.give_up(0), |party| party.server.quit(0)];
    // A closing browser tab first tells the server that the player is away. A closing terminal does not.
    for (is_a_tab, stop_waiting) in [true, false].into_iter().zip(ways_to_stop_waiting) {
        let mut party = two_to_none();
        if is_a_tab {
            party.server.set_hidden(1, true);
        }
        party.server.quit(1);
        party.run(10_000);
        stop_waiting(&mut party);
        party.run_until(|party| !party.winners().is_empty());
        assert_eq!(party.winners(), [Some(0)]);
    }
}

#[test]
fn giving_up_while_the_other_is_cut_off_loses_if_they_come_back_and_wins_if_they_do_not() {
    for (cut, winner, result) in [(15_000, 1, "You lost"), (100_000, 0, WON)] {
        let mut party = Party::rated_on_two_nodes();
        party.server.cut(1, cut, true);
        party.run(8000);
        party.give_up(0);
        party.run_until(|party| !party.games[0].notices().is_empty());
        assert_eq!(party.winners(), [Some(winner)]);
        assert!(party.games[0].notices()[0].starts_with(result));
    }
}

#[test]
fn a_loser_who_goes_during_a_break_has_lost_though_the_winner_goes_a_second_later() {
    let ways_to_go: [fn(&mut Party, usize); 2] =
        [Party::give_up, |party, link| party.server.quit(link)];
    for go in ways_to_go {
        let mut party = Party::rated_on_two_nodes();
        party.lose_round(1);
        go(&mut party, 1);
        party.run(1000);
        go(&mut party, 0);
        party.run_until(|party| !party.winners().is_empty());
        assert_eq!(party.winners(), [Some(0)]);
    }
}

#[test]
fn a_hidden_tab_does_not_win_a_round_because_the_other_is_cut_off() {
    let mut party = Party::rated_on_two_nodes();
    party.server.set_hidden(1, true);
    party.server.cut(0, 10_000, true);
    party.run(9000);
    party.server.set_hidden(1, false);
    party.run_until(|party| party.latest(1).progress != MatchProgress::Playing);
    assert_eq!(party.latest(1).seats[1].wins, 0);
    assert_eq!(party.server.rounds.len(), 0);
}

#[test]
fn a_stall_of_either_node_does_not_count_as_a_players_lag() {
    for node in 0..2 {
        let mut party = Party::rated_on_two_nodes();
        for millis in [4500, 4500, 12_000] {
            party.server.stall(node, millis);
            party.run(millis + 4000);
        }
        assert_eq!(party.latest(0).rounds, 0);
        assert_eq!(
            [party.state_of(0, 0), party.state_of(1, 0)],
            [SeatState::Playing; 2]
        );
        assert!(party.games.iter().all(|game| game.now() > 30_000));

        // A player may lag by about five seconds before the server removes them from the round. The server's own stalls
        // must not count as lag, so this disconnected player still gets the full time.
        party.server.cut(1, 100_000, true);
        let took = party.run_until(|party| party.state_of(1, 0) == SeatState::Out(OutReason::Late));
        assert!(took > 4800, "{took} ms after stalls of node {node}");
    }
}

#[test]
fn a_stall_does_not_use_up_the_time_to_accept_a_match() {
    let mut party = Party::gather(SimulatedServer::new(true, 1), &[30, 30]);
    party.frame_length = 100;
    party.server.stall(0, 12_000);
    party.run(16_000);
    party.start();
    assert!(party.latest(0).is_rated);
}

#[test]
fn a_stall_or_an_outage_does_not_use_up_the_wait_for_an_absent_player() {
    let troubles: [fn(&mut Party); 2] = [
        |party| {
            party.run(20_000);
            party.server.stall(0, 12_000);
        },
        |party| party.server.stop_database(32_000),
    ];
    for trouble in troubles {
        let mut party = Party::rated_on_two_nodes();
        // A disconnection this long would normally forfeit the match. It must not do so here, because the server has a
        // fault at the same time.
        party.server.cut(1, 42_000, true);
        trouble(&mut party);
        party.run_until(|party| party.latest(1).rounds == 1);
        party.run_until(|party| party.latest(1).progress == MatchProgress::Playing);
        assert_eq!(party.winners(), []);
    }
}

#[test]
fn players_can_rejoin_their_round_while_the_database_is_down() {
    let mut party = Party::rated_on_two_nodes();
    party.server.stop_database(25_000);
    for link in 0..2 {
        party.restart(link);
        party.games[link].choose(&["title-rejoin"]);
        party.run_until(|party| is_in_play(&party.games[link]));
    }
    party.lose_round(1);
    party.run_until(|party| party.latest(1).progress == MatchProgress::Playing);
    assert_eq!(party.latest(1).seats[0].wins, 1);
    assert_eq!(party.server.homes_of("friday"), [0]);
}

#[test]
fn a_node_that_was_declared_dead_stores_nothing_and_its_match_is_void() {
    let mut party = two_to_none();
    let id = party.latest(0).id.clone();
    party.server.stall(0, 22_000);
    // The first player gives up while the server node is stalled. The node is declared dead during the stall, so it
    // must not store that result when it resumes.
    party.give_up(0);
    party.run(30_000);

    assert_eq!(
        party.server.stored_match(&id).progress,
        MatchProgress::Over(None)
    );
    assert_eq!(
        [0, 1].map(|link| party.server.stored_rating(link)),
        [1500; 2]
    );
    assert_eq!(party.server.homes_of("friday"), [0; 0]);
    for link in 0..2 {
        assert!(party.games[link].notices().contains(&VOID.to_owned()));
    }
}

#[test]
fn a_result_that_was_waiting_when_its_node_was_declared_dead_is_refused() {
    let mut party = two_to_none();
    party.server.failing_writes = u32::MAX;
    party.losing.push(1);
    party.run_until(|party| party.latest(0).progress == MatchProgress::Saving);
    party.losing.clear();
    party.server.stall(0, 22_000);
    party.server.failing_writes = 0;
    party.run(30_000);

    assert_eq!(party.winners(), []);
    assert_eq!(party.server.stored_rating(0), 1500);
    assert!(party.games[0].notices().contains(&VOID.to_owned()));
}
