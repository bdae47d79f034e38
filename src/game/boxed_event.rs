//! Stores events of any type, so that they can be triggered later.

use std::sync::Arc;

use bevy::prelude::*;

/// A sequence of events to trigger later, such as the action of a menu row or of a "Yes" button. The default value
/// triggers nothing.
#[derive(Clone, Default)]
pub struct BoxedEvent(Vec<Arc<dyn Fn(&mut Commands) + Send + Sync>>);

impl<E: for<'a> Event<Trigger<'a>: Default> + Clone> From<E> for BoxedEvent {
    fn from(event: E) -> Self {
        Self(vec![Arc::new(move |commands| {
            commands.trigger(event.clone());
        })])
    }
}

impl BoxedEvent {
    /// Returns a `BoxedEvent` that changes a Bevy state when it is triggered.
    pub fn set_state(state: impl bevy::state::state::FreelyMutableState) -> Self {
        Self(vec![Arc::new(move |commands| {
            commands.set_state(state.clone());
        })])
    }

    /// Appends `next`, which is then triggered after the events that `self` already holds.
    pub fn then(mut self, next: impl Into<Self>) -> Self {
        self.0.extend(next.into().0);
        self
    }

    pub fn trigger(&self, commands: &mut Commands) {
        for trigger in &self.0 {
            trigger(commands);
        }
    }
}
