//! The pages of online play.

pub(super) mod hub;
mod identity;
mod leaderboard;
mod link;
mod lobby;
mod play;
mod profile;
mod quick_match;
mod seats;
pub(super) mod status;

use bevy::prelude::*;

use super::menu_ids::{
    IDENTITY_MENU, LEADERBOARD_MENU, LINK_MENU, MATCH_MENU, ONLINE_ROUND_PAGES, PROFILE_MENU,
    QUICK_MATCH_MENU, ROOM_MENU, SEAT_MENU, SEATS_MENU, WAITING_MENU,
};
use crate::menus::AddPage;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(hub::plugin)
        .add_page(QUICK_MATCH_MENU, quick_match::page)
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
