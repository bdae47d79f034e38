//! Lists the quads of the UI nodes: their backgrounds, borders, images and text.
//!
//! A border has one colour, and all four corners have one radius. An image keeps its proportions, and a text has one
//! colour. Shadows, gradients and outlines are not drawn.

use bevy::{
    ecs::query::QueryData,
    math::Affine2,
    prelude::*,
    text::TextLayoutInfo,
    ui::{CalculatedClip, UiStack},
};

use super::quads::{Border, DrawList, ImagePart, Quad, Shape};

#[derive(QueryData)]
pub(super) struct DrawnNode {
    layout: &'static ComputedNode,
    transform: &'static UiGlobalTransform,
    visibility: &'static InheritedVisibility,
    clip: Option<&'static CalculatedClip>,
    background: &'static BackgroundColor,
    border_color: &'static BorderColor,
    image: Option<&'static ImageNode>,
    text: Option<(&'static TextLayoutInfo, &'static TextColor)>,
}

pub(super) fn list_nodes(
    stack: Res<UiStack>,
    nodes: Query<DrawnNode>,
    images: Res<Assets<Image>>,
    mut list: ResMut<DrawList>,
) {
    for node in nodes.iter_many(&stack.uinodes) {
        if node.visibility.get() && !node.layout.is_empty() {
            node.list_box(&mut list);
            node.list_image(&images, &mut list);
            node.list_text(&images, &mut list);
        }
    }
}

impl DrawnNodeItem<'_, '_> {
    /// Returns a quad of plain colour. `area` is measured from the node's centre.
    fn quad(&self, area: Rect, color: LinearRgba) -> Quad {
        Quad {
            transform: self.transform.affine() * Affine2::from_translation(area.center()),
            size: area.size(),
            color,
            image: None,
            shape: Shape::Whole,
            clip: self.clip.map(|calculated| calculated.clip),
        }
    }

    /// Lists the node's background and its border.
    fn list_box(&self, list: &mut DrawList) {
        let area = self.layout.border_box();
        let BorderRect {
            min_inset,
            max_inset,
        } = self.layout.border;
        let border = Border {
            widths: [min_inset.x, min_inset.y, max_inset.x, max_inset.y],
            radius: self.layout.border_radius.top_left,
        };
        list.push(Quad {
            shape: Shape::InsideBorder(border),
            ..self.quad(area, self.background.0.to_linear())
        });
        if self.layout.border != BorderRect::ZERO {
            list.push(Quad {
                shape: Shape::Border(border),
                ..self.quad(area, self.border_color.top.to_linear())
            });
        }
    }

    fn list_image(&self, images: &Assets<Image>, list: &mut DrawList) {
        let Some(node) = self.image else {
            return;
        };
        let Some(image) = ImagePart::new(images, node.image.id(), node.rect) else {
            return;
        };
        let space = self.layout.content_box();
        let scale = (space.size() / image.area.size()).min_element();
        let area = Rect::from_center_size(space.center(), image.area.size() * scale.max(0.0));
        let rounding = Border {
            radius: self.layout.border_radius.top_left,
            ..default()
        };
        list.push(Quad {
            image: Some(image),
            shape: Shape::InsideBorder(rounding),
            ..self.quad(area, node.color.to_linear())
        });
    }

    fn list_text(&self, images: &Assets<Image>, list: &mut DrawList) {
        let Some((text, color)) = self.text else {
            return;
        };
        let corner = self.layout.content_box().min;
        let color = color.to_linear();
        for glyph in &text.glyphs {
            let atlas = &glyph.atlas_info;
            let Some(image) = ImagePart::new(images, atlas.texture, Some(atlas.rect)) else {
                continue;
            };
            let area = Rect::from_center_size(corner + glyph.position, atlas.rect.size());
            // An emoji has colours of its own, and so does a line that the browser has drawn.
            let tint = if atlas.is_alpha_mask {
                color
            } else {
                LinearRgba::WHITE
            };
            list.push(Quad {
                image: Some(image),
                ..self.quad(area, tint)
            });
        }
    }
}
