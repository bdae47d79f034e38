//! One file a screen. Each page is a system that returns a [`Page`](crate::menus::Page), whose rows carry events.

mod aids;
mod breakdown;
mod colors;
mod confirm;
mod custom;
mod data;
pub mod demo;
mod files;
mod foreign_config;
mod handling;
mod history;
mod keys;
mod look;
mod match_result;
mod medals;
mod mode;
mod modes;
mod opened;
mod pause;
mod play;
mod progress;
mod result;
mod settings;
mod title;
mod two_people;
mod versus;
mod viewer;

pub use title::LOGO;

use bevy::prelude::*;

use crate::menus::{AddPage, Context, Menu};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        title::plugin,
        pause::plugin,
        result::plugin,
        two_people::plugin,
        files::plugin,
        opened::plugin,
        history::plugin,
        colors::plugin,
        custom::plugin,
    ))
    .add_page(Menu::None, play::page)
    .add_page(Menu::Modes, modes::page)
    .add_page(Menu::Mode, mode::page)
    .add_page(Menu::Ladder, versus::ladder_page)
    .add_page(Menu::TwoBots, versus::two_bots_page)
    .add_page(Menu::Result, match_result::page)
    .add_page(Menu::Records, progress::page)
    .add_page(Menu::Aids, aids::page)
    .add_page(Menu::Viewer, viewer::page)
    .add_page(Menu::Review, viewer::summary)
    .add_page(Menu::Preparing, viewer::preparing_page)
    .add_page(Menu::Confirm, confirm::page)
    .add_page(Menu::Settings, settings::page)
    .add_page(Menu::Devices, settings::devices_page)
    .add_page(Menu::Handling, handling::page)
    .add_page(Menu::Look, look::page)
    .add_page(Menu::Display, look::display_page)
    .add_page(Menu::Data, data::page);
    for seat in [None, Some(0), Some(1)] {
        app.add_page(Menu::Keyboard(seat), move |cx: Context| {
            keys::page(&cx, seat, true)
        })
        .add_page(Menu::Pad(seat), move |cx: Context| {
            keys::page(&cx, seat, false)
        });
    }
}
