//! Checks the layout of every screen, at every window size and in both languages: no text overlaps other text, is cut
//! off, or wraps in the middle of a word.

use bevy::{prelude::*, text::ComputedTextBlock};
use minofall::internals::{CurrentPage, Device, LOOK_MENU, LanguageChoice, Layout, Stage};

use super::{
    ScreenText, area_of,
    screenshot::ScreenshotFolder,
    tour::{
        CALL_OUTS, PERFECT_CLEAR, analysis, call_out, experienced_player_store, first_game, tour,
    },
};
use crate::harness::{MemoryStore, TestGame};

/// A window's size in pixels, the text size as a percentage, and the input device in use.
type Viewport = (UVec2, u32, Device);

const VIEWPORTS: [Viewport; 8] = [
    (UVec2::new(1280, 720), 100, Device::Keyboard),
    (UVec2::new(1920, 1080), 100, Device::Gamepad),
    (UVec2::new(390, 844), 100, Device::Touch),
    (UVec2::new(844, 390), 100, Device::Touch),
    (UVec2::new(1280, 720), 70, Device::Keyboard),
    (UVec2::new(1280, 720), 150, Device::Keyboard),
    (UVec2::new(390, 844), 150, Device::Touch),
    (UVec2::new(844, 390), 150, Device::Touch),
];
/// The pixels by which two areas may overlap without counting as a fault. A glyph's box has a faint edge, and layout
/// rounds to whole pixels.
const TOLERANCE: f32 = 1.5;
/// The smallest width and height, in pixels, of anything that a finger has to tap.
const MIN_TOUCH_TARGET: f32 = 44.0;

fn overlap(one: Rect, other: Rect) -> bool {
    one.intersect(other).size().min_element() > TOLERANCE
}

fn contains_horizontally(outer: Rect, inner: Rect) -> bool {
    outer.min.x - TOLERANCE <= inner.min.x && inner.max.x <= outer.max.x + TOLERANCE
}

fn contains(outer: Rect, inner: Rect) -> bool {
    let outer = outer.inflate(TOLERANCE);
    outer.contains(inner.min) && outer.contains(inner.max)
}

/// Returns a node, followed by its parent, its grandparent and so on.
fn ancestors(world: &World, entity: Entity) -> impl Iterator<Item = EntityRef<'_>> {
    let parent = |node: &EntityRef| Some(world.entity(node.get::<ChildOf>()?.parent()));
    std::iter::successors(Some(world.entity(entity)), parent)
}

/// Returns the area of the nearest node with a visible background behind the text, such as a row, a button or a panel.
fn background_behind(world: &World, label: &ScreenText) -> Option<Rect> {
    let is_painted = |node: &EntityRef| node.components::<&BackgroundColor>().0.alpha() > 0.0;
    ancestors(world, label.entity).find(is_painted).map(area_of)
}

fn is_in_a_scrolling_pane(world: &World, label: &ScreenText) -> bool {
    ancestors(world, label.entity).any(|node| !node.components::<&Node>().overflow.y.is_visible())
}

/// Returns whether the text is part of a notice. A notice lies on top of the page and hides the text under it, which
/// does not count as an overlap.
fn is_in_a_notice(world: &World, label: &ScreenText) -> bool {
    let is_notice = |node: EntityRef| node.get::<Name>() == Some(&Name::new("Notice"));
    ancestors(world, label.entity).any(is_notice)
}

/// Describes each text that is cut off, runs off its background or overlaps another text.
fn misplaced_texts(game: &mut TestGame, screen: Rect) -> Vec<String> {
    let all = game.texts();
    let mut faults = Vec::new();
    assert!(!all.is_empty());
    let world = &*game.world();
    for (index, label) in all.iter().enumerate() {
        let ScreenText {
            text, bounds, clip, ..
        } = label;
        // Text in a scrolling pane may be scrolled out of view, so only its width has to fit.
        let fits = |area| {
            if is_in_a_scrolling_pane(world, label) {
                contains_horizontally(area, *bounds)
            } else {
                contains(area, *bounds)
            }
        };
        if !fits(screen) || !fits(*clip) {
            faults.push(format!("{text:?} is cut off"));
        } else if !background_behind(world, label).is_none_or(fits) {
            faults.push(format!("{text:?} runs off its card"));
        }
        let others = all[..index].iter();
        for other in others.filter(|other| overlap(other.visible_area(), label.visible_area())) {
            if is_in_a_notice(world, label) == is_in_a_notice(world, other) {
                faults.push(format!("{text:?} overlaps {:?}", other.text));
            }
        }
    }
    faults
}

/// Returns the byte offset at which each line of a text node ends, or nothing if the text never wraps.
fn line_ends(node: EntityRef) -> Vec<usize> {
    let (block, computed, layout) =
        node.components::<(&ComputedTextBlock, &ComputedNode, &TextLayout)>();
    if layout.linebreak == LineBreak::NoWrap {
        return Vec::new();
    }
    // When Bevy measures text, it leaves the text buffer wrapped at a width that differs from the drawn width. So this
    // copies the buffer, and wraps the copy at the drawn width.
    let mut buffer = block.buffer().clone();
    buffer.break_all_lines(Some(computed.content_box().width()));
    buffer.lines().map(|line| line.text_range().end).collect()
}

/// Returns whether a line break at byte `offset` would split a word. Chinese may break between any two characters, and
/// a link may break anywhere because it has no spaces.
fn is_inside_a_word(text: &str, offset: usize) -> bool {
    let (before, after) = text.split_at(offset.min(text.len()));
    let word = before.rsplit(' ').next().unwrap_or_default();
    let is_in_a_link = word.contains("://") || word.starts_with('?');
    before.ends_with(|last: char| last.is_ascii_graphic() && !matches!(last, '-' | '/'))
        && after.starts_with(|next: char| next.is_ascii_graphic())
        && !is_in_a_link
}

/// Describes each place where a line break splits a word.
fn broken_words(game: &mut TestGame) -> Vec<String> {
    let mut faults = Vec::new();
    for ScreenText { entity, text, .. } in game.texts() {
        for end in line_ends(game.world().entity(entity)) {
            if is_inside_a_word(&text, end) {
                faults.push(format!("{text:?} breaks after {:?}", &text[..end]));
            }
        }
    }
    faults
}

/// Describes each text that crosses the edge of a field, a hold box, a queue or the pause button. Text that is wholly
/// inside one of these, like the countdown or a banner, is allowed.
fn texts_across_an_edge(game: &mut TestGame) -> Vec<String> {
    if game.get::<CurrentPage>().page.layout != Layout::Game {
        return Vec::new();
    }
    let texts = game.texts();
    let stage = game.get::<Stage>();
    let mut parts: Vec<_> = stage
        .seats
        .iter()
        .flat_map(|seat| [seat.field, seat.hold, seat.queue])
        .collect();
    if stage.timeline.is_none() && stage.sidebar.is_none() {
        // The pause button's touch area is larger than its icon. Text only has to avoid the icon, so the area is
        // shrunk.
        parts.push(stage.pause.inflate(-12.0));
    }
    let crosses = |label: &&ScreenText| {
        let crosses = |&part: &Rect| overlap(part, label.bounds) && !contains(part, label.bounds);
        parts.iter().any(crosses)
    };
    let faults = texts.iter().filter(crosses);
    faults
        .map(|label| format!("{:?} is half on a part of the stage", label.text))
        .collect()
}

/// Describes each touch target that is too small for a finger.
fn small_targets(game: &mut TestGame) -> Vec<String> {
    let has_a_size = |size: &Vec2| size.min_element() > 0.0;
    let nodes = game.nodes_with::<Pickable>();
    let mut targets: Vec<_> = nodes.into_iter().map(area_of).collect();
    targets.extend(game.get::<Stage>().buttons.iter().map(|(area, _)| *area));
    targets
        .iter()
        .map(Rect::size)
        .filter(has_a_size)
        .filter(|size| size.min_element() < MIN_TOUCH_TARGET - 0.5)
        .map(|size| format!("a target is only {size}"))
        .collect()
}

fn faults_in(game: &mut TestGame, (size, _, device): Viewport) -> Vec<String> {
    let screen = Rect::from_corners(Vec2::ZERO, size.as_vec2());
    let mut faults = misplaced_texts(game, screen);
    faults.extend(broken_words(game));
    faults.extend(texts_across_an_edge(game));
    if device == Device::Touch {
        faults.extend(small_targets(game));
    }
    faults
}

/// A function that visits a series of screens. On each screen it calls the given callback with the game and the
/// screen's name.
type Tour = fn(&mut TestGame, &mut dyn FnMut(&mut TestGame, &str));

fn check_every_screen(language: LanguageChoice, store: MemoryStore, tour: Tour) {
    let screenshots = ScreenshotFolder::from_environment();
    let mut faults = Vec::new();
    let mut check = |game: &mut TestGame, screen: &str| {
        for viewport @ (size, text_size, device) in VIEWPORTS {
            game.world().insert_resource(device);
            game.change_settings(|settings| settings.display.ui_scale = text_size);
            // While the page with the text size setting is open, a new text size takes effect only when the window is
            // resized.
            if game.menu() == LOOK_MENU {
                game.resize(size + 1);
            }
            game.resize(size);
            // Resizing the window removes the call-outs (the words that announce a clear), so the test shows them again
            // at each size.
            if matches!(screen, CALL_OUTS | PERFECT_CLEAR) {
                call_out(game, screen == PERFECT_CLEAR);
            }
            let name = format!("{language:?}-{}x{}-{text_size}-{screen}", size.x, size.y);
            let found = faults_in(game, viewport).into_iter();
            faults.extend(found.map(|fault| format!("{name}: {fault}")));
            if text_size == 100
                && let Some(screenshots) = &screenshots
            {
                screenshots.save(game, &name);
            }
        }
        game.world().insert_resource(Device::Keyboard);
        game.lay_out();
    };
    let mut game = TestGame::with_view(store);
    game.change_settings(|settings| settings.language = language);
    game.settle();
    tour(&mut game, &mut check);
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn everything_fits_in_english() {
    check_every_screen(LanguageChoice::English, MemoryStore::default(), first_game);
    check_every_screen(LanguageChoice::English, experienced_player_store(), tour);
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
    check_every_screen(LanguageChoice::Chinese, experienced_player_store(), tour);
}

#[cfg(feature = "server")]
#[test]
fn everything_online_fits_in_english() {
    check_every_screen(
        LanguageChoice::English,
        experienced_player_store(),
        crate::online::tour,
    );
}

#[cfg(feature = "server")]
#[test]
fn everything_online_fits_in_chinese() {
    check_every_screen(
        LanguageChoice::Chinese,
        experienced_player_store(),
        crate::online::tour,
    );
}
