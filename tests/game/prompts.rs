//! Tests that a key prompt names a key only if that key does what the prompt says.

use bevy::prelude::{GamepadButton, KeyCode, KeyCode::*};
use minofall::internals::{Action, Button, Control, CurrentPage, Intent, KeyPrompt, OpenFumen};

use crate::harness::TestGame;

fn in_practice() -> TestGame {
    let mut game = TestGame::new();
    game.choose(&["coach-title", "coach-practice"]);
    game
}

/// Binds a button to a control, or unbinds it if it is bound already.
fn toggle(game: &mut TestGame, control: Control, button: Button) {
    game.change_settings(|settings| settings.keys.toggle(control, button));
    game.settle();
}

fn toggle_key(game: &mut TestGame, control: Control, key: KeyCode) {
    toggle(game, control, Button::Key(key));
}

fn prompt_for(game: &TestGame, intent: Intent) -> &KeyPrompt {
    let mut prompts = game.get::<CurrentPage>().page.prompts.iter();
    prompts
        .find(|prompt| prompt.intent == Some(intent))
        .unwrap()
}

#[test]
fn a_shortcut_whose_key_moves_the_piece_becomes_a_button_with_no_key() {
    let mut game = in_practice();
    for (intent, key, name) in [(Intent::Solve, KeyF, "F"), (Intent::Edit, KeyE, "E")] {
        assert_eq!(prompt_for(&game, intent).keys, name);
        toggle_key(&mut game, Control::Piece(Action::Left), key);
        let column = game.column();
        game.tap(key);
        assert_eq!(game.column(), column - 1);
        assert_eq!(prompt_for(&game, intent).keys, "");
        assert!(prompt_for(&game, intent).is_shown());
    }
}

#[test]
fn a_shortcut_whose_gamepad_button_moves_the_piece_is_not_named() {
    let mut game = in_practice();
    game.trigger(OpenFumen("v115@vhBVPJAAA".into()));
    game.plug_in_gamepad();
    game.tap(GamepadButton::DPadLeft);
    assert!(prompt_for(&game, Intent::NextPage).is_shown());
    let west = Button::Gamepad(GamepadButton::West);
    toggle(&mut game, Control::Piece(Action::Cw), west);
    assert!(!prompt_for(&game, Intent::NextPage).is_shown());
}

#[test]
fn a_control_is_named_by_a_key_that_the_page_does_not_use_for_something_else() {
    let undo = Intent::Bound(Control::Undo);
    let mut game = in_practice();
    toggle_key(&mut game, Control::Undo, KeyU);
    toggle_key(&mut game, Control::Undo, KeyF);
    toggle_key(&mut game, Control::Undo, KeyK);
    assert_eq!(prompt_for(&game, undo).keys, "F");
    game.tap(KeyE);
    assert_eq!(prompt_for(&game, Intent::Mirror).keys, "F");
    assert_eq!(prompt_for(&game, undo).keys, "K");
}
