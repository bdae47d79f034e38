//! A long game is saved in small files that follow `save.json`.

use bevy::prelude::KeyCode::*;
use minofall::internals::{
    GameState, Input, InputEvent, InputLog, MAX_BYTES, Replay, SavedGames, Slot, StoreError,
};

use crate::harness::{MemoryStore, TestGame, assert_mentions, fixture, parse};

/// Adds 640 inputs and a piece, and saves by pausing.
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

fn long_game(rounds: u32) -> (TestGame, MemoryStore) {
    let store = MemoryStore::default();
    let mut game = TestGame::on(store.clone());
    game.start("zen");
    (0..rounds).for_each(|_| play_on(&mut game));
    (game, store)
}

fn saved(game: &TestGame) -> Replay {
    game.get::<SavedGames>()[Slot::Solo].clone().unwrap()
}

/// What a start after a crash finds.
fn recovered(store: &MemoryStore) -> Replay {
    let game = TestGame::on(store.clone());
    assert_eq!(game.notices(), [""; 0]);
    saved(&game)
}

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
fn what_is_undone_stays_undone() {
    let (mut game, store) = long_game(6);
    game.tap_each(&[KeyU; 5]);
    pause_and_resume(&mut game);
    assert_eq!(recovered(&store).metadata.result.unwrap().pieces, 1);
    play_on(&mut game);
    assert_eq!(recovered(&store), saved(&game));

    // Between two saves, to as many inputs as before but other ones.
    game.tap_each(&[KeyU, KeyX]);
    play_on(&mut game);
    assert_eq!(recovered(&store), saved(&game));
}

#[test]
fn an_exit_leaves_one_whole_file_and_the_end_of_the_game_none() {
    let (game, store) = long_game(5);
    let inputs = saved(&game).logs;
    game.close_window();
    assert_eq!(parse(store.text("save.json").unwrap()).logs, inputs);
    assert!(segments(&store).is_empty());

    let (mut game, store) = long_game(5);
    game.tap(Escape);
    game.choose(&["pause-finish"]);
    game.agree();
    game.settle();
    assert!(store.text("save.json").is_none() && segments(&store).is_empty());
}

#[test]
fn the_segments_of_an_earlier_save_are_passed_over() {
    let (mut game, store) = long_game(3);
    let stale = segments(&store).remove(0);
    play_on(&mut game);
    game.close_window();
    let whole = recovered(&store);
    store.put("save.1.json", stale);
    assert_eq!(recovered(&store), whole);
}

#[test]
fn a_damaged_sequel_is_named_and_the_game_goes_on_from_the_one_before() {
    let (_game, store) = long_game(5);
    let last = segments(&store).remove(1);
    for damaged in [&last[..100], &last.replace("\"keeps\":", "\"keeps\":9")] {
        store.put("save.2.json", damaged);
        let game = TestGame::on(store.clone());
        assert_mentions(&game.notices()[0], &["save.2.json"]);
        assert_eq!(saved(&game).metadata.result.unwrap().pieces, 4);
    }
}

#[test]
fn another_copy_moves_all_of_it_to_the_history_and_the_first_takes_the_save_back() {
    let (mut first, store) = long_game(5);
    let mut second = TestGame::on(store.clone());
    second.start("sprint");
    play_on(&mut second);
    let moved = parse(store.text(&store.replays()[0]).unwrap());
    assert_eq!(moved.logs, saved(&first).logs);
    play_on(&mut first);
    assert_eq!(recovered(&store), saved(&first));
}

#[test]
fn a_save_that_a_full_disk_refused_is_made_up_for() {
    let (mut game, store) = long_game(3);
    store.fail_writes_with(Some(StoreError::Full));
    play_on(&mut game);
    store.fail_writes_with(None);
    play_on(&mut game);
    assert_eq!(recovered(&store), saved(&game));
}

#[test]
fn the_fixture_carries_its_save_on() {
    let store = MemoryStore::default();
    for name in ["save.json", "save.1.json"] {
        store.put(name, fixture(&format!("long-save/{name}")));
    }
    let save = recovered(&store);
    let played = &save.play().players[0];
    let recorded = save.metadata.result.unwrap();
    assert_eq!((played.pieces, played.score), (3, recorded.score));
    assert_eq!(save.logs[0].len(), 1926);
}

#[test]
fn a_damaged_sequel_is_kept_with_its_save_when_the_game_goes_on() {
    let (_game, store) = long_game(5);
    let (whole, id) = (
        store.text("save.json"),
        recovered(&store).metadata.id.unwrap(),
    );
    store.put("save.2.json", "{\"version\": 1, \"follows");
    let mut game = TestGame::on(store.clone());
    let folder = format!("damaged/{id}-{}", saved(&game).end.unwrap());
    game.continue_saved();
    game.close_window();
    assert_eq!(store.text(&format!("{folder}/save.json")), whole);
    assert!(
        store
            .text(&format!("{folder}/save.2.json"))
            .unwrap()
            .ends_with("follows")
    );
}

#[test]
fn a_game_ends_while_its_replay_can_still_be_read() {
    let store = MemoryStore::default();
    let mut game = TestGame::on(store.clone());
    game.start("zen");
    game.tap(Space);
    // Changes of handling are the longest inputs, so the fewest of them fill a file.
    let event = InputEvent::Handling(game.settings().handling);
    let player = game.seat(0);
    while game.state() == GameState::Playing {
        let input = Input {
            time: game.now() + 1,
            event,
        };
        let mut log = game.world().get_mut::<InputLog>(player).unwrap();
        (0..3000).for_each(|_| log.push(input).unwrap());
        game.wait(2000);
    }
    game.settle();
    assert_mentions(&game.notices()[0], &["32 MiB"]);
    let file = store.text(&store.replays()[0]).unwrap();
    assert!((MAX_BYTES / 2..MAX_BYTES).contains(&(file.len() as u64)));
}
