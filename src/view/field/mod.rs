//! Draws each player's field, garbage meter, goal bar and piece previews as sprites.
//!
//! The sprites are spawned once for each layout and theme. After that, a sprite is only updated
//! when what it shows changes.

mod cells;
mod goal;
mod meter;
mod previews;

use bevy::{prelude::*, sprite::Anchor};

use super::{
    SpriteSet,
    camera::{Screen, world_transform},
    stage::{Panels, SeatLayout, Stage},
    theme::Theme,
    tiles::Tiles,
    widgets::{despawn_all, visible_if},
};
use crate::{
    game::ShownGame,
    menus::{CurrentPage, Layout},
    sim::Setup,
};

/// The z coordinates of the sprites. A sprite with a higher value is drawn in front.
pub mod layer {
    pub const GLOW: f32 = -2.0;
    pub const PATTERN: f32 = -1.0;
    pub const WALLS: f32 = 0.0;
    pub const FIELD_BACKGROUND: f32 = 1.0;
    pub const GRID: f32 = 1.5;
    /// The layer for effects that must not hide the stack, such as the trail of a hard drop.
    pub const BEHIND_CELLS: f32 = 2.0;
    pub const CELLS: f32 = 3.0;
    pub const OVER_CELLS: f32 = 4.0;
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((cells::plugin, previews::plugin, meter::plugin, goal::plugin))
        .add_systems(
            Update,
            (
                (despawn_all::<GameSprites>, spawn_game_sprites)
                    .chain()
                    .run_if(stage_is_stale)
                    .in_set(SpriteSet::Spawn),
                hide_behind_menus.in_set(SpriteSet::Sync),
            ),
        );
}

/// Returns whether the layout or the theme has changed, so that the game's sprites and HUD must be
/// spawned again.
pub(super) fn stage_is_stale(stage: Res<Stage>, theme: Res<Theme>) -> bool {
    stage.is_changed() || theme.is_changed()
}

/// Marks the root entity of all the sprites of the game on screen.
#[derive(Component)]
struct GameSprites;

/// Marks the parent of all the sprites that move together when a player's field bounces.
#[derive(Component)]
pub struct FieldRoot {
    /// The player's position on screen, which is an index into [`Stage::seats`].
    pub side: usize,
}

/// Marks the sprite that forms the left wall, the right wall and the floor of a player's field.
#[derive(Component)]
pub struct FieldWalls {
    pub side: usize,
}

/// Returns a sprite that fills an area of the screen with one colour.
pub fn rectangle_sprite(area: Rect, color: Color, z: f32) -> (Sprite, Anchor, Transform) {
    (
        Sprite::from_color(color, area.size()),
        Anchor::TOP_LEFT,
        world_transform(area.min, z),
    )
}

fn spawn_game_sprites(
    mut commands: Commands,
    stage: Res<Stage>,
    setup: ShownGame<Setup>,
    theme: Res<Theme>,
    screen: Res<Screen>,
    mut tiles: Tiles,
) {
    let rules = &setup.config.rules;
    let mut root = commands.spawn((GameSprites, Transform::default(), Visibility::default()));
    root.with_children(|root| {
        for (side, layout) in stage.seats.iter().enumerate() {
            let walls = rectangle_sprite(
                walls_area(layout, &screen),
                theme.wall_color(),
                layer::WALLS,
            );
            let background = rectangle_sprite(layout.field, theme.field, layer::FIELD_BACKGROUND);
            root.spawn((
                FieldRoot { side },
                Transform::default(),
                Visibility::default(),
            ))
            .with_children(|field| {
                field.spawn((FieldWalls { side }, walls));
                field.spawn(background);
                cells::spawn(field, side, layout, rules, &tiles.sheet(layout.cell));
                meter::spawn(field, side);
                goal::spawn(field, side, layout, &setup.config, &theme);
            });
            if layout.panels != Panels::None {
                let sheet = tiles.sheet(layout.preview_cell);
                previews::spawn(root, side, layout, rules, &sheet, &theme);
            }
        }
    });
}

/// Returns the field's area, grown by the thickness of a wall on every side except the top.
fn walls_area(layout: &SeatLayout, screen: &Screen) -> Rect {
    let thickness = screen.snap_down(layout.cell / 9.0);
    let mut area = layout.field.inflate(thickness);
    area.min.y = layout.field.min.y;
    area
}

fn hide_behind_menus(
    current: Res<CurrentPage>,
    mut visibility: Single<&mut Visibility, With<GameSprites>>,
) {
    visibility.set_if_neq(visible_if(current.page.layout != Layout::List));
}
