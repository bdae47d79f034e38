//! Says whether the game is shown in a window or a terminal, and so which features are available.

use bevy::prelude::*;

use crate::{
    settings::{Control, Settings},
    text::Language,
};

/// Where the game is shown.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FrontEnd {
    #[default]
    Window,
    /// The game runs in a terminal, which has no sound, gamepads, touch or file dialogs.
    Terminal { is_ascii: bool },
}

/// This resource exists where the game cannot fill the screen, as on an iPhone.
#[derive(Resource)]
pub struct NoFullscreen;

/// Whether the window has the focus. The game has to check this itself, because gamepads report their buttons to every
/// program, focused or not.
#[derive(Resource, PartialEq)]
pub struct HasFocus(pub bool);

impl FrontEnd {
    pub fn is_window(self) -> bool {
        self == Self::Window
    }

    pub fn is_ascii(self) -> bool {
        self == Self::Terminal { is_ascii: true }
    }

    /// Returns whether `control` works in this front end. The window and the terminal share their settings, so a key in
    /// the terminal must not change a setting whose effect only the window shows.
    pub fn supports(self, control: Control) -> bool {
        let needs_window = matches!(
            control,
            Control::Mute | Control::Fullscreen | Control::Debug
        );
        self.is_window() || !needs_window
    }

    /// Returns the player's language, or English in a terminal that can show only ASCII.
    pub fn language(self, settings: &Settings) -> Language {
        if self.is_ascii() {
            Language::English
        } else {
            settings.language()
        }
    }

    /// Returns the translation key to use in place of `key` in this front end. A few texts mention the window, and have
    /// separate versions for the terminal.
    pub fn reword(self, key: &str) -> &str {
        if self.is_window() {
            return key;
        }
        match key {
            "help-look" => "terminal-help-look",
            "help-two-people" => "terminal-help-two-people",
            "help-paste" => "terminal-help-paste",
            "join-waiting" => "terminal-join-waiting",
            _ => key,
        }
    }
}
