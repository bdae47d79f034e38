//! Manages the stack of open menus, and builds the page that the top menu shows.
//!
//! Nothing in this module draws, so the menus also work in a terminal and in tests.

mod build;
mod chart;
mod columns;
mod context;
mod diagram;
mod key_names;
mod menu;
mod more;
mod page;
mod panel;
mod press;
mod prompt;
mod registry;
mod row;
mod setting_rows;
mod stack;
mod tap_guard;
mod text_field;
mod typing;

use bevy::prelude::*;

pub use build::CurrentPage;
pub use chart::{Chart, ChartStyle, ChartUnit};
pub use columns::MenuColumns;
pub use context::Context;
pub use diagram::Diagram;
pub use menu::Menu;
pub use more::{PanelOverflows, ShowMore};
pub use page::{Layout, Page};
pub use panel::{Chip, OnPick, Panel};
#[cfg(feature = "window")]
pub use press::HoverRow;
pub use press::{ClickPrompt, ClickRow, MenuFeedback};
pub use prompt::{Emphasis, KeyPrompt, StatusTone};
pub use registry::{AddPage, GamePages};
pub use row::{Card, Look, Row, RowKind, Step};
pub use setting_rows::{SettingPath, cycle, step_in_range, wrapping_step};
pub use stack::{Attach, Back, Close, MenuStack, OpenMenu, OpenTab};
#[cfg(feature = "window")]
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
