//! Tests playing with only a gamepad.

use bevy::prelude::{GamepadButton::*, KeyCode};
use minofall::internals::{Button, Device, GameState, HasFocus, KeyTarget, Menu, Stats};

use crate::harness::{MILLISECOND, PositionBuilder, TestGame};

fn game_with_gamepad() -> TestGame {
    let mut game = PositionBuilder::dealing("TO").play();
    game.plug_in_gamepad();
    game
}

#[test]
fn a_gamepad_alone_goes_from_the_title_through_the_settings_and_a_game_to_a_retry() {
    let mut game = TestGame::new();
    game.plug_in_gamepad();
    game.choose(&["title-settings", "settings-handling"]);
    game.go_to("handling-das");
    game.tap_each(&[DPadLeft, DPadLeft]);
    assert_eq!(game.settings().handling.das, 140);
    game.choose(&["handling-try"]);
    game.tap_each(&[Start, East, East]);
    assert_eq!(game.menu(), Menu::TITLE);
    assert_eq!(*game.get::<Device>(), Device::Gamepad);

    game.start("sprint");
    game.tap_each(&[DPadLeft, East, Start]);
    assert_eq!(game.state(), GameState::Paused);
    assert_eq!(game.piece().rotation, 1);
    game.tap(South);
    game.wait(10);
    assert_eq!(game.state(), GameState::Playing);
    assert_eq!(game.piece().rotation, 1);
    while game.state() == GameState::Playing {
        game.tap(DPadUp);
    }
    game.wait_for_result();
    game.tap(South);
    assert_eq!(game.state(), GameState::Playing);
    assert_eq!(game.player().pieces, 0);
}

#[test]
fn rolling_the_d_pad_through_a_diagonal_never_hard_drops() {
    let mut game = game_with_gamepad();
    game.press(DPadLeft);
    game.press(DPadUp);
    game.release(DPadLeft);
    game.press(DPadRight);
    game.release(DPadUp);
    game.release(DPadRight);
    // When a player presses a diagonal on the D-pad, the gamepad reports both buttons in one frame, in either order.
    for pair in [[DPadUp, DPadLeft], [DPadRight, DPadUp]] {
        for is_down in [true, false] {
            for button in pair {
                game.send(button, is_down);
            }
            game.frame(MILLISECOND);
        }
    }
    assert_eq!(game.player().pieces, 0);
    game.tap(DPadUp);
    assert_eq!(game.player().pieces, 1);
}

#[test]
fn a_rebound_trigger_that_wobbles_at_its_threshold_fires_once() {
    let mut game = game_with_gamepad();
    game.tap(Start);
    game.choose(&[
        "title-settings",
        "settings-devices",
        "settings-pad",
        "control-hard-drop",
    ]);
    game.tap_each(&[RightTrigger2, East, East, East, East]);
    for (pressures, pieces) in [
        ([0.55, 0.65, 0.5, 0.7, 0.45, 0.9], 1),
        ([0.35, 0.2, 0.4, 0.1, 0.8, 1.0], 2),
    ] {
        for pressure in pressures {
            game.send_pressure(RightTrigger2, pressure);
            game.frame(MILLISECOND);
        }
        assert_eq!(game.player().pieces, pieces);
    }
}

#[test]
fn the_stick_counts_as_one_press_past_its_dead_zone_and_in_one_direction_at_a_time() {
    let mut game = game_with_gamepad();
    game.lean_stick(-0.45, 0.0);
    assert_eq!(game.column(), 3);
    for (x, y) in [
        (-0.6, 0.0),
        (-0.48, 0.0),
        (-0.6, -0.65),
        (0.0, -0.1),
        (0.0, 1.0),
    ] {
        game.lean_stick(x, y);
    }
    assert_eq!(game.column(), 2);
    assert_eq!(game.player().pieces, 0);
}

#[test]
fn unplugging_pauses_and_releases_the_buttons_and_another_gamepad_can_resume() {
    let mut game = game_with_gamepad();
    game.press(DPadLeft);
    game.unplug_gamepad();
    assert_eq!(game.state(), GameState::Paused);
    game.plug_in_gamepad();
    game.tap(Start);
    game.wait(500);
    assert_eq!(game.column(), 2);
    assert_eq!(game.component::<Stats>().keys, 1);
}

#[test]
fn a_rebinding_times_out_and_a_key_cannot_be_bound_on_the_gamepad_page() {
    let mut game = TestGame::new();
    game.plug_in_gamepad();
    game.choose(&[
        "title-settings",
        "settings-devices",
        "settings-pad",
        "control-hold",
    ]);
    game.wait(7000);
    assert!(*game.get::<bevy::prelude::State<KeyTarget>>() == KeyTarget::Menu);
    game.choose(&["control-hold"]);
    game.tap(KeyCode::KeyQ);
    let bindings = &game.settings().keys;
    assert_eq!(bindings.controls(Button::Key(KeyCode::KeyQ)).count(), 0);
}

#[test]
fn a_button_that_is_unbound_while_down_does_not_stick() {
    let mut game = game_with_gamepad();
    game.tap(Start);
    game.choose(&[
        "title-settings",
        "settings-devices",
        "settings-pad",
        "control-left",
    ]);
    game.tap(West);
    // The West button is now bound to moving left. In this menu, West also clears the focused binding. Pressing West
    // again therefore unbinds it while it is held down.
    game.tap_each(&[West, East, East, East, East]);
    game.wait(500);
    assert_eq!(game.state(), GameState::Playing);
    assert_eq!(game.column(), 3);
}

#[test]
fn a_gamepad_does_nothing_while_another_window_has_the_focus() {
    let mut game = game_with_gamepad();
    game.world().insert_resource(HasFocus(false));
    game.lose_focus();
    game.tap_each(&[South, DPadUp]);
    assert_eq!(game.state(), GameState::Paused);
    assert_eq!(game.player().pieces, 0);
    game.world().insert_resource(HasFocus(true));
    game.tap(South);
    assert_eq!(game.state(), GameState::Playing);
}
