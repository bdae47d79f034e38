//! Navigates the menus with keys or gamepad buttons, as a player does.
//!
//! A test names a row by the Fluent key of the row's label, such as `"title-settings"`.

use bevy::prelude::{GamepadButton, KeyCode};
use minofall::internals::{CurrentPage, Menu, MenuColumns, OpenFile, Panel, Row};

use super::TestGame;

/// The menus that can be opened on a first start, with no saved data. Each path lists the rows to choose, starting from
/// the title screen.
pub const MENU_PATHS: &[&[&str]] = &[
    &["title-modes"],
    &["title-modes", "mode-marathon"],
    &["title-modes", "mode-survival"],
    &["title-modes", "mode-custom"],
    &["title-modes", "versus-ladder"],
    &["title-modes", "versus-two-people"],
    &["title-modes", "versus-two-bots"],
    &["coach-title"],
    &["coach-title", "positions-title"],
    &["coach-title", "lessons-title"],
    &["coach-title", "glossary-title"],
    &["coach-title", "puzzles-title"],
    &["coach-title", "perfect-title"],
    &["coach-title", "openers-title"],
    &["coach-title", "openers-title", "opener-tki"],
    &["coach-title", "openers-title", "opener-stickspin"],
    &["coach-title", "openers-title", "openers-deal"],
    &["title-records"],
    &["title-history"],
    &["title-settings"],
    &["title-settings", "settings-handling"],
    &["title-settings", "settings-keyboard"],
    &["title-settings", "settings-aids"],
    &["title-settings", "settings-look"],
    &["title-settings", "settings-look", "look-colors"],
    &["title-settings", "settings-data"],
    &["title-settings", "settings-reset"],
];

impl TestGame {
    pub fn menu(&self) -> Menu {
        self.get::<CurrentPage>().menu
    }

    /// Returns the text of a Fluent key in the game's current language.
    pub fn text(&self, key: &str) -> String {
        self.settings().language().text(key)
    }

    pub fn title(&self) -> &str {
        &self.get::<CurrentPage>().page.title
    }

    pub fn rows(&self) -> &[Row] {
        &self.get::<CurrentPage>().page.rows
    }

    pub fn panel(&self) -> &[Panel] {
        &self.get::<CurrentPage>().page.panel
    }

    pub fn row_index(&self, key: &str) -> Option<usize> {
        let label = self.text(key);
        self.rows().iter().position(|row| row.label == label)
    }

    pub fn row_named(&self, key: &str) -> &Row {
        &self.rows()[self.row_index(key).expect(key)]
    }

    /// Taps `button` if a gamepad is plugged in, and `key` otherwise.
    fn tap_in_menu(&mut self, key: KeyCode, button: GamepadButton) {
        if self.gamepad.is_some() {
            self.tap(button);
        } else {
            self.tap(key);
        }
    }

    /// Moves the focus to the row with this index, by pressing Down in a list or Right in a grid.
    pub fn go_to_row(&mut self, index: usize) {
        for _ in 0..self.rows().len() {
            let focus = self.get::<CurrentPage>().focus;
            if focus == index {
                return;
            }
            let column_count = self.get::<MenuColumns>().of(&self.rows()[focus]);
            if column_count == 1 {
                self.tap_in_menu(KeyCode::ArrowDown, GamepadButton::DPadDown);
            } else {
                self.tap_in_menu(KeyCode::ArrowRight, GamepadButton::DPadRight);
            }
        }
        panic!("the keys do not lead to row {index}");
    }

    /// Moves the focus to the row whose label has this Fluent key.
    pub fn go_to(&mut self, key: &str) {
        self.go_to_row(self.row_index(key).expect(key));
    }

    /// Moves the focus to each of these rows in turn, and presses the confirm button on each.
    pub fn choose(&mut self, keys: &[&str]) {
        for key in keys {
            self.go_to(key);
            self.tap_in_menu(KeyCode::Enter, GamepadButton::South);
        }
    }

    /// Starts a mode from the title screen, and waits for the first piece.
    pub fn start(&mut self, mode: &str) {
        self.choose(&["title-modes", &format!("mode-{mode}"), "start"]);
        self.wait_out_countdown();
    }

    pub fn continue_saved(&mut self) {
        self.choose(&["title-continue"]);
        self.settle();
    }

    /// Answers yes in the open confirmation dialogue.
    pub fn answer_yes(&mut self) {
        assert_eq!(self.menu(), Menu::CONFIRM);
        self.go_to_row(1);
        self.tap_in_menu(KeyCode::Enter, GamepadButton::South);
    }

    /// Drops a file on the window.
    pub fn open_file(&mut self, name: &str, text: &str) {
        self.world().trigger(OpenFile {
            name: name.into(),
            contents: Ok(text.as_bytes().into()),
        });
        self.world().flush();
        // Opening a file with several rounds shows a list of those rounds. The list takes one frame to appear and
        // another to fill.
        self.frame(std::time::Duration::ZERO);
        self.settle();
    }
}
