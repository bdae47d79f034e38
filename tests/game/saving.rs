//! Tests saving a game, and continuing it later.

use bevy::prelude::KeyCode::*;
use minofall::internals::{GameState, HeldKeys, LockHistory, Menu, SaveSlot, SavedGames};

use crate::harness::{MemoryStore, TestGame, assert_mentions, fixture, parse_replay};

/// Starts a game, and plays until a piece is in hold, soft drop is held and the timers are running. Returns the game
/// and its store.
fn game_in_progress(mode: &str) -> (TestGame, MemoryStore) {
    let store = MemoryStore::default();
    let mut game = TestGame::with_store(store.clone());
    game.start(mode);
    game.tap_each(&[Space, KeyC, KeyX]);
    game.press(ArrowDown);
    game.wait(1234);
    (game, store)
}

fn continued(store: MemoryStore) -> TestGame {
    let mut game = TestGame::with_store(store);
    game.continue_saved();
    game
}

#[test]
fn the_fixture_opens_and_continues_from_its_recorded_result() {
    let game = continued(MemoryStore::with_file("save.json", fixture("save.json")));
    assert_eq!(game.state(), GameState::Playing);
    assert_eq!(game.notices(), [""; 0]);
    assert_eq!(
        game.recording().metadata.result,
        parse_replay(fixture("save.json")).metadata.result
    );
}

#[test]
fn after_the_window_is_closed_every_mode_continues_exactly() {
    for mode in [
        "marathon", "sprint", "ultra", "dig", "zen", "nes", "simple", "custom",
    ] {
        let (game, store) = game_in_progress(mode);
        let snapshot = game.snapshot();
        let recording = game.recording();
        let locks = game.component::<LockHistory>().clone();
        game.close_window();
        let game = continued(store);
        assert_eq!(game.snapshot(), snapshot, "{mode}");
        assert_eq!(game.recording(), recording, "{mode}");
        assert_eq!(*game.component::<LockHistory>(), locks, "{mode}");
    }
}

#[test]
fn save_and_quit_puts_continue_first_on_the_title() {
    let (mut game, _) = game_in_progress("marathon");
    game.tap(Escape);
    let left = game.snapshot();
    game.choose(&["pause-leave"]);
    assert_eq!(game.menu(), Menu::TITLE);
    assert_eq!(game.row_index("title-continue"), Some(0));
    game.continue_saved();
    assert_eq!(game.snapshot(), left);
}

#[test]
fn a_crash_loses_at_most_two_seconds() {
    let (mut game, store) = game_in_progress("zen");
    for _ in 0..5 {
        game.wait(900);
        game.settle();
        let saved = parse_replay(store.text("save.json").unwrap());
        assert!(game.now() - saved.end.unwrap() <= 2000);
    }
}

#[test]
fn a_continued_game_releases_its_keys_and_ends_as_one_ranked_recording() {
    let (game, store) = game_in_progress("marathon");
    game.close_window();
    let mut game = continued(store.clone());
    game.wait_out_countdown();
    assert!(game.component::<HeldKeys>().is_empty());
    game.top_out();
    assert_eq!(game.last_game().place, Some(0));
    assert_eq!(
        parse_replay(store.text(&store.replays()[0]).unwrap()).play(),
        game.report()
    );
    assert_eq!(store.text("save.json"), None);
    assert!(game.get::<SavedGames>()[SaveSlot::Solo].is_none());
}

#[test]
fn a_new_game_moves_the_saved_one_to_the_history() {
    let (game, store) = game_in_progress("marathon");
    let left = game.report();
    game.close_window();
    let mut game = TestGame::with_store(store.clone());
    game.choose(&["title-play"]);
    game.settle();
    assert!(game.records().games()[0].abandoned);
    assert_eq!(
        parse_replay(store.text(&store.replays()[0]).unwrap()).play(),
        left
    );
}

#[test]
fn a_save_that_outlived_the_end_of_its_game_is_not_offered() {
    let (mut game, store) = game_in_progress("marathon");
    game.tap_each(&[KeyP, KeyP]);
    game.settle();
    let save = store.text("save.json").unwrap();
    game.top_out();
    store.put("save.json", save);
    assert_eq!(
        TestGame::with_store(store).row_index("title-continue"),
        None
    );
}

#[test]
fn a_second_copy_that_saves_moves_the_firsts_latest_save_to_the_history() {
    let (mut first, store) = game_in_progress("marathon");
    first.settle();
    let mut second = TestGame::with_store(store.clone());
    first.tap(Space);
    let left = first.report();
    first.close_window();
    second.start("sprint");
    second.tap(Space);
    second.close_window();
    assert_eq!(
        parse_replay(store.text(&store.replays()[0]).unwrap()).play(),
        left
    );
    let saved = parse_replay(store.text("save.json").unwrap());
    assert!(saved.setup.config.is_race());
}

/// Returns two copies of the app and the store that they share. The first copy is paused in a saved Marathon game, and
/// the second is at the title screen.
fn paused_beside_another_copy() -> (TestGame, TestGame, MemoryStore) {
    let (mut first, store) = game_in_progress("marathon");
    first.tap(Escape);
    first.settle();
    (first, TestGame::with_store(store.clone()), store)
}

#[test]
fn save_and_quit_takes_the_save_back_from_another_copys_game() {
    let (mut first, mut second, store) = paused_beside_another_copy();
    second.start("sprint");
    second.tap(Space);
    let sprint = second.report();
    second.close_window();

    let left = first.snapshot();
    first.choose(&["pause-leave"]);
    first.settle();
    assert_eq!(continued(store.clone()).snapshot(), left);
    assert_eq!(first.records().games().len(), 1);
    assert_eq!(
        parse_replay(store.text(&store.replays()[0]).unwrap()).play(),
        sprint
    );
    assert_mentions(&first.notices().concat(), &["Review"]);
}

#[test]
fn save_and_quit_saves_a_game_that_another_copy_has_finished() {
    let (mut first, mut second, store) = paused_beside_another_copy();
    second.continue_saved();
    second.top_out();

    let left = first.snapshot();
    first.choose(&["pause-leave"]);
    first.settle();
    let next = continued(store);
    assert_eq!(next.snapshot(), left);
    assert_eq!(next.records().games(), second.records().games());
}

#[test]
fn save_and_quit_keeps_the_save_of_a_copy_that_played_the_same_game_further() {
    let (mut first, mut second, store) = paused_beside_another_copy();
    second.continue_saved();
    second.wait_out_countdown();
    second.tap(Space);
    let further = second.snapshot();
    second.close_window();

    first.choose(&["pause-leave"]);
    first.settle();
    assert_eq!(continued(store).snapshot(), further);
    assert_mentions(&first.notices().concat(), &["another window"]);
}

#[test]
fn save_and_quit_takes_a_match_back_from_another_copys_match() {
    let store = MemoryStore::default();
    let mut copies = [(); 2].map(|()| TestGame::with_store(store.clone()));
    for copy in &mut copies {
        copy.choose(&["title-modes", "versus-ladder", "start"]);
        copy.wait_out_countdown();
        copy.tap_each(&[Space, Escape]);
        copy.settle();
    }
    let left = copies[0].get::<SavedGames>()[SaveSlot::Match]
        .clone()
        .unwrap();
    copies[0].choose(&["pause-leave"]);
    copies[0].settle();
    let saved = parse_replay(store.text("match.json").unwrap());
    assert_eq!(saved.metadata.id, left.metadata.id);
}
