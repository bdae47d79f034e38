//! Playing in a pseudo-terminal.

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

/// How many cells lie between the left wall and the ghost.
fn ghost_column(pty: &Pty) -> Option<usize> {
    let column = |line: &str| {
        let (before, _) = line.split_once('│')?.1.split_once("[]")?;
        Some(before.chars().count() / 2)
    };
    pty.text().lines().filter_map(column).min()
}

fn showing_all_figures() -> TempDir {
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
    assert_mentions(&pty.text(), &["Minofall", "Q Exit", "no key releases"]);
    pty.send(ENTER);
    pty.wait_for_a_piece();
    assert_mentions(&pty.text(), &["Hold", "Next", "Score", "Lines"]);
    pty.send(&format!("{LEFT}xcz{}", " ".repeat(30)));
    pty.wait_for("Game over");

    // The score is the panel's headline, beside the title.
    let text = pty.text();
    let headline = text
        .split_once("Game over")
        .unwrap()
        .1
        .lines()
        .next()
        .unwrap();
    let score: u64 = headline
        .split_whitespace()
        .last()
        .unwrap()
        .replace(',', "")
        .parse()
        .unwrap();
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
    assert!(pty.has_written("\x1b[>11u") && !pty.text().contains("no key releases"));
    pty.send(LEFT);
    pty.wait_until(|pty| ghost_column(pty) == Some(0));
    pty.send(&format!("{LEFT_RELEASED}\x1b[99;5u"));
    assert_eq!(pty.wait_for_exit(), Some(0));
    pty.assert_restored();
}

#[test]
fn elsewhere_a_key_moves_the_piece_once() {
    let home = showing_all_figures();
    let mut pty = Pty::plain(minofall(home.path(), &ZEN));
    pty.wait_for_a_piece();
    let start = ghost_column(&pty).unwrap();
    pty.send(LEFT);
    pty.wait_until(|pty| ghost_column(pty) != Some(start));
    // The game's own clock shows that DAS has had its chance.
    let before = pty.text().split_once("0:0").unwrap().1[..1]
        .parse::<u32>()
        .unwrap();
    pty.wait_for(&format!("0:{:02}", before + 2));
    assert_eq!(ghost_column(&pty), Some(start - 1));
}

#[test]
fn a_menu_writes_only_what_changes() {
    let home = tempdir().unwrap();
    let mut pty = Pty::kitty(minofall(home.path(), &["tui"]));
    pty.wait_for("› New game");
    let first_frame = pty.written.len();
    // A key that does nothing, a spell with no key at all, and a key that moves the focus.
    pty.send("\x1b[106u\x1b[106;1:3u");
    assert!((0..20).all(|_| !pty.listen()));
    pty.send(&format!("{DOWN}\x1b[1;1:3B"));
    pty.wait_for("› New here?");
    assert!(pty.written.len() - first_frame < first_frame / 4);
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
    // A terminal that loses the focus pauses too.
    pty.send("\x1b[O");
    pty.wait_for("Paused");
}

#[test]
fn the_environment_decides_on_colours_and_characters() {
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
    // Blocks are spaces in colour, so the bottom row is bare while it has only dots and the ghost.
    let is_bare = |pty: &Pty| {
        let bottom = pty.screen().contents_between(20, 30, 20, 50);
        bottom.contains("[]") && !bottom.contains("  ")
    };
    pty.wait_until(is_bare);
    pty.send(" ");
    pty.wait_until(|pty| !is_bare(pty));
    pty.send("\x1a");
    pty.wait_until(is_bare);
}

#[test]
fn taps_of_soft_drop_move_a_piece_under_nes_rules() {
    let home = showing_all_figures();
    let mut pty = Pty::plain(minofall(home.path(), &["tui", "--mode", "nes"]));
    pty.wait_for("Pieces / s    0.00");
    // Left to gravity, the first piece locks after more than 15 seconds of the game's clock.
    while pty.text().contains("Pieces / s    0.00") {
        assert!(!pty.text().contains("0:14"), "{}", pty.text());
        pty.send(DOWN);
        // The gap makes each a tap of its own, and not one held key.
        (0..6).for_each(|_| _ = pty.listen());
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
    // The ladder is the third card from the end, and the program its last row.
    pty.send(&[DOWN, DOWN, ENTER, UP, UP, UP, ENTER, UP, ENTER].concat());
    pty.wait_for("The program is out");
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
        "tee heard | '{}' bot --aim sprint --nodes 1",
        env!("CARGO_BIN_EXE_minofall")
    );
    let settings = format!("versus.program = {bot:?}");
    fs::write(home.path().join("settings.toml"), settings).unwrap();
    let heard = || fs::read_to_string(home.path().join("heard")).unwrap_or_default();
    let mut pty = Pty::plain(minofall(home.path(), &["tui"]));
    pty.wait_for("› New game");
    // The ladder is the third card from the end, and the program its last row.
    pty.send(&[DOWN, DOWN, ENTER, UP, UP, UP, ENTER, UP, ENTER].concat());
    pty.wait_until(|_| heard().contains("suggest"));
    pty.send("\x03");
    assert_eq!(pty.wait_for_exit(), Some(0));
    assert_eq!(heard().lines().last(), Some(r#"{"type":"quit"}"#));
}

#[test]
fn space_shows_the_rest_of_a_panel_that_is_too_tall() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("config.ttc"), config_for_everything()).unwrap();
    let mut pty = Pty::plain(minofall(home.path(), &["tui", "config.ttc"]));
    pty.wait_for("Space More");
    let mut seen = pty.text();
    assert!(!seen.contains("Pad L3"), "{seen}");
    for _ in 0..2 {
        let before = pty.text();
        pty.send(" ");
        pty.wait_until(|pty| pty.text() != before);
        seen += &pty.text();
    }
    assert_mentions(&seen, &["167 ms", "Subtract", "Backspace", "Pad L3"]);
}
