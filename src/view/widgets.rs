//! The small bundles that menus and the HUD are built from.

use bevy::prelude::*;

use super::theme::{Theme, size, space};

pub type Words = (Text, TextFont, TextColor);

impl Theme {
    pub fn plain(&self, text: impl Into<String>, size: f32, color: Color) -> Words {
        styled(text.into(), &self.fonts.regular, size, color)
    }

    pub fn bold(&self, text: impl Into<String>, size: f32, color: Color) -> Words {
        styled(text.into(), &self.fonts.bold, size, color)
    }

    /// A key or a pad's button, by its label.
    pub fn key_cap(&self, label: &str) -> impl Bundle + use<> {
        (
            Node {
                min_width: px(24),
                height: px(24),
                padding: UiRect::horizontal(px(6)),
                border_radius: BorderRadius::all(px(space::HAIR)),
                flex_shrink: 0.0,
                ..centred()
            },
            BackgroundColor(self.raised),
            children![(
                self.bold(label, size::SMALL - 1.0, self.text),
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
