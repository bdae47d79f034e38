//! Fumens on their way to and from the clipboard, which the platform supplies.

use bevy::prelude::*;

use crate::{
    coach::{
        Fumen,
        exercise::{Book, Practice},
        reviewing::Reviewing,
    },
    game::{LiveGame, UndoStack},
    input::{CopyText, Device, Intent, PasteText},
    menus::{Context, KeyPrompt, Row},
    notices::Notices,
    settings::Settings,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(copy);
}

/// Puts a fumen on the clipboard.
#[derive(Event, Clone, Copy)]
pub(super) enum CopyFumen {
    /// The position in practice.
    Position,
    /// The fumen that is open in practice, with all its pages and comments.
    Book,
    /// The moves made in practice.
    Moves,
    /// The reviewed game, with the coach's comments.
    Review,
}

fn copy(
    copy: On<CopyFumen>,
    mut commands: Commands,
    (live, settings): (LiveGame, Res<Settings>),
    (stack, review): (Query<&UndoStack>, Query<&Reviewing>),
    mut notices: ResMut<Notices>,
) {
    let fumen = match *copy {
        CopyFumen::Position => live
            .person()
            .map(|person| Practice::position_as_fumen(&person)),
        CopyFumen::Book => {
            let book = stack.single().ok().and_then(UndoStack::note::<Book>);
            book.map(|book| Fumen::clone(&book.fumen))
        }
        CopyFumen::Moves => stack.single().ok().map(Practice::moves_as_fumen),
        CopyFumen::Review => review
            .single()
            .ok()
            .map(|review| review.to_fumen(settings.language())),
    };
    match fumen.map(|fumen| fumen.write()) {
        Some(Ok(text)) => commands.trigger(CopyText(text)),
        Some(Err(error)) => notices.add(error.phrase()),
        None => {}
    }
}

pub fn paste_row(cx: &Context) -> Row {
    with_shortcut(cx, cx.button("coach-paste", PasteText), 'V')
}

pub fn paste_key(cx: &Context) -> KeyPrompt {
    cx.shortcut(Intent::Paste, PasteText)
}

/// Names the letter that does the same with Ctrl, for a player at the keyboard.
pub(super) fn with_shortcut(cx: &Context, row: Row, letter: char) -> Row {
    // In a terminal these two chords are not the game's.
    if cx.device() == Device::Keyboard && cx.front_end().is_window() {
        row.value(format!("Ctrl+{letter}"))
    } else {
        row
    }
}
