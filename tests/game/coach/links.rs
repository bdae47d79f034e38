//! Tests opening a fumen or a saved position in Practice. Doing so must not lose the fumen's pages, or the position
//! that the player had built before.

use bevy::prelude::KeyCode::*;
use minofall::internals::{
    FieldOverlay, Fumen, FumenPage, Hint, Launch, Pasted, Piece, Placement, Positions, RuleSet,
    Shapes, Stored,
};

use super::practice::{copied, practice};
use crate::harness::{MemoryStore, TestGame, assert_mentions};

const ROW: &str = "GGGG.GGGGG";

fn page(rows: &[&str], comment: &str) -> FumenPage {
    FumenPage {
        field: RuleSet::default().empty_field().with_rows(rows).unwrap(),
        piece: None,
        locks: true,
        comment: comment.into(),
    }
}

fn link_to(rows: &[&str]) -> String {
    let pages = vec![page(rows, "")];
    Fumen { pages }.write().unwrap()
}

/// Starts the game as a browser does for an address with `?fumen=`.
fn follow_link(store: &MemoryStore, link: String) -> TestGame {
    let mut game = TestGame::with_store(store.clone());
    game.world().insert_resource(Launch::Fumen(link));
    game.settle();
    game.wait(10);
    game
}

fn in_practice(store: &MemoryStore) -> TestGame {
    let mut game = TestGame::with_store(store.clone());
    game.choose(&["coach-title", "coach-practice"]);
    game
}

/// Places two pieces in Practice, closes the game, and returns the board.
fn build_a_position(store: &MemoryStore) -> Vec<String> {
    let mut game = in_practice(store);
    game.tap_each(&[Space, Space]);
    let board = game.board();
    game.close_window();
    board
}

/// Starts the game again, and returns the boards that are listed under Saved positions.
fn saved_boards(store: &MemoryStore) -> Vec<Vec<String>> {
    let game = TestGame::with_store(store.clone());
    let kept = game.get::<Stored<Positions>>().kept.iter();
    kept.map(|position| position.start.board.as_ref().unwrap().to_rows())
        .collect()
}

#[test]
fn undo_after_a_link_brings_back_the_position_that_was_built() {
    let store = MemoryStore::default();
    let built = build_a_position(&store);
    let mut game = follow_link(&store, link_to(&[ROW]));
    assert_eq!(game.board(), [ROW]);
    game.tap(KeyU);
    assert_eq!(game.board(), built);
    game.tap(KeyY);
    assert_eq!(game.board(), [ROW]);
}

#[test]
fn the_position_that_was_built_survives_any_number_of_links() {
    let store = MemoryStore::default();
    let built = build_a_position(&store);
    let game = follow_link(&store, link_to(&[ROW]));
    assert_mentions(&game.notices().concat(), &["Saved positions"]);
    game.close_window();
    for height in 2..5 {
        follow_link(&store, link_to(&vec![ROW; height])).close_window();
    }
    assert_eq!(saved_boards(&store), [built]);
}

#[test]
fn a_paste_saves_the_position_that_it_replaces() {
    let store = MemoryStore::default();
    let mut game = follow_link(&store, link_to(&[ROW]));
    game.tap(Space);
    let played_on = game.board();
    game.trigger(Pasted(link_to(&[ROW, ROW])));
    game.close_window();
    assert_eq!(saved_boards(&store), [played_on]);
}

#[test]
fn opening_a_saved_position_saves_the_position_that_it_replaces() {
    let store = MemoryStore::default();
    let mut game = in_practice(&store);
    game.tap_each(&[Space, Escape]);
    let first = game.board();
    game.choose(&["positions-keep", "pause-resume"]);
    game.tap_each(&[Space, Escape]);
    let second = game.board();
    game.choose(&["exercise-leave", "positions-title"]);
    game.tap_each(&[Enter, Enter]);
    assert_eq!(game.board(), first);
    game.tap(KeyU);
    assert_eq!(game.board(), second);
    game.close_window();
    assert_eq!(saved_boards(&store), [first, second]);
}

#[test]
fn practice_in_two_tabs_loses_neither_position() {
    let store = MemoryStore::default();
    let mut first_tab = in_practice(&store);
    first_tab.wait(10);
    first_tab.settle();
    let mut second_tab = follow_link(&store, link_to(&[ROW]));
    second_tab.tap(Space);
    let built_there = second_tab.board();
    second_tab.close_window();
    first_tab.tap(Space);
    first_tab.close_window();
    assert_eq!(saved_boards(&store), [built_there]);
}

#[test]
fn playing_and_changing_the_rules_in_one_tab_saves_no_extra_position() {
    let store = MemoryStore::default();
    let mut game = in_practice(&store);
    for row in [
        "rule-base",
        "rule-gravity",
        "figure-garbage",
        "rule-timed-garbage",
        "rule-messiness",
    ] {
        game.tap_each(&[Space, Escape]);
        game.go_to(row);
        game.tap_each(&[ArrowRight, Escape, KeyC, Space]);
    }
    game.close_window();
    assert!(saved_boards(&store).is_empty());
}

#[test]
fn any_number_of_positions_can_be_saved_and_opened() {
    let store = MemoryStore::default();
    let mut game = in_practice(&store);
    game.tap(Space);
    let oldest = game.board();
    for _ in 0..51 {
        game.tap(Escape);
        game.choose(&["positions-keep", "pause-resume"]);
        game.tap(Space);
    }
    assert_eq!(game.get::<Stored<Positions>>().kept.len(), 51);
    game.tap(Escape);
    game.choose(&["positions-title"]);
    game.go_to("history-page");
    game.tap(ArrowRight);
    game.go_to_row(1);
    game.tap_each(&[Enter, Enter]);
    assert_eq!(game.board(), oldest);
}

#[test]
fn a_stack_that_covers_the_spawn_opens_whole_and_can_be_played_on() {
    for height in 21..=23 {
        let rows = vec!["GGGGGGGG.."; height];
        let piece = Placement::new(Shapes::Modern, Piece::O, 8, 0);
        let pages = vec![FumenPage {
            piece: Some(piece),
            ..page(&rows, "")
        }];
        let store = MemoryStore::default();
        let game = follow_link(&store, Fumen { pages }.write().unwrap());
        assert_eq!(game.board(), rows);
        assert_eq!(game.get::<FieldOverlay>().suggestion, Some(piece));
        game.close_window();

        let mut game = in_practice(&store);
        assert_eq!(game.board(), rows);
        game.tap_each(&[KeyF, KeyH]);
        game.wait_for(|game| game.get::<Hint>().best.is_some());
        game.tap_each(&[ArrowRight, ArrowRight, ArrowRight, ArrowRight, Space]);
        assert_eq!(game.board(), rows[2..]);
    }
}

fn five_commented_pages() -> Fumen {
    let commented = |height| page(&vec![ROW; height], &format!("Step {height}"));
    Fumen {
        pages: (1..=5).map(commented).collect(),
    }
}

#[test]
fn a_fumen_is_copied_again_with_every_page_and_comment() {
    let fumen = five_commented_pages();
    let mut game = practice(&fumen.write().unwrap());
    game.tap_with_ctrl(KeyV, "v");
    game.tap(PageDown);
    game.tap_with_ctrl(KeyC, "c");
    assert_eq!(copied(&game), fumen);

    // After a move, Ctrl+C copies the player's position. The menu can still copy the original fumen.
    game.tap(Space);
    game.tap_with_ctrl(KeyC, "c");
    assert_eq!(copied(&game).pages[0].field.to_rows(), game.board());
    game.tap(Escape);
    game.choose(&["practice-copy-fumen"]);
    assert_eq!(copied(&game), fumen);
}

#[test]
fn starting_over_closes_the_fumen_and_undo_opens_it_again() {
    let mut game = practice(&five_commented_pages().write().unwrap());
    game.tap_with_ctrl(KeyV, "v");
    game.tap(Escape);
    game.choose(&["practice-new"]);
    game.tap(PageDown);
    assert!(game.board().is_empty());
    game.tap(KeyU);
    assert_eq!(game.caption(), "Page 1 of 5 · Step 1");
}
