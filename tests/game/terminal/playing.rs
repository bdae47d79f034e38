//! Tests playing the real binary in a pseudo-terminal.
//!
//! Under the kitty keyboard protocol, `ESC [ code u` is the press of the key with that Unicode value, and `ESC [ code ;
//! 1:3 u` is its release.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::Value;
use tempfile::{TempDir, tempdir};
use vt100::Color;

use super::pty::{Pty, minofall};
use crate::{
    harness::{assert_mentions, fixture_path},
    import::files::config_for_everything,
};

const ENTER: &str = "\r";
const DOWN: &str = "\x1b[B";
const UP: &str = "\x1b[A";
const LEFT: &str = "\x1b[D";
const LEFT_RELEASED: &str = "\x1b[1;1:3D";
const ZEN: [&str; 5] = ["tui", "--mode", "zen", "--seed", "1"];

fn json_files(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let is_wanted = |name: &str| name.starts_with(prefix) && name.ends_with(".json");
    paths
        .filter(|path| is_wanted(path.file_name().unwrap().to_str().unwrap()))
        .collect()
}

/// Returns the number of field cells between the left wall and the ghost piece, which is drawn as `[]`.
fn ghost_column(pty: &Pty) -> Option<usize> {
    let column = |line: &str| {
        let (before, _) = line.split_once('│')?.1.split_once("[]")?;
        Some(before.chars().count() / 2)
    };
    pty.text().lines().filter_map(column).min()
}

/// Returns a home folder whose settings show all the stats, including the clock.
fn home_showing_all_stats() -> TempDir {
    let home = tempdir().unwrap();
    fs::write(home.path().join("settings.toml"), "play.figures = 'all'").unwrap();
    home
}

#[test]
fn a_game_from_the_menu_to_its_end_replays_to_the_same_score() {
    let home = tempdir().unwrap();
    let mut pty = Pty::plain(minofall(home.path(), &["tui"]));
    pty.wait_for("› New game");
    assert!(pty.screen().alternate_screen() && pty.screen().hide_cursor());
    assert_mentions(
        &pty.text(),
        &["Minofall", "Q Exit", "does not report key releases"],
    );
    pty.send(ENTER);
    pty.wait_for_a_piece();
    assert_mentions(&pty.text(), &["Hold", "Next", "Score", "Lines"]);
    pty.send(&format!("{LEFT}xcz{}", " ".repeat(30)));
    pty.wait_for("Game over");

    // The score is the last word on the line that has the title "Game over".
    let text = pty.text();
    let (_, after_title) = text.split_once("Game over").unwrap();
    let headline = after_title.lines().next().unwrap();
    let score_text = headline.split_whitespace().last().unwrap();
    let score: u64 = score_text.replace(',', "").parse().unwrap();
    pty.send("q");
    assert_eq!(pty.wait_for_exit(), Some(0));
    pty.assert_restored();
    assert_eq!(pty.text().trim(), "");

    let replays = json_files(&home.path().join("replays"), "");
    let mut replay = minofall(home.path(), &["replay", "--json"]);
    let report: Value =
        serde_json::from_slice(&replay.args(replays).output().unwrap().stdout).unwrap();
    assert!(score > 0);
    assert_eq!(report["players"][0]["score"], score);
    assert_eq!(report["players"][0]["state"], "lost");
}

#[test]
fn where_releases_are_reported_one_press_carries_the_piece_to_the_wall() {
    let home = tempdir().unwrap();
    let mut pty = Pty::kitty(minofall(home.path(), &ZEN));
    pty.wait_for_a_piece();
    assert!(pty.has_written("\x1b[>11u") && !pty.text().contains("does not report key releases"));
    pty.send(LEFT);
    pty.wait_until(|pty| ghost_column(pty) == Some(0));
    // Release Left, and press Ctrl+C.
    pty.send(&format!("{LEFT_RELEASED}\x1b[99;5u"));
    assert_eq!(pty.wait_for_exit(), Some(0));
    pty.assert_restored();
}

#[test]
fn where_releases_are_not_reported_a_key_moves_the_piece_once() {
    let home = home_showing_all_stats();
    let mut pty = Pty::plain(minofall(home.path(), &ZEN));
    pty.wait_for_a_piece();
    let start = ghost_column(&pty).unwrap();
    pty.send(LEFT);
    pty.wait_until(|pty| ghost_column(pty) != Some(start));
    // Wait until the game's clock has run for over a second, which is ample time for DAS to repeat the move.
    let text = pty.text();
    let (_, clock_seconds) = text.split_once("0:0").unwrap();
    let seconds: u32 = clock_seconds[..1].parse().unwrap();
    pty.wait_for(&format!("0:{:02}", seconds + 2));
    assert_eq!(ghost_column(&pty), Some(start - 1));
}

#[test]
fn a_menu_writes_only_what_changes() {
    let home = tempdir().unwrap();
    let mut pty = Pty::kitty(minofall(home.path(), &["tui"]));
    pty.wait_for("› New game");
    let first_frame = pty.written.len();
    // The J key does nothing in this menu, so the program must print nothing, even after a wait. Down then moves the
    // focus, which must redraw only a small part of the screen.
    pty.send("\x1b[106u\x1b[106;1:3u");
    for _ in 0..20 {
        let has_new_output = pty.read_output();
        assert!(!has_new_output);
    }
    pty.send(&format!("{DOWN}\x1b[1;1:3B"));
    pty.wait_for("› New here?");
    assert!(pty.written.len() - first_frame < first_frame / 4);
}

#[test]
fn a_resize_is_noticed_while_an_escape_sequence_is_unfinished() {
    let home = tempdir().unwrap();
    let mut pty = Pty::plain(minofall(home.path(), &ZEN));
    // The keys are sent during the countdown, so that the game has long since read them when the piece appears.
    pty.wait_for("Score");
    pty.send("\x1b[");
    pty.wait_for_a_piece();
    pty.resize(70, 10);
    pty.wait_for("needs 60×23, and has 70×10");
}

#[test]
fn a_small_window_pauses_and_names_the_size_that_it_needs() {
    let home = tempdir().unwrap();
    let mut pty = Pty::plain(minofall(home.path(), &ZEN));
    pty.wait_for_a_piece();
    pty.resize(70, 10);
    pty.wait_for("needs 60×23, and has 70×10");
    pty.resize(100, 30);
    pty.wait_for("Paused");
    pty.send(ENTER);
    pty.wait_for_a_piece();
    // The game also pauses when the terminal reports that it has lost the focus.
    pty.send("\x1b[O");
    pty.wait_for("Paused");
}

#[test]
fn the_environment_decides_on_colours_and_characters() {
    // Returns the background colour, whether any text colour was set, and whether all the output was ASCII.
    let game_with = |name, value| {
        let home = tempdir().unwrap();
        let mut command = minofall(home.path(), &ZEN);
        command.env(name, value);
        let mut pty = Pty::plain(command);
        pty.wait_for("Next");
        let background = pty.screen().cell(0, 0).unwrap().bgcolor();
        (background, pty.has_written("38;"), pty.written.is_ascii())
    };
    assert_eq!(
        game_with("COLORTERM", "truecolor"),
        (Color::Rgb(13, 16, 23), true, false)
    );
    assert_eq!(game_with("LC_ALL", "C"), (Color::Idx(233), true, true));
    assert_eq!(game_with("NO_COLOR", "1"), (Color::Default, false, false));
}

#[test]
fn a_replay_is_watched_and_exported_without_replacing_a_file() {
    let home = tempdir().unwrap();
    let mut pty = Pty::kitty(minofall(
        home.path(),
        &["tui", &fixture_path("replays/versus.json")],
    ));
    pty.wait_for("Player 2");
    // Tap E twice to export twice, and later press Q to quit.
    pty.send(&"\x1b[101u\x1b[101;1:3u".repeat(2));
    pty.wait_for("Saved as ./minofall-versus-");
    pty.send("\x1b[113u");
    assert_eq!(pty.wait_for_exit(), Some(0));
    assert_eq!(json_files(home.path(), "minofall-").len(), 2);
}

#[test]
fn the_shared_settings_choose_the_language() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("settings.toml"), "language = 'zh'").unwrap();
    let mut pty = Pty::plain(minofall(home.path(), &ZEN));
    pty.wait_for_a_piece();
    assert_mentions(&pty.text(), &["暂存"]);
    let is_wall = |row, column| pty.screen().cell(row, column).unwrap().contents() == "│";
    assert!(
        (1..21).all(|row| is_wall(row, 29) && is_wall(row, 50)),
        "{}",
        pty.text()
    );
}

#[test]
fn a_pasted_fumen_opens_in_practice_where_control_z_undoes() {
    let home = tempdir().unwrap();
    let mut pty = Pty::plain(minofall(home.path(), &["tui"]));
    pty.wait_for("› New game");
    while !pty.text().contains("› Learn") {
        let before = pty.text();
        pty.send(DOWN);
        pty.wait_until(|pty| pty.text() != before);
    }
    pty.send(ENTER);
    pty.wait_for("Paste a link");
    pty.send("\x1b[200~v115@vhAAgH\x1b[201~");
    pty.wait_for("Page 1 of 1");
    // A locked block is drawn as two coloured spaces. The bottom row is therefore empty if it shows the ghost piece
    // (`[]`) and has no double space.
    let is_bottom_row_empty = |pty: &Pty| {
        let bottom = pty.screen().contents_between(20, 30, 20, 50);
        bottom.contains("[]") && !bottom.contains("  ")
    };
    pty.wait_until(is_bottom_row_empty);
    pty.send(" ");
    pty.wait_until(|pty| !is_bottom_row_empty(pty));
    pty.send("\x1a");
    pty.wait_until(is_bottom_row_empty);
}

#[test]
fn taps_of_soft_drop_move_a_piece_under_nes_rules() {
    let home = home_showing_all_stats();
    let mut pty = Pty::plain(minofall(home.path(), &["tui", "--mode", "nes"]));
    pty.wait_for("Pieces / s    0.00");
    // With gravity alone, the first piece would lock only after 15 seconds on the game's clock.
    while pty.text().contains("Pieces / s    0.00") {
        assert!(!pty.text().contains("0:14"), "{}", pty.text());
        pty.send(DOWN);
        // Pause between presses, so that each counts as a separate tap and not as one held key.
        for _ in 0..6 {
            pty.read_output();
        }
        pty.wait_for("Pieces / s");
    }
}

#[test]
fn a_program_in_the_other_seat_cannot_write_to_the_terminal() {
    let home = tempdir().unwrap();
    let settings = "[versus]\nprogram = 'echo scribble >&2'";
    fs::write(home.path().join("settings.toml"), settings).unwrap();
    let mut pty = Pty::plain(minofall(home.path(), &["tui"]));
    pty.wait_for("› New game");
    // Open the list of modes, and choose the ladder of bot opponents, which is third from the end. Then choose the
    // ladder's last row, which starts a match against the external bot program.
    pty.send(&[DOWN, DOWN, ENTER, UP, UP, UP, ENTER, UP, ENTER].concat());
    pty.wait_for("The program failed");
    assert!(!pty.has_written("scribble\n") && !pty.has_written("scribble\r"));
}

#[test]
fn q_in_the_pause_of_a_round_saves_the_match() {
    let home = tempdir().unwrap();
    let mut pty = Pty::plain(minofall(home.path(), &["tui", "--mode", "versus"]));
    pty.wait_for_a_piece();
    pty.send(" p");
    pty.wait_for("Paused");
    pty.send("q");
    assert_eq!(pty.wait_for_exit(), Some(0));
    Pty::plain(minofall(home.path(), &["tui"])).wait_for("Continue the match");
}

#[test]
fn a_program_is_sent_quit_when_the_game_exits_in_mid_round() {
    let home = tempdir().unwrap();
    let bot = format!(
        "tee received | '{}' bot --aim sprint --nodes 1",
        env!("CARGO_BIN_EXE_minofall")
    );
    let settings = format!("versus.program = {bot:?}");
    fs::write(home.path().join("settings.toml"), settings).unwrap();
    let received = || fs::read_to_string(home.path().join("received")).unwrap_or_default();
    let mut pty = Pty::plain(minofall(home.path(), &["tui"]));
    pty.wait_for("› New game");
    // Open the list of modes, and choose the ladder of bot opponents, which is third from the end. Then choose the
    // ladder's last row, which starts a match against the external bot program.
    pty.send(&[DOWN, DOWN, ENTER, UP, UP, UP, ENTER, UP, ENTER].concat());
    pty.wait_until(|_| received().contains("suggest"));
    pty.send("\x03");
    assert_eq!(pty.wait_for_exit(), Some(0));
    assert_eq!(received().lines().last(), Some(r#"{"type":"quit"}"#));
}

#[test]
fn space_shows_the_rest_of_a_panel_that_is_too_tall() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("config.ttc"), config_for_everything()).unwrap();
    let mut pty = Pty::plain(minofall(home.path(), &["tui", "config.ttc"]));
    pty.wait_for("Space More");
    let mut seen = pty.text();
    assert!(!seen.contains("Gamepad L3"), "{seen}");
    for _ in 0..2 {
        let before = pty.text();
        pty.send(" ");
        pty.wait_until(|pty| pty.text() != before);
        seen += &pty.text();
    }
    assert_mentions(&seen, &["167 ms", "Subtract", "Backspace", "Gamepad L3"]);
}
