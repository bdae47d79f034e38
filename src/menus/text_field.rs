//! Provides a page on which the player types one line of text.

use bevy::prelude::*;
use unicode_segmentation::UnicodeSegmentation;

use super::{AddPage, Back, Context, Menu, OpenMenu, Page, Row};
use crate::{
    game::{BoxedEvent, KeyTarget},
    input::{Intent, PasteText, Pasted, Typed},
};

/// How many characters the text field can show. If the text is longer, only its end is shown.
const VISIBLE_CHARACTERS: usize = 24;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|typed: On<Typed>, field: Single<&mut TextField>| {
        field.into_inner().append(&typed.0);
    })
    .add_observer(|pasted: On<Pasted>, field: Single<&mut TextField>| {
        field.into_inner().append(pasted.0.trim());
    })
    .add_observer(|_: On<Erase>, mut field: Single<&mut TextField>| field.erase())
    .add_page(Menu::TEXT_FIELD, page);
}

/// Holds the text that is being typed. It is a component of the text field's menu entity.
#[derive(Component, Clone)]
pub struct TextField {
    /// The translation key of the heading. The instructions under the typed text use the same key with `-how` appended.
    pub title: &'static str,
    pub text: String,
    /// The maximum length of the text, in characters.
    pub limit: usize,
    /// Creates the event to trigger when the player submits the text.
    pub on_submit: fn(String) -> BoxedEvent,
}

impl TextField {
    /// Returns an event that opens this text field and sends the keyboard's input to it.
    pub fn open(self) -> BoxedEvent {
        OpenMenu(Menu::TEXT_FIELD)
            .with(self)
            .then(BoxedEvent::set_state(KeyTarget::Typing))
    }

    /// Returns an event that closes the text field, and then submits `text` without surrounding spaces.
    pub fn submit(&self, text: &str) -> BoxedEvent {
        BoxedEvent::from(Back).then((self.on_submit)(text.trim().into()))
    }

    /// Appends as much of `text` as the length limit allows, leaving out control characters.
    fn append(&mut self, text: &str) {
        for grapheme in text.replace(char::is_control, "").graphemes(true) {
            if self.text.chars().count() + grapheme.chars().count() > self.limit {
                break;
            }
            self.text.push_str(grapheme);
        }
    }

    /// Removes the last visible character, which may be a letter with its accents or a whole emoji.
    fn erase(&mut self) {
        if let Some((start, _)) = self.text.grapheme_indices(true).next_back() {
            self.text.truncate(start);
        }
    }
}

#[derive(Event, Clone)]
struct Erase;

fn page(cx: Context, field: Single<&TextField>) -> Page {
    let length = field.text.graphemes(true).count();
    let hidden = length.saturating_sub(VISIBLE_CHARACTERS);
    let visible: String = field.text.graphemes(true).skip(hidden).collect();
    let ellipsis = if hidden > 0 { "…" } else { "" };
    let submit = field.submit(&field.text);
    let instructions = cx.text(&format!("{}-how", field.title));
    let row = Row::button(format!("{ellipsis}{visible}_"), submit.clone()).note(instructions);
    Page {
        prompts: vec![
            cx.prompt(&[Intent::Confirm], "prompt-done")
                .triggers(submit),
            cx.prompt(&[Intent::Back], "reset-cancel").triggers(Back),
            cx.shortcut(Intent::Erase, Erase),
            cx.shortcut(Intent::Paste, PasteText),
        ],
        ..cx.list(field.title, [row])
    }
}
