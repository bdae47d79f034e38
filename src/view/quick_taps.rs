//! Turns a tap that begins and ends within a single frame into a click.
//!
//! Bevy sends a click only to a node that the pointer was already over in the previous frame. A
//! finger that has just touched down was not over any node, so Bevy would lose such a tap.

use std::time::Duration;

use bevy::{
    picking::{
        PickingSystems,
        pointer::{PointerAction, PointerInput},
    },
    prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, click_for_quick_taps.after(PickingSystems::Hover));
}

/// Finds each pointer that was both pressed and released in this frame. Triggers a click for that pointer if Bevy has
/// not already sent one.
fn click_for_quick_taps(
    mut commands: Commands,
    mut inputs: MessageReader<PointerInput>,
    mut presses: MessageReader<Pointer<Press>>,
    mut clicks: MessageReader<Pointer<Click>>,
) {
    let mut released_without_click = Vec::new();
    for input in inputs.read() {
        match input.action {
            PointerAction::Press(_) => {
                released_without_click.retain(|&pointer| pointer != input.pointer_id);
            }
            PointerAction::Release(_) => released_without_click.push(input.pointer_id),
            _ => {}
        }
    }
    for click in clicks.read() {
        released_without_click.retain(|&pointer| pointer != click.pointer_id);
    }
    for press in presses.read() {
        if !released_without_click.contains(&press.pointer_id) {
            continue;
        }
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
