//! Monkey tests: presses random keys through every menu and state, and puts random typos into the settings file.

use bevy::prelude::KeyCode::{self, *};
use minofall::internals::{GameState, Live, Settings};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};

use crate::{
    harness::{MILLISECOND, MemoryStore, TestGame, fixture, parse_replay},
    properties::seeded,
};

/// The keys to draw from. A key that is listed several times is drawn more often.
const KEYS: [KeyCode; 23] = [
    Enter, Enter, Enter, Escape, ArrowUp, ArrowDown, ArrowDown, ArrowDown, ArrowLeft, ArrowRight,
    Space, Space, Backspace, Digit7, KeyC, KeyX, KeyP, KeyR, KeyT, KeyE, KeyU, KeyY, KeyV,
];

#[derive(Clone, Debug)]
enum Step {
    Tap(KeyCode),
    PressOrRelease(KeyCode, bool),
    Frame(u32),
    Wait,
    MashHardDrop,
    LoseFocus,
    DropFile,
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        40 => select(&KEYS).prop_map(Step::Tap),
        10 => (select(&KEYS), any::<bool>()).prop_map(|(key, is_down)| Step::PressOrRelease(key, is_down)),
        20 => (0..40_u32).prop_map(Step::Frame),
        3 => Just(Step::Wait),
        3 => Just(Step::MashHardDrop),
        1 => Just(Step::LoseFocus),
        1 => Just(Step::DropFile),
    ]
}

fn perform(game: &mut TestGame, step: Step) {
    match step {
        Step::Tap(key) => game.send_tap(key),
        Step::PressOrRelease(key, is_down) => game.send(key, is_down),
        Step::Frame(millis) => game.frame(millis * MILLISECOND),
        Step::Wait => game.wait(1600),
        Step::MashHardDrop => {
            for _ in 0..15 {
                game.send_tap(Space);
            }
        }
        Step::LoseFocus => game.lose_focus(),
        Step::DropFile => game.open_file("game.json", &fixture("replays/custom.json")),
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn whatever_is_pressed_every_game_replays_to_its_result_and_every_file_opens(steps in vec(step(), 250)) {
        let store = MemoryStore::default();
        let mut game = TestGame::with_store(store.clone());
        for step in steps {
            perform(&mut game, step);
            let is_live = matches!(game.state(), GameState::Playing | GameState::Paused);
            prop_assert_eq!(game.has::<Live>(), is_live);
        }
        game.settle();
        let settings = game.settings().clone();
        game.close_window();

        let next = TestGame::with_store(store.clone());
        prop_assert_eq!(next.settings(), &settings);
        prop_assert_eq!(next.notices(), [""; 0]);
        for listed in next.records().games() {
            let file = store.text(&format!("replays/{}.json", listed.id)).unwrap();
            let report = parse_replay(file).play();
            prop_assert_eq!(report.time, listed.result.time);
            prop_assert_eq!(report.players[0].score, listed.result.score);
        }
    }

    #[test]
    fn no_typo_in_the_settings_stops_a_change_from_being_saved(
        typos in vec((any::<Index>(), select(&b"\"'=#[]{}.,\\ \n-9x"[..])), 1..4),
    ) {
        let mut text = fixture("settings.toml").into_bytes();
        for (place, byte) in typos {
            *place.get_mut(&mut text) = byte;
        }
        let store = MemoryStore::with_file("settings.toml", text);
        let mut game = TestGame::with_store(store.clone());
        game.change_settings(|settings| {
            settings.handling.das = 33;
            settings.sound.muted = true;
        });
        let changed: Settings = game.settings().clone();
        game.close_window();
        prop_assert_eq!(TestGame::with_store(store).settings().clone(), changed);
    }
}
