//! Tests every way to stop the terminal game: the terminal must be restored, and the saved game must continue at the
//! next start.

use std::{env, path::Path, process::Stdio};

use bevy::prelude::*;
use minofall::internals::{GameState, terminal};
use tempfile::tempdir;

use super::pty::{Pty, minofall, program};
use crate::harness::assert_mentions;

/// Starts a game, and drops one piece.
fn play_a_little(pty: &mut Pty) {
    pty.wait_for("› New game");
    pty.send("\r");
    pty.wait_for_a_piece();
    pty.send(" ");
    pty.wait_until(|pty| pty.score().is_some_and(|score| score > 0));
}

fn assert_can_be_continued(home: &Path) {
    let mut pty = Pty::plain(minofall(home, &["tui"]));
    pty.wait_for("› Continue");
    pty.send("\r");
    pty.wait_until(|pty| pty.score().is_some());
    assert!(pty.score() > Some(0));
}

/// Starts a game and calls `stop`. Asserts that the program exits with `status`, restores the terminal and saves the
/// game.
fn stop_a_game(stop: impl Fn(&mut Pty), status: i32) {
    let home = tempdir().unwrap();
    let mut pty = Pty::plain(minofall(home.path(), &["tui"]));
    play_a_little(&mut pty);
    stop(&mut pty);
    assert_eq!(pty.wait_for_exit(), Some(status));
    pty.assert_restored();
    assert_can_be_continued(home.path());
}

#[test]
fn by_q_in_the_pause_but_not_in_play() {
    let quit = |pty: &mut Pty| {
        pty.send("qp");
        pty.wait_for("Paused");
        pty.send("q");
    };
    stop_a_game(quit, 0);
}

#[test]
fn by_control_c() {
    stop_a_game(|pty| pty.send("\x03"), 0);
}

#[test]
fn by_a_signal() {
    for signal in [libc::SIGTERM, libc::SIGINT] {
        stop_a_game(|pty| pty.signal(signal), 128 + signal);
    }
}

#[test]
fn by_a_dropped_connection() {
    let home = tempdir().unwrap();
    let mut pty = Pty::plain(minofall(home.path(), &["tui"]));
    play_a_little(&mut pty);
    pty.hang_up();
    assert_eq!(pty.wait_for_exit(), Some(128 + libc::SIGHUP));
    assert_can_be_continued(home.path());
}

/// This test runs a second copy of itself in a pseudo-terminal. That copy runs a game that panics when it is paused.
#[test]
fn by_a_panic() {
    if env::var_os("PANIC_WHEN_PAUSED").is_some() {
        let fail = || -> () { panic!("a fault for the test") };
        _ = terminal::run(|app| {
            _ = app.add_systems(Update, fail.run_if(in_state(GameState::Paused)));
        });
        return;
    }
    let home = tempdir().unwrap();
    let arguments = ["terminal::stopping::by_a_panic", "--exact", "--nocapture"];
    let mut command = program(&env::current_exe().unwrap(), home.path(), &arguments);
    command.env("PANIC_WHEN_PAUSED", "1");
    let mut pty = Pty::plain(command);
    play_a_little(&mut pty);
    pty.send("p");
    assert_eq!(pty.wait_for_exit(), Some(101));
    pty.assert_restored();
    assert_mentions(&pty.text(), &["a fault for the test"]);
    assert_can_be_continued(home.path());
}

#[test]
fn without_a_terminal_the_game_explains_why_it_cannot_start_and_writes_nothing() {
    let home = tempdir().unwrap();
    let plain: &[&str] = if cfg!(feature = "window") {
        &["tui"]
    } else {
        &[]
    };
    for arguments in [plain, &["tui", "--mode", "sprint"]] {
        let run = minofall(home.path(), arguments)
            .stdin(Stdio::null())
            .output()
            .unwrap();
        assert_eq!(run.status.code(), Some(1));
        assert_eq!(run.stdout.len(), 0);
        assert_mentions(&String::from_utf8_lossy(&run.stderr), &["needs a terminal"]);
    }
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}
