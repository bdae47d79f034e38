//! Lets the player paint cells on the practice board with the mouse or a finger.
//!
//! A finger paints only while the board editor is open, because during play it moves the piece.

use bevy::{
    picking::pointer::{PointerAction, PointerId, PointerInput},
    prelude::*,
};

use super::Stage;
use crate::{
    coach::{Paint, Practice, Tool, UseTool},
    game::{Play, PlaySet},
    input::QueueCommand,
    menus::{CurrentPage, Layout},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Play, paint_with_pointers.in_set(PlaySet::ReadDevices));
}

/// Lets the player paint cells on the practice board by dragging a pointer over them. Pressing the queue or the hold
/// box paints nothing, and instead opens the editor for the queue or for the held piece.
fn paint_with_pointers(
    mut commands: Commands,
    mut inputs: MessageReader<PointerInput>,
    stage: Res<Stage>,
    current: Res<CurrentPage>,
    practice: Query<Has<Tool>, With<Practice>>,
    mut painting_pointer: Local<Option<PointerId>>,
) {
    let (Ok(is_editing), Some(layout), Layout::Game) =
        (practice.single(), stage.seats.first(), current.page.layout)
    else {
        *painting_pointer = None;
        inputs.clear();
        return;
    };
    for input in inputs.read() {
        if !is_editing && !input.pointer_id.is_mouse() {
            continue;
        }
        let position = input.location.position;
        let cell = layout.cell_at(position);
        let is_painting = *painting_pointer == Some(input.pointer_id);
        match input.action {
            PointerAction::Press(PointerButton::Primary) if layout.field.contains(position) => {
                *painting_pointer = Some(input.pointer_id);
                commands.trigger(QueueCommand::new(Paint {
                    cell,
                    begins_stroke: true,
                }));
            }
            PointerAction::Press(_) if layout.queue.contains(position) => {
                commands.trigger(QueueCommand::new(UseTool(Tool::Queue)));
            }
            PointerAction::Press(_) if layout.hold.contains(position) => {
                commands.trigger(QueueCommand::new(UseTool(Tool::Hold)));
            }
            PointerAction::Move { .. } if is_painting => {
                commands.trigger(QueueCommand::new(Paint {
                    cell,
                    begins_stroke: false,
                }));
            }
            PointerAction::Release(_) | PointerAction::Cancel if is_painting => {
                *painting_pointer = None;
            }
            _ => {}
        }
    }
}
