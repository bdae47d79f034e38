//! Keeps one sprite for each cell true to the game.

use bevy::{prelude::*, sprite::Anchor};

use super::layer;
use crate::{
    rules::{Block, Outcome, RuleSet},
    screens::{Cell, Picture},
    session::{Advice, Exercise},
    sim::{ActivePiece, Board, Clock, LastLock, Seat, Setup, Standing},
    view::{Step, camera::in_world, effects::Ending, stage::SeatLayout, tiles::Sheet},
};

/// The stack is a little darker than the piece in play.
const LOCKED_TINT: Color = Color::srgb(0.88, 0.88, 0.9);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, sync_cells.in_set(Step::Sync));
}

/// A seat's cell sprites, row by row from the floor, with what each shows.
#[derive(Component)]
struct Grid {
    seat: usize,
    sheet: Sheet,
    cells: Vec<(Entity, Option<Cell>)>,
}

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
    well.spawn(Grid { seat, sheet, cells });
}

fn sync_cells(
    (setup, clock, ending): (If<Res<Setup>>, Res<Clock>, Res<Ending>),
    (advice, exercise): (Option<Res<Advice>>, Option<Res<Exercise>>),
    players: Query<(&Seat, &Board, &ActivePiece, &LastLock, &Standing)>,
    mut grids: Query<&mut Grid>,
    mut sprites: Query<&mut Sprite>,
) {
    for (seat, board, active, last_lock, standing) in &players {
        let Some(grid) = grids.iter_mut().find(|grid| grid.seat == seat.0) else {
            continue;
        };
        let Grid { sheet, cells, .. } = grid.into_inner();
        let mut picture = Picture::of_player(board, active, last_lock, &setup.course.rules, &clock);
        let hint = advice
            .as_ref()
            .and_then(|advice| Some(advice.best?.placement));
        if let Some(outline) = hint.or_else(|| exercise.as_ref()?.outline(board)) {
            picture.paint(outline, Cell::Marked);
        }
        let stone_rows = if standing.0 == Outcome::Lost {
            ending.rows_swept(picture.height + Picture::ROWS_ABOVE)
        } else {
            0
        };
        for (index, (entity, shown)) in (0..).zip(cells) {
            let (x, y) = (index % picture.width, index / picture.width);
            let cell = match picture.get(x, y) {
                Cell::Locked(_) if y < stone_rows => Cell::Locked(Block::Garbage),
                cell => cell,
            };
            if shown.replace(cell) != Some(cell)
                && let Ok(mut sprite) = sprites.get_mut(*entity)
            {
                sprite.rect = Some(sheet.rect(cell));
                sprite.color = match cell {
                    Cell::Empty if y >= picture.height => Color::NONE,
                    Cell::Locked(_) => LOCKED_TINT,
                    _ => Color::WHITE,
                };
            }
        }
    }
}
