//! The analysis board: going through a game, and trying other moves.

use bevy::prelude::{GamepadButton, KeyCode::*};
use minofall::internals::{
    Block, Cell, Chip, GameState, Grade, InLesson, LanguageChoice, Leave, Lesson, Menu, Mode,
    Outline, Panel, Piece, PlayMode, Reason, Reviewing, SavedGames, Side, Slot, StoredTraining,
    Variation, Viewer, open_review,
};
use serde_json::{Value, json};

use super::{ONE_MISTAKE, lost_round};
use crate::harness::{TestGame, parse};

impl TestGame {
    /// Makes a move in a variation, and waits for its grade.
    pub fn try_move(&mut self, keys: &[bevy::prelude::KeyCode]) -> Grade {
        self.tap_each(keys);
        self.tap(Space);
        self.wait_for(|game| game.get::<Variation>().verdict.is_some());
        self.settle();
        self.get::<Variation>().verdict.as_ref().unwrap().grade()
    }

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

fn at_the_mistake() -> TestGame {
    let mut game = TestGame::new();
    game.review(ONE_MISTAKE);
    game.tap(Enter);
    assert_eq!((game.menu(), game.player().pieces), (Menu::VIEWER, 1));
    game
}

#[test]
fn it_shows_the_move_with_its_grade_and_the_bots_beside_it() {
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
    let (verdict, outline) = (
        &game.get::<Reviewing>().verdicts()[1],
        game.get::<Outline>(),
    );
    assert_eq!(outline.place, Some(verdict.played.placement));
    assert!(
        outline
            .plan
            .iter()
            .map(|it| it.0)
            .eq(verdict.best().placement.cells())
    );
}

#[test]
fn a_key_goes_through_the_bots_three_lines() {
    let mut game = at_the_mistake();
    let mut shown = Vec::new();
    for nth in [Some(0), Some(1), Some(2), None] {
        game.tap(KeyB);
        assert_eq!(game.chips(1).iter().position(|chip| chip.is_chosen), nth);
        let plan = game.get::<Outline>().plan.clone();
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
fn another_move_is_graded_at_once_and_the_game_is_there_to_come_back_to() {
    let mut game = at_the_mistake();
    let (best, before) = (game.get::<Reviewing>().verdicts()[1].best(), game.report());
    game.tap(Enter);
    assert_eq!(game.board(), ["....OO....", "....OO...."]);
    assert!(game.try_move(&[ArrowLeft]).is_mistake());
    assert!(game.caption().ends_with("covers a hole in column 4"));

    // The board is symmetrical, and so is the answer.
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
    assert_eq!(
        (game.state(), game.menu(), game.report()),
        (GameState::Watching, Menu::VIEWER, before)
    );
}

#[test]
fn an_invisible_stack_is_shown_and_no_timed_garbage_rises_in_a_try() {
    let mut game = TestGame::new();
    let rules = r#""invisible": true, "garbage_interval": 1000, "hold""#;
    game.review(&ONE_MISTAKE.replace(r#""hold""#, rules));
    for _ in ["the board", "the try"] {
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
fn a_try_counts_down_the_lines_and_keeps_the_time_of_its_game() {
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
fn against_the_bot_only_the_persons_mistakes_are_drills() {
    // The loser of the round makes the mistakes, and the person has the first seat.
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
fn the_opponents_mistakes_are_no_drills() {
    let mut game = TestGame::new();
    game.trigger(open_review(&parse(lost_round()).into(), 1).unwrap());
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
fn a_charts_stack_has_the_garbage_that_each_lock_let_in() {
    let mut game = TestGame::new();
    game.review(&lost_round());
    let samples = game.get::<Viewer>().samples(0).iter();
    let fields = game.get::<Reviewing>().moments().iter();
    assert_eq!(
        Vec::from_iter(samples.map(|it| it.stack_height as i32)),
        Vec::from_iter(fields.map(|it| it.field.stack_height()))
    );
}

#[test]
fn trying_a_move_leaves_the_saved_game_and_the_records_alone() {
    let mut game = TestGame::new();
    game.trigger(PlayMode(Mode::Sprint));
    game.wait_out_countdown();
    game.tap(Space);
    game.trigger(Leave);
    let saved = game.get::<SavedGames>()[Slot::Solo].clone();
    game.review(ONE_MISTAKE);
    game.tap_each(&[Enter, Enter]);
    game.try_move(&[]);
    game.tap_each(&[Escape; 3]);
    assert_eq!(game.menu(), Menu::TITLE);
    assert!(saved.is_some() && game.get::<SavedGames>()[Slot::Solo] == saved);
    assert!(game.records().games().is_empty());
}

#[test]
fn a_reason_leads_to_its_lesson_and_back() {
    let mut game = at_the_mistake();
    game.tap(KeyL);
    assert_eq!(game.get::<InLesson>().lesson.id, "flat");
    game.tap(Escape);
    game.choose(&["exercise-leave"]);
    assert_eq!((game.menu(), game.player().pieces), (Menu::VIEWER, 1));
}

#[test]
fn every_lesson_that_a_reason_names_exists() {
    let source = include_str!("../../../src/coach/judge/reason.rs");
    let named = Vec::from_iter(
        source
            .split(", \"")
            .skip(1)
            .filter_map(|it| it.split('"').next()),
    );
    assert!(named.contains(&Reason::BreaksCombo.lesson()));
    assert!(
        named.iter().all(|id| Lesson::named(id).is_some()),
        "{named:?}"
    );
}

#[test]
fn the_other_player_is_a_key_away() {
    let mut game = TestGame::new();
    game.open_file("round.json", &lost_round());
    game.tap(Tab);
    game.wait_for(|game| game.get::<Reviewing>().is_finished());
    let second = game.seat(1);
    assert_eq!(game.world().get(second), Some(&Side(0)));
    assert_eq!(
        (
            game.get::<Viewer>().seat,
            game.get::<Reviewing>().moments().len()
        ),
        (1, 1)
    );
}

#[test]
fn a_lost_round_is_tried_again_from_its_last_chance_under_the_same_garbage() {
    let mut game = TestGame::new();
    game.review(&lost_round());
    assert_eq!(
        (game.title(), game.row_index("defeat-rescue")),
        ("Why it was lost", Some(0))
    );
    assert_eq!(game.get::<Reviewing>().rescue(), Some(3));
    game.tap(Enter);
    assert_eq!(game.caption(), "Survive 8 more pieces");
    game.try_move(&[]);
    assert_eq!(game.title(), "This try is over");
    game.tap(KeyR);
    for _ in 0..8 {
        assert_eq!(game.title(), "");
        game.try_move(&[ArrowRight; 4]);
    }
    assert_eq!(game.title(), "Saved!");

    // From the first piece, the same keys meet the same rows.
    game.tap_each(&[Escape, Escape]);
    game.seek(0);
    game.tap(Enter);
    (0..3).for_each(|_| _ = game.try_move(&[]));
    let review = game.get::<Reviewing>();
    assert_eq!(game.board(), review.moments()[2].field.to_rows());
    let decision = game.get::<Variation>().decision().unwrap();
    assert_eq!(decision.position.field.to_rows(), game.board());
}

#[test]
fn the_whole_way_can_be_gone_by_pad_and_in_chinese() {
    let mut game = TestGame::new();
    game.change_settings(|settings| settings.language = LanguageChoice::Chinese);
    game.open_file("game.json", ONE_MISTAKE);
    game.plug_in_pad();
    game.tap(GamepadButton::RightTrigger);
    game.wait_for(|game| game.get::<Reviewing>().is_finished());
    game.settle();
    assert_eq!(game.rows()[0].note, "在第 4 列留下了空洞");
    game.choose(&["review-every-move"]);
    game.tap_each(&[GamepadButton::LeftTrigger, GamepadButton::West]);
    assert!(game.has::<Variation>());
    assert_eq!(game.board(), ["....OO....", "....OO...."]);
}
