//! Tests the way through the app: the title screen, the countdown, play, pause, the result and restarting.

use bevy::{input::keyboard::Key, prelude::KeyCode::*};
use minofall::internals::{
    Button, ClickRow, CurrentPage, DEVICES_MENU, GameState, HeldKeys, Intent, KeyLabels,
    MODES_MENU, Menu, Outcome, Panel, Setup, ShowDebug,
};

use crate::harness::{MILLISECOND, PositionBuilder, TestGame};

#[test]
fn enter_on_the_title_counts_down_to_a_game() {
    let mut game = TestGame::new();
    assert_eq!(game.menu(), Menu::TITLE);
    game.tap(Enter);
    assert_eq!(game.state(), GameState::Playing);
    assert_eq!(game.menu(), Menu::NONE);
    for count in [Some(3), Some(2), Some(1), None] {
        assert_eq!(game.countdown_number(), count);
        assert_eq!(game.now(), 0);
        game.wait(500);
    }
    assert_eq!(game.now(), 499);
}

#[test]
fn keys_move_nothing_in_the_countdown() {
    let mut game = TestGame::new();
    game.tap_each(&[Enter, ArrowLeft, KeyX, KeyC, Space]);
    game.wait_out_countdown();
    game.wait(1);
    assert_eq!(game.piece().x, 4);
    assert_eq!(game.piece().rotation, 0);
    assert_eq!(game.player().pieces, 0);
    assert_eq!(game.player().hold, None);
}

#[test]
fn a_direction_held_in_the_countdown_is_charged_at_the_start() {
    let mut game = TestGame::new();
    game.change_settings(|settings| settings.handling.arr = 0);
    game.tap(Enter);
    game.press(ArrowLeft);
    game.wait_out_countdown();
    game.wait(1);
    assert_eq!(game.column(), 0);
    assert_eq!(game.recording().play(), game.report());
}

#[test]
fn a_pause_stops_the_clock_and_either_key_resumes() {
    let mut game = PositionBuilder::dealing("T").play();
    for (pause, resume) in [(KeyP, KeyP), (Escape, Escape), (KeyP, Enter)] {
        game.tap(pause);
        assert_eq!(game.state(), GameState::Paused);
        assert_eq!(game.menu(), Menu::PAUSE);
        let paused = game.snapshot();
        game.tap_each(&[ArrowLeft, KeyX, KeyC, Space]);
        game.wait(5000);
        game.tap(resume);
        assert_eq!(game.snapshot(), paused);
        game.wait(10);
        assert_eq!(game.now(), paused.clock.now() + 10);
        assert_eq!(game.column(), 3);
        assert_eq!(game.player().pieces, 0);
    }
}

#[test]
fn a_key_before_the_pause_in_the_same_frame_counts_and_one_after_does_not() {
    let mut game = PositionBuilder::dealing("T").play();
    for key in [ArrowLeft, KeyP, Space] {
        game.send_tap(key);
    }
    game.frame(16 * MILLISECOND);
    assert_eq!(game.state(), GameState::Paused);
    assert_eq!(game.column(), 2);
    assert_eq!(game.player().pieces, 0);
}

#[test]
fn keys_that_changed_in_a_pause_change_at_the_resume() {
    let mut game = PositionBuilder::dealing("T").play();
    game.press(ArrowLeft);
    game.tap(KeyP);
    game.release(ArrowLeft);
    game.press(ArrowRight);
    game.tap(KeyP);
    game.wait(1000);
    assert_eq!(game.column(), 7);
    assert_eq!(game.recording().play(), game.report());
}

#[test]
fn losing_the_focus_releases_every_key_and_pauses() {
    let mut game = PositionBuilder::dealing("T").play();
    game.press(ArrowLeft);
    game.press(ArrowDown);
    game.lose_focus();
    assert_eq!(game.state(), GameState::Paused);
    assert!(game.component::<HeldKeys>().is_empty());
    game.tap(Enter);
    game.wait(500);
    assert_eq!(game.column(), 2);
    assert_eq!(game.row(), 18);
}

#[test]
fn a_countdown_can_be_paused() {
    let mut game = TestGame::new();
    game.tap(Enter);
    game.lose_focus();
    game.wait(5000);
    game.tap(Enter);
    assert_eq!(game.state(), GameState::Playing);
    assert_eq!(game.countdown_number(), Some(3));
}

#[test]
fn after_game_over_nothing_moves_or_scores() {
    let mut game = PositionBuilder::dealing("").play();
    game.press(ArrowDown);
    while game.state() == GameState::Playing {
        game.tap(Space);
    }
    let end = game.snapshot();
    game.tap_each(&[Space, ArrowLeft, KeyX, KeyC, KeyP]);
    game.wait(3000);
    assert_eq!(game.state(), GameState::Over);
    assert_eq!(game.player().state, Outcome::Lost);
    assert_eq!(game.snapshot(), end);
}

#[test]
fn keys_meant_for_the_last_piece_do_not_dismiss_the_result() {
    let mut game = PositionBuilder::dealing("").play();
    while game.state() == GameState::Playing {
        game.tap(Space);
    }
    game.tap_each(&[Enter, Escape, ArrowDown]);
    game.wait_for_result();
    assert_eq!(game.menu(), Menu::RESULT);
    assert_eq!(game.get::<CurrentPage>().focus, 0);
}

#[test]
fn the_result_has_charts_and_enter_plays_again() {
    let mut game = PositionBuilder::dealing("").play();
    game.top_out();
    game.tap(Tab);
    let charts = game
        .panel()
        .iter()
        .filter(|part| matches!(part, Panel::Chart(_)));
    assert_eq!(charts.count(), 2);
    game.tap(Enter);
    assert_eq!(game.state(), GameState::Playing);
    assert_eq!(game.board().len(), 0);
    assert_eq!(game.player().score, 0);
}

#[test]
fn restart_is_one_key_and_deals_new_pieces() {
    let mut game = PositionBuilder::dealing("").level(5).play();
    game.tap(Space);
    let before = game.get::<Setup>().clone();
    game.tap(KeyR);
    let after = game.get::<Setup>();
    assert_eq!(after.config, before.config);
    assert_eq!(game.board().len(), 0);
    assert_ne!(after.seed, before.seed);
    assert_eq!(game.countdown_number(), Some(1));
}

#[test]
fn a_game_that_ends_as_it_is_paused_shows_its_result() {
    let mut game = PositionBuilder::dealing("").play();
    for _ in 0..30 {
        game.send_tap(Space);
    }
    game.lose_focus();
    game.wait_for_result();
    assert_eq!(game.state(), GameState::Over);
    assert_eq!(game.menu(), Menu::RESULT);
}

#[test]
fn escape_goes_back_a_menu_at_a_time_and_restores_the_focus() {
    let mut game = TestGame::new();
    game.choose(&["title-settings", "settings-devices", "settings-pad"]);
    for (menu, row) in [
        (DEVICES_MENU, "settings-pad"),
        (Menu::SETTINGS, "settings-devices"),
        (Menu::TITLE, "title-settings"),
        (Menu::TITLE, "title-settings"),
    ] {
        game.tap(Escape);
        assert_eq!(game.menu(), menu);
        assert_eq!(Some(game.get::<CurrentPage>().focus), game.row_index(row));
    }
}

#[test]
fn a_click_on_a_row_chooses_it() {
    let mut game = TestGame::new();
    let modes = game.row_index("title-modes").unwrap();
    game.wait(500);
    game.trigger(ClickRow(modes, Some(Intent::Confirm)));
    assert_eq!(game.menu(), MODES_MENU);
}

#[test]
fn a_direction_held_in_a_menu_repeats() {
    let mut game = TestGame::new();
    game.choose(&["title-settings"]);
    game.press(ArrowDown);
    game.wait(300);
    assert_eq!(game.get::<CurrentPage>().focus, 1);
    game.wait(200);
    game.release(ArrowDown);
    game.wait(500);
    assert_eq!(game.get::<CurrentPage>().focus, 3);
}

#[test]
fn keys_are_bound_by_physical_position_and_labelled_by_the_keyboard_layout() {
    let mut game = PositionBuilder::dealing("T").play();
    game.send_key(KeyZ, true, |azerty| {
        azerty.logical_key = Key::Character("w".into());
    });
    game.frame(MILLISECOND);
    assert_eq!(game.piece().rotation, 3);
    assert_eq!(game.get::<KeyLabels>().label(Button::Key(KeyZ)), "W");
}

#[test]
fn the_keys_for_debugging_sound_and_fullscreen_work_in_a_game() {
    let mut game = PositionBuilder::dealing("T").play();
    game.tap_each(&[F1, KeyM, F11]);
    assert!(game.get::<ShowDebug>().0);
    assert!(game.settings().sound.muted && game.settings().display.fullscreen);
}

#[test]
fn a_game_that_is_asked_for_at_the_start_is_not_replaced_by_the_demo() {
    use bevy::prelude::{App, MinimalPlugins, NextState};
    use minofall::internals::{Launch, Live, PlayRequest, demo};

    let request = PlayRequest::read(|name| (name == "mode").then(|| "sprint".into())).unwrap();
    for is_demo_added_first in [true, false] {
        let mut app = App::new();
        app.add_plugins((
            MinimalPlugins,
            bevy::state::app::StatesPlugin,
            bevy::input::InputPlugin,
        ));
        if is_demo_added_first {
            app.add_plugins(demo::plugin);
        }
        minofall::internals::add_game(&mut app, Box::new(crate::harness::MemoryStore::default()));
        if !is_demo_added_first {
            app.add_plugins(demo::plugin);
        }
        app.insert_resource(NextState::Pending(GameState::Menu))
            .insert_resource(Launch::Play(request));
        for _ in 0..3 {
            app.update();
        }
        let mut live_games = app.world_mut().query::<&Live>();
        assert_eq!(live_games.iter(app.world()).count(), 1);
    }
}
