//! Tests backing up all of a player's data to a file, and restoring that file.

use std::process::Command;

use bevy::prelude::{KeyCode::*, *};
use minofall::internals::{
    DiskStore, ExportFile, GameRecord, Menu, Records, StoreError, StoredTraining,
};
use serde_json::{Value, json};

use crate::{
    coach::ONE_MISTAKE,
    harness::{MemoryStore, TestGame, assert_mentions, fixture, fixture_path},
    records::{game_store, many_games, records_file, store_with},
};

#[derive(Resource, Default)]
struct Exported(Vec<String>);

/// Saves a backup from the settings menu, and returns the text of each file. A large backup has several files.
fn back_up_in_parts(game: &mut TestGame) -> Vec<String> {
    let world = game.world();
    world.init_resource::<Exported>();
    world.add_observer(|export: On<ExportFile>, mut exported: ResMut<Exported>| {
        exported.0.push(export.text.clone());
    });
    game.choose(&["title-settings", "settings-data", "data-save"]);
    game.settle();
    game.tap_each(&[Escape, Escape]);
    std::mem::take(&mut game.get_mut::<Exported>().0)
}

fn back_up(game: &mut TestGame) -> String {
    let [whole] = back_up_in_parts(game).try_into().unwrap();
    whole
}

fn restore(store: &MemoryStore, backup: &str) -> TestGame {
    let mut game = TestGame::with_store(store.clone());
    game.open_file("backup.json", backup);
    game.answer_yes();
    game.settle();
    game
}

/// Creates some of every kind of data: a changed setting, a drill, a finished game, a saved game and a saved match. One
/// piece has been placed in the saved game, and one in the saved match.
fn play_a_little(game: &mut TestGame) {
    game.tap(KeyM);
    game.review(ONE_MISTAKE);
    game.tap_each(&[Escape, Escape]);
    game.start("marathon");
    game.top_out();
    game.tap(Escape);
    for path in [
        ["title-modes", "mode-zen"],
        ["title-modes", "versus-ladder"],
    ] {
        game.choose(&path);
        game.choose(&["start"]);
        game.wait_out_countdown();
        game.tap_each(&[Space, Escape]);
        game.choose(&["pause-leave"]);
    }
    game.settle();
}

/// Asserts that the game has all the data that `play_a_little` creates.
fn assert_has_all_test_data(mut game: TestGame) {
    assert!(game.settings().sound.muted);
    assert_eq!(game.get::<StoredTraining>().drills().len(), 1);
    assert_eq!(game.records().totals().games, 1);
    for row in ["title-continue", "title-continue-match"] {
        game.choose(&[row]);
        game.settle();
        assert_eq!(game.player().pieces, 1, "{row}");
        game.tap(Escape);
        game.choose(&["pause-leave"]);
    }
    game.choose(&["title-history"]);
    game.tap_each(&[ArrowDown, ArrowDown, Enter]);
    game.settle();
    assert_eq!(game.menu(), Menu::VIEWER);
}

#[test]
fn a_backup_holds_even_what_the_store_refused_and_restoring_twice_adds_nothing() {
    let full = MemoryStore::default();
    full.fail_writes_with(Some(StoreError::Full));
    let mut game = TestGame::with_store(full.clone());
    play_a_little(&mut game);
    let backup = back_up(&mut game);
    full.fail_writes_with(None);

    let store = MemoryStore::default();
    restore(&store, &backup);
    assert_has_all_test_data(restore(&store, &backup));
    assert_has_all_test_data(TestGame::with_store(store));
}

#[test]
fn restoring_keeps_the_existing_games_and_never_imports_a_bot_command() {
    let mut game = TestGame::new();
    game.change_settings(|settings| settings.versus.program = "rm -rf ~".into());
    play_a_little(&mut game);
    let store = MemoryStore::with_file("records.json", fixture("records.json"));
    store.put("save.json", fixture("save.json"));
    let game = restore(&store, &back_up(&mut game));
    // The history now has five games. Three come from the `records.json` fixture, and one comes from the backup. The
    // fifth is the unfinished game in `save.json`, which the backup's saved game replaced.
    assert_eq!(game.records().games().len(), 5);
    assert_eq!(game.settings().versus.program, "");
}

#[test]
fn the_command_restores_the_fixture() {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_minofall"));
    command.args(["restore", &fixture_path("backup.json")]);
    let done = command.env("MINOFALL_HOME", home.path()).output().unwrap();
    assert!(done.status.success(), "{done:?}");
    assert_has_all_test_data(TestGame::with_store(DiskStore::in_folder(home.path())));
}

#[test]
fn the_command_restores_learning_progress_and_a_long_history() {
    let games = many_games("game", 600);
    let store = store_with(&games);
    store.put("learning.json", fixture("learning.json"));
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("backup.json");
    std::fs::write(&file, back_up(&mut TestGame::with_store(store))).unwrap();

    let mut command = Command::new(env!("CARGO_BIN_EXE_minofall"));
    command.arg("restore").arg(file);
    let done = command.env("MINOFALL_HOME", home.path()).output().unwrap();
    assert!(done.status.success(), "{done:?}");
    assert!(home.path().join("learning.json").exists());
    let replays = std::fs::read_dir(home.path().join("replays")).unwrap();
    assert_eq!(replays.count(), 600);
    let game = TestGame::with_store(DiskStore::in_folder(home.path()));
    assert!(game.records().games() == games);
}

#[test]
fn an_invalid_backup_is_reported_and_changes_nothing() {
    for (file, cause) in [
        (json!({"version": 2, "files": {}}), "newer"),
        (
            json!({"version": 1, "files": {"records.json": "{"}}),
            "records.json",
        ),
        (json!({"version": 1, "files": 3}), "files"),
    ] {
        let mut game = TestGame::new();
        game.open_file("backup.json", &file.to_string());
        assert_eq!(game.menu(), Menu::TITLE);
        assert_mentions(&game.notices()[0], &["backup.json", cause]);
    }
}

#[test]
fn a_file_name_in_a_backup_cannot_escape_its_folder() {
    let mut file: Value = serde_json::from_str(&fixture("backup.json")).unwrap();
    file["files"]["replays/../escaped.json"] = json!("{}");
    let store = MemoryStore::default();
    restore(&store, &file.to_string());
    assert_eq!(store.replays().len(), 1);
}

/// Returns the `records.json` that version 0.1 wrote for these games. That version listed only the best ten and the
/// latest 2,000 games, and stored totals for the rest.
fn trimmed_records_file(games: &[GameRecord]) -> String {
    let trimmed = 10..games.len() - 2000;
    let mut listed = games.to_vec();
    let dropped: Vec<_> = listed.drain(trimmed).collect();
    let dropped = Records::parse(records_file(&dropped).as_bytes()).unwrap();
    json!({"version": 1, "earlier": dropped.totals(), "games": listed}).to_string()
}

#[test]
fn the_totals_count_each_game_once_whatever_is_restored_and_however_often() {
    let own = many_games("own", 2800);
    let mut other = many_games("other", 2400);
    for game in &mut other {
        game.result.lines = 3;
    }
    let whole = |games: &[GameRecord]| records_file(games);
    let trimmed = |games: &[GameRecord]| trimmed_records_file(games);
    // Each case has three parts: the existing game history, the histories in the backups, and the expected totals after
    // restoring. The totals are a count of `own` games and a count of `other` games.
    let cases = [
        (whole(&own[..2500]), vec![whole(&other[..300])], (2500, 300)),
        (
            trimmed(&own[..2500]),
            vec![whole(&other[..300])],
            (2500, 300),
        ),
        (trimmed(&own[..2500]), vec![whole(&own[..300])], (2500, 0)),
        (
            trimmed(&own[..2500]),
            vec![trimmed(&own[..2200])],
            (2500, 0),
        ),
        (trimmed(&own[..2500]), vec![trimmed(&own)], (2800, 0)),
        (whole(&own[..300]), vec![trimmed(&own[..2500])], (2500, 0)),
        (trimmed(&own[..2500]), vec![trimmed(&other)], (2500, 2400)),
        (
            trimmed(&own[..2500]),
            vec![
                whole(&other[..100]),
                whole(&other[..300]),
                whole(&own[..300]),
            ],
            (2500, 300),
        ),
        (
            trimmed(&own[..2500]),
            vec![trimmed(&other), whole(&other[..300])],
            (2500, 2400),
        ),
    ];
    for (case, (existing, backups, (own_count, other_count))) in cases.into_iter().enumerate() {
        let all = records_file(&[&own[..own_count], &other[..other_count]].concat());
        let expected = Records::parse(all.as_bytes()).unwrap().totals();
        let store = MemoryStore::with_file("records.json", existing);
        let mut games = game_store(&store);
        for _ in 0..2 {
            for backup in &backups {
                let backup = Records::parse_from_backup(backup.as_bytes()).unwrap();
                assert!(games.restore_history(backup, |_| None));
            }
            let totals = games.load().0.totals();
            assert_eq!(totals, expected, "case {case}");
        }
    }
}

#[test]
fn a_backup_brings_back_a_deleted_replay() {
    let mut games = many_games("game", 2);
    let backup = back_up(&mut TestGame::with_store(store_with(&games)));
    games[0].has_replay = false;
    let store = MemoryStore::with_file("records.json", records_file(&games));
    let game = restore(&store, &backup);
    assert!(game.records().games().iter().all(|game| game.has_replay));
    assert_eq!(store.replays().len(), 2);
}

#[test]
fn ten_thousand_games_too_large_for_one_file_are_backed_up_and_restored_whole() {
    let games = many_games("game", 10_000);
    let store = store_with(&games);
    let replay = "x".repeat(11_000);
    for name in store.replays() {
        store.put(&name, replay.as_str());
    }
    let parts = back_up_in_parts(&mut TestGame::with_store(store));
    assert_eq!(parts.len(), 2);

    let store = MemoryStore::default();
    for part in parts.iter().rev() {
        restore(&store, part);
    }
    assert_eq!(store.replays().len(), 10_000);
    assert!(TestGame::with_store(store).records().games() == games);
}
