//! Tests opening TETR.IO's files, both in the game and on the command line.

use std::{fs, path::Path, process::Command};

use bevy::prelude::KeyCode::*;
use minofall::internals::{
    Action, Button, Control, Menu, Mode, OPENED_FILES_MENU, OVERVIEW_MENU, OpenFile,
    OverviewProgress, Panel, REVIEW_MENU, Settings, Viewer,
};
use serde_json::{Value, json};

use super::files::{CONFIG, TetrioPlayer, a_match, ttrm};
use crate::harness::{TestGame, assert_mentions, fixture, parse_replay};

fn labels(game: &TestGame) -> Vec<String> {
    let rows = game.rows().iter();
    rows.map(|row| format!("{}: {}", row.label, row.value))
        .collect()
}

#[test]
fn a_solo_replay_opens_in_the_viewer_whatever_its_name() {
    for name in ["run.TTR", "download"] {
        let mut game = TestGame::new();
        game.open_file(name, &TetrioPlayer::of("ada").taps("hardDrop").ttr());
        game.wait(200);
        assert_eq!(game.menu(), Menu::VIEWER);
        assert_eq!(game.player().pieces, 1);
    }
}

#[test]
fn racing_a_forty_lines_replay_starts_a_sprint_whose_retry_has_the_same_pieces() {
    let mut run = TetrioPlayer::of("ada").taps("hardDrop");
    run.options["objective_type"] = json!("lines");
    run.options["objective_count"] = json!(40);
    let mut game = TestGame::new();
    game.open_file("run.ttr", &run.ttr());
    game.tap(KeyG);
    game.wait_out_countdown();
    assert_eq!(game.on_screen().setup.config, Mode::Sprint.default_config());
    let next = game.player().next;
    game.tap(Escape);
    game.choose(&["result-same-pieces"]);
    game.wait_out_countdown();
    assert_eq!(game.player().next, next);
}

#[test]
fn a_match_offers_its_rounds_and_follows_a_player_by_name() {
    let mut game = TestGame::new();
    game.open_file("match.ttrm", &ttrm(&a_match()));
    assert_eq!(
        labels(&game),
        [
            "Player: ada",
            "Report: 2 games",
            "Round 1: Lost · 0:01",
            "Round 2: Won · 0:01"
        ]
    );
    for (row, seat) in [(2, 0), (3, 1)] {
        game.go_to_row(row);
        game.tap(Enter);
        game.settle();
        assert_eq!(game.menu(), REVIEW_MENU);
        assert_eq!(game.get::<Viewer>().seat, seat);
        game.tap_each(&[Escape, Escape]);
    }
    game.go_to_row(0);
    game.tap(ArrowRight);
    assert_eq!(labels(&game)[2], "Round 1: Won · 0:01");
}

#[test]
fn files_opened_together_are_listed_together_and_the_live_game_is_saved_first() {
    let mut game = TestGame::new();
    game.start("marathon");
    game.tap(Space);
    for (name, text) in [
        ("ours.json", fixture("replays/dig.json")),
        ("cut.ttr", "{".into()),
        ("match.ttrm", ttrm(&a_match())),
    ] {
        let contents = Ok(text.as_bytes().into());
        game.world().trigger(OpenFile {
            name: name.into(),
            contents,
        });
    }
    for _ in 0..3 {
        game.settle();
    }
    assert_eq!(labels(&game)[1], "Report: 3 games");
    assert_mentions(&game.notices()[0], &["cut.ttr", "cut short"]);
    game.tap(Escape);
    assert!(game.row_index("title-continue").is_some());
}

#[test]
fn the_report_counts_a_players_garbage_and_drills_their_habits() {
    let mut game = TestGame::new();
    game.open_file("match.ttrm", &ttrm(&a_match()));
    game.choose(&["overview-title"]);
    game.wait_for(|game| game.get::<OverviewProgress>().is_done());
    game.settle();
    let overview = &game.get::<OverviewProgress>().overview;
    assert_eq!(overview.games, 2);
    assert_eq!(overview.wins, 1);
    assert_eq!(overview.pieces, 5);
    assert_eq!(overview.taken, 16);
    let worst = &overview.habits.costliest()[0].1.worst[0];
    let board = worst.decision.position.field.to_rows();
    game.tap(Enter);
    assert_eq!(game.board(), board);
    game.tap(Escape);
    game.choose(&["exercise-leave"]);
    assert_eq!(game.menu(), OVERVIEW_MENU);
}

#[test]
fn a_config_shows_what_will_change_and_changes_it_only_when_agreed() {
    let mut game = TestGame::new();
    game.open_file(
        "config.ttc",
        &CONFIG.replace(r#": "custom""#, r#": " Custom""#),
    );
    let [Panel::Comparison(_, changes)] = game.panel() else {
        panic!("the confirmation lists the changes");
    };
    for (name, values) in [
        ("DAS", ["150 ms", "125 ms"]),
        ("Move left", ["←", "J"]),
        ("Hint", ["H", "–"]),
    ] {
        assert!(
            changes.contains(&(name.into(), values.map(String::from))),
            "{changes:?}"
        );
    }
    assert_mentions(&game.notices()[0], &["NOSUCHKEY"]);
    assert_eq!(game.settings().handling, Settings::default().handling);
    game.answer_yes();
    let Settings { handling, keys, .. } = game.settings();
    assert_eq!(handling.das, 125);
    assert_eq!(handling.arr, 10);
    assert_eq!(handling.sdf, 0);
    assert!(!handling.keep_charge);
    let bound = |control| keys.buttons(control, true).collect::<Vec<_>>();
    assert_eq!(bound(Control::Piece(Action::Hold)), [Button::Key(KeyH)]);
    assert_eq!(bound(Control::Piece(Action::Cw)), [Button::Key(ArrowUp)]);
    assert_eq!(bound(Control::Pause), [Escape, KeyP, KeyX].map(Button::Key));

    let mut game = TestGame::new();
    game.open_file(
        "config.ttc",
        &CONFIG.replace(r#""style": "custom""#, r#""style": "wasd""#),
    );
    game.answer_yes();
    assert_eq!(game.settings().handling.das, 125);
    assert_eq!(game.settings().keys, Settings::default().keys);
}

#[test]
fn replays_opened_with_a_config_wait_until_its_confirmation_is_answered() {
    let mut game = TestGame::new();
    game.open_file("config.ttc", CONFIG);
    game.open_file("match.ttrm", &ttrm(&a_match()));
    game.answer_yes();
    game.settle();
    assert_eq!(game.menu(), OPENED_FILES_MENU);
    assert_eq!(game.settings().handling.das, 125);
}

/// Runs `minofall` in `folder`, and returns its exit status, standard output and standard error.
fn run(folder: &Path, arguments: &str) -> (Option<i32>, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_minofall"));
    let done = command
        .args(arguments.split(' '))
        .current_dir(folder)
        .env("LANGUAGE", "en")
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (done.status.code(), text(done.stdout), text(done.stderr))
}

#[test]
fn import_writes_each_round_in_name_order_and_reports_a_round_that_is_out_of_sync() {
    let folder = tempfile::tempdir().unwrap();
    let round = |drops| {
        vec![
            TetrioPlayer::of("ada").taps(&vec!["hardDrop"; drops].join(" ")),
            TetrioPlayer::of("bo"),
        ]
    };
    let mut rounds: Vec<_> = (1..=11).map(round).collect();
    rounds[9][1].stated = json!({"lines": 3});
    fs::write(folder.path().join("m.ttrm"), ttrm(&rounds)).unwrap();
    let (status, _, errors) = run(folder.path(), "import m.ttrm --out new/rounds");
    assert_eq!(status, Some(1));
    assert_eq!(errors.lines().count(), 1);
    assert_mentions(&errors, &["round 10 is out of sync", "bo: lines 0"]);
    let written = fs::read_dir(folder.path().join("new/rounds")).unwrap();
    let mut paths: Vec<_> = written.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let pieces = paths.iter().map(|path| {
        parse_replay(fs::read_to_string(path).unwrap())
            .play()
            .players[0]
            .pieces
    });
    assert!(pieces.eq(1..=11));
}

#[test]
fn the_review_and_report_commands_read_a_tetrio_file_directly() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("m.ttrm"), ttrm(&a_match())).unwrap();
    let json = |arguments| serde_json::from_str::<Value>(&run(folder.path(), arguments).1).unwrap();
    let review = json("review m.ttrm --round 2 --player 1 --json");
    assert_eq!(review["moves"].as_array().unwrap().len(), 3);
    assert_mentions(
        review["defeat"]["cause"].as_str().unwrap(),
        &["16 garbage lines"],
    );
    let missing = json("review m.ttrm --player 3 --json");
    assert_eq!(missing["error"], "m.ttrm: there is no player 3: it has 2");
    let report = json("report m.ttrm --name BO --json");
    assert_eq!(
        ["games", "wins", "taken"].map(|key| report[key].as_u64().unwrap()),
        [2, 1, 16]
    );
}

#[test]
fn json_marks_a_round_that_is_out_of_sync() {
    let folder = tempfile::tempdir().unwrap();
    let mut rounds = a_match();
    rounds[1][0].stated = json!({"lines": 3});
    fs::write(folder.path().join("m.ttrm"), ttrm(&rounds)).unwrap();
    run(folder.path(), "import m.ttrm --out .");
    let marks = |arguments| {
        let (_, output, _) = run(folder.path(), arguments);
        let mark = |line| serde_json::from_str::<Value>(line).unwrap()["out_of_sync"].clone();
        output.lines().map(mark).collect::<Value>()
    };
    assert_eq!(marks("replay m.ttrm --json"), json!([null, true]));
    assert_eq!(
        marks("replay m-01.json m-02.json --json"),
        json!([null, true])
    );
    assert_eq!(marks("review m.ttrm --round 1 --json"), json!([null]));
    assert_eq!(marks("review m.ttrm --round 2 --json"), json!([true]));
    assert_eq!(marks("report m.ttrm --json"), json!([1]));
}
