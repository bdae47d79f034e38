//! The tour's solo games and matches, with their results.

use bevy::prelude::KeyCode::*;
use minofall::internals::{
    Detail, GameConfig, GameState, JOIN_MENU, Menu, Mode, Piece, Preset, RECORDS_MENU, Score,
    Settings, Skin, StartGame, TouchStyle,
};

use super::{CALL_OUTS, PERFECT_CLEAR, Tour};

impl Tour<'_> {
    pub(super) fn solo_games(&mut self) {
        self.game.choose(&["title-play"]);
        self.stop("countdown", Menu::NONE);
        self.game.wait_out_countdown();
        self.game.stack(22);
        self.game.tap(KeyC);
        let world = self.game.world();
        let mut score = world.query::<&mut Score>().single_mut(world).unwrap();
        (score.points, score.lines) = (8_888_888, 100);
        self.game.wait(300);
        self.stop("marathon", Menu::NONE);
        self.stop(CALL_OUTS, Menu::NONE);
        self.stop(PERFECT_CLEAR, Menu::NONE);
        self.game.wait(2000);
        self.stop_with("touch-buttons", |settings| {
            settings.devices.touch = TouchStyle::Buttons;
            settings.display.skin = Skin::Retro;
        });
        self.stop_with("connected", |settings| {
            (settings.display.skin, settings.play.figures) = (Skin::Connected, Detail::All);
        });
        self.stop_with("high-contrast", |settings| {
            (settings.display.high_contrast, settings.display.patterns) = (true, true);
            settings.display.skin = Skin::Flat;
        });
        self.game.tap(Escape);
        self.stop("pause", Menu::PAUSE);
        self.go_home();
        self.stop("title", Menu::TITLE);
        self.game.choose(&["title-play"]);
        self.stop("end-the-saved-game", Menu::CONFIRM);
        self.game.agree();
        self.go_home();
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
            self.stop(mode, Menu::NONE);
            self.go_home();
        }
        self.game.start("marathon");
        self.game.stack(30);
        self.game.top_out();
        self.stop_at_tabs("result", Menu::RESULT, 3);
        self.go_home();
        self.game.start("sprint");
        while self.game.state() == GameState::Playing {
            self.game.stack(1);
            self.game.wait(400 + self.game.now() % 700);
        }
        self.game.wait_for_result();
        self.stop_at_tabs("sprint-result", Menu::RESULT, 1);
        self.go_home();
        self.game.choose(&["title-history"]);
        self.game.go_to_row(2);
        (0..10).for_each(|_| self.game.settle());
        self.stop("history", Menu::HISTORY);
        self.go_home();
        self.league();
    }

    /// Five quads charge a surge, and a single sets it off.
    fn league(&mut self) {
        let config = GameConfig {
            rules: Preset::League.rules(),
            ..Mode::Marathon.usual()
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
            (0..drops).for_each(|_| self.game.tap_each(&[ArrowUp, Space]));
            self.game.wait(300);
            self.stop(name, Menu::NONE);
        }
        self.game.top_out();
        self.go_home();
    }

    fn stop_at_tabs(&mut self, name: &str, menu: Menu, tabs: u32) {
        // The headline counts up.
        self.game.wait(1000);
        for tab in 1..=tabs {
            self.stop(&format!("{name}-{tab}"), menu);
            self.game.tap(Tab);
        }
    }

    /// A game under other settings.
    fn stop_with(&mut self, name: &str, change: impl FnOnce(&mut Settings)) {
        let usual = self.game.settings().clone();
        self.game.change_settings(change);
        self.stop(name, Menu::NONE);
        self.game.change_settings(|settings| *settings = usual);
    }

    pub(super) fn matches(&mut self) {
        (self.game).choose(&["title-modes", "versus-two-people", "start"]);
        self.stop("join", JOIN_MENU);
        self.game.tap_each(&[KeyW, ArrowUp]);
        self.game.wait_out_countdown();
        self.game.tap_each(&[KeyW, ArrowUp, KeyW]);
        self.game.wait(300);
        self.stop("two-people", Menu::NONE);
        while self.game.state() == GameState::Playing {
            self.game.tap(KeyW);
        }
        self.stop("knockout", Menu::NONE);
        self.game.wait_for_result();
        self.stop("round-result", Menu::RESULT);
        self.go_home();
        self.game.choose(&["title-modes", "versus-ladder", "start"]);
        self.stop("end-the-saved-match", Menu::CONFIRM);
        self.game.agree();
        self.game.wait_out_countdown();
        self.game.stack(8);
        self.game.wait(300);
        self.stop("against-the-bot", Menu::NONE);
        self.game.top_out();
        self.go_home();
        self.game
            .choose(&["title-modes", "mode-marathon", "title-records"]);
        self.stop_at_tabs("progress", RECORDS_MENU, 4);
        self.go_home();
    }
}
