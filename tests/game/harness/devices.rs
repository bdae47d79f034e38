//! Simulates a keyboard, a gamepad and a touch screen.
//!
//! `press`, `release` and `tap` each run one frame of one millisecond. The methods whose names start with `send` only
//! queue a message, which the game reads in its next frame.

use bevy::{
    input::{
        ButtonState,
        gamepad::{
            GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
            RawGamepadButtonChangedEvent, RawGamepadEvent,
        },
        keyboard::{Key, KeyboardFocusLost, KeyboardInput},
        touch::TouchPhase,
    },
    prelude::*,
};
use minofall::internals::{Action, Bindings, Board, Button, Control, GameState, Setup};

use super::{MILLISECOND, TestGame, stacker};

/// A keyboard key or a gamepad button that a test can press.
pub trait TestButton: Copy {
    fn send(self, game: &mut TestGame, is_down: bool);
}

impl TestButton for KeyCode {
    fn send(self, game: &mut TestGame, is_down: bool) {
        game.send_key(self, is_down, |_| {});
    }
}

impl TestButton for GamepadButton {
    fn send(self, game: &mut TestGame, is_down: bool) {
        game.send_pressure(self, f32::from(is_down));
    }
}

/// Returns the first key that is bound to `action` by default.
fn key_for(action: Action) -> KeyCode {
    match Bindings::default()
        .buttons(Control::Piece(action), true)
        .next()
    {
        Some(Button::Key(key)) => key,
        other => panic!("{action:?} is bound to {other:?}"),
    }
}

impl TestGame {
    pub fn press(&mut self, button: impl TestButton) {
        button.send(self, true);
        self.frame(MILLISECOND);
    }

    pub fn release(&mut self, button: impl TestButton) {
        button.send(self, false);
        self.frame(MILLISECOND);
    }

    /// Presses and releases a button within one frame.
    pub fn tap(&mut self, button: impl TestButton) {
        self.send_tap(button);
        self.frame(MILLISECOND);
    }

    pub fn tap_each(&mut self, buttons: &[impl TestButton]) {
        for &button in buttons {
            self.tap(button);
        }
    }

    /// Queues a press or a release for the next frame, without running that frame.
    pub fn send(&mut self, button: impl TestButton, is_down: bool) {
        button.send(self, is_down);
    }

    /// Queues a press and a release for the next frame, without running that frame.
    pub fn send_tap(&mut self, button: impl TestButton) {
        self.send(button, true);
        self.send(button, false);
    }

    /// Queues a keyboard message, after `adjust` has had the chance to change its fields.
    pub fn send_key(
        &mut self,
        key_code: KeyCode,
        is_down: bool,
        adjust: impl FnOnce(&mut KeyboardInput),
    ) {
        let mut message = KeyboardInput {
            key_code,
            // While an input method (IME) is active, every key arrives as `Process`. The game must still work.
            logical_key: Key::Process,
            state: if is_down {
                ButtonState::Pressed
            } else {
                ButtonState::Released
            },
            text: None,
            repeat: false,
            window: Entity::PLACEHOLDER,
        };
        adjust(&mut message);
        self.world().write_message(message);
    }

    pub fn lose_focus(&mut self) {
        self.world().write_message(KeyboardFocusLost);
        self.frame(MILLISECOND);
    }

    /// Connects a gamepad. From then on, the menu helpers such as `choose` press gamepad buttons instead of keys.
    pub fn plug_in_gamepad(&mut self) {
        self.gamepad = Some(self.world().spawn_empty().id());
        self.connect(GamepadConnection::Connected {
            name: "Test pad".into(),
            vendor_id: None,
            product_id: None,
        });
    }

    pub fn unplug_gamepad(&mut self) {
        self.connect(GamepadConnection::Disconnected);
        self.gamepad = None;
    }

    fn connect(&mut self, connection: GamepadConnection) {
        let event = GamepadConnectionEvent::new(self.gamepad.unwrap(), connection);
        self.world().write_message(event.clone());
        self.world()
            .write_message(RawGamepadEvent::Connection(event));
        self.frame(MILLISECOND);
    }

    /// Queues a message that a gamepad button is pressed this far, from 0 (released) to 1.
    pub fn send_pressure(&mut self, button: GamepadButton, value: f32) {
        let event = RawGamepadButtonChangedEvent::new(self.gamepad.unwrap(), button, value);
        self.world().write_message(RawGamepadEvent::Button(event));
    }

    /// Moves the left stick to a position, and runs one frame. Each axis goes from -1 to 1.
    pub fn lean_stick(&mut self, x: f32, y: f32) {
        for (axis, value) in [(GamepadAxis::LeftStickX, x), (GamepadAxis::LeftStickY, y)] {
            let event = RawGamepadAxisChangedEvent::new(self.gamepad.unwrap(), axis, value);
            self.world().write_message(RawGamepadEvent::Axis(event));
        }
        self.frame(MILLISECOND);
    }

    pub fn send_touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        self.world().write_message(TouchInput {
            phase,
            position,
            window: Entity::PLACEHOLDER,
            force: None,
            id,
        });
    }

    /// Types `text` into the open text field, and presses Enter.
    pub fn type_line(&mut self, text: &str) {
        for letter in text.chars() {
            self.send_key(KeyCode::KeyQ, true, |key| {
                key.text = Some(letter.encode_utf8(&mut [0; 4]).into());
            });
            self.release(KeyCode::KeyQ);
        }
        self.tap(KeyCode::Enter);
    }

    /// Returns the keys that put a freshly spawned piece in a good place, ending with the hard drop.
    pub fn keys_for_good_move(&self) -> Vec<KeyCode> {
        let rules = self.get::<Setup>().config.rules;
        let actions = stacker::plan(&rules, self.component::<Board>(), self.piece().piece);
        actions
            .into_iter()
            .map(key_for)
            .chain([KeyCode::Space])
            .collect()
    }

    /// Plays good moves on the keyboard until `pieces` pieces are placed or the game ends.
    pub fn place_pieces(&mut self, pieces: u32) {
        for _ in 0..pieces {
            if self.state() != GameState::Playing {
                return;
            }
            self.tap_each(&self.keys_for_good_move());
        }
    }
}
