//! Asks for a line of text.

use super::AddPage;
use bevy::prelude::*;
use unicode_segmentation::UnicodeSegmentation;

use super::{Back, Context, Menu, Open, Page, Row};
use crate::{
    game::{BoxedEvent, KeyTarget},
    input::{Intent, PasteText, Pasted, Typed},
};

/// How many of the last characters the row has room for.
const SHOWN: usize = 24;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|typed: On<Typed>, field: Single<&mut TextField>| {
        field.into_inner().add(&typed.0)
    })
    .add_observer(|pasted: On<Pasted>, field: Single<&mut TextField>| {
        field.into_inner().add(pasted.0.trim())
    })
    .add_observer(|_: On<Erase>, mut field: Single<&mut TextField>| field.erase())
    .add_page(Menu::TEXT_FIELD, page);
}

/// On the menu that asks.
#[derive(Component, Clone)]
pub struct TextField {
    /// The text key of the heading. The same key with `-how` added says what to type.
    pub title: &'static str,
    pub text: String,
    /// In characters.
    pub limit: usize,
    pub then: fn(String) -> BoxedEvent,
}

impl TextField {
    pub fn open(self) -> BoxedEvent {
        Open(Menu::TEXT_FIELD)
            .with(self)
            .then(BoxedEvent::set_state(KeyTarget::Typing))
    }

    /// Closes the field, and hands a text on.
    pub fn submit(&self, text: &str) -> BoxedEvent {
        BoxedEvent::from(Back).then((self.then)(text.trim().into()))
    }

    fn add(&mut self, text: &str) {
        for grapheme in text.replace(char::is_control, "").graphemes(true) {
            if self.text.chars().count() + grapheme.chars().count() > self.limit {
                break;
            }
            self.text.push_str(grapheme);
        }
    }

    /// Removes the last character as it is seen: a letter with its accents, or a whole emoji.
    fn erase(&mut self) {
        if let Some((start, _)) = self.text.grapheme_indices(true).next_back() {
            self.text.truncate(start);
        }
    }
}

#[derive(Event, Clone)]
struct Erase;

fn page(cx: Context, field: Single<&TextField>) -> Page {
    let hidden = field.text.graphemes(true).count().saturating_sub(SHOWN);
    let tail: String = field.text.graphemes(true).skip(hidden).collect();
    let submit = field.submit(&field.text);
    let row = Row::button(
        format!("{}{tail}_", if hidden > 0 { "…" } else { "" }),
        submit.clone(),
    );
    Page {
        prompts: vec![
            cx.prompt(&[Intent::Confirm], "prompt-done").does(submit),
            cx.prompt(&[Intent::Back], "reset-cancel").does(Back),
            cx.shortcut(Intent::Erase, Erase),
            cx.shortcut(Intent::Paste, PasteText),
        ],
        ..cx.list(
            field.title,
            [row.note(cx.text(&format!("{}-how", field.title)))],
        )
    }
}
