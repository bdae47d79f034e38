//! Tests the renderer, by drawing sprites and UI nodes over the title screen and reading single pixels back.

use bevy::{
    asset::RenderAssetUsages,
    color::color_difference::EuclideanDistance,
    color::palettes::basic::{BLUE, LIME, RED, WHITE},
    prelude::*,
    sprite::Anchor,
};

use crate::harness::{MemoryStore, TestGame};

/// Returns a game whose window shows nothing but a white background.
fn blank_window() -> TestGame {
    let mut game = TestGame::with_view(MemoryStore::default());
    game.resize(UVec2::new(640, 480));
    let world = game.world();
    let mut roots = world.query_filtered::<&mut Visibility, Without<ChildOf>>();
    for mut visibility in roots.iter_mut(world) {
        *visibility = Visibility::Hidden;
    }
    world.insert_resource(ClearColor(WHITE.into()));
    game
}

fn square(left: u32, top: u32, side: u32) -> Node {
    Node {
        position_type: PositionType::Absolute,
        left: px(left),
        top: px(top),
        width: px(side),
        height: px(side),
        ..default()
    }
}

/// Adds an image that is one row of pixels.
fn add_image(game: &mut TestGame, colors: &[Srgba]) -> Handle<Image> {
    let size = wgpu::Extent3d {
        width: colors.len() as u32,
        ..default()
    };
    let pixels = colors
        .iter()
        .flat_map(|color| color.to_u8_array())
        .collect();
    let format = wgpu::TextureFormat::Rgba8UnormSrgb;
    let image = Image::new(
        size,
        wgpu::TextureDimension::D2,
        pixels,
        format,
        RenderAssetUsages::default(),
    );
    game.world().add_asset(image)
}

#[track_caller]
fn assert_pixels(game: &mut TestGame, expected: &[(u32, u32, Srgba)]) {
    game.lay_out();
    let picture = game.screenshot();
    for &(x, y, color) in expected {
        let actual = picture.get_color_at(x, y).unwrap().to_srgba();
        assert!(
            actual.distance(&color) < 0.01,
            "({x}, {y}) is {}, not {}",
            actual.to_hex(),
            color.to_hex()
        );
    }
}

#[test]
fn sprites_cover_their_exact_pixels_in_order_of_depth_and_under_the_ui() {
    let mut game = blank_window();
    for (color, corner, depth) in [(RED, 20.0, 2.0), (BLUE, 10.0, 1.0)] {
        let sprite = Sprite::from_color(color, Vec2::splat(20.0));
        game.world().spawn((
            sprite,
            Anchor::TOP_LEFT,
            Transform::from_xyz(corner, -corner, depth),
        ));
    }
    game.world()
        .spawn((square(35, 35, 10), BackgroundColor(LIME.into())));
    assert_pixels(
        &mut game,
        &[
            (9, 10, WHITE),
            (10, 9, WHITE),
            (10, 10, BLUE),
            (20, 20, RED),
            (39, 20, RED),
            (40, 20, WHITE),
            (36, 36, LIME),
        ],
    );
}

#[test]
fn a_node_has_its_border_and_corners_and_clips_its_children() {
    let mut game = blank_window();
    let node = Node {
        border: UiRect::left(px(4)),
        border_radius: BorderRadius::all(px(20)),
        overflow: Overflow::clip(),
        ..square(100, 100, 100)
    };
    let child = (square(80, 40, 50), BackgroundColor(LIME.into()));
    game.world().spawn((
        node,
        BackgroundColor(BLUE.into()),
        BorderColor::all(RED),
        children![child],
    ));
    assert_pixels(
        &mut game,
        &[
            (103, 150, RED),
            (104, 150, BLUE),
            (150, 100, BLUE),
            (198, 101, WHITE),
            (199, 150, LIME),
            (200, 150, WHITE),
        ],
    );
}

#[test]
fn colours_are_blended_by_their_real_brightness() {
    let mut game = blank_window();
    game.world().spawn((
        square(0, 0, 10),
        BackgroundColor(Color::BLACK.with_alpha(0.5)),
    ));
    assert_pixels(&mut game, &[(5, 5, LinearRgba::gray(0.5).into())]);
}

#[test]
fn any_number_of_images_show_the_parts_that_they_select() {
    let mut game = blank_window();
    let mut expected = Vec::new();
    for nth in 0..20 {
        let color = Srgba::rgb_u8(10 * nth as u8, 200, 0);
        let image = add_image(&mut game, &[RED, color, color, color]);
        let node = ImageNode::new(image).with_rect(Rect::new(2.0, 0.0, 3.0, 1.0));
        game.world().spawn((square(10 * nth, 0, 10), node));
        expected.push((10 * nth + 1, 5, color));
    }
    assert_pixels(&mut game, &expected);
}
