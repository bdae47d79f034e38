//! The camera, and the size of the screen that it fills.

use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*};

use super::{
    SpriteSet,
    theme::{Palette, Theme},
};
use crate::{menus::CurrentPage, screens::LOOK_MENU, settings::Settings};

/// The window in which the menus have their plain size. They grow with a larger one.
const PLAIN_SIZE: Vec2 = Vec2::new(1100.0, 720.0);
/// The least room that the menus need, in UI pixels: its short side and its long one.
const LEAST_ROOM: Vec2 = Vec2::new(280.0, 480.0);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Palette::PLAIN.stage))
        .init_resource::<Screen>()
        // Most nodes are only for layout, and must not catch the pointer.
        .insert_resource(UiPickingSettings {
            require_markers: true,
        })
        .add_systems(Startup, spawn_camera)
        .add_systems(
            Update,
            (
                measure_screen,
                paint_stage.run_if(resource_changed::<Theme>),
            )
                .in_set(SpriteSet::Stage)
                .before(super::stage::arrange),
        );
}

/// The window's measures. Lengths are logical pixels, from the top left, unless they say otherwise.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Screen {
    pub size: Vec2,
    /// Physical pixels to a logical one.
    pub density: f32,
    /// Logical pixels to a UI pixel.
    pub ui_scale: f32,
}

impl Screen {
    pub fn new(size: Vec2, density: f32, percent: u32) -> Self {
        let wanted = (size / PLAIN_SIZE).min_element().max(1.0) * percent as f32 / 100.0;
        let most = (Vec2::new(size.min_element(), size.max_element()) / LEAST_ROOM).min_element();
        Self {
            size,
            density,
            // In steps, since each type size keeps a glyph atlas of its own.
            ui_scale: ((wanted.min(most) * 20.0 + 0.01).floor() / 20.0).max(0.5),
        }
    }

    /// The size in UI pixels.
    pub fn room(&self) -> Vec2 {
        self.size / self.ui_scale
    }

    /// The nearest length that is whole physical pixels.
    pub fn snap(&self, length: f32) -> f32 {
        (length * self.density).round() / self.density
    }

    /// The longest length, up to this one, that is whole physical pixels.
    pub fn snap_down(&self, length: f32) -> f32 {
        (length * self.density).floor().max(1.0) / self.density
    }

    /// Lays a UI node over an area.
    pub fn place(&self, area: Rect, node: Node) -> Node {
        let (corner, size) = (area.min / self.ui_scale, area.size() / self.ui_scale);
        Node {
            position_type: PositionType::Absolute,
            left: px(corner.x),
            top: px(corner.y),
            width: px(size.x),
            height: px(size.y),
            ..node
        }
    }

    /// The type size, in UI pixels, of text this high.
    pub fn type_size(&self, height: f32) -> f32 {
        height.round() / self.ui_scale
    }
}

/// Where a point of the screen is in the world, whose y runs up.
pub fn in_world(point: Vec2, z: f32) -> Transform {
    Transform::from_xyz(point.x, -point.y, z)
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((
        Camera2d,
        // With the origin in a corner, whole pixels stay whole in a window of any size.
        Projection::Orthographic(OrthographicProjection {
            viewport_origin: Vec2::Y,
            ..OrthographicProjection::default_2d()
        }),
        Msaa::Off,
        Tonemapping::None,
        UiPickingCamera,
    ));
}

fn measure_screen(
    window: Single<&Window>,
    (settings, shown): (Res<Settings>, Res<CurrentPage>),
    mut screen: ResMut<Screen>,
    mut ui_scale: ResMut<UiScale>,
) {
    // The row that sets the text size must stay under the finger, so its page only shows a sample.
    if shown.menu == LOOK_MENU && screen.size == window.size() {
        return;
    }
    let percent = settings.display.ui_scale;
    if screen.set_if_neq(Screen::new(window.size(), window.scale_factor(), percent)) {
        ui_scale.0 = screen.ui_scale;
    }
}

fn paint_stage(theme: Res<Theme>, mut clear: ResMut<ClearColor>) {
    clear.0 = theme.stage;
}
