//! Defines [`Menu`], which identifies a menu, and declares the menus that several features share.

use bevy::prelude::*;

use super::stack::MenuEntry;

/// Marks an entity as an open menu, and says which menu it is.
///
/// Each feature declares its own menus as constants, and gives each a page with
/// [`add_page`](super::AddPage::add_page). Whatever a page needs to remember is kept in other
/// components of the menu's entity.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[require(MenuEntry)]
pub struct Menu(&'static str);

impl Menu {
    /// No menu is open. The screen shows the game, with its key prompts under the field.
    pub const NONE: Self = Self::new("none");
    /// The pause menu of the game that is being played.
    pub const PAUSE: Self = Self::new("pause");
    /// The result of the game or round that has just ended.
    pub const RESULT: Self = Self::new("result");
    /// A replay is being watched.
    pub const VIEWER: Self = Self::new("viewer");
    /// The page that shows a progress percentage while a long saved game or replay is loading.
    pub const PREPARING: Self = Self::new("preparing");
    /// A yes-or-no question.
    pub const CONFIRM: Self = Self::new("confirm");
    /// The page on which the player types a line of text.
    pub const TEXT_FIELD: Self = Self::new("text field");
    /// The title screen.
    pub const TITLE: Self = Self::new("title");
    /// The settings, which every pause page links to.
    pub const SETTINGS: Self = Self::new("settings");
    /// The list of finished games.
    pub const HISTORY: Self = Self::new("history");

    /// Declares a menu. No other menu may have the same name; players never see the name.
    pub const fn new(name: &'static str) -> Self {
        Self(name)
    }
}

impl Default for Menu {
    fn default() -> Self {
        Self::NONE
    }
}
