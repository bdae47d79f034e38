//! The puzzles, their rating and their links.

use std::collections::BTreeSet;

use bevy::prelude::KeyCode::*;
use chrono::{Days, NaiveDate, Utc};
use minofall::internals::{
    Ending, InPuzzle, Menu, OpenPuzzleLink, Panel, Pasted, Puzzle, PuzzlePack, Theme,
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::harness::TestGame;

const FILE: &str = include_str!("../../../assets/learn/puzzles.txt");
/// As a release has shared it.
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
    assert!(
        Theme::ALL
            .map(|theme| pack.lines().filter(|it| it.1 == theme).count())
            .iter()
            .all(|&count| count >= 100)
    );
    assert_eq!(
        BTreeSet::from_iter(FILE.lines().map(Puzzle::id_of)).len(),
        FILE.lines().count()
    );
}

#[test]
fn a_line_other_than_the_stored_one_counts() {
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
        Theme::of(game.challenge().task.objective),
        Some(Theme::Combo)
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
    assert_eq!(
        (
            game.learning().best_streak("puzzles"),
            game.learning().rating()
        ),
        (2, 800)
    );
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
    let (pack, first) = (
        PuzzlePack::new(FILE),
        NaiveDate::from_ymd_opt(2027, 1, 1).unwrap(),
    );
    assert_eq!(
        BTreeSet::from_iter((0..200).map(|day| pack.daily(first + Days::new(day)).unwrap().id()))
            .len(),
        200
    );
    let mut game = TestGame::new();
    game.choose(&["coach-title", "puzzles-title", "puzzles-daily"]);
    game.solve();
    assert_eq!(game.learning().daily_run(Utc::now().date_naive()), 1);
}

#[test]
fn a_shared_link_opens_the_same_puzzle_and_a_cut_one_says_so() {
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
    assert_eq!(
        (game.menu(), game.notices()),
        (Menu::TITLE, vec![game.text("puzzles-bad-link")])
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_line_is_refused_or_is_still_a_puzzle(line in 0..500_usize, at: prop::sample::Index, text in "[-_0-9a-zA-Z天]{0,3}") {
        let mut line = FILE.lines().nth(line).unwrap().to_owned();
        let at = at.index(line.len());
        line.replace_range(at..=at, &text);
        if let Some(puzzle) = Puzzle::read(&line) {
            prop_assert!(Puzzle::read(&puzzle.to_string()).is_some());
        }
    }
}
