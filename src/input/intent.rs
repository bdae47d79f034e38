//! Maps buttons to their meanings in menus, called intents. The mapping is fixed, so that rebinding keys can never lock
//! a player out of the menus.

use bevy::prelude::*;

use super::KeyLabels;
use crate::{
    rules::{Block, Piece},
    settings::{Bindings, Button, Control, Direction},
};

/// A meaning that a button can have in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
    Erase,
    Digit(u8),
    /// The decimal point, for typing a number.
    Point,
    /// A key that types a piece's letter, or G for a garbage block. The key is found by its letter in the player's
    /// keyboard layout, not by its position.
    Letter(Block),
    NextTab,
    Edit,
    Solve,
    Mirror,
    Clear,
    PlayPause,
    TakeOver,
    Export,
    Share,
    Race,
    Review,
    /// Lets the player try a move on the analysis board.
    TryMove,
    /// Goes to the next mistake on the analysis board.
    NextMistake,
    /// Shows the next suggested line of play on the analysis board.
    NextLine,
    /// Opens the lesson that the analysis board suggests.
    Lesson,
    PreviousPage,
    NextPage,
    /// Scrolls the panel beside a menu's rows.
    More,
    /// Copies to the clipboard. Only the Ctrl+C or Cmd+C shortcut has this meaning.
    Copy,
    /// Pastes from the clipboard. Only the Ctrl+V or Cmd+V shortcut has this meaning.
    Paste,
    Quit,
    /// A button that the player has bound to this control.
    Bound(Control),
}

/// A button press in a menu. One button can have several meanings, such as Confirm and PlayPause for Enter, so this
/// lists them all. The open page acts on the first meaning that it handles.
#[derive(Event, Clone)]
pub struct MenuPress(pub Vec<Intent>);

/// The buttons of each intent. Prompts on screen name an intent's first key or its first gamepad button.
const MENU_BUTTONS: &[(Intent, &[Button])] = {
    use Button::{Gamepad, Key, Stick};
    use GamepadButton::{
        DPadDown, DPadLeft, DPadRight, DPadUp, East, LeftThumb, LeftTrigger, LeftTrigger2, North,
        RightThumb, RightTrigger, RightTrigger2, South, West,
    };
    &[
        (
            Intent::Up,
            &[Key(KeyCode::ArrowUp), Gamepad(DPadUp), Stick(Direction::Up)],
        ),
        (
            Intent::Down,
            &[
                Key(KeyCode::ArrowDown),
                Gamepad(DPadDown),
                Stick(Direction::Down),
            ],
        ),
        (
            Intent::Left,
            &[
                Key(KeyCode::ArrowLeft),
                Gamepad(DPadLeft),
                Stick(Direction::Left),
            ],
        ),
        (
            Intent::Right,
            &[
                Key(KeyCode::ArrowRight),
                Gamepad(DPadRight),
                Stick(Direction::Right),
            ],
        ),
        (Intent::TryMove, &[Key(KeyCode::Enter), Gamepad(West)]),
        (
            Intent::NextMistake,
            &[Key(KeyCode::KeyN), Gamepad(LeftTrigger)],
        ),
        (
            Intent::NextLine,
            &[Key(KeyCode::KeyB), Gamepad(RightTrigger2)],
        ),
        (Intent::Lesson, &[Key(KeyCode::KeyL), Gamepad(LeftTrigger2)]),
        (
            Intent::PlayPause,
            &[Key(KeyCode::Space), Key(KeyCode::Enter), Gamepad(South)],
        ),
        (
            Intent::Confirm,
            &[
                Key(KeyCode::Enter),
                Key(KeyCode::NumpadEnter),
                Gamepad(South),
            ],
        ),
        (
            Intent::Back,
            &[
                Key(KeyCode::Escape),
                Key(KeyCode::BrowserBack),
                Gamepad(East),
            ],
        ),
        (
            Intent::Erase,
            &[Key(KeyCode::Backspace), Key(KeyCode::Delete), Gamepad(West)],
        ),
        (Intent::TakeOver, &[Key(KeyCode::KeyT), Gamepad(West)]),
        (Intent::Export, &[Key(KeyCode::KeyE), Gamepad(North)]),
        (Intent::Share, &[Key(KeyCode::KeyS), Gamepad(LeftThumb)]),
        (Intent::Race, &[Key(KeyCode::KeyG), Gamepad(RightThumb)]),
        (Intent::Review, &[Key(KeyCode::KeyV), Gamepad(RightTrigger)]),
        (
            Intent::PreviousPage,
            &[Key(KeyCode::PageUp), Gamepad(LeftThumb)],
        ),
        (Intent::NextPage, &[Key(KeyCode::PageDown), Gamepad(West)]),
        (Intent::More, &[Key(KeyCode::Space), Gamepad(LeftTrigger)]),
        (Intent::Quit, &[Key(KeyCode::KeyQ)]),
        (
            Intent::Point,
            &[
                Key(KeyCode::Period),
                Key(KeyCode::Comma),
                Key(KeyCode::NumpadDecimal),
            ],
        ),
        (Intent::NextTab, &[Key(KeyCode::Tab), Gamepad(North)]),
        (Intent::Edit, &[Key(KeyCode::KeyE)]),
        (Intent::Solve, &[Key(KeyCode::KeyF), Gamepad(LeftThumb)]),
        (Intent::Mirror, &[Key(KeyCode::KeyF), Gamepad(LeftThumb)]),
        (Intent::Clear, &[Key(KeyCode::KeyC), Gamepad(RightThumb)]),
    ]
};

/// Returns the block that a key's letter stands for: a piece, or garbage for G.
fn block_of_key(button: Button, labels: &KeyLabels) -> Option<Block> {
    if !button.is_key() {
        return None;
    }
    match labels.label(button).parse().ok()? {
        'G' => Some(Block::Garbage),
        letter => Piece::from_letter(letter).map(Block::Piece),
    }
}

impl Intent {
    /// Returns every intent that `button` can have, in the order in which a page tries them.
    pub(crate) fn of(button: Button, bindings: &Bindings, labels: &KeyLabels) -> Vec<Self> {
        let mut intents = Vec::new();
        if let Some(block) = block_of_key(button, labels) {
            intents.push(Self::Letter(block));
        }
        for (intent, buttons) in MENU_BUTTONS {
            if buttons.contains(&button) {
                intents.push(*intent);
            }
        }
        if let Ok(digit) = button.label().trim_start_matches("Num ").parse() {
            intents.push(Self::Digit(digit));
        }
        intents.extend(bindings.controls(button).map(Self::Bound));
        intents
    }

    /// Returns the button to show for this intent in on-screen prompts. It is a key if `for_keyboard` is true, and
    /// otherwise a gamepad button.
    pub fn button(self, bindings: &Bindings, for_keyboard: bool) -> Option<Button> {
        self.buttons(bindings, for_keyboard).first().copied()
    }

    /// Returns all of this intent's keys if `for_keyboard` is true, and otherwise all of its gamepad buttons.
    pub fn buttons(self, bindings: &Bindings, for_keyboard: bool) -> Vec<Button> {
        if let Self::Bound(control) = self {
            return bindings.buttons(control, for_keyboard).collect();
        }
        MENU_BUTTONS
            .iter()
            .filter(|(intent, _)| *intent == self)
            .flat_map(|(_, buttons)| buttons.iter().copied())
            .filter(|button| button.is_key() == for_keyboard)
            .collect()
    }

    /// Returns the direction in which this intent steps through a row's choices: -1 for `Left`, and 1 for any other
    /// intent.
    pub const fn step(self) -> isize {
        if matches!(self, Self::Left) { -1 } else { 1 }
    }

    /// Returns whether this intent repeats while its button is held.
    pub(super) const fn repeats(self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::Left | Self::Right)
    }
}
