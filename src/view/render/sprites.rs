//! Lists the quads of the sprites. A sprite's image, `rect`, colour, size, anchor and transform are used. Texture
//! atlases, flipping and slicing are not.

use bevy::{math::Affine2, prelude::*, sprite::Anchor};

use super::quads::{DrawList, ImagePart, Quad, Shape};

/// Converts between the world, whose y axis points up, and the screen, whose y axis points down.
const FLIP: Vec2 = Vec2::new(1.0, -1.0);

/// Many sprites on one entity, each with the offset of its top left corner in the world. The cells of a field use this,
/// because Bevy would otherwise update the transform of every cell in every frame.
#[derive(Component, Default)]
#[require(Transform, Visibility)]
pub struct SpriteGroup(pub Vec<(Vec2, Sprite)>);

pub(super) fn list_sprites(
    window: Single<&Window>,
    images: Res<Assets<Image>>,
    sprites: Query<(
        AnyOf<((&Sprite, &Anchor), &SpriteGroup)>,
        &GlobalTransform,
        &InheritedVisibility,
    )>,
    mut list: ResMut<DrawList>,
) {
    let mut shown: Vec<_> = sprites
        .iter()
        .filter(|(.., visibility)| visibility.get())
        .collect();
    let depth = |transform: &GlobalTransform| transform.translation().z;
    shown.sort_by(|first, second| depth(first.1).total_cmp(&depth(second.1)));

    let world_to_screen = Affine2::from_scale(FLIP * window.scale_factor());
    for ((single, group), transform, _) in shown {
        let to_screen = world_to_screen * flattened(transform);
        if let Some((sprite, &anchor)) = single {
            list_sprite(sprite, anchor, to_screen, &images, &mut list);
        }
        for (offset, sprite) in group.iter().flat_map(|group| &group.0) {
            let to_screen = to_screen * Affine2::from_translation(*offset);
            list_sprite(sprite, Anchor::TOP_LEFT, to_screen, &images, &mut list);
        }
    }
}

/// Returns a transform without its z axis.
fn flattened(transform: &GlobalTransform) -> Affine2 {
    let affine = transform.affine();
    Affine2::from_cols(
        affine.x_axis.truncate(),
        affine.y_axis.truncate(),
        affine.translation.truncate(),
    )
}

/// `to_screen` takes a point from the sprite's own space, whose origin is its anchor, to the screen.
fn list_sprite(
    sprite: &Sprite,
    anchor: Anchor,
    to_screen: Affine2,
    images: &Assets<Image>,
    list: &mut DrawList,
) {
    // A sprite of plain colour has Bevy's default image, which is one white pixel.
    let Some(image) = ImagePart::new(images, sprite.image.id(), sprite.rect) else {
        return;
    };
    let size = sprite.custom_size.unwrap_or(image.area.size());
    let centre = -anchor.as_vec() * size;
    list.push(Quad {
        transform: to_screen * Affine2::from_translation(centre) * Affine2::from_scale(FLIP),
        size,
        color: sprite.color.to_linear(),
        image: (sprite.image != Handle::default()).then_some(image),
        shape: Shape::Whole,
        clip: None,
    });
}
