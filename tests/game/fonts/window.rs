//! Tests that names in any writing system are drawn. These tests need the system fonts that `scripts/test --window`
//! installs.

use std::time::Duration;

use bevy::{
    prelude::*,
    text::{ComputedTextBlock, FontAtlasSet, TextLayoutInfo},
};
use minofall::internals::{Notices, Phrase};
use ttf_parser::Face;

use crate::harness::{MemoryStore, TestGame};

const NAMES: [&str; 19] = [
    "梓萱",
    "張偉",
    "さくら",
    "민수",
    "Ира",
    "Ayşe",
    "Żółw",
    "Nguyễn",
    "Νίκος",
    "محمد",
    "علی\u{200c}رضا",
    "שָׂרָה",
    "น้องฟ้า",
    "प्रिया",
    "😀🎮",
    "👨\u{200d}👩\u{200d}👧🇯🇵❤\u{fe0f}",
    // The system's preferred Latin font lacks characters in the next three names, so the game must find other fonts.
    "A𝓭𝓪",
    "Ada🄰⯑",
    "꧁Ada꧂",
];

/// A code point to which Unicode has assigned no character, so no font has a glyph for it.
const UNASSIGNED: &str = "\u{378}";

/// The result of laying out a text.
struct DrawnText {
    text: String,
    /// The number of glyphs that are drawn as the "missing character" box.
    boxes: usize,
    /// The number of glyphs that have visible pixels.
    visible_glyphs: usize,
    /// The first character of each glyph cluster, in the order in which the clusters are drawn from left to right.
    order: String,
}

fn at_the_title() -> TestGame {
    TestGame::with_view(MemoryStore::default())
}

/// Replaces any notice on screen with `phrase`, and returns the entity of the new notice's text.
fn show(game: &mut TestGame, phrase: Phrase) -> Entity {
    let text = game.settings().language().translate(&phrase);
    game.world().resource_mut::<Notices>().dismiss();
    game.lay_out();
    game.world().resource_mut::<Notices>().add(phrase);
    game.frame(Duration::ZERO);
    let mut texts = game.world().query::<(Entity, &Text)>();
    let mut texts = texts.iter(game.world());
    let (entity, _) = texts.find(|(_, shown)| shown.0 == text).unwrap();
    game.lay_out();
    entity
}

fn drawn(game: &mut TestGame, entity: Entity) -> DrawnText {
    let node = game.world().entity(entity);
    let (text, block, placed) = node.components::<(&Text, &ComputedTextBlock, &TextLayoutInfo)>();
    let mut boxes = 0;
    let mut order = String::new();
    for run in block.buffer().lines().flat_map(|line| line.runs()) {
        for cluster in run.visual_clusters() {
            boxes += cluster.glyphs().filter(|glyph| glyph.id == 0).count();
            order.push(cluster.source_char());
        }
    }
    let areas = placed.glyphs.iter().map(|glyph| glyph.atlas_info.rect);
    DrawnText {
        text: text.0.clone(),
        boxes,
        visible_glyphs: areas.filter(|area| !area.is_empty()).count(),
        order,
    }
}

/// Runs frames until the text of `entity` satisfies `is_good`. This can take a while, because a background thread
/// searches the system's fonts.
fn wait_until_drawn(
    game: &mut TestGame,
    entity: Entity,
    is_good: impl Fn(&DrawnText) -> bool,
) -> DrawnText {
    for _ in 0..3000 {
        let now = drawn(game, entity);
        if is_good(&now) {
            return now;
        }
        std::thread::sleep(Duration::from_millis(10));
        game.frame(Duration::ZERO);
    }
    let last = drawn(game, entity);
    panic!(
        "{} has {} boxes and {} pictures",
        last.text, last.boxes, last.visible_glyphs
    );
}

#[test]
fn names_in_every_script_have_real_glyphs() {
    let mut game = at_the_title();
    for name in NAMES {
        let notice = show(&mut game, Phrase::player_name(name));
        let shown = wait_until_drawn(&mut game, notice, |shown| shown.boxes == 0);
        assert!(shown.text.contains(name), "{name} became {}", shown.text);
        assert!(
            shown.visible_glyphs >= 2,
            "{name} has {}",
            shown.visible_glyphs
        );
    }
}

#[test]
fn a_character_that_no_font_has_is_a_visible_box() {
    let mut game = at_the_title();
    let notice = show(&mut game, Phrase::player_name(UNASSIGNED));
    assert_eq!(drawn(&mut game, notice).visible_glyphs, 1);
}

#[test]
fn a_character_whose_glyph_is_blank_is_still_seen() {
    let mut game = at_the_title();
    // U+2800 is the Braille pattern with no dots, so its glyph is blank.
    let notice = show(&mut game, Phrase::player_name("\u{2800}"));
    let shown = wait_until_drawn(&mut game, notice, |shown| shown.visible_glyphs > 0);
    assert_eq!(shown.visible_glyphs, 1);
}

#[test]
fn a_right_to_left_name_does_not_reorder_its_sentence() {
    let mut game = at_the_title();
    let sentence = Phrase::new("versus-pairing")
        .with("first", "אבג")
        .with("second", "Ada");
    let expected = game
        .settings()
        .language()
        .translate(&sentence)
        .replace("אבג", "גבא");
    let notice = show(&mut game, sentence);
    let shown = wait_until_drawn(&mut game, notice, |shown| shown.boxes == 0);
    let visible = |text: &str| text.replace(['\u{2068}', '\u{2069}'], "");
    assert_eq!(visible(&shown.order), visible(&expected));
}

#[test]
fn hebrew_is_not_set_in_rashi_script() {
    let mut game = at_the_title();
    let notice = show(&mut game, Phrase::player_name("שרה"));
    let block = game.world().get::<ComputedTextBlock>(notice).unwrap();
    let mut runs = block.buffer().lines().flat_map(|line| line.runs());
    let hebrew = runs.find(|run| run.is_rtl()).unwrap();
    let face = Face::parse(hebrew.font().data.data(), hebrew.font().index).unwrap();
    let names = face
        .names()
        .into_iter()
        .map(|name| name.name.escape_ascii().to_string());
    // A font stores its names in UTF-16, so every other byte of an ASCII name is zero.
    let names = names.collect::<String>().replace("\\x00", "");
    assert!(names.contains("Sans") && !names.contains("Rashi"));
}

#[test]
fn a_long_text_in_all_scripts_wraps_within_its_node() {
    let mut game = at_the_title();
    let text = format!("{} لا إله\r\n{}", NAMES.join(" "), NAMES.concat());
    let notice = show(&mut game, Phrase::player_name(&text));
    wait_until_drawn(&mut game, notice, |shown| shown.boxes == 0);
    let node = game.world().entity(notice);
    let (place, placed) = node.components::<(&ComputedNode, &TextLayoutInfo)>();
    assert!(placed.glyphs.last().unwrap().line_index > 1);
    for glyph in &placed.glyphs {
        let is_drawn = !glyph.atlas_info.rect.is_empty();
        assert!(!is_drawn || (0.0..=place.size.x).contains(&glyph.position.x));
    }
}

#[test]
fn showing_a_name_again_takes_no_more_memory() {
    let mut game = at_the_title();
    let mut atlases = Vec::new();
    for _ in 0..3 {
        show(&mut game, Phrase::player_name("Ира"));
        atlases.push(game.world().resource::<FontAtlasSet>().len());
    }
    assert_eq!(atlases, [atlases[0]; 3]);
}
