//! Defines the colours and text styles, and adapts them to the colours that the terminal has.

use bevy::prelude::World;
use ratatui::style::{Color, Style};

use crate::{
    hud::{detail_for, medal_rgb},
    input::FrontEnd,
    menus::CurrentPage,
    rules::{Block, Medal, Piece},
    settings::{Detail, PieceColors, Settings},
    terminal::{Abilities, ColorSupport},
    text::Language,
};

/// The palette index of the first colour in the 6×6×6 colour cube of the 256-colour palette.
const CUBE_START: u8 = 16;
/// The 256-colour palette includes a 6×6×6 cube of colours. These are the six levels that red, green and blue can each
/// have in it.
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
/// The palette index of the first grey. The greys have the levels 8, 18, 28 and so on up to 238.
const GREYS_START: u8 = 232;
const GREY_COUNT: u32 = 24;

/// Holds the styles and the display settings with which one frame is drawn.
pub struct TerminalTheme {
    pub abilities: Abilities,
    pub language: Language,
    /// Whether each block shows the letter of its piece, which helps colour-blind players.
    pub shows_piece_letters: bool,
    piece_colors: PieceColors,
    /// How many stats are shown beside the field.
    pub detail: Detail,
    /// Whether the queue shows a line where one bag of seven pieces ends and the next begins.
    pub shows_bag_divider: bool,
    /// The background and default text colour of the whole screen.
    pub screen: Style,
    pub field_background: Style,
    /// The background of the focused row and of banners.
    pub highlight: Style,
    /// The style of a field's walls, floor and grid, and of dividers.
    pub border: Style,
    pub text: Style,
    pub strong: Style,
    pub muted: Style,
    pub accent: Style,
    pub good: Style,
    pub warning: Style,
}

impl TerminalTheme {
    pub fn new(world: &World, abilities: Abilities) -> Self {
        let settings = world.resource::<Settings>();
        // Each style below lists its normal colour and its colour for the high-contrast setting. A
        // foreground style also lists the colour to use in a terminal that has only 16 colours.
        let color = |normal_rgb, high_contrast_rgb, basic| {
            let rgb = if settings.display.high_contrast {
                high_contrast_rgb
            } else {
                normal_rgb
            };
            terminal_color(abilities.colors, rgb, basic)
        };
        let foreground =
            |normal, high_contrast, basic| Style::new().fg(color(normal, high_contrast, basic));
        let background =
            |normal, high_contrast| Style::new().bg(color(normal, high_contrast, Color::Reset));
        let text = foreground(0xe8ecf4, 0xffffff, Color::Reset);
        let scene_rgb = world.resource::<CurrentPage>().scene.rgb;
        Self {
            abilities,
            language: world.resource::<FrontEnd>().language(settings),
            shows_piece_letters: settings.display.patterns,
            piece_colors: settings.colors,
            detail: detail_for(settings, world.resource()),
            shows_bag_divider: settings.play.bag_divider,
            screen: background(0x0d1017, 0x000000).patch(text),
            field_background: background(0x171c29, 0x000000),
            highlight: if abilities.can_paint_backgrounds() {
                background(0x222b3d, 0x383838)
            } else {
                Style::new().reversed()
            },
            border: foreground(0x4a5675, 0xffffff, Color::Reset),
            text,
            strong: text.bold(),
            muted: foreground(0x8b94a7, 0xd8d8d8, Color::Reset),
            accent: foreground(scene_rgb, 0xffe600, Color::Cyan).bold(),
            good: foreground(0x6be3a4, 0x7dffb5, Color::Green).bold(),
            warning: foreground(0xff6b6b, 0xff8a8a, Color::Red),
        }
    }

    pub fn medal_color(&self, medal: Medal) -> Color {
        let basic = match medal {
            Medal::Bronze => Color::Red,
            Medal::Silver => Color::White,
            Medal::Gold => Color::LightYellow,
        };
        terminal_color(self.abilities.colors, medal_rgb(medal), basic)
    }

    /// Returns a style that colours text with `rgb`, if there is one. A terminal with 16 colours or
    /// none shows the text uncoloured, so the text must make sense without the colour.
    pub fn tinted(&self, rgb: Option<u32>) -> Style {
        match rgb {
            Some(rgb) => Style::new().fg(terminal_color(self.abilities.colors, rgb, Color::Reset)),
            None => Style::new(),
        }
    }

    /// Returns the style for bold text in the colour of a piece.
    pub fn piece_text(&self, piece: Piece) -> Style {
        self.strong.fg(self.block_color(Block::Piece(piece)))
    }

    pub fn block_color(&self, block: Block) -> Color {
        let basic = match block {
            Block::Piece(Piece::I) => Color::Cyan,
            Block::Piece(Piece::O) => Color::LightYellow,
            Block::Piece(Piece::T) => Color::Magenta,
            Block::Piece(Piece::J) => Color::LightBlue,
            Block::Piece(Piece::L) => Color::Yellow,
            Block::Piece(Piece::S) => Color::Green,
            Block::Piece(Piece::Z) => Color::Red,
            Block::Garbage => Color::Reset,
        };
        terminal_color(self.abilities.colors, self.piece_colors.of(block), basic)
    }

    /// Returns a block's colour at two fifths of its brightness, for ghost and planned pieces.
    pub fn dim_block_color(&self, block: Block) -> Color {
        let channels = self.piece_colors.of(block).to_be_bytes();
        let dim_rgb = u32::from_be_bytes(channels.map(|level| level / 5 * 2));
        terminal_color(self.abilities.colors, dim_rgb, Color::Reset)
    }
}

/// Returns the colour closest to `rgb` that the terminal can show. A terminal with only 16 colours
/// gets `basic` instead.
fn terminal_color(support: ColorSupport, rgb: u32, basic: Color) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    match support {
        ColorSupport::None => Color::Reset,
        ColorSupport::Basic => basic,
        ColorSupport::Indexed => Color::Indexed(palette_index([red, green, blue])),
        ColorSupport::True => Color::Rgb(red, green, blue),
    }
}

/// Returns the index of the colour closest to `rgb` in the 256-colour palette. The palette has a
/// colour cube and a ramp of greys, so this finds the closest colour in each and compares the two.
fn palette_index(rgb: [u8; 3]) -> u8 {
    let cube_steps = rgb.map(nearest_cube_step);
    let cube_rgb = cube_steps.map(|step| CUBE_LEVELS[usize::from(step)]);

    let mean_level = rgb.map(u32::from).iter().sum::<u32>() / 3;
    let grey_step = (mean_level.saturating_sub(3) / 10).min(GREY_COUNT - 1) as u8;
    let grey_rgb = [8 + grey_step * 10; 3];

    if squared_distance(rgb, grey_rgb) < squared_distance(rgb, cube_rgb) {
        GREYS_START + grey_step
    } else {
        let [red, green, blue] = cube_steps;
        CUBE_START + 36 * red + 6 * green + blue
    }
}

/// Returns the index of the entry in [`CUBE_LEVELS`] that is closest to `level`.
const fn nearest_cube_step(level: u8) -> u8 {
    match level {
        ..48 => 0,
        48..115 => 1,
        // Each channel of the palette's colour cube has the levels 0, 95, 135, 175, 215 and 255. From 95 upwards they
        // are 40 apart, so a division finds the nearest.
        115.. => (level - 35) / 40,
    }
}

fn squared_distance(first_rgb: [u8; 3], second_rgb: [u8; 3]) -> u32 {
    first_rgb
        .into_iter()
        .zip(second_rgb)
        .map(|(first, second)| u32::from(first.abs_diff(second)).pow(2))
        .sum()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_seven_pieces_have_different_colours_in_the_256_colour_palette() {
        let color = |piece| {
            let rgb = PieceColors::default().of(Block::Piece(piece));
            terminal_color(ColorSupport::Indexed, rgb, Color::Reset)
        };
        assert_eq!(HashSet::from(Piece::ALL.map(color)).len(), 7);
        assert_eq!(
            [[0; 3], [255, 95, 0], [18; 3]].map(palette_index),
            [16, 202, 233]
        );
    }
}
