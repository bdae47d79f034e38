//! Copies fumens to the clipboard, and builds the menu rows and key prompts for pasting them. The `platform` module
//! does the actual reading and writing of the clipboard.

use bevy::prelude::*;

use crate::{
    coach::{
        Fumen,
        exercise::{FumenAtPage, Practice},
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
    /// Copies the current position in practice.
    Position,
    /// Copies the fumen that is open in practice, with all its pages and comments.
    WholeFumen,
    /// Copies the moves that the player has made in practice.
    Moves,
    /// Copies the reviewed game, with the coach's comments.
    Review,
}

fn copy(
    copy: On<CopyFumen>,
    mut commands: Commands,
    live: LiveGame,
    settings: Res<Settings>,
    stack: Query<&UndoStack>,
    review: Query<&Reviewing>,
    mut notices: ResMut<Notices>,
) {
    let fumen = match *copy {
        CopyFumen::Position => live
            .person()
            .map(|person| Practice::position_as_fumen(&person)),
        CopyFumen::WholeFumen => {
            let opened = stack.single().ok().and_then(UndoStack::note::<FumenAtPage>);
            opened.map(|opened| Fumen::clone(&opened.fumen))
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

/// Shows the shortcut "Ctrl+`letter`" on a row, if the player is using a keyboard.
pub(super) fn with_shortcut(cx: &Context, row: Row, letter: char) -> Row {
    // A terminal takes Ctrl+C and Ctrl+V for itself, so the shortcuts work only in a window.
    if cx.device() == Device::Keyboard && cx.front_end().is_window() {
        row.value(format!("Ctrl+{letter}"))
    } else {
        row
    }
}
