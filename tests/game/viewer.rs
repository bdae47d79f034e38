//! Tests the replay viewer.

use std::sync::mpsc;

use bevy::prelude::{KeyCode::*, On};
use minofall::internals::{
    Action, ExportFile, GameReport, GameState, HeldKeys, Menu, Replay, Running, Unranked, Viewer,
};

use crate::harness::{PositionBuilder, TestGame, assert_mentions, fixture, parse_replay};

/// A replay whose three pieces lock at 1, 2 and 3 seconds.
const THREE_PIECES: &str = r#"{"version": 1, "seed": 5, "end": 9000, "players": [{"inputs": [
    [100, "+left"], [900, "-left"], [1000, "hard_drop"], [1500, "hold"], [2000, "hard_drop"], [3000, "hard_drop"]
]}]}"#;

fn watching(file: &str) -> TestGame {
    let mut game = TestGame::new();
    game.open_file("game.json", file);
    assert_eq!(game.state(), GameState::Watching);
    assert_eq!(game.now(), 0);
    game
}

fn played_until(file: &str, time: u32) -> GameReport {
    Replay {
        end: Some(time),
        ..parse_replay(file)
    }
    .play()
}

#[test]
fn the_viewer_plays_in_real_time_shows_the_keys_and_pauses() {
    let mut game = watching(THREE_PIECES);
    // The tap's own frame adds one millisecond, so the viewer pauses at 500 ms.
    game.wait(499);
    game.tap(Space);
    game.wait(500);
    assert_eq!(game.report(), played_until(THREE_PIECES, 500));
    assert!(game.component::<HeldKeys>().iter().eq([Action::Left]));
}

#[test]
fn speeds_run_from_a_quarter_to_eight_times() {
    let mut game = watching(THREE_PIECES);
    game.tap_each(&[ArrowDown; 4]);
    for played in [100, 200, 400, 800, 1600, 3200, 3200] {
        game.seek(0);
        game.wait(400);
        assert_eq!(game.now(), played);
        game.tap(ArrowUp);
    }
}

#[test]
fn the_viewer_stops_at_the_end_and_plays_again_from_the_start() {
    let mut game = watching(THREE_PIECES);
    game.seek(8900);
    game.wait(500);
    assert_eq!(game.now(), 9000);
    assert!(!game.has::<Running>());
    game.tap(Space);
    game.wait(1);
    assert_eq!(game.now(), 1);
    assert!(game.has::<Running>());
}

#[test]
fn the_viewer_steps_by_piece_in_both_directions() {
    let mut game = watching(THREE_PIECES);
    for (key, times) in [
        (ArrowRight, [1000, 2000, 3000, 9000, 9000]),
        (ArrowLeft, [3000, 2000, 1000, 0, 0]),
    ] {
        for time in times {
            game.tap(key);
            assert_eq!(game.report(), played_until(THREE_PIECES, time));
        }
    }
}

#[test]
fn any_seeking_and_any_settings_lead_to_the_same_result() {
    for name in ["dig", "nes", "versus"] {
        let file = fixture(&format!("replays/{name}.json"));
        let mut game = watching(&file);
        game.change_settings(|settings| {
            settings.handling.das = 1;
            settings.handling.sdf = 0;
        });
        let end = game.get::<Viewer>().duration();
        for time in [end, 4001, 2000, 1999, 0, end - 300] {
            game.seek(time);
            assert_eq!(game.report(), played_until(&file, time), "{name} at {time}");
        }
        game.tap_each(&[KeyX, KeyC, KeyR]);
        game.wait(400);
        assert_eq!(game.report(), parse_replay(file).play(), "{name}");
    }
}

#[test]
fn play_from_here_keeps_the_past_drops_the_future_and_is_unranked() {
    let mut game = watching(THREE_PIECES);
    game.change_settings(|settings| settings.handling.das = 30);
    game.seek(1199);
    game.tap(KeyT);
    assert_eq!(game.state(), GameState::Playing);
    assert_eq!(game.report(), played_until(THREE_PIECES, 1200));
    game.wait_out_countdown();
    game.press(ArrowRight);
    game.wait(2000);
    assert_eq!(game.player().pieces, 1);
    assert_eq!(game.player().hold, None);
    game.top_out();
    let last = game.last_game();
    assert_eq!(last.place, None);
    assert_eq!(last.record.unranked, [Unranked::TakeOver]);
    assert_eq!(parse_replay(last.replay.to_json()).play(), game.report());
}

#[test]
fn a_match_or_a_game_that_is_over_cannot_be_taken_over() {
    for (name, time) in [("versus", 100), ("dig", u32::MAX)] {
        let mut game = watching(&fixture(&format!("replays/{name}.json")));
        game.seek(time);
        game.tap(KeyT);
        assert_eq!(game.state(), GameState::Watching);
    }
}

#[test]
fn the_last_game_is_watched_and_exported_from_its_result() {
    let mut game = PositionBuilder::dealing("").play();
    game.top_out();
    let (sender, exports) = mpsc::channel();
    game.world()
        .add_observer(move |export: On<ExportFile>| sender.send(export.text.clone()).unwrap());
    game.choose(&["result-watch"]);
    game.settle();
    game.tap_each(&[KeyE, Escape]);
    assert_eq!(game.menu(), Menu::RESULT);
    assert_eq!(
        parse_replay(exports.try_recv().unwrap()),
        *game.last_game().replay
    );
    game.tap(KeyR);
    assert_eq!(game.state(), GameState::Playing);
}

#[test]
fn a_file_dropped_on_a_game_saves_the_game_first() {
    let mut game = PositionBuilder::dealing("").play();
    game.tap(Space);
    let left = game.snapshot();
    game.open_file("game.json", THREE_PIECES);
    game.tap(Escape);
    game.continue_saved();
    assert_eq!(game.snapshot(), left);
}

#[test]
fn a_bad_file_is_reported_with_its_error_and_the_game_continues() {
    let mut game = PositionBuilder::dealing("").play();
    game.open_file("typo.json", &THREE_PIECES.replace("hold", "hodl"));
    assert_mentions(&game.notices()[0], &["typo.json", "inputs[3]", "hodl"]);
    assert_eq!(game.state(), GameState::Playing);
}
