//! Stops play when the window loses the focus or is hidden, and keeps it open when its display goes.

use bevy::{
    input::keyboard::KeyboardFocusLost,
    prelude::*,
    window::{OnMonitor, WindowFocused, WindowOccluded},
};

use crate::{
    game::{LookForChanges, PauseAll},
    input::HasFocus,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, (follow_focus, pause_when_hidden).chain())
        .add_observer(unlink_from_monitor);
}

/// A hidden tab runs no frame, so its blur and its focus arrive together, and Bevy then reports neither.
fn follow_focus(
    mut commands: Commands,
    mut changes: MessageReader<WindowFocused>,
    mut losses: MessageWriter<KeyboardFocusLost>,
    mut has_focus: ResMut<HasFocus>,
) {
    for change in changes.read() {
        has_focus.0 = change.focused;
        if change.focused {
            commands.trigger(LookForChanges);
        } else {
            losses.write(KeyboardFocusLost);
        }
    }
}

fn pause_when_hidden(
    mut commands: Commands,
    mut changes: MessageReader<WindowOccluded>,
    has_focus: Res<HasFocus>,
    mut is_hidden: Local<bool>,
) {
    // A replay may open while the window stays hidden; but a window with the focus is in use.
    let mut was_hidden = *is_hidden && !has_focus.0;
    for change in changes.read() {
        *is_hidden = change.occluded;
        was_hidden |= change.occluded;
    }
    if was_hidden {
        commands.trigger(PauseAll);
    }
}

/// Bevy despawns a monitor's windows with it, which would end the game when a laptop is undocked.
fn unlink_from_monitor(link: On<Insert, OnMonitor>, mut commands: Commands) {
    commands.entity(link.entity).try_remove::<OnMonitor>();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_outlives_its_monitor() {
        let mut world = World::new();
        world.add_observer(unlink_from_monitor);
        let monitor = world.spawn_empty().id();
        let window = world.spawn((Window::default(), OnMonitor(monitor))).id();
        world.flush();
        world.despawn(monitor);
        assert!(world.get::<Window>(window).is_some());
    }
}
