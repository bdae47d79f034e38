//! Tests storage in real folders, including folders that other processes write to.

use std::{
    env, fs,
    io::{self, BufRead, BufReader},
    path::Path,
    process::{self, Command, Stdio},
    thread,
};

use bevy::prelude::KeyCode;
use minofall::internals::{DiskStore, Files, GameState, GameStore, Records, Store, StoreError};
use tempfile::tempdir;

use crate::harness::{TestGame, assert_mentions, finished_game, parse_replay};

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

/// Loads the records from `folder`, and asserts that no file is damaged and that each replay matches its record.
fn load_undamaged_records(folder: &Path) -> Records {
    let files = Files::new(Box::new(DiskStore::in_folder(folder)));
    let (records, _) = GameStore::new(files.clone()).load();
    assert_eq!(files.take_notices(), []);
    for game in records.games().iter().filter(|game| game.has_replay) {
        let text = fs::read_to_string(folder.join(format!("replays/{}.json", game.id))).unwrap();
        assert_eq!(parse_replay(text).metadata.result, Some(game.result));
    }
    records
}

#[test]
fn a_finished_game_is_a_file_under_replays_that_plays_back_to_the_same_result() {
    let folder = tempdir().unwrap();
    let home = folder.path().join("not yet/方块");
    let mut game = TestGame::with_store(DiskStore::in_folder(&home));
    game.start("marathon");
    game.place_pieces(20);
    game.top_out();
    assert_eq!(
        names_in(&home),
        [".lock", "records.json", "replays", "settings.toml"]
    );
    let file = home.join(format!("replays/{}.json", game.last_game().record.id));
    assert_eq!(
        parse_replay(fs::read_to_string(file).unwrap()).play(),
        game.report()
    );
}

#[test]
fn a_folder_that_cannot_be_made_gives_a_notice_and_play_continues() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut game = TestGame::with_store(DiskStore::in_folder(file.path().join("home")));
    assert_mentions(&game.notices()[0], &["settings.toml cannot be saved"]);
    game.start("marathon");
    game.top_out();
    assert_eq!(game.state(), GameState::Over);
    assert_eq!(game.last_game().place, Some(0));
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let home = tempdir().unwrap();
    let path = home.path().join("settings.toml");
    fs::write(&path, "version = 1").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let mut game = TestGame::with_store(DiskStore::in_folder(home.path()));
    game.tap(KeyCode::KeyM);
    game.settle();
    assert_mentions(&game.notices()[0], &["settings.toml", "permission"]);
    assert_eq!(fs::read_to_string(path).unwrap(), "version = 1");
}

#[test]
fn io_errors_map_to_the_right_store_errors() {
    let store_error = |kind| StoreError::from(io::Error::from(kind));
    assert_eq!(store_error(io::ErrorKind::StorageFull), StoreError::Full);
    assert_eq!(
        store_error(io::ErrorKind::ReadOnlyFilesystem),
        StoreError::Denied
    );
}

#[cfg(unix)]
#[test]
fn writing_to_a_symbolic_link_changes_its_target_and_keeps_the_link() {
    let home = tempdir().unwrap();
    let link = home.path().join("settings.toml");
    let target = home.path().join("dotfile");
    fs::write(&target, "old").unwrap();
    std::os::unix::fs::symlink(&target, &link).unwrap();
    DiskStore::in_folder(home.path())
        .write("settings.toml", "new")
        .unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(target).unwrap(), "new");
}

#[test]
fn copies_of_the_game_that_write_at_the_same_moment_lose_no_record() {
    let home = tempdir().unwrap();
    thread::scope(|scope| {
        for copy in 0..3 {
            let mut games = GameStore::new(Files::new(Box::new(DiskStore::in_folder(home.path()))));
            scope.spawn(move || {
                for index in 0..8 {
                    let (game, replay) = finished_game(&format!("game-{copy}-{index}"), index);
                    games.archive(game, replay);
                }
            });
        }
    });
    assert_eq!(load_undamaged_records(home.path()).games().len(), 3 * 8);
}

/// The test below starts a second copy of itself, and kills that copy. This environment variable marks the copy.
const IS_CHILD_VARIABLE: &str = "MINOFALL_TEST_VICTIM";

fn write_until_killed() {
    let mut games = GameStore::new(Files::new(Box::new(DiskStore::in_default_folders())));
    for index in 0.. {
        let (game, replay) = finished_game(&format!("game-{}-{index}", process::id()), index);
        games.save(replay.clone());
        games.archive(game, replay);
        // If the parent test has exited, printing to its closed pipe panics, which ends this loop.
        println!("\nwritten");
    }
}

#[test]
fn a_process_killed_mid_write_leaves_every_file_whole() {
    if env::var_os(IS_CHILD_VARIABLE).is_some() {
        return write_until_killed();
    }
    let home = tempdir().unwrap();
    let is_writing = || {
        names_in(home.path())
            .iter()
            .any(|name| name.starts_with(".minofall-writing"))
    };
    for round in 1..=10 {
        let mut child = Command::new(env::current_exe().unwrap())
            .args(["a_process_killed_mid_write", "--nocapture"])
            .env(IS_CHILD_VARIABLE, "yes")
            .env("MINOFALL_HOME", home.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        let first_write = output.find(|line| line.as_ref().unwrap() == "written");
        assert!(first_write.is_some());
        // Try to kill the process in the middle of a write. The files must be whole even if the kill misses.
        for _ in 0..100_000 {
            if is_writing() {
                break;
            }
        }
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(load_undamaged_records(home.path()).totals().games >= round);
    }
    TestGame::with_store(DiskStore::in_folder(home.path())).close_window();
    assert!(!is_writing(), "the next write removes the temporary files");
}
