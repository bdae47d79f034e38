//! Tests line clears and spins, and the points and attack that they earn.

use bevy::prelude::KeyCode::*;
use minofall::internals::{Kicks, Piece, Spin, Stats};

use crate::harness::{PositionBuilder, TestGame};

const DOUBLE_SLOT: &str = "GGGG......
                           GGG...GGGG
                           GGGG.GGGGG";

/// Returns the last lock's spin, and the player's total score and attack.
fn spin_score_and_attack(game: &TestGame) -> (Spin, u64, u32) {
    let player = game.player();
    (player.last_lock.unwrap().spin, player.score, player.attack)
}

#[test]
fn a_clear_scores_by_the_level_and_a_hard_drop_scores_two_points_a_row() {
    let mut game = PositionBuilder::dealing("O")
        .level(3)
        .board("GGGG..GGGG")
        .play();
    game.tap(Space);
    assert_eq!(game.board(), ["....OO...."]);
    assert_eq!(
        spin_score_and_attack(&game),
        (Spin::None, 3 * 100 + 2 * 19, 0)
    );
}

#[test]
fn a_t_rotated_into_its_slot_is_a_t_spin() {
    let mut game = PositionBuilder::dealing("")
        .board(DOUBLE_SLOT)
        .active(Piece::T, 1, 4, 1)
        .play();
    game.tap_each(&[KeyX, Space]);
    assert_eq!(game.board(), ["GGGG......"]);
    assert_eq!(spin_score_and_attack(&game), (Spin::Full, 1200, 4));
}

#[test]
fn a_t_that_was_not_rotated_is_not_a_t_spin() {
    let mut game = PositionBuilder::dealing("")
        .board(DOUBLE_SLOT)
        .active(Piece::T, 2, 4, 1)
        .play();
    game.tap(Space);
    assert_eq!(spin_score_and_attack(&game), (Spin::None, 300, 1));
}

#[test]
fn a_t_with_an_open_front_corner_is_a_mini() {
    let mut game = PositionBuilder::dealing("")
        .board(".GGGGGGGGG")
        .active(Piece::T, 0, 1, 1)
        .play();
    game.tap_each(&[KeyX, Space]);
    assert_eq!(game.board(), ["T.........", "TT........"]);
    assert_eq!(spin_score_and_attack(&game), (Spin::Mini, 200, 0));
}

#[test]
fn the_last_kick_takes_a_t_into_a_triple() {
    let mut game = PositionBuilder::dealing("")
        .board(
            "GG........
             G.........
             G.GGGGGGGG
             G..GGGGGGG
             G.GGGGGGGG",
        )
        .active(Piece::T, 0, 2, 3)
        .play();
    game.tap_each(&[KeyX, Space]);
    assert_eq!(game.board(), ["GG........", "G........."]);
    assert_eq!(spin_score_and_attack(&game), (Spin::Full, 1600, 6));
}

#[test]
fn a_second_quad_earns_back_to_back_a_combo_and_here_a_perfect_clear() {
    let mut game = PositionBuilder::dealing("II")
        .board(&"GGGGG.GGGG ".repeat(8))
        .play();
    game.tap_each(&[KeyX, Space, KeyX, Space]);
    let drops = 2 * 17 * 2;
    assert_eq!(
        spin_score_and_attack(&game),
        (Spin::None, drops + 800 + (1200 + 50 + 3200), 4 + 10)
    );
    let stats = game.component::<Stats>();
    assert_eq!(stats.plain_clears, [0, 0, 0, 2]);
    assert_eq!(stats.back_to_backs, 1);
    assert_eq!(stats.longest_combo, 1);
    assert_eq!(stats.perfect_clears, 1);
}

#[test]
fn the_tenth_line_raises_the_level_and_scores_at_the_old_level() {
    let mut game = PositionBuilder::dealing("OOOOO")
        .board(&"GGGG..GGGG ".repeat(11))
        .play();
    game.tap_each(&[Space; 4]);
    let before = game.player();
    game.tap(Space);
    assert_eq!(before.level, 1);
    assert_eq!(game.player().level, 2);
    assert_eq!(game.player().score - before.score, 2 * 19 + 300 + 4 * 50);
}

#[test]
fn srs_plus_kicks_an_i_the_other_way() {
    for (kicks, column) in [(Kicks::Srs, 3), (Kicks::SrsPlus, 6)] {
        let mut game = PositionBuilder::dealing("")
            .rules(|rules| rules.kicks = kicks)
            .board(&".....G.... ".repeat(4))
            .active(Piece::I, 0, 4, 4)
            .play();
        game.tap(KeyX);
        assert_eq!(game.column(), column, "{kicks:?}");
    }
}

#[test]
fn a_half_turn_on_the_floor_kicks_up() {
    let mut game = PositionBuilder::dealing("")
        .active(Piece::T, 0, 4, 0)
        .play();
    game.tap_each(&[KeyA, Space]);
    assert_eq!(game.board(), ["...TTT....", "....T....."]);
}
