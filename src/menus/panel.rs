//! Defines the items that a page can show in its panel, which is the area of information beside the rows.

use std::{fmt, sync::Arc};

use super::{Chart, Diagram};
use crate::{
    game::BoxedEvent,
    rules::{Measure, Medal, Piece},
};

/// One item in a page's panel.
#[derive(Clone, Debug, PartialEq)]
pub enum Panel {
    Heading(String),
    Text(String),
    /// A heading, and its colour as `0xRRGGBB`. It always takes the height of two lines, so that the items below it do
    /// not move when its text changes.
    Caption(String, Option<u32>),
    /// A sample text, and the text size in percent at which to draw it. This previews a newly chosen text size before
    /// the size is applied to all the menus.
    TextSizeSample(String, u32),
    /// The most important number on the page, in large type.
    Headline(String),
    /// A headline that is animated to count up from 0 to its value.
    CountingHeadline(Measure, u64),
    /// A message of good news, such as a new personal best.
    GoodNews(String),
    /// A line of medals. Each entry holds the medal, the text of the result needed to earn it, and whether the player
    /// has earned it.
    Medals(Vec<(Medal, String, bool)>),
    /// A table of stats, each with its name and its value.
    Stats(Vec<(String, String)>),
    /// A table that compares two things: the headings of its two columns, and then each line's name and two values.
    Comparison([String; 2], Vec<(String, [String; 2])>),
    /// A line of pieces, each drawn above its caption.
    Pieces(Vec<(Piece, String)>),
    Chart(Chart),
    /// A line of small buttons. They cannot take the focus, so the page must also have a key prompt for each button.
    Chips(Vec<Chip>, OnPick),
    /// A tab bar: the names of the tabs, and the index of the open tab. The items after it are that tab's contents.
    Tabs(Vec<String>, usize),
    /// Boards side by side. In a wide window they get their own column, between the rows and the rest of the panel.
    Boards(Vec<Diagram>),
    /// The small field on which the player tries out the handling settings.
    Tryout,
    /// The rows of a QR code from top to bottom, including its margin. A dark cell is `true`.
    Qr(Vec<Vec<bool>>),
}

/// A small button in a panel.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chip {
    pub label: String,
    /// The pieces that are drawn after the label.
    pub pieces: Vec<Piece>,
    /// A second line of smaller text, under the label.
    pub note: String,
    /// The colour of the `note` text, as `0xRRGGBB`.
    pub rgb: Option<u32>,
    pub is_chosen: bool,
}

/// Creates the event for a click on one of a panel's small buttons or on a chart's value. The argument is the index of
/// the clicked item. All `OnPick`s compare as equal, because panels are only compared to find out whether they look
/// different.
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
