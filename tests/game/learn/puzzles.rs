//! Tests the puzzles, the player's puzzle rating, and links to puzzles.

use std::collections::BTreeSet;

use bevy::prelude::KeyCode::*;
use chrono::{Days, NaiveDate, Utc};
use minofall::internals::{
    Ending, InPuzzle, Menu, OpenPuzzleLink, Panel, Pasted, Puzzle, PuzzlePack, PuzzleTheme, Rng,
    RngPurpose,
};

use crate::harness::TestGame;

/// All the puzzles. Each line is the code of one puzzle.
const FILE: &str = include_str!("../../../assets/learn/puzzles.txt");
/// A puzzle link in the format that a released version of the game produces. Such links must keep working.
const LINK: &str =
    "https://example.org/?puzzle=combo2-700-0-JL-GGGGGG____GGGGGG____GGGGGGGGG_-J281L271";

#[test]
fn every_puzzle_is_solved_by_its_solution() {
    let mut game = TestGame::new();
    for line in FILE.lines() {
        game.trigger(OpenPuzzleLink(format!("?puzzle={line}")));
        game.settle();
        assert_eq!(game.get::<InPuzzle>().puzzle.to_string(), line);
        assert!(game.challenge().solution.len() >= 3);
        game.solve();
        assert_eq!(game.challenge().ending, Some(Ending::Solved), "{line}");
    }
    let pack = PuzzlePack::new(FILE);
    for theme in PuzzleTheme::ALL {
        let count = pack.lines().filter(|line| line.1 == theme).count();
        assert!(count >= 100, "{theme:?}");
    }
    let ids: BTreeSet<_> = FILE.lines().map(Puzzle::id_of).collect();
    assert_eq!(ids.len(), FILE.lines().count());
}

#[test]
fn a_solution_other_than_the_stored_one_counts() {
    let mut game = TestGame::new();
    game.trigger(OpenPuzzleLink(
        "?puzzle=perfect-500-0-OO-GGGGGG____GGGGGG____-O060O080".into(),
    ));
    game.settle();
    let mut moves = game.challenge().solution.clone();
    moves.reverse();
    game.play_moves(&moves);
    assert_eq!(game.challenge().ending, Some(Ending::Solved));
}

#[test]
fn only_the_first_try_moves_the_rating() {
    let mut game = TestGame::new();
    game.choose(&["coach-title", "puzzles-title", "theme-combo"]);
    game.solve();
    game.wait_out_ending();
    let risen = game.learning().rating();
    assert!(risen > 800);
    game.tap_each(&[Enter, KeyH, KeyH]);
    assert_eq!(
        PuzzleTheme::of(game.challenge().task.objective),
        Some(PuzzleTheme::Combo)
    );
    game.solve();
    assert_eq!(game.challenge().ending, Some(Ending::Solved));
    assert!(game.learning().rating() < risen && game.learning().ratings.len() == 2);
}

#[test]
fn a_streak_ends_at_the_first_miss_and_is_not_rated() {
    let mut game = TestGame::new();
    game.choose(&["coach-title", "puzzles-title", "puzzles-streak"]);
    for is_shown in [false, false, true] {
        if is_shown {
            game.tap_each(&[KeyH, KeyH]);
        }
        game.solve();
        game.wait_out_ending();
        assert_eq!(game.row_index("puzzles-new-streak").is_some(), is_shown);
        game.tap(Enter);
    }
    assert_eq!(game.learning().best_streak("puzzles"), 2);
    assert_eq!(game.learning().rating(), 800);
}

#[test]
fn playing_a_solved_puzzle_again_neither_adds_to_the_streak_nor_ends_it() {
    let mut game = TestGame::new();
    game.choose(&["coach-title", "puzzles-title", "puzzles-streak"]);
    for keys in [&[][..], &[KeyR], &[KeyR, KeyH, KeyH]] {
        game.tap_each(keys);
        game.solve();
        game.wait_out_ending();
        assert_eq!(game.learning().best_streak("puzzles"), 1);
    }
    game.choose(&["puzzles-next"]);
    game.solve();
    assert_eq!(game.learning().best_streak("puzzles"), 2);
}

#[test]
fn a_puzzle_ends_as_soon_as_the_pieces_left_cannot_solve_it() {
    for (code, heading) in [
        (
            "combo2-700-0-JL-GGGGGG____GGGGGG____GGGGGGGGG_-J281L271",
            "miss-combo-broken",
        ),
        (
            "perfect-500-0-OO-GGGGGG____GGGGGG____-O060O080",
            "miss-no-perfect-clear",
        ),
        (
            "dig-500-0-OO-GGGGGG____GGGGGG____-O060O080",
            "miss-out-of-reach",
        ),
        (
            "spin2-500-0-TO-GG________G___GGGGGGGG_GGGGGGG-T221",
            "miss-out-of-reach",
        ),
    ] {
        let mut game = TestGame::new();
        game.trigger(OpenPuzzleLink(format!("?puzzle={code}")));
        game.settle();
        game.tap(Space);
        assert!(game.challenge().ending.is_some(), "{code}");
        game.wait_out_ending();
        assert_eq!(game.title(), game.text(heading), "{code}");
    }
}

#[test]
fn a_combo_may_start_late_while_enough_pieces_are_left() {
    let mut game = TestGame::new();
    let code = "combo2-700-0-OJL-GGGGGG____GGGGGG____GGGGGGGGG_-O003J281L271";
    game.trigger(OpenPuzzleLink(format!("?puzzle={code}")));
    game.settle();
    game.solve();
    assert_eq!(game.challenge().ending, Some(Ending::Solved));
}

#[test]
fn each_day_has_its_own_puzzle() {
    let pack = PuzzlePack::new(FILE);
    let first_day = NaiveDate::from_ymd_opt(2027, 1, 1).unwrap();
    let daily_id = |day| pack.daily(first_day + Days::new(day)).unwrap().id();
    let ids: BTreeSet<_> = (0..200).map(daily_id).collect();
    assert_eq!(ids.len(), 200);
    let mut game = TestGame::new();
    game.choose(&["coach-title", "puzzles-title", "puzzles-daily"]);
    game.solve();
    assert_eq!(game.learning().daily_run(Utc::now().date_naive()), 1);
}

#[test]
fn a_shared_link_opens_the_same_puzzle_and_a_truncated_link_is_reported() {
    let mut game = TestGame::new();
    game.trigger(Pasted(format!("Try <{LINK}>!\r\n")));
    game.settle();
    game.tap(Escape);
    game.choose(&["puzzles-share"]);
    assert_eq!(
        game.panel()[0],
        Panel::Text(LINK.replace("https://example.org/", ""))
    );

    let mut game = TestGame::new();
    game.trigger(Pasted(LINK[..LINK.len() - 4].into()));
    game.settle();
    assert_eq!(game.menu(), Menu::TITLE);
    assert_eq!(game.notices(), vec![game.text("puzzles-bad-link")]);
}

/// Asserts that the code of `puzzle` decodes to exactly the same task, rating and solution, and that the solution
/// solves that task with its last move.
#[track_caller]
fn assert_decodes_and_is_solved(puzzle: &Puzzle) {
    let code = puzzle.to_string();
    let decoded = Puzzle::read(&code).expect(&code);
    // `Task` has no `PartialEq`, but its debug output shows every field, including the private ones.
    assert_eq!(
        format!("{:?}", decoded.task),
        format!("{:?}", puzzle.task),
        "{code}"
    );
    assert_eq!(decoded.difficulty, puzzle.difficulty, "{code}");
    assert_eq!(decoded.solution, puzzle.solution, "{code}");

    let mut task = decoded.task;
    let (&last_move, earlier_moves) = decoded.solution.split_last().expect(&code);
    for &earlier_move in earlier_moves {
        assert_eq!(task.play(earlier_move), None, "{code}");
    }
    assert_eq!(task.play(last_move), Some(Ending::Solved), "{code}");
}

#[test]
fn every_puzzles_code_decodes_to_the_same_task_and_its_solution_solves_it() {
    assert_eq!(FILE.lines().count(), 600);
    for code in FILE.lines() {
        let puzzle = Puzzle::read(code).expect(code);
        assert_eq!(puzzle.to_string(), code);
        assert_decodes_and_is_solved(&puzzle);
    }
}

#[test]
fn a_damaged_code_is_refused_or_is_still_a_solvable_puzzle() {
    const TRIES_PER_PUZZLE: usize = 4;
    let mut alphabet = vec!['-', '_', '天'];
    alphabet.extend(('0'..='9').chain('a'..='z').chain('A'..='Z'));
    let mut rng = Rng::new(16, RngPurpose::External);
    for code in FILE.lines() {
        for _ in 0..TRIES_PER_PUZZLE {
            // Replace one character of the code with up to three random characters.
            let mut replacement = String::new();
            for _ in 0..rng.roll(4) {
                replacement.push(alphabet[rng.roll(alphabet.len())]);
            }
            let index = rng.roll(code.len());
            let mut damaged = code.to_owned();
            damaged.replace_range(index..=index, &replacement);
            if let Some(puzzle) = Puzzle::read(&damaged) {
                assert_decodes_and_is_solved(&puzzle);
            }
        }
    }
}
