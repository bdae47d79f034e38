//! Tests that the bundled fonts have every character that the game draws.
//!
//! The fonts are cut down to the characters in use. If a test here finds one missing, run `scripts/make-assets`.

mod widths;
#[cfg(feature = "window")]
mod window;

use std::{fs, path::Path};

use minofall::internals::Language;
use ttf_parser::{Face, GlyphId};

/// Reads the regular and the bold font file. Each font comes in three sizes of character set, and `subset` chooses one:
/// `"-ui"`, `"-latin"`, or `""` for the largest.
fn fonts(subset: &str) -> [Vec<u8>; 2] {
    let path = |weight| {
        format!(
            "{}/assets/fonts/{weight}{subset}.otf",
            env!("CARGO_MANIFEST_DIR")
        )
    };
    ["regular", "bold"].map(|weight| fs::read(path(weight)).unwrap())
}

/// Returns the characters of `text` for which `font` has no glyph.
fn missing_from(font: &[u8], text: &str) -> String {
    let face = Face::parse(font, 0).unwrap();
    let letters = text.chars().filter(|letter| !letter.is_control());
    letters
        .filter(|&letter| face.glyph_index(letter).is_none())
        .collect()
}

/// Returns the text of the file at `path`, or of all the files under the folder at `path`.
fn source_in(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .map(|entry| source_in(&entry.unwrap().path()))
            .collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn both_weights_have_every_glyph_of_both_languages() {
    for font in [fonts(""), fonts("-ui")].concat() {
        assert_eq!(
            missing_from(&font, "饕"),
            "饕",
            "the check notices a missing glyph"
        );
        for language in Language::ALL {
            assert_eq!(missing_from(&font, language.source()), "");
        }
    }
    for font in fonts("-latin") {
        assert_eq!(missing_from(&font, Language::English.source()), "");
    }
}

#[test]
fn the_largest_fonts_have_the_common_chinese_characters() {
    for font in fonts("") {
        let face = Face::parse(&font, 0).unwrap();
        let drawn = ('\u{4e00}'..='\u{9fff}').filter(|&letter| face.glyph_index(letter).is_some());
        // Level 1 of the GB 2312 standard lists the 3,755 most common characters.
        assert!(drawn.count() >= 3755);
        // These are the first and the last character of GB 2312's list of common characters, two surnames, and
        // punctuation.
        assert_eq!(missing_from(&font, "啊座张刘，。"), "");
    }
}

#[test]
fn both_weights_have_every_symbol_that_the_code_draws() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for part in [
        "screens",
        "menus",
        "hud",
        "coach/pages",
        "online/pages",
        "text",
        "view",
        "settings/button.rs",
    ] {
        for font in fonts("-latin") {
            assert_eq!(
                missing_from(&font, &source_in(&source.join(part))),
                "",
                "in {part}"
            );
        }
    }
}

#[test]
fn every_font_has_a_box_for_the_characters_that_it_lacks() {
    for font in [fonts(""), fonts("-ui"), fonts("-latin")].concat() {
        let face = Face::parse(&font, 0).unwrap();
        assert!(face.glyph_bounding_box(GlyphId(0)).is_some());
    }
}

#[test]
fn digits_are_of_equal_width() {
    for font in fonts("") {
        let face = Face::parse(&font, 0).unwrap();
        let width = |digit| face.glyph_hor_advance(face.glyph_index(digit).unwrap());
        assert!(('1'..='9').all(|digit| width(digit) == width('0')));
    }
}
