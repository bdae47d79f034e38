//! Tests reading and rewriting a `settings.toml` that a player has edited by hand.

use bevy::prelude::KeyCode;
use minofall::internals::{
    Action, Button, Control, Goal, Handling, LanguageChoice, Settings, Skin,
};

use crate::harness::{MemoryStore, TestGame, assert_mentions, fixture};

const NAME: &str = "settings.toml";

/// Starts the game with this settings file, and returns the settings and the notices.
fn read(contents: impl Into<Vec<u8>>) -> (Settings, Vec<String>) {
    let game = TestGame::with_store(MemoryStore::with_file(NAME, contents));
    (game.settings().clone(), game.notices())
}

/// Starts the game with this settings file, changes a setting, and returns the file as the game rewrote it.
fn rewritten(contents: &str, change: fn(&mut Settings)) -> String {
    let store = MemoryStore::with_file(NAME, contents);
    let mut game = TestGame::with_store(store.clone());
    game.change_settings(change);
    game.close_window();
    store.text(NAME).unwrap()
}

#[test]
fn the_fixture_opens() {
    let (settings, notices) = read(fixture(NAME));
    assert_eq!(notices, [""; 0]);
    assert_eq!(settings.language, LanguageChoice::English);
    assert_eq!(settings.display.skin, Skin::Retro);
    assert_eq!(settings.handling.das, 110);
    assert_eq!(settings.handling.arr, 0);
    assert_eq!(settings.custom.goal, Goal::Lines(10));
    assert_eq!(settings.custom.rules.width, 6);
    let controls_of_j = settings.keys.controls(Button::Key(KeyCode::KeyJ));
    assert!(controls_of_j.eq([Control::Piece(Action::Left)]));
}

#[test]
fn a_first_start_writes_a_file_that_reads_back_as_the_defaults() {
    let store = MemoryStore::default();
    TestGame::with_store(store.clone()).close_window();
    let text = store.text(NAME).unwrap();
    assert_mentions(&text, &["version = 1", "das = 150"]);
    assert_eq!(read(text), (Settings::default(), vec![]));
}

#[test]
fn a_byte_order_mark_crlf_or_another_letter_case_reads_like_a_clean_file() {
    let clean = fixture(NAME);
    let marked = format!("\u{feff}{clean}");
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        marked,
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace("= ", "=\u{a0}"),
        clean.to_uppercase(),
        clean.to_lowercase(),
    ];
    let variants = texts.map(String::into_bytes).into_iter().chain([utf16]);
    for (index, variant) in variants.enumerate() {
        assert_eq!(read(variant), read(clean.as_str()), "variant {index}");
    }
}

#[test]
fn a_value_is_understood_despite_missing_or_extra_quotes() {
    let (settings, notices) = read(
        "language = zh\n[handling]\ndas = \"90\"\narr = 10.0\nkeep_charge = True\n[keys]\nleft = \"j\"",
    );
    let Handling {
        das,
        arr,
        keep_charge,
        ..
    } = settings.handling;
    assert_eq!(notices, [""; 0]);
    assert_eq!(settings.language, LanguageChoice::Chinese);
    assert_eq!(das, 90);
    assert_eq!(arr, 10);
    assert!(keep_charge);
}

#[test]
fn a_time_may_be_written_with_its_unit() {
    for (time, millis) in [("12 ms", 12), ("'6f'", 100), ("6.5 frames", 108)] {
        let (settings, notices) = read(format!("[handling]\ndas = {time}\n"));
        assert_eq!(settings.handling.das, millis, "{time}");
        assert_eq!(notices.len(), 0, "{time}");
    }
}

#[test]
fn one_bad_value_is_reported_and_the_rest_is_kept() {
    for (line, named) in [
        ("das = -5", "handling.das"),
        ("das = 99999", "0 to 10000"),
        ("das = 1.5", "handling.das"),
        ("das = \"fast\"", "fast"),
        ("das = 12 ticks", "12 ticks"),
        ("das = [1,", "line 2"),
        ("das 120", "line 2"),
        ("dass = 120", "handling.dass"),
    ] {
        let (settings, notices) = read(format!("[handling]\n{line}\narr = 7\n"));
        assert_eq!(settings.handling.das, 150, "{line}");
        assert_eq!(settings.handling.arr, 7, "{line}");
        assert_eq!(notices.len(), 1, "{line}");
        assert_mentions(&notices[0], &[NAME, named]);
    }
}

#[test]
fn a_key_that_does_not_exist_is_reported_and_the_action_keeps_its_keys() {
    let (settings, notices) = read("[keys]\nhold = [\"C\", \"Shfit\"]");
    assert_eq!(settings, Settings::default());
    assert_mentions(&notices[0], &["keys.hold", "shfit"]);
}

#[test]
fn a_change_in_the_game_leaves_comments_spelling_line_ends_and_mistakes_as_they_were() {
    let file = "# Mine\r\n[Handling]\r\nDAS = 100 # quick\r\nsdf = 12 x\r\nKeep_Charge = TRUE\r\ndcd 3\r\ncolour = 3\r\n";
    let changed = rewritten(file, |settings| settings.handling.das = 90);
    assert_eq!(changed, file.replace("100", "90"));
}

#[test]
fn a_bad_value_is_replaced_when_the_game_sets_that_value() {
    let changed = rewritten("[handling]\narr = 5\ndas = quick\n", |settings| {
        settings.handling.das = 90;
    });
    assert_eq!(changed, "[handling]\narr = 5\ndas = 90\n");
}

#[test]
fn an_edit_made_while_the_game_runs_survives_its_next_change() {
    let store = MemoryStore::default();
    let mut game = TestGame::with_store(store.clone());
    store.put(
        NAME,
        store.text(NAME).unwrap().replace("das = 150", "das = 77"),
    );
    game.tap(KeyCode::KeyM);
    game.close_window();
    assert_mentions(&store.text(NAME).unwrap(), &["das = 77", "muted = true"]);
}

#[test]
fn custom_rules_that_are_left_out_come_from_their_base() {
    let (settings, _) = read("[custom.rules]\nwidth = 8\nbase = \"nes\"");
    let rules = settings.custom.rules;
    assert_eq!(rules.width, 8);
    assert!(!rules.hold);
    assert_eq!(rules.previews, 1);
}

#[test]
fn free_text_stays_as_typed() {
    for (typed, meant) in [
        ("\"/opt/Bots/ZZZ -T 4\"", "/opt/Bots/ZZZ -T 4"),
        ("/opt/Bots/ZZZ", "/opt/Bots/ZZZ"),
        (r"'C:\Bots\tbp.exe'", r"C:\Bots\tbp.exe"),
        ("\"'/方块\u{3000}A/bot'\"", "'/方块\u{3000}A/bot'"),
    ] {
        let file = format!("[versus]\nProgram = {typed}\n");
        let (settings, notices) = read(file.as_str());
        assert_eq!(settings.versus.program, meant);
        assert_eq!(notices, [""; 0]);
        assert!(rewritten(&file, |settings| settings.versus.level = 2).starts_with(&file));
    }
    let (settings, notices) = read("[versus]\nprogram = \"C:\\bots\\tbp.exe\"");
    assert_eq!(settings.versus.program, "");
    assert_mentions(&notices[0], &["versus.program", "single quotes"]);
}

#[test]
fn a_key_can_be_named_as_the_screen_names_it() {
    use KeyCode::*;
    for key in [
        Escape,
        ControlLeft,
        ControlRight,
        ShiftLeft,
        AltRight,
        ArrowLeft,
        Comma,
        Numpad4,
        NumpadAdd,
        F5,
    ] {
        assert_eq!(
            Button::try_from(Button::Key(key).label()),
            Ok(Button::Key(key))
        );
    }
    let (settings, notices) = read("[keys]\npause = \"Esc\"\nccw = [\"Ctrl\", \"Page Up\"]");
    let ccw = settings.keys.buttons(Control::Piece(Action::Ccw), true);
    assert_eq!(
        ccw.collect::<Vec<_>>(),
        [Button::Key(ControlLeft), Button::Key(PageUp)]
    );
    assert_eq!(notices, [""; 0]);
}

#[test]
fn a_goal_takes_its_number_in_any_form() {
    for goal in ["{ lines = \"40\" }", "{ Lines = 40.0 }"] {
        let (settings, notices) = read(format!("[custom]\ngoal = {goal}"));
        assert_eq!(settings.custom.goal, Goal::Lines(40));
        assert_eq!(notices, [""; 0]);
    }
}

#[test]
fn a_key_with_two_actions_is_reported() {
    let (_, notices) = read("[keys]\nhold = \"Z\"");
    assert_mentions(&notices.concat(), &["KeyZ", "ccw", "hold"]);
}
