//! Defines [`Row`], an item that the player can choose on a page, such as a button, a setting or a card.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Diagram, page::Handler};
use crate::{
    game::BoxedEvent,
    hud::Scene,
    input::Intent,
    rules::{Medal, Piece},
};

/// An item on a page that can take the focus and be pressed.
#[derive(Clone, PartialEq)]
pub struct Row {
    pub kind: RowKind,
    pub look: Look,
    pub label: String,
    /// The text at the right of the label, such as a setting's current value.
    pub value: String,
    /// A line of smaller text under the label.
    pub note: String,
    /// Whether the note is a warning.
    pub warns: bool,
    /// An explanation that the panel shows while this row has the focus.
    pub(super) help: String,
    pub(super) handler: Handler,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKind {
    Button,
    /// A row whose value is changed with Left and Right.
    Choice,
    /// A row whose value is changed with Left and Right, or by typing digits.
    Number,
}

/// The style in which a row is drawn.
#[derive(Clone, Debug, PartialEq)]
pub enum Look {
    Plain,
    /// A plain row that shows a piece in place of its label.
    Piece(Piece),
    /// A large, highlighted button, for the action that the player most likely wants.
    Primary,
    /// A small row, which shares a line with the small rows next to it.
    Small,
    Card(Box<Card>),
}

/// The contents of a row that is drawn as a card, with a picture above its label.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub picture: Diagram,
    /// The card's colour, as `0xRRGGBB`.
    pub rgb: u32,
    pub medal: Option<Medal>,
    /// Some pages show cards that are played in order, such as the bot opponents. On those pages, this says if the card
    /// is completed, next or still ahead. On other pages it is `None`.
    pub step: Option<Step>,
}

/// Says whether a card in an ordered series is completed, is the next to play, or lies further ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Done,
    Next,
    Ahead,
}

impl From<Scene> for Card {
    fn from(scene: Scene) -> Self {
        Self {
            picture: Diagram::of_art(scene.art),
            rgb: scene.rgb,
            medal: None,
            step: None,
        }
    }
}

impl Row {
    pub fn new<E: Into<BoxedEvent>>(
        kind: RowKind,
        label: String,
        event_for: impl Fn(Intent) -> E + Send + Sync + 'static,
    ) -> Self {
        let handler = Handler(Arc::new(move |intent| event_for(intent).into()));
        Self {
            kind,
            look: Look::Plain,
            label,
            value: default(),
            note: default(),
            warns: false,
            help: default(),
            handler,
        }
    }

    pub fn button(label: String, event: impl Into<BoxedEvent>) -> Self {
        let event = event.into();
        Self::new(RowKind::Button, label, move |_| event.clone())
    }

    /// Creates a row with a value that the player can change. `event_for` builds the event for a change. Its argument
    /// is -1 when the player presses Left, and 1 for Right or Confirm.
    pub fn choice<E: Into<BoxedEvent>>(
        label: String,
        value: String,
        event_for: impl Fn(isize) -> E + Send + Sync + 'static,
    ) -> Self {
        Self::new(RowKind::Choice, label, move |intent| {
            event_for(intent.step())
        })
        .value(value)
    }

    pub fn look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    pub fn primary(self) -> Self {
        self.look(Look::Primary)
    }

    pub fn small(self) -> Self {
        self.look(Look::Small)
    }

    pub fn card(self, card: impl Into<Card>) -> Self {
        self.look(Look::Card(Box::new(card.into())))
    }

    /// Sets the row's note to a warning, or clears the note if `note` is `None`.
    pub fn warning(self, note: Option<String>) -> Self {
        Self {
            warns: note.is_some(),
            ..self.note(note.unwrap_or_default())
        }
    }

    pub fn value(self, value: String) -> Self {
        Self { value, ..self }
    }

    pub fn note(self, note: String) -> Self {
        Self { note, ..self }
    }

    pub fn help(self, help: String) -> Self {
        Self { help, ..self }
    }

    pub fn has_help(&self) -> bool {
        !self.help.is_empty()
    }

    /// Returns whether this kind of row reacts to a menu input, such as Confirm or Left.
    pub fn accepts(&self, intent: Intent) -> bool {
        match intent {
            Intent::Confirm => true,
            Intent::Left | Intent::Right => self.kind != RowKind::Button,
            Intent::Digit(_) | Intent::Point | Intent::Erase => self.kind == RowKind::Number,
            _ => false,
        }
    }

    /// Returns whether two rows have the same style and kind, so that they can be laid out on one line.
    pub fn can_share_line_with(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.look) == std::mem::discriminant(&other.look)
            && self.kind == other.kind
    }
}
