//! The pages of online play.

mod hub;
mod identity;
mod leaderboard;
mod link;
mod lobby;
mod play;
mod profile;
mod quick_match;
mod seats;
mod status;

use crate::menus::AddPage;
use crate::menus::Menu;
use bevy::prelude::*;

pub use hub::{hub_row, rejoin_row};
pub use link::show_address;
pub(super) use link::show_link;
pub(super) use profile::{open_match, signed};
pub(super) use quick_match::seek;
pub use status::LinkStatus;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((hub::plugin, quick_match::plugin))
        .add_page(Menu::Waiting, status::waiting_page)
        .add_page(Menu::Link, link::page)
        .add_page(Menu::Room, lobby::page)
        .add_page(Menu::Seats, seats::page)
        .add_page(Menu::Seat, seats::seat_page)
        .add_page(Menu::None, play::page)
        .add_page(Menu::Pause, play::menu_page)
        .add_page(Menu::Leaderboard, leaderboard::page)
        .add_page(Menu::Profile, profile::page)
        .add_page(Menu::Match, profile::match_page)
        .add_page(Menu::Identity, identity::page);
}
