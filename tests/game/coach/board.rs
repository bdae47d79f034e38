//! Tests the analysis board, where a player steps through a game and tries other moves.

use bevy::prelude::{GamepadButton, KeyCode::*};
use minofall::internals::{
    Block, Cell, Chip, FieldOverlay, GameState, Grade, InLesson, LanguageChoice, Leave, Lesson,
    Menu, Mode, Panel, Piece, PlayMode, Reason, Reviewing, SaveSlot, SavedGames, Side,
    StoredTraining, Variation, Viewer, open_review,
};
use serde_json::{Value, json};

use super::{ONE_MISTAKE, lost_round};
use crate::harness::{TestGame, parse_replay};

impl TestGame {
    /// Taps `keys` and hard-drops in a variation (a retry of a reviewed position), and returns the move's grade.
    pub fn try_move(&mut self, keys: &[bevy::prelude::KeyCode]) -> Grade {
        self.tap_each(keys);
        self.tap(Space);
        self.wait_for(|game| game.get::<Variation>().verdict.is_some());
        self.settle();
        self.get::<Variation>().verdict.as_ref().unwrap().grade()
    }

    /// Returns the `nth` row of chips, which are the small labels in the side panel.
    fn chips(&self, nth: usize) -> &[Chip] {
        let mut lines = self.panel().iter().filter_map(|item| match item {
            Panel::Chips(chips, _) => Some(chips),
            _ => None,
        });
        lines.nth(nth).unwrap()
    }

    fn verdict_words(&self) -> &str {
        let Panel::Caption(words, _) = &self.panel()[0] else {
            panic!("the sidebar begins with the verdict");
        };
        words
    }
}

/// Reviews `ONE_MISTAKE`, and opens the analysis board at the bad move.
fn at_the_mistake() -> TestGame {
    let mut game = TestGame::new();
    game.review(ONE_MISTAKE);
    game.tap(Enter);
    assert_eq!(game.menu(), Menu::VIEWER);
    assert_eq!(game.player().pieces, 1);
    game
}

#[test]
fn the_board_shows_the_played_move_with_its_grade_and_the_bots_move() {
    let game = at_the_mistake();
    assert!(
        game.verdict_words()
            .ends_with(": covers a hole in column 4")
    );
    let moves = game
        .chips(0)
        .iter()
        .map(|chip| (&*chip.label, chip.is_chosen));
    assert!(moves.eq([("1", false), ("2", true)]));
    let verdict = &game.get::<Reviewing>().verdicts()[1];
    let outline = game.get::<FieldOverlay>();
    assert_eq!(outline.suggestion, Some(verdict.played.placement));
    let planned_cells = outline.plan.iter().map(|planned| planned.0);
    assert!(planned_cells.eq(verdict.best().placement.cells()));
}

#[test]
fn a_key_cycles_through_the_bots_three_best_moves() {
    let mut game = at_the_mistake();
    let mut shown = Vec::new();
    for nth in [Some(0), Some(1), Some(2), None] {
        game.tap(KeyB);
        assert_eq!(game.chips(1).iter().position(|chip| chip.is_chosen), nth);
        let plan = game.get::<FieldOverlay>().plan.clone();
        assert!(!shown.contains(&plan));
        shown.push(plan);
    }
}

#[test]
fn watching_grades_the_moves_but_makes_no_drills() {
    let mut game = TestGame::new();
    game.open_file("game.json", ONE_MISTAKE);
    game.wait_for(|game| game.get::<Reviewing>().is_finished());
    game.tap(KeyN);
    assert!(game.verdict_words().contains("covers a hole"));
    game.tap(Escape);
    assert!(game.get::<StoredTraining>().drills().is_empty());
}

#[test]
fn another_move_is_graded_at_once_and_leaving_returns_to_the_reviewed_game() {
    let mut game = at_the_mistake();
    let best = game.get::<Reviewing>().verdicts()[1].best();
    let before = game.report();
    game.tap(Enter);
    assert_eq!(game.board(), ["....OO....", "....OO...."]);
    assert!(game.try_move(&[ArrowLeft]).is_mistake());
    assert!(game.caption().ends_with("covers a hole in column 4"));

    // The board is symmetrical, so the mirror image of the best move is good too.
    let mut mirrored = best;
    mirrored.placement.x = 8 - best.placement.x;
    game.tap(KeyR);
    assert!(game.try_move(&game.keys_for(mirrored)) <= Grade::Good);
    assert_ne!(
        game.get::<Variation>().verdict.as_ref().unwrap().played,
        best
    );

    game.tap(KeyR);
    assert_eq!(game.try_move(&game.keys_for(best)), Grade::Best);
    game.try_move(&[]);
    assert_eq!(game.player().pieces, 2);
    game.tap_each(&[Escape, Escape]);
    assert_eq!(game.state(), GameState::Watching);
    assert_eq!(game.menu(), Menu::VIEWER);
    assert_eq!(game.report(), before);
}

#[test]
fn a_variation_shows_an_invisible_stack_and_has_no_timed_garbage() {
    let mut game = TestGame::new();
    let rules = r#""invisible": true, "garbage_interval": 1000, "hold""#;
    game.review(&ONE_MISTAKE.replace(r#""hold""#, rules));
    // The first Enter opens the analysis board. The second starts a variation, in which the player tries other moves.
    for _ in 0..2 {
        game.tap(Enter);
        game.wait(1500);
        assert_eq!(
            game.picture().get(4, 0),
            Cell::Locked(Block::Piece(Piece::O))
        );
        assert_eq!(game.board().len(), 2);
    }
    assert!(game.has::<Variation>());
}

#[test]
fn a_variation_counts_down_the_lines_and_continues_the_clock_of_its_game() {
    let mut game = TestGame::new();
    let start = json!({"queue": "OOOO", "board": vec!["GGGG..GGGG"; 4]});
    let file = json!({"version": 2, "mode": "sprint", "goal": {"lines": 3},
        "players": [{"start": start, "inputs": [[5, "hard_drop"]]}]});
    game.review(&file.to_string());
    game.choose(&["review-every-move"]);
    game.tap(Enter);
    for left in [Some(1), None] {
        game.wait(2000);
        let before = game.now();
        game.try_move(&[]);
        let position = game.get::<Variation>().decision().unwrap().position;
        assert_eq!(position.lines_left, left);
        assert!(position.time > before);
    }
}

#[test]
fn against_the_bot_only_the_humans_mistakes_become_drills() {
    // Only the loser of this round makes mistakes. In a match against the bot, the human is listed first, so reversing
    // the players makes the bot the loser.
    for loser_is_the_bot in [true, false] {
        let mut file: Value = serde_json::from_str(&lost_round()).unwrap();
        if loser_is_the_bot {
            file["players"].as_array_mut().unwrap().reverse();
        }
        file["match"] = json!({"lineup": {"ladder": 1}, "target": 1, "wins": [0, 0]});
        let mut game = TestGame::new();
        game.open_file("round.json", &file.to_string());
        if loser_is_the_bot {
            game.tap(Tab);
        }
        game.settle();
        game.tap(KeyV);
        game.wait_for(|game| game.get::<Reviewing>().is_finished());
        game.settle();
        assert_eq!(
            game.get::<StoredTraining>().drills().is_empty(),
            loser_is_the_bot
        );
        assert_eq!(game.row_index("review-keep-drills"), None);
    }
}

#[test]
fn the_opponents_mistakes_do_not_become_drills() {
    let mut game = TestGame::new();
    game.trigger(open_review(&parse_replay(lost_round()).into(), 1).unwrap());
    game.settle();
    game.tap_each(&[Escape, Tab]);
    game.settle();
    game.tap(KeyV);
    game.wait_for(|game| game.get::<Reviewing>().is_finished());
    game.settle();
    assert!(!game.get::<Reviewing>().worst_mistakes(1).is_empty());
    assert!(game.get::<StoredTraining>().drills().is_empty());
}

#[test]
fn the_stack_height_chart_includes_the_garbage_that_rose_with_each_lock() {
    let mut game = TestGame::new();
    game.review(&lost_round());
    let samples = game.get::<Viewer>().samples(0).iter();
    let charted: Vec<_> = samples.map(|sample| sample.stack_height as i32).collect();
    let moments = game.get::<Reviewing>().moments().iter();
    let actual: Vec<_> = moments.map(|moment| moment.field.stack_height()).collect();
    assert_eq!(charted, actual);
}

#[test]
fn trying_a_move_leaves_the_saved_game_and_the_records_alone() {
    let mut game = TestGame::new();
    game.trigger(PlayMode(Mode::Sprint));
    game.wait_out_countdown();
    game.tap(Space);
    game.trigger(Leave);
    let saved = game.get::<SavedGames>()[SaveSlot::Solo].clone();
    game.review(ONE_MISTAKE);
    game.tap_each(&[Enter, Enter]);
    game.try_move(&[]);
    game.tap_each(&[Escape; 3]);
    assert_eq!(game.menu(), Menu::TITLE);
    assert!(saved.is_some() && game.get::<SavedGames>()[SaveSlot::Solo] == saved);
    assert!(game.records().games().is_empty());
}

#[test]
fn a_reason_leads_to_its_lesson_and_back() {
    let mut game = at_the_mistake();
    game.tap(KeyL);
    assert_eq!(game.get::<InLesson>().lesson.id, "flat");
    game.tap(Escape);
    game.choose(&["exercise-leave"]);
    assert_eq!(game.menu(), Menu::VIEWER);
    assert_eq!(game.player().pieces, 1);
}

#[test]
fn every_lesson_that_a_reason_names_exists() {
    let source = include_str!("../../../src/coach/judge/reason.rs");
    // In `reason.rs`, each lesson's id is a string literal that follows a comma.
    let named: Vec<_> = source
        .split(", \"")
        .skip(1)
        .filter_map(|rest| rest.split('"').next())
        .collect();
    assert!(named.contains(&Reason::BreaksCombo.lesson()));
    assert!(
        named.iter().all(|id| Lesson::named(id).is_some()),
        "{named:?}"
    );
}

#[test]
fn tab_switches_the_review_to_the_other_player() {
    let mut game = TestGame::new();
    game.open_file("round.json", &lost_round());
    game.tap(Tab);
    game.wait_for(|game| game.get::<Reviewing>().is_finished());
    let second = game.seat(1);
    assert_eq!(game.world().get(second), Some(&Side(0)));
    assert_eq!(game.get::<Viewer>().seat, 1);
    assert_eq!(game.get::<Reviewing>().moments().len(), 1);
}

#[test]
fn a_lost_round_is_tried_again_from_its_last_chance_under_the_same_garbage() {
    let mut game = TestGame::new();
    game.review(&lost_round());
    assert_eq!(game.title(), "Why the round was lost");
    assert_eq!(game.row_index("defeat-rescue"), Some(0));
    assert_eq!(game.get::<Reviewing>().rescue(), Some(3));
    game.tap(Enter);
    assert_eq!(game.caption(), "Survive 8 more pieces");
    game.try_move(&[]);
    assert_eq!(game.title(), "Attempt over");
    game.tap(KeyR);
    for _ in 0..8 {
        assert_eq!(game.title(), "");
        game.try_move(&[ArrowRight; 4]);
    }
    assert_eq!(game.title(), "You survived!");

    // Retry the reviewed game from its first piece, and repeat the original moves. The retry must receive the same
    // garbage rows as the original game.
    game.tap_each(&[Escape, Escape]);
    game.seek(0);
    game.tap(Enter);
    for _ in 0..3 {
        game.try_move(&[]);
    }
    let review = game.get::<Reviewing>();
    assert_eq!(game.board(), review.moments()[2].field.to_rows());
    let decision = game.get::<Variation>().decision().unwrap();
    assert_eq!(decision.position.field.to_rows(), game.board());
}

#[test]
fn a_review_works_with_a_gamepad_and_in_chinese() {
    let mut game = TestGame::new();
    game.change_settings(|settings| settings.language = LanguageChoice::Chinese);
    game.open_file("game.json", ONE_MISTAKE);
    game.plug_in_gamepad();
    game.tap(GamepadButton::RightTrigger);
    game.wait_for(|game| game.get::<Reviewing>().is_finished());
    game.settle();
    assert_eq!(game.rows()[0].note, "在第 4 列留下了空洞");
    game.choose(&["review-every-move"]);
    game.tap_each(&[GamepadButton::LeftTrigger, GamepadButton::West]);
    assert!(game.has::<Variation>());
    assert_eq!(game.board(), ["....OO....", "....OO...."]);
}
