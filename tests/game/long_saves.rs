//! Tests how a long game is saved: `save.json` holds the start, and later inputs go into small files called segments
//! (`save.1.json`, `save.2.json` and so on).

use bevy::prelude::KeyCode::*;
use minofall::internals::{
    GameState, Input, InputEvent, InputLog, MAX_BYTES, Replay, SaveSlot, SavedGames, StoreError,
};

use crate::harness::{MemoryStore, TestGame, assert_mentions, fixture, parse_replay};

/// Adds 640 inputs and one piece to the game, and then pauses, which saves the game.
fn play_on(game: &mut TestGame) {
    for _ in 0..160 {
        game.send_tap(ArrowLeft);
        game.send_tap(ArrowRight);
    }
    game.tap(Space);
    pause_and_resume(game);
}

fn pause_and_resume(game: &mut TestGame) {
    game.tap(Escape);
    game.settle();
    game.tap(Escape);
}

/// Starts a Zen game, and calls `play_on` `rounds` times.
fn long_game(rounds: u32) -> (TestGame, MemoryStore) {
    let store = MemoryStore::default();
    let mut game = TestGame::with_store(store.clone());
    game.start("zen");
    for _ in 0..rounds {
        play_on(&mut game);
    }
    (game, store)
}

fn saved(game: &TestGame) -> Replay {
    game.get::<SavedGames>()[SaveSlot::Solo].clone().unwrap()
}

/// Starts a second app on the same store, as if the first had crashed, and returns the saved game that it finds.
fn recovered(store: &MemoryStore) -> Replay {
    let game = TestGame::with_store(store.clone());
    assert_eq!(game.notices(), [""; 0]);
    saved(&game)
}

/// Returns the text of each segment, in order. A long saved game is split into segments, one file for each.
fn segments(store: &MemoryStore) -> Vec<String> {
    let texts = (1..).map_while(|number| store.text(&format!("save.{number}.json")));
    texts.collect()
}

#[test]
fn each_save_writes_little_and_a_crash_loses_none_of_them() {
    let (mut game, store) = long_game(2);
    let whole = store.text("save.json");
    for _ in 0..7 {
        play_on(&mut game);
        assert_eq!(recovered(&store), saved(&game));
    }
    assert_eq!(store.text("save.json"), whole);
    assert_eq!(segments(&store).len(), 4);
    assert!(segments(&store).iter().all(|text| text.len() < 25_000));
}

#[test]
fn undone_moves_stay_undone_in_the_save() {
    let (mut game, store) = long_game(6);
    game.tap_each(&[KeyU; 5]);
    pause_and_resume(&mut game);
    assert_eq!(recovered(&store).metadata.result.unwrap().pieces, 1);
    play_on(&mut game);
    assert_eq!(recovered(&store), saved(&game));

    // Undo a piece and play on before the next save. The input log is then as long as at the last save, but holds
    // different inputs.
    game.tap_each(&[KeyU, KeyX]);
    play_on(&mut game);
    assert_eq!(recovered(&store), saved(&game));
}

#[test]
fn exiting_merges_the_segments_into_the_save_and_finishing_deletes_the_save() {
    let (game, store) = long_game(5);
    let inputs = saved(&game).logs;
    game.close_window();
    assert_eq!(parse_replay(store.text("save.json").unwrap()).logs, inputs);
    assert!(segments(&store).is_empty());

    let (mut game, store) = long_game(5);
    game.tap(Escape);
    game.choose(&["pause-finish"]);
    game.answer_yes();
    game.settle();
    assert!(store.text("save.json").is_none() && segments(&store).is_empty());
}

#[test]
fn the_segments_of_an_earlier_save_are_ignored() {
    let (mut game, store) = long_game(3);
    let stale = segments(&store).remove(0);
    play_on(&mut game);
    game.close_window();
    let whole = recovered(&store);
    store.put("save.1.json", stale);
    assert_eq!(recovered(&store), whole);
}

#[test]
fn a_damaged_segment_is_reported_and_the_game_continues_from_the_segment_before() {
    let (_game, store) = long_game(5);
    let last = segments(&store).remove(1);
    for damaged in [&last[..100], &last.replace("\"keeps\":", "\"keeps\":9")] {
        store.put("save.2.json", damaged);
        let game = TestGame::with_store(store.clone());
        assert_mentions(&game.notices()[0], &["save.2.json"]);
        assert_eq!(saved(&game).metadata.result.unwrap().pieces, 4);
    }
}

#[test]
fn another_copy_moves_the_whole_save_to_the_history_and_the_first_copy_can_save_again() {
    let (mut first, store) = long_game(5);
    let mut second = TestGame::with_store(store.clone());
    second.start("sprint");
    play_on(&mut second);
    let moved = parse_replay(store.text(&store.replays()[0]).unwrap());
    assert_eq!(moved.logs, saved(&first).logs);
    play_on(&mut first);
    assert_eq!(recovered(&store), saved(&first));
}

#[test]
fn the_save_after_a_failed_write_includes_what_was_not_written() {
    let (mut game, store) = long_game(3);
    store.fail_writes_with(Some(StoreError::Full));
    play_on(&mut game);
    store.fail_writes_with(None);
    play_on(&mut game);
    assert_eq!(recovered(&store), saved(&game));
}

#[test]
fn the_fixtures_segment_continues_its_save() {
    let store = MemoryStore::default();
    for name in ["save.json", "save.1.json"] {
        store.put(name, fixture(&format!("long-save/{name}")));
    }
    let save = recovered(&store);
    let played = &save.play().players[0];
    let recorded = save.metadata.result.unwrap();
    assert_eq!(played.pieces, 3);
    assert_eq!(played.score, recorded.score);
    assert_eq!(save.logs[0].len(), 1926);
}

#[test]
fn a_damaged_segment_and_its_save_are_copied_aside_when_the_game_continues() {
    let (_game, store) = long_game(5);
    let whole = store.text("save.json");
    let id = recovered(&store).metadata.id.unwrap();
    store.put("save.2.json", "{\"version\": 1, \"follows");
    let mut game = TestGame::with_store(store.clone());
    let folder = format!("damaged/{id}-{}", saved(&game).end.unwrap());
    game.continue_saved();
    game.close_window();
    assert_eq!(store.text(&format!("{folder}/save.json")), whole);
    let segment_copy = store.text(&format!("{folder}/save.2.json")).unwrap();
    assert!(segment_copy.ends_with("follows"));
}

#[test]
fn a_game_ends_before_its_replay_grows_too_large_to_read() {
    let store = MemoryStore::default();
    let mut game = TestGame::with_store(store.clone());
    game.start("zen");
    game.tap(Space);
    // A change of handling is the longest kind of input when written as JSON. Repeating it is the fastest way to make
    // the saved game reach its size limit.
    let event = InputEvent::Handling(game.settings().handling);
    let player = game.seat(0);
    while game.state() == GameState::Playing {
        let input = Input {
            time: game.now() + 1,
            event,
        };
        let mut log = game.world().get_mut::<InputLog>(player).unwrap();
        for _ in 0..3000 {
            log.push(input).unwrap();
        }
        game.wait(2000);
    }
    game.settle();
    assert_mentions(&game.notices()[0], &["32 MiB"]);
    let file = store.text(&store.replays()[0]).unwrap();
    assert!((MAX_BYTES / 2..MAX_BYTES).contains(&(file.len() as u64)));
}
