//! The app's states, and the order of a frame.

use bevy::prelude::*;

/// What the app is doing. Which menu is open is a state of its own.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameState {
    #[default]
    Loading,
    Menu,
    Playing,
    Paused,
    Over,
    /// A replay is open in the viewer.
    Watching,
}

/// The steps of `Update`. A key read at the start is on screen by the end.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FrameSet {
    ReadDevices,
    /// Sends each press to the game, the viewer or a menu.
    Route,
    Simulate,
    Menus,
    SyncSprites,
    Hud,
    Effects,
}

pub fn plugin(app: &mut App) {
    use FrameSet::*;
    app.init_state::<GameState>().configure_sets(
        Update,
        (
            ReadDevices,
            Route,
            Simulate,
            Menus,
            SyncSprites,
            Hud,
            Effects,
        )
            .chain(),
    );
}
