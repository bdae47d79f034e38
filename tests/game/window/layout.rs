//! On every screen, at every size and in both languages, nothing overlaps, nothing is cut off and no word is broken.

use bevy::{prelude::*, text::ComputedTextBlock};
use minofall::internals::{CurrentPage, Device, LOOK_MENU, LanguageChoice, Layout, Stage};

use super::{
    Words, area_of,
    photograph::Album,
    tour::{CALL_OUTS, PERFECT_CLEAR, analysis, call_out, first_game, tour, veteran_store},
};
use crate::harness::{MemoryStore, TestGame};

/// A window's size, its text size in hundredths, and what it is played with.
type Viewport = (UVec2, u32, Device);

const VIEWPORTS: [Viewport; 8] = [
    (UVec2::new(1280, 720), 100, Device::Keyboard),
    (UVec2::new(1920, 1080), 100, Device::Pad),
    (UVec2::new(390, 844), 100, Device::Touch),
    (UVec2::new(844, 390), 100, Device::Touch),
    (UVec2::new(1280, 720), 70, Device::Keyboard),
    (UVec2::new(1280, 720), 150, Device::Keyboard),
    (UVec2::new(390, 844), 150, Device::Touch),
    (UVec2::new(844, 390), 150, Device::Touch),
];
/// A glyph's box has a faint edge, and layout rounds to pixels.
const SLACK: f32 = 1.5;
const LEAST_TARGET: f32 = 44.0;

fn overlap(one: Rect, other: Rect) -> bool {
    one.intersect(other).size().min_element() > SLACK
}

fn holds_across(outer: Rect, inner: Rect) -> bool {
    outer.min.x - SLACK <= inner.min.x && inner.max.x <= outer.max.x + SLACK
}

fn holds(outer: Rect, inner: Rect) -> bool {
    let outer = outer.inflate(SLACK);
    outer.contains(inner.min) && outer.contains(inner.max)
}

fn ancestors(world: &World, entity: Entity) -> impl Iterator<Item = EntityRef<'_>> {
    let parent = |node: &EntityRef| Some(world.entity(node.get::<ChildOf>()?.parent()));
    std::iter::successors(Some(world.entity(entity)), parent)
}

/// The row, key, button or panel that the words are written on.
fn card_under(world: &World, words: &Words) -> Option<Rect> {
    let is_painted = |node: &EntityRef| node.components::<&BackgroundColor>().0.alpha() > 0.0;
    ancestors(world, words.entity).find(is_painted).map(area_of)
}

fn scrolls(world: &World, words: &Words) -> bool {
    ancestors(world, words.entity).any(|node| !node.components::<&Node>().overflow.y.is_visible())
}

/// A notice is a card that lies over the page, so the words under it are hidden and not overlapped.
fn is_in_a_notice(world: &World, words: &Words) -> bool {
    let is_notice = |node: EntityRef| node.get::<Name>() == Some(&Name::new("Notice"));
    ancestors(world, words.entity).any(is_notice)
}

fn misplaced_words(game: &mut TestGame, screen: Rect) -> Vec<String> {
    let (all, mut faults) = (game.words(), Vec::new());
    assert!(!all.is_empty());
    let world = &*game.world();
    for (index, words) in all.iter().enumerate() {
        let Words {
            text, ink, clip, ..
        } = words;
        let fits = |area| match scrolls(world, words) {
            true => holds_across(area, *ink),
            false => holds(area, *ink),
        };
        if !fits(screen) || !fits(*clip) {
            faults.push(format!("{text:?} is cut off"));
        } else if !card_under(world, words).is_none_or(fits) {
            faults.push(format!("{text:?} runs off its card"));
        }
        let others = all[..index].iter();
        for other in others.filter(|other| overlap(other.seen(), words.seen())) {
            if is_in_a_notice(world, words) == is_in_a_notice(world, other) {
                faults.push(format!("{text:?} overlaps {:?}", other.text));
            }
        }
    }
    faults
}

/// The byte offsets at which the lines of a text end.
fn line_ends(node: EntityRef) -> Vec<usize> {
    let (block, computed, layout) =
        node.components::<(&ComputedTextBlock, &ComputedNode, &TextLayout)>();
    if layout.linebreak == LineBreak::NoWrap {
        return Vec::new();
    }
    // Measuring a text leaves its buffer broken at some other width than the one that is drawn.
    let mut buffer = block.buffer().clone();
    buffer.break_all_lines(Some(computed.content_box().width()));
    buffer.lines().map(|line| line.text_range().end).collect()
}

/// Chinese may break between any two characters, and a link has no spaces to break at.
fn is_inside_a_word(text: &str, offset: usize) -> bool {
    let (before, after) = text.split_at(offset.min(text.len()));
    let word = before.rsplit(' ').next().unwrap_or_default();
    let is_in_a_link = word.contains("://") || word.starts_with('?');
    before.ends_with(|last: char| last.is_ascii_graphic() && !matches!(last, '-' | '/'))
        && after.starts_with(|next: char| next.is_ascii_graphic())
        && !is_in_a_link
}

fn broken_words(game: &mut TestGame) -> Vec<String> {
    let mut faults = Vec::new();
    for Words { entity, text, .. } in game.words() {
        for end in line_ends(game.world().entity(entity)) {
            if is_inside_a_word(&text, end) {
                faults.push(format!("{text:?} breaks after {:?}", &text[..end]));
            }
        }
    }
    faults
}

/// The countdown and a banner are on the field; nothing is half on it.
fn words_across_the_stage(game: &mut TestGame) -> Vec<String> {
    if game.get::<CurrentPage>().page.layout != Layout::Game {
        return Vec::new();
    }
    let words = game.words();
    let stage = game.get::<Stage>();
    let seats = stage.seats.iter();
    let parts: Vec<_> = seats
        .flat_map(|seat| [seat.field, seat.hold, seat.queue])
        .chain(
            stage
                .timeline
                .or(stage.sidebar)
                .is_none()
                .then(|| stage.pause.inflate(-12.0)),
        )
        .collect();
    let crosses = |words: &&Words| {
        let crosses = |&part: &Rect| overlap(part, words.ink) && !holds(part, words.ink);
        parts.iter().any(crosses)
    };
    let faults = words.iter().filter(crosses);
    faults
        .map(|words| format!("{:?} is half on a part of the stage", words.text))
        .collect()
}

fn small_targets(game: &mut TestGame) -> Vec<String> {
    let has_a_size = |size: &Vec2| size.min_element() > 0.0;
    let mut targets: Vec<_> = (game.nodes_with::<Pickable>().into_iter())
        .map(area_of)
        .collect();
    targets.extend(game.get::<Stage>().buttons.iter().map(|(area, _)| *area));
    (targets.iter().map(Rect::size).filter(has_a_size))
        .filter(|size| size.min_element() < LEAST_TARGET - 0.5)
        .map(|size| format!("a target is only {size}"))
        .collect()
}

fn faults_in(game: &mut TestGame, (size, _, device): Viewport) -> Vec<String> {
    let screen = Rect::from_corners(Vec2::ZERO, size.as_vec2());
    let mut faults = misplaced_words(game, screen);
    faults.extend(broken_words(game));
    faults.extend(words_across_the_stage(game));
    if device == Device::Touch {
        faults.extend(small_targets(game));
    }
    faults
}

/// Calls its second argument on each screen.
type Tour = fn(&mut TestGame, &mut dyn FnMut(&mut TestGame, &str));

fn check_every_screen(language: LanguageChoice, store: MemoryStore, tour: Tour) {
    let mut album = Album::if_asked_for();
    let has_gpu = album.is_some();
    let mut faults = Vec::new();
    let mut look = |game: &mut TestGame, screen: &str| {
        for viewport @ (size, text_size, device) in VIEWPORTS {
            game.world().insert_resource(device);
            game.change_settings(|settings| settings.display.ui_scale = text_size);
            // On the page that sets it, a text size takes effect only with a change of size.
            if game.menu() == LOOK_MENU {
                game.resize(size + 1);
            }
            game.resize(size);
            // They do not outlast a change of size.
            if matches!(screen, CALL_OUTS | PERFECT_CLEAR) {
                call_out(game, screen == PERFECT_CLEAR);
            }
            let name = format!("{language:?}-{}x{}-{text_size}-{screen}", size.x, size.y);
            let found = faults_in(game, viewport).into_iter();
            faults.extend(found.map(|fault| format!("{name}: {fault}")));
            if let Some(album) = album.as_mut().filter(|_| text_size == 100) {
                album.photograph(game, size, &name);
            }
        }
        game.world().insert_resource(Device::Keyboard);
        game.lay_out();
    };
    let mut game = TestGame::in_view(store, has_gpu);
    game.change_settings(|settings| settings.language = language);
    game.settle();
    tour(&mut game, &mut look);
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn everything_fits_in_english() {
    check_every_screen(LanguageChoice::English, MemoryStore::default(), first_game);
    check_every_screen(LanguageChoice::English, veteran_store(), tour);
}

#[test]
fn the_analysis_fits_in_english() {
    check_every_screen(LanguageChoice::English, MemoryStore::default(), analysis);
}

#[test]
fn the_analysis_fits_in_chinese() {
    check_every_screen(LanguageChoice::Chinese, MemoryStore::default(), analysis);
}

#[test]
fn everything_fits_in_chinese() {
    check_every_screen(LanguageChoice::Chinese, MemoryStore::default(), first_game);
    check_every_screen(LanguageChoice::Chinese, veteran_store(), tour);
}

#[cfg(feature = "server")]
#[test]
fn everything_online_fits_in_english() {
    check_every_screen(
        LanguageChoice::English,
        veteran_store(),
        crate::online::tour,
    );
}

#[cfg(feature = "server")]
#[test]
fn everything_online_fits_in_chinese() {
    check_every_screen(
        LanguageChoice::Chinese,
        veteran_store(),
        crate::online::tour,
    );
}
