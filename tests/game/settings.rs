//! Tests changing the settings in the menus.

use bevy::prelude::KeyCode::*;
use minofall::internals::{
    GameState, HANDLING_MENU, KEYBOARD_MENU, LanguageChoice, Menu, Settings, Tryout,
};

use crate::harness::{MemoryStore, PositionBuilder, TestGame};

/// Pauses a game that has a T piece in play, and opens one of the settings pages. `menu` is the Fluent key of the row
/// that leads to that page.
fn paused_in(menu: &str) -> TestGame {
    let mut game = PositionBuilder::dealing("T").play();
    game.wait(10);
    game.tap(Escape);
    game.choose(&["title-settings", menu]);
    game
}

fn resume(game: &mut TestGame) {
    game.tap_each(&[Escape; 3]);
    assert_eq!(game.state(), GameState::Playing);
}

#[test]
fn handling_changed_in_a_pause_applies_at_once_and_is_recorded() {
    let mut game = paused_in("settings-handling");
    game.go_to("handling-das");
    game.tap_each(&[Digit8, Digit0]);
    game.go_to("handling-arr");
    game.tap_each(&[Backspace, Backspace]);
    resume(&mut game);
    game.press(ArrowLeft);
    game.wait(82);
    assert_eq!(game.column(), 0);
    assert_eq!(game.recording().play(), game.report());
}

#[test]
fn a_typed_number_replaces_the_one_that_was_there() {
    let mut game = paused_in("settings-handling");
    game.go_to("handling-das");
    game.tap_each(&[Digit3, Digit0, ArrowDown, ArrowUp, Digit1, Digit2, Digit0]);
    assert_eq!(game.settings().handling.das, 120);
}

#[test]
fn handling_is_tried_on_a_field_of_its_own() {
    let mut game = paused_in("settings-handling");
    let paused = game.snapshot();
    game.choose(&["handling-try"]);
    game.press(ArrowLeft);
    game.wait(400);
    game.tap(Space);
    game.release(ArrowLeft);
    let (field, _) = game.tryout();
    assert!(field.to_rows().iter().any(|row| !row.starts_with('.')));
    game.tap(Escape);
    assert!(!game.has::<Tryout>());
    assert_eq!(game.menu(), HANDLING_MENU);
    assert_eq!(game.snapshot(), paused);
}

#[test]
fn rebinding_adds_a_new_key_and_removes_a_key_that_is_already_bound() {
    let mut game = paused_in("settings-keyboard");
    for key in [KeyJ, KeyK, ArrowLeft] {
        game.choose(&["control-left"]);
        game.tap(key);
    }
    assert_eq!(game.row_named("control-left").value, "J  /  K");
    resume(&mut game);
    game.tap_each(&[KeyJ, KeyK, ArrowLeft]);
    assert_eq!(game.column(), 1);
}

#[test]
fn a_conflict_is_shown_on_both_rows_until_the_keys_are_reset() {
    let mut game = paused_in("settings-keyboard");
    game.change_settings(|settings| settings.language = LanguageChoice::English);
    game.settle();
    game.choose(&["control-hold"]);
    game.tap(KeyZ);
    let warnings = |game: &TestGame| -> Vec<_> {
        let rows = game.rows().iter().filter(|row| row.warns);
        rows.map(|row| row.note.clone()).collect()
    };
    assert_eq!(warnings(&game), ["Z is also Hold", "Z is also Rotate left"]);
    game.choose(&["keys-reset"]);
    assert_eq!(warnings(&game), [""; 0]);
}

#[test]
fn escape_cancels_a_rebinding() {
    let mut game = paused_in("settings-keyboard");
    game.choose(&["control-hold"]);
    game.tap_each(&[Escape, KeyQ]);
    assert_eq!(game.menu(), KEYBOARD_MENU);
    assert_eq!(game.settings().keys, Settings::default().keys);
}

#[test]
fn escape_pauses_even_when_pause_has_no_key() {
    let mut game = paused_in("settings-keyboard");
    game.go_to("control-pause");
    game.tap(Backspace);
    resume(&mut game);
    game.tap(KeyP);
    assert_eq!(game.state(), GameState::Playing);
    game.tap(Escape);
    assert_eq!(game.state(), GameState::Paused);
}

#[test]
fn a_reset_asks_first() {
    let mut game = TestGame::new();
    game.choose(&["title-settings", "settings-mute", "settings-reset"]);
    game.tap(Enter);
    assert!(game.settings().sound.muted);
    game.choose(&["settings-reset", "confirm-reset-yes"]);
    assert_eq!(game.menu(), Menu::SETTINGS);
    assert_eq!(game.settings(), &Settings::default());
}

#[test]
fn the_language_changes_at_once_and_is_there_at_the_next_start() {
    let store = MemoryStore::default();
    let mut game = TestGame::with_store(store.clone());
    game.choose(&["title-settings", "settings-language", "settings-language"]);
    assert_eq!(game.row_named("settings-language").value, "简体中文");
    game.close_window();
    assert_eq!(
        TestGame::with_store(store)
            .row_named("title-settings")
            .label,
        "设置"
    );
}
