//! Tests the lessons and the glossary.

use bevy::prelude::{GamepadButton::*, KeyCode::*};
use minofall::internals::{
    BeginLesson, Cell, ClickPrompt, ClickRow, CurrentPage, Device, Ending, FieldOverlay, InLesson,
    Intent, Language, LanguageChoice, Lesson, Menu, Miss, Opener, Panel,
};

use crate::harness::{MILLISECOND, MemoryStore, TestGame, fixture};

fn lesson(id: &str) -> &'static Lesson {
    Lesson::named(id).unwrap()
}

fn in_lesson(id: &str) -> TestGame {
    let mut game = TestGame::new();
    game.trigger(BeginLesson(lesson(id)));
    game.settle();
    game
}

#[test]
fn every_lesson_is_solved_by_its_solution_and_leads_to_the_next() {
    for language in [LanguageChoice::English, LanguageChoice::Chinese] {
        let mut game = TestGame::new();
        game.change_settings(|settings| settings.language = language);
        game.settle();
        game.choose(&["lessons-offer"]);
        for lesson in Lesson::all() {
            for step in 0..lesson.steps.len() {
                let current = game.get::<InLesson>();
                assert_eq!(current.lesson.id, lesson.id);
                assert_eq!(current.step, step);
                game.solve();
                assert_eq!(
                    game.challenge().ending,
                    Some(Ending::Solved),
                    "{} {step}",
                    lesson.id
                );
                game.wait_out_ending();
            }
            assert_eq!(game.learning().stars(lesson), 3);
            game.tap(Enter);
        }
        assert!(game.learning().next_lesson().is_none());
    }
}

#[test]
fn the_title_offers_the_lessons_only_until_a_lesson_or_a_game_is_played() {
    let ways_to_begin: [fn(&mut TestGame); 2] = [
        |game| game.choose(&["lessons-offer"]),
        |game| {
            game.start("marathon");
            game.top_out();
        },
    ];
    for begin in ways_to_begin {
        let store = MemoryStore::default();
        let mut game = TestGame::with_store(store.clone());
        assert!(game.row_index("lessons-offer").is_some());
        begin(&mut game);
        game.close_window();
        assert_eq!(TestGame::with_store(store).row_index("lessons-offer"), None);
    }
}

#[test]
fn a_miss_is_named_and_costs_a_star_which_a_clean_run_wins_back() {
    let mut game = in_lesson("quad");
    game.tap(Space);
    game.wait_out_ending();
    assert_eq!(game.title(), game.text("miss-no-pieces"));
    game.tap(Enter);
    for stars in [2, 3] {
        for _ in 0..2 {
            game.solve();
            game.wait_out_ending();
        }
        assert_eq!(game.learning().stars(lesson("quad")), stars);
        game.choose(&["lessons-again"]);
    }
}

#[test]
fn each_way_to_go_wrong_has_its_own_ending() {
    for (id, keys, miss) in [
        ("move", &[Space][..], Miss::WrongPlace),
        ("flat", &[ArrowRight, ArrowRight, Space], Miss::Hole),
        ("cancel", &[Space], Miss::Garbage),
        (
            "finesse",
            &[ArrowLeft, ArrowLeft, ArrowLeft, ArrowLeft, Space],
            Miss::Presses,
        ),
    ] {
        let mut game = in_lesson(id);
        game.tap_each(keys);
        assert_eq!(game.challenge().ending, Some(Ending::Missed(miss)), "{id}");
    }
}

#[test]
fn show_me_plays_the_solution_and_hands_the_task_back() {
    let mut game = in_lesson("t-slot");
    let board = game.board();
    game.change_settings(|settings| settings.handling.sdf = 0);
    game.tap(KeyH);
    while game.challenge().ending.is_none() {
        game.tap(Space);
        game.frame(200 * MILLISECOND);
    }
    assert_eq!(game.challenge().ending, Some(Ending::Solved));
    game.wait_out_ending();
    assert_eq!(game.board(), board);
    assert_eq!(game.get::<InLesson>().step, 0);
    game.tap(Space);
    assert_eq!(game.challenge().current_task().pieces_left(), 1);
}

#[test]
fn the_queue_ends_with_the_task_and_the_held_piece_comes_last() {
    let mut game = in_lesson("skim");
    assert_eq!(game.player().next, "I");
    game.tap_each(&[KeyC, Space]);
    assert_eq!(game.piece().piece.letter(), 'T');
    assert_eq!(game.player().hold, None);
    assert_eq!(&*game.player().next, "");
    game.tap(KeyC);
    assert_eq!(game.piece().piece.letter(), 'T');
}

#[test]
fn an_attack_cancels_the_garbage_that_a_task_starts_with() {
    let mut game = in_lesson("survive");
    assert_eq!(game.on_screen().players[0].garbage.incoming(), 6);
    game.solve();
    assert_eq!(game.on_screen().players[0].garbage.incoming(), 2);
}

#[test]
fn a_lesson_shows_an_outline_and_can_be_solved_with_a_gamepad() {
    let mut game = TestGame::new();
    game.plug_in_gamepad();
    game.tap_each(&[DPadDown, South]);
    assert!(
        game.get::<FieldOverlay>()
            .plan
            .contains(&((0, 0), Cell::Marked))
    );
    game.tap_each(&[DPadLeft, DPadLeft, DPadLeft, DPadLeft, DPadUp]);
    assert_eq!(game.challenge().ending, Some(Ending::Solved));
}

#[test]
fn each_glossary_term_has_an_animated_board_that_comes_to_rest() {
    let mut game = TestGame::new();
    game.choose(&["coach-title", "glossary-title"]);
    let board_after = |game: &mut TestGame, frames| {
        for _ in 0..frames {
            game.frame(250 * MILLISECOND);
        }
        game.get::<CurrentPage>().page.boards()[0].clone()
    };
    for index in 0..game.rows().len() {
        game.go_to_row(index);
        assert_ne!(
            board_after(&mut game, 1),
            board_after(&mut game, 6),
            "{}",
            game.rows()[index].label
        );
    }
    assert_eq!(board_after(&mut game, 60), board_after(&mut game, 5));
    game.tap(Enter);
    assert_eq!(game.menu(), Menu::NONE);
    assert_eq!(&*game.get::<InLesson>().lesson.id, "finesse");
}

#[test]
fn every_opener_has_a_description_in_both_languages() {
    for language in Language::ALL {
        for opener in Opener::all() {
            let definition = format!("\nopener-{}-about =", opener.id);
            assert!(language.source().contains(&definition));
        }
    }
}

#[test]
fn the_fixture_opens_and_a_backup_carries_it() {
    let game = TestGame::with_store(MemoryStore::with_file(
        "learning.json",
        fixture("learning.json"),
    ));
    assert_eq!(game.notices(), [""; 0]);
    let learning = game.learning();
    assert_eq!(learning.stars(lesson("move")), 3);
    assert_eq!(learning.rating(), 851);
    assert_eq!(learning.best_streak("puzzles"), 4);
    let tki = Opener::named("tki").unwrap();
    assert_eq!(learning.recall(tki).unwrap().level, 4);
    let mut other = TestGame::new();
    let backup =
        serde_json::json!({"version": 1, "files": {"learning.json": fixture("learning.json")}});
    other.open_file("backup.json", &backup.to_string());
    other.answer_yes();
    assert_eq!(other.learning(), learning);
}

#[test]
fn tapping_a_glossary_term_shows_its_meaning_before_opening_its_lesson() {
    let mut game = TestGame::new();
    game.choose(&["coach-title", "glossary-title"]);
    game.world().insert_resource(Device::Touch);
    game.wait(500);
    game.trigger(ClickRow(2, Some(Intent::Confirm)));
    assert_eq!(
        game.panel().last(),
        Some(&Panel::Text(game.text("term-hold-means")))
    );
    game.trigger(ClickPrompt(Intent::TakeOver));
    assert_eq!(game.get::<InLesson>().lesson.id, "hold");
}
