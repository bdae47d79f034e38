//! Tests handling, which is what held keys do: DAS, ARR, DCD, soft drop, and initial rotation and hold.
//!
//! DAS is the delay before a held direction repeats, and ARR is the time between repeats. DCD pauses the repeats after
//! a rotation or a spawn. SDF is how many times faster than gravity a soft drop falls.

use bevy::prelude::KeyCode::*;
use minofall::internals::{Piece, Stats};

use crate::harness::{PositionBuilder, TestGame};

/// Plays on to each of these milliseconds, and returns the active piece's column at each.
fn columns_at<const N: usize>(game: &mut TestGame, times: [u32; N]) -> [i32; N] {
    times.map(|time| {
        game.wait_until(time);
        game.column()
    })
}

#[test]
fn a_held_direction_shifts_at_once_then_after_das_then_every_arr() {
    let mut game = PositionBuilder::dealing("O").play();
    game.press(ArrowRight);
    assert_eq!(
        columns_at(&mut game, [0, 149, 150, 199, 200]),
        [5, 5, 6, 6, 7]
    );
    game.release(ArrowRight);
    assert_eq!(columns_at(&mut game, [900]), [7]);
}

#[test]
fn with_arr_0_a_piece_stays_pressed_against_the_wall() {
    let mut game = PositionBuilder::dealing("I")
        .handling(|handling| handling.arr = 0)
        .play();
    game.press(ArrowLeft);
    assert_eq!(columns_at(&mut game, [149, 150]), [2, 0]);
    game.tap(KeyX);
    assert_eq!(game.column(), 0);
}

#[test]
fn the_later_direction_wins_and_the_other_resumes_after_a_fresh_das() {
    let mut game = PositionBuilder::dealing("O").play();
    game.press(ArrowLeft);
    game.press(ArrowRight);
    assert_eq!(columns_at(&mut game, [199]), [5]);
    game.release(ArrowRight);
    assert_eq!(columns_at(&mut game, [349, 350]), [5, 4]);
}

#[test]
fn with_keep_charge_the_other_direction_resumes_at_once() {
    let mut game = PositionBuilder::dealing("O")
        .handling(|handling| handling.keep_charge = true)
        .play();
    game.press(ArrowLeft);
    game.press(ArrowRight);
    game.wait_until(199);
    game.release(ArrowRight);
    assert_eq!(columns_at(&mut game, [200, 250]), [4, 3]);
}

#[test]
fn the_charge_carries_to_the_next_piece_once_dcd_is_over() {
    let mut game = PositionBuilder::dealing("OO")
        .handling(|handling| {
            handling.arr = 0;
            handling.dcd = 40;
        })
        .play();
    game.press(ArrowLeft);
    game.wait_until(199);
    game.tap(Space);
    assert_eq!(columns_at(&mut game, [239, 240]), [4, 0]);
}

#[test]
fn a_rotation_pauses_the_repeat_for_dcd() {
    let mut game = PositionBuilder::dealing("O")
        .handling(|handling| handling.dcd = 40)
        .play();
    game.press(ArrowLeft);
    game.wait_until(139);
    game.tap(KeyX);
    assert_eq!(columns_at(&mut game, [179, 180]), [3, 2]);
}

#[test]
fn a_hard_dropped_piece_locks_on_its_ghost_even_as_a_shift_falls_due() {
    let mut game = PositionBuilder::dealing("OO").play();
    game.press(ArrowLeft);
    game.wait_until(149);
    game.tap(Space);
    assert_eq!(game.board(), ["...OO....."; 2]);
    assert_eq!(
        columns_at(&mut game, [151]),
        [3],
        "the shift goes to the next piece"
    );
}

#[test]
fn a_hard_dropped_piece_does_not_slide_under_an_overhang() {
    let mut game = PositionBuilder::dealing("")
        .board(
            "GGG.......
             ..........
             ..........",
        )
        .active(Piece::O, 0, 3, 2)
        .handling(|handling| handling.arr = 0)
        .play();
    game.press(ArrowLeft);
    game.wait(200);
    game.tap(Space);
    assert_eq!(game.board(), ["GGG.......", "...OO.....", "...OO....."]);
}

#[test]
fn soft_drop_moves_a_row_at_once_then_sdf_times_faster_for_a_point_a_row() {
    let mut game = PositionBuilder::dealing("O").play();
    game.press(ArrowDown);
    assert_eq!(game.row(), 18);
    game.wait_until(500);
    assert_eq!(game.row(), 8);
    assert_eq!(game.player().score, 11);
}

#[test]
fn the_shortest_instant_soft_drop_reaches_the_floor_and_does_not_lock() {
    let mut game = PositionBuilder::dealing("O")
        .handling(|handling| handling.sdf = 0)
        .play();
    game.tap(ArrowDown);
    game.press(ArrowDown);
    game.wait_until(499);
    assert_eq!(game.row(), 0);
    assert_eq!(game.player().score, 19);
}

#[test]
fn hold_works_once_per_piece_and_resets_the_rotation() {
    let mut game = PositionBuilder::dealing("TOI").play();
    game.tap_each(&[KeyX, ArrowLeft, KeyC, ShiftLeft]);
    assert_eq!(game.piece().piece, Piece::O);
    assert_eq!(game.player().hold, Some('T'));
    game.tap_each(&[Space, ShiftLeft]);
    assert_eq!(game.piece().piece, Piece::T);
    assert_eq!(game.piece().rotation, 0);
    assert_eq!(game.column(), 3);
    assert_eq!(game.player().hold, Some('I'));
}

#[test]
fn a_held_rotation_key_rotates_the_next_piece_only_with_initial_rotation() {
    for (is_on, rotation) in [(false, 0), (true, 3)] {
        let mut game = PositionBuilder::dealing("OT")
            .handling(|handling| handling.initial_rotation = is_on)
            .play();
        game.press(KeyZ);
        game.tap(Space);
        assert_eq!(game.piece().rotation, rotation);
    }
}

#[test]
fn a_held_hold_key_swaps_the_next_piece_only_with_initial_hold() {
    for (is_on, piece) in [(false, Piece::I), (true, Piece::T)] {
        let mut game = PositionBuilder::dealing("TOI")
            .handling(|handling| handling.initial_hold = is_on)
            .play();
        game.press(KeyC);
        game.tap(Space);
        assert_eq!(game.piece().piece, piece);
    }
}

#[test]
fn the_guard_ignores_a_hard_drop_just_after_a_piece_locked_by_itself() {
    let mut game = PositionBuilder::dealing("")
        .active(Piece::O, 0, 0, 0)
        .handling(|handling| handling.drop_guard = 100)
        .play();
    game.wait_until(598);
    game.tap(Space);
    assert_eq!(game.player().pieces, 1);
    game.tap_each(&[Space, Space]);
    assert_eq!(game.player().pieces, 3, "a hard drop sets no guard");
}

#[test]
fn presses_beyond_the_fewest_are_finesse_faults() {
    let mut game = PositionBuilder::dealing("OO").play();
    game.tap_each(&[ArrowLeft, ArrowLeft, ArrowLeft, ArrowLeft, Space]);
    assert_eq!(game.component::<Stats>().faults, 3);
    game.press(ArrowRight);
    game.wait(400);
    game.tap(Space);
    assert_eq!(
        game.component::<Stats>().faults,
        3,
        "a hold to the wall is one press"
    );
}
