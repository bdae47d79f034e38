//! Tests importing TETR.IO's exported config, which sets the keys, the gamepad buttons and the handling.

use bevy::prelude::{GamepadButton, KeyCode::*};
use minofall::internals::{Action, Button, Control, Direction, Menu, Panel, Settings};
use serde_json::{Value, json};

use super::files::config_binding;
use crate::harness::{TestGame, assert_mentions};

fn after_importing(config: &str) -> TestGame {
    let mut game = TestGame::new();
    game.open_file("config.ttc", config);
    game.answer_yes();
    game
}

fn keys(settings: &Settings, action: Action) -> Vec<Button> {
    settings
        .keys
        .buttons(Control::Piece(action), true)
        .collect::<Vec<_>>()
}

fn gamepad_buttons(settings: &Settings, action: Action) -> Vec<Button> {
    settings
        .keys
        .buttons(Control::Piece(action), false)
        .collect::<Vec<_>>()
}

/// Returns a config that has just one handling value.
fn with_handling(name: &str, value: &Value) -> String {
    let mut config = json!({"controls": {"style": "guideline"}, "handling": {}});
    config["handling"][name] = value.clone();
    config.to_string()
}

#[test]
fn a_config_for_a_gamepad_binds_its_buttons_and_keeps_the_keys() {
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
        panic!("the confirmation lists the changes");
    };
    let hard_drop = (
        "Hard drop".into(),
        ["Gamepad ↑", "Gamepad X"].map(String::from),
    );
    assert!(changes.contains(&hard_drop), "{changes:?}");
    assert!(
        changes.iter().all(|(name, _)| name != "Pause"),
        "{changes:?}"
    );
    game.answer_yes();

    for action in Action::ALL {
        assert_eq!(
            keys(game.settings(), action),
            keys(&Settings::default(), action)
        );
    }
    assert_eq!(
        gamepad_buttons(game.settings(), Action::Left),
        [
            Button::Gamepad(GamepadButton::LeftTrigger),
            Button::Stick(Direction::Left)
        ]
    );
    assert_eq!(gamepad_buttons(game.settings(), Action::Rotate180), []);

    game.start("marathon");
    game.tap(Space);
    game.plug_in_gamepad();
    game.tap(GamepadButton::West);
    assert_eq!(game.player().pieces, 2);
}

#[test]
fn a_config_for_a_keyboard_keeps_the_gamepad_buttons() {
    let game = after_importing(&config_binding(
        json!({"moveLeft": ["KEYJ"], "rotate180": []}),
    ));
    assert_eq!(keys(game.settings(), Action::Left), [Button::Key(KeyJ)]);
    assert_eq!(keys(game.settings(), Action::Rotate180), []);
    for action in Action::ALL {
        let defaults = gamepad_buttons(&Settings::default(), action);
        assert_eq!(gamepad_buttons(game.settings(), action), defaults);
    }
}

#[test]
fn empty_or_unknown_bindings_leave_the_default_bindings() {
    for lists in [
        json!({"moveLeft": [], "hardDrop": [""]}),
        json!({"moveLeft": ["AXIS_2_NEG"], "hardDrop": ["BUTTON_99"]}),
        json!({"moveLeft": ["ARROWLEFT"], "hardDrop": ["NOSUCHKEY"]}),
    ] {
        let game = after_importing(&config_binding(lists.clone()));
        let defaults = Settings::default();
        for action in Action::ALL {
            assert_eq!(
                keys(game.settings(), action),
                keys(&defaults, action),
                "{lists}"
            );
            assert_eq!(
                gamepad_buttons(game.settings(), action),
                gamepad_buttons(&defaults, action)
            );
        }
    }
}

#[test]
fn an_invalid_value_is_reported_and_changes_nothing() {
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
        after_importing(&with_handling(name, &json!(text)))
            .settings()
            .handling
    };
    assert_eq!(handling("das", " 6 ").das, 100);
    assert_eq!(handling("safelock", "false").drop_guard, 0);
    assert_eq!(handling("safelock", "true").drop_guard, 117);
}

#[test]
fn soft_drop_is_as_fast_as_in_tetrio() {
    let mut game = after_importing(&with_handling("sdf", &json!(6)));
    game.start("marathon");
    game.press(ArrowDown);
    let first_row = game.row();
    game.wait(500);
    assert_eq!(first_row - game.row(), 9);
}
