//! Tests where the `simple` and `nes` rule sets differ from `modern`.

use bevy::prelude::KeyCode::*;
use minofall::internals::{
    Mode::{Nes, Simple},
    Outcome, Piece,
};

use crate::harness::{PositionBuilder, TestGame};

const NES_FRAMES_PER_SECOND: f64 = 60.0988;

fn wait_until_frame(game: &mut TestGame, frame: u32) {
    game.wait_until((f64::from(frame) * 1000.0 / NES_FRAMES_PER_SECOND).ceil() as u32);
}

/// Plays NES frames 1 to `last`, and returns the frames in which the value of `observe` changed.
fn frames_of_change<T: PartialEq>(
    game: &mut TestGame,
    last: u32,
    observe: fn(&TestGame) -> T,
) -> Vec<u32> {
    let mut frames = Vec::new();
    for frame in 1..=last {
        let before = observe(game);
        wait_until_frame(game, frame);
        if observe(game) != before {
            frames.push(frame);
        }
    }
    frames
}

#[test]
fn simple_has_one_preview_no_hold_and_no_drop_points() {
    let mut game = PositionBuilder::of(Simple, "TOI").play();
    assert_eq!(game.piece().top_right().1, 19);
    assert_eq!(game.player().next, "O");
    game.tap_each(&[KeyC, ArrowDown, Space]);
    assert_eq!(game.board(), ["....T.....", "...TTT...."]);
    assert_eq!(game.player().score, 0);
}

#[test]
fn simple_locks_when_a_gravity_step_fails_however_the_piece_moves() {
    let mut game = PositionBuilder::of(Simple, "")
        .active(Piece::O, 0, 4, 0)
        .play();
    game.wait_until(998);
    game.tap(ArrowLeft);
    assert_eq!(game.player().pieces, 0);
    game.wait(1);
    assert_eq!(game.board(), ["...OO....."; 2]);
}

#[test]
fn simple_kicks_sideways_and_never_up() {
    let mut game = PositionBuilder::of(Simple, "")
        .active(Piece::I, 1, 0, 5)
        .play();
    game.tap(KeyZ);
    assert_eq!(game.piece().rotation, 0);
    assert_eq!(game.column(), 0);
    game = PositionBuilder::of(Simple, "")
        .active(Piece::T, 0, 4, 0)
        .play();
    game.tap(KeyX);
    assert_eq!(game.piece().rotation, 0);
}

#[test]
fn nes_shifts_on_frames_1_17_23_and_29_whatever_the_handling() {
    let mut game = PositionBuilder::of(Nes, "T")
        .handling(|handling| {
            handling.das = 1;
            handling.arr = 0;
        })
        .play();
    game.press(ArrowLeft);
    assert_eq!(
        frames_of_change(&mut game, 40, TestGame::column),
        [1, 17, 23, 29]
    );
}

#[test]
fn nes_lets_the_first_piece_hang_until_frame_97() {
    let mut game = PositionBuilder::of(Nes, "T").level(18).play();
    assert_eq!(
        frames_of_change(&mut game, 104, TestGame::row),
        [97, 100, 103]
    );
}

#[test]
fn nes_soft_drops_on_the_third_frame_then_every_second() {
    let mut game = PositionBuilder::of(Nes, "T").play();
    game.press(ArrowDown);
    assert_eq!(frames_of_change(&mut game, 8, TestGame::row), [3, 5, 7]);
}

#[test]
fn nes_scores_the_soft_drop_waits_ten_frames_to_spawn_and_needs_down_pressed_again() {
    let mut game = PositionBuilder::of(Nes, "T")
        .active(Piece::O, 0, 5, 4)
        .play();
    game.press(ArrowDown);
    assert_eq!(
        frames_of_change(&mut game, 60, |game| game.player().active.is_some()),
        [9, 19]
    );
    assert_eq!(game.player().score, 3);
    assert_eq!(game.piece().y, 19);
}

#[test]
fn nes_prefers_right_and_does_not_shift_while_down_is_held() {
    let mut game = PositionBuilder::of(Nes, "O").play();
    game.press(ArrowRight);
    wait_until_frame(&mut game, 1);
    game.press(ArrowLeft);
    wait_until_frame(&mut game, 2);
    assert_eq!(game.column(), 6);
    game.press(ArrowDown);
    wait_until_frame(&mut game, 30);
    assert_eq!(game.column(), 6);
}

#[test]
fn nes_has_no_hard_drop_hold_half_turn_or_kick() {
    let mut game = PositionBuilder::of(Nes, "")
        .active(Piece::T, 1, 9, 10)
        .play();
    let before = game.piece();
    game.tap_each(&[Space, KeyC, KeyA, KeyX]);
    game.wait(100);
    assert_eq!(game.piece(), before);
}

#[test]
fn nes_is_lost_when_a_piece_locks_inside_the_stack_and_not_when_it_spawns_there() {
    let mut game = PositionBuilder::of(Nes, "T")
        .board(&".....G.... ".repeat(20))
        .play();
    assert_eq!(
        frames_of_change(&mut game, 97, |game| game.player().state),
        [97]
    );
    assert_eq!(game.player().state, Outcome::Lost);
}
