//! Tests what Practice stores: the position at which the player left, and the saved positions.

use bevy::prelude::KeyCode::*;
use minofall::internals::{Piece, Positions, Stored};

use crate::harness::{MemoryStore, TestGame, assert_mentions, fixture};

fn in_practice(store: &MemoryStore) -> TestGame {
    let mut game = TestGame::with_store(store.clone());
    game.choose(&["coach-title", "coach-practice"]);
    game
}

fn position(game: &TestGame) -> (Vec<String>, Piece, Option<char>, String) {
    let player = game.player();
    (player.board, game.piece().piece, player.hold, player.next)
}

#[test]
fn practice_opens_where_it_was_left() {
    let store = MemoryStore::default();
    let mut game = in_practice(&store);
    game.tap_each(&[Space, KeyC, Space]);
    let left = position(&game);
    game.close_window();
    assert_eq!(position(&in_practice(&store)), left);
}

#[test]
fn a_saved_position_is_there_at_the_next_start_until_it_is_deleted() {
    let store = MemoryStore::default();
    let mut game = in_practice(&store);
    game.tap_each(&[Space, Escape]);
    let kept = position(&game);
    game.choose(&["positions-keep", "positions-keep", "practice-new"]);
    assert!(game.board().is_empty());
    game.close_window();

    let mut game = TestGame::with_store(store);
    game.choose(&["coach-title", "positions-title"]);
    assert_eq!(game.rows().len(), 1);
    game.tap_each(&[Enter, Enter]);
    assert_eq!(position(&game), kept);
    game.tap(Escape);
    game.choose(&["positions-title"]);
    game.tap(Enter);
    game.choose(&["confirm-position-yes"]);
    game.answer_yes();
    game.settle();
    assert_eq!(game.get::<Stored<Positions>>().kept, []);
}

#[test]
fn the_fixture_opens() {
    let game = in_practice(&MemoryStore::with_file(
        "practice.json",
        fixture("practice.json"),
    ));
    assert_eq!(game.notices(), [""; 0]);
    assert_eq!(
        position(&game),
        (
            vec!["LL...GGGGG".into(), "LLL.GGGGGG".into()],
            Piece::T,
            Some('I'),
            "OSZJL".into()
        )
    );
    assert_eq!(game.get::<Stored<Positions>>().kept.len(), 1);
}

#[test]
fn a_damaged_file_is_explained_and_left_alone() {
    let damaged = fixture("practice.json").replace("TOSZJL", "TOSQ");
    let store = MemoryStore::with_file("practice.json", damaged.clone());
    let mut game = in_practice(&store);
    assert_mentions(&game.notices()[0], &["practice.json", "'Q' is not a piece"]);
    game.tap(Space);
    game.close_window();
    assert_eq!(store.text("practice.json"), Some(damaged));
}
