//! What stands beside a page's rows.

use std::{fmt, sync::Arc};

use super::{Chart, Diagram};
use crate::{
    game::BoxedEvent,
    rules::{Measure, Medal, Piece},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Panel {
    Heading(String),
    Text(String),
    /// A heading that keeps the room of two lines, so that what follows it stays put. With its colour.
    Caption(String, Option<u32>),
    /// Words at a text size, in hundredths, that is not in force yet.
    Sample(String, u32),
    /// The one figure that matters most.
    Headline(String),
    /// A headline that counts up to its value.
    Count(Measure, u64),
    /// Good news.
    Cheer(String),
    /// Each medal, what it takes, and whether it is earned.
    Medals(Vec<(Medal, String, bool)>),
    /// Names and values, in two columns.
    Figures(Vec<(String, String)>),
    /// Two named columns of values.
    Comparison([String; 2], Vec<(String, [String; 2])>),
    /// Drawn pieces, each over its caption.
    Pieces(Vec<(Piece, String)>),
    Chart(Chart),
    /// Small buttons that share a line. They take no focus, so each needs a key among the page's prompts.
    Chips(Vec<Chip>, OnPick),
    /// The names of the tabs, and which is open. The items after it are that tab's.
    Tabs(Vec<String>, usize),
    /// Boards side by side. Where there is room they stand apart from the other items, in the middle of the page.
    Boards(Vec<Diagram>),
    /// The field on which handling is tried.
    Tryout,
    /// A QR code's rows from the top, with its margin. A dark cell is `true`.
    Qr(Vec<Vec<bool>>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chip {
    pub label: String,
    /// Drawn after the label.
    pub pieces: Vec<Piece>,
    /// A second line.
    pub note: String,
    /// The colour of the note.
    pub rgb: Option<u32>,
    pub is_chosen: bool,
}

/// Gives the event for a click on the item with an index. As with a row's, all of these count as equal.
#[derive(Clone)]
pub struct OnPick(pub Arc<dyn Fn(usize) -> BoxedEvent + Send + Sync>);

impl OnPick {
    pub fn new<E: Into<BoxedEvent>>(
        event_for: impl Fn(usize) -> E + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(move |index| event_for(index).into()))
    }
}

impl PartialEq for OnPick {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for OnPick {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("OnPick")
    }
}
