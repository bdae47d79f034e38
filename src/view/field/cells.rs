//! Draws the cells of each field, with one sprite per cell.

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
        stage::{SeatLayout, Stage},
        tiles::{Tile, TileSheet},
        widgets::visible_if,
    },
};

/// The tint that makes locked blocks slightly darker than the falling piece. It is linear, as the GPU needs it, so that it is
/// not converted for every block in every frame.
const LOCKED_TINT: Color = Color::linear_rgb(0.748, 0.748, 0.787);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (sync_cells, sync_cursor).in_set(SpriteSet::Sync));
}

/// Lists the cell sprites of one player's field.
#[derive(Component)]
struct CellGrid {
    side: usize,
    sheet: TileSheet,
    /// The sprites row by row, starting with the bottom row.
    cells: Vec<CellSprite>,
}

struct CellSprite {
    entity: Entity,
    /// The cell image that the sprite shows, or `None` before the sprite's first update.
    tile: Option<Tile>,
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
    let columns = i32::from(rules.width);
    let rows = i32::from(rules.height) + Picture::ROWS_ABOVE;
    let mut cells = Vec::new();
    for y in 0..rows {
        for x in 0..columns {
            let sprite = (
                sheet.sprite(Cell::Empty, layout.cell),
                Anchor::TOP_LEFT,
                world_transform(layout.cell_area(x, y).min, layer::CELLS),
            );
            let entity = field.spawn(sprite).id();
            cells.push(CellSprite { entity, tile: None });
        }
    }
    if side == 0 {
        field.spawn((
            EditorCursor,
            sheet.sprite(Cell::Marked, layout.cell),
            Anchor::TOP_LEFT,
            Visibility::Hidden,
        ));
    }
    let sheet = sheet.clone();
    field.spawn(CellGrid { side, sheet, cells });
}

fn sync_cells(
    games: Games,
    outlines: Query<&FieldOverlay>,
    sweep: Res<GameOverSweep>,
    players: Query<(Entity, &Side, &PlayerOf)>,
    mut grids: Query<&mut CellGrid>,
    mut sprites: Query<&mut Sprite>,
) {
    for (entity, &Side(side), &PlayerOf(game)) in &players {
        let Some(game) = games.get(game) else {
            continue;
        };
        let Some(mut grid) = grids.iter_mut().find(|grid| grid.side == side) else {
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
        grid.show(&picture, &mut sprites);
    }
}

impl CellGrid {
    /// Updates the sprites to show `picture`. Sprites that are already right are left untouched.
    fn show(&mut self, picture: &Picture, sprites: &mut Query<&mut Sprite>) {
        for (index, cell) in (0..).zip(&mut self.cells) {
            let x = index % picture.width;
            let y = index / picture.width;
            let tile = Tile::at(x, y, |x, y| picture.get(x, y));
            if cell.tile == Some(tile) {
                continue;
            }
            cell.tile = Some(tile);
            let Ok(mut sprite) = sprites.get_mut(cell.entity) else {
                continue;
            };
            let is_above_field = y >= picture.height;
            sprite.rect = Some(self.sheet.rect(tile));
            sprite.color = match tile.cell {
                Cell::Empty if is_above_field => Color::NONE,
                Cell::Locked(_) => LOCKED_TINT,
                _ => Color::WHITE,
            };
        }
    }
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
