//! Tests the window's layout and its touch controls. This file has the helpers that find text on screen.

mod layout;

mod pixels;
mod pointer;
mod screenshot;
mod tour;

use bevy::{prelude::*, text::TextLayoutInfo, ui::CalculatedClip};

use crate::harness::TestGame;

/// One text node on screen. Its areas are in pixels from the window's top left corner.
struct ScreenText {
    entity: Entity,
    text: String,
    /// The smallest rectangle that contains all the text's glyphs.
    bounds: Rect,
    /// The area outside which the text is hidden, for example by a scrolling pane.
    clip: Rect,
}

impl ScreenText {
    /// Returns the part of the text's area that is not clipped away.
    fn visible_area(&self) -> Rect {
        self.bounds.intersect(self.clip)
    }
}

fn area_of(node: EntityRef) -> Rect {
    let (computed, place) = node.components::<(&ComputedNode, &UiGlobalTransform)>();
    Rect::from_center_size(place.translation, computed.size)
}

fn is_shown(node: EntityRef) -> bool {
    node.components::<&InheritedVisibility>().get()
}

impl TestGame {
    /// Returns the visible UI nodes that have the given component.
    fn nodes_with<Marker: Component>(&mut self) -> Vec<EntityRef<'_>> {
        let mut nodes = self
            .world()
            .query_filtered::<EntityRef, (With<Node>, With<Marker>)>();
        let nodes = nodes.iter(self.world());
        nodes.filter(|&node| is_shown(node)).collect()
    }

    /// Returns every visible text that has at least one glyph.
    fn texts(&mut self) -> Vec<ScreenText> {
        let read = |node: EntityRef| {
            let (text, layout) = node.components::<(&Text, &TextLayoutInfo)>();
            let corner = area_of(node).min;
            let glyphs = layout.glyphs.iter().map(|glyph| {
                Rect::from_center_size(corner + glyph.position, glyph.atlas_info.rect.size())
            });
            let everywhere = Rect::from_corners(Vec2::MIN, Vec2::MAX);
            Some(ScreenText {
                entity: node.id(),
                text: text.0.clone(),
                bounds: glyphs.reduce(|all, glyph| all.union(glyph))?,
                clip: node
                    .get::<CalculatedClip>()
                    .map_or(everywhere, |calculated| calculated.clip),
            })
        };
        let texts = self.nodes_with::<Text>();
        texts.into_iter().filter_map(read).collect()
    }

    /// Finds the text on screen that shows the string with this Fluent key.
    fn find(&mut self, key: &str) -> Option<ScreenText> {
        let text = self.text(key);
        self.texts().into_iter().find(|label| label.text == text)
    }
}
