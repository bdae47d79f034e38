//! Tests drills, which are mistakes that a review saves so that the player can retry them later.

use bevy::prelude::KeyCode::*;
use minofall::internals::{
    Attempt, FinesseTarget, Hint, LEARN_MENU, Menu, OpenOverview, OverviewProgress, Reviewing,
    StoreError, StoredTraining, Training,
};
use serde_json::{Value, json};

use super::{ONE_MISTAKE, lost_round};
use crate::harness::{MemoryStore, TestGame, assert_mentions, fixture, parse_replay};

const FILE: &str = "drills.json";

fn store_with_a_drill() -> MemoryStore {
    let store = MemoryStore::default();
    TestGame::with_store(store.clone()).review(ONE_MISTAKE);
    store
}

fn at_the_drill(store: &MemoryStore) -> TestGame {
    let mut game = TestGame::with_store(store.clone());
    game.choose(&["coach-title"]);
    assert_eq!(game.row_named("coach-drills").value, "1 due");
    game.choose(&["coach-drills"]);
    game
}

/// Returns, for each stored drill, how many times in a row it has been solved.
fn solved(store: &MemoryStore) -> Vec<u8> {
    let training = Training::parse(store.text(FILE).unwrap().as_bytes()).unwrap();
    training.drills().iter().map(|drill| drill.solved).collect()
}

#[test]
fn a_mistake_is_due_as_a_drill_at_the_next_start_until_it_is_solved() {
    let store = store_with_a_drill();
    let mut game = at_the_drill(&store);
    game.answer(&[ArrowLeft; 2]);
    assert_eq!(game.title(), "Solved");
    assert_eq!(solved(&store), vec![1]);
    game.tap(Enter);
    assert_eq!(game.menu(), LEARN_MENU);
    assert_eq!(game.row_named("coach-drills").value, "");
}

#[test]
fn only_a_first_try_with_no_hint_counts() {
    let store = store_with_a_drill();
    let mut game = at_the_drill(&store);
    game.answer(&[ArrowLeft]);
    game.choose(&["review-try"]);
    game.answer(&[ArrowLeft; 2]);
    assert_eq!(game.title(), "Solved");
    assert_eq!(solved(&store), vec![0]);

    let store = store_with_a_drill();
    let mut game = at_the_drill(&store);
    game.answer(&[KeyH, ArrowLeft, ArrowLeft]);
    assert_eq!(solved(&store), [0]);
}

#[test]
fn reviewing_a_game_again_adds_nothing() {
    let store = store_with_a_drill();
    TestGame::with_store(store.clone()).review(ONE_MISTAKE);
    assert_eq!(solved(&store).len(), 1);
}

#[test]
fn the_file_of_version_1_still_opens_and_is_written_back_the_same() {
    let text = fixture(FILE);
    let training = Training::parse(text.as_bytes()).unwrap();
    assert_eq!(training.to_json(), text);
    assert_eq!(training.open_drills().len(), 2);
    let is_weak = |target: &FinesseTarget| training.finesse.of(*target) > 0;
    assert_eq!(FinesseTarget::all().into_iter().filter(is_weak).count(), 1);
}

#[test]
fn a_damaged_or_newer_file_is_reported_and_never_written_over() {
    for (text, cause) in [
        ("{\"version\": 1, \"dri", "JSON"),
        ("{\"version\": 2}", "newer"),
    ] {
        let store = MemoryStore::with_file(FILE, text);
        let mut game = TestGame::with_store(store.clone());
        game.review(ONE_MISTAKE);
        assert_mentions(&game.notices()[0], &[FILE, cause, "drills.new.json"]);
        assert_eq!(store.text(FILE).unwrap(), text);
        assert_eq!(
            TestGame::with_store(store)
                .get::<StoredTraining>()
                .drills()
                .len(),
            1
        );
    }
}

#[test]
fn an_invalid_drill_is_reported_with_its_place_in_the_file() {
    for (key, value, cause) in [
        ("queue", json!(""), "queue: it must have 1 to 6 pieces"),
        ("queue", json!("TX"), "queue: 'X' is not a piece"),
        ("hold", json!("?"), "hold: '?' is not a piece"),
        ("aim", json!("win"), "aim: there is none called \"win\""),
        ("rules", json!({"width": 99}), "width must be 4 to 16"),
        ("board", json!(["..."]), "board: row 1 has 3 cells"),
        ("board", json!(vec!["....G....."; 30]), "no room to enter"),
    ] {
        let mut file: Value = serde_json::from_str(&fixture(FILE)).unwrap();
        file["drills"][1][key] = value;
        let error = Training::parse(file.to_string().as_bytes()).unwrap_err();
        assert_mentions(&error.to_string(), &["drills[1]", cause]);
    }
}

#[test]
fn a_failed_write_is_retried_and_keeps_the_drills_that_another_window_added() {
    let store = MemoryStore::default();
    let mut game = TestGame::with_store(store.clone());
    store.fail_writes_with(Some(StoreError::Full));
    game.review(ONE_MISTAKE);
    assert_eq!(store.text(FILE), None);
    store.fail_writes_with(None);
    store.put(FILE, fixture(FILE));
    game.close_window();
    assert_eq!(solved(&store).len(), 3);
}

#[test]
fn a_repaired_file_is_merged_with_the_drills_that_were_made_meanwhile() {
    let store = MemoryStore::with_file(FILE, "{");
    TestGame::with_store(store.clone()).review(ONE_MISTAKE);
    store.put(FILE, fixture(FILE));
    assert_eq!(
        TestGame::with_store(store)
            .get::<StoredTraining>()
            .drills()
            .len(),
        3
    );
}

#[test]
fn leaving_a_drill_does_not_hide_that_a_hint_was_used() {
    let store = store_with_a_drill();
    let mut game = at_the_drill(&store);
    game.tap_each(&[KeyH, Escape]);
    game.choose(&["exercise-leave", "coach-drills"]);
    if game.menu() == Menu::NONE {
        game.answer(&[ArrowLeft; 2]);
    }
    game.settle();
    assert_eq!(solved(&store), [0]);
}

#[test]
fn the_move_that_a_hint_outlines_is_the_one_that_is_graded_best() {
    let mut game = TestGame::new();
    let drops: Vec<_> = (1..9).map(|time| json!([time, "hard_drop"])).collect();
    game.review(&json!({"version": 2, "players": [{"inputs": drops}]}).to_string());
    game.tap_each(&[Escape, Escape]);
    game.choose(&["coach-title", "coach-drills"]);
    for _ in 0..4 {
        game.tap(KeyH);
        game.wait_for(|game| game.get::<Hint>().best.is_some());
        let hinted = game.get::<Hint>().best.unwrap();
        game.answer(&[]);
        let verdict = game.get::<Attempt>().verdict.clone().unwrap();
        assert_eq!(verdict.best(), hinted);
        game.choose(&["exercise-leave", "coach-drills"]);
    }
}

/// Opens the coach's overview, a screen that sums up several games. The replay `ONE_MISTAKE` is its only game.
fn at_the_overview(store: &MemoryStore) -> TestGame {
    let mut game = TestGame::with_store(store.clone());
    game.trigger(OpenOverview::Of(vec![(
        parse_replay(ONE_MISTAKE).into(),
        0,
    )]));
    game.wait_for(|game| game.get::<OverviewProgress>().is_done());
    game.settle();
    game
}

#[test]
fn solving_a_drill_from_the_overview_counts_only_when_it_is_due() {
    let store = MemoryStore::default();
    let mut game = at_the_overview(&store);
    for _ in 0..4 {
        game.choose(&["habit-holes"]);
        game.answer(&[ArrowLeft; 2]);
        assert_eq!(game.title(), "Solved");
        assert_eq!(solved(&store), vec![1]);
        game.choose(&["exercise-leave"]);
    }
    game.choose(&["habit-holes"]);
    game.answer(&[ArrowLeft]);
    assert_eq!(solved(&store), [0]);
}

#[test]
fn a_removed_drill_never_comes_back() {
    for is_answered in [false, true] {
        let store = store_with_a_drill();
        let before = Training::parse(store.text(FILE).unwrap().as_bytes()).unwrap();
        let mut game = at_the_drill(&store);
        if is_answered {
            game.answer(&[ArrowLeft]);
        } else {
            game.tap(Escape);
        }
        game.choose(&["drills-remove"]);
        game.answer_yes();
        game.settle();
        assert_eq!(game.menu(), LEARN_MENU);
        game.close_window();

        // A removed drill must stay removed. This tries three ways to bring it back: reviewing the game again,
        // practising from the coach's overview, and merging an older backup.
        TestGame::with_store(store.clone()).review(ONE_MISTAKE);
        let mut game = at_the_overview(&store);
        game.choose(&["habit-holes"]);
        assert!(!game.has::<Attempt>());
        let mut training = Training::clone(game.get::<StoredTraining>());
        training.merge(&before);
        assert!(training.open_drills().is_empty());
    }
}

#[test]
fn removing_a_drill_opens_the_next_drill_that_is_due() {
    let long_overdue = fixture(FILE).replace("2026-", "2000-");
    let mut game = TestGame::with_store(MemoryStore::with_file(FILE, long_overdue));
    game.review(ONE_MISTAKE);
    game.tap_each(&[Escape, Escape]);
    game.choose(&["coach-title", "coach-drills"]);
    let removed = game.get::<Attempt>().decision.clone();
    game.tap(Escape);
    game.choose(&["drills-remove"]);
    game.answer_yes();
    game.settle();
    assert_eq!(game.menu(), Menu::NONE);
    assert_ne!(game.get::<Attempt>().decision, removed);
    assert_eq!(game.get::<StoredTraining>().open_drills().len(), 2);
}

#[test]
fn a_round_that_does_not_say_which_player_is_you_makes_drills_only_on_request() {
    let two_people = json!({"lineup": "two_people", "target": 1, "wins": [0, 0]});
    for round in [None, Some(two_people)] {
        let mut file: Value = serde_json::from_str(&lost_round()).unwrap();
        if let Some(round) = round {
            file["match"] = round;
        }
        let mut game = TestGame::new();
        game.review(&file.to_string());
        assert!(!game.get::<Reviewing>().worst_mistakes(1).is_empty());
        assert!(game.get::<StoredTraining>().drills().is_empty());
        game.choose(&["review-keep-drills"]);
        assert!(!game.get::<StoredTraining>().drills().is_empty());
    }
}
