//! Identifies each menu of online play, and the pages of an online round.

use crate::menus::{GamePages, Menu};

/// The hub: the first page of online play, which leads to all the other pages.
pub const ONLINE_MENU: Menu = Menu::new("online");
/// The page for choosing the server to play on.
pub const SERVERS_MENU: Menu = Menu::new("servers");
/// The page that is shown while the player waits in the queue for a rated match.
pub const QUICK_MATCH_MENU: Menu = Menu::new("quick match");
/// The lobby of a room.
pub const ROOM_MENU: Menu = Menu::new("room");
/// The list of a room's seats, where the host adds bots and sets handicaps.
pub const SEATS_MENU: Menu = Menu::new("seats");
/// The host's settings for one seat of a room.
pub const SEAT_MENU: Menu = Menu::new("seat");
/// The page that shows a link to share, as text and as a QR code.
pub const LINK_MENU: Menu = Menu::new("link");
pub const LEADERBOARD_MENU: Menu = Menu::new("leaderboard");
pub const PROFILE_MENU: Menu = Menu::new("profile");
/// The page of one finished match, with the replays of its rounds.
pub const MATCH_MENU: Menu = Menu::new("match");
/// The account page. It shows the codes with which the player recovers their account or moves it to another device.
pub const IDENTITY_MENU: Menu = Menu::new("identity");
/// The page that is shown until the server answers a request.
pub const WAITING_MENU: Menu = Menu::new("waiting");

/// The pages that are shown with the boards of an online round.
pub(super) const ONLINE_ROUND_PAGES: GamePages = GamePages::new("online round");
