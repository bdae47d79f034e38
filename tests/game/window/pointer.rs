//! Tapping, dragging and scrolling what is on the screen.

use bevy::prelude::*;
use minofall::internals::{
    CurrentPage, Device, GameState, Menu, PanelIsCut, Stage, Tryout, Viewer,
};

use super::tour::veteran_store;
use crate::harness::{MemoryStore, TestGame, fixture};

const PORTRAIT: UVec2 = UVec2::new(390, 844);
const LANDSCAPE: UVec2 = UVec2::new(844, 390);

fn in_window(size: UVec2) -> TestGame {
    let mut game = TestGame::in_view(veteran_store(), false);
    game.resize(size);
    game
}

impl TestGame {
    fn is_in_view(&mut self, key: &str) -> bool {
        self.find(key)
            .is_some_and(|words| words.seen() == words.ink)
    }

    fn tap_on(&mut self, keys: &[&str]) {
        for key in keys {
            assert!(self.is_in_view(key), "{key}");
            let at = self.find(key).unwrap().ink.center();
            self.trace(&[at]);
            self.wait(200);
        }
    }
}

#[test]
fn a_finger_alone_starts_pauses_and_leaves_a_game() {
    let mut game = in_window(PORTRAIT);
    game.tap_on(&["title-modes", "mode-sprint", "start"]);
    assert_eq!(game.state(), GameState::Playing);
    let pause = game.get::<Stage>().pause.center();
    game.trace(&[pause]);
    game.tap_on(&["pause-leave"]);
    assert_eq!(game.menu(), Menu::Title);
}

#[test]
fn a_drag_scrolls_a_list_and_presses_nothing() {
    let mut game = in_window(LANDSCAPE);
    game.choose(&["title-settings"]);
    game.lay_out();
    assert!(!game.is_in_view("settings-data"));
    let from = game.find("settings-look").unwrap().ink.center();
    game.trace(&[0.0, 50.0, 150.0, 420.0].map(|up| from - Vec2::Y * up));
    assert_eq!(game.menu(), Menu::Settings);
    game.tap_on(&["settings-data"]);
    assert_eq!(game.menu(), Menu::Data);
}

#[test]
fn the_focus_stays_in_view() {
    let mut game = in_window(LANDSCAPE);
    game.choose(&["title-settings"]);
    game.go_to("settings-reset");
    game.lay_out();
    assert!(game.is_in_view("settings-reset") && !game.is_in_view("settings-handling"));
}

#[test]
fn a_key_shows_the_rest_of_a_cut_panel_and_then_its_top_again() {
    let mut game = in_window(LANDSCAPE);
    game.start("marathon");
    game.top_out();
    game.tap(KeyCode::Tab);
    game.lay_out();
    assert!(game.is_in_view("prompt-more") && !game.is_in_view("chart-height"));
    let seen = [(); 4].map(|()| {
        game.tap(KeyCode::Space);
        game.lay_out();
        game.is_in_view("chart-height")
    });
    assert!(
        seen.windows(2).any(|pair| pair == [true, false]),
        "{seen:?}"
    );

    game.resize(UVec2::new(1280, 900));
    assert!(!game.get::<PanelIsCut>().0 && game.find("prompt-more").is_none());
}

#[test]
fn the_timeline_follows_a_drag() {
    let mut game = in_window(PORTRAIT);
    game.open_file("game.json", &fixture("replays/nes.json"));
    game.tap(KeyCode::Space);
    game.lay_out();
    for (path, share) in [([0.1, 0.5, 0.75], 0.75), ([0.75, 0.3, -0.2], 0.0)] {
        // The first touch turns the keys at the foot into buttons, and so moves it.
        let bar = game.get::<Stage>().timeline.unwrap();
        let at = |share: f32| Vec2::new(bar.min.x + bar.width() * share, bar.center().y);
        game.trace(&path.map(at));
        let reached = game.now() as f32 / game.get::<Viewer>().duration() as f32;
        assert!((reached - share).abs() < 0.01, "{reached} is not {share}");
    }
}

#[test]
fn a_tap_on_the_sidebars_chart_or_on_a_move_turns_the_board_to_it() {
    let mut game = on_a_phone(PORTRAIT);
    game.review(crate::coach::ONE_MISTAKE);
    game.tap(KeyCode::Escape);
    game.world().insert_resource(Device::Touch);
    game.lay_out();
    let (title, side) = (
        game.find("review-graph").unwrap().ink,
        game.get::<Stage>().sidebar.unwrap(),
    );
    game.trace(&[Vec2::new(side.max.x - 50.0, title.max.y + 40.0)]);
    assert_eq!(game.player().pieces, 1);
    game.trace(&[Vec2::new(side.min.x + 50.0, title.min.y - 30.0)]);
    assert_eq!(game.player().pieces, 0);
}

#[test]
fn a_stroke_paints_the_cells_that_it_crosses() {
    let mut game = in_window(PORTRAIT);
    game.tap_on(&["coach-title", "coach-practice"]);
    game.tap_on(&["practice-edit"]);
    game.lay_out();
    let field = game.get::<Stage>().seats[0].field;
    let cell = field.width() / 10.0;
    let in_column = |x: f32| Vec2::new(field.min.x + (x + 0.5) * cell, field.max.y - cell / 2.0);
    game.trace(&[0.0, 1.0, 3.0].map(in_column));
    assert_eq!(game.board(), ["GGGG......"]);
}

fn on_a_phone(size: UVec2) -> TestGame {
    let mut game = in_window(size);
    game.world().insert_resource(Device::Touch);
    game.lay_out();
    game
}

#[test]
fn a_second_tap_on_back_in_the_paused_settings_does_nothing_to_the_game() {
    let mut game = on_a_phone(PORTRAIT);
    game.start("marathon");
    game.stack(3);
    game.tap(KeyCode::Escape);
    game.choose(&["title-settings"]);
    game.world().insert_resource(Device::Touch);
    game.lay_out();
    let back = game.find("prompt-back").unwrap().ink.center();
    game.trace(&[back]);
    game.trace(&[back - Vec2::X * 20.0]);
    assert_eq!(game.player().pieces, 3);
}

#[test]
fn a_tap_on_a_settings_label_shows_its_help_and_one_on_its_value_changes_it() {
    let mut game = on_a_phone(PORTRAIT);
    game.tap_on(&["title-settings", "settings-look", "look-patterns"]);
    assert!(game.is_in_view("help-patterns") && !game.settings().display.patterns);
    game.tap_on(&["off"]);
    assert!(game.settings().display.patterns || game.settings().display.high_contrast);
}

#[test]
fn a_sideways_swipe_opens_no_row() {
    let mut game = on_a_phone(PORTRAIT);
    let from = game.find("title-modes").unwrap().ink.center();
    game.trace(&[0.0, 40.0, 120.0].map(|right| from + Vec2::X * right));
    assert_eq!(game.menu(), Menu::Title);
}

#[test]
fn the_text_size_row_stays_under_the_finger() {
    let mut game = on_a_phone(PORTRAIT);
    game.tap_on(&["title-settings", "settings-look"]);
    let ink = |game: &mut TestGame, key| game.find(key).unwrap().ink;
    let (row, sample) = (ink(&mut game, "look-scale"), ink(&mut game, "look-sample"));
    for _ in 0..3 {
        game.trace(&[Vec2::new(PORTRAIT.x as f32 - 40.0, row.center().y)]);
    }
    assert_eq!(game.settings().display.ui_scale, 130);
    assert_eq!(ink(&mut game, "look-scale"), row);
    assert!(ink(&mut game, "look-sample").width() > sample.width() * 1.2);
}

#[test]
fn the_first_touch_lands_on_the_row_that_it_was_aimed_at() {
    let mut game = in_window(PORTRAIT);
    game.choose(&["title-settings"]);
    game.tap(KeyCode::Escape);
    game.wait(200);
    game.lay_out();
    let row = game.find("title-records").unwrap().ink;
    game.trace(&[Vec2::new(row.center().x, row.max.y + 10.0); 6]);
    assert_eq!(
        (game.menu(), *game.get::<Device>()),
        (Menu::Records, Device::Touch)
    );
}

#[test]
fn handling_is_tried_with_gestures_and_with_buttons() {
    let mut game = on_a_phone(PORTRAIT);
    game.tap_on(&["title-settings", "settings-handling", "handling-try"]);
    let piece = |game: &TestGame| game.tryout().1.unwrap();
    let (before, from) = (piece(&game), Vec2::new(100.0, 500.0));
    game.trace(&[0.0, 35.0, 70.0].map(|right| from + Vec2::X * right));
    assert_eq!(piece(&game).x, before.x + 2);
    game.tap_on(&["touch-drop"]);
    assert!(game.tryout().0.stack_height() > 0);
    game.tap_on(&["handling-stop"]);
    assert!(!game.has::<Tryout>() && !game.get::<CurrentPage>().page.rows.is_empty());
}

#[test]
fn in_versus_the_whole_left_half_of_the_screen_turns_left() {
    let mut game = on_a_phone(LANDSCAPE);
    game.choose(&["title-modes", "versus-ladder", "start"]);
    game.wait_out_countdown();
    game.lay_out();
    game.trace(&[Vec2::new(400.0, 200.0)]);
    assert_eq!(game.piece().rotation, 3);
}

#[test]
fn the_first_games_guide_teaches_only_what_the_rules_have() {
    for (mode, has_them) in [("marathon", true), ("nes", false)] {
        let mut game = TestGame::in_view(MemoryStore::default(), false);
        game.resize(PORTRAIT);
        game.start(mode);
        game.world().insert_resource(Device::Touch);
        game.lay_out();
        assert!(game.is_in_view("guide-drag"));
        for gesture in ["guide-flick", "guide-swipe-up"] {
            assert_eq!(game.is_in_view(gesture), has_them, "{mode}");
        }
    }
}

#[test]
fn the_names_change_sides_with_the_fields() {
    let mut game = in_window(UVec2::new(1280, 720));
    game.open_file("round.json", &crate::coach::lost_round());
    game.tap(KeyCode::Space);
    for is_first_at_the_left in [true, false] {
        game.lay_out();
        let words = game.words();
        let x = |name| words.iter().find(|it| it.text == name).unwrap().ink.min.x;
        assert_eq!(x("Player 1") < x("Player 2"), is_first_at_the_left);
        game.tap(KeyCode::Tab);
    }
}
