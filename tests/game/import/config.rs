//! What TETR.IO's exported config does to the keys, the pad and the handling.

use bevy::prelude::{GamepadButton, KeyCode::*};
use minofall::internals::{Action, Button, Control, Direction, Menu, Panel, Settings};
use serde_json::{Value, json};

use super::files::config_binding;
use crate::harness::{TestGame, assert_mentions};

fn after_taking(config: &str) -> TestGame {
    let mut game = TestGame::new();
    game.open_file("config.ttc", config);
    game.agree();
    game
}

fn keys(settings: &Settings, action: Action) -> Vec<Button> {
    Vec::from_iter(settings.keys.buttons(Control::Piece(action), true))
}

fn pad_buttons(settings: &Settings, action: Action) -> Vec<Button> {
    Vec::from_iter(settings.keys.buttons(Control::Piece(action), false))
}

fn with_handling(name: &str, value: &Value) -> String {
    let mut config = json!({"controls": {"style": "guideline"}, "handling": {}});
    config["handling"][name] = value.clone();
    config.to_string()
}

#[test]
fn a_config_for_a_pad_binds_its_buttons_and_keeps_the_keys() {
    let config = config_binding(json!({
        "moveLeft": ["BUTTON_4", "AXIS_0_NEG"],
        "hardDrop": ["BUTTON_2"],
        "rotate180": [],
        "retry": ["KEYR"],
        "exit": ["ESCAPE"],
    }));
    let mut game = TestGame::new();
    game.open_file("pad.ttc", &config);
    assert_eq!(game.notices(), [""; 0]);
    let [Panel::Comparison(_, changes)] = game.panel() else {
        panic!("the question lists the changes");
    };
    let hard_drop = ("Hard drop".into(), ["Pad ↑", "Pad X"].map(String::from));
    assert!(changes.contains(&hard_drop), "{changes:?}");
    assert!(
        changes.iter().all(|(name, _)| name != "Pause"),
        "{changes:?}"
    );
    game.agree();

    for action in Action::ALL {
        assert_eq!(
            keys(game.settings(), action),
            keys(&Settings::default(), action)
        );
    }
    assert_eq!(
        pad_buttons(game.settings(), Action::Left),
        [
            Button::Pad(GamepadButton::LeftTrigger),
            Button::Stick(Direction::Left)
        ]
    );
    assert_eq!(pad_buttons(game.settings(), Action::Rotate180), []);

    game.start("marathon");
    game.tap(Space);
    game.plug_in_pad();
    game.tap(GamepadButton::West);
    assert_eq!(game.player().pieces, 2);
}

#[test]
fn a_config_for_a_keyboard_keeps_the_pad_buttons() {
    let game = after_taking(&config_binding(
        json!({"moveLeft": ["KEYJ"], "rotate180": []}),
    ));
    assert_eq!(keys(game.settings(), Action::Left), [Button::Key(KeyJ)]);
    assert_eq!(keys(game.settings(), Action::Rotate180), []);
    for action in Action::ALL {
        let usual = pad_buttons(&Settings::default(), action);
        assert_eq!(pad_buttons(game.settings(), action), usual);
    }
}

#[test]
fn lists_with_nothing_to_take_remove_no_control() {
    for lists in [
        json!({"moveLeft": [], "hardDrop": [""]}),
        json!({"moveLeft": ["AXIS_2_NEG"], "hardDrop": ["BUTTON_99"]}),
        json!({"moveLeft": ["ARROWLEFT"], "hardDrop": ["NOSUCHKEY"]}),
    ] {
        let game = after_taking(&config_binding(lists.clone()));
        let usual = Settings::default();
        for action in Action::ALL {
            assert_eq!(
                keys(game.settings(), action),
                keys(&usual, action),
                "{lists}"
            );
            assert_eq!(
                pad_buttons(game.settings(), action),
                pad_buttons(&usual, action)
            );
        }
    }
}

#[test]
fn a_value_that_makes_no_sense_is_named_and_changes_nothing() {
    for (name, value) in [
        ("das", json!("fast")),
        ("das", json!("7,5")),
        ("das", json!(-3)),
        ("arr", json!(null)),
        ("arr", json!("")),
        ("dcd", json!([1])),
        ("sdf", json!(true)),
        ("sdf", json!(0)),
        ("safelock", json!("maybe")),
        ("irs", json!("always")),
    ] {
        let mut game = TestGame::new();
        game.open_file("config.ttc", &with_handling(name, &value));
        assert_ne!(game.menu(), Menu::CONFIRM, "{name} = {value}");
        assert_mentions(&game.notices()[0], &[name, &value.to_string()]);
    }
}

#[test]
fn a_value_may_be_written_as_a_string() {
    let handling = |name, text| {
        after_taking(&with_handling(name, &json!(text)))
            .settings()
            .handling
    };
    assert_eq!(handling("das", " 6 ").das, 100);
    assert_eq!(handling("safelock", "false").drop_guard, 0);
    assert_eq!(handling("safelock", "true").drop_guard, 117);
}

#[test]
fn soft_drop_is_as_fast_as_in_tetrio() {
    let mut game = after_taking(&with_handling("sdf", &json!(6)));
    game.start("marathon");
    game.press(ArrowDown);
    let first_row = game.row();
    game.wait(500);
    assert_eq!(first_row - game.row(), 9);
}
