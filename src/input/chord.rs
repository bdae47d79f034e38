//! Recognises shortcuts with Ctrl or Cmd, called chords. A chord is recognised by the letter that its key types in the
//! player's keyboard layout, whereas the keys that move a piece are recognised by their position on the keyboard.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

use super::Intent;
use crate::settings::{Button, Control};

/// A key that was pressed together with Ctrl or Cmd as part of a shortcut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Chord {
    pub modifier: Button,
    pub key: Button,
    /// The meaning of the shortcut. It is `None` when the key is Shift, which only begins a longer shortcut such as
    /// Ctrl+Shift+Z.
    pub intent: Option<Intent>,
}

/// The modifier keys that are held down.
#[derive(Default)]
pub(super) struct Modifiers {
    /// The held Ctrl and Cmd keys, in the order in which they were pressed.
    command: Vec<KeyCode>,
    shift: Vec<KeyCode>,
}

impl Modifiers {
    /// Updates the held modifiers with a key event. Returns a [`Chord`] if the event is a key press that belongs to a
    /// Ctrl or Cmd shortcut.
    pub fn read(&mut self, key: &KeyboardInput) -> Option<Chord> {
        use KeyCode::{ControlLeft, ControlRight, ShiftLeft, ShiftRight, SuperLeft, SuperRight};
        let is_shift = matches!(key.key_code, ShiftLeft | ShiftRight);
        let is_command = matches!(
            key.key_code,
            ControlLeft | ControlRight | SuperLeft | SuperRight
        ) || key.logical_key == Key::Control;
        self.shift.retain(|&held| held != key.key_code);
        self.command.retain(|&held| held != key.key_code);
        if !key.state.is_pressed() {
            return None;
        }
        if is_shift {
            self.shift.push(key.key_code);
        }
        if is_command {
            self.command.push(key.key_code);
        }

        let &modifier = self.command.first()?;
        let intent = match letter_of(key) {
            Some('Z') if self.shift.is_empty() => Some(Intent::Bound(Control::Undo)),
            Some('Z' | 'Y') => Some(Intent::Bound(Control::Redo)),
            Some('C') => Some(Intent::Copy),
            Some('V') => Some(Intent::Paste),
            _ if is_shift => None,
            _ => return None,
        };
        Some(Chord {
            modifier: Button::Key(modifier),
            key: Button::Key(key.key_code),
            intent,
        })
    }
}

/// Returns the capital letter that a key types. If the layout has no Latin letters, or an input method hides them, the
/// letter comes from the key's position instead.
fn letter_of(key: &KeyboardInput) -> Option<char> {
    match &key.logical_key {
        Key::Character(text) if text.bytes().all(|byte| byte.is_ascii_graphic()) => {
            text.to_uppercase().parse().ok()
        }
        _ => Button::Key(key.key_code).label().parse().ok(),
    }
}
