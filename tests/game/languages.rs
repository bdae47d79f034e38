//! Both languages have every string.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use bevy::prelude::KeyCode::*;
use minofall::internals::{
    AIDS_MENU, COLORS_MENU, CUSTOM_MENU, CurrentPage, DATA_MENU, DEVICES_MENU, DISPLAY_MENU,
    GAMEPAD_MENU, HANDLING_MENU, KEYBOARD_MENU, LADDER_MENU, LOOK_MENU, Language, LanguageChoice,
    MODE_MENU, MODES_MENU, Menu, RECORDS_MENU, RowKind, TWO_BOTS_MENU, TWO_PEOPLE_MENU, Unranked,
};

use crate::harness::{MemoryStore, TestGame, finished_game};

/// Each string's key, with the names of its arguments.
fn strings(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let (mut strings, mut key) = (BTreeMap::<_, BTreeSet<_>>::new(), "");
    for line in language
        .source()
        .lines()
        .filter(|line| !line.starts_with('#') && !line.is_empty())
    {
        if line.starts_with(char::is_alphabetic) {
            key = line.split(' ').next().unwrap();
        }
        let arguments = line
            .split('$')
            .skip(1)
            .filter_map(|rest| rest.split(' ').next());
        strings.entry(key).or_default().extend(arguments);
    }
    strings
}

fn source_in(folder: &Path) -> String {
    let read = |path: &Path| {
        if path.is_dir() {
            source_in(path)
        } else {
            fs::read_to_string(path).unwrap_or_default()
        }
    };
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| read(&entry.unwrap().path()))
        .collect()
}

#[test]
fn both_have_the_same_strings_with_the_same_arguments() {
    let (english, chinese) = (strings(Language::English), strings(Language::Chinese));
    for key in english.keys().chain(chinese.keys()) {
        assert_eq!(english.get(key), chinese.get(key), "{key}");
    }
}

#[test]
fn every_key_that_the_code_names_exists() {
    let strings = strings(Language::English);
    let has_family = |family: &str| {
        strings
            .keys()
            .any(|key| key.starts_with(&format!("{family}-")))
    };
    let source = source_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    // A key is a literal such as "title-play", whose first word other keys share.
    let named: Vec<_> = source
        .split('"')
        .filter(|text| {
            text.bytes()
                .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
        })
        .filter(|text| {
            text.split_once('-')
                .is_some_and(|(family, rest)| !rest.is_empty() && has_family(family))
        })
        .collect();
    assert!(named.len() > 150);
    let missing: Vec<_> = named
        .into_iter()
        .filter(|key| !strings.contains_key(key) && !has_family(key))
        .collect();
    assert_eq!(missing, [""; 0]);
}

/// Rests on every row and steps through its first options. A missing string panics in a debug build.
fn try_every_row(game: &mut TestGame) {
    for index in 0..game.rows().len() {
        game.go_to_row(index);
        let is_choice = game.rows()[index].kind == RowKind::Choice;
        for key in [ArrowRight, ArrowLeft].into_iter().filter(|_| is_choice) {
            game.tap_each(&[key; 7]);
        }
        let page = &game.get::<CurrentPage>().page;
        assert!(!page.title.is_empty() && page.rows.iter().all(|row| !row.label.is_empty()));
    }
}

#[test]
fn every_page_and_option_has_its_words_in_both() {
    let (mut unranked, _) = finished_game("unranked", 1);
    unranked.unranked = vec![
        Unranked::Custom,
        Unranked::Seed,
        Unranked::TakeOver,
        Unranked::Undo,
        Unranked::Bot,
        Unranked::Hint,
    ];
    (unranked.abandoned, unranked.has_replay) = (true, false);
    let earlier = TestGame::new().records().totals();
    let records = serde_json::json!({"version": 1, "earlier": earlier, "games": [unranked, finished_game("best", 2).0]});
    for language in [LanguageChoice::English, LanguageChoice::Chinese] {
        for (path, menu) in [
            (&["title-modes"][..], MODES_MENU),
            (&["title-modes", "mode-marathon"], MODE_MENU),
            (&["title-modes", "mode-dig"], MODE_MENU),
            (&["title-modes", "mode-custom"], CUSTOM_MENU),
            (&["title-modes", "versus-ladder"], LADDER_MENU),
            (&["title-modes", "versus-two-people"], TWO_PEOPLE_MENU),
            (&["title-modes", "versus-two-bots"], TWO_BOTS_MENU),
            (&["title-records"], RECORDS_MENU),
            (&["title-history"], Menu::HISTORY),
            (&["title-settings"], Menu::SETTINGS),
            (&["title-settings", "settings-handling"], HANDLING_MENU),
            (&["title-settings", "settings-keyboard"], KEYBOARD_MENU),
            (&["title-settings", "settings-devices"], DEVICES_MENU),
            (
                &["title-settings", "settings-devices", "settings-pad"],
                GAMEPAD_MENU,
            ),
            (&["title-settings", "settings-aids"], AIDS_MENU),
            (&["title-settings", "settings-look"], LOOK_MENU),
            (
                &["title-settings", "settings-look", "look-colors"],
                COLORS_MENU,
            ),
            (&["title-settings", "settings-display"], DISPLAY_MENU),
            (&["title-settings", "settings-data"], DATA_MENU),
            (&["title-settings", "settings-reset"], Menu::CONFIRM),
        ] {
            let mut game = TestGame::on(MemoryStore::holding("records.json", records.to_string()));
            game.change_settings(|settings| settings.language = language);
            game.settle();
            game.choose(path);
            assert_eq!(game.menu(), menu);
            try_every_row(&mut game);
        }
    }
}
