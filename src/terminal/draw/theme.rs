//! Every style, in as many colours as the terminal has.

use bevy::prelude::World;
use ratatui::{
    style::{Color, Style},
    text::Span,
};

use crate::{
    hud::{detail_for, medal_rgb},
    input::FrontEnd,
    menus::CurrentPage,
    rules::{Block, Medal},
    settings::{Detail, PieceColors, Settings},
    terminal::{Abilities, Colors},
    text::Language,
};

pub struct Theme {
    pub abilities: Abilities,
    pub language: Language,
    /// Whether each block bears its piece's letter.
    pub letters: bool,
    colors: PieceColors,
    pub detail: Detail,
    pub has_bag_divider: bool,
    pub stage: Style,
    /// The inside of the field.
    pub well: Style,
    /// The row that has the focus.
    pub raised: Style,
    pub line: Style,
    pub text: Style,
    pub strong: Style,
    pub muted: Style,
    pub accent: Style,
    pub good: Style,
    pub warning: Style,
}

impl Theme {
    pub fn new(world: &World, abilities: Abilities) -> Self {
        let settings = world.resource::<Settings>();
        // Each style has a calm colour, one for high contrast, and one of the basic sixteen.
        let color = |calm, stark, basic| {
            let rgb = if settings.display.high_contrast {
                stark
            } else {
                calm
            };
            nearest(abilities.colors, rgb, basic)
        };
        let ink = |calm, stark, basic| Style::new().fg(color(calm, stark, basic));
        let paper = |calm, stark| Style::new().bg(color(calm, stark, Color::Reset));
        let text = ink(0xe8ecf4, 0xffffff, Color::Reset);
        Self {
            abilities,
            language: world.resource::<FrontEnd>().language(settings),
            letters: settings.display.patterns,
            colors: settings.colors,
            detail: detail_for(settings, world.resource()),
            has_bag_divider: settings.play.bag_divider,
            stage: paper(0x0d1017, 0x000000).patch(text),
            well: paper(0x171c29, 0x000000),
            raised: if abilities.paints() {
                paper(0x222b3d, 0x383838)
            } else {
                Style::new().reversed()
            },
            line: ink(0x4a5675, 0xffffff, Color::Reset),
            text,
            strong: text.bold(),
            muted: ink(0x8b94a7, 0xd8d8d8, Color::Reset),
            accent: ink(
                world.resource::<CurrentPage>().scene.rgb,
                0xffe600,
                Color::Cyan,
            )
            .bold(),
            good: ink(0x6be3a4, 0x7dffb5, Color::Green).bold(),
            warning: ink(0xff6b6b, 0xff8a8a, Color::Red),
        }
    }

    pub fn medal(&self, medal: Medal, is_earned: bool) -> Span<'static> {
        let color = nearest(
            self.abilities.colors,
            medal_rgb(medal),
            [Color::Red, Color::White, Color::LightYellow][medal as usize],
        );
        Span::styled(if is_earned { "★" } else { "☆" }, color)
    }

    /// A colour for words that say the same without it.
    pub fn tinted(&self, rgb: Option<u32>) -> Style {
        rgb.map_or(Style::new(), |rgb| {
            nearest(self.abilities.colors, rgb, Color::Reset).into()
        })
    }

    pub fn block(&self, block: Block) -> Color {
        use Color::*;
        let basic = match block {
            Block::Piece(piece) => {
                [Cyan, LightYellow, Magenta, LightBlue, Yellow, Green, Red][piece as usize]
            }
            Block::Garbage => Reset,
        };
        nearest(self.abilities.colors, self.colors.of(block), basic)
    }

    /// A block's colour at less than half its brightness.
    pub fn shadow(&self, block: Block) -> Color {
        let dimmed = self
            .colors
            .of(block)
            .to_be_bytes()
            .map(|level| level / 5 * 2);
        nearest(
            self.abilities.colors,
            u32::from_be_bytes(dimmed),
            Color::Reset,
        )
    }
}

fn nearest(colors: Colors, rgb: u32, basic: Color) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    match colors {
        Colors::None => Color::Reset,
        Colors::Basic => basic,
        Colors::Indexed => Color::Indexed(index_of([red, green, blue])),
        Colors::True => Color::Rgb(red, green, blue),
    }
}

/// The table of 256 has a cube of six levels a side from 16, and a ramp of 24 greys from 232.
fn index_of(rgb: [u8; 3]) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let steps =
        rgb.map(|level| level.saturating_sub(35) / 40 + u8::from((48..75).contains(&level)));
    let in_cube = steps.map(|step| LEVELS[usize::from(step)]);
    let mean = rgb.map(u32::from).iter().sum::<u32>() / 3;
    let grey = (mean.saturating_sub(3) / 10).min(23) as u8;
    let distance = |other: [u8; 3]| -> u32 {
        let gaps = rgb
            .iter()
            .zip(other)
            .map(|(one, other)| one.abs_diff(other));
        gaps.map(|gap| u32::from(gap).pow(2)).sum()
    };
    if distance([8 + grey * 10; 3]) < distance(in_cube) {
        232 + grey
    } else {
        16 + 36 * steps[0] + 6 * steps[1] + steps[2]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::rules::Piece;

    #[test]
    fn the_pieces_keep_seven_colours_among_the_256() {
        let color = |piece| {
            nearest(
                Colors::Indexed,
                PieceColors::default().of(Block::Piece(piece)),
                Color::Reset,
            )
        };
        assert_eq!(HashSet::from(Piece::ALL.map(color)).len(), 7);
        assert_eq!(
            [[0; 3], [255, 95, 0], [18; 3]].map(index_of),
            [16, 202, 233]
        );
    }
}
