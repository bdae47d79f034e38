//! Defines [`KeyPrompt`], an item in a page's footer that tells the player what a key does.

use std::sync::Arc;

use bevy::prelude::*;

use super::page::Handler;
use crate::{
    game::BoxedEvent,
    hud::action_label,
    input::Intent,
    rules::{Action, Piece},
    settings::Control,
    text::Language,
};

/// An item in a page's footer, such as "Esc Back". If its `intent` field is set, the prompt can also be clicked or
/// tapped.
#[derive(Clone, Default, PartialEq)]
pub struct KeyPrompt {
    /// The names of the keys, separated by [`Self::KEY_SEPARATOR`].
    pub keys: String,
    pub label: String,
    /// The pieces that are drawn after the label.
    pub pieces: Vec<Piece>,
    pub emphasis: Emphasis,
    /// Whether this prompt starts a new line in the footer.
    pub starts_line: bool,
    pub intent: Option<Intent>,
    /// If this is set, the prompt is a status line in small type, such as the state of the connection to a server.
    pub status: Option<StatusTone>,
    pub(super) handler: Option<Handler>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Emphasis {
    Faint,
    #[default]
    Plain,
    /// Marks the selected option in a group of prompts.
    Chosen,
}

/// Whether a status line reports that all is well, or warns of a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatusTone {
    Good,
    Poor,
}

impl KeyPrompt {
    /// Separates the names of two keys. It is a no-break space, because a key's name may contain an ordinary space.
    pub const KEY_SEPARATOR: &str = "\u{a0}";

    /// Creates a prompt without keys, which is shown as a sentence on a line of its own.
    pub fn caption(label: String) -> Self {
        Self { label, ..default() }
    }

    pub fn status(label: String, health: StatusTone) -> Self {
        Self {
            status: Some(health),
            ..Self::caption(label)
        }
    }

    /// Creates an on-screen button that holds down a piece action for as long as a finger touches the button.
    pub fn touch_button(language: Language, action: Action) -> Self {
        Self {
            intent: Some(Intent::Bound(Control::Piece(action))),
            ..Self::caption(action_label(language, action))
        }
    }

    /// Creates a prompt that only describes some keys. It triggers nothing, and cannot be clicked.
    pub fn describing_keys(keys: String, label: String) -> Self {
        Self {
            keys,
            ..Self::caption(label)
        }
    }

    /// Hides the prompt from the footer. Its key still works.
    pub fn hidden(self) -> Self {
        Self {
            label: default(),
            ..self
        }
    }

    pub fn with_pieces(self, pieces: Vec<Piece>) -> Self {
        Self { pieces, ..self }
    }

    pub fn chosen_if(self, is_chosen: bool) -> Self {
        Self {
            emphasis: if is_chosen {
                Emphasis::Chosen
            } else {
                self.emphasis
            },
            ..self
        }
    }

    /// Sets the event that is triggered when the prompt's key is pressed, or when the prompt is clicked.
    pub fn triggers(self, event: impl Into<BoxedEvent>) -> Self {
        let event = event.into();
        Self {
            handler: Some(Handler(Arc::new(move |_| event.clone()))),
            ..self
        }
    }

    pub const fn is_caption(&self) -> bool {
        self.keys.is_empty() && self.intent.is_none()
    }

    pub const fn is_shown(&self) -> bool {
        !self.label.is_empty() || !self.pieces.is_empty()
    }
}
