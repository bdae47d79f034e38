//! Tests gravity, the lock delay, and every way to top out.

use bevy::prelude::KeyCode::*;
use minofall::internals::{GameState, Mode, Outcome, Piece};

use crate::harness::{PositionBuilder, TestGame};

/// Taps left and right in turn, `shifts` times in all, and waits 300 ms before each tap.
fn wiggle(game: &mut TestGame, shifts: usize) {
    for key in [ArrowLeft, ArrowRight].into_iter().cycle().take(shifts) {
        game.wait(300);
        game.tap(key);
    }
}

#[test]
fn gravity_carries_its_remainder_from_row_to_row() {
    let mut game = PositionBuilder::dealing("O").level(10).play();
    // At level 10, a piece falls one row every 64.152 ms.
    for (time, row) in [(64, 19), (65, 18), (641, 10), (642, 9)] {
        game.wait_until(time);
        assert_eq!(game.row(), row, "at {time}");
    }
}

#[test]
fn from_level_19_a_piece_spawns_on_the_floor() {
    assert_eq!(PositionBuilder::dealing("T").level(19).play().row(), 0);
}

#[test]
fn a_piece_locks_after_500_ms_on_the_ground_and_a_blocked_shift_buys_no_time() {
    let mut game = PositionBuilder::dealing("")
        .active(Piece::O, 0, 0, 0)
        .play();
    wiggle(&mut game, 1);
    game.wait_until(499);
    assert_eq!(game.player().pieces, 0);
    game.wait(1);
    assert_eq!(game.board(), ["OO........"; 2]);
}

#[test]
fn fourteen_shifts_keep_a_piece_alive_and_the_fifteenth_locks_it() {
    let mut game = PositionBuilder::dealing("")
        .active(Piece::O, 0, 4, 0)
        .play();
    wiggle(&mut game, 14);
    assert_eq!(game.player().pieces, 0);
    game.tap(ArrowLeft);
    assert_eq!(game.board(), ["...OO....."; 2]);
}

#[test]
fn a_lower_row_gives_the_resets_back() {
    let mut game = PositionBuilder::dealing("")
        .board("GGGGG.....")
        .active(Piece::O, 0, 4, 1)
        .play();
    wiggle(&mut game, 12);
    game.tap_each(&[ArrowRight, ArrowDown, ArrowRight]);
    wiggle(&mut game, 13);
    assert_eq!(game.row(), 0);
    assert_eq!(game.player().pieces, 0);
}

#[test]
fn a_piece_that_spawns_into_the_stack_loses() {
    let mut game = PositionBuilder::dealing("OO")
        .board(&"....G..... ".repeat(19))
        .play();
    game.tap(Space);
    assert_eq!(game.state(), GameState::Over);
    assert_eq!(game.player().state, Outcome::Lost);
    assert_eq!(game.player().active, None);
}

#[test]
fn a_lock_loses_only_if_it_is_wholly_above_the_field() {
    for (height, outcome) in [(19, Outcome::Playing), (20, Outcome::Lost)] {
        let mut game = PositionBuilder::dealing("")
            .board(&"G......... ".repeat(height))
            .active(Piece::O, 0, 0, 20)
            .play();
        game.tap(Space);
        assert_eq!(game.player().state, outcome);
    }
}

#[test]
fn a_lock_above_the_field_that_clears_a_line_does_not_lose() {
    let board = "..GGGGGGGG ".to_owned() + &"G......... ".repeat(20);
    let mut game = PositionBuilder::dealing("")
        .board(&board)
        .active(Piece::O, 0, 0, 20)
        .play();
    game.tap(Space);
    assert_eq!(game.player().state, Outcome::Playing);
    assert_eq!(game.player().lines, 1);
}

#[test]
fn in_zen_topping_out_empties_the_field() {
    let mut game = PositionBuilder::of(Mode::Zen, "OO")
        .board(&"....G..... ".repeat(19))
        .play();
    game.tap(Space);
    assert_eq!(game.state(), GameState::Playing);
    assert_eq!(game.board().len(), 0);
    assert_eq!(game.row(), 19);
}

#[test]
fn an_entry_delay_keeps_the_next_piece_waiting() {
    let mut game = PositionBuilder::dealing("OT")
        .rules(|rules| rules.entry_delay = 100)
        .play();
    game.tap_each(&[Space, Space, KeyC]);
    game.wait_until(99);
    assert_eq!(game.player().active, None);
    game.wait(1);
    assert_eq!(game.piece().piece, Piece::T);
    assert_eq!(game.player().pieces, 1);
}
