//! Stops play when the window loses the focus or is hidden, and keeps the window open when its monitor is disconnected.

use bevy::{
    input::keyboard::KeyboardFocusLost,
    prelude::*,
    window::{OnMonitor, WindowFocused, WindowOccluded},
};

use crate::{
    game::{PauseAll, RefreshStoredGames},
    input::HasFocus,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, (follow_focus, pause_when_hidden).chain())
        .add_observer(unlink_from_monitor);
}

/// Tracks whether the window has the focus, and reports every loss of focus.
///
/// Bevy's own report is not enough. A hidden browser tab runs no frames, so losing and regaining the focus arrive in
/// the same frame, and Bevy then reports neither.
fn follow_focus(
    mut commands: Commands,
    mut changes: MessageReader<WindowFocused>,
    mut losses: MessageWriter<KeyboardFocusLost>,
    mut has_focus: ResMut<HasFocus>,
) {
    for change in changes.read() {
        has_focus.0 = change.focused;
        if change.focused {
            commands.trigger(RefreshStoredGames);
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
    // `PauseAll` is triggered in every frame while the window is hidden, because a replay that is opened during that
    // time would start to play. A window with the focus counts as visible, even if the system reports it as hidden.
    let mut was_hidden = *is_hidden && !has_focus.0;
    for change in changes.read() {
        *is_hidden = change.occluded;
        was_hidden |= change.occluded;
    }
    if was_hidden {
        commands.trigger(PauseAll);
    }
}

/// Removes the link between a window and its monitor. Bevy despawns a monitor's windows together with the monitor,
/// which would quit the game when a laptop is undocked.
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
