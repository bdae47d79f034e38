//! Declares the menus for choosing a game, for the settings and for the records.

use crate::menus::Menu;

/// The list of all modes.
pub const MODES_MENU: Menu = Menu::new("modes");
/// The options of one mode.
pub const MODE_MENU: Menu = Menu::new("mode");
/// The rules of a custom game.
pub const CUSTOM_MENU: Menu = Menu::new("custom");
/// The ladder of bots to play against.
pub const LADDER_MENU: Menu = Menu::new("ladder");
pub const TWO_BOTS_MENU: Menu = Menu::new("two bots");
pub const TWO_PEOPLE_MENU: Menu = Menu::new("two people");
/// The page that waits for two local players to each press a button, which chooses their keyboard or gamepad.
pub const JOIN_MENU: Menu = Menu::new("join");
/// The settings pages of local players 1 and 2, with each player's handicap and controls.
pub const PLAYER_MENUS: [Menu; 2] = [Menu::new("player 1"), Menu::new("player 2")];
/// The keyboard bindings pages of local players 1 and 2.
pub const SEAT_KEYBOARD_MENUS: [Menu; 2] = [Menu::new("keyboard 1"), Menu::new("keyboard 2")];
/// The gamepad bindings pages of local players 1 and 2.
pub const SEAT_GAMEPAD_MENUS: [Menu; 2] = [Menu::new("gamepad 1"), Menu::new("gamepad 2")];

/// High scores and charts of progress.
pub const RECORDS_MENU: Menu = Menu::new("records");
/// The games in the files that the player has opened.
pub const OPENED_FILES_MENU: Menu = Menu::new("opened files");

pub const HANDLING_MENU: Menu = Menu::new("handling");
pub const KEYBOARD_MENU: Menu = Menu::new("keyboard");
/// The settings for gamepads and touch screens.
pub const DEVICES_MENU: Menu = Menu::new("devices");
pub const GAMEPAD_MENU: Menu = Menu::new("gamepad");
/// The Gameplay settings, such as how many stats are shown.
pub const GAMEPLAY_MENU: Menu = Menu::new("aids");
pub const LOOK_MENU: Menu = Menu::new("look");
/// The colours of the pieces.
pub const COLORS_MENU: Menu = Menu::new("colors");
pub const DISPLAY_MENU: Menu = Menu::new("display");
/// The "Your data" page, which saves and restores backups.
pub const DATA_MENU: Menu = Menu::new("data");
