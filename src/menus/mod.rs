//! The stack of open menus, and the page that the top one shows. Nothing here draws, so menus run without a window.

mod build;
mod chart;
mod columns;
mod context;
mod diagram;
mod key_names;
mod more;
mod page;
mod panel;
mod press;
mod prompt;
mod row;
mod setting_rows;
mod stack;
mod tap_guard;
mod text_field;
mod typing;

use bevy::prelude::*;

use stack::MenuEntry;

pub use build::{AddPage, CurrentPage};
pub use chart::{Chart, ChartStyle, Unit};
pub use columns::Columns;
pub use context::Context;
pub use diagram::Diagram;
pub use more::{PanelIsCut, ShowMore};
pub use page::{Layout, Page};
pub use panel::{Chip, OnPick, Panel};
pub use press::{ClickPrompt, ClickRow, Feedback, HoverRow};
pub use prompt::{Emphasis, Health, KeyPrompt};
pub use row::{Card, Look, Row, RowKind, Step};
pub use setting_rows::{SettingPath, cycle, step_round, stepped};
pub use stack::{Attach, Back, Close, MenuStack, Open, OpenTab};
pub use tap_guard::ClickPanel;
pub use text_field::TextField;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        stack::plugin,
        build::plugin,
        press::plugin,
        tap_guard::plugin,
        more::plugin,
        text_field::plugin,
    ));
}

/// An open menu. What its page needs to remember is kept as components of the same entity.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[require(MenuEntry)]
pub enum Menu {
    /// Only the game, with the keys under it.
    #[default]
    None,
    Title,
    Modes,
    Mode,
    Custom,

    Ladder,
    TwoPeople,
    Contestant(usize),
    Join,
    TwoBots,
    Records,
    History,
    Settings,
    Handling,
    /// With a seat, for one of two people.
    Keyboard(Option<usize>),
    Devices,
    Pad(Option<usize>),
    Aids,
    Look,
    Colors,
    Display,
    Data,
    Confirm,
    Pause,
    Result,
    Preparing,
    Viewer,
    Learn,
    Lessons,
    Glossary,
    Puzzles,
    Openers,
    Opener,
    Bag,
    PerfectClears,
    Solutions,
    Review,
    Opened,
    Overview,
    Positions,
    Position,
    TextField,
    Online,
    Servers,
    Seeking,
    Room,
    Seats,
    Seat,
    Link,
    Leaderboard,
    Profile,
    Match,
    Identity,
    /// Until the server answers.
    Waiting,
}
