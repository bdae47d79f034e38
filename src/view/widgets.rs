//! The small bundles that menus and the HUD are built from.

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use super::theme::{Theme, medal_color, size, space};
use crate::rules::Medal;

pub type Words = (Text, TextFont, TextColor);

impl Theme {
    pub fn plain(&self, text: impl Into<String>, size: f32, color: Color) -> Words {
        styled(text.into(), &self.fonts.regular, size, color)
    }

    pub fn bold(&self, text: impl Into<String>, size: f32, color: Color) -> Words {
        let (text, mut font, color) = styled(text.into(), &self.fonts.bold, size, color);
        // The weight chooses among the system's fonts, for characters that the game's font lacks.
        font.weight = FontWeight::BOLD;
        (text, font, color)
    }

    /// A medal so many UI pixels wide. One that is not earned yet is only a ring.
    pub fn medal(&self, medal: Medal, is_earned: bool, width: f32) -> impl Bundle + use<> {
        let (color, node) = (
            medal_color(medal),
            Node {
                width: px(width),
                height: px(width),
                border: UiRect::all(px(2)),
                border_radius: BorderRadius::MAX,
                flex_shrink: 0.0,
                ..centred()
            },
        );
        let (fill, ink) = if is_earned {
            (color, self.stage)
        } else {
            (Color::NONE, color.with_alpha(0.3))
        };
        (
            node,
            BackgroundColor(fill),
            BorderColor::all(if is_earned { color } else { ink }),
            children![self.bold("★", (width * 0.55).round(), ink)],
        )
    }

    /// A key or a pad's button, by its label.
    pub fn key_cap(&self, label: &str, is_faint: bool) -> impl Bundle + use<> {
        (
            Node {
                min_width: px(24),
                height: px(24),
                padding: UiRect::horizontal(px(6)),
                border_radius: BorderRadius::all(px(space::HAIR)),
                flex_shrink: 0.0,
                ..centred()
            },
            BackgroundColor(if is_faint { self.surface } else { self.raised }),
            children![(
                self.bold(
                    label,
                    size::SMALL - 1.0,
                    if is_faint { self.muted } else { self.text }
                ),
                TextLayout::no_wrap()
            )],
        )
    }
}

fn styled(text: String, font: &Handle<Font>, size: f32, color: Color) -> Words {
    let font = TextFont {
        font: font.clone().into(),
        font_size: FontSize::Px(size),
        ..default()
    };
    (Text(text), font, TextColor(color))
}

/// An image of these pixels, row by row from the top, that is drawn without smoothing.
pub fn image_of(size: UVec2, pixels: Vec<[u8; 4]>) -> Image {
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

/// A row with its first and last child at its two ends.
pub fn spread(gap: f32) -> Node {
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

/// Makes a node as large as its parent, whatever else is in it.
pub fn covering(node: Node) -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        ..node
    }
}

/// Changes a text only if it differs, since every change lays it out again.
pub fn set_text(text: &mut Mut<Text>, value: &str) {
    if text.0 != value {
        value.clone_into(&mut text.0);
    }
}

pub fn shown_if(condition: bool) -> Visibility {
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
