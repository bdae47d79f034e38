//! Visits solo games, matches and their results, as part of the layout tests' tour.

use bevy::prelude::KeyCode::{ArrowUp, Escape, KeyC, KeyW, Space, Tab};
use minofall::internals::{
    Detail, GameConfig, GameState, JOIN_MENU, Menu, Mode, Piece, Preset, RECORDS_MENU, Score,
    Settings, Skin, StartGame, TouchStyle,
};

use super::{CALL_OUTS, PERFECT_CLEAR, Tour};

impl Tour<'_> {
    pub(super) fn solo_games(&mut self) {
        self.marathon();
        self.saved_game();
        self.other_modes();
        self.results_and_history();
        self.league();
    }

    /// Visits a marathon game with a very long score, under several display settings, and then leaves it saved.
    fn marathon(&mut self) {
        self.game.choose(&["title-play"]);
        self.check_screen("countdown", Menu::NONE);
        self.game.wait_out_countdown();
        self.game.place_pieces(22);
        self.game.tap(KeyC);
        let world = self.game.world();
        let mut score = world.query::<&mut Score>().single_mut(world).unwrap();
        score.points = 8_888_888;
        score.lines = 100;
        self.game.wait(300);
        self.check_screen("marathon", Menu::NONE);
        self.check_screen(CALL_OUTS, Menu::NONE);
        self.check_screen(PERFECT_CLEAR, Menu::NONE);
        self.game.wait(2000);
        self.check_with_settings("touch-buttons", |settings| {
            settings.devices.touch = TouchStyle::Buttons;
            settings.display.skin = Skin::Retro;
        });
        self.check_with_settings("connected", |settings| {
            settings.display.skin = Skin::Connected;
            settings.play.figures = Detail::All;
        });
        self.check_with_settings("high-contrast", |settings| {
            settings.display.high_contrast = true;
            settings.display.patterns = true;
            settings.display.skin = Skin::Flat;
        });
        self.game.tap(Escape);
        self.check_screen("pause", Menu::PAUSE);
        self.return_to_title();
    }

    /// Visits the title screen while a saved game exists. Then visits the confirmation that appears before a new game
    /// replaces the saved game.
    fn saved_game(&mut self) {
        self.check_screen("title", Menu::TITLE);
        self.game.choose(&["title-play"]);
        self.check_screen("end-the-saved-game", Menu::CONFIRM);
        self.game.answer_yes();
        self.return_to_title();
    }

    fn other_modes(&mut self) {
        for mode in [
            "nes",
            "dig",
            "zen",
            "sprint",
            "ultra",
            "master",
            "survival",
            "invisible",
            "combo",
        ] {
            self.game.start(mode);
            self.game.wait(300);
            self.check_screen(mode, Menu::NONE);
            self.return_to_title();
        }
    }

    fn results_and_history(&mut self) {
        self.game.start("marathon");
        self.game.place_pieces(30);
        self.game.top_out();
        self.check_tabs("result", Menu::RESULT, 3);
        self.return_to_title();
        self.game.start("sprint");
        while self.game.state() == GameState::Playing {
            self.game.place_pieces(1);
            // The wait varies from piece to piece, so that the result screen shows uneven split times.
            self.game.wait(400 + self.game.now() % 700);
        }
        self.game.wait_for_result();
        self.check_tabs("sprint-result", Menu::RESULT, 1);
        self.return_to_title();
        self.game.choose(&["title-history"]);
        self.game.go_to_row(2);
        for _ in 0..10 {
            self.game.settle();
        }
        self.check_screen("history", Menu::HISTORY);
        self.return_to_title();
    }

    /// Visits a game under the league rules twice. The first visit is after five quads have built up a back-to-back
    /// surge attack. The second is after a single has released that attack.
    fn league(&mut self) {
        let config = GameConfig {
            rules: Preset::League.rules(),
            ..Mode::Marathon.default_config()
        };
        self.game.trigger(StartGame::new(config, None));
        self.game.change_setup(|setup| {
            let start = &mut setup.seats[0].start;
            start.board = config
                .rules
                .empty_field()
                .with_rows(&["GGGGG.GGGG"; 21])
                .ok();
            start.queue = vec![Piece::I; 6];
        });
        self.game.wait_out_countdown();
        for (name, drops) in [("league-charge", 5), ("league-surge", 1)] {
            for _ in 0..drops {
                self.game.tap_each(&[ArrowUp, Space]);
            }
            self.game.wait(300);
            self.check_screen(name, Menu::NONE);
        }
        self.game.top_out();
        self.return_to_title();
    }

    /// Checks each of the first `tabs` tabs of the current page.
    fn check_tabs(&mut self, name: &str, menu: Menu, tabs: u32) {
        // On a result screen, the main number is animated and counts up. Wait until it has reached its final value.
        self.game.wait(1000);
        for tab in 1..=tabs {
            self.check_screen(&format!("{name}-{tab}"), menu);
            self.game.tap(Tab);
        }
    }

    /// Checks the current game's screen with changed settings, and then restores the settings.
    fn check_with_settings(&mut self, name: &str, change: impl FnOnce(&mut Settings)) {
        let original = self.game.settings().clone();
        self.game.change_settings(change);
        self.check_screen(name, Menu::NONE);
        self.game.change_settings(|settings| *settings = original);
    }

    pub(super) fn matches(&mut self) {
        self.game
            .choose(&["title-modes", "versus-two-people", "start"]);
        self.check_screen("join", JOIN_MENU);
        self.game.tap_each(&[KeyW, ArrowUp]);
        self.game.wait_out_countdown();
        self.game.tap_each(&[KeyW, ArrowUp, KeyW]);
        self.game.wait(300);
        self.check_screen("two-people", Menu::NONE);
        while self.game.state() == GameState::Playing {
            self.game.tap(KeyW);
        }
        self.check_screen("knockout", Menu::NONE);
        self.game.wait_for_result();
        self.check_screen("round-result", Menu::RESULT);
        self.return_to_title();
        self.game.choose(&["title-modes", "versus-ladder", "start"]);
        self.check_screen("end-the-saved-match", Menu::CONFIRM);
        self.game.answer_yes();
        self.game.wait_out_countdown();
        self.game.place_pieces(8);
        self.game.wait(300);
        self.check_screen("against-the-bot", Menu::NONE);
        self.game.top_out();
        self.return_to_title();
        self.game
            .choose(&["title-modes", "mode-marathon", "title-records"]);
        self.check_tabs("progress", RECORDS_MENU, 4);
        self.return_to_title();
    }
}
