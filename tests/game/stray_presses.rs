//! Tests that one accidental key press or tap never loses a game.

use bevy::prelude::KeyCode::*;
use minofall::internals::{
    CUSTOM_MENU, ClickPrompt, ClickRow, Confirm, GameState, Intent, LADDER_MENU, Launch, Menu,
    Phrase, PlayRequest, Preparing, Preset, QueueCommand, SaveSlot, SavedGames, TakeOver, Watch,
};

use crate::harness::{TestGame, fixture};

fn long_game(mode: &str) -> TestGame {
    let mut game = TestGame::new();
    game.start(mode);
    game.place_pieces(20);
    game
}

fn with_a_long_save() -> TestGame {
    let mut game = long_game("marathon");
    game.tap(Escape);
    game.choose(&["pause-leave"]);
    game.settle();
    game
}

/// Asserts that a confirmation is open, and that one more press of Enter cancels it and keeps the saved game.
fn assert_asks_and_keeps_the_save(game: &mut TestGame) {
    assert_eq!(game.menu(), Menu::CONFIRM);
    game.tap(Enter);
    game.settle();
    assert!(game.get::<SavedGames>()[SaveSlot::Solo].is_some());
    assert!(game.records().games().is_empty());
}

#[test]
fn restart_asks_first_in_a_long_marathon_and_pressing_it_twice_changes_nothing() {
    let mut game = long_game("marathon");
    game.tap_each(&[KeyR, KeyR, Enter, Enter]);
    assert_eq!(game.state(), GameState::Playing);
    assert_eq!(game.player().pieces, 20);
    game.tap(KeyR);
    game.answer_yes();
    assert_eq!(game.state(), GameState::Playing);
    assert_eq!(game.player().pieces, 0);
    assert_eq!(game.records().games()[0].result.pieces, 20);
}

#[test]
fn a_sprint_restarts_with_one_key() {
    let mut game = long_game("sprint");
    game.tap(KeyR);
    assert_eq!(game.state(), GameState::Playing);
    assert_eq!(game.player().pieces, 0);
}

#[test]
fn play_on_the_title_asks_before_it_ends_the_saved_game() {
    let mut game = with_a_long_save();
    game.choose(&["title-play"]);
    assert_asks_and_keeps_the_save(&mut game);
    game.choose(&["title-play"]);
    game.answer_yes();
    game.settle();
    assert_eq!(game.state(), GameState::Playing);
    assert_eq!(game.records().games().len(), 1);
}

#[test]
fn taking_over_a_replay_asks_before_it_ends_the_saved_game() {
    let mut game = with_a_long_save();
    game.open_file("game.json", &fixture("replays/marathon.json"));
    game.tap(KeyT);
    assert_asks_and_keeps_the_save(&mut game);
    assert_eq!(game.menu(), Menu::VIEWER);
}

#[test]
fn a_link_asks_before_it_ends_the_saved_game() {
    let mut game = with_a_long_save();
    let request = PlayRequest::read(|name| (name == "mode").then(|| "dig".into())).unwrap();
    game.world().insert_resource(Launch::Link(request));
    game.settle();
    assert_asks_and_keeps_the_save(&mut game);
}

#[test]
fn a_confirmation_ignores_a_tap_that_was_meant_for_the_screen_before() {
    let mut game = long_game("marathon");
    game.tap(KeyR);
    game.trigger(ClickRow(1, Some(Intent::Confirm)));
    assert_eq!(game.menu(), Menu::CONFIRM);
    game.wait(600);
    game.trigger(ClickRow(1, Some(Intent::Confirm)));
    assert_eq!(game.menu(), Menu::NONE);
    assert_eq!(game.player().pieces, 0);
}

#[test]
fn the_result_waits_until_the_keys_for_the_piece_have_stopped_and_ignores_a_late_tap() {
    let mut game = TestGame::new();
    game.start("marathon");
    while game.state() == GameState::Playing {
        game.tap(Space);
    }
    for _ in 0..10 {
        game.wait(300);
        game.tap(Space);
        assert_eq!(game.menu(), Menu::NONE);
    }
    game.wait_for(|game| game.menu() == Menu::RESULT);
    game.trigger(ClickPrompt(Intent::Back));
    assert_eq!(game.menu(), Menu::RESULT);
}

#[test]
fn the_browsers_back_closes_a_menu_and_pauses_a_game() {
    let mut game = TestGame::new();
    game.choose(&["title-settings"]);
    game.tap(BrowserBack);
    assert_eq!(game.menu(), Menu::TITLE);
    game.start("marathon");
    game.tap(BrowserBack);
    assert_eq!(game.menu(), Menu::PAUSE);
}

#[test]
fn another_rule_set_asks_only_if_it_would_wipe_the_players_own_rules() {
    let mut game = TestGame::new();
    game.choose(&["title-modes", "mode-custom", "rule-base"]);
    assert_eq!(game.settings().custom.rules.base, Preset::ALL[1]);
    game.change_settings(|settings| settings.custom.rules.previews = 3);
    let own = game.settings().custom.rules;
    game.tap_each(&[ArrowLeft, Enter]);
    assert_eq!(game.menu(), CUSTOM_MENU);
    assert_eq!(game.settings().custom.rules, own);
    game.tap(ArrowLeft);
    game.answer_yes();
    assert_eq!(game.settings().custom.rules, Preset::ALL[0].rules());
}

#[test]
fn a_confirmation_closes_with_the_replay_that_it_was_about() {
    let mut game = TestGame::new();
    let replay = fixture("replays/dig.json");
    game.open_file("first.json", &replay);
    game.trigger(Confirm::new(
        "confirm-save",
        Phrase::new("confirm-quit-text"),
        TakeOver,
    ));
    assert_eq!(game.menu(), Menu::CONFIRM);
    game.open_file("second.json", &replay);
    assert_eq!(game.menu(), Menu::VIEWER);
}

#[test]
fn a_long_replay_that_is_dropped_on_a_game_shows_its_progress_and_can_be_cancelled() {
    let mut game = TestGame::new();
    game.start("marathon");
    let day = serde_json::json!({"version": 2, "mode": "zen", "end": 86_000_000, "players": [{}]});
    game.trigger(Watch::new(crate::harness::parse_replay(day)));
    assert_eq!(game.menu(), Menu::PREPARING);
    game.tap(Escape);
    assert_eq!(game.menu(), Menu::TITLE);
    assert!(!game.has::<Preparing>());
}

#[test]
fn two_clicks_that_come_in_one_frame_open_only_one_page() {
    let mut game = TestGame::new();
    game.choose(&["title-modes"]);
    game.wait(500);
    let ladder = game.row_index("versus-ladder").unwrap();
    for row in [ladder, 0] {
        let click = ClickRow(row, Some(Intent::Confirm));
        game.world().trigger(QueueCommand::new(click));
    }
    game.settle();
    assert_eq!(game.menu(), LADDER_MENU);
}
