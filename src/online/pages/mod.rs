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
use crate::{
    online::menu_ids::IDENTITY_MENU, online::menu_ids::LEADERBOARD_MENU,
    online::menu_ids::LINK_MENU, online::menu_ids::MATCH_MENU,
    online::menu_ids::ONLINE_ROUND_PAGES, online::menu_ids::PROFILE_MENU,
    online::menu_ids::ROOM_MENU, online::menu_ids::SEAT_MENU, online::menu_ids::SEATS_MENU,
    online::menu_ids::WAITING_MENU,
};
use bevy::prelude::*;

pub use hub::{hub_row, rejoin_row};
pub use link::show_address;
pub(super) use link::show_link;
pub(super) use profile::{open_match, signed};
pub(super) use quick_match::seek;
pub use status::LinkStatus;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((hub::plugin, quick_match::plugin))
        .add_page(WAITING_MENU, status::waiting_page)
        .add_page(LINK_MENU, link::page)
        .add_page(ROOM_MENU, lobby::page)
        .add_page(SEATS_MENU, seats::page)
        .add_page(SEAT_MENU, seats::seat_page)
        .add_game_pages(ONLINE_ROUND_PAGES, play::page, play::menu_page)
        .add_page(LEADERBOARD_MENU, leaderboard::page)
        .add_page(PROFILE_MENU, profile::page)
        .add_page(MATCH_MENU, profile::match_page)
        .add_page(IDENTITY_MENU, identity::page);
}
