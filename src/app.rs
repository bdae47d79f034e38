//! The game as every front end shares it.

use bevy::prelude::*;

use crate::{control, screens, session, sim, storage};

/// Adds all but the looks and sounds. `MinimalPlugins`, `StatesPlugin` and `InputPlugin` are enough for it.
pub fn add_game(app: &mut App, store: Box<dyn storage::Store>) {
    storage::plugin(app, store);
    app.add_plugins((
        sim::state_plugin,
        sim::plugin,
        session::plugin,
        control::plugin,
        screens::plugin,
    ));
}
