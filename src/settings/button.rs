//! Defines the buttons that can be bound, with their names in the settings file and their labels on screen.

use bevy::reflect::{FromReflect, enums::DynamicEnum};
use bevy::{prelude::*, reflect::Typed};
use serde::{Deserialize, Serialize};

/// A direction in which a gamepad's stick can be tilted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

/// A key (identified by its position), a gamepad button, or a direction of the gamepad's left stick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Button {
    Key(KeyCode),
    Gamepad(GamepadButton),
    Stick(Direction),
}

/// The gamepad's buttons, each with its name in the settings file and its label on screen.
const GAMEPAD_BUTTONS: [(Button, &str, &str); 20] = [
    (Button::Gamepad(GamepadButton::South), "PadSouth", "A"),
    (Button::Gamepad(GamepadButton::East), "PadEast", "B"),
    (Button::Gamepad(GamepadButton::West), "PadWest", "X"),
    (Button::Gamepad(GamepadButton::North), "PadNorth", "Y"),
    (
        Button::Gamepad(GamepadButton::LeftTrigger),
        "PadLeftBumper",
        "LB",
    ),
    (
        Button::Gamepad(GamepadButton::RightTrigger),
        "PadRightBumper",
        "RB",
    ),
    (
        Button::Gamepad(GamepadButton::LeftTrigger2),
        "PadLeftTrigger",
        "LT",
    ),
    (
        Button::Gamepad(GamepadButton::RightTrigger2),
        "PadRightTrigger",
        "RT",
    ),
    (
        Button::Gamepad(GamepadButton::LeftThumb),
        "PadLeftThumb",
        "L3",
    ),
    (
        Button::Gamepad(GamepadButton::RightThumb),
        "PadRightThumb",
        "R3",
    ),
    (
        Button::Gamepad(GamepadButton::Select),
        "PadSelect",
        "Select",
    ),
    (Button::Gamepad(GamepadButton::Start), "PadStart", "Start"),
    (Button::Gamepad(GamepadButton::DPadUp), "PadUp", "↑"),
    (Button::Gamepad(GamepadButton::DPadDown), "PadDown", "↓"),
    (Button::Gamepad(GamepadButton::DPadLeft), "PadLeft", "←"),
    (Button::Gamepad(GamepadButton::DPadRight), "PadRight", "→"),
    (Button::Stick(Direction::Up), "StickUp", "LS↑"),
    (Button::Stick(Direction::Down), "StickDown", "LS↓"),
    (Button::Stick(Direction::Left), "StickLeft", "LS←"),
    (Button::Stick(Direction::Right), "StickRight", "LS→"),
];

/// Everyday labels for keys, each with the key's name in the settings file. If a key has several labels, the first is
/// shown on screen.
const KEY_LABELS: [(&str, &str); 23] = [
    ("←", "ArrowLeft"),
    ("→", "ArrowRight"),
    ("↑", "ArrowUp"),
    ("↓", "ArrowDown"),
    (",", "Comma"),
    (".", "Period"),
    ("/", "Slash"),
    (";", "Semicolon"),
    ("'", "Quote"),
    ("[", "BracketLeft"),
    ("]", "BracketRight"),
    ("-", "Minus"),
    ("=", "Equal"),
    ("Esc", "Escape"),
    ("Enter", "Enter"),
    ("Return", "Enter"),
    ("Shift", "ShiftLeft"),
    ("R-Shift", "ShiftRight"),
    ("Ctrl", "ControlLeft"),
    ("Control", "ControlLeft"),
    ("R-Ctrl", "ControlRight"),
    ("Alt", "AltLeft"),
    ("R-Alt", "AltRight"),
];

impl Button {
    /// The key that the web page sends when the player uses the browser's Back button or gesture.
    pub const BROWSER_BACK: Self = Self::Key(KeyCode::BrowserBack);

    pub const fn goes_back(self) -> bool {
        matches!(self, Self::Key(KeyCode::Escape | KeyCode::BrowserBack))
    }

    pub const fn is_key(self) -> bool {
        matches!(self, Self::Key(_))
    }

    /// Returns whether the button can be bound, which requires a name that the settings file can read back.
    pub fn is_bindable(self) -> bool {
        Self::try_from(String::from(self)) == Ok(self)
    }

    /// Returns the label that is printed on the button, on a US keyboard or an Xbox controller.
    pub fn label(self) -> String {
        let Self::Key(key) = self else {
            return GAMEPAD_BUTTONS
                .iter()
                .find(|(button, ..)| *button == self)
                .map_or("?", |(.., label)| label)
                .into();
        };
        let name = format!("{key:?}");
        let label = match KEY_LABELS.iter().find(|(_, known)| *known == name) {
            Some((label, _)) => label,
            None => name.trim_start_matches("Key").trim_start_matches("Digit"),
        };
        label.replace("Numpad", "Num ")
    }
}

impl From<Button> for String {
    fn from(button: Button) -> Self {
        if let Some((_, name, _)) = GAMEPAD_BUTTONS.iter().find(|(known, ..)| *known == button) {
            return (*name).into();
        }
        match button {
            Button::Key(key) => format!("{key:?}"),
            other => format!("{other:?}"),
        }
    }
}

impl TryFrom<String> for Button {
    type Error = String;

    /// Reads a button's name in any letter case. A key may also be given by its label, such as `z`, `1`, `left`, `Esc`
    /// or `Num 4`.
    fn try_from(name: String) -> Result<Self, String> {
        gamepad_button_named(&name)
            .or_else(|| key_named(&name).map(Self::Key))
            .ok_or_else(|| format!("no key is called {name:?}"))
    }
}

fn gamepad_button_named(name: &str) -> Option<Button> {
    let (button, ..) = GAMEPAD_BUTTONS
        .iter()
        .find(|(_, known, _)| known.eq_ignore_ascii_case(name))?;
    Some(*button)
}

/// Finds a key by its label, or by the name of its `KeyCode` variant with or without a prefix such as `Key`.
fn key_named(name: &str) -> Option<KeyCode> {
    let labelled = KEY_LABELS
        .iter()
        .find(|(label, _)| label.eq_ignore_ascii_case(name));
    let name = labelled.map_or(name, |(_, name)| name).to_lowercase();
    let name = name.replace("num ", "numpad").replace(' ', "");
    let spellings = ["", "Key", "Digit", "Arrow"].map(|prefix| format!("{prefix}{name}"));

    let variants = KeyCode::type_info().as_enum().ok()?.variant_names();
    let variant = *variants.iter().find(|variant| {
        spellings
            .iter()
            .any(|spelling| variant.eq_ignore_ascii_case(spelling))
    })?;
    // `Unidentified` is not a real key. It is also the only variant with a field, and the code below can only build
    // variants without fields.
    if variant == "Unidentified" {
        return None;
    }
    KeyCode::from_reflect(&DynamicEnum::new(variant, ()))
}
