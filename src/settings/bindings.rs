//! Holds the bindings, which say which keys and gamepad buttons trigger each control.

use std::collections::BTreeMap;

use bevy::prelude::{GamepadButton, KeyCode};
use serde::{Deserialize, Serialize};

use super::{Button, Direction};
use crate::rules::Action;

/// Something that a button can be bound to: an action on the piece, or a command such as pause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub enum Control {
    Piece(Action),
    Pause,
    Restart,
    Hint,
    Undo,
    Redo,
    Mute,
    Fullscreen,
    Debug,
}

impl Control {
    pub fn all() -> impl Iterator<Item = Self> {
        Action::ALL.map(Self::Piece).into_iter().chain([
            Self::Pause,
            Self::Restart,
            Self::Hint,
            Self::Undo,
            Self::Redo,
            Self::Mute,
            Self::Fullscreen,
            Self::Debug,
        ])
    }

    /// Returns the control's action on the piece, or `None` for a control that does not act on the piece, such as
    /// Pause.
    pub const fn action(self) -> Option<Action> {
        match self {
            Self::Piece(action) => Some(action),
            _ => None,
        }
    }

    /// Returns the control's name in the settings file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Piece(action) => action.name(),
            Self::Pause => "pause",
            Self::Restart => "restart",
            Self::Hint => "hint",
            Self::Undo => "undo",
            Self::Redo => "redo",
            Self::Mute => "mute",
            Self::Fullscreen => "fullscreen",
            Self::Debug => "debug",
        }
    }

    fn default_buttons(self) -> Vec<Button> {
        use Button::{Gamepad, Key, Stick};
        use GamepadButton::{
            DPadDown, DPadLeft, DPadRight, DPadUp, East, LeftTrigger, LeftTrigger2, North,
            RightThumb, RightTrigger, RightTrigger2, Select, South, Start,
        };
        match self {
            Self::Piece(Action::Left) => vec![
                Key(KeyCode::ArrowLeft),
                Gamepad(DPadLeft),
                Stick(Direction::Left),
            ],
            Self::Piece(Action::Right) => vec![
                Key(KeyCode::ArrowRight),
                Gamepad(DPadRight),
                Stick(Direction::Right),
            ],
            Self::Piece(Action::SoftDrop) => vec![
                Key(KeyCode::ArrowDown),
                Gamepad(DPadDown),
                Stick(Direction::Down),
            ],
            Self::Piece(Action::HardDrop) => vec![Key(KeyCode::Space), Gamepad(DPadUp)],
            Self::Piece(Action::Cw) => {
                vec![Key(KeyCode::ArrowUp), Key(KeyCode::KeyX), Gamepad(East)]
            }
            Self::Piece(Action::Ccw) => vec![Key(KeyCode::KeyZ), Gamepad(South)],
            Self::Piece(Action::Rotate180) => vec![Key(KeyCode::KeyA), Gamepad(North)],
            Self::Piece(Action::Hold) => {
                vec![
                    Key(KeyCode::KeyC),
                    Key(KeyCode::ShiftLeft),
                    Key(KeyCode::ShiftRight),
                    Gamepad(LeftTrigger),
                    Gamepad(RightTrigger),
                ]
            }
            Self::Pause => vec![Key(KeyCode::Escape), Key(KeyCode::KeyP), Gamepad(Start)],
            Self::Restart => vec![Key(KeyCode::KeyR), Gamepad(Select)],
            Self::Hint => vec![Key(KeyCode::KeyH), Gamepad(RightThumb)],
            Self::Undo => vec![Key(KeyCode::KeyU), Gamepad(LeftTrigger2)],
            Self::Redo => vec![Key(KeyCode::KeyY), Gamepad(RightTrigger2)],
            Self::Mute => vec![Key(KeyCode::KeyM)],
            Self::Fullscreen => vec![Key(KeyCode::F11)],
            Self::Debug => vec![Key(KeyCode::F1)],
        }
    }
}

impl From<Control> for &str {
    fn from(control: Control) -> Self {
        control.name()
    }
}

impl TryFrom<String> for Control {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::all()
            .find(|control| control.name() == name)
            .ok_or_else(|| format!("no action is called {name:?}"))
    }
}

/// The buttons that are bound to each control, both keys and gamepad buttons.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<Control, Vec<Button>>);

impl Default for Bindings {
    fn default() -> Self {
        Self::default_for(None)
    }
}

/// The default keys of two people who share a keyboard. Each person's keys are in the order of [`Action::ALL`].
const SEAT_KEYS: [[KeyCode; 8]; 2] = {
    use KeyCode::{
        ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Comma, KeyA, KeyB, KeyC, KeyD, KeyG, KeyL, KeyS,
        KeyV, KeyW, Period, Slash,
    };
    [
        [KeyA, KeyD, KeyS, KeyW, KeyB, KeyV, KeyG, KeyC],
        [
            ArrowLeft, ArrowRight, ArrowDown, ArrowUp, Period, Comma, KeyL, Slash,
        ],
    ]
};

impl Bindings {
    /// Returns the default bindings of a seat in a two-player match, or of a solo player if `seat` is `None`. A seat
    /// has bindings only for the actions on the piece.
    pub fn default_for(seat: Option<usize>) -> Self {
        let mut bindings = BTreeMap::new();
        for control in Control::all() {
            let mut buttons = control.default_buttons();
            if let Some(seat) = seat {
                let Some(action) = control.action() else {
                    continue;
                };
                buttons.retain(|button| !button.is_key());
                buttons.insert(0, Button::Key(SEAT_KEYS[seat][action as usize]));
            }
            bindings.insert(control, buttons);
        }
        Self(bindings)
    }

    /// Returns the controls that these bindings cover, including any that have no button at present.
    pub fn bindable(&self) -> impl Iterator<Item = Control> {
        self.0.keys().copied()
    }

    /// The menu lets the player bind at most this many keys to one control. The same limit applies separately to
    /// gamepad buttons.
    pub const MAX_PER_DEVICE: usize = 4;

    /// Returns a control's keys if `for_keyboard` is true, and otherwise its gamepad buttons.
    pub fn buttons(&self, control: Control, for_keyboard: bool) -> impl Iterator<Item = Button> {
        self.0
            .get(&control)
            .into_iter()
            .flatten()
            .copied()
            .filter(move |button| button.is_key() == for_keyboard)
    }

    /// Returns the controls that a button is bound to. A button with more than one control is a conflict.
    pub fn controls(&self, button: Button) -> impl Iterator<Item = Control> {
        self.0
            .iter()
            .filter(move |(_, buttons)| buttons.contains(&button))
            .map(|(&control, _)| control)
    }

    /// Returns each conflict: a button that is bound to two controls, with both of those controls.
    pub(super) fn conflicts(&self) -> impl Iterator<Item = (Button, [Control; 2])> {
        self.0.iter().flat_map(move |(&control, buttons)| {
            buttons.iter().filter_map(move |&button| {
                let first = self.controls(button).next()?;
                (first != control).then_some((button, [first, control]))
            })
        })
    }

    /// Binds a button to a control, or unbinds it if it is already bound. If the control already has the most buttons
    /// allowed for that device, its oldest button is unbound.
    pub fn toggle(&mut self, control: Control, button: Button) {
        let same_device: Vec<_> = self.buttons(control, button.is_key()).collect();
        let buttons = self.0.entry(control).or_default();
        if same_device.contains(&button) {
            buttons.retain(|&bound| bound != button);
        } else {
            if same_device.len() >= Self::MAX_PER_DEVICE {
                let oldest = same_device[0];
                buttons.retain(|&bound| bound != oldest);
            }
            buttons.push(button);
        }
    }

    /// Unbinds all of a control's keys if `for_keyboard` is true, and otherwise all of its gamepad buttons.
    pub fn clear(&mut self, control: Control, for_keyboard: bool) {
        self.0
            .entry(control)
            .or_default()
            .retain(|button| button.is_key() != for_keyboard);
    }

    /// Restores the default keys if `for_keyboard` is true, and otherwise the default gamepad buttons.
    pub fn reset(&mut self, seat: Option<usize>, for_keyboard: bool) {
        let defaults = Self::default_for(seat);
        for control in defaults.bindable() {
            self.clear(control, for_keyboard);
            self.0
                .entry(control)
                .or_default()
                .extend(defaults.buttons(control, for_keyboard));
        }
    }
}
