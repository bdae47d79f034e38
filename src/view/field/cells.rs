//! Keeps one sprite for each cell true to the game.

use bevy::{prelude::*, sprite::Anchor};

use super::layer;
use crate::{
    game::{Side, Staged},
    hud::{Cell, Outline, Picture},
    rules::{Outcome, RuleSet},
    sim::{Games, PlayerOf},
    view::{
        SpriteSet,
        camera::in_world,
        effects::Sweep,
        stage::{SeatLayout, Stage},
        tiles::{Sheet, Tile},
        widgets::shown_if,
    },
};

/// The stack is a little darker than the piece in play.
const LOCKED_TINT: Color = Color::srgb(0.88, 0.88, 0.9);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (sync_cells, sync_cursor).in_set(SpriteSet::Sync));
}

/// A seat's cell sprites, row by row from the floor, with what each shows.
#[derive(Component)]
struct CellGrid {
    seat: usize,
    sheet: Sheet,
    cells: Vec<(Entity, Option<Tile>)>,
}

/// The cell that keys paint.
#[derive(Component)]
struct Cursor;

pub(super) fn spawn(
    well: &mut ChildSpawnerCommands,
    seat: usize,
    layout: &SeatLayout,
    rules: &RuleSet,
    sheet: &Sheet,
) {
    let (width, rows) = (
        i32::from(rules.width),
        i32::from(rules.height) + Picture::ROWS_ABOVE,
    );
    let cells = (0..width * rows).map(|index| {
        let area = layout.cell_area(index % width, index / width);
        let sprite = well.spawn((
            sheet.sprite(Cell::Empty, layout.cell),
            Anchor::TOP_LEFT,
            in_world(area.min, layer::CELLS),
        ));
        (sprite.id(), None)
    });
    let (cells, sheet) = (cells.collect(), sheet.clone());
    if seat == 0 {
        well.spawn((
            Cursor,
            sheet.sprite(Cell::Marked, layout.cell),
            Anchor::TOP_LEFT,
            Visibility::Hidden,
        ));
    }
    well.spawn(CellGrid { seat, sheet, cells });
}

fn sync_cells(
    (games, outlines, ending): (Games, Query<&Outline>, Res<Sweep>),
    sides: Query<(Entity, &Side, &PlayerOf)>,
    mut grids: Query<&mut CellGrid>,
    mut sprites: Query<&mut Sprite>,
) {
    for (entity, side, &PlayerOf(game)) in &sides {
        let Some((game, grid)) = games
            .get(game)
            .zip(grids.iter_mut().find(|grid| grid.seat == side.0))
        else {
            continue;
        };
        let Some(player) = game.players.iter().find(|player| player.entity == entity) else {
            continue;
        };
        let CellGrid { sheet, cells, .. } = grid.into_inner();
        let outline = outlines.get(game.entity).ok();
        let mut picture = Picture::of_player(&game, player, outline.filter(|_| side.0 == 0));
        if player.standing.0 == Outcome::Lost {
            // The sweep is timed for the end of the game on stage.
            let (rows, is_swept) = (
                picture.height + Picture::ROWS_ABOVE,
                outline.is_some() && game.clock.is_stopped(),
            );
            picture.turn_to_stone(if is_swept {
                ending.rows_swept(rows)
            } else {
                rows
            });
        }
        for (index, (entity, shown)) in (0..).zip(cells) {
            let (x, y) = (index % picture.width, index / picture.width);
            let tile = Tile::at(x, y, |x, y| picture.get(x, y));
            if shown.replace(tile) != Some(tile)
                && let Ok(mut sprite) = sprites.get_mut(*entity)
            {
                sprite.rect = Some(sheet.rect(tile));
                sprite.color = match tile.cell {
                    Cell::Empty if y >= picture.height => Color::NONE,
                    Cell::Locked(_) => LOCKED_TINT,
                    _ => Color::WHITE,
                };
            }
        }
    }
}

fn sync_cursor(
    stage: Res<Stage>,
    outline: Staged<Outline>,
    mut cursor: Single<(&mut Transform, &mut Visibility), With<Cursor>>,
) {
    cursor.1.set_if_neq(shown_if(outline.cursor.is_some()));
    if let Some(((x, y), seat)) = outline.cursor.zip(stage.seats.first()) {
        cursor
            .0
            .set_if_neq(in_world(seat.cell_area(x, y).min, layer::OVER_CELLS));
    }
}
