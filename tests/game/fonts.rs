//! The fonts are subsets. `scripts/make-assets` adds what these tests find missing.

use std::{fs, path::Path};

use minofall::internals::Language;
use ttf_parser::Face;

const FONTS: [&[u8]; 2] = [
    include_bytes!("../../assets/fonts/regular.otf"),
    include_bytes!("../../assets/fonts/bold.otf"),
];

fn missing_from(font: &[u8], text: &str) -> String {
    let face = Face::parse(font, 0).unwrap();
    let letters = text.chars().filter(|letter| !letter.is_control());
    letters
        .filter(|&letter| face.glyph_index(letter).is_none())
        .collect()
}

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
    for font in FONTS {
        assert_eq!(missing_from(font, "鼎"), "鼎", "a glyph can be missed");
        for language in Language::ALL {
            assert_eq!(missing_from(font, language.source()), "");
        }
    }
}

#[test]
fn both_weights_have_every_sign_that_the_code_draws() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for part in ["screens", "text", "view", "storage/button.rs"] {
        for font in FONTS {
            assert_eq!(
                missing_from(font, &source_in(&source.join(part))),
                "",
                "in {part}"
            );
        }
    }
}

#[test]
fn digits_are_of_equal_width() {
    for face in FONTS.map(|font| Face::parse(font, 0).unwrap()) {
        let width = |digit| face.glyph_hor_advance(face.glyph_index(digit).unwrap());
        assert!(('1'..='9').all(|digit| width(digit) == width('0')));
    }
}
