//! Waits for the button that the player wants to bind to a control.

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    awake::keep_awake,
    game::{Binding, BoxedEvent, KeyTarget, Play, PlaySet},
    settings::{Button, ChangeSettings},
};

/// How long to wait for a button press when rebinding a control. A gamepad has no spare button for cancelling, so a
/// gamepad player cancels by waiting.
const TIMEOUT: Duration = Duration::from_secs(6);

pub(super) fn plugin(app: &mut App) {
    let is_binding = |target: Option<Res<State<KeyTarget>>>| {
        target.is_some_and(|target| matches!(**target, KeyTarget::Binding(_)))
    };
    app.add_systems(
        Play,
        (cancel_after_timeout, keep_awake)
            .run_if(is_binding)
            .in_set(PlaySet::React),
    );
}

/// Handles a press of `button` while the player is rebinding a control. Returns an event that goes back to the menu and
/// toggles the button's binding to that control. The bindings stay as they are if the button means "back", belongs to
/// the wrong kind of device or cannot be bound.
pub(super) fn bind(binding: Binding, button: Button) -> BoxedEvent {
    let Binding { control, seat, .. } = binding;
    let done = BoxedEvent::set_state(KeyTarget::Menu);
    if button.goes_back() || button.is_key() != binding.is_for_keyboard || !button.is_bindable() {
        return done;
    }
    done.then(ChangeSettings::new(move |settings| {
        settings.bindings_mut(seat).toggle(control, button);
    }))
}

fn cancel_after_timeout(
    mut commands: Commands,
    time: Res<Time>,
    target: Res<State<KeyTarget>>,
    mut waited: Local<Duration>,
) {
    if target.is_changed() {
        *waited = Duration::ZERO;
    }
    *waited += time.delta();
    if *waited >= TIMEOUT {
        commands.set_state_if_neq(KeyTarget::Menu);
    }
}
