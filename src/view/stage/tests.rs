//! Checks that the layout works for many screens, field sizes and numbers of players.

use super::{LayoutNeeds, Panels, Stage, *};
use crate::{
    rules::{GameConfig, Mode, RuleSet},
    view::camera::Screen,
};

/// The width, the height and the pixel density of each screen that is tested.
const SCREENS: [(f32, f32, f32); 6] = [
    (1280.0, 720.0, 1.0),
    (1920.0, 1080.0, 1.0),
    (1093.0, 614.0, 1.25),
    (390.0, 844.0, 3.0),
    (844.0, 390.0, 3.0),
    (768.0, 1024.0, 2.0),
];

/// Lays out many games on every screen: solo games on the smallest, the standard and the largest
/// fields, and versus games for two to nine players.
fn stages() -> Vec<(Screen, Stage)> {
    let mut stages = Vec::new();
    for (width, height) in [(4, 10), (16, 10), (10, 20), (4, 30), (16, 30)] {
        stages.extend(stages_for_game(
            &config_with_field(width, height),
            1,
            default(),
        ));
    }
    for players in 2..=9 {
        for has_small_opponents in [false, true] {
            let needs = LayoutNeeds {
                has_small_opponents,
                ..default()
            };
            stages.extend(stages_for_game(&config_with_field(10, 20), players, needs));
        }
    }
    stages
}

fn config_with_field(width: u8, height: u8) -> GameConfig {
    let marathon = Mode::Marathon.default_config();
    let rules = RuleSet {
        width,
        height,
        ..marathon.rules
    };
    GameConfig { rules, ..marathon }
}

/// Lays out one game on every screen, both with and without touch buttons.
fn stages_for_game(
    config: &GameConfig,
    players: usize,
    needs: LayoutNeeds,
) -> Vec<(Screen, Stage)> {
    // Three or more fields of equal size appear only when the user is watching others play, so that layout never has
    // touch buttons.
    let can_have_buttons = players < 3 || needs.has_small_opponents;
    let mut stages = Vec::new();
    for (width, height, density) in SCREENS {
        let screen = Screen::new(Vec2::new(width, height), density, 100);
        for wants_buttons in [false, true] {
            let needs = LayoutNeeds {
                has_touch_buttons: wants_buttons && can_have_buttons,
                ..needs
            };
            stages.push((screen, Stage::new(&screen, config, players, needs)));
        }
    }
    stages
}

#[test]
fn cells_cover_whole_physical_pixels() {
    for (screen, stage) in stages() {
        for seat in stage.seats {
            for length in [seat.cell, seat.field.min.x, seat.field.min.y] {
                assert!((screen.snap(length) - length).abs() < 0.001, "{screen:?}");
            }
        }
    }
}

#[test]
fn every_part_is_on_the_screen_and_none_covers_another() {
    for (screen, stage) in stages() {
        let parts: Vec<_> = stage
            .seats
            .iter()
            .flat_map(|seat| [seat.field, seat.hold, seat.queue, seat.stats, seat.rates])
            .chain(stage.buttons.iter().map(|&(area, _)| area))
            .chain([stage.pause])
            .filter(|part| !part.is_empty())
            .map(|part| part.inflate(-0.1))
            .collect();
        let whole = Rect::from_corners(Vec2::ZERO, screen.size);
        for (index, &part) in parts.iter().enumerate() {
            assert_eq!(whole.union(part), whole, "{part:?} leaves {screen:?}");
            for other in &parts[..index] {
                assert!(
                    part.intersect(*other).is_empty(),
                    "{part:?} covers {other:?} on {screen:?}"
                );
            }
        }
    }
}

#[test]
fn every_button_is_large_enough_for_a_finger() {
    for (_, stage) in stages() {
        let buttons = stage.buttons.iter().map(|&(area, _)| area);
        for button in buttons.chain([stage.pause]) {
            assert!(button.size().min_element() > space::TOUCH_TARGET - 0.01);
        }
    }
}

#[test]
fn the_panels_are_above_the_field_only_in_a_tall_window() {
    let panels = |x, y| {
        let screen = Screen::new(Vec2::new(x, y), 1.0, 100);
        Stage::new(&screen, &Mode::Marathon.default_config(), 1, default()).seats[0].panels
    };
    assert_eq!(panels(844.0, 390.0), Panels::Beside);
    assert_eq!(panels(390.0, 844.0), Panels::Above);
}

#[test]
fn an_opponent_does_not_shrink_the_field_between_the_touch_buttons() {
    let cell_size = |players| {
        let screen = Screen::new(Vec2::new(844.0, 390.0), 3.0, 100);
        let needs = LayoutNeeds {
            has_touch_buttons: true,
            ..default()
        };
        Stage::new(&screen, &Mode::Versus.default_config(), players, needs).seats[0].cell
    };
    assert_eq!(cell_size(2), cell_size(1));
    assert!(cell_size(2) > 16.0);
}
