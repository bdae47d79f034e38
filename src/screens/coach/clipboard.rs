//! Fumens on their way to and from the clipboard, which the platform supplies.

use bevy::prelude::*;

use super::unnamed;
use crate::{
    coach::Fumen,
    control::{Device, Intent},
    screens::{Context, Hint, Row},
    storage::Notices,
};

/// The player wants this text on the clipboard.
#[derive(Event)]
pub struct CopyText(pub String);

/// The player wants the clipboard's text opened as a fumen.
#[derive(Event)]
pub struct PasteText;

pub(super) fn copy(world: &mut World, fumen: &Fumen) {
    match fumen.write() {
        Ok(text) => world.trigger(CopyText(text)),
        Err(error) => world.resource_mut::<Notices>().add(error.phrase()),
    }
}

fn paste(world: &mut World) {
    world.trigger(PasteText);
}

pub(super) fn paste_row(cx: &Context) -> Row {
    with_shortcut(cx, cx.button("coach-paste", paste), 'V')
}

pub(super) fn paste_key(cx: &Context) -> Hint {
    unnamed(cx, Intent::Paste, paste)
}

/// Names the letter that does the same with Ctrl, for a player at the keyboard.
pub(super) fn with_shortcut(cx: &Context, row: Row, letter: char) -> Row {
    // In a terminal these two chords are not the game's.
    if cx.device == Device::Keyboard && cx.front_end.is_window() {
        row.value(format!("Ctrl+{letter}"))
    } else {
        row
    }
}
