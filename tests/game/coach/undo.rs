//! Tests undo and redo in Zen.

use bevy::prelude::{GamepadButton, KeyCode::*};
use minofall::internals::{
    Action, Board, Button, Control, GameState, Garbage, Hold, Mode, Queue, Recording, Score,
    Unranked,
};

use crate::harness::{PositionBuilder, TestGame};

fn zen() -> TestGame {
    let mut game = PositionBuilder::of(Mode::Zen, "IIT")
        .board("GGG....GGG GGG....GGG G.GGGGGGGG")
        .play();
    game.wait(10);
    game
}

/// Returns the state that an undo restores. The clock and the held keys are left out, because an undo does not rewind
/// them.
fn undoable_state(game: &TestGame) -> impl PartialEq + std::fmt::Debug + use<> {
    (
        game.component::<Board>().clone(),
        game.component::<Queue>().clone(),
        game.component::<Garbage>().clone(),
        (
            *game.component::<Hold>(),
            *game.component::<Score>(),
            game.piece(),
        ),
    )
}

/// Asserts that replaying the game's recording gives exactly the game's current state.
fn assert_replays(game: &TestGame) {
    let mut simulation = game.recording().simulation();
    simulation.run_through(game.now());
    assert_eq!(simulation.snapshot(), game.snapshot());
}

#[test]
fn undo_and_redo_restore_everything_at_every_step() {
    let mut game = zen();
    let mut states = vec![undoable_state(&game)];
    for keys in [&[Space][..], &[Space], &[KeyC, Space], &[ArrowLeft, Space]] {
        game.tap_each(keys);
        states.push(undoable_state(&game));
    }
    for state in states.iter().rev().skip(1) {
        game.tap(KeyU);
        assert_eq!(undoable_state(&game), *state);
    }
    for state in &states[1..] {
        game.tap(KeyY);
        assert_eq!(undoable_state(&game), *state);
    }
    assert_replays(&game);
}

#[test]
fn a_combo_continues_after_its_last_clear_is_undone() {
    let mut game = zen();
    game.tap_each(&[Space, Space, KeyU, Space]);
    assert_eq!(game.player().last_lock.unwrap().combo, 1);
}

#[test]
fn two_locks_in_one_frame_are_two_steps() {
    let mut game = zen();
    for _ in 0..2 {
        game.send_tap(Space);
    }
    game.tap(KeyU);
    assert_eq!(game.player().pieces, 1);
}

#[test]
fn a_new_move_takes_the_place_of_what_could_be_redone() {
    let mut game = zen();
    game.tap_each(&[Space, Space, KeyU, KeyU, ArrowLeft, Space, KeyY]);
    assert_eq!(game.player().pieces, 1);
    assert_eq!(game.player().lines, 0);
    assert_replays(&game);
}

#[test]
fn undo_does_not_restore_a_direction_that_has_been_released() {
    let mut game = zen();
    game.press(ArrowLeft);
    game.tap_each(&[Space, Space]);
    game.release(ArrowLeft);
    game.tap(KeyU);
    let column = game.column();
    game.wait(400);
    assert_eq!(game.column(), column);
}

#[test]
fn undo_makes_a_zen_game_unranked() {
    let mut game = zen();
    game.plug_in_gamepad();
    game.tap_each(&[GamepadButton::DPadUp, GamepadButton::LeftTrigger2]);
    assert_eq!(game.player().pieces, 0);
    assert_eq!(game.get::<Recording>().metadata.unranked, [Unranked::Undo]);
}

#[test]
fn ctrl_z_follows_the_letter_and_does_nothing_to_the_piece() {
    let mut game = zen();
    game.tap(Space);
    // On a French keyboard, Z and W are swapped compared with an American keyboard.
    game.tap_with_ctrl(KeyZ, "w");
    assert_eq!(game.player().pieces, 1);
    game.tap_with_ctrl(KeyW, "z");
    assert_eq!(game.player().pieces, 0);
    game.tap_with_ctrl(KeyZ, "y");
    assert_eq!(game.player().pieces, 1);
    assert_eq!(game.piece().rotation, 0);
    game.tap_with_ctrl(KeyZ, "я");
    assert_eq!(game.player().pieces, 0);
    assert_eq!(game.piece().rotation, 0);
}

#[test]
fn the_shift_of_ctrl_shift_z_does_not_hold() {
    let mut game = zen();
    game.tap_each(&[Space, KeyU]);
    for _ in 0..2 {
        game.press(ControlLeft);
        game.press(ShiftLeft);
        game.tap(KeyZ);
        game.release(ShiftLeft);
        game.release(ControlLeft);
    }
    assert_eq!(game.player().pieces, 1);
    assert_eq!(game.player().hold, None);
}

#[test]
fn a_game_that_can_be_lost_has_no_undo() {
    let mut game = PositionBuilder::dealing("TT").play();
    game.tap_each(&[Space, KeyU]);
    game.tap_with_ctrl(KeyZ, "z");
    assert_eq!(game.player().pieces, 1);
    assert_eq!(game.piece().rotation, 0);
    assert_eq!(game.state(), GameState::Playing);
}

#[test]
fn ctrl_z_is_not_a_shortcut_when_ctrl_is_bound_to_a_move() {
    let mut game = PositionBuilder::dealing("TT").play();
    game.change_settings(|settings| {
        settings
            .keys
            .toggle(Control::Piece(Action::Rotate180), Button::Key(ControlLeft));
    });
    game.tap_with_ctrl(KeyZ, "z");
    assert_eq!(game.piece().rotation, 1);
}
