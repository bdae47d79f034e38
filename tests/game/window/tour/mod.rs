//! A walk through every screen, with as much on each as a player's would have.

mod analysis;
mod games;
mod learning;

use bevy::prelude::{KeyCode::*, *};
use minofall::internals::{
    CONTESTANT_MENUS, Clear, HANDLING_MENU, LastLock, Leave, LevelRose, Menu, PieceLocked,
    RECORDS_MENU, Spin,
};
use serde_json::json;

use crate::harness::{MILLISECOND, MemoryStore, PLAIN_MENUS, TestGame, finished_game};

/// The menus that a terminal does not have.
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
        assert_eq!(self.game.menu(), Menu::TITLE);
    }

    fn menus(&mut self) {
        for path in PLAIN_MENUS.iter().chain(WINDOW_MENUS) {
            self.game.choose(path);
            let menu = self.game.menu();
            if matches!(menu, RECORDS_MENU | Menu::HISTORY) {
                self.game.go_to_row(4);
            }
            self.stop(path[path.len() - 1], menu);
            self.go_home();
        }
        self.game.choose(&["title-modes", "versus-two-people"]);
        self.game.go_to_row(3);
        self.game.tap(Enter);
        self.stop("contestant", CONTESTANT_MENUS[0]);
        self.go_home();
        (self.game).choose(&["title-settings", "settings-handling", "handling-try"]);
        self.stop("tryout", HANDLING_MENU);
        self.game.tap_each(&[Escape; 3]);
    }
}
