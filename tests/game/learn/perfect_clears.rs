//! Tests the perfect-clear trainer, and the key in Practice that asks whether a perfect clear is possible.

use bevy::prelude::KeyCode::*;
use minofall::internals::{
    Ending, FieldOverlay, Fumen, FumenPage, InPerfectClear, Menu, Miss, OpenFumen,
    PerfectClearQuestion, RuleSet, SOLUTIONS_MENU,
    bot::{MoveLimits, PieceMove, placements},
};

use crate::harness::TestGame;

impl TestGame {
    /// Waits until the perfect-clear trainer has dealt a queue and has checked the latest move.
    pub fn wait_for_solver(&mut self) {
        self.wait_for(|game| game.has::<InPerfectClear>() && game.menu() == Menu::NONE);
        self.wait_for(|game| !game.get::<InPerfectClear>().is_checking());
    }

    /// Returns a move that rules out a perfect clear, because the piece sticks out above the bottom four rows.
    pub fn spoiling_move(&self) -> PieceMove {
        let field = &self.challenge().current_task().field;
        let moves = placements(
            field,
            &RuleSet::default(),
            self.piece(),
            MoveLimits::PROTOCOL,
        );
        let (placement, spin) = moves
            .into_iter()
            .max_by_key(|(placement, _)| placement.top_right().1)
            .unwrap();
        assert!(placement.top_right().1 >= 4);
        PieceMove {
            placement,
            spin,
            hold: false,
        }
    }
}

fn training(origin: &str) -> TestGame {
    let mut game = TestGame::new();
    game.choose(&["coach-title", "perfect-title", origin]);
    game.wait_for_solver();
    game
}

#[test]
fn each_dealt_queue_is_solved_and_adds_to_the_streak() {
    for (origin, name) in [
        ("perfect-empty", "perfect/empty"),
        ("opener-sdpc", "perfect/sdpc"),
    ] {
        let mut game = training(origin);
        for streak in 1..=2 {
            game.solve();
            assert!(game.board().is_empty());
            assert_eq!(game.learning().best_streak(name), streak);
            game.wait_out_ending();
            game.tap(Enter);
            game.wait_for_solver();
        }
    }
}

#[test]
fn playing_a_solved_queue_again_neither_adds_to_the_streak_nor_ends_it() {
    let mut game = training("opener-pco");
    game.solve();
    game.wait_out_ending();
    game.tap(KeyR);
    game.solve();
    game.wait_out_ending();
    assert_eq!(game.learning().best_streak("perfect/pco"), 1);
    game.tap_each(&[KeyR, KeyH, KeyH, Escape]);
    game.choose(&["perfect-next"]);
    game.wait_for_solver();
    assert_eq!(game.get::<InPerfectClear>().streak, 1);
}

#[test]
fn a_move_that_leaves_no_solution_is_reported_at_once_and_can_be_undone() {
    let mut game = training("opener-pco");
    let first = game.challenge().solution[0];
    game.play_moves(&[first]);
    game.wait_for_solver();
    let board = game.board();
    assert_eq!(game.challenge().ending, None);
    game.play_moves(&[game.spoiling_move()]);
    game.wait_for_solver();
    assert_eq!(
        game.challenge().ending,
        Some(Ending::Missed(Miss::NoPerfectClear))
    );
    game.wait_out_ending();
    game.choose(&["perfect-solutions"]);
    assert_eq!(game.menu(), SOLUTIONS_MENU);
    game.tap(Escape);
    game.choose(&["perfect-take-back"]);
    game.wait_for_solver();
    assert_eq!(game.board(), board);
    game.play_moves(&game.get::<InPerfectClear>().solutions[0].moves.clone());
    assert_eq!(game.challenge().ending, Some(Ending::Solved));
    assert_eq!(game.learning().best_streak("perfect/pco"), 0);
}

#[test]
fn one_key_in_practice_says_whether_there_is_a_perfect_clear() {
    for (queue, pieces) in [("#Q=[](S)OO", Some(2)), ("#Q=[](S)SSSSSSSSSSSS", None)] {
        let field = RuleSet::default()
            .empty_field()
            .with_rows(&["GGGGGG...."; 2])
            .unwrap();
        let page = FumenPage {
            field,
            piece: None,
            locks: true,
            comment: queue.into(),
        };
        let mut game = TestGame::new();
        game.trigger(OpenFumen(Fumen { pages: vec![page] }.write().unwrap()));
        game.settle();
        game.tap(KeyF);
        game.wait_for(|game| game.get::<PerfectClearQuestion>().answer.is_some());
        let answer = game.get::<PerfectClearQuestion>().answer.clone().flatten();
        assert_eq!(answer.map(|solution| solution.moves.len()), pieces);
        assert_eq!(game.get::<FieldOverlay>().plan.is_empty(), pieces.is_none());
        game.tap(Space);
        assert!(!game.has::<PerfectClearQuestion>() && game.get::<FieldOverlay>().plan.is_empty());
    }
}
