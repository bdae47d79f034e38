//! Converts the terminal's keys into Bevy's [`KeyCode`]s.
//!
//! A terminal reports the character that a key types, but the game binds physical keys. Each
//! character is therefore mapped to the key that types it on a US keyboard.

use bevy::input::keyboard::KeyCode;
use ratatui::crossterm::event::{KeyCode as TerminalKey, KeyEvent, KeyEventState, ModifierKeyCode};

use crate::settings::Button;

/// The characters that Shift and the digits 0 to 9 type on a US keyboard, in that order.
const SHIFTED_DIGITS: &str = ")!@#$%^&*(";
/// The punctuation keys of a US keyboard, each with the characters it types without and with Shift.
const PUNCTUATION_KEYS: [(&str, KeyCode); 12] = [
    (" ", KeyCode::Space),
    ("`~", KeyCode::Backquote),
    ("-_", KeyCode::Minus),
    ("=+", KeyCode::Equal),
    ("[{", KeyCode::BracketLeft),
    ("]}", KeyCode::BracketRight),
    ("\\|", KeyCode::Backslash),
    (";:", KeyCode::Semicolon),
    ("'\u{22}", KeyCode::Quote),
    (",<", KeyCode::Comma),
    (".>", KeyCode::Period),
    ("/?", KeyCode::Slash),
];

/// Returns the Bevy key for a terminal key event, or `None` if the game has no such key.
pub fn key_code(event: &KeyEvent) -> Option<KeyCode> {
    let is_on_keypad = event.state.contains(KeyEventState::KEYPAD);
    Some(match event.code {
        TerminalKey::Char(digit @ '0'..='9') if is_on_keypad => {
            key_named(format!("Numpad{digit}"))?
        }
        TerminalKey::Char(character) => key_that_types(character)?,
        TerminalKey::F(number) => key_named(format!("F{number}"))?,
        TerminalKey::Modifier(modifier) => modifier_key(modifier)?,
        TerminalKey::Left => KeyCode::ArrowLeft,
        TerminalKey::Right => KeyCode::ArrowRight,
        TerminalKey::Up => KeyCode::ArrowUp,
        TerminalKey::Down => KeyCode::ArrowDown,
        TerminalKey::Enter => KeyCode::Enter,
        TerminalKey::Esc => KeyCode::Escape,
        TerminalKey::Tab | TerminalKey::BackTab => KeyCode::Tab,
        TerminalKey::Backspace => KeyCode::Backspace,
        TerminalKey::Delete => KeyCode::Delete,
        TerminalKey::Insert => KeyCode::Insert,
        TerminalKey::Home => KeyCode::Home,
        TerminalKey::End => KeyCode::End,
        TerminalKey::PageUp => KeyCode::PageUp,
        TerminalKey::PageDown => KeyCode::PageDown,
        TerminalKey::CapsLock => KeyCode::CapsLock,
        _ => return None,
    })
}

fn key_that_types(character: char) -> Option<KeyCode> {
    if character.is_ascii_alphanumeric() {
        key_named(character.into())
    } else if let Some(digit) = SHIFTED_DIGITS.find(character) {
        key_named(digit.to_string())
    } else {
        PUNCTUATION_KEYS
            .iter()
            .find(|(characters, _)| characters.contains(character))
            .map(|&(_, key)| key)
    }
}

/// Looks up a key by the name that it has in the settings file, such as `F1` or `Numpad4`.
fn key_named(name: String) -> Option<KeyCode> {
    match Button::try_from(name) {
        Ok(Button::Key(key)) => Some(key),
        _ => None,
    }
}

const fn modifier_key(modifier: ModifierKeyCode) -> Option<KeyCode> {
    Some(match modifier {
        ModifierKeyCode::LeftShift => KeyCode::ShiftLeft,
        ModifierKeyCode::RightShift => KeyCode::ShiftRight,
        ModifierKeyCode::LeftControl => KeyCode::ControlLeft,
        ModifierKeyCode::RightControl => KeyCode::ControlRight,
        ModifierKeyCode::LeftAlt => KeyCode::AltLeft,
        ModifierKeyCode::RightAlt => KeyCode::AltRight,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_printable_ascii_character_has_a_key_with_or_without_shift() {
        assert!((' '..='~').all(|character| key_that_types(character).is_some()));
        assert_eq!(['z', 'Z'].map(key_that_types), [Some(KeyCode::KeyZ); 2]);
        assert_eq!(['1', '!'].map(key_that_types), [Some(KeyCode::Digit1); 2]);
        assert_eq!(key_that_types('中'), None);
    }
}
