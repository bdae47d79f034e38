//! The menus of online play, and the pages of an online round.

use crate::menus::{GamePages, Menu};

/// The first page of online play, which leads to all the others.
pub const ONLINE_MENU: Menu = Menu::new("online");
/// Chooses the server to play on.
pub const SERVERS_MENU: Menu = Menu::new("servers");
/// Waits in the queue for a rated match.
pub const QUICK_MATCH_MENU: Menu = Menu::new("quick match");
/// The lobby of a room.
pub const ROOM_MENU: Menu = Menu::new("room");
/// Lists the seats of a room, for the host to add bots and set handicaps.
pub const SEATS_MENU: Menu = Menu::new("seats");
/// The host's settings for one seat of a room.
pub const SEAT_MENU: Menu = Menu::new("seat");
/// Shows a link to share, as text and as a QR code.
pub const LINK_MENU: Menu = Menu::new("link");
pub const LEADERBOARD_MENU: Menu = Menu::new("leaderboard");
pub const PROFILE_MENU: Menu = Menu::new("profile");
/// One finished match, with the replays of its rounds.
pub const MATCH_MENU: Menu = Menu::new("match");
/// The player's name and recovery code.
pub const IDENTITY_MENU: Menu = Menu::new("identity");
/// Is shown until the server answers a request.
pub const WAITING_MENU: Menu = Menu::new("waiting");

pub(super) const ONLINE_ROUND_PAGES: GamePages = GamePages::new("online round");
