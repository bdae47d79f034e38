//! Spawns the camera, measures the window, and converts lengths between physical, logical and UI pixels.

use bevy::{
    camera::{CameraUpdateSystems, RenderTargetInfo},
    prelude::*,
};

use super::{
    SpriteSet,
    theme::{Palette, Theme},
};
use crate::{menus::CurrentPage, screens::LOOK_MENU, settings::Settings};

/// The largest window in which the menus have their base size. In a larger window they scale up.
const BASE_WINDOW_SIZE: Vec2 = Vec2::new(1100.0, 720.0);
/// The smallest window that the menus fit into, in UI pixels: its short side, then its long side.
const MIN_UI_SIZE: Vec2 = Vec2::new(280.0, 480.0);
const MIN_UI_SCALE: f32 = 0.5;
/// The UI scale is rounded down to a multiple of one twentieth. Bevy keeps a separate texture of
/// glyphs for each font size, so a smooth scale would create many textures during a resize.
const UI_SCALE_STEPS: f32 = 20.0;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Palette::DEFAULT.background))
        .init_resource::<Screen>()
        // Most nodes exist only for layout and must not block clicks, so only nodes that have a
        // `Pickable` component react to the pointer.
        .insert_resource(UiPickingSettings {
            require_markers: true,
        })
        .add_systems(Startup, spawn_camera)
        .add_systems(PostUpdate, fit_camera_to_window.in_set(CameraUpdateSystems))
        .add_systems(
            Update,
            (
                measure_screen,
                set_background_color.run_if(resource_changed::<Theme>),
            )
                .in_set(SpriteSet::Stage)
                .before(super::stage::update_stage),
        );
}

/// Holds the window's size, and the factors between the three units of length that the view uses.
///
/// - Physical pixels are the display's real pixels. Cells are aligned to them, to look sharp.
/// - Logical pixels are the unit of the window, of sprites and of pointers. Lengths in the view are
///   logical pixels, measured from the window's top left, unless they are documented otherwise.
/// - UI pixels are the unit of UI nodes and font sizes. They grow with the window and with the
///   player's text size setting.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Screen {
    /// The window's size in logical pixels.
    pub size: Vec2,
    /// The number of physical pixels per logical pixel.
    pub density: f32,
    /// The number of logical pixels per UI pixel.
    pub ui_scale: f32,
}

impl Screen {
    pub fn new(size: Vec2, density: f32, text_size_percent: u32) -> Self {
        let window_scale = (size / BASE_WINDOW_SIZE).min_element().max(1.0);
        let preferred_scale = window_scale * text_size_percent as f32 / 100.0;
        let short_and_long_side = Vec2::new(size.min_element(), size.max_element());
        let largest_scale_that_fits = (short_and_long_side / MIN_UI_SIZE).min_element();
        let scale = preferred_scale.min(largest_scale_that_fits);
        // Floating-point error can give 13.9999 instead of 14. Adding 0.01 stops `floor` from turning that into 13.
        let steps = (scale * UI_SCALE_STEPS + 0.01).floor();
        Self {
            size,
            density,
            ui_scale: (steps / UI_SCALE_STEPS).max(MIN_UI_SCALE),
        }
    }

    /// Returns the window's size in UI pixels.
    pub fn ui_size(&self) -> Vec2 {
        self.size / self.ui_scale
    }

    /// Rounds a length in logical pixels to the nearest whole number of physical pixels.
    pub fn snap(&self, length: f32) -> f32 {
        (length * self.density).round() / self.density
    }

    /// Rounds a length in logical pixels down to a whole number of physical pixels, at least one.
    pub fn snap_down(&self, length: f32) -> f32 {
        (length * self.density).floor().max(1.0) / self.density
    }

    /// Positions a UI node so that it covers `area`, which is given in logical pixels.
    pub fn place(&self, area: Rect, node: Node) -> Node {
        let corner = area.min / self.ui_scale;
        let size = area.size() / self.ui_scale;
        Node {
            position_type: PositionType::Absolute,
            left: px(corner.x),
            top: px(corner.y),
            width: px(size.x),
            height: px(size.y),
            ..node
        }
    }

    /// Returns the font size, in UI pixels, of text that should be `height` logical pixels tall.
    pub fn font_size(&self, height: f32) -> f32 {
        height.round() / self.ui_scale
    }
}

/// Returns the transform that puts a sprite at a point of the screen. The world's origin is the screen's top left
/// corner. The screen's y axis points down and the world's points up, so y is negated.
pub fn world_transform(point: Vec2, z: f32) -> Transform {
    Transform::from_xyz(point.x, -point.y, z)
}

/// Spawns the camera, which Bevy's UI needs for its layout and for picking. The camera never moves.
fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera::default(), UiPickingCamera));
}

fn fit_camera_to_window(window: Single<&Window>, mut camera: Single<&mut Camera>) {
    camera.computed.target_info = Some(RenderTargetInfo {
        physical_size: window.physical_size(),
        scale_factor: window.scale_factor(),
    });
}

fn measure_screen(
    window: Single<&Window>,
    settings: Res<Settings>,
    current: Res<CurrentPage>,
    mut screen: ResMut<Screen>,
    mut ui_scale: ResMut<UiScale>,
) {
    // A new text size is not applied while the page with that setting is open. Rescaling the page would move the
    // setting away from the player's finger. The page previews the size with a sample text instead.
    if current.menu == LOOK_MENU && screen.size == window.size() {
        return;
    }
    let measured = Screen::new(
        window.size(),
        window.scale_factor(),
        settings.display.ui_scale,
    );
    if *screen != measured {
        *screen = measured;
        ui_scale.0 = measured.ui_scale;
    }
}

fn set_background_color(theme: Res<Theme>, mut clear_color: ResMut<ClearColor>) {
    clear_color.0 = theme.background;
}
