//! The handling, the keys and the pad buttons in TETR.IO's exported config, a `.ttc`.

use bevy::prelude::GamepadButton;
use serde_json::Value;

use super::{Button, Control, Direction, Settings};
use crate::{
    replay::{FormatError, decode, import::ForeignHandling},
    rules::{Action, Handling},
};

/// The buttons `BUTTON_0` to `BUTTON_15`, in the order of the web's standard gamepad.
const PAD_BUTTONS: [GamepadButton; 16] = {
    use GamepadButton::*;
    [
        South,
        East,
        West,
        North,
        LeftTrigger,
        RightTrigger,
        LeftTrigger2,
        RightTrigger2,
        Select,
        Start,
        LeftThumb,
        RightThumb,
        DPadUp,
        DPadDown,
        DPadLeft,
        DPadRight,
    ]
};

#[derive(Clone, Debug)]
pub struct ForeignConfig {
    handling: Handling,
    /// There are no lists if the file only names a preset.
    lists: Vec<ButtonList>,
    /// The keys and pad inputs that the file names and this game does not know.
    pub unknown_keys: Vec<String>,
}

/// The keys and pad buttons that the file gives one control.
#[derive(Clone, Debug)]
struct ButtonList {
    control: Control,
    buttons: Vec<Button>,
}

impl ButtonList {
    /// Whether the list has a key, or else whether it has a pad button.
    fn uses_device(&self, is_keyboard: bool) -> bool {
        self.buttons.iter().any(|it| it.is_key() == is_keyboard)
    }
}

impl ForeignConfig {
    pub const MAX_BYTES: u64 = 1 << 20;

    /// By its name, or else by its keys.
    pub fn is_one(name: &str, bytes: &[u8]) -> bool {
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

    /// A list of nothing but unknown names is left out, so that its control keeps its buttons.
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

    /// A key or a button is taken from whatever else it did.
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
                let bound_to = Vec::from_iter(bindings.controls(button));
                for &other in bound_to.iter().filter(|&&it| it != list.control) {
                    bindings.toggle(other, button);
                }
                if !bound_to.contains(&list.control) {
                    bindings.toggle(list.control, button);
                }
            }
        }
    }

    /// Whether a list takes the place of its control's keys, or else of its pad buttons.
    fn replaces(&self, list: &ButtonList, is_keyboard: bool) -> bool {
        if list.control == Control::Pause {
            // Pause keeps its buttons, so that there is always a way out of a game.
            false
        } else if list.buttons.is_empty() {
            // An empty list unbinds its control only on a device that the file moves the piece with.
            let mut of_actions = self.lists.iter().filter(|it| it.control.action().is_some());
            of_actions.any(|it| it.uses_device(is_keyboard))
        } else {
            list.uses_device(is_keyboard)
        }
    }
}

/// Reads a browser's key code, or TETR.IO's name for an input of a pad.
fn button_named(name: &str) -> Option<Button> {
    let name = name.to_ascii_uppercase();
    if let Some(number) = name.strip_prefix("BUTTON_") {
        let index: usize = number.parse().ok()?;
        return PAD_BUTTONS.get(index).copied().map(Button::Pad);
    }
    match name.as_str() {
        "AXIS_0_NEG" => Some(Button::Stick(Direction::Left)),
        "AXIS_0_POS" => Some(Button::Stick(Direction::Right)),
        "AXIS_1_NEG" => Some(Button::Stick(Direction::Up)),
        "AXIS_1_POS" => Some(Button::Stick(Direction::Down)),
        _ => Button::try_from(name).ok().filter(|it| it.is_key()),
    }
}
