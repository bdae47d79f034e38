//! Tests the `minofall` binary's commands, with no display.

use std::{fs, process::Command};

use minofall::internals::MAX_BYTES;
use serde_json::{Value, json};

use crate::harness::{assert_mentions, fixture, fixture_path, parse_replay};

const ONE_PIECE: &str =
    r#"{"version": 1, "players": [{"start": {"queue": "OITJLSZ"}, "inputs": [[5, "hard_drop"]]}]}"#;

/// The exit status, standard output and standard error of a finished command.
struct CommandResult {
    status: Option<i32>,
    output: String,
    errors: String,
}

/// Runs `minofall` in a new folder that holds `files`, and checks that the command creates no file there.
fn run(files: &[(&str, &str)], arguments: &[&str]) -> CommandResult {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let done = Command::new(env!("CARGO_BIN_EXE_minofall"))
        .args(arguments)
        .current_dir(&folder)
        .env("MINOFALL_HOME", folder.path())
        .env("LANGUAGE", "en")
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    assert_eq!(
        fs::read_dir(&folder).unwrap().count(),
        files.len(),
        "nothing is written"
    );
    CommandResult {
        status: done.status.code(),
        output: String::from_utf8(done.stdout).unwrap(),
        errors: String::from_utf8(done.stderr).unwrap(),
    }
}

fn json_lines(run: &CommandResult) -> Vec<Value> {
    run.output
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn autoplay_writes_a_replay_that_reaches_its_result() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("bot.json").display().to_string();
    let game = [
        "--mode", "dig", "--lines", "2", "--seed", "1", "--nodes", "100",
    ];
    let played = run(&[], &[&["autoplay", "--out", &file], &game[..]].concat());
    assert_eq!(played.status, Some(0), "{}", played.errors);
    let replayed = json_lines(&run(&[], &["replay", "--json", &file]));
    assert_eq!(replayed[0]["players"][0]["state"], "won");
}

#[test]
fn the_bot_keeps_going_in_each_mode_with_rules_of_its_own() {
    for mode in ["master", "survival", "invisible", "combo"] {
        let game = [
            "--mode",
            mode,
            "--seed",
            "7",
            "--nodes",
            "100",
            "--pieces",
            "50",
            "--bot-level",
            "6",
        ];
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("bot.json").display().to_string();
        run(&[], &[&["autoplay", "--out", &file], &game[..]].concat());
        let player = parse_replay(fs::read_to_string(file).unwrap())
            .play()
            .players
            .remove(0);
        assert!(
            player.pieces == 50 && player.lines > 12,
            "{mode}: {player:?}"
        );
    }
}

#[test]
fn help_and_version_need_no_display() {
    let help = run(&[], &["--help"]);
    let version = run(&[], &["--version"]);
    assert_eq!(help.status, Some(0));
    assert_eq!(version.status, Some(0));
    assert_mentions(&help.output, &["play", "replay", "MINOFALL_HOME"]);
    assert_mentions(&version.output, &[env!("CARGO_PKG_VERSION")]);
}

#[test]
fn replay_prints_a_line_of_json() {
    let run = run(&[("a.json", ONE_PIECE)], &["replay", "a.json", "--json"]);
    let mut line = json_lines(&run).remove(0);
    assert_eq!(line["players"][0]["next"].take().as_str().unwrap(), "TJLSZ");
    let player = json!({
        "state": "playing", "board": ["....OO....", "....OO...."],
        "active": {"piece": "I", "rotation": 0, "cells": [[3, 19], [4, 19], [5, 19], [6, 19]]},
        "hold": null, "next": null, "score": 38, "lines": 0, "level": 1, "pieces": 1, "attack": 0, "incoming": 0,
        "last_lock": {"lines": 0, "spin": "none", "back_to_back": false, "combo": 0, "perfect": false},
    });
    assert_eq!(line, json!({"time": 5, "players": [player]}));
    assert_eq!(run.status, Some(0));
    assert_eq!(run.errors.as_str(), "");
}

#[test]
fn the_library_gives_the_same_line() {
    let run = run(
        &[],
        &["replay", "--json", &fixture_path("replays/versus.json")],
    );
    assert_eq!(
        run.output.trim_end(),
        minofall::play_to_json(fixture("replays/versus.json").as_bytes())
    );
}

#[test]
fn without_json_replay_draws_the_board() {
    let run = run(&[("a.json", ONE_PIECE)], &["replay", "a.json"]);
    assert_mentions(
        &run.output,
        &["|...iiii...|", "|....OO....|\n+----------+", ": 38\n"],
    );
}

#[test]
fn each_bad_file_is_reported_with_its_cause_and_the_others_still_play() {
    let huge = " ".repeat(MAX_BYTES as usize + 1);
    let files = [
        ("empty", ""),
        ("cut", &ONE_PIECE[..30]),
        ("huge", &huge),
        ("good", ONE_PIECE),
    ];
    let run = run(
        &files,
        &[
            "replay", "--json", "empty", "cut", "huge", "missing", ".", "good",
        ],
    );
    let lines = json_lines(&run);
    let causes = [
        "empty: the file is empty",
        "cut: not valid JSON",
        "huge: the file is larger",
        "missing: ",
        ".: ",
    ];
    for (line, cause) in lines.iter().zip(causes) {
        assert_mentions(line["error"].as_str().unwrap(), &[cause]);
    }
    assert_mentions(&run.errors, &causes);
    assert_eq!(run.status, Some(1));
    assert_eq!(lines[5]["time"], json!(5));
}

#[test]
fn an_unknown_key_is_a_warning() {
    let run = run(
        &[("a.json", &ONE_PIECE.replace("queue", "qeueu"))],
        &["replay", "a.json", "--json"],
    );
    assert_mentions(&run.errors, &["a.json", "warning", "start.qeueu"]);
    assert_eq!(run.status, Some(0));
    assert_eq!(json_lines(&run).len(), 1);
}

#[test]
fn a_bad_argument_is_refused_before_any_window() {
    for (arguments, status, named) in [
        (&["play", "--mode", "sprnt"][..], 2, "sprint"),
        (&["play", "--seed", "x"], 2, "seed"),
        (&["replay"], 2, "FILE"),
        (&["missing.json"], 1, "missing.json"),
    ] {
        let run = run(&[], arguments);
        assert_eq!(run.status, Some(status));
        assert_mentions(&run.errors, &[named]);
    }
}

#[test]
fn fumen_prints_pages_or_the_cause() {
    let good = run(
        &[],
        &["fumen", "https://example.org/?v115@vhAVPJ", "--json"],
    );
    let active = json!({"piece": "T", "rotation": 0, "x": 2, "y": 0});
    assert_eq!(
        json_lines(&good),
        [json!({"pages": [{"board": [], "active": active, "comment": ""}]})]
    );
    assert_mentions(
        &run(&[], &["fumen", "v115@vhAVPJ"]).output,
        &["|.ttt......|"],
    );
    let bad = run(&[], &["fumen", "v115@vhAV", "--json"]);
    assert_eq!(bad.status, Some(1));
    assert_mentions(&bad.errors, &["middle of page 1"]);
    assert!(json_lines(&bad)[0]["error"].is_string());
}

#[test]
fn review_prints_each_move_or_a_summary() {
    let game = json!({"version": 1, "rules": {"previews": 0}, "players": [{
        "start": {"queue": "O", "board": [".....G...."]}, "inputs": [[5, "hard_drop"]],
    }]});
    let files = [
        ("game.json", &*game.to_string()),
        ("nes.json", &fixture("replays/nes.json")),
    ];
    let report = &json_lines(&run(&files, &["review", "game.json", "--json"]))[0];
    let only = &report["moves"][0];
    assert_eq!(only["piece"], json!(1));
    assert_eq!(only["best"]["piece"], json!("O"));
    assert_eq!(only["reason"], "covers a hole in column 5");
    assert!(report["accuracy"].as_f64().unwrap() <= 50.0 && only["loss"].is_u64());
    let summary = run(&files, &["review", "game.json"]).output;
    assert_mentions(&summary, &["Accuracy", "Covering holes", "Piece 1"]);
    let refused = run(&files, &["review", "nes.json"]);
    assert_eq!(refused.status, Some(1));
    assert_mentions(&refused.errors, &["Modern and League"]);
}

/// The arguments for a one-piece bot game. The output file must follow them.
const AUTOPLAY_TO: [&str; 6] = ["autoplay", "--pieces", "1", "--nodes", "1", "--out"];

#[test]
#[cfg(unix)]
fn autoplay_writes_into_a_named_pipe_without_replacing_the_pipe() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe").display().to_string();
    let mkfifo_status = Command::new("mkfifo").arg(&pipe).status().unwrap();
    assert!(mkfifo_status.success());
    let reader = std::thread::spawn({
        let pipe = pipe.clone();
        || fs::read_to_string(pipe).unwrap()
    });
    assert_eq!(
        run(&[], &[&AUTOPLAY_TO[..], &[&pipe]].concat()).status,
        Some(0)
    );
    assert!(!fs::metadata(&pipe).unwrap().is_file());
    assert_eq!(
        parse_replay(reader.join().unwrap()).play().players[0].pieces,
        1
    );
}

#[test]
#[cfg(unix)]
fn autoplay_plays_the_custom_game_of_the_settings() {
    let settings = "[custom]\nfixed_seed = true\nseed = 5\n[custom.rules]\nwidth = 6";
    let arguments = [&AUTOPLAY_TO[..], &["/dev/stdout", "--mode", "custom"]].concat();
    let setup = parse_replay(run(&[("settings.toml", settings)], &arguments).output).setup;
    assert_eq!(setup.config.rules.width, 6);
    assert_eq!(setup.seed, 5);
}

#[test]
fn a_closed_standard_error_changes_no_status() {
    for (arguments, status) in [
        (["replay", "missing.json"], 1),
        (["fumen", "none"], 1),
        (["play", "--level=0"], 2),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_minofall"));
        command.args(arguments).stderr(closed);
        assert_eq!(command.status().unwrap().code(), Some(status));
    }
}
