//! Tests that text is measured and cut by grapheme, which is what a reader sees as one character.

use bevy::prelude::*;
use minofall::internals::{Back, Pasted, TextField, shortened, width};

use crate::harness::TestGame;

/// One emoji that consists of five code points.
const FAMILY: &str = "👨\u{200d}👩\u{200d}👧";

#[test]
fn a_character_is_as_wide_as_it_is_drawn() {
    for (text, expected) in [
        ("Żółw", 4),
        ("Z\u{307}o\u{301}łw", 4),
        ("梓萱", 4),
        ("민수", 4),
        ("\u{1106}\u{1175}\u{11ab}", 2),
        ("ｻｸﾗ", 3),
        ("น้อง", 3),
        ("𝓐𝓭𝓪", 3),
        ("⚡", 2),
        ("❤\u{fe0f}", 2),
        ("👍🏽", 2),
        ("🇯🇵", 2),
        (FAMILY, 2),
    ] {
        assert_eq!(width(text), expected, "{text}");
    }
}

#[test]
fn a_name_is_never_cut_inside_a_character() {
    assert_eq!(shortened(&FAMILY.repeat(3), 5), FAMILY.repeat(2) + "…");
    assert_eq!(shortened("🇯🇵🇰🇷", 3), "🇯🇵…");
    assert_eq!(shortened("Z\u{307}o\u{301}łw", 3), "Z\u{307}o\u{301}…");
    assert_eq!(shortened("Z\u{307}o\u{301}łw", 4), "Z\u{307}o\u{301}łw");
    assert_eq!(shortened("किरण", 2), "…");
}

#[test]
fn a_text_field_takes_and_erases_whole_characters() {
    let mut game = TestGame::new();
    let field = TextField {
        title: "online-name",
        text: String::new(),
        limit: 8,
        on_submit: |_| Back.into(),
    };
    field.open().trigger(&mut game.world().commands());
    game.world().flush();
    game.settle();
    game.trigger(Pasted(format!("a{FAMILY}{FAMILY}")));
    assert_eq!(game.get::<TextField>().text, format!("a{FAMILY}"));
    game.tap(KeyCode::Backspace);
    assert_eq!(game.get::<TextField>().text, "a");
}
