//! In a page, the browser draws every text that has a character which the game's fonts lack.
//!
//! WebAssembly cannot open the device's fonts, but a canvas can use them. Such a text is still an
//! ordinary `Text`: only its measure is replaced, and its glyphs, by one picture for each line.

use bevy::{
    platform::collections::HashSet,
    prelude::*,
    text::{ComputedTextBlock, GlyphAtlasInfo, PositionedGlyph, TextLayoutInfo},
    ui::{
        AvailableSpace, ContentSize, Measure, MeasureArgs, NodeMeasure, UiSystems,
        widget::{measure_text_system, text_system},
    },
};

use super::widgets::image_of;
use crate::page;

/// The glyph that a font gives for a character that it lacks.
const MISSING_GLYPH: u32 = 0;
/// Every WebGL2 device takes a texture this wide.
const SAFE_TEXTURE_WIDTH: u32 = 2048;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        (
            (lend_fonts, measure)
                .chain()
                .in_set(UiSystems::Content)
                .after(measure_text_system),
            draw.in_set(UiSystems::PostLayout)
                .after(text_system)
                .before(bevy::asset::AssetEventSystems),
        ),
    );
}

/// A text that the browser draws. Its sizes are in physical pixels.
#[derive(Component, Clone)]
#[require(LinePictures)]
struct BrowserText {
    text: String,
    /// A value of CSS's `font`.
    font: String,
    linebreak: LineBreak,
    line_height: f32,
    /// How far the baseline is below the top of a line.
    baseline: f32,
}

/// Keeps the pictures of a text's lines loaded.
#[derive(Component, Default)]
struct LinePictures(Vec<Handle<Image>>);

impl BrowserText {
    /// Takes the font and its sizes from Bevy's own layout of the text.
    fn like(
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

    /// The lines that the text breaks into in this much room, each with its width.
    fn lines(&self, room: f32) -> Vec<(String, f32)> {
        let room = match self.linebreak {
            LineBreak::NoWrap => f32::INFINITY,
            _ => room,
        };
        let breaks_words = self.linebreak != LineBreak::WordBoundary;
        let with_width = |line: String| {
            let width = page::line_width(&line, &self.font);
            (line, width)
        };
        let lines = page::wrap_text(&self.text, &self.font, room, breaks_words);
        lines.into_iter().map(with_width).collect()
    }
}

fn widest(lines: &[(String, f32)]) -> f32 {
    lines.iter().map(|&(_, width)| width).fold(0.0, f32::max)
}

impl Measure for BrowserText {
    fn measure(&mut self, arguments: MeasureArgs) -> Vec2 {
        let lines = self.lines(match arguments.available_width {
            AvailableSpace::Definite(width) => width,
            AvailableSpace::MinContent => 0.0,
            AvailableSpace::MaxContent => f32::INFINITY,
        });
        Vec2::new(widest(&lines), lines.len() as f32 * self.line_height).ceil()
    }
}

fn family_name(font_file: u64) -> String {
    format!("minofall-{font_file}")
}

/// Gives the browser the game's fonts, so that the words around a name look like all others.
fn lend_fonts(fonts: Res<Assets<Font>>, mut lent: Local<HashSet<u64>>) {
    for (_, font) in fonts.iter() {
        if !lent.contains(&font.data.id()) {
            page::add_font(&family_name(font.data.id()), font.data.data());
            lent.insert(font.data.id());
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

/// Decides who draws each text that Bevy has just measured, and measures the browser's again.
fn measure(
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
            && let Some(browser_text) = BrowserText::like(block, text, font, layout.linebreak)
        {
            size.set(NodeMeasure::Custom(Box::new(browser_text.clone())));
            commands.entity(entity).insert(browser_text);
        } else if was_browser_text {
            commands
                .entity(entity)
                .remove::<(BrowserText, LinePictures)>();
        }
    }
}

/// Replaces the glyphs that Bevy has just placed by the browser's pictures.
fn draw(
    mut texts: Query<
        (
            (&BrowserText, &TextLayout, &TextColor),
            (&ComputedNode, &ComputedUiRenderTargetInfo),
            &mut TextLayoutInfo,
            &mut LinePictures,
        ),
        Or<(Changed<TextLayoutInfo>, Changed<TextColor>)>,
    >,
    mut images: ResMut<Assets<Image>>,
) {
    for ((text, layout, color), (node, screen), mut placed, mut pictures) in &mut texts {
        let room = node.content_box().width();
        let lines = text.lines(room);
        let block_width = match layout.linebreak {
            LineBreak::NoWrap => widest(&lines),
            _ => room,
        };
        // Accents and tails reach outside the line in many scripts.
        let margin = (text.line_height / 2.0).ceil();
        let widest_picture = screen.physical_size().x.max(SAFE_TEXTURE_WIDTH);
        // The colour is part of the picture, because tinting it would also tint the emoji.
        let color = color.to_srgba().to_hex();

        placed.glyphs.clear();
        pictures.0.clear();
        for (line_index, (line, width)) in lines.iter().enumerate() {
            let mut size = (Vec2::new(*width, text.line_height) + 2.0 * margin)
                .ceil()
                .as_uvec2();
            size.x = size.x.min(widest_picture);
            let baseline = margin + text.baseline;
            let bytes = page::draw_line(line, &text.font, &color, size.x, size.y, margin, baseline);
            let picture = images.add(image_of(size, bytes.as_chunks().0.to_vec()));

            let left = indent(layout.justify, block_width - width);
            let top = line_index as f32 * text.line_height;
            let corner = Vec2::new(left, top).round() - margin;
            placed.glyphs.push(PositionedGlyph {
                position: corner + size.as_vec2() / 2.0,
                atlas_info: GlyphAtlasInfo {
                    texture: picture.id(),
                    rect: Rect::from_corners(Vec2::ZERO, size.as_vec2()),
                    offset: Vec2::ZERO,
                    is_alpha_mask: false,
                },
                section_index: 0,
                line_index,
            });
            pictures.0.push(picture);
        }
    }
}

/// Where a line starts, if it leaves this much of its block empty.
fn indent(justify: Justify, spare: f32) -> f32 {
    match justify {
        Justify::Center => spare.max(0.0) / 2.0,
        Justify::Right | Justify::End => spare.max(0.0),
        Justify::Left | Justify::Start | Justify::Justified => 0.0,
    }
}
