//! One file a screen. Each describes a [`Page`] and draws nothing, so menus run without a window.

mod course;
mod custom;
mod files;
mod handling;
mod history;
mod keys;
mod look;
mod modes;
mod navigate;
mod page;
mod pause;
mod picture;
mod play;
mod readout;
mod records;
mod result;
mod settings;
mod title;
mod typing;
mod viewer;
mod wording;

use bevy::prelude::*;

pub use files::{Export, OpenFile, PickFile};
pub use navigate::{Feedback, Shown, focus, press, press_row, result_is_pending};
pub use page::{Chart, Hint, Layout, Page, Panel, Row, RowKind};
pub use picture::{Cell, Picture};
pub use readout::{Readout, call_outs};
pub use wording::{course_name, goal_name, rates};

use page::Context;

pub(crate) fn plugin(app: &mut App) {
    app.init_state::<Menu>().add_plugins((
        navigate::plugin,
        files::plugin,
        records::plugin,
        history::plugin,
        course::plugin,
    ));
}

/// Which menu is open. It is a state of its own, so one settings screen serves the title and the pause.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Menu {
    #[default]
    None,
    Title,
    Modes,
    Course,
    Custom,
    Records,
    History,
    Settings,
    Handling,
    Keyboard,
    Devices,
    Pad,
    Look,
    Display,
    Reset,
    Pause,
    Result,
    Viewer,
}

impl Menu {
    fn page(self, cx: &Context) -> Page {
        match self {
            Self::None => play::page(cx),
            Self::Title => title::page(cx),
            Self::Modes => modes::page(cx),
            Self::Course => course::page(cx),
            Self::Custom => custom::page(cx),
            Self::Records => records::page(cx),
            Self::History => history::page(cx),
            Self::Settings => settings::page(cx),
            Self::Handling => handling::page(cx),
            Self::Keyboard => keys::page(cx, true),
            Self::Devices => settings::devices_page(cx),
            Self::Pad => keys::page(cx, false),
            Self::Look => look::page(cx),
            Self::Display => look::display_page(cx),
            Self::Reset => settings::reset_page(cx),
            Self::Pause => pause::page(cx),
            Self::Result => result::page(cx),
            Self::Viewer => viewer::page(cx),
        }
    }
}
