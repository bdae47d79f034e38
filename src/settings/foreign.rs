//! Imports the handling, keys and gamepad buttons from the config file that TETR.IO exports, a `.ttc` file.

use bevy::prelude::GamepadButton;
use serde_json::Value;

use super::{Button, Control, Direction, Settings};
use crate::{
    replay::{FormatError, decode, import::ForeignHandling},
    rules::{Action, Handling},
};

/// The buttons that TETR.IO calls `BUTTON_0` to `BUTTON_15`, which follow the web's standard gamepad layout.
const GAMEPAD_BUTTONS: [GamepadButton; 16] = [
    GamepadButton::South,
    GamepadButton::East,
    GamepadButton::West,
    GamepadButton::North,
    GamepadButton::LeftTrigger,
    GamepadButton::RightTrigger,
    GamepadButton::LeftTrigger2,
    GamepadButton::RightTrigger2,
    GamepadButton::Select,
    GamepadButton::Start,
    GamepadButton::LeftThumb,
    GamepadButton::RightThumb,
    GamepadButton::DPadUp,
    GamepadButton::DPadDown,
    GamepadButton::DPadLeft,
    GamepadButton::DPadRight,
];

/// The settings that were read from a TETR.IO config file.
#[derive(Clone, Debug)]
pub struct ForeignConfig {
    handling: Handling,
    /// The buttons of each control. This is empty if the file only names one of TETR.IO's preset layouts.
    lists: Vec<ButtonList>,
    /// The names of keys and gamepad inputs in the file that Minofall does not recognise.
    pub unknown_keys: Vec<String>,
}

/// The keys and gamepad buttons that the file binds to one control.
#[derive(Clone, Debug)]
struct ButtonList {
    control: Control,
    buttons: Vec<Button>,
}

impl ButtonList {
    /// Returns whether the list has a key if `is_keyboard` is true, and otherwise whether it has a gamepad button.
    fn uses_device(&self, is_keyboard: bool) -> bool {
        self.buttons
            .iter()
            .any(|button| button.is_key() == is_keyboard)
    }
}

impl ForeignConfig {
    pub const MAX_BYTES: u64 = 1 << 20;

    /// Returns whether a file is a TETR.IO config, judging by its extension or else by its JSON keys.
    pub fn recognises(name: &str, bytes: &[u8]) -> bool {
        name.to_ascii_lowercase().ends_with(".ttc")
            || Self::json(bytes).is_ok_and(|json| json["controls"].is_object())
    }

    fn json(bytes: &[u8]) -> Result<Value, FormatError> {
        if bytes.len() as u64 > Self::MAX_BYTES {
            return Err(FormatError::TooLarge {
                limit: Self::MAX_BYTES,
            });
        }
        serde_json::from_str(&decode(bytes)?)
            .map_err(|error| FormatError::at("not valid JSON", error))
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, FormatError> {
        let json = Self::json(bytes)?;
        if !json["handling"].is_object() {
            return Err(FormatError::invalid("`handling` is missing"));
        }
        let handling = ForeignHandling::read(&json["handling"])
            .map_err(|cause| FormatError::at("handling", cause))?
            .convert();
        handling
            .check()
            .map_err(|cause| FormatError::at("handling, in milliseconds", cause))?;
        let mut config = Self {
            handling,
            lists: Vec::new(),
            unknown_keys: Vec::new(),
        };
        let style = json["controls"]["style"].as_str().unwrap_or_default();
        if style.trim().eq_ignore_ascii_case("custom") {
            let actions = ForeignHandling::KEYS
                .into_iter()
                .zip(Action::ALL.map(Control::Piece));
            let others = [("retry", Control::Restart), ("exit", Control::Pause)];
            for (name, control) in actions.chain(others) {
                if let Some(names) = json["controls"]["custom"][name].as_array() {
                    config.read_list(control, names);
                }
            }
        }
        Ok(config)
    }

    /// Reads the buttons of one control. A list that holds only unknown names is skipped, so that the control keeps its
    /// current buttons.
    fn read_list(&mut self, control: Control, names: &[Value]) {
        let mut buttons = Vec::new();
        let mut unknown = Vec::new();
        for name in names.iter().filter_map(Value::as_str).map(str::trim) {
            match button_named(name) {
                Some(button) => buttons.push(button),
                None if name.is_empty() => {}
                None => unknown.push(name.to_owned()),
            }
        }
        if !buttons.is_empty() || unknown.is_empty() {
            self.lists.push(ButtonList { control, buttons });
        }
        self.unknown_keys.extend(unknown);
    }

    pub fn has_keys(&self) -> bool {
        !self.lists.is_empty()
    }

    /// Applies the imported handling and bindings. Each imported button is unbound from any other control that it had.
    pub fn apply(&self, settings: &mut Settings) {
        settings.handling = self.handling;
        let bindings = &mut settings.keys;
        for list in &self.lists {
            for is_keyboard in [true, false] {
                if self.replaces(list, is_keyboard) {
                    bindings.clear(list.control, is_keyboard);
                }
            }
            for &button in &list.buttons {
                let bound_to: Vec<_> = bindings.controls(button).collect();
                for &other in bound_to.iter().filter(|&&control| control != list.control) {
                    bindings.toggle(other, button);
                }
                if !bound_to.contains(&list.control) {
                    bindings.toggle(list.control, button);
                }
            }
        }
    }

    /// Returns whether the imported buttons in `list` should replace the buttons that are now bound to `list.control`.
    /// The answer is for the keyboard if `is_keyboard` is true, and otherwise for the gamepad.
    fn replaces(&self, list: &ButtonList, is_keyboard: bool) -> bool {
        if list.control == Control::Pause {
            // Pause keeps its current buttons, so that the player always has a way out of a game.
            false
        } else if list.buttons.is_empty() {
            // The TETR.IO file binds nothing to this control. The control's buttons on this device (keyboard or
            // gamepad) are cleared only if the player uses the device in TETR.IO. That is assumed if the file binds any
            // piece action to the device.
            self.lists
                .iter()
                .any(|other| other.control.action().is_some() && other.uses_device(is_keyboard))
        } else {
            list.uses_device(is_keyboard)
        }
    }
}

/// Returns the button for a browser's key code, or for TETR.IO's name of a gamepad input.
fn button_named(name: &str) -> Option<Button> {
    let name = name.to_ascii_uppercase();
    if let Some(number) = name.strip_prefix("BUTTON_") {
        let index: usize = number.parse().ok()?;
        return GAMEPAD_BUTTONS.get(index).copied().map(Button::Gamepad);
    }
    match name.as_str() {
        "AXIS_0_NEG" => Some(Button::Stick(Direction::Left)),
        "AXIS_0_POS" => Some(Button::Stick(Direction::Right)),
        "AXIS_1_NEG" => Some(Button::Stick(Direction::Up)),
        "AXIS_1_POS" => Some(Button::Stick(Direction::Down)),
        _ => Button::try_from(name).ok().filter(|button| button.is_key()),
    }
}
