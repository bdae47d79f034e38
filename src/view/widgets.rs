//! Provides the small bundles and layout helpers that the menus and the HUD are built from.

use bevy::{asset::RenderAssetUsages, image::ImageSampler, prelude::*};
use wgpu::{Extent3d, TextureDimension, TextureFormat};

use super::theme::{Theme, font_size, medal_color, space};
use crate::{menus::Emphasis, rules::Medal};

pub type StyledText = (Text, TextFont, TextColor);

impl Theme {
    pub fn regular_text(&self, text: impl Into<String>, size: f32, color: Color) -> StyledText {
        styled_text(text.into(), &self.fonts.regular, size, color)
    }

    pub fn bold_text(&self, text: impl Into<String>, size: f32, color: Color) -> StyledText {
        let (text, mut font, color) = styled_text(text.into(), &self.fonts.bold, size, color);
        // The game's font is already bold. Setting the weight makes the system's fallback fonts
        // bold too, for any characters that the game's font lacks.
        font.weight = FontWeight::BOLD;
        (text, font, color)
    }

    /// Returns a medal that has been earned: a solid disc with a star, `width` UI pixels across.
    pub fn earned_medal(&self, medal: Medal, width: f32) -> impl Bundle + use<> {
        let color = medal_color(medal);
        (
            medal_node(width),
            BackgroundColor(color),
            BorderColor::all(color),
            children![self.medal_star(width, self.background)],
        )
    }

    /// Returns a medal that has not been earned: a faint ring with a star, `width` UI pixels across.
    pub fn unearned_medal(&self, medal: Medal, width: f32) -> impl Bundle + use<> {
        let color = medal_color(medal).with_alpha(0.3);
        (
            medal_node(width),
            BorderColor::all(color),
            children![self.medal_star(width, color)],
        )
    }

    fn medal_star(&self, medal_width: f32, color: Color) -> StyledText {
        self.bold_text("★", (medal_width * 0.55).round(), color)
    }

    /// Returns a small rounded box that shows the name of a key or of a gamepad button.
    pub fn key_cap(&self, label: &str, emphasis: Emphasis) -> impl Bundle + use<> {
        let node = Node {
            min_width: px(24),
            height: px(24),
            padding: UiRect::horizontal(px(6)),
            border_radius: BorderRadius::all(px(space::TINY)),
            flex_shrink: 0.0,
            ..centred()
        };
        let (background, text_color) = if emphasis == Emphasis::Faint {
            (self.surface, self.muted)
        } else {
            (self.raised, self.text)
        };
        let text = (
            self.bold_text(label, font_size::SMALL - 1.0, text_color),
            TextLayout::no_wrap(),
        );
        (node, BackgroundColor(background), children![text])
    }
}

fn medal_node(width: f32) -> Node {
    Node {
        width: px(width),
        height: px(width),
        border: UiRect::all(px(2)),
        border_radius: BorderRadius::MAX,
        flex_shrink: 0.0,
        ..centred()
    }
}

fn styled_text(text: String, font: &Handle<Font>, size: f32, color: Color) -> StyledText {
    let font = TextFont {
        font: font.clone().into(),
        font_size: FontSize::Px(size),
        ..default()
    };
    (Text(text), font, TextColor(color))
}

/// Builds an image from RGBA pixels, listed row by row from the top. It is drawn without smoothing.
pub fn image_from_pixels(size: UVec2, pixels: Vec<[u8; 4]>) -> Image {
    let extent = Extent3d {
        width: size.x,
        height: size.y,
        ..default()
    };
    Image {
        sampler: ImageSampler::nearest(),
        ..Image::new(
            extent,
            TextureDimension::D2,
            pixels.into_flattened(),
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::default(),
        )
    }
}

pub fn column(gap: f32) -> Node {
    Node {
        flex_direction: FlexDirection::Column,
        row_gap: px(gap),
        ..default()
    }
}

pub fn row(gap: f32) -> Node {
    Node {
        align_items: AlignItems::Center,
        column_gap: px(gap),
        ..default()
    }
}

/// Returns a row whose first child is at its left end and whose last child is at its right end.
pub fn spread_row(gap: f32) -> Node {
    Node {
        justify_content: JustifyContent::SpaceBetween,
        ..row(gap)
    }
}

pub fn centred() -> Node {
    Node {
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    }
}

/// Makes a node cover the whole of its parent, without taking space from the parent's other
/// children.
pub fn fill_parent(node: Node) -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        ..node
    }
}

/// Sets a text only if the new value differs, because Bevy lays out every changed text again.
pub fn set_text(text: &mut Mut<Text>, value: &str) {
    if text.0 != value {
        value.clone_into(&mut text.0);
    }
}

pub fn visible_if(condition: bool) -> Visibility {
    if condition {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    }
}

pub fn despawn_all<C: Component>(mut commands: Commands, entities: Query<Entity, With<C>>) {
    for entity in &entities {
        commands.entity(entity).despawn();
    }
}
