//! Tests playing on a touch screen. Positions and distances are in cells, and y increases downwards.

use bevy::{
    input::touch::TouchPhase::{self, *},
    math::{Rect, Vec2, vec2},
    prelude::KeyCode,
};
use minofall::internals::{
    Action, HeldKeys, Mode, Piece, Replay, Stats, TouchStyle, TouchZones, Viewer,
};
use serde_json::json;

use crate::harness::{PositionBuilder, TestGame, assert_mentions};

/// The size of a cell, in pixels.
const CELL: f32 = 30.0;
/// The length of a frame, in milliseconds.
const FRAME: u32 = 16;
const LEFT_HALF: Vec2 = vec2(3.0, 8.0);
const RIGHT_HALF: Vec2 = vec2(7.0, 8.0);
const LEFT_BUTTON: Vec2 = vec2(1.0, 25.0);
const RIGHT_BUTTON: Vec2 = vec2(3.0, 25.0);
const PAUSE_BUTTON: Vec2 = vec2(9.0, 1.0);

fn on_a_phone(position: PositionBuilder) -> TestGame {
    let mut game = position.play();
    let area = |centre| Rect::from_center_size(centre * CELL, Vec2::splat(44.0));
    game.world().insert_resource(TouchZones {
        cell: CELL,
        middle: 5.0 * CELL,
        buttons: vec![
            (area(LEFT_BUTTON), Some(Action::Left)),
            (area(RIGHT_BUTTON), Some(Action::Right)),
            (area(PAUSE_BUTTON), None),
        ],
    });
    game
}

/// A finger on the touch screen. Landing, lifting and each step of a move take one frame.
struct Finger {
    id: u64,
    at: Vec2,
}

impl Finger {
    fn lands(game: &mut TestGame, at: Vec2) -> Self {
        // The x position serves as the touch's id, because no test puts two fingers down in the same column.
        let finger = Self {
            id: at.x as u64,
            at,
        };
        finger.report(game, Started);
        finger
    }

    fn report(&self, game: &mut TestGame, phase: TouchPhase) {
        game.send_touch(self.id, phase, self.at * CELL);
        game.wait(FRAME);
    }

    fn moves(mut self, game: &mut TestGame, by: Vec2, frames: u32) -> Self {
        for _ in 0..frames {
            self.at += by / frames as f32;
            self.report(game, Moved);
        }
        self
    }

    fn lifts(self, game: &mut TestGame) {
        self.report(game, Ended);
    }
}

fn swipe(game: &mut TestGame, by: Vec2, frames: u32) {
    Finger::lands(game, LEFT_HALF)
        .moves(game, by, frames)
        .lifts(game);
}

#[test]
fn a_drag_moves_the_piece_cell_by_cell_under_the_finger() {
    let game = &mut on_a_phone(PositionBuilder::dealing("T"));
    let finger = Finger::lands(game, LEFT_HALF).moves(game, vec2(3.4, 0.5), 12);
    assert_eq!(game.column(), 6);
    finger.moves(game, vec2(-2.6, 0.0), 1).lifts(game);
    assert_eq!(game.column(), 4);
    assert_eq!(game.row(), 19);
    assert_eq!(game.piece().rotation, 0);
}

#[test]
fn a_tap_rotates_the_piece_towards_its_side_and_a_long_press_does_not() {
    let game = &mut on_a_phone(PositionBuilder::dealing("T"));
    swipe(game, vec2(0.2, 0.2), 2);
    assert_eq!(game.piece().rotation, 3);
    Finger::lands(game, RIGHT_HALF).lifts(game);
    assert_eq!(game.piece().rotation, 0);
    swipe(game, Vec2::ZERO, 50);
    assert_eq!(game.piece().rotation, 0);
}

#[test]
fn one_thumb_rotates_while_the_other_drags() {
    let game = &mut on_a_phone(PositionBuilder::dealing("T"));
    let dragging = Finger::lands(game, LEFT_HALF).moves(game, vec2(-1.2, 0.0), 3);
    Finger::lands(game, RIGHT_HALF).lifts(game);
    dragging.moves(game, vec2(-1.0, 0.0), 3).lifts(game);
    assert_eq!(game.piece().x, 2);
    assert_eq!(game.piece().rotation, 1);
}

#[test]
fn a_slow_drag_down_soft_drops_a_row_a_cell_even_if_the_finger_trembles() {
    let game = &mut on_a_phone(PositionBuilder::dealing("T"));
    let mut finger = Finger::lands(game, LEFT_HALF);
    for tremor in [0.05, -0.05].repeat(6) {
        finger = finger
            .moves(game, vec2(0.0, 0.35), 2)
            .moves(game, vec2(tremor, 0.0), 1);
    }
    finger.lifts(game);
    assert_eq!(game.column(), 3);
    assert_eq!(game.row(), 15);
    assert_eq!(game.player().pieces, 0);
}

#[test]
fn a_flick_down_that_drifts_0_7_of_a_cell_hard_drops_in_its_column() {
    let game = &mut on_a_phone(PositionBuilder::dealing("O"));
    swipe(game, vec2(0.7, 5.0), 4);
    assert_eq!(game.board(), ["....OO...."; 2]);
}

#[test]
fn a_flick_that_follows_a_drag_and_ends_in_a_hook_keeps_its_column() {
    let game = &mut on_a_phone(PositionBuilder::dealing("O"));
    Finger::lands(game, LEFT_HALF)
        .moves(game, vec2(2.6, 0.0), 8)
        .moves(game, vec2(0.0, 5.0), 3)
        .moves(game, vec2(0.7, 0.2), 1)
        .lifts(game);
    assert_eq!(game.board(), ["......OO.."; 2]);
}

#[test]
fn a_swipe_up_holds_and_leaves_the_next_piece_alone() {
    let game = &mut on_a_phone(PositionBuilder::dealing("TO"));
    Finger::lands(game, LEFT_HALF)
        .moves(game, vec2(0.0, -3.0), 4)
        .moves(game, vec2(3.0, 0.0), 4)
        .lifts(game);
    assert_eq!(game.player().hold, Some('T'));
    assert_eq!(game.column(), 4);
}

#[test]
fn a_gesture_never_spills_into_the_next_piece_whenever_the_lock_comes() {
    // The piece locks by itself at 500 ms. Each case starts a downward swipe at a different time, so the lock comes at
    // a different point of the swipe.
    for start in (400..490).step_by(7) {
        let game = &mut on_a_phone(PositionBuilder::dealing("T").active(Piece::O, 0, 0, 0));
        game.wait(start);
        swipe(game, vec2(0.0, 6.0), 4);
        game.wait(100);
        assert_eq!(game.player().pieces, 1, "from {start} ms");
        assert_eq!(game.row(), 19, "from {start} ms");
    }
}

#[test]
fn a_cancelled_touch_and_one_on_the_pause_button_do_nothing_to_the_piece() {
    let game = &mut on_a_phone(PositionBuilder::dealing("T"));
    Finger::lands(game, LEFT_HALF).report(game, Canceled);
    Finger::lands(game, PAUSE_BUTTON).lifts(game);
    assert_eq!(game.recording().logs, [[]]);
}

#[test]
fn a_gesture_ends_at_a_pause() {
    let game = &mut on_a_phone(PositionBuilder::dealing("T"));
    let finger = Finger::lands(game, LEFT_HALF);
    game.tap_each(&[KeyCode::KeyP; 2]);
    finger.moves(game, vec2(0.0, 6.0), 3).lifts(game);
    assert_eq!(game.recording().logs, [[]]);
}

#[test]
fn under_nes_rules_a_drag_down_holds_soft_drop_until_the_finger_lifts() {
    let game = &mut on_a_phone(PositionBuilder::of(Mode::Nes, "T"));
    let finger = Finger::lands(game, LEFT_HALF).moves(game, vec2(0.0, 1.5), 5);
    assert!(game.component::<HeldKeys>().contains(Action::SoftDrop));
    finger.lifts(game);
    assert!(game.component::<HeldKeys>().is_empty());
}

#[test]
fn with_buttons_chosen_a_held_button_repeats_and_gestures_are_off() {
    let game = &mut on_a_phone(PositionBuilder::dealing("O"));
    game.change_settings(|settings| settings.devices.touch = TouchStyle::Buttons);
    swipe(game, vec2(3.0, 0.0), 4);
    let finger = Finger::lands(game, LEFT_BUTTON);
    game.wait(160);
    finger.lifts(game);
    game.wait(300);
    assert_eq!(game.column(), 2);
}

#[test]
fn losing_the_focus_releases_a_button_on_the_screen() {
    let game = &mut on_a_phone(PositionBuilder::dealing("O"));
    Finger::lands(game, LEFT_BUTTON);
    game.lose_focus();
    game.tap(KeyCode::Enter);
    game.wait(500);
    assert_eq!(game.column(), 3);
}

#[test]
fn a_brisk_drag_moves_the_piece_as_many_rows_as_the_finger() {
    for frames in [30, 60] {
        let mut game = on_a_phone(PositionBuilder::dealing("T"));
        let row = game.row();
        swipe(&mut game, vec2(0.0, 10.2), frames);
        // Gravity may add one more row during the drag.
        assert!((10..=11).contains(&(row - game.row())), "{frames}");
        assert_eq!(game.player().pieces, 0);
    }
}

#[test]
fn a_thumb_that_slides_from_the_left_button_to_the_right_button_switches_direction() {
    let mut game = on_a_phone(PositionBuilder::dealing("T"));
    Finger::lands(&mut game, LEFT_BUTTON).moves(&mut game, RIGHT_BUTTON - LEFT_BUTTON, 4);
    let held: Vec<_> = game.component::<HeldKeys>().iter().collect();
    assert_eq!(held, [Action::Right]);
}

/// Returns the player's finesse faults and key presses so far.
fn faults_and_keys(game: &TestGame) -> (u32, u32) {
    let stats = game.component::<Stats>();
    (stats.faults, stats.keys)
}

fn watched_to_its_end(file: &str) -> TestGame {
    let mut game = TestGame::new();
    game.open_file("game.json", file);
    game.seek(game.get::<Viewer>().duration());
    game
}

#[test]
fn a_drag_to_the_wall_is_one_press_in_the_game_and_in_its_replay() {
    let game = &mut on_a_phone(PositionBuilder::dealing("O"));
    swipe(game, vec2(10.2, 0.0), 20);
    swipe(game, vec2(0.0, 3.2), 20);
    swipe(game, vec2(0.0, 5.0), 1);
    assert_eq!(game.board(), ["........OO"; 2]);
    assert_eq!(faults_and_keys(game), (0, 3));

    let watched = watched_to_its_end(&game.recording().to_json());
    assert_eq!(watched.board(), game.board());
    assert_eq!(faults_and_keys(&watched), (0, 3));
}

#[test]
fn a_drag_that_turns_back_and_a_second_drag_are_each_another_press() {
    let game = &mut on_a_phone(PositionBuilder::dealing("O"));
    Finger::lands(game, LEFT_HALF)
        .moves(game, vec2(-3.2, 0.0), 6)
        .moves(game, vec2(2.4, 0.0), 6)
        .lifts(game);
    swipe(game, vec2(-4.2, 0.0), 6);
    game.tap(KeyCode::Space);
    assert_eq!(game.board(), ["OO........"; 2]);
    assert_eq!(faults_and_keys(game), (2, 4));
}

#[test]
fn an_old_replay_that_stores_a_drag_as_taps_keeps_its_faults() {
    let mut inputs = vec![json!([10, "right"]); 10];
    inputs.push(json!([20, "hard_drop"]));
    let file = json!({"version": 2, "players": [{"start": {"queue": "O"}, "inputs": inputs}]});
    let watched = watched_to_its_end(&file.to_string());
    assert_eq!(faults_and_keys(&watched), (9, 11));
}

#[test]
fn a_replay_cannot_drag_a_rotation() {
    let file = json!({"version": 2, "players": [{"inputs": [[10, "~cw"]]}]});
    let error = Replay::parse(file.to_string().as_bytes()).unwrap_err();
    assert_mentions(&error.to_string(), &["inputs[0]", "cannot be dragged"]);
}
