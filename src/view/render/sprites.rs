//! Lists the quads of the sprites. A sprite's image, `rect`, colour, size, anchor and transform are used. Texture
//! atlases, flipping and slicing are not.

use bevy::{math::Affine2, prelude::*, sprite::Anchor};

use super::quads::{DrawList, ImagePart, Quad, Shape};

/// Converts between the world, whose y axis points up, and the screen, whose y axis points down.
const FLIP: Vec2 = Vec2::new(1.0, -1.0);

pub(super) fn list_sprites(
    window: Single<&Window>,
    images: Res<Assets<Image>>,
    sprites: Query<(&Sprite, &Anchor, &GlobalTransform, &InheritedVisibility)>,
    mut list: ResMut<DrawList>,
) {
    let mut shown: Vec<_> = sprites
        .iter()
        .filter(|(.., visibility)| visibility.get())
        .collect();
    let depth = |transform: &GlobalTransform| transform.translation().z;
    shown.sort_by(|first, second| depth(first.2).total_cmp(&depth(second.2)));

    let world_to_screen = FLIP * window.scale_factor();
    for (sprite, anchor, transform, _) in shown {
        // A sprite of plain colour has Bevy's default image, which is one white pixel.
        let Some(image) = ImagePart::new(&images, sprite.image.id(), sprite.rect) else {
            continue;
        };
        let size = sprite.custom_size.unwrap_or(image.area.size());
        let to_world = transform.affine();
        let centre = to_world.transform_point3((-anchor.as_vec() * size).extend(0.0));
        let right = to_world.x_axis.truncate();
        let down = -to_world.y_axis.truncate();
        list.push(Quad {
            transform: Affine2::from_cols(
                right * world_to_screen,
                down * world_to_screen,
                centre.truncate() * world_to_screen,
            ),
            size,
            color: sprite.color.to_linear(),
            image: (sprite.image != Handle::default()).then_some(image),
            shape: Shape::Whole,
            clip: None,
        });
    }
}
