//! Damaged files and stores that refuse: the player is told, plays on, and loses nothing.

use bevy::prelude::KeyCode::*;
use minofall::internals::{GameState, MAX_BYTES, StoreError};

use crate::harness::{MemoryStore, TestGame, assert_mentions, fixture};

/// Does something that changes each of the three files.
fn play_a_round(game: &mut TestGame) {
    game.tap(KeyM);
    game.start("marathon");
    game.top_out();
    game.tap(KeyR);
    game.wait_out_countdown();
    game.tap_each(&[Space, Escape]);
    game.choose(&["pause-leave"]);
    game.settle();
}

/// Checks that the next start finds all that one round has changed.
fn assert_round_is_kept(store: &MemoryStore) {
    let game = TestGame::on(store.clone());
    assert!(game.settings().sound.muted);
    assert!(game.records().games().iter().any(|game| game.is_ranked()));
    assert_eq!(game.row_index("title-continue"), Some(0));
}

#[test]
fn a_damaged_or_newer_file_is_named_and_left_alone_while_a_fallback_keeps_the_changes() {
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
        let store = MemoryStore::holding(name, contents.as_str());
        let mut game = TestGame::on(store.clone());
        play_a_round(&mut game);
        assert_eq!(game.notices().len(), 1, "{:?}", game.notices());
        assert_mentions(&game.notices()[0], &[name, cause]);
        assert_eq!(store.text(name), Some(contents));
        assert_round_is_kept(&store);
    }
}

#[test]
fn a_file_past_the_size_limit_is_not_read() {
    let game = TestGame::on(MemoryStore::holding(
        "records.json",
        vec![b' '; MAX_BYTES as usize + 1],
    ));
    assert_mentions(&game.notices()[0], &["records.json", "32 MiB"]);
}

#[test]
fn a_file_that_is_damaged_while_the_game_runs_is_left_alone_too() {
    let store = MemoryStore::default();
    let mut game = TestGame::on(store.clone());
    let names = ["settings.toml", "records.json", "save.json"];
    names.into_iter().for_each(|name| store.put(name, "[oops"));
    play_a_round(&mut game);
    assert_eq!(names.map(|name| store.text(name).unwrap()), ["[oops"; 3]);
    assert_round_is_kept(&store);
}

#[test]
fn repaired_records_take_in_the_games_of_their_fallback() {
    let store = MemoryStore::holding("records.json", "{");
    let mut game = TestGame::on(store.clone());
    game.start("marathon");
    game.top_out();
    store.put("records.json", fixture("records.json"));
    let mut game = TestGame::on(store.clone());
    game.start("simple");
    game.top_out();
    assert_eq!(store.text("records.new.json"), None);
    assert_eq!(TestGame::on(store).records().totals().games, 3 + 2);
}

#[test]
fn with_the_fallback_damaged_too_the_replays_are_still_kept() {
    let store = MemoryStore::holding("records.json", "{");
    store.put("records.new.json", "[");
    let mut game = TestGame::on(store.clone());
    play_a_round(&mut game);
    assert_eq!((game.notices().len(), store.replays().len()), (2, 1));
    assert_eq!(store.text("records.new.json").unwrap(), "[");
}

#[test]
fn a_full_or_read_only_store_gives_a_notice_and_is_caught_up_once_it_works_again() {
    for (fault, cause) in [
        (StoreError::Full, "no room"),
        (StoreError::Denied, "permission"),
    ] {
        let store = MemoryStore::default();
        store.fail_writes_with(Some(fault));
        let mut game = TestGame::on(store.clone());
        play_a_round(&mut game);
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
        assert_round_is_kept(&store);
    }
}

#[test]
fn a_replay_that_is_damaged_is_named_when_it_is_asked_for() {
    let store = MemoryStore::default();
    let mut game = TestGame::on(store.clone());
    play_a_round(&mut game);
    store.put(&store.replays()[0], "{");
    game.choose(&["title-history"]);
    game.tap_each(&[ArrowDown, ArrowDown, Enter]);
    game.settle();
    assert_eq!(game.state(), GameState::Menu);
    assert_mentions(&game.notices()[0], &[&store.replays()[0], "not valid JSON"]);
}
