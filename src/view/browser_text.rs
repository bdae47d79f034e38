//! On the web, lets the browser draw any text that has a character missing from the game's fonts.
//!
//! WebAssembly cannot open the device's fonts, but an HTML canvas can use them. Such a text is
//! still an ordinary [`Text`] entity. This module only replaces its measured size, and replaces its
//! glyphs with one image per line.

use bevy::{
    platform::collections::HashSet,
    prelude::*,
    text::{ComputedTextBlock, GlyphAtlasInfo, PositionedGlyph, TextLayoutInfo},
    ui::{
        AvailableSpace, ContentSize, Measure, MeasureArgs, NodeMeasure, UiSystems,
        widget::{measure_text_system, text_system},
    },
};

use super::widgets::image_from_pixels;
use crate::page;

/// The id of the glyph, usually an empty box, that a font returns for a character that it lacks.
const MISSING_GLYPH: u32 = 0;
/// The texture width, in pixels, that every WebGL2 device is guaranteed to support.
const SAFE_TEXTURE_WIDTH: u32 = 2048;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        (
            (share_fonts_with_browser, measure_browser_texts)
                .chain()
                .in_set(UiSystems::Content)
                .after(measure_text_system),
            draw_browser_texts
                .in_set(UiSystems::PostLayout)
                .after(text_system)
                .before(bevy::asset::AssetEventSystems),
        ),
    );
}

/// Marks a text that the browser draws, and holds its style. All sizes are in physical pixels.
#[derive(Component, Clone)]
#[require(LineImages)]
struct BrowserText {
    text: String,
    /// The font's weight, size and family, written as a value of the CSS `font` property.
    font: String,
    linebreak: LineBreak,
    line_height: f32,
    /// The distance from the top of a line down to its baseline.
    baseline: f32,
}

/// Holds a handle to the image of each line of a text, so that Bevy does not unload the images.
#[derive(Component, Default)]
struct LineImages(Vec<Handle<Image>>);

/// One line of a wrapped text.
struct WrappedLine {
    text: String,
    width: f32,
}

impl BrowserText {
    /// Copies the font and the line sizes from Bevy's own layout of the text. Returns `None` if
    /// that layout is empty.
    fn from_bevy_layout(
        block: &ComputedTextBlock,
        text: &Text,
        font: &TextFont,
        linebreak: LineBreak,
    ) -> Option<Self> {
        let line = block.buffer().lines().next()?;
        let run = line.runs().next()?;
        let weight = font.weight.0;
        let size = run.font_size();
        let family = family_name(run.font().data.id());
        Some(Self {
            text: text.0.clone(),
            font: format!("{weight} {size}px {family}, sans-serif"),
            linebreak,
            line_height: line.metrics().line_height,
            baseline: line.metrics().baseline,
        })
    }

    /// Breaks the text into lines that fit into `available_width`, and measures each line.
    fn wrap(&self, available_width: f32) -> Vec<WrappedLine> {
        let max_width = match self.linebreak {
            LineBreak::NoWrap => f32::INFINITY,
            _ => available_width,
        };
        let breaks_words = self.linebreak != LineBreak::WordBoundary;
        let measure_line = |text: String| {
            let width = page::line_width(&text, &self.font);
            WrappedLine { text, width }
        };
        let lines = page::wrap_text(&self.text, &self.font, max_width, breaks_words);
        lines.into_iter().map(measure_line).collect()
    }
}

fn widest(lines: &[WrappedLine]) -> f32 {
    lines.iter().map(|line| line.width).fold(0.0, f32::max)
}

impl Measure for BrowserText {
    fn measure(&mut self, arguments: MeasureArgs) -> Vec2 {
        let lines = self.wrap(match arguments.available_width {
            AvailableSpace::Definite(width) => width,
            AvailableSpace::MinContent => 0.0,
            AvailableSpace::MaxContent => f32::INFINITY,
        });
        Vec2::new(widest(&lines), lines.len() as f32 * self.line_height).ceil()
    }
}

/// Returns the CSS family name under which the browser knows one of the game's font files.
fn family_name(font_file_id: u64) -> String {
    format!("minofall-{font_file_id}")
}

/// Registers the game's fonts with the browser. The browser then uses a device font only for the
/// missing characters, and the rest of the text matches the game's other texts.
fn share_fonts_with_browser(fonts: Res<Assets<Font>>, mut shared_ids: Local<HashSet<u64>>) {
    for (_, font) in fonts.iter() {
        if !shared_ids.contains(&font.data.id()) {
            page::add_font(&family_name(font.data.id()), font.data.data());
            shared_ids.insert(font.data.id());
        }
    }
}

fn has_missing_glyph(block: &ComputedTextBlock) -> bool {
    let mut runs = block.buffer().lines().flat_map(|line| line.runs());
    runs.any(|run| {
        let mut glyphs = run.clusters().flat_map(|cluster| cluster.glyphs());
        glyphs.any(|glyph| glyph.id == MISSING_GLYPH)
    })
}

/// Checks each text that Bevy has just measured. A text with a missing character becomes a
/// [`BrowserText`], and the browser measures it again.
fn measure_browser_texts(
    mut commands: Commands,
    mut texts: Query<
        (
            Entity,
            (&Text, &TextFont, &TextLayout, &ComputedTextBlock),
            &mut ContentSize,
            Has<BrowserText>,
        ),
        Changed<ContentSize>,
    >,
) {
    for (entity, (text, font, layout, block), mut size, was_browser_text) in &mut texts {
        if has_missing_glyph(block)
            && let Some(browser_text) =
                BrowserText::from_bevy_layout(block, text, font, layout.linebreak)
        {
            size.set(NodeMeasure::Custom(Box::new(browser_text.clone())));
            commands.entity(entity).insert(browser_text);
        } else if was_browser_text {
            commands
                .entity(entity)
                .remove::<(BrowserText, LineImages)>();
        }
    }
}

/// Replaces the glyphs that Bevy has just positioned with one browser-drawn image per line.
fn draw_browser_texts(
    mut texts: Query<
        (
            (&BrowserText, &TextLayout, &TextColor),
            (&ComputedNode, &ComputedUiRenderTargetInfo),
            &mut TextLayoutInfo,
            &mut LineImages,
        ),
        Or<(Changed<TextLayoutInfo>, Changed<TextColor>)>,
    >,
    mut images: ResMut<Assets<Image>>,
) {
    for ((text, layout, color), (node, target), mut layout_info, mut line_images) in &mut texts {
        let available_width = node.content_box().width();
        let lines = text.wrap(available_width);
        let block_width = match layout.linebreak {
            LineBreak::NoWrap => widest(&lines),
            _ => available_width,
        };
        // In many writing systems, accents and the tails of letters reach outside the line's
        // height. Each image has a margin so that they are not cut off.
        let margin = (text.line_height / 2.0).ceil();
        let max_image_width = target.physical_size().x.max(SAFE_TEXTURE_WIDTH);
        // The browser draws the text in its final colour. Tinting a white image afterwards would
        // also tint any emoji in the text.
        let color = color.to_srgba().to_hex();

        layout_info.glyphs.clear();
        line_images.0.clear();
        for (line_index, line) in lines.iter().enumerate() {
            let mut size = (Vec2::new(line.width, text.line_height) + 2.0 * margin)
                .ceil()
                .as_uvec2();
            size.x = size.x.min(max_image_width);
            let baseline = margin + text.baseline;
            let bytes = page::draw_line(
                &line.text, &text.font, &color, size.x, size.y, margin, baseline,
            );
            let image = images.add(image_from_pixels(size, bytes.as_chunks().0.to_vec()));

            let left = indent(layout.justify, block_width - line.width);
            let top = line_index as f32 * text.line_height;
            let corner = Vec2::new(left, top).round() - margin;
            layout_info.glyphs.push(PositionedGlyph {
                position: corner + size.as_vec2() / 2.0,
                atlas_info: GlyphAtlasInfo {
                    texture: image.id(),
                    rect: Rect::from_corners(Vec2::ZERO, size.as_vec2()),
                    offset: Vec2::ZERO,
                    is_alpha_mask: false,
                },
                section_index: 0,
                line_index,
            });
            line_images.0.push(image);
        }
    }
}

/// Returns how far from the left a line starts, given the width that it leaves unused.
fn indent(justify: Justify, unused_width: f32) -> f32 {
    match justify {
        Justify::Center => unused_width.max(0.0) / 2.0,
        Justify::Right | Justify::End => unused_width.max(0.0),
        Justify::Left | Justify::Start | Justify::Justified => 0.0,
    }
}
