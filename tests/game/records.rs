//! Tests the high-score tables and the history, which lists every game.
//!
//! When `records.json` grows long, older games move into separate files under `history/`, called volumes.

use bevy::prelude::KeyCode::*;
use minofall::internals::{
    CurrentPage, Files, GameRecord, GameState, GameStore, Goal, HighScoreTable, Hint, Menu, Mode,
    Outcome, Panel, RECORDS_MENU, Recording, Records, SaveSlot, StartGame, Store, StoreError,
    Viewer,
};

use crate::harness::{MemoryStore, TestGame, assert_mentions, finished_game, fixture};

/// Returns the records of `count` lost Marathon games, a minute apart and the oldest first. Each scores less than the
/// one before.
pub fn many_games(name: &str, count: usize) -> Vec<GameRecord> {
    let (first, _) = finished_game(name, 0);
    let nth_game = |index: usize| {
        let mut game = first.clone();
        game.id = format!("{name}-{index}");
        game.date += chrono::TimeDelta::minutes(index as i64);
        game.result.score = 1_000_000 - index as u64;
        game.result.time = 1000 + index as u32;
        game
    };
    (0..count).map(nth_game).collect()
}

/// Returns the text of a `records.json` that lists all these games, with none moved out to an archive file.
pub fn records_file(games: &[GameRecord]) -> String {
    let earlier = Records::default().totals();
    serde_json::json!({"version": 1, "earlier": earlier, "games": games}).to_string()
}

/// Returns a store that holds these games and a replay of each.
pub fn store_with(games: &[GameRecord]) -> MemoryStore {
    let store = MemoryStore::with_file("records.json", records_file(games));
    let replay = finished_game("any", 0).1.to_json();
    for game in games {
        store.put(&format!("replays/{}.json", game.id), replay.as_str());
    }
    store
}

pub fn game_store(store: &MemoryStore) -> GameStore {
    GameStore::new(Files::new(Box::new(store.clone())))
}

fn archive(games: &mut GameStore, id: &str) {
    let (game, replay) = finished_game(id, 0);
    games.archive(game, replay);
}

fn marathon() -> HighScoreTable {
    HighScoreTable::of(&Mode::Marathon.default_config())
}

fn scores(games: &[&GameRecord]) -> Vec<u64> {
    games.iter().map(|game| game.result.score).collect()
}

/// Plays a Marathon game: places `pieces` pieces well, and then tops out. More pieces give a higher score.
fn lose_marathon(game: &mut TestGame, pieces: u32) {
    game.start("marathon");
    game.place_pieces(pieces);
    game.top_out();
}

#[test]
fn the_fixture_opens() {
    let game = TestGame::with_store(MemoryStore::with_file(
        "records.json",
        fixture("records.json"),
    ));
    let sprint = HighScoreTable::of(&Mode::Sprint.default_config());
    assert_eq!(game.notices(), [""; 0]);
    assert_eq!(game.records().high_scores(sprint)[0].splits.len(), 4);
    assert_eq!(game.records().totals().games, 3);
}

#[test]
fn a_high_score_table_holds_the_best_ten() {
    let mut records = Records::default();
    for (index, score) in [5, 12, 1, 9, 3, 7, 11, 2, 8, 4, 10, 6]
        .into_iter()
        .enumerate()
    {
        records.add(finished_game(&format!("game-{index}"), score).0);
    }
    assert_eq!(
        scores(&records.high_scores(marathon())),
        [12, 11, 10, 9, 8, 7, 6, 5, 4, 3]
    );
    let other_level = HighScoreTable {
        level: 2,
        ..marathon()
    };
    assert!(records.high_scores(other_level).is_empty());
}

#[test]
fn a_race_is_ranked_by_time_and_only_if_it_was_finished() {
    let sprint = HighScoreTable::of(&Mode::Sprint.default_config());
    let mut records = Records::default();
    for (score, time, state) in [
        (3, 50_001, Outcome::Won),
        (2, 50_000, Outcome::Won),
        (1, 900, Outcome::Lost),
    ] {
        let (mut game, _) = finished_game(&format!("game-{score}"), score);
        game.table = sprint;
        game.result.time = time;
        game.result.state = state;
        records.add(game);
    }
    assert_eq!(scores(&records.high_scores(sprint)), [2, 3]);
    let other_goal = HighScoreTable {
        goal: Goal::Lines(20),
        ..sprint
    };
    assert!(records.high_scores(other_goal).is_empty());
}

#[test]
fn only_a_new_best_is_celebrated_and_the_menu_of_modes_shows_it() {
    let mut game = TestGame::new();
    let mut best = 0;
    for (pieces, place) in [(10, 0), (0, 1), (40, 0)] {
        lose_marathon(&mut game, pieces);
        best = game.last_game().record.result.score;
        let cheers = game
            .panel()
            .iter()
            .any(|part| matches!(part, Panel::GoodNews(_)));
        assert_eq!(game.last_game().place, Some(place));
        assert_eq!(cheers, place == 0);
        game.tap(Escape);
    }
    game.choose(&["title-modes"]);
    assert_eq!(
        game.row_named("mode-marathon").value.replace(',', ""),
        best.to_string()
    );
}

#[test]
fn a_chosen_seed_and_a_restart_are_in_the_history_but_unranked() {
    let store = MemoryStore::default();
    let mut game = TestGame::with_store(store.clone());
    game.start("marathon");
    game.tap_each(&[Space, KeyR, KeyR]);
    game.trigger(StartGame::new(Mode::Marathon.default_config(), Some(1)));
    game.wait_out_countdown();
    game.top_out();
    assert_eq!(game.records().games().len(), 2);
    assert_eq!(store.replays().len(), 2);
    assert_eq!(game.records().high_scores(marathon()).len(), 0);
}

#[test]
fn a_record_opens_its_replay_at_the_next_start_and_the_viewer_closes_to_the_table() {
    let store = MemoryStore::default();
    let mut game = TestGame::with_store(store.clone());
    lose_marathon(&mut game, 5);
    let played = game.last_game().replay.clone();

    let mut game = TestGame::with_store(store);
    game.choose(&["title-records"]);
    game.tap_each(&[ArrowUp, Enter]);
    game.settle();
    assert_eq!(*game.get::<Viewer>().replay(), played);
    game.tap(Escape);
    assert_eq!(game.state(), GameState::Menu);
    assert_eq!(game.menu(), RECORDS_MENU);
}

#[test]
fn two_running_copies_keep_each_others_records_and_settings() {
    let store = MemoryStore::default();
    let mut copies = [(); 2].map(|()| TestGame::with_store(store.clone()));
    copies[0].tap(KeyM);
    copies[0].settle();
    copies[1].tap(F11);
    for copy in &mut copies {
        lose_marathon(copy, 0);
    }
    let next = TestGame::with_store(store);
    assert_eq!(copies[1].records().games().len(), 2);
    assert_eq!(next.records().games().len(), 2);
    assert!(next.settings().sound.muted && next.settings().display.fullscreen);
}

#[test]
fn every_game_and_replay_is_stored_and_finishing_a_game_writes_little() {
    let games = many_games("game", 10_000);
    let store = store_with(&games);
    let mut game = TestGame::with_store(store.clone());
    lose_marathon(&mut game, 0);
    let written_before = store.bytes_written();
    game.tap(Escape);
    lose_marathon(&mut game, 0);

    let (records, _) = game_store(&store).load();
    assert_eq!(records.games().len(), 10_002);
    assert_eq!(records.totals().games, 10_002);
    assert!(records.games()[..10_000] == games);
    assert_eq!(store.replays().len(), 10_002);
    assert!(store.bytes_written() - written_before < 100_000);
}

#[test]
fn two_copies_keep_each_others_games_while_the_history_grows_into_volumes() {
    let store = store_with(&many_games("game", 495));
    let mut copies = [game_store(&store), game_store(&store)];
    for index in 0..10 {
        archive(&mut copies[index % 2], &format!("new-{index}"));
    }
    for copy in &mut copies {
        assert_eq!(copy.load().0.games().len(), 505);
    }
}

#[test]
fn every_game_that_a_full_store_refused_is_written_once_there_is_room() {
    let store = MemoryStore::default();
    let mut games = game_store(&store);
    store.fail_writes_with(Some(StoreError::Full));
    for index in 0..110 {
        archive(&mut games, &format!("game-{index}"));
    }
    store.fail_writes_with(None);
    archive(&mut games, "last");
    assert_eq!(game_store(&store).load().0.games().len(), 111);
}

#[test]
fn an_abandoned_game_in_a_volume_that_is_continued_is_listed_once_when_it_ends() {
    let (mut left, save) = finished_game("left", 0);
    left.abandoned = true;
    let store = store_with(&[vec![left], many_games("game", 600)].concat());
    let mut games = game_store(&store);
    archive(&mut games, "latest");
    games.save(save);
    let (records, saves) = game_store(&store).load();
    assert!(records.get("left").is_none() && saves[SaveSlot::Solo].is_some());

    archive(&mut games, "left");
    let (records, _) = game_store(&store).load();
    assert_eq!(records.games().len(), 602);
    assert_eq!(records.games()[601].id, "left");
}

#[test]
fn a_crash_between_writing_a_volume_and_writing_the_records_lists_no_game_twice() {
    let games = many_games("game", 600);
    let store = store_with(&games);
    archive(&mut game_store(&store), "latest");
    store.put("records.json", records_file(&games));
    assert!(game_store(&store).load().0.games() == games);
}

#[test]
fn a_damaged_volume_is_reported_and_left_alone_and_its_games_return_with_its_repair() {
    let store = store_with(&many_games("game", 600));
    archive(&mut game_store(&store), "latest");
    let volume = store.list("history/").unwrap().remove(0);
    let whole = store.text(&volume).unwrap();
    store.put(&volume, "{");
    let mut game = TestGame::with_store(store.clone());
    lose_marathon(&mut game, 0);
    assert_mentions(&game.notices()[0], &[&volume, "not valid JSON"]);
    assert_eq!(store.text(&volume).unwrap(), "{");
    store.put(&volume, whole);
    assert_eq!(TestGame::with_store(store).records().games().len(), 602);
}

#[test]
fn the_fixture_of_a_volume_opens_before_the_latest_games() {
    let store = MemoryStore::with_file("records.json", fixture("records.json"));
    store.put("history/000001-3fa9c2.json", fixture("volume.json"));
    let game = TestGame::with_store(store);
    assert_eq!(game.notices(), [""; 0]);
    assert_eq!(game.records().games()[0].id, "20261201-090000-5b1e07");
    assert_eq!(game.records().totals().games, 4);
}

#[test]
fn only_a_full_browser_deletes_old_replays_and_only_after_a_yes() {
    let store = store_with(&many_games("game", 610));
    let mut game = TestGame::with_store(store.clone());
    store.fail_writes_with(Some(StoreError::Full));
    game.tap(KeyM);
    game.settle();
    game.settle();
    assert_eq!(
        game.menu(),
        Menu::TITLE,
        "on a full disk, the game does not offer to delete replays"
    );
    store.fail_writes_with(None);

    game.start("marathon");
    store.fail_late_with(StoreError::Full);
    game.top_out();
    assert_eq!(game.menu(), Menu::RESULT);
    game.tap(Escape);
    game.settle();
    assert_eq!(game.title(), game.text("confirm-make-room"));
    game.tap(Enter);
    game.settle();
    assert_eq!(game.menu(), Menu::TITLE);
    assert_eq!(store.replays().len(), 611);

    game.choose(&["title-settings", "settings-data", "data-make-room"]);
    game.answer_yes();
    game.settle();
    let (records, _) = game_store(&store).load();
    assert_eq!(records.games().len(), 611);
    for (index, listed) in records.games().iter().enumerate() {
        // The ten best games keep their replays. The older half of the other replays is deleted.
        let is_kept = !(10..311).contains(&index);
        let file = store.text(&format!("replays/{}.json", listed.id));
        assert_eq!(listed.has_replay, is_kept);
        assert_eq!(file.is_some(), is_kept);
    }
}

#[test]
fn a_hint_or_an_undo_early_in_a_game_says_that_the_game_is_unranked() {
    for (key, cause) in [(KeyH, "hint"), (KeyU, "undo")] {
        let mut game = TestGame::new();
        game.start("zen");
        game.tap_each(&[Space, key]);
        assert_eq!(game.state(), GameState::Playing);
        assert_mentions(&game.notices().concat(), &["Unranked", cause]);
    }
}

#[test]
fn a_hint_or_an_undo_late_in_a_game_asks_once_and_cancelling_keeps_the_game_ranked() {
    for (key, pieces) in [(KeyH, 20), (KeyU, 19)] {
        let mut game = TestGame::new();
        game.start("zen");
        game.place_pieces(20);
        game.tap(key);
        assert_eq!(game.menu(), Menu::CONFIRM);
        game.tap(Enter);
        assert_eq!(game.get::<Recording>().metadata.unranked, []);
        game.choose(&["pause-resume"]);

        game.tap(key);
        game.answer_yes();
        assert_eq!(game.state(), GameState::Playing);
        assert_eq!(game.has::<Hint>(), key == KeyH);
        assert_eq!(game.player().pieces, pieces);
        assert_eq!(game.get::<Recording>().metadata.unranked.len(), 1);
        game.tap(key);
        assert_eq!(game.state(), GameState::Playing);
    }
}

#[test]
fn the_hint_in_the_pause_menu_asks_too_and_the_menu_then_says_why_the_game_is_unranked() {
    let mut game = TestGame::new();
    game.start("marathon");
    game.place_pieces(20);
    game.tap(Escape);
    game.choose(&["pause-hint"]);
    game.answer_yes();
    assert_eq!(game.state(), GameState::Playing);
    assert!(game.has::<Hint>());
    game.tap(Escape);
    let subtitle = &game.get::<CurrentPage>().page.subtitle;
    assert_mentions(subtitle, &[&game.text("unranked-hint")]);
}

#[test]
fn retrying_the_pieces_or_playing_on_from_a_replay_says_that_the_game_is_unranked() {
    let mut game = TestGame::new();
    lose_marathon(&mut game, 0);
    assert_eq!(game.notices(), [""; 0]);
    game.choose(&["result-same-pieces"]);
    game.settle();
    assert_eq!(game.notices(), ["Unranked: you chose the seed."]);

    let mut game = TestGame::new();
    game.open_file("game.json", &fixture("replays/zen.json"));
    game.tap(KeyT);
    game.settle();
    assert_eq!(game.notices(), ["Unranked: started from a replay."]);
}
