//! Tests tapping, dragging and scrolling in the window.

use bevy::prelude::*;
use minofall::internals::{
    BeginLesson, CurrentPage, DATA_MENU, Device, GameState, LADDER_MENU, Lesson, Lineup, MAX_SEED,
    MODES_MENU, Match, Menu, Notices, PanelOverflows, Phrase, RECORDS_MENU, Stage, Tryout, Viewer,
};

use super::tour::experienced_player_store;
use crate::harness::{MemoryStore, TestGame, fixture};

const PORTRAIT: UVec2 = UVec2::new(390, 844);
const LANDSCAPE: UVec2 = UVec2::new(844, 390);

fn in_window(size: UVec2) -> TestGame {
    let mut game = TestGame::with_view(experienced_player_store());
    game.resize(size);
    game.wait_for_page();
    game
}

impl TestGame {
    /// Waits half a second, as a player would, because a page ignores taps just after it appears.
    fn wait_for_page(&mut self) {
        self.wait(500);
        self.lay_out();
    }

    fn centre_of(&mut self, key: &str) -> Vec2 {
        self.find(key).expect(key).bounds.center()
    }

    /// Returns whether the text with this Fluent key is on screen, with no part clipped.
    fn is_in_view(&mut self, key: &str) -> bool {
        self.find(key)
            .is_some_and(|label| label.visible_area() == label.bounds)
    }

    /// Taps the text of each Fluent key in turn, and waits for the next page after each tap.
    fn tap_on(&mut self, keys: &[&str]) {
        for key in keys {
            assert!(self.is_in_view(key), "{key}");
            let at = self.centre_of(key);
            self.drag_finger(&[at]);
            self.wait_for_page();
        }
    }
}

#[test]
fn a_finger_alone_starts_pauses_and_leaves_a_game() {
    let mut game = in_window(PORTRAIT);
    game.tap_on(&["title-modes", "mode-sprint", "start"]);
    assert_eq!(game.state(), GameState::Playing);
    let pause = game.get::<Stage>().pause.center();
    game.drag_finger(&[pause]);
    game.wait_for_page();
    game.tap_on(&["pause-leave"]);
    assert_eq!(game.menu(), Menu::TITLE);
}

#[test]
fn a_drag_scrolls_a_list_and_presses_nothing() {
    let mut game = in_window(LANDSCAPE);
    game.choose(&["title-settings"]);
    game.wait_for_page();
    assert!(!game.is_in_view("settings-data"));
    let from = game.find("settings-look").unwrap().bounds.center();
    game.drag_finger(&[0.0, 50.0, 150.0, 420.0].map(|up| from - Vec2::Y * up));
    assert_eq!(game.menu(), Menu::SETTINGS);
    game.tap_on(&["settings-data"]);
    assert_eq!(game.menu(), DATA_MENU);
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
fn space_scrolls_through_a_panel_that_is_too_tall_and_then_returns_to_its_top() {
    let mut game = in_window(LANDSCAPE);
    game.start("marathon");
    game.top_out();
    game.tap(KeyCode::Tab);
    game.lay_out();
    assert!(game.is_in_view("prompt-more") && !game.is_in_view("chart-height"));
    let mut seen = Vec::new();
    for _ in 0..4 {
        game.tap(KeyCode::Space);
        game.lay_out();
        seen.push(game.is_in_view("chart-height"));
    }
    assert!(
        seen.windows(2).any(|pair| pair == [true, false]),
        "{seen:?}"
    );

    game.resize(UVec2::new(1280, 900));
    assert!(!game.get::<PanelOverflows>().0 && game.find("prompt-more").is_none());
}

#[test]
fn the_timeline_follows_a_drag() {
    let mut game = in_window(PORTRAIT);
    game.open_file("game.json", &fixture("replays/nes.json"));
    game.tap(KeyCode::Space);
    game.lay_out();
    for (path, share) in [([0.1, 0.5, 0.75], 0.75), ([0.75, 0.3, -0.2], 0.0)] {
        // The first touch replaces the key prompts at the bottom of the screen with buttons. That moves the replay's
        // timeline, so the timeline's position is read again for each drag.
        let bar = game.get::<Stage>().timeline.unwrap();
        let at = |share: f32| Vec2::new(bar.min.x + bar.width() * share, bar.center().y);
        game.drag_finger(&path.map(at));
        let reached = game.now() as f32 / game.get::<Viewer>().duration() as f32;
        assert!((reached - share).abs() < 0.01, "{reached} is not {share}");
    }
}

#[test]
fn a_tap_on_the_sidebars_chart_or_on_a_move_seeks_to_that_move() {
    let mut game = on_a_phone(PORTRAIT);
    game.review(crate::coach::ONE_MISTAKE);
    game.tap(KeyCode::Escape);
    game.world().insert_resource(Device::Touch);
    game.wait_for_page();
    let title = game.find("review-graph").unwrap().bounds;
    let side = game.get::<Stage>().sidebar.unwrap();
    game.drag_finger(&[Vec2::new(side.max.x - 50.0, title.max.y + 40.0)]);
    assert_eq!(game.player().pieces, 1);
    game.drag_finger(&[Vec2::new(side.min.x + 50.0, title.min.y - 30.0)]);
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
    game.drag_finger(&[0.0, 1.0, 3.0].map(in_column));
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
    game.place_pieces(3);
    game.tap(KeyCode::Escape);
    game.choose(&["title-settings"]);
    game.world().insert_resource(Device::Touch);
    game.wait_for_page();
    let back = game.find("prompt-back").unwrap().bounds.center();
    game.drag_finger(&[back]);
    game.drag_finger(&[back - Vec2::X * 20.0]);
    assert_eq!(game.player().pieces, 3);
}

#[test]
fn a_tap_on_a_settings_label_shows_its_help_and_a_tap_on_its_value_changes_it() {
    let mut game = on_a_phone(PORTRAIT);
    game.tap_on(&["title-settings", "settings-look", "look-patterns"]);
    assert!(game.is_in_view("help-patterns") && !game.settings().display.patterns);
    game.tap_on(&["off"]);
    assert!(game.settings().display.patterns || game.settings().display.high_contrast);
}

#[test]
fn a_sideways_swipe_opens_no_row() {
    let mut game = on_a_phone(PORTRAIT);
    let from = game.find("title-modes").unwrap().bounds.center();
    game.drag_finger(&[0.0, 40.0, 120.0].map(|right| from + Vec2::X * right));
    assert_eq!(game.menu(), Menu::TITLE);
}

#[test]
fn the_text_size_row_stays_under_the_finger() {
    let mut game = on_a_phone(PORTRAIT);
    game.tap_on(&["title-settings", "settings-look"]);
    let bounds = |game: &mut TestGame, key| game.find(key).unwrap().bounds;
    let row = bounds(&mut game, "look-scale");
    let sample = bounds(&mut game, "look-sample");
    for _ in 0..3 {
        game.drag_finger(&[Vec2::new(PORTRAIT.x as f32 - 40.0, row.center().y)]);
    }
    assert_eq!(game.settings().display.ui_scale, 130);
    assert_eq!(bounds(&mut game, "look-scale"), row);
    assert!(bounds(&mut game, "look-sample").width() > sample.width() * 1.2);
}

#[test]
fn the_first_touch_lands_on_the_row_that_it_was_aimed_at() {
    let mut game = in_window(PORTRAIT);
    game.choose(&["title-settings"]);
    game.tap(KeyCode::Escape);
    game.wait_for_page();
    let row = game.find("title-records").unwrap().bounds;
    game.drag_finger(&[Vec2::new(row.center().x, row.max.y + 10.0); 6]);
    assert_eq!(
        (game.menu(), *game.get::<Device>()),
        (RECORDS_MENU, Device::Touch)
    );
}

#[test]
fn handling_is_tried_with_gestures_and_with_buttons() {
    let mut game = on_a_phone(PORTRAIT);
    game.tap_on(&["title-settings", "settings-handling", "handling-try"]);
    let piece = |game: &TestGame| game.tryout().1.unwrap();
    let before = piece(&game);
    let from = Vec2::new(100.0, 500.0);
    game.drag_finger(&[0.0, 35.0, 70.0].map(|right| from + Vec2::X * right));
    assert_eq!(piece(&game).x, before.x + 2);
    game.tap_on(&["touch-drop"]);
    assert!(game.tryout().0.stack_height() > 0);
    game.tap_on(&["handling-stop"]);
    assert!(!game.has::<Tryout>() && !game.get::<CurrentPage>().page.rows.is_empty());
}

#[test]
fn in_versus_a_tap_anywhere_in_the_left_half_rotates_anticlockwise() {
    let mut game = on_a_phone(LANDSCAPE);
    game.choose(&["title-modes", "versus-ladder", "start"]);
    game.wait_out_countdown();
    game.lay_out();
    game.drag_finger(&[Vec2::new(400.0, 200.0)]);
    assert_eq!(game.piece().rotation, 3);
}

#[test]
fn the_first_games_guide_teaches_only_what_the_rules_have() {
    for (mode, has_hard_drop_and_hold) in [("marathon", true), ("nes", false)] {
        let mut game = TestGame::with_view(MemoryStore::default());
        game.resize(PORTRAIT);
        game.start(mode);
        game.world().insert_resource(Device::Touch);
        game.lay_out();
        assert!(game.is_in_view("guide-drag"));
        for gesture in ["guide-flick", "guide-swipe-up"] {
            assert_eq!(game.is_in_view(gesture), has_hard_drop_and_hold, "{mode}");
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
        let texts = game.texts();
        let x = |name| {
            texts
                .iter()
                .find(|label| label.text == name)
                .unwrap()
                .bounds
                .min
                .x
        };
        assert_eq!(x("Player 1") < x("Player 2"), is_first_at_the_left);
        game.tap(KeyCode::Tab);
    }
}

#[test]
fn a_gesture_may_start_on_the_guide_or_on_a_caption() {
    let mut game = TestGame::with_view(MemoryStore::default());
    game.resize(PORTRAIT);
    game.start("marathon");
    game.world().insert_resource(Device::Touch);
    game.lay_out();
    let drag_left_from = |game: &mut TestGame, from: Vec2| {
        let column = game.column();
        let cell = game.get::<Stage>().seats[0].cell;
        game.drag_finger(&[from, from - Vec2::X * cell * 1.2]);
        assert_eq!(game.column(), column - 1, "from {from}");
    };
    for key in ["guide-goal", "guide-flick"] {
        let from = game.centre_of(key);
        drag_left_from(&mut game, from);
    }

    game.trigger(BeginLesson(Lesson::named("hold").unwrap()));
    game.wait_for_page();
    let caption = Vec2::new(200.0, game.get::<Stage>().footer.min.y + 20.0);
    drag_left_from(&mut game, caption);
}

#[test]
fn a_tap_on_a_button_under_the_field_does_not_rotate_the_piece() {
    let mut game = on_a_phone(PORTRAIT);
    game.tap_on(&["title-modes", "mode-zen", "start"]);
    game.wait_out_countdown();
    game.tap_on(&["control-redo"]);
    assert_eq!(game.recording().logs, [[]]);
}

#[test]
fn a_double_tap_goes_one_page_and_no_further() {
    let mut game = on_a_phone(PORTRAIT);
    let steps = [
        ("title-modes", MODES_MENU),
        ("versus-ladder", LADDER_MENU),
        ("prompt-back", MODES_MENU),
    ];
    for (key, menu) in steps {
        let settings = game.settings().clone();
        let at = game.centre_of(key);
        game.drag_finger(&[at]);
        game.wait(250);
        game.drag_finger(&[at]);
        assert_eq!(game.menu(), menu, "{key}");
        assert!(*game.settings() == settings, "{key}");
        game.wait_for_page();
    }
}

#[test]
fn a_tap_on_a_bot_shows_its_description_and_start_plays_it() {
    let mut game = on_a_phone(PORTRAIT);
    game.tap_on(&["title-modes", "versus-ladder", "ladder-6"]);
    assert_eq!(game.menu(), LADDER_MENU);
    assert!(game.is_in_view("ladder-about-6"));
    game.tap_on(&["start"]);
    assert_eq!(game.get::<Match>().lineup, Lineup::Ladder(6));
}

#[test]
fn a_notice_moves_nothing_on_the_page() {
    for size in [PORTRAIT, LANDSCAPE] {
        let mut game = on_a_phone(size);
        game.tap_on(&["title-settings", "settings-handling"]);
        game.tap(KeyCode::Escape);
        game.world().insert_resource(Device::Touch);
        game.wait_for_page();
        let keys = ["settings-handling", "settings-look", "prompt-back"];
        let places = |game: &mut TestGame| {
            keys.map(|key| game.find(key).map(|label| (label.bounds, label.clip)))
        };
        let before = places(&mut game);
        game.get_mut::<Notices>().add(Phrase::new("help-program"));
        game.lay_out();
        assert_eq!(places(&mut game), before);

        game.tap_on(&["help-program"]);
        assert_eq!((game.menu(), game.notices().len()), (Menu::SETTINGS, 0));
    }
}

#[test]
fn a_tap_on_the_seed_lets_it_be_typed_and_a_bad_one_is_refused() {
    let mut game = on_a_phone(PORTRAIT);
    game.change_settings(|settings| {
        settings.custom.fixed_seed = true;
        settings.custom.seed = 77;
    });
    game.choose(&["title-modes", "mode-custom"]);
    game.go_to("rule-seed");
    let type_seed = |game: &mut TestGame, text: &str| {
        game.world().insert_resource(Device::Touch);
        game.wait_for_page();
        let seed = game.settings().custom.seed.to_string();
        let value = game.texts().into_iter().find(|label| label.text == seed);
        game.drag_finger(&[value.unwrap().bounds.center()]);
        assert_eq!(game.menu(), Menu::TEXT_FIELD);
        game.type_line(text);
        game.settings().custom.seed
    };
    assert_eq!(type_seed(&mut game, "20270102"), 20_270_102);
    assert_eq!(game.notices(), [""; 0]);
    for bad in ["seven", "-1", &(MAX_SEED + 1).to_string()] {
        assert_eq!(type_seed(&mut game, bad), 20_270_102);
        assert_eq!(game.notices().len(), 1);
        game.get_mut::<Notices>().dismiss();
    }
}

#[test]
fn a_reviewed_replay_in_portrait_has_a_timeline_that_seeks() {
    let mut game = on_a_phone(PORTRAIT);
    game.open_file("game.json", &fixture("replays/marathon.json"));
    game.tap(KeyCode::Space);
    game.world().insert_resource(Device::Touch);
    game.wait_for_page();
    assert!(game.get::<Stage>().sidebar.is_some());
    let timeline = game.get::<Stage>().timeline.expect("a timeline");
    game.drag_finger(&[timeline.center()]);
    let reached = game.now() as f32 / game.get::<Viewer>().duration() as f32;
    assert!((reached - 0.5).abs() < 0.01, "{reached}");
}
