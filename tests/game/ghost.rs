//! Tests racing against a ghost, which is a replay that plays beside the live game.

use bevy::prelude::*;
use minofall::internals::{
    GameRef, GameReport, GameState, Ghost, Goal, Mode, Recording, Setup, Unranked,
};

use crate::harness::{TestGame, fixture, parse_replay, stacker};

fn ghost(game: &mut TestGame) -> GameReport {
    let mut ghosts = game.world().query_filtered::<Entity, With<Ghost>>();
    let ghost = ghosts.single(game.world()).unwrap();
    let ghost = GameRef::from_world(game.world(), ghost).unwrap();
    GameReport::new(ghost.setup, &ghost.snapshot())
}

fn race(file: &str) -> TestGame {
    let mut game = TestGame::new();
    game.open_file("game.json", file);
    game.tap(KeyCode::KeyG);
    game.wait_out_countdown();
    game
}

#[test]
fn a_ghost_has_the_same_pieces_follows_the_players_clock_and_ends_as_its_replay_does() {
    let replay = stacker::record(
        Setup::solo(Mode::Sprint.default_config(), 42, default()),
        &[200],
        3000,
    );
    let mut game = race(&replay.to_json());
    assert_eq!(game.player().next, ghost(&mut game).players[0].next);
    assert_eq!(game.get::<Recording>().metadata.unranked, [Unranked::Seed]);

    game.wait_until(1000);
    game.tap(KeyCode::Escape);
    game.wait(5000);
    assert_eq!(ghost(&mut game).time, game.now());

    game.tap(KeyCode::Escape);
    game.wait(6000);
    assert_eq!(ghost(&mut game), replay.play());
    assert_eq!(game.state(), GameState::Playing);
    assert_eq!(game.player().pieces, 0);

    game.tap(KeyCode::KeyR);
    assert_eq!(ghost(&mut game).players[0].pieces, 0);
}

#[test]
fn a_versus_round_is_raced_alone_for_as_long_as_the_round_lasted() {
    let file = fixture("replays/versus.json");
    let mut game = race(&file);
    let round_length = parse_replay(file).end.unwrap();
    assert_eq!(game.get::<Setup>().config.goal, Goal::Time(round_length));
    assert_eq!(game.report().players.len(), 1);
    assert_eq!(ghost(&mut game).players.len(), 2);
}

#[test]
fn the_best_run_is_raced_on_new_pieces_in_a_ranked_game() {
    let mut game = TestGame::new();
    game.start("sprint");
    game.place_pieces(200);
    game.wait_for_result();
    let best = game.report();
    game.tap(KeyCode::Escape);
    game.choose(&["title-modes", "mode-sprint", "mode-race-best"]);
    game.settle();
    assert_eq!(game.get::<Recording>().metadata.unranked, []);
    game.wait(best.time + 2000);
    assert_eq!(ghost(&mut game), best);
    game.tap(KeyCode::KeyR);
    game.settle();
    assert_eq!(ghost(&mut game).players[0].pieces, 0);
}
