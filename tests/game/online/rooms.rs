//! Tests a room's lobby, and matches of several rounds.

use bevy::prelude::*;
use minofall::internals::{
    BotPlayer, Clock, Connection, Garbage, LocalPlayer, Menu, Outcome, ROOM_MENU, Remote,
    ReplayReceived, Reviewing, Score, SendRequest, SocketOpener, Variation, VersusRules,
    protocol::{MatchProgress, RoomRequest},
};

use super::{
    network::SimulatedServer,
    party::{Party, arrivals_at, is_in_play},
};
use crate::harness::{TestGame, assert_mentions, fixture, parse_replay};

fn lobby(people: usize) -> Party {
    Party::gather(SimulatedServer::new(false, 1), &vec![20; people])
}

#[test]
fn a_match_goes_to_the_first_to_two_rounds_and_a_rematch_starts_afresh() {
    let mut party = lobby(2);
    party.start();
    for loser in [0, 1, 1] {
        party.run_until(|party| party.latest(0).progress == MatchProgress::Playing);
        party.losing.push(loser);
        let round = party.finish_round();
        party.assert_all_saw(&round);
        assert_eq!(
            round.verify().unwrap().players[1 - loser].state,
            Outcome::Won
        );
    }
    assert_eq!(party.winners(), [Some(0)]);
    party.run_until(|party| party.games.iter().all(|game| game.menu() == ROOM_MENU));
    assert_eq!(party.games[1].row_index("match-again"), Some(0));

    party.start();
    assert!(party.latest(1).seats.iter().all(|seat| seat.wins == 0));
    assert_ne!(party.latest(1).id, party.server.stored[0].id);
}

#[test]
fn the_host_can_choose_league_and_everyone_plays_the_same_round() {
    let mut party = lobby(2);
    party.configure(400);
    party.games[0].choose(&["rule-base"]);
    party.run_until(|party| party.room(1).options.rules == VersusRules::League);
    party.start();
    party.paces = vec![200, 300];
    party.run_until(|party| party.games[1].component::<Garbage>().incoming() > 0);
    party.losing.push(1);
    let round = party.finish_round();
    party.assert_all_saw(&round);
    assert_eq!(round.setup.config, VersusRules::League.config());
    assert!(!arrivals_at(&round, 1).is_empty() && round.verify().is_ok());
}

#[test]
fn a_lost_round_of_the_last_match_opens_in_the_coachs_review() {
    let mut party = Party::playing(&[20, 20]);
    party.losing.push(1);
    let round = party.finish_round();
    party.run_until(|party| party.games[1].menu() == ROOM_MENU);
    let game = &mut party.games[1];
    game.choose(&["online-last-match"]);
    game.tap(KeyCode::Enter);
    game.trigger(ReplayReceived(round.to_json()));
    game.wait_for(|game| game.has::<Reviewing>() && game.get::<Reviewing>().is_finished());
    game.settle();
    assert_eq!(
        (game.get::<Reviewing>().seat(), game.title()),
        (1, "Why the round was lost")
    );

    // The player retries a position from the coach's review. If a match begins meanwhile, the review closes.
    game.tap(KeyCode::Enter);
    party.run(5000);
    assert!(party.games[1].has::<Variation>());
    for game in &mut party.games {
        game.trigger(SendRequest::new(RoomRequest::Ready(true)));
    }
    party.run_until(|party| party.latest(1).progress == MatchProgress::Playing);
    party.run(500);
    assert!(!party.games[1].has::<Reviewing>());
}

#[test]
fn only_the_host_sets_the_match_and_a_change_makes_everyone_not_ready() {
    let mut party = lobby(2);
    assert_eq!(party.games[1].row_index("versus-rounds"), None);
    party.games[1].trigger(SendRequest::new(RoomRequest::AddBot(3)));
    party.games[1].choose(&["online-ready"]);
    party.run(300);
    assert_eq!(party.room(0).seated.len(), 2);
    assert!(party.room(0).seated[1].is_ready);

    party.games[0].choose(&["versus-rounds"]);
    party.run(300);
    assert_eq!(party.room(1).options.rounds, 3);
    assert!(!party.room(1).seated[1].is_ready);
}

#[test]
fn bots_fill_the_free_seats_and_a_handicap_is_in_the_replay() {
    let mut party = lobby(1);
    for _ in 0..8 {
        party.games[0].choose(&["online-add-bot"]);
    }
    party.run(300);
    assert_eq!(party.games[0].notices(), ["The room is full."]);
    party.games[0].choose(&["online-seats"]);
    party.games[0].go_to_row(3);
    party.games[0].tap(KeyCode::Enter);
    party.games[0].choose(&["versus-start-rows"]);
    party.games[0].tap_each(&[KeyCode::Escape; 2]);
    party.start();
    assert_eq!(party.games[0].board().len(), 1);
    assert!(!party.games[0].has::<BotPlayer>());

    party.add(20);
    party.run(6000);
    assert_eq!(party.room(1).watchers, 1);
    assert!(!party.games[1].has::<LocalPlayer>());
    assert!(is_in_play(&party.games[1]) && party.games[1].now() > 5000);
    let world = party.games[1].world();
    let mut scores = world.query::<&Score>();
    assert_eq!(scores.iter(world).count(), 8);
    let boards_with_pieces = scores.iter(world).filter(|score| score.pieces > 0);
    assert_eq!(boards_with_pieces.count(), 7);
}

#[test]
fn a_starting_match_closes_any_page_that_is_open() {
    for page in ["online-name", "online-invite", "online-seats"] {
        let mut party = lobby(2);
        party.configure(100);
        party.games[0].choose(&["online-ready", page]);
        party.games[1].choose(&["online-ready"]);
        party.run_until(|party| party.games.iter().all(is_in_play));
        party.games[0].place_pieces(2);
        assert_eq!(party.games[0].menu(), Menu::NONE);
        assert_eq!(party.games[0].player().pieces, 2);

        party.losing.push(1);
        party.finish_round();
        party.run(2000);
        assert_eq!(party.games[0].menu(), ROOM_MENU, "after {page}");
    }
}

#[test]
fn the_next_round_closes_a_question_that_was_left_open() {
    let mut party = lobby(2);
    party.start();
    party.games[0].tap(KeyCode::Escape);
    party.games[0].choose(&["online-forfeit"]);
    party.losing.push(1);
    party.finish_round();
    party.run(4000);
    party.games[0].place_pieces(2);
    assert_eq!(party.games[0].menu(), Menu::NONE);
    assert_eq!(party.games[0].player().pieces, 2);
}

#[test]
fn a_spectator_is_not_waited_for() {
    let mut party = lobby(3);
    party.games[1].choose(&["online-watch"]);
    party.run(300);
    party.games[0].choose(&["online-ready"]);
    party.games[2].choose(&["online-ready"]);
    party.run_until(|party| party.games.iter().all(is_in_play));
    party.losing.push(0);
    let round = party.finish_round();
    party.assert_all_saw(&round);
    assert_eq!(party.games[1].title(), "Wilhelmina Wu 02 won the round");
}

#[test]
fn an_opponents_board_moves_in_every_frame_through_jitter() {
    let mut party = Party::playing(&[60, 60]);
    party.server.with_link(1, |link| link.jitter = 60);
    party.run(1500);
    let mut times = Vec::new();
    for _ in 0..100 {
        party.run(25);
        let world = party.games[0].world();
        let mut clocks = world.query_filtered::<&Clock, With<Remote>>();
        times.push(clocks.single(world).unwrap().now());
    }
    assert!(
        times
            .windows(2)
            .all(|pair| (12..=50).contains(&(pair[1] - pair[0]))),
        "{times:?}"
    );
}

#[test]
fn no_server_is_contacted_until_one_is_chosen() {
    let mut game = TestGame::new();
    game.world()
        .insert_resource(SocketOpener(Box::new(|url| panic!("it asked for {url}"))));
    game.choose(&["title-online"]);
    game.wait(2000);
    game.choose(&["online-address"]);
    game.type_line("not an address");
    assert_mentions(&game.notices()[0], &["not a room's code"]);
    assert!(!game.has::<Connection>());
}

#[test]
fn a_stored_round_keeps_its_result_and_one_with_a_forged_attack_is_refused() {
    let file = fixture("online-round.json");
    let round = parse_replay(&file);
    let players = round.verify().unwrap().players;
    let states: Vec<Outcome> = players.iter().map(|player| player.state).collect();
    assert_eq!(states, [Outcome::Lost, Outcome::Won, Outcome::Lost]);
    assert_eq!((players[0].score, players[0].pieces), (4254, 55));

    let forged = parse_replay(file.replacen(r#""lines":1,"seen""#, r#""lines":2,"seen""#, 1));
    assert_mentions(
        &forged.verify().unwrap_err().to_string(),
        &["made no such attack"],
    );
}
