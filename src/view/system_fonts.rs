//! On the desktop, finds system fonts for the characters that the game's own fonts lack.
//!
//! Bevy tries only one system font for each writing system, and draws nothing for a glyph whose
//! format it cannot read. This module therefore checks each text after it has been laid out, and
//! searches all the system's fonts for any character that did not appear. A character that no font
//! has is drawn as the game font's empty box.

use std::{
    collections::{HashMap, HashSet},
    iter,
    thread::{self, JoinHandle},
};

use bevy::{
    prelude::*,
    text::{ComputedTextBlock, FontCx, ScaleCx, TextLayoutInfo, get_outlined_glyph_texture},
    ui::UiSystems,
};
use fontique::{Blob, Collection, FamilyId, GenericFamily, Script};
use swash::{FontRef, scale::ScaleContext};
use unicode_width::UnicodeWidthChar;

use crate::awake::{KeepAwake, keep_awake};

/// The id of the glyph, usually an empty box, that a font returns for a character that it lacks.
const MISSING_GLYPH: u16 = 0;
/// The script code for Han (Chinese) characters. Bevy picks fonts with the Fontique library, which tries the Han
/// fallback fonts as a last resort for text in any language. Adding a font to the Han fallbacks therefore makes it
/// available to all text.
const LAST_RESORT: Script = Script::from_bytes(*b"Hani");

pub(super) fn plugin(app: &mut App) {
    let mut context = app.world_mut().resource_mut::<FontCx>();
    context.source_cache.make_shared();
    fix_poor_default_fonts(&mut context.collection);
    app.init_resource::<SystemFonts>().add_systems(
        PostUpdate,
        (
            (finish_search, replace_blank_characters)
                .chain()
                .before(UiSystems::Content),
            (
                find_undrawn_characters,
                start_search,
                keep_awake.run_if(is_searching),
            )
                .chain()
                .after(UiSystems::PostLayout),
        ),
    );
}

/// Tracks the search through the system's fonts for characters that Bevy failed to draw.
#[derive(Resource, Default)]
struct SystemFonts {
    /// The characters that the next search of the system's fonts will look for.
    pending: HashSet<char>,
    /// The characters that a search has already looked for, whether or not it found a font.
    searched: HashSet<char>,
    /// The characters that are still drawn as empty space, even after a search of the system's fonts.
    blank: HashSet<char>,
    /// The running search for system fonts, if any. The search has its own thread, because it opens many files.
    search: Option<JoinHandle<Vec<FamilyId>>>,
    /// The font files in use, by id. They are kept open so that their ids stay the same. A reopened
    /// file would get a new id, and Bevy would create new glyph textures for it each time.
    open_files: HashMap<u64, Blob<u8>>,
}

/// Describes whether a font can draw a character.
#[derive(PartialEq)]
enum Coverage {
    Drawn,
    /// The font has a glyph for the character, but Bevy renders it as empty space. This happens
    /// with emoji in the COLRv1 colour font format.
    Blank,
    /// The font has no glyph for the character.
    Missing,
}

fn coverage(font: FontRef, character: char, context: &mut ScaleContext) -> Coverage {
    let glyph = font.charmap().map(character);
    if glyph == MISSING_GLYPH {
        return Coverage::Missing;
    }
    let may_be_blank = character.is_whitespace() || character.width().unwrap_or(0) == 0;
    if may_be_blank {
        return Coverage::Drawn;
    }
    let mut scaler = context.builder(font).size(16.0).build();
    match get_outlined_glyph_texture(&mut scaler, glyph, FontSmoothing::AntiAliased) {
        Ok((picture, ..)) if picture.width() > 0 && picture.height() > 0 => Coverage::Drawn,
        _ => Coverage::Blank,
    }
}

/// Checks the texts that Bevy has just laid out, and records each character that its font failed to draw.
fn find_undrawn_characters(
    texts: Query<(&Text, &ComputedTextBlock), Changed<TextLayoutInfo>>,
    game_fonts: Res<Assets<Font>>,
    mut scale: ResMut<ScaleCx>,
    mut fonts: ResMut<SystemFonts>,
    mut requests: MessageWriter<KeepAwake>,
) {
    for (text, block) in texts.iter().filter(|(text, _)| !text.is_ascii()) {
        for line in block.buffer().lines() {
            for run in line.runs() {
                let file = &run.font().data;
                let is_game_font = game_fonts
                    .iter()
                    .any(|(_, font)| font.data.id() == file.id());
                let has_missing_glyph = run
                    .clusters()
                    .flat_map(|cluster| cluster.glyphs())
                    .any(|glyph| glyph.id == u32::from(MISSING_GLYPH));
                if is_game_font && !has_missing_glyph {
                    continue;
                }
                fonts
                    .open_files
                    .entry(file.id())
                    .or_insert_with(|| file.clone());
                let Some(font) = FontRef::from_index(file.data(), run.font().index as usize) else {
                    continue;
                };
                for character in text.get(run.text_range()).unwrap_or_default().chars() {
                    let was_searched = fonts.searched.contains(&character);
                    match coverage(font, character, &mut scale) {
                        Coverage::Blank if was_searched && fonts.search.is_none() => {
                            // No system font can draw this character. Another system replaces it with a visible symbol
                            // in the next frame, so that frame must be requested.
                            fonts.blank.insert(character);
                            requests.write(KeepAwake);
                        }
                        Coverage::Blank if !was_searched => {
                            fonts.pending.insert(character);
                        }
                        Coverage::Missing if has_missing_glyph && !was_searched => {
                            fonts.pending.insert(character);
                        }
                        _ => {}
                    }
                }
            }
        }
    }
}

fn is_searching(fonts: Res<SystemFonts>) -> bool {
    fonts.search.is_some()
}

fn start_search(context: Res<FontCx>, mut fonts: ResMut<SystemFonts>) {
    if fonts.pending.is_empty() || fonts.search.is_some() {
        return;
    }
    let characters = std::mem::take(&mut fonts.pending);
    fonts.searched.extend(&characters);
    let mut collection = context.collection.clone();
    fonts.search = Some(thread::spawn(move || {
        let candidates = families_by_preference(&mut collection);
        families_that_draw(characters, candidates, &mut collection)
    }));
}

/// Returns the font families that are needed to draw `characters`. For each character, the first
/// of the candidates that can draw it is chosen.
fn families_that_draw(
    mut characters: HashSet<char>,
    candidates: Vec<FamilyId>,
    collection: &mut Collection,
) -> Vec<FamilyId> {
    let mut scale = ScaleContext::new();
    let mut found = Vec::new();
    for id in candidates {
        if characters.is_empty() {
            break;
        }
        let Some((file, index)) = open_family(id, collection) else {
            continue;
        };
        let Some(font) = FontRef::from_index(file.data(), index) else {
            continue;
        };
        let count_before = characters.len();
        characters.retain(|&character| coverage(font, character, &mut scale) != Coverage::Drawn);
        if characters.len() < count_before {
            found.push(id);
        }
    }
    found
}

/// Loads the file of a family's regular font. Returns the file and the font's index within it.
fn open_family(id: FamilyId, collection: &mut Collection) -> Option<(Blob<u8>, usize)> {
    let family = collection.family(id)?;
    let font = family.default_font()?;
    Some((font.load(None)?, font.index() as usize))
}

/// Replaces the two system fonts that Bevy is known to choose badly: for emoji and for Hebrew.
fn fix_poor_default_fonts(collection: &mut Collection) {
    const ROCKET_EMOJI: char = '\u{1f680}';
    const HEBREW_ALEF: char = '\u{5d0}';

    // Bevy tries the system's emoji font before any fallback font, even if that font's glyphs come
    // out blank. An emoji font that really draws is put in its place.
    if let Some(family) = preferred_family(GenericFamily::Emoji, ROCKET_EMOJI, collection) {
        collection.set_generic_families(GenericFamily::Emoji, iter::once(family));
    }
    // If the Noto fonts are installed, Bevy would draw Hebrew in Rashi, an old-fashioned typeface
    // that is meant for religious commentaries. An ordinary sans-serif font is put in its place.
    if let Some(family) = preferred_family(GenericFamily::SansSerif, HEBREW_ALEF, collection) {
        collection.set_fallbacks(Script::from_bytes(*b"Hebr"), iter::once(family));
    }
}

/// Returns the first of the system's preferred font families of one kind, such as sans-serif, that
/// can draw `character`.
fn preferred_family(
    kind: GenericFamily,
    character: char,
    collection: &mut Collection,
) -> Option<FamilyId> {
    /// The number of font families to try. Opening all of them would slow down the game's start.
    const MAX_CANDIDATES: usize = 4;
    let candidates = collection
        .generic_families(kind)
        .take(MAX_CANDIDATES)
        .collect();
    families_that_draw([character].into(), candidates, collection).pop()
}

/// Lists the font families in the order to search them: the system's sans-serif families first,
/// and then every family in alphabetical order.
fn families_by_preference(collection: &mut Collection) -> Vec<FamilyId> {
    let mut families: Vec<_> = collection
        .generic_families(GenericFamily::SansSerif)
        .collect();
    let mut names: Vec<_> = collection.family_names().map(str::to_owned).collect();
    names.sort();
    families.extend(names.iter().filter_map(|name| collection.family_id(name)));
    families
}

/// Once a search has finished, adds the font families that it found to Bevy's fallback fonts, and
/// makes Bevy lay out the affected texts again.
fn finish_search(
    mut context: ResMut<FontCx>,
    mut fonts: ResMut<SystemFonts>,
    mut texts: Query<&mut Text>,
) {
    let Some(search) = fonts.search.take_if(|search| search.is_finished()) else {
        return;
    };
    let collection = &mut context.collection;
    let mut fallbacks: Vec<_> = collection.fallback_families(LAST_RESORT).collect();
    // A damaged font file can make the search thread panic. That counts as finding nothing, so the
    // missing characters are still drawn as boxes.
    for family in search.join().unwrap_or_default() {
        if !fallbacks.contains(&family) {
            fallbacks.push(family);
        }
    }
    collection.set_fallbacks(LAST_RESORT, fallbacks.into_iter());
    for mut text in texts.iter_mut().filter(|text| !text.is_ascii()) {
        text.set_changed();
    }
}

/// Replaces each character that every font draws as empty space with U+FFFD, the Unicode
/// replacement character, so that the reader can see that something is there.
fn replace_blank_characters(fonts: Res<SystemFonts>, mut texts: Query<&mut Text>) {
    if fonts.blank.is_empty() {
        return;
    }
    let is_blank = |character: char| fonts.blank.contains(&character);
    for mut text in &mut texts {
        if text.contains(is_blank) {
            text.0 = text.replace(is_blank, "\u{fffd}");
        }
    }
}
