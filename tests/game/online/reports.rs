//! Tests the network problems that players of other online games commonly complain about.

use bevy::prelude::*;
use minofall::internals::{
    FollowLink, GameState, InputEvent, Menu, ONLINE_MENU, Outcome, QUICK_MATCH_MENU, Viewer,
    protocol::{
        ConnectionReply, Link, MatchProgress, OutReason, Reply, Request, RoundEnd, RoundRequest,
        SeatState,
    },
};

use super::{
    network::{ROOM, SimulatedServer},
    party::{Party, arrivals_at, attacks_by, is_in_play},
};
use crate::harness::{TestGame, assert_mentions};

#[test]
fn attacks_made_at_the_same_time_cancel() {
    let mut party = Party::playing(&[200, 200]);
    party.paces = vec![200, 200];
    party.run(12_000);
    party.paces = vec![0, 0];
    party.run(1000);
    for game in &party.games {
        let player = game.player();
        assert!(player.attack > 1);
        assert_eq!(player.incoming, 0);
        assert!(!player.board.concat().contains('G'));
    }
}

#[test]
fn garbage_sent_over_a_dead_connection_arrives_after_reconnecting() {
    let mut party = Party::playing(&[20, 20]);
    party.paces[0] = 100;
    party.server.cut(1, 6000, true);
    party.run(5000);
    party.paces[0] = 0;
    assert_eq!(party.status(1), "Reconnecting. Keep playing");
    assert_eq!(party.games[1].player().incoming, 0);
    party.run(3000);
    let sent = party.games[0].player().attack * 4;
    assert!(sent > 0);
    assert_eq!(party.games[1].player().incoming, sent);
}

#[test]
fn the_players_own_moves_never_wait_for_the_network_and_are_never_undone() {
    let mut party = Party::playing(&[150, 150]);
    party.server.cut(0, 4000, true);
    party.run(2000);
    let column = party.games[0].column();
    party.games[0].tap(KeyCode::ArrowLeft);
    assert_eq!(party.games[0].column(), column - 1);
    party.games[0].place_pieces(5);
    let board = party.games[0].board();
    party.run(5000);
    assert_eq!(party.games[0].board(), board);
    assert_eq!(party.state_of(0, 1), SeatState::Playing);
    assert_mentions(party.status(0), &["Lagging: ping 3"]);
}

#[test]
fn a_lagging_rounds_replay_delays_the_garbage_and_keeps_its_winner_after_seeking() {
    let mut party = Party::playing(&[10, 220]);
    party.paces = vec![100, 700];
    let round = party.finish_round();
    let arrivals = arrivals_at(&round, 1);
    assert!(!arrivals.is_empty());
    for (arrival, lock) in arrivals.iter().zip(attacks_by(&round, 0)) {
        assert!(arrival.time >= lock.time + 200);
    }

    let mut game = TestGame::new();
    game.open_file("round.json", &round.to_json());
    let end = game.get::<Viewer>().duration();
    for time in [end, end / 2, end, 0, end] {
        game.seek(time);
    }
    assert_eq!(game.report(), round.verify().unwrap());
    assert_eq!(game.player().state, Outcome::Won);
    assert_eq!(party.winners(), [Some(0)]);
}

#[test]
fn a_seat_that_is_out_attacks_nobody_whatever_its_client_goes_on_to_send() {
    let mut party = Party::playing(&[20, 20, 20]);
    let mut has_lied = false;
    // The third player sends one wrong checksum, and never receives the news that they are out.
    party.server.with_link(2, |link| {
        link.on_reply = Some(Box::new(|reply| {
            matches!(reply, Reply::Connection(ConnectionReply::Pong { .. })).then_some(reply)
        }));
        link.on_request = Some(Box::new(move |mut request| {
            if let Request::Round(RoundRequest::Report { checksum, .. }) = &mut request
                && !has_lied
            {
                *checksum ^= 1;
                has_lied = true;
            }
            Some(request)
        }));
    });
    party.paces[2] = 100;
    party.run(6000);
    assert!(party.games[2].player().attack > 0);
    assert_eq!(party.state_of(2, 0), SeatState::Out(OutReason::BadReport));
    assert_eq!(
        [0, 1].map(|link| party.games[link].player().incoming),
        [0, 0]
    );
}

#[test]
fn a_hidden_tab_freezes_nothing_and_its_player_plays_on_after_it() {
    let mut party = Party::playing(&[30, 30]);
    party.games[1].place_pieces(3);
    party.games[1].press(KeyCode::ArrowDown);
    party.run(100);
    party.server.set_hidden(1, true);
    party.paces[0] = 150;
    party.run(8000);
    party.paces[0] = 0;
    assert_eq!(party.state_of(1, 0), SeatState::Away);
    party.server.set_hidden(1, false);
    party.games[1].send(KeyCode::ArrowDown, false);
    party.run(500);

    let back = &party.games[1];
    assert_eq!(party.state_of(1, 0), SeatState::Playing);
    assert_eq!(back.player().pieces, 3);
    assert!(back.now() > 8000 && back.player().incoming > 0 && back.row() < 15);
    party.losing.push(1);
    let round = party.finish_round();
    party.assert_all_saw(&round);
}

#[test]
fn a_tab_that_stays_hidden_is_out_after_20_s() {
    let mut party = Party::playing(&[30, 30]);
    party.server.set_hidden(1, true);
    let took = party.run_until(|party| party.latest(0).is_over());
    assert!((20_000..20_500).contains(&took), "{took}");
    assert_eq!(party.state_of(1, 0), SeatState::Out(OutReason::Away));
    assert_eq!(party.winners(), [Some(0)]);
}

#[test]
fn switching_windows_or_opening_the_menu_neither_pauses_nor_knocks_out() {
    let mut party = Party::rated();
    party.games[0].lose_focus();
    party.games[1].tap(KeyCode::Escape);
    party.run(7000);
    assert_eq!(
        [0, 1].map(|seat| party.state_of(seat, 0)),
        [SeatState::Playing; 2]
    );
    assert!(party.games.iter().all(|game| game.now() >= 7000));
    assert_eq!(
        (party.games[0].menu(), party.games[1].title()),
        (Menu::NONE, "The game is still running")
    );

    party.games[1].tap_each(&[
        KeyCode::Escape,
        KeyCode::Space,
        KeyCode::KeyR,
        KeyCode::KeyU,
    ]);
    party.run(1000);
    assert_eq!(party.games[1].player().pieces, 1);
    assert_eq!(party.state_of(1, 0), SeatState::Playing);
}

#[test]
fn a_match_in_which_a_player_never_placed_a_piece_is_not_rated() {
    for has_played in [false, true] {
        let mut party = Party::rated();
        party.games[0].place_pieces(1);
        party.games[1].place_pieces(has_played.into());
        party.run(200);
        party.server.cut(1, 100_000, true);
        party.run_until(|party| party.latest(0).is_over());
        assert_eq!(party.winners(), [Some(0)]);
        assert_eq!(party.latest(0).is_rated, has_played);
    }
}

#[test]
fn a_change_of_network_while_being_paired_costs_nothing() {
    let mut party = Party::gather(SimulatedServer::new(true, 1), &[30, 30]);
    party.server.cut(1, 500, true);
    party.run(3000);
    party.start();
    assert!(party.latest(1).is_rated && party.server.stored.is_empty());
}

#[test]
fn an_unaccepted_quick_match_is_cancelled_and_the_player_who_accepted_queues_again() {
    let mut party = Party::gather(SimulatedServer::new(true, 1), &[30, 30]);
    party.games[0].choose(&["online-accept"]);
    party.run(10_500);
    assert_eq!(
        [0, 1].map(|link| party.games[link].menu()),
        [QUICK_MATCH_MENU, ONLINE_MENU]
    );
    assert!(party.server.stored.is_empty());
}

#[test]
fn a_winner_who_leaves_at_once_is_stored_only_as_the_winner() {
    let mut party = Party::playing(&[200, 10]);
    party.losing.push(1);
    party.run_until(|party| !party.server.stored.is_empty());
    party.give_up(0);
    party.run(3000);
    assert_eq!(party.winners(), [Some(0)]);
    assert_eq!(party.latest(1).progress, MatchProgress::Over(Some(0)));
}

#[test]
fn a_match_ends_when_its_loser_leaves() {
    let mut party = Party::rated();
    party.give_up(1);
    assert!(party.run_until(|party| party.latest(0).is_over()) < 500);
    assert_eq!(party.winners(), [Some(0)]);
    assert_eq!(party.games[1].menu(), ONLINE_MENU);

    party.run(3000);
    party.games[0].tap(KeyCode::Enter);
    assert_eq!(party.games[0].menu(), QUICK_MATCH_MENU);
}

#[test]
fn a_loser_who_vanishes_is_out_after_5_s_and_has_forfeited_30_s_later() {
    let mut party = Party::rated();
    party.server.cut(1, 100_000, true);
    let out = party.run_until(|party| party.state_of(1, 0) == SeatState::Out(OutReason::Late));
    party.run(5000);
    assert_eq!(
        party.games[0].title(),
        "Waiting 25 s for Wilhelmina Wu 01 to come back"
    );
    let over = 5000 + party.run_until(|party| party.latest(0).is_over());
    assert!(
        (5400..5800).contains(&out) && (29_800..30_300).contains(&over),
        "{out} {over}"
    );
    assert_eq!(party.winners(), [Some(0)]);
}

#[test]
fn a_round_in_which_every_link_is_lost_is_void() {
    let mut party = Party::rated();
    for link in 0..2 {
        party.server.cut(link, 6000, false);
    }
    party.run_until(|party| party.latest(0).progress == MatchProgress::Between(RoundEnd::Void));
    party.run_until(|party| party.latest(0).progress == MatchProgress::Playing);
    assert!(
        party.server.stored.is_empty() && party.latest(0).seats.iter().all(|seat| seat.wins == 0)
    );
}

#[test]
fn a_restarted_game_gets_back_to_its_board() {
    let mut party = Party::rated();
    party.games[1].place_pieces(6);
    party.run(500);
    let board = party.games[1].board();
    party.restart(1);
    party.run(1000);
    party.games[1].choose(&["title-rejoin"]);
    party.run_until(|party| is_in_play(&party.games[1]));
    assert_eq!(party.games[1].board(), board);

    party.losing.push(1);
    let round = party.finish_round();
    party.assert_all_saw(&round);
    assert!(
        !round.logs[1]
            .iter()
            .any(|input| input.event == InputEvent::Out(1))
    );
}

#[test]
fn a_server_that_does_not_answer_does_not_prevent_offline_play() {
    let mut server = SimulatedServer::new(false, 1);
    let mut game = TestGame::new();
    server.plug_in(&mut game, 0);
    server.cut(0, 100_000, true);
    game.trigger(FollowLink(Link::parse(ROOM).unwrap()));
    for _ in 0..50 {
        server.frame(100, [&mut game]);
    }
    game.tap_each(&[KeyCode::Escape; 2]);
    game.start("sprint");
    game.place_pieces(3);
    assert_eq!(game.state(), GameState::Playing);
    assert_eq!(game.player().pieces, 3);
}

#[test]
fn a_player_who_hides_the_tab_while_waiting_for_an_absent_opponent_still_wins() {
    let mut party = Party::rated();
    party.server.cut(1, 100_000, true);
    party.run(32_000);
    party.server.set_hidden(0, true);
    party.run_until(|party| !party.winners().is_empty());
    assert_eq!(party.winners(), [Some(0)]);
}

#[test]
fn a_match_that_both_vanish_from_is_void() {
    let mut party = Party::rated();
    for link in 0..2 {
        party.server.cut(link, 100_000, true);
    }
    party.run_until(|party| !party.winners().is_empty());
    assert_eq!(party.winners(), [None]);
}

#[test]
fn a_match_of_nothing_but_draws_ends() {
    let mut party = Party::playing(&[20, 20]);
    party.losing = vec![0, 1];
    party.run_until(|party| party.latest(0).is_over());
    assert_eq!(party.winners(), [None]);
    assert_eq!(party.server.rounds.len(), 5);
}

#[test]
fn falling_silent_does_not_void_a_round_that_the_other_goes_on_to_lose() {
    let mut party = Party::rated();
    party.server.cut(1, 100_000, true);
    party.run(1000);
    party.losing.push(0);
    party.finish_round();
    assert_eq!(
        party.latest(0).progress,
        MatchProgress::Between(RoundEnd::Won(0))
    );
}

#[test]
fn a_round_that_takes_seconds_to_download_still_arrives() {
    let mut party = Party::playing(&[20, 20]);
    party
        .server
        .with_link(1, |link| link.extra_round_delay = 2500);
    party.restart(1);
    party.games[1].choose(&["title-rejoin"]);
    assert!(party.run_until(|party| is_in_play(&party.games[1])) < 6000);
}
