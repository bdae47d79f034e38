use super::{LayoutNeeds, Panels, Stage, *};
use crate::{
    rules::{GameConfig, Mode, RuleSet},
    view::camera::Screen,
};

const SCREENS: [(f32, f32, f32); 6] = [
    (1280.0, 720.0, 1.0),
    (1920.0, 1080.0, 1.0),
    (1093.0, 614.0, 1.25),
    (390.0, 844.0, 3.0),
    (844.0, 390.0, 3.0),
    (768.0, 1024.0, 2.0),
];

/// Every screen with the smallest, the usual and the largest fields, alone and in versus.
fn stages() -> impl Iterator<Item = (Screen, Stage)> {
    let fields = [(4, 10), (16, 10), (10, 20), (4, 30), (16, 30)];
    let games = fields.map(|size| (size, 1, false)).into_iter();
    let rounds =
        (2..=9).flat_map(|seats| [false, true].map(|small_others| ((10, 20), seats, small_others)));
    games
        .chain(rounds)
        .flat_map(|((width, height), seats, small_others)| {
            let usual = Mode::Marathon.usual();
            let rules = RuleSet {
                width,
                height,
                ..usual.rules
            };
            SCREENS.into_iter().flat_map(move |(x, y, density)| {
                [false, true].map(|touch_buttons| {
                    let screen = Screen::new(Vec2::new(x, y), density, 100);
                    let touch_buttons = touch_buttons && (seats < 3 || small_others);
                    let company = LayoutNeeds {
                        touch_buttons,
                        small_others,
                        ..default()
                    };
                    (
                        screen,
                        Stage::new(&screen, &GameConfig { rules, ..usual }, seats, company),
                    )
                })
            })
        })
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
        let parts: Vec<_> = (stage.seats.iter())
            .flat_map(|seat| [seat.field, seat.hold, seat.queue, seat.figures, seat.rates])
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
            assert!(button.size().min_element() > space::TARGET - 0.01);
        }
    }
}

#[test]
fn the_panels_fold_into_a_strip_only_in_a_tall_window() {
    let panels = |x, y| {
        let screen = Screen::new(Vec2::new(x, y), 1.0, 100);
        Stage::new(&screen, &Mode::Marathon.usual(), 1, default()).seats[0].panels
    };
    assert_eq!(panels(844.0, 390.0), Panels::Beside);
    assert_eq!(panels(390.0, 844.0), Panels::Above);
}

#[test]
fn an_opponent_takes_nothing_from_the_field_between_the_buttons() {
    let cell = |seats| {
        let screen = Screen::new(Vec2::new(844.0, 390.0), 3.0, 100);
        let company = LayoutNeeds {
            touch_buttons: true,
            ..default()
        };
        Stage::new(&screen, &Mode::Versus.usual(), seats, company).seats[0].cell
    };
    assert_eq!(cell(2), cell(1));
    assert!(cell(2) > 16.0);
}
