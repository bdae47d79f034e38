//! Builds the title screen and the pages for the modes, the settings and the records, with one file for each screen.
//!
//! Each page is a system that returns a [`Page`](crate::menus::Page). Each row of a page holds the event that it
//! triggers.

mod breakdown;
mod colors;
mod confirm;
mod custom;
mod data;
pub mod demo;
mod files;
mod foreign_config;
mod gameplay;
mod handling;
mod history;
mod keys;
mod look;
mod match_result;
mod medals;
mod menu_ids;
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

pub use menu_ids::{
    COLORS_MENU, CUSTOM_MENU, DATA_MENU, DEVICES_MENU, DISPLAY_MENU, GAMEPAD_MENU, GAMEPLAY_MENU,
    HANDLING_MENU, JOIN_MENU, KEYBOARD_MENU, LADDER_MENU, LOOK_MENU, MODE_MENU, MODES_MENU,
    OPENED_FILES_MENU, PLAYER_MENUS, RECORDS_MENU, SEAT_GAMEPAD_MENUS, SEAT_KEYBOARD_MENUS,
    TWO_BOTS_MENU, TWO_PEOPLE_MENU,
};
pub use title::LOGO;

use bevy::prelude::*;

use crate::{
    coach::REVIEW_MENU,
    menus::{AddPage, Context, GamePages, Menu},
};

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
    .add_game_pages(GamePages::STANDARD, play::page, pause::page)
    .add_page(MODES_MENU, modes::page)
    .add_page(MODE_MENU, mode::page)
    .add_page(LADDER_MENU, versus::ladder_page)
    .add_page(TWO_BOTS_MENU, versus::two_bots_page)
    .add_page(RECORDS_MENU, progress::page)
    .add_page(GAMEPLAY_MENU, gameplay::page)
    .add_page(Menu::VIEWER, viewer::page)
    .add_page(REVIEW_MENU, viewer::review_summary_page)
    .add_page(Menu::PREPARING, viewer::preparing_page)
    .add_page(Menu::CONFIRM, confirm::page)
    .add_page(Menu::SETTINGS, settings::page)
    .add_page(DEVICES_MENU, settings::devices_page)
    .add_page(HANDLING_MENU, handling::page)
    .add_page(LOOK_MENU, look::page)
    .add_page(DISPLAY_MENU, look::display_page)
    .add_page(DATA_MENU, data::page);
    add_binding_pages(app, None, KEYBOARD_MENU, GAMEPAD_MENU);
    for seat in [0, 1] {
        add_binding_pages(
            app,
            Some(seat),
            SEAT_KEYBOARD_MENUS[seat],
            SEAT_GAMEPAD_MENUS[seat],
        );
    }
}

/// Registers the pages that rebind the keyboard and the gamepad. `seat` is `None` for solo play.
fn add_binding_pages(app: &mut App, seat: Option<usize>, keyboard: Menu, gamepad: Menu) {
    app.add_page(keyboard, move |cx: Context| keys::page(&cx, seat, true))
        .add_page(gamepad, move |cx: Context| keys::page(&cx, seat, false));
}
