//! Tests damaged files and failing writes: the player gets a notice, can keep playing, and loses nothing.

use bevy::prelude::KeyCode::*;
use minofall::internals::{GameState, MAX_BYTES, StoreError};

use crate::harness::{MemoryStore, TestGame, assert_mentions, fixture};

/// Mutes the sound, finishes a game and saves another, which changes `settings.toml`, `records.json` and `save.json`.
fn change_every_file(game: &mut TestGame) {
    game.tap(KeyM);
    game.start("marathon");
    game.top_out();
    game.tap(KeyR);
    game.wait_out_countdown();
    game.tap_each(&[Space, Escape]);
    game.choose(&["pause-leave"]);
    game.settle();
}

/// Asserts that a new start of the game finds all the changes that `change_every_file` made.
fn assert_changes_are_stored(store: &MemoryStore) {
    let game = TestGame::with_store(store.clone());
    assert!(game.settings().sound.muted);
    assert!(game.records().games().iter().any(|game| game.is_ranked()));
    assert_eq!(game.row_index("title-continue"), Some(0));
}

#[test]
fn a_damaged_or_newer_file_is_reported_and_left_alone_and_changes_go_to_a_fallback_file() {
    let cut_short = |name| fixture(name)[..100].to_owned();
    for (name, contents, cause) in [
        ("settings.toml", "\0\0\0\0".into(), "line 1"),
        ("settings.toml", "[handling\ndas = 1".into(), "line 1"),
        ("settings.toml", "version = 2".into(), "newer"),
        ("settings.toml", "Version = \"2\"".into(), "newer"),
        ("records.json", String::new(), "empty"),
        ("records.json", cut_short("records.json"), "not valid JSON"),
        ("records.json", r#"{"version": 2}"#.into(), "newer"),
        ("save.json", cut_short("save.json"), "not valid JSON"),
        (
            "save.json",
            r#"{"version": 1, "players": [{}]}"#.into(),
            "`id`",
        ),
        ("save.json", r#"{"version": 4}"#.into(), "newer"),
    ] {
        let store = MemoryStore::with_file(name, contents.as_str());
        let mut game = TestGame::with_store(store.clone());
        change_every_file(&mut game);
        assert_eq!(game.notices().len(), 1, "{:?}", game.notices());
        assert_mentions(&game.notices()[0], &[name, cause]);
        assert_eq!(store.text(name), Some(contents));
        assert_changes_are_stored(&store);
    }
}

#[test]
fn a_file_past_the_size_limit_is_not_read() {
    let game = TestGame::with_store(MemoryStore::with_file(
        "records.json",
        vec![b' '; MAX_BYTES as usize + 1],
    ));
    assert_mentions(&game.notices()[0], &["records.json", "32 MiB"]);
}

#[test]
fn a_file_that_is_damaged_while_the_game_runs_is_left_alone_too() {
    let store = MemoryStore::default();
    let mut game = TestGame::with_store(store.clone());
    let names = ["settings.toml", "records.json", "save.json"];
    for name in names {
        store.put(name, "[oops");
    }
    change_every_file(&mut game);
    assert_eq!(names.map(|name| store.text(name).unwrap()), ["[oops"; 3]);
    assert_changes_are_stored(&store);
}

#[test]
fn repaired_records_are_merged_with_the_games_in_their_fallback_file() {
    let store = MemoryStore::with_file("records.json", "{");
    let mut game = TestGame::with_store(store.clone());
    game.start("marathon");
    game.top_out();
    store.put("records.json", fixture("records.json"));
    let mut game = TestGame::with_store(store.clone());
    game.start("simple");
    game.top_out();
    assert_eq!(store.text("records.new.json"), None);
    assert_eq!(TestGame::with_store(store).records().totals().games, 3 + 2);
}

#[test]
fn with_the_fallback_damaged_too_the_replays_are_still_saved() {
    let store = MemoryStore::with_file("records.json", "{");
    store.put("records.new.json", "[");
    let mut game = TestGame::with_store(store.clone());
    change_every_file(&mut game);
    assert_eq!(game.notices().len(), 2);
    assert_eq!(store.replays().len(), 1);
    assert_eq!(store.text("records.new.json").unwrap(), "[");
}

#[test]
fn a_full_or_read_only_store_gives_a_notice_and_gets_the_changes_once_it_works_again() {
    for (fault, cause) in [
        (StoreError::Full, "no space"),
        (StoreError::Denied, "permission"),
    ] {
        let store = MemoryStore::default();
        store.fail_writes_with(Some(fault));
        let mut game = TestGame::with_store(store.clone());
        change_every_file(&mut game);
        assert_mentions(
            &game.notices().concat(),
            &["settings.toml", "records.json", "save.json", cause],
        );

        game.choose(&["title-history"]);
        game.tap_each(&[ArrowDown, ArrowDown, Enter]);
        game.settle();
        assert_eq!(
            game.state(),
            GameState::Watching,
            "the replay waits in memory"
        );

        store.fail_writes_with(None);
        game.close_window();
        assert_changes_are_stored(&store);
    }
}

#[test]
fn a_damaged_replay_is_reported_when_it_is_opened() {
    let store = MemoryStore::default();
    let mut game = TestGame::with_store(store.clone());
    change_every_file(&mut game);
    store.put(&store.replays()[0], "{");
    game.choose(&["title-history"]);
    game.tap_each(&[ArrowDown, ArrowDown, Enter]);
    game.settle();
    assert_eq!(game.state(), GameState::Menu);
    assert_mentions(&game.notices()[0], &[&store.replays()[0], "not valid JSON"]);
}
