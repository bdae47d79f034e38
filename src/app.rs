//! The list of plugins that make up the game in every front end.

use bevy::prelude::*;

use crate::{
    awake, backup, coach, game, hud, input, launch, learn, menus, notices, online, players,
    records, screens, settings, sim, storage,
};

/// Adds the whole game to an app, except for graphics and sound. The app needs only `MinimalPlugins`, `StatesPlugin`
/// and `InputPlugin`.
pub fn add_game(app: &mut App, store: Box<dyn storage::Store>) {
    storage::plugin(app, store);
    app.add_plugins((
        awake::plugin,
        notices::plugin,
        sim::plugin,
        settings::plugin,
        records::plugin,
        players::plugin,
        game::plugin,
        input::plugin,
        hud::plugin,
        menus::plugin,
    ));
    app.add_plugins((
        coach::plugin,
        online::plugin,
        learn::plugin,
        backup::plugin,
        screens::plugin,
        launch::plugin,
    ));
}
