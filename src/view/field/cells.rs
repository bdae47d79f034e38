//! Draws the cells of each field, and the grid behind them.

use bevy::{prelude::*, sprite::Anchor};

use super::layer;
use crate::{
    game::{ShownGame, Side},
    hud::{Cell, FieldOverlay, Picture},
    rules::{Outcome, RuleSet},
    sim::{Games, PlayerOf},
    view::{
        SpriteSet,
        camera::world_transform,
        effects::GameOverSweep,
        render::SpriteGroup,
        stage::{SeatLayout, Stage},
        tiles::{GRID_LINE_COLOR, Tile, TileSheet},
        widgets::visible_if,
    },
};

/// The tint that makes locked blocks slightly darker than the falling piece. It is linear, as the GPU needs it, so that it is
/// not converted for every block in every frame.
const LOCKED_TINT: Color = Color::linear_rgb(0.748, 0.748, 0.787);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (sync_cells, sync_cursor).in_set(SpriteSet::Sync));
}

/// Marks the [`SpriteGroup`] that has the filled cells of one player's field.
#[derive(Component)]
#[require(SpriteGroup)]
struct CellGrid {
    side: usize,
    sheet: TileSheet,
    /// What the sprites show, or `None` before their first update.
    picture: Option<Picture>,
}

/// Marks the sprite that outlines the selected cell when a board is edited with the keyboard.
#[derive(Component)]
struct EditorCursor;

pub(super) fn spawn(
    field: &mut ChildSpawnerCommands,
    side: usize,
    layout: &SeatLayout,
    rules: &RuleSet,
    sheet: &TileSheet,
) {
    field.spawn((
        grid_lines(layout, rules, sheet),
        world_transform(Vec2::ZERO, layer::GRID),
    ));
    if side == 0 {
        field.spawn((
            EditorCursor,
            sheet.sprite(Cell::Marked, layout.cell),
            Anchor::TOP_LEFT,
            Visibility::Hidden,
        ));
    }
    let grid = CellGrid {
        side,
        sheet: sheet.clone(),
        picture: None,
    };
    field.spawn((grid, world_transform(Vec2::ZERO, layer::CELLS)));
}

/// Pairs a sprite with the place of its top left corner on the screen.
fn placed(corner: Vec2, sprite: Sprite) -> (Vec2, Sprite) {
    (world_transform(corner, 0.0).translation.truncate(), sprite)
}

/// Returns a line along the right side of each column, and another along the bottom of each row.
fn grid_lines(layout: &SeatLayout, rules: &RuleSet, sheet: &TileSheet) -> SpriteGroup {
    let field = layout.field;
    let thickness = layout.cell * sheet.gap_share();
    let line = |corner, size| {
        placed(
            corner,
            Sprite::from_color(LinearRgba::from(GRID_LINE_COLOR), size),
        )
    };
    let mut lines = Vec::new();
    for x in 0..i32::from(rules.width) {
        let left = layout.cell_area(x, 0).max.x - thickness;
        lines.push(line(
            Vec2::new(left, field.min.y),
            Vec2::new(thickness, field.height()),
        ));
    }
    for y in 0..i32::from(rules.height) {
        let top = layout.cell_area(0, y).max.y - thickness;
        lines.push(line(
            Vec2::new(field.min.x, top),
            Vec2::new(field.width(), thickness),
        ));
    }
    SpriteGroup(lines)
}

fn sync_cells(
    games: Games,
    outlines: Query<&FieldOverlay>,
    sweep: Res<GameOverSweep>,
    players: Query<(Entity, &Side, &PlayerOf)>,
    stage: Res<Stage>,
    mut grids: Query<(&mut CellGrid, &mut SpriteGroup)>,
) {
    for (entity, &Side(side), &PlayerOf(game)) in &players {
        let Some(game) = games.get(game) else {
            continue;
        };
        let Some((mut grid, mut sprites)) = grids.iter_mut().find(|(grid, _)| grid.side == side)
        else {
            continue;
        };
        let Some(player) = game.players.iter().find(|player| player.entity == entity) else {
            continue;
        };
        // A `FieldOverlay` holds the hints that are drawn on a field, and they are meant for the leftmost player. Only
        // the main game has an overlay. Games drawn beside it, such as those of online opponents, have none.
        let outline = outlines.get(game.entity).ok();
        let is_main_game = outline.is_some();
        let player_outline = if side == 0 { outline } else { None };
        let mut picture = Picture::of_player(&game, player, player_outline);

        if player.standing.0 == Outcome::Lost {
            // When the main game on screen has ended, the loser's stack turns grey row by row. The whole stack turns
            // grey at once if play goes on, or if this is another game drawn beside the main one.
            let total_rows = picture.height + Picture::ROWS_ABOVE;
            let grey_rows = if is_main_game && game.clock.is_stopped() {
                sweep.rows_swept(total_rows)
            } else {
                total_rows
            };
            picture.grey_out(grey_rows);
        }
        if grid.picture.as_ref() != Some(&picture) {
            sprites.0 = cell_sprites(&picture, &stage.seats[side], &grid.sheet);
            grid.picture = Some(picture);
        }
    }
}

/// Returns a sprite for each cell of the picture that is not empty.
fn cell_sprites(picture: &Picture, layout: &SeatLayout, sheet: &TileSheet) -> Vec<(Vec2, Sprite)> {
    let mut sprites = Vec::new();
    for y in 0..picture.height + Picture::ROWS_ABOVE {
        for x in 0..picture.width {
            let color = match picture.get(x, y) {
                Cell::Empty => continue,
                Cell::Locked(_) => LOCKED_TINT,
                _ => Color::WHITE,
            };
            let tile = Tile::at(x, y, |x, y| picture.get(x, y));
            let sprite = Sprite {
                color,
                ..sheet.sprite(tile, layout.cell)
            };
            sprites.push(placed(layout.cell_area(x, y).min, sprite));
        }
    }
    sprites
}

fn sync_cursor(
    stage: Res<Stage>,
    outline: ShownGame<FieldOverlay>,
    cursor: Single<(&mut Transform, &mut Visibility), With<EditorCursor>>,
) {
    let (mut transform, mut visibility) = cursor.into_inner();
    visibility.set_if_neq(visible_if(outline.cursor.is_some()));
    if let Some((x, y)) = outline.cursor
        && let Some(layout) = stage.seats.first()
    {
        let corner = layout.cell_area(x, y).min;
        transform.set_if_neq(world_transform(corner, layer::OVER_CELLS));
    }
}
