//! Visits every screen of the game for the layout tests. Each screen is filled with as much content as a real player
//! would see.

mod analysis;
mod games;
mod learning;

use bevy::prelude::{
    KeyCode::{Enter, Escape},
    default,
};
use minofall::internals::{
    Clear, HANDLING_MENU, LastLock, Leave, LevelRose, Menu, PLAYER_MENUS, PieceLocked,
    RECORDS_MENU, Spin,
};
use serde_json::json;

use crate::harness::{MENU_PATHS, MILLISECOND, MemoryStore, TestGame, finished_game};

/// The menus that exist in the window but not in the terminal. Each entry lists the rows to choose, starting from the
/// title screen.
const WINDOW_MENUS: &[&[&str]] = &[
    &["title-settings", "settings-devices"],
    &["title-settings", "settings-devices", "settings-pad"],
    &["title-settings", "settings-display"],
];

/// Returns a store with the records of a player who has played many games and has long scores.
pub fn experienced_player_store() -> MemoryStore {
    let games = (1..=25).map(|nth| {
        // The exact numbers do not matter. They only make the scores and the finesse faults vary from game to game,
        // while improving overall.
        let (mut game, _) = finished_game(&format!("game-{nth}"), (nth + nth * 7 % 11) * 104_729);
        let result = &mut game.result;
        result.time = 400_000 - nth as u32 * 5000;
        result.lines = 150;
        result.pieces = 380;
        result.faults = 120 - (nth * 3 + nth * 5 % 17) as u32;
        game.date += chrono::TimeDelta::days(nth as i64);
        game
    });
    let earlier = TestGame::new().records().totals();
    let games: Vec<_> = games.collect();
    let records = json!({"version": 1, "earlier": earlier, "games": games});
    MemoryStore::with_file("records.json", records.to_string())
}

/// Visits the menus, games, matches and exercises. Calls `check` on each screen, with the screen's name.
pub fn tour(game: &mut TestGame, check: &mut dyn FnMut(&mut TestGame, &str)) {
    let mut tour = Tour { game, check };
    tour.menus();
    tour.solo_games();
    tour.matches();
    tour.learning();
    tour.exercises();
}

/// Visits the screens for watching and reviewing a game. Calls `check` on each screen, with the screen's name.
pub fn analysis(game: &mut TestGame, check: &mut dyn FnMut(&mut TestGame, &str)) {
    let mut tour = Tour { game, check };
    tour.replays();
    tour.review();
}

/// Visits a new player's first game, which shows a short guide. This is the only screen that an experienced player
/// never sees.
pub fn first_game(game: &mut TestGame, check: &mut dyn FnMut(&mut TestGame, &str)) {
    game.start("marathon");
    game.wait(500);
    check(game, "first-game");
}

/// The name of the test screen that shows call-outs, the words that announce a clear. The layout test calls
/// [`call_out`] on this screen and on the [`PERFECT_CLEAR`] screen.
pub const CALL_OUTS: &str = "call-outs";
pub const PERFECT_CLEAR: &str = "perfect-clear";

/// Fills the screen with call-outs, the words that announce a clear. It sends the messages for a back-to-back spin
/// triple with a long combo, and for a level-up.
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
    check: &'a mut dyn FnMut(&mut TestGame, &str),
}

impl Tour<'_> {
    /// Asserts that `menu` is open, and runs the layout checks on the current screen.
    fn check_screen(&mut self, name: &str, menu: Menu) {
        assert_eq!(self.game.menu(), menu, "{name}");
        // Wait for animations to finish: the screen's transition, and the entrance of any text that announces a clear.
        self.game.wait(200);
        (self.check)(self.game, name);
    }

    fn return_to_title(&mut self) {
        self.game.trigger(Leave);
        self.game.settle();
        assert_eq!(self.game.menu(), Menu::TITLE);
    }

    fn menus(&mut self) {
        for path in MENU_PATHS.iter().chain(WINDOW_MENUS) {
            self.game.choose(path);
            let menu = self.game.menu();
            if matches!(menu, RECORDS_MENU | Menu::HISTORY) {
                self.game.go_to_row(4);
            }
            self.check_screen(path[path.len() - 1], menu);
            self.return_to_title();
        }
        self.game.choose(&["title-modes", "versus-two-people"]);
        self.game.go_to_row(3);
        self.game.tap(Enter);
        self.check_screen("contestant", PLAYER_MENUS[0]);
        self.return_to_title();
        self.game
            .choose(&["title-settings", "settings-handling", "handling-try"]);
        self.check_screen("tryout", HANDLING_MENU);
        self.game.tap_each(&[Escape; 3]);
    }
}
