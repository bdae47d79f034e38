//! Lets the player edit the position in practice: choosing a tool, and painting cells on the field.

use bevy::prelude::*;

use super::{EditPractice, Practice};
use crate::{
    game::{GameState, Pause, Side},
    rules::Block,
    sim::Board,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Brush>()
        .add_observer(paint)
        .add_observer(use_tool)
        .add_systems(OnExit(GameState::Paused), deselect_tool)
        .add_observer(|new: On<SetBrush>, mut brush: ResMut<Brush>| *brush = new.0);
}

/// The part of the position that the player is editing. It is attached to the practice game while
/// that game is paused for editing.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Board,
    Queue,
    Hold,
}

/// Pauses practice and selects an editing tool.
#[derive(Event, Clone)]
pub struct UseTool(pub Tool);

/// Paints the practice board, either starting a stroke at `cell` or continuing the stroke to it. A
/// stroke that begins on a cell of the brush's own colour erases instead.
#[derive(Event, Clone, Copy)]
pub struct Paint {
    pub cell: (i32, i32),
    pub begins_stroke: bool,
}

#[derive(Event, Clone)]
pub struct SetBrush(pub Brush);

/// The block that the editor paints with, and the editor's cursor.
#[derive(Resource, Clone, Copy)]
pub struct Brush {
    pub block: Block,
    /// The cell that the keyboard or the gamepad paints. It is `None` until the player first moves
    /// or uses the cursor.
    pub cursor: Option<(i32, i32)>,
}

impl Default for Brush {
    fn default() -> Self {
        Self {
            block: Block::Garbage,
            cursor: None,
        }
    }
}

/// The state of the brush stroke that the player is drawing.
#[derive(Default)]
struct PaintStroke {
    /// The block that the stroke paints, or `None` if the stroke erases.
    fill: Option<Block>,
    last_cell: (i32, i32),
}

fn use_tool(used: On<UseTool>, mut commands: Commands, game: Single<Entity, With<Practice>>) {
    commands.entity(*game).insert(used.0);
    commands.trigger(Pause);
}

fn deselect_tool(mut commands: Commands, game: Single<Entity, With<Tool>>) {
    commands.entity(*game).try_remove::<Tool>();
}

fn paint(
    paint: On<Paint>,
    mut commands: Commands,
    board: Single<&Board, With<Side>>,
    brush: Res<Brush>,
    mut stroke: Local<PaintStroke>,
) {
    let Paint {
        cell,
        begins_stroke,
    } = *paint;
    let old_field = &board.0;
    if begins_stroke {
        let (x, y) = cell;
        let is_erasing = old_field.get(x, y) == Some(brush.block);
        *stroke = PaintStroke {
            fill: if is_erasing { None } else { Some(brush.block) },
            last_cell: cell,
        };
    }
    let mut new_field = old_field.clone();
    // A fast pointer is reported at only some of the cells that it crosses, so the cells in between
    // are painted too.
    for (x, y) in cells_between(stroke.last_cell, cell) {
        new_field.set(x, y, stroke.fill);
    }
    stroke.last_cell = cell;
    if new_field != *old_field {
        let mut edit = EditPractice::new(move |board, _, _| *board = new_field.clone());
        edit.amends = !begins_stroke;
        commands.trigger(edit);
    }
}

/// Returns the cells on the straight line between two cells, including both ends.
fn cells_between(from: (i32, i32), to: (i32, i32)) -> impl Iterator<Item = (i32, i32)> {
    let from = IVec2::from(from);
    let to = IVec2::from(to);
    let steps = (to - from).abs().max_element().max(1);
    (0..=steps).map(move |step| {
        let point = from
            .as_vec2()
            .lerp(to.as_vec2(), step as f32 / steps as f32);
        point.round().as_ivec2().into()
    })
}
