//! On the desktop, the system's fonts draw the characters that the game's own fonts lack.
//!
//! Bevy tries only one system font for each script, and draws nothing for a glyph in a format that it
//! cannot read. So each text is checked once it is laid out, and all the system's fonts are searched
//! for any character that did not show. A character that no font has is the box of the game's font.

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

/// The glyph that a font gives for a character that it lacks.
const MISSING_GLYPH: u16 = 0;
/// Fontique tries the fallback fonts of this script for text in every script.
const LAST_RESORT: Script = Script::from_bytes(*b"Hani");

pub(super) fn plugin(app: &mut App) {
    let mut context = app.world_mut().resource_mut::<FontCx>();
    context.source_cache.make_shared();
    correct_first_choices(&mut context.collection);
    app.init_resource::<SystemFonts>().add_systems(
        PostUpdate,
        (
            (finish_search, replace_blank_characters)
                .chain()
                .before(UiSystems::Content),
            (check_texts, start_search, keep_awake.run_if(is_searching))
                .chain()
                .after(UiSystems::PostLayout),
        ),
    );
}

#[derive(Resource, Default)]
struct SystemFonts {
    /// The characters that the next search will look for.
    wanted: HashSet<char>,
    /// The characters that a search has looked for, whether or not it found them.
    searched: HashSet<char>,
    /// The characters whose glyph has no picture even after a search.
    blank: HashSet<char>,
    /// A search opens many files, so it runs on a thread.
    search: Option<JoinHandle<Vec<FamilyId>>>,
    /// Holding a font's file keeps its id. Bevy would make new atlases each time that it was opened again.
    files: HashMap<u64, Blob<u8>>,
}

/// What a font does with a character.
#[derive(PartialEq)]
enum Coverage {
    Drawn,
    /// The font has a glyph, but Bevy gets no picture from it. Emoji in the COLRv1 format are like this.
    Blank,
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

/// Notes the characters that did not show in the texts that were just laid out.
fn check_texts(
    texts: Query<(&Text, &ComputedTextBlock), Changed<TextLayoutInfo>>,
    own_fonts: Res<Assets<Font>>,
    mut scale: ResMut<ScaleCx>,
    mut fonts: ResMut<SystemFonts>,
    mut requests: MessageWriter<KeepAwake>,
) {
    for (text, block) in texts.iter().filter(|(text, _)| !text.is_ascii()) {
        for line in block.buffer().lines() {
            for run in line.runs() {
                let file = &run.font().data;
                let is_own_font = own_fonts.iter().any(|(_, own)| own.data.id() == file.id());
                let mut glyphs = run.clusters().flat_map(|cluster| cluster.glyphs());
                let has_box = glyphs.any(|glyph| glyph.id == u32::from(MISSING_GLYPH));
                if is_own_font && !has_box {
                    continue;
                }
                fonts.files.entry(file.id()).or_insert_with(|| file.clone());
                let Some(font) = FontRef::from_index(file.data(), run.font().index as usize) else {
                    continue;
                };
                for character in text.get(run.text_range()).unwrap_or_default().chars() {
                    let was_searched = fonts.searched.contains(&character);
                    match coverage(font, character, &mut scale) {
                        Coverage::Blank if was_searched && fonts.search.is_none() => {
                            fonts.blank.insert(character);
                            requests.write(KeepAwake);
                        }
                        Coverage::Blank if !was_searched => {
                            fonts.wanted.insert(character);
                        }
                        Coverage::Missing if has_box && !was_searched => {
                            fonts.wanted.insert(character);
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
    if fonts.wanted.is_empty() || fonts.search.is_some() {
        return;
    }
    let wanted = std::mem::take(&mut fonts.wanted);
    fonts.searched.extend(&wanted);
    let mut collection = context.collection.clone();
    fonts.search = Some(thread::spawn(move || {
        let candidates = families_by_preference(&mut collection);
        families_that_draw(wanted, candidates, &mut collection)
    }));
}

/// For each character, the first of the candidates that draws it.
fn families_that_draw(
    mut wanted: HashSet<char>,
    candidates: Vec<FamilyId>,
    collection: &mut Collection,
) -> Vec<FamilyId> {
    let mut scale = ScaleContext::new();
    let mut found = Vec::new();
    for id in candidates {
        if wanted.is_empty() {
            break;
        }
        let Some((file, index)) = open_family(id, collection) else {
            continue;
        };
        let Some(font) = FontRef::from_index(file.data(), index) else {
            continue;
        };
        let wanted_before = wanted.len();
        wanted.retain(|&character| coverage(font, character, &mut scale) != Coverage::Drawn);
        if wanted.len() < wanted_before {
            found.push(id);
        }
    }
    found
}

/// The file of a family's regular font, and the font's index in that file.
fn open_family(id: FamilyId, collection: &mut Collection) -> Option<(Blob<u8>, usize)> {
    let family = collection.family(id)?;
    let font = family.default_font()?;
    Some((font.load(None)?, font.index() as usize))
}

/// Corrects the two first choices of Bevy's that are known to be poor.
fn correct_first_choices(collection: &mut Collection) {
    // The system's emoji font is tried before any fallback, even if its glyphs are blank.
    const ROCKET: char = '\u{1f680}';
    if let Some(family) = usual_family(GenericFamily::Emoji, ROCKET, collection) {
        collection.set_generic_families(GenericFamily::Emoji, iter::once(family));
    }
    // Where Noto's fonts are installed, Hebrew would be set in the Rashi script of old commentaries.
    const ALEF: char = '\u{5d0}';
    if let Some(family) = usual_family(GenericFamily::SansSerif, ALEF, collection) {
        collection.set_fallbacks(Script::from_bytes(*b"Hebr"), iter::once(family));
    }
}

/// One of the system's favourite families of a kind, if any of them draws this character.
fn usual_family(
    kind: GenericFamily,
    character: char,
    collection: &mut Collection,
) -> Option<FamilyId> {
    /// Opening every family that the system lists would delay the start.
    const MOST_TRIED: usize = 4;
    let candidates = collection.generic_families(kind).take(MOST_TRIED).collect();
    families_that_draw([character].into(), candidates, collection).pop()
}

/// The system's sans-serif families, and then all families by name.
fn families_by_preference(collection: &mut Collection) -> Vec<FamilyId> {
    let mut families = Vec::from_iter(collection.generic_families(GenericFamily::SansSerif));
    let mut names = Vec::from_iter(collection.family_names().map(str::to_owned));
    names.sort();
    families.extend(names.iter().filter_map(|name| collection.family_id(name)));
    families
}

/// Gives Bevy the families that a search found, and has it lay the texts out again.
fn finish_search(
    mut context: ResMut<FontCx>,
    mut fonts: ResMut<SystemFonts>,
    mut texts: Query<&mut Text>,
) {
    let Some(search) = fonts.search.take_if(|search| search.is_finished()) else {
        return;
    };
    let collection = &mut context.collection;
    let mut fallbacks = Vec::from_iter(collection.fallback_families(LAST_RESORT));
    // A damaged font that panics the search only leaves the boxes in place.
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

/// Shows the replacement character where the only glyph to be had is blank.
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
