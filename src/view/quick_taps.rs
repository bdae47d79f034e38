//! Makes a click of a tap that begins and ends within one frame.
//!
//! Bevy clicks only what the pointer was over in the frame before, and a new finger was over nothing.

use std::time::Duration;

use bevy::{
    picking::{
        PickingSystems,
        pointer::{PointerAction, PointerInput},
    },
    prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, click.after(PickingSystems::Hover));
}

fn click(
    mut commands: Commands,
    mut inputs: MessageReader<PointerInput>,
    mut presses: MessageReader<Pointer<Press>>,
    mut clicks: MessageReader<Pointer<Click>>,
) {
    let mut lifted = Vec::new();
    for input in inputs.read() {
        match input.action {
            PointerAction::Press(_) => lifted.retain(|&pointer| pointer != input.pointer_id),
            PointerAction::Release(_) => lifted.push(input.pointer_id),
            _ => {}
        }
    }
    for click in clicks.read() {
        lifted.retain(|&pointer| pointer != click.pointer_id);
    }
    for press in presses
        .read()
        .filter(|press| lifted.contains(&press.pointer_id))
    {
        let click = Click {
            button: press.button,
            hit: press.hit.clone(),
            duration: Duration::ZERO,
            count: press.count,
        };
        let location = press.pointer_location.clone();
        commands.trigger(Pointer::new(
            press.pointer_id,
            location,
            click,
            press.entity,
        ));
    }
}
