//! Defines the colours, font sizes and spacing, and applies the settings that change the look.

use bevy::{color::Mix, prelude::*};

use super::{SpriteSet, assets::Fonts};
use crate::{
    hud::{Scene, detail_for, medal_rgb},
    menus::CurrentPage,
    records::Records,
    rules::{Block, Medal},
    settings::{Automatic, Detail, PieceColors, Settings, Skin},
    text::Language,
};

/// The standard gaps and lengths, in UI pixels.
pub mod space {
    pub const TINY: f32 = 4.0;
    pub const SMALL: f32 = 8.0;
    pub const MEDIUM: f32 = 16.0;
    pub const LARGE: f32 = 32.0;
    pub const CORNER_RADIUS: f32 = 10.0;
    /// The smallest width and height of a button that a finger can hit reliably.
    pub const TOUCH_TARGET: f32 = 44.0;
}

/// The font sizes of the menus, in UI pixels.
pub mod font_size {
    pub const TINY: f32 = 12.0;
    pub const SMALL: f32 = 14.0;
    pub const BODY: f32 = 16.0;
    pub const ROW: f32 = 18.0;
    pub const TITLE: f32 = 30.0;
    pub const HEADLINE: f32 = 44.0;
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Theme>()
        .add_systems(Update, update_theme.in_set(SpriteSet::Theme));
}

/// The colours of everything except the blocks.
#[derive(Clone, Copy, PartialEq)]
pub struct Palette {
    /// The colour of the window's background.
    pub background: Color,
    /// The colour of the inside of a field.
    pub field: Color,
    /// The background colour of panels and menu rows.
    pub surface: Color,
    /// The background colour of buttons and of the focused row, which is lighter than `surface`.
    pub raised: Color,
    /// The colour of borders, dividers and scroll bars.
    pub line: Color,
    pub text: Color,
    /// The colour of less important text, such as captions.
    pub muted: Color,
    pub accent: Color,
    /// The colour of good news, such as a win or a faster split time.
    pub good: Color,
    pub warning: Color,
}

/// Converts a number of the form `0xRRGGBB` to a colour.
pub const fn hex(rgb: u32) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::srgb_u8(red, green, blue)
}

impl Palette {
    pub const DEFAULT: Self = Self {
        background: hex(0x07090f),
        field: hex(0x0c1019),
        surface: hex(0x111521),
        raised: hex(0x1b2233),
        line: hex(0x333d57),
        text: hex(0xeef1f8),
        muted: hex(0x9aa4b8),
        accent: hex(0x5cc8ff),
        good: hex(0x6be3a4),
        warning: hex(0xff6b6b),
    };
    const HIGH_CONTRAST: Self = Self {
        background: Color::BLACK,
        field: Color::BLACK,
        surface: hex(0x121212),
        raised: hex(0x383838),
        line: Color::WHITE,
        text: Color::WHITE,
        muted: hex(0xd8d8d8),
        accent: hex(0xffe600),
        good: hex(0x7dffb5),
        warning: hex(0xff8a8a),
    };

    /// Returns the normal colour of a field's walls during play.
    pub fn wall_color(&self) -> Color {
        self.line.mix(&self.accent, 0.65)
    }

    /// Returns the default palette with `accent` as its accent colour. A little of `accent` is also mixed into the
    /// palette's dark colours.
    fn tinted(accent: Color) -> Self {
        let base = Self::DEFAULT;
        Self {
            background: base.background.mix(&accent, 0.03),
            field: base.field.mix(&accent, 0.02),
            surface: base.surface.mix(&accent, 0.06),
            raised: base.raised.mix(&accent, 0.12),
            line: base.line.mix(&accent, 0.25),
            accent,
            ..base
        }
    }
}

pub const fn medal_color(medal: Medal) -> Color {
    hex(medal_rgb(medal))
}

/// Holds the settings that decide how a block looks.
#[derive(Clone, Copy, PartialEq)]
pub struct BlockStyle {
    pub skin: Skin,
    /// Whether each block carries its piece's symbol, for players who cannot tell colours apart.
    pub has_patterns: bool,
    pub colors: PieceColors,
}

impl BlockStyle {
    pub fn color(&self, block: Block) -> Color {
        hex(self.colors.of(block))
    }
}

/// Holds everything that decides how the game looks. When the theme changes, all sprites and UI
/// nodes are spawned again.
#[derive(Resource, Clone, PartialEq, Deref)]
pub struct Theme {
    #[deref]
    palette: Palette,
    pub(super) fonts: Fonts,
    pub language: Language,
    pub blocks: BlockStyle,
    /// The accent colour and backdrop of the current mode or menu.
    pub scene: Scene,
    pub has_backdrop: bool,
    /// Whether the queue marks where each new bag of seven pieces begins.
    pub has_bag_divider: bool,
    /// How many stats are shown during play.
    pub detail: Detail,
    pub high_contrast: bool,
    /// Whether decorative animations may play. It is false if the player prefers reduced motion.
    pub allows_motion: bool,
}

impl Theme {
    /// Returns the colour of a menu card, given as `0xRRGGBB`. In high contrast, every card gets
    /// the accent colour instead.
    pub fn card_color(&self, rgb: u32) -> Color {
        if self.high_contrast {
            self.accent
        } else {
            hex(rgb)
        }
    }

    fn new(settings: &Settings, records: &Records, scene: Scene, fonts: &Fonts) -> Self {
        let display = &settings.display;
        Self {
            palette: if display.high_contrast {
                Palette::HIGH_CONTRAST
            } else {
                Palette::tinted(hex(scene.rgb))
            },
            fonts: fonts.clone(),
            language: settings.language(),
            blocks: BlockStyle {
                skin: display.skin,
                has_patterns: display.patterns,
                colors: settings.colors,
            },
            scene,
            has_backdrop: display.backdrop && !display.high_contrast,
            has_bag_divider: settings.play.bag_divider,
            detail: detail_for(settings, records),
            high_contrast: display.high_contrast,
            allows_motion: match display.reduced_motion {
                Automatic::Auto => !system_prefers_reduced_motion(),
                choice => choice == Automatic::Off,
            },
        }
    }
}

impl FromWorld for Theme {
    fn from_world(world: &mut World) -> Self {
        Self::new(
            world.resource(),
            world.resource(),
            default(),
            world.resource(),
        )
    }
}

fn system_prefers_reduced_motion() -> bool {
    #[cfg(target_arch = "wasm32")]
    return crate::page::prefers_reduced_motion();
    #[cfg(not(target_arch = "wasm32"))]
    false
}

fn update_theme(
    settings: Res<Settings>,
    records: Res<Records>,
    current: Res<CurrentPage>,
    fonts: Res<Fonts>,
    mut theme: ResMut<Theme>,
) {
    if settings.is_changed() || records.is_changed() || current.is_changed() || fonts.is_changed() {
        theme.set_if_neq(Theme::new(&settings, &records, current.scene, &fonts));
    }
}
