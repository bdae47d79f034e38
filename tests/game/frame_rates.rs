//! Tests that no key press is lost, doubled or reordered at any frame rate.

use std::time::Duration;

use bevy::prelude::KeyCode::*;
use minofall::internals::{GameState, Handling, InputLog, Mode, Setup, StartGame, Stats};

use crate::harness::{MILLISECOND, PositionBuilder, TestGame, parse_replay};

/// The frame rates to test, in frames per second.
const RATES: [u32; 4] = [30, 60, 144, 240];
const SECOND: Duration = Duration::from_secs(1);

#[test]
fn the_same_timed_inputs_give_the_same_game_at_any_rate_and_across_a_stall() {
    // After the last input, gravity piles the pieces up until the game is lost, which ends the loop below.
    let replay = parse_replay(serde_json::json!({
        "version": 1, "seed": 7, "level": 15, "end": 60_000,
        "players": [{"inputs": [
            [3, "+left"], [260, "cw"], [401, "hard_drop"], [402, "hold"], [455, "+right"], [700, "-left"],
            [777, "+soft_drop"], [801, "half"], [1300, "-right"], [1301, "hard_drop"], [1301, "ccw"],
        ]}],
    }));
    let expected = replay.play();
    for (rate, stalls) in RATES
        .into_iter()
        .flat_map(|rate| [(rate, false), (rate, true)])
    {
        let mut game = PositionBuilder::dealing("").level(15).play();
        let player = game.seat(0);
        game.world()
            .entity_mut(player)
            .insert(InputLog::new(replay.logs[0].clone(), 0));
        for frame in 0.. {
            let is_stalled = stalls && frame == rate / 3;
            let length = if is_stalled {
                200 * MILLISECOND
            } else {
                SECOND / rate
            };
            game.frame(length);
            if game.state() != GameState::Playing {
                break;
            }
        }
        assert_eq!(game.report(), expected, "{rate} a second, stall: {stalls}");
    }
}

#[test]
fn the_clock_keeps_real_time_at_any_rate() {
    for rate in RATES.into_iter().chain([3000]) {
        let mut game = PositionBuilder::dealing("T").play();
        for _ in 0..rate {
            game.frame(SECOND / rate + Duration::from_nanos(1));
        }
        assert_eq!(game.now(), 999, "{rate} a second");
    }
}

#[test]
fn a_key_takes_effect_in_the_frame_that_reads_it() {
    for length in [Duration::ZERO, SECOND / 240, SECOND / 30, 200 * MILLISECOND] {
        let mut game = PositionBuilder::dealing("TO").play();
        game.send(ArrowLeft, true);
        game.frame(length);
        assert_eq!(
            game.column(),
            2,
            "a press earns no DAS for the {length:?} before it"
        );
        game.send(Space, true);
        game.frame(length.min(SECOND / 30));
        assert_eq!(game.player().pieces, 1);
        assert_eq!(game.piece().piece.letter(), 'O');
    }
}

#[test]
fn several_taps_in_one_frame_each_act_once_in_order() {
    for length in [Duration::ZERO, MILLISECOND, SECOND / 60, 200 * MILLISECOND] {
        let mut game = PositionBuilder::dealing("TOIL").play();
        for key in [
            ArrowLeft, ArrowLeft, ArrowLeft, Space, Space, KeyC, KeyX, ArrowRight, ArrowRight,
            Space,
        ] {
            game.send_tap(key);
        }
        game.frame(length);
        assert_eq!(
            game.board(),
            ["......L...", ".T..OOL...", "TTT.OOLL.."],
            "in {length:?}"
        );
        assert_eq!(game.player().hold, Some('I'));
    }
}

#[test]
fn nes_spreads_the_taps_of_one_frame_over_its_own_frames() {
    let mut game = PositionBuilder::of(Mode::Nes, "T").play();
    for key in [ArrowLeft, ArrowLeft, KeyX, KeyX, ArrowLeft] {
        game.send_tap(key);
    }
    game.frame(SECOND / 30);
    game.wait(100);
    assert_eq!(game.piece().x, 2);
    assert_eq!(game.piece().rotation, 2);
    assert_eq!(game.recording().play(), game.report());
}

#[test]
fn the_operating_systems_key_repeat_does_not_count_as_a_press() {
    let mut game = PositionBuilder::dealing("").play();
    game.press(Space);
    for _ in 0..5 {
        game.send_key(Space, true, |key| key.repeat = true);
        game.wait(30);
    }
    assert_eq!(game.player().pieces, 1);
    assert_eq!(game.component::<Stats>().keys, 1);
}

#[test]
fn an_action_with_two_keys_is_held_until_both_are_up() {
    let mut game = PositionBuilder::dealing("OT")
        .handling(|handling| handling.initial_rotation = true)
        .play();
    game.press(ArrowUp);
    game.press(KeyX);
    game.release(ArrowUp);
    game.tap(Space);
    assert_eq!(game.piece().rotation, 1);
}

#[test]
fn a_restart_leaves_no_input_behind() {
    let mut game = TestGame::new();
    game.trigger(StartGame::new(Mode::Sprint.default_config(), Some(3)));
    game.wait_out_countdown();
    for key in [ArrowLeft, Space, KeyR, Space] {
        game.send_tap(key);
    }
    game.wait(1000);
    assert_eq!(
        *game.get::<Setup>(),
        Setup::solo(Mode::Sprint.default_config(), 3, Handling::default())
    );
    assert_eq!(game.recording().logs, [[]]);
}
