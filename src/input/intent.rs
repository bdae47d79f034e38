//! What a button means in a menu. These are fixed, so that no rebinding can lock a player out.

use bevy::prelude::*;

use super::KeyLabels;
use crate::{
    rules::{Block, Piece},
    settings::{Bindings, Button, Control, Direction},
};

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
    Point,
    /// A piece's letter, or G for grey, wherever the layout has it.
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
    /// These four are the analysis board's.
    TryMove,
    NextMistake,
    NextLine,
    Lesson,
    PreviousPage,
    NextPage,
    /// Scrolls the panel.
    More,
    /// These two have no button, only a chord.
    Copy,
    Paste,
    Quit,
    /// The player's own button for a control.
    Bound(Control),
}

/// A button pressed in a menu, as everything that it can mean. The page acts on the first that it knows.
#[derive(Event, Clone)]
pub struct MenuPress(pub Vec<Intent>);

/// The first key and the first pad button of each intent are the ones that the screens name.
const FIXED: &[(Intent, &[Button])] = {
    use {Button::*, GamepadButton::*};
    &[
        (
            Intent::Up,
            &[Key(KeyCode::ArrowUp), Pad(DPadUp), Stick(Direction::Up)],
        ),
        (
            Intent::Down,
            &[
                Key(KeyCode::ArrowDown),
                Pad(DPadDown),
                Stick(Direction::Down),
            ],
        ),
        (
            Intent::Left,
            &[
                Key(KeyCode::ArrowLeft),
                Pad(DPadLeft),
                Stick(Direction::Left),
            ],
        ),
        (
            Intent::Right,
            &[
                Key(KeyCode::ArrowRight),
                Pad(DPadRight),
                Stick(Direction::Right),
            ],
        ),
        (Intent::TryMove, &[Key(KeyCode::Enter), Pad(West)]),
        (Intent::NextMistake, &[Key(KeyCode::KeyN), Pad(LeftTrigger)]),
        (Intent::NextLine, &[Key(KeyCode::KeyB), Pad(RightTrigger2)]),
        (Intent::Lesson, &[Key(KeyCode::KeyL), Pad(LeftTrigger2)]),
        (
            Intent::PlayPause,
            &[Key(KeyCode::Space), Key(KeyCode::Enter), Pad(South)],
        ),
        (
            Intent::Confirm,
            &[Key(KeyCode::Enter), Key(KeyCode::NumpadEnter), Pad(South)],
        ),
        (
            Intent::Back,
            &[Key(KeyCode::Escape), Key(KeyCode::BrowserBack), Pad(East)],
        ),
        (
            Intent::Erase,
            &[Key(KeyCode::Backspace), Key(KeyCode::Delete), Pad(West)],
        ),
        (Intent::TakeOver, &[Key(KeyCode::KeyT), Pad(West)]),
        (Intent::Export, &[Key(KeyCode::KeyE), Pad(North)]),
        (Intent::Share, &[Key(KeyCode::KeyS), Pad(LeftThumb)]),
        (Intent::Race, &[Key(KeyCode::KeyG), Pad(RightThumb)]),
        (Intent::Review, &[Key(KeyCode::KeyV), Pad(RightTrigger)]),
        (
            Intent::PreviousPage,
            &[Key(KeyCode::PageUp), Pad(LeftThumb)],
        ),
        (Intent::NextPage, &[Key(KeyCode::PageDown), Pad(West)]),
        (Intent::More, &[Key(KeyCode::Space), Pad(LeftTrigger)]),
        (Intent::Quit, &[Key(KeyCode::KeyQ)]),
        (
            Intent::Point,
            &[
                Key(KeyCode::Period),
                Key(KeyCode::Comma),
                Key(KeyCode::NumpadDecimal),
            ],
        ),
        (Intent::NextTab, &[Key(KeyCode::Tab), Pad(North)]),
        (Intent::Edit, &[Key(KeyCode::KeyE)]),
        (Intent::Solve, &[Key(KeyCode::KeyF), Pad(LeftThumb)]),
        (Intent::Mirror, &[Key(KeyCode::KeyF), Pad(LeftThumb)]),
        (Intent::Clear, &[Key(KeyCode::KeyC), Pad(RightThumb)]),
    ]
};

impl Intent {
    pub(crate) fn of(button: Button, bindings: &Bindings, labels: &KeyLabels) -> Vec<Self> {
        let block = match labels
            .label(button)
            .parse()
            .ok()
            .filter(|_| button.is_key())
        {
            Some('G') => Some(Block::Garbage),
            letter => letter.and_then(Piece::from_letter).map(Block::Piece),
        };
        let fixed = FIXED
            .iter()
            .filter(|(_, buttons)| buttons.contains(&button))
            .map(|&(intent, _)| intent);
        let digit = button
            .label()
            .trim_start_matches("Num ")
            .parse()
            .ok()
            .map(Self::Digit);
        block
            .map(Self::Letter)
            .into_iter()
            .chain(fixed)
            .chain(digit)
            .chain(bindings.controls(button).map(Self::Bound))
            .collect()
    }

    /// The key, or the pad button, to name for it.
    pub fn button(self, bindings: &Bindings, keys: bool) -> Option<Button> {
        self.buttons(bindings, keys).first().copied()
    }

    /// All of its keys, or all of its pad buttons.
    pub fn buttons(self, bindings: &Bindings, keys: bool) -> Vec<Button> {
        if let Self::Bound(control) = self {
            return bindings.buttons(control, keys).collect();
        }
        FIXED
            .iter()
            .filter(|(intent, _)| *intent == self)
            .flat_map(|(_, buttons)| buttons.iter().copied())
            .filter(|button| button.is_key() == keys)
            .collect()
    }

    /// The way that it moves a choice: back for left, and else on.
    pub const fn step(self) -> isize {
        if matches!(self, Self::Left) { -1 } else { 1 }
    }

    /// Whether holding its button repeats it.
    pub(super) const fn repeats(self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::Left | Self::Right)
    }
}
