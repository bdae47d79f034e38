//! Tapping, dragging and scrolling what is on the screen.

use bevy::prelude::*;
use minofall::internals::{GameState, Menu, PanelIsCut, Stage, Viewer};

use super::{area_of, tour::veteran_store};
use crate::harness::{TestGame, fixture};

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
    assert!(!game.is_in_view("settings-reset"));
    let from = game.find("settings-display").unwrap().ink.center();
    game.trace(&[0.0, 50.0, 150.0, 250.0].map(|up| from - Vec2::Y * up));
    assert_eq!(game.menu(), Menu::Settings);
    game.tap_on(&["settings-reset"]);
    assert_eq!(game.menu(), Menu::Reset);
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
    game.lay_out();
    assert!(game.is_in_view("hint-more") && !game.is_in_view("chart-height"));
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
    assert!(!game.get::<PanelIsCut>().0 && game.find("hint-more").is_none());
}

#[test]
fn the_timeline_follows_a_drag() {
    let mut game = in_window(PORTRAIT);
    game.open_file("game.json", &fixture("replays/marathon.json"));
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
fn a_stroke_paints_the_cells_that_it_crosses() {
    let mut game = in_window(PORTRAIT);
    game.tap_on(&["coach-title", "coach-practice"]);
    game.tap(KeyCode::Escape);
    game.choose(&["practice-paint"]);
    game.wait(200);
    game.lay_out();
    let cells = game.nodes_with::<ImageNode>().into_iter();
    let mut cells: Vec<_> = cells.map(|cell| area_of(cell).center()).collect();
    cells.sort_by_key(|at| (-at.y as i32, at.x as i32));
    game.trace(&cells[..4]);
    assert_eq!(game.board(), ["GGGG......"]);
}
