//! A walk through every screen, with as much on each as a player's would have.

use bevy::prelude::{KeyCode::*, *};
use minofall::internals::{
    BeginLesson, Clear, Detail, GameConfig, GameState, LastLock, Leave, Lesson, LevelRose, Menu,
    Mode, Notices, OpenFumen, Phrase, Piece, PieceLocked, Preset, Score, Settings, Skin, Spin,
    StartGame, Summing, Target, TouchStyle, Trainer, Viewer,
};
use serde_json::json;

use crate::{
    coach::{ONE_MISTAKE, lost_round},
    harness::{MILLISECOND, MemoryStore, PLAIN_MENUS, TestGame, finished_game, fixture},
    import::files::{CONFIG, a_match, ttrm},
};

/// Those that a terminal does not have.
const WINDOW_MENUS: &[&[&str]] = &[
    &["title-settings", "settings-devices"],
    &["title-settings", "settings-devices", "settings-pad"],
    &["title-settings", "settings-display"],
];

/// The records of a player with many games and long scores.
pub fn veteran_store() -> MemoryStore {
    let games = (1..=25).map(|nth| {
        let (mut game, _) = finished_game(&format!("game-{nth}"), (nth + nth * 7 % 11) * 104_729);
        let result = &mut game.result;
        (result.time, result.lines, result.pieces) = (400_000 - nth as u32 * 5000, 150, 380);
        result.faults = 120 - (nth * 3 + nth * 5 % 17) as u32;
        game.date += chrono::TimeDelta::days(nth as i64);
        game
    });
    let earlier = TestGame::new().records().totals();
    let records = json!({"version": 1, "earlier": earlier, "games": Vec::from_iter(games)});
    MemoryStore::holding("records.json", records.to_string())
}

/// Calls `look` on each screen, with a name for it.
pub fn tour(game: &mut TestGame, look: &mut dyn FnMut(&mut TestGame, &str)) {
    let mut tour = Tour { game, look };
    tour.menus();
    tour.solo_games();
    tour.matches();
    tour.learning();
    tour.exercises();
}

/// The same for the screens on which a game is watched or reviewed.
pub fn analysis(game: &mut TestGame, look: &mut dyn FnMut(&mut TestGame, &str)) {
    let mut tour = Tour { game, look };
    tour.replays();
    tour.review();
}

/// The one screen that a veteran never sees.
pub fn first_game(game: &mut TestGame, look: &mut dyn FnMut(&mut TestGame, &str)) {
    game.start("marathon");
    game.wait(500);
    look(game, "first-game");
}

/// The stops at which to [`call_out`].
pub const CALL_OUTS: &str = "call-outs";
pub const PERFECT_CLEAR: &str = "perfect-clear";

/// Tells the view of a lock with much to be said about it.
pub fn call_out(game: &mut TestGame, perfect: bool) {
    let mut lock = game.component::<LastLock>().unwrap();
    lock.clear = Clear {
        lines: 3,
        spin: Spin::Full,
        back_to_back: true,
        combo: 12,
        perfect,
        ..default()
    };
    lock.attack = 11;
    let player = game.seat(0);
    game.world().write_message(PieceLocked { player, lock });
    game.world().write_message(LevelRose { player, level: 15 });
    game.frame(MILLISECOND);
    game.wait(160);
    assert!(game.find("call-back-to-back").is_some());
}

struct Tour<'a> {
    game: &'a mut TestGame,
    look: &'a mut dyn FnMut(&mut TestGame, &str),
}

impl Tour<'_> {
    fn stop(&mut self, name: &str, menu: Menu) {
        assert_eq!(self.game.menu(), menu, "{name}");
        // The screen's transition, and the pop of a call-out.
        self.game.wait(200);
        (self.look)(self.game, name);
    }

    fn go_home(&mut self) {
        self.game.trigger(Leave);
        self.game.settle();
        assert_eq!(self.game.menu(), Menu::Title);
    }

    fn menus(&mut self) {
        for path in PLAIN_MENUS.iter().chain(WINDOW_MENUS) {
            self.game.choose(path);
            let menu = self.game.menu();
            if matches!(menu, Menu::Records | Menu::History) {
                self.game.go_to_row(4);
            }
            self.stop(path[path.len() - 1], menu);
            self.go_home();
        }
        self.game.choose(&["title-modes", "versus-two-people"]);
        self.game.go_to_row(3);
        self.game.tap(Enter);
        self.stop("contestant", Menu::Contestant(0));
        self.go_home();
        (self.game).choose(&["title-settings", "settings-handling", "handling-try"]);
        self.stop("tryout", Menu::Handling);
        self.game.tap_each(&[Escape; 3]);
    }

    fn solo_games(&mut self) {
        self.game.choose(&["title-play"]);
        self.stop("countdown", Menu::None);
        self.game.wait_out_countdown();
        self.game.stack(22);
        self.game.tap(KeyC);
        let world = self.game.world();
        let mut score = world.query::<&mut Score>().single_mut(world).unwrap();
        (score.points, score.lines) = (8_888_888, 100);
        self.game.wait(300);
        self.stop("marathon", Menu::None);
        self.stop(CALL_OUTS, Menu::None);
        self.stop(PERFECT_CLEAR, Menu::None);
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
        self.stop("pause", Menu::Pause);
        self.go_home();
        self.stop("title", Menu::Title);
        self.game.choose(&["title-play"]);
        self.stop("end-the-saved-game", Menu::Confirm);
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
            self.stop(mode, Menu::None);
            self.go_home();
        }
        self.game.start("marathon");
        self.game.stack(30);
        self.game.top_out();
        self.stop_at_tabs("result", Menu::Result, 3);
        self.go_home();
        self.game.start("sprint");
        while self.game.state() == GameState::Playing {
            self.game.stack(1);
            self.game.wait(400 + self.game.now() % 700);
        }
        self.game.wait_for_result();
        self.stop_at_tabs("sprint-result", Menu::Result, 1);
        self.go_home();
        self.game.choose(&["title-history"]);
        self.game.go_to_row(2);
        (0..10).for_each(|_| self.game.settle());
        self.stop("history", Menu::History);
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
            self.stop(name, Menu::None);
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
        self.stop(name, Menu::None);
        self.game.change_settings(|settings| *settings = usual);
    }

    fn matches(&mut self) {
        (self.game).choose(&["title-modes", "versus-two-people", "start"]);
        self.stop("join", Menu::Join);
        self.game.tap_each(&[KeyW, ArrowUp]);
        self.game.wait_out_countdown();
        self.game.tap_each(&[KeyW, ArrowUp, KeyW]);
        self.game.wait(300);
        self.stop("two-people", Menu::None);
        while self.game.state() == GameState::Playing {
            self.game.tap(KeyW);
        }
        self.stop("knockout", Menu::None);
        self.game.wait_for_result();
        self.stop("round-result", Menu::Result);
        self.go_home();
        self.game.choose(&["title-modes", "versus-ladder", "start"]);
        self.stop("end-the-saved-match", Menu::Confirm);
        self.game.agree();
        self.game.wait_out_countdown();
        self.game.stack(8);
        self.game.wait(300);
        self.stop("against-the-bot", Menu::None);
        self.game.top_out();
        self.go_home();
        self.game
            .choose(&["title-modes", "mode-marathon", "title-records"]);
        self.stop_at_tabs("progress", Menu::Records, 4);
        self.go_home();
    }

    fn replays(&mut self) {
        for path in [
            "replays/marathon",
            "replays/custom",
            "replays/versus",
            "online-round",
        ] {
            let (file, name) = (
                fixture(&format!("{path}.json")),
                path.trim_start_matches("replays/"),
            );
            self.game.open_file("game.json", &file);
            let middle = self.game.get::<Viewer>().duration() / 2;
            self.game.seek(middle);
            self.stop(&format!("viewer-{name}"), Menu::Viewer);
            self.go_home();
        }
        self.game
            .open_file("game.json", &fixture("replays/sprint.json"));
        self.game.tap(KeyG);
        self.game.wait_out_countdown();
        self.game.wait(8000);
        self.stop("ghost", Menu::None);
        self.go_home();

        let notice = Phrase::new("notice-exported").with("file", "20260102-030405-abcdef.json");
        self.game.world().resource_mut::<Notices>().add(notice);
        self.stop("notice", Menu::Title);
        self.game.choose(&["title-settings"]);
        self.stop("notice-over-a-list", Menu::Settings);
        self.game.get_mut::<Notices>().dismiss();
        let long_notice = Phrase::new("help-program");
        self.game.get_mut::<Notices>().add(long_notice);
        self.stop("long-notice", Menu::Settings);
        self.game.tap(Escape);
        self.game.world().resource_mut::<Notices>().dismiss();
    }

    fn review(&mut self) {
        self.game.review(ONE_MISTAKE);
        self.stop("review", Menu::Review);
        self.game.tap(Enter);
        self.stop("board", Menu::Viewer);
        self.game.tap(KeyB);
        self.stop("board-line", Menu::Viewer);
        self.game.tap(Enter);
        self.game.try_move(&[ArrowLeft]);
        self.stop("variation", Menu::None);
        self.game.tap(Escape);
        self.stop("variation-menu", Menu::Pause);
        self.go_home();
        self.game.choose(&["coach-title", "coach-drills"]);
        self.stop("drill", Menu::None);
        self.game.answer(&[ArrowLeft]);
        self.stop("verdict", Menu::Pause);
        self.go_home();
        self.game.review(&lost_round());
        self.stop("defeat", Menu::Review);
        self.game.tap(Enter);
        self.stop("rescue", Menu::None);
        self.game.tap_each(&[Escape, Escape]);
        self.stop("board-round", Menu::Viewer);
        self.go_home();
        self.game.open_file("match.ttrm", &ttrm(&a_match()));
        self.stop("opened", Menu::Opened);
        self.game.choose(&["overview-title"]);
        self.game.wait_for(|game| game.get::<Summing>().is_done());
        self.stop("report", Menu::Overview);
        self.go_home();
        self.game.open_file("config.ttc", CONFIG);
        self.game.world().resource_mut::<Notices>().dismiss();
        self.stop("config", Menu::Confirm);
        self.game.tap(Escape);
    }

    fn learning(&mut self) {
        self.go_home();
        self.game.choose(&["coach-title"]);
        self.game
            .trigger(BeginLesson(Lesson::named("cancel").unwrap()));
        self.game.settle();
        self.stop("lesson", Menu::None);
        self.game.tap(Space);
        self.stop("lesson-miss", Menu::None);
        self.game.wait_out_ending();
        self.stop("lesson-missed", Menu::Pause);
        self.game
            .trigger(BeginLesson(Lesson::named("opener").unwrap()));
        self.game.settle();
        self.stop("lesson-outline", Menu::None);
        self.solve("lesson-result");
        self.game.choose(&[
            "exercise-leave",
            "openers-title",
            "opener-dt-cannon",
            "openers-train",
        ]);
        self.stop("opener-trainer", Menu::None);
        self.solve("opener-result");
        self.go_home();
        self.game
            .choose(&["coach-title", "puzzles-title", "theme-survive"]);
        self.stop("puzzle", Menu::None);
        self.solve("puzzle-result");
        self.game.tap_each(&[Enter, KeyH, Escape]);
        self.stop("puzzle-pause", Menu::Pause);
        self.game.choose(&["puzzles-share"]);
        self.stop("puzzle-link", Menu::Link);
        self.game.tap(Escape);
        self.game.choose(&["exercise-leave"]);
        self.stop("puzzles-rated", Menu::Puzzles);
        self.game.tap(Escape);
        self.game.choose(&["perfect-title", "perfect-empty"]);
        self.game.wait_for_solver();
        self.game.tap(Escape);
        self.game.choose(&["perfect-solutions"]);
        self.stop("perfect-solutions", Menu::Solutions);
        self.go_home();
        self.game
            .choose(&["coach-title", "perfect-title", "opener-pco"]);
        self.game.wait_for_solver();
        self.game.play_moves(&[self.game.spoiling_move()]);
        self.game.wait_for_solver();
        self.game.wait_out_ending();
        self.stop("perfect-missed", Menu::Pause);
        self.go_home();
    }

    fn solve(&mut self, name: &str) {
        self.game.solve();
        self.game.wait_out_ending();
        self.stop(name, Menu::Pause);
    }

    fn exercises(&mut self) {
        self.game.choose(&["coach-title", "coach-finesse"]);
        // A miss names the keys, and this target takes the most.
        let is_far =
            |Target(at): &Target| (at.piece, at.rotation, at.bottom_left().0) == (Piece::T, 2, 1);
        self.game.get_mut::<Trainer>().target = Target::all().into_iter().find(is_far).unwrap();
        self.game.tap(Space);
        self.stop("finesse", Menu::None);
        self.game.tap(Escape);
        self.game.choose(&["exercise-leave", "coach-practice"]);
        self.game.trigger(OpenFumen("v115@vhBVPJAAA".into()));
        self.game.settle();
        self.game.stack(5);
        self.stop("practice", Menu::None);
        self.game.tap(Escape);
        self.stop("practice-menu", Menu::Pause);
        self.game.choose(&["positions-keep", "practice-edit"]);
        self.game.tap_each(&[ArrowUp, Enter]);
        self.stop("edit-board", Menu::Pause);
        self.game.tap(Digit2);
        self.game.tap_each(&[KeyI, KeyO, KeyT, KeyS].repeat(4));
        self.stop("edit-queue", Menu::Pause);
        self.game.tap_each(&[Escape, Escape]);
        self.game.choose(&["positions-title"]);
        self.stop("positions", Menu::Positions);
        self.game.tap(Enter);
        self.stop("position", Menu::Position);
    }
}
