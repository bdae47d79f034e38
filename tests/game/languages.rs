//! Tests that English and Chinese both have every string that the game uses.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use bevy::prelude::KeyCode::*;
use minofall::internals::{
    COLORS_MENU, CUSTOM_MENU, CurrentPage, DATA_MENU, DEVICES_MENU, DISPLAY_MENU, GAMEPAD_MENU,
    GAMEPLAY_MENU, HANDLING_MENU, KEYBOARD_MENU, LADDER_MENU, LOOK_MENU, Language, LanguageChoice,
    MODE_MENU, MODES_MENU, Menu, RECORDS_MENU, RowKind, TWO_BOTS_MENU, TWO_PEOPLE_MENU, Unranked,
};

use crate::harness::{MemoryStore, TestGame, finished_game};

/// Returns the Fluent key of each string in `language`, with the names of the string's arguments.
fn strings(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let mut strings = BTreeMap::<_, BTreeSet<_>>::new();
    let mut key = "";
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
fn both_languages_have_the_same_strings_with_the_same_arguments() {
    let english = strings(Language::English);
    let chinese = strings(Language::Chinese);
    for key in english.keys().chain(chinese.keys()) {
        assert_eq!(english.get(key), chinese.get(key), "{key}");
    }
}

#[test]
fn every_key_that_the_code_names_exists() {
    let strings = strings(Language::English);
    // A key's family is its first word, such as "title" in "title-play".
    let has_family = |family: &str| {
        strings
            .keys()
            .any(|key| key.starts_with(&format!("{family}-")))
    };
    let source = source_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    // A string literal counts as a Fluent key if it looks like "title-play", and some real key starts with the same
    // word.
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

/// Visits every row of the open menu, and steps through each row's first options. A missing string panics in a debug
/// build.
fn try_every_row(game: &mut TestGame) {
    for index in 0..game.rows().len() {
        game.go_to_row(index);
        if game.rows()[index].kind == RowKind::Choice {
            game.tap_each(&[ArrowRight; 7]);
            game.tap_each(&[ArrowLeft; 7]);
        }
        let page = &game.get::<CurrentPage>().page;
        assert!(!page.title.is_empty() && page.rows.iter().all(|row| !row.label.is_empty()));
    }
}

#[test]
fn every_page_and_option_has_its_text_in_both_languages() {
    let (mut unranked, _) = finished_game("unranked", 1);
    unranked.unranked = vec![
        Unranked::Custom,
        Unranked::Seed,
        Unranked::TakeOver,
        Unranked::Undo,
        Unranked::Bot,
        Unranked::Hint,
    ];
    unranked.abandoned = true;
    unranked.has_replay = false;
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
            (&["title-settings", "settings-aids"], GAMEPLAY_MENU),
            (&["title-settings", "settings-look"], LOOK_MENU),
            (
                &["title-settings", "settings-look", "look-colors"],
                COLORS_MENU,
            ),
            (&["title-settings", "settings-display"], DISPLAY_MENU),
            (&["title-settings", "settings-data"], DATA_MENU),
            (&["title-settings", "settings-reset"], Menu::CONFIRM),
        ] {
            let mut game =
                TestGame::with_store(MemoryStore::with_file("records.json", records.to_string()));
            game.change_settings(|settings| settings.language = language);
            game.settle();
            game.choose(path);
            assert_eq!(game.menu(), menu);
            try_every_row(&mut game);
        }
    }
}
