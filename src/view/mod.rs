//! Draws the game in a window or on a web page, and plays its sounds.
//!
//! The view only reads a game. It never changes one, and the simulation never waits for an
//! animation. Lengths come in three units, which [`camera::Screen`] explains.

mod assets;
mod audio;
mod backdrop;
#[cfg(target_arch = "wasm32")]
mod browser_text;
mod camera;
#[cfg(target_arch = "wasm32")]
mod chinese_fonts;
mod effects;
mod engine;
mod field;
mod hud;
mod menu;
mod painting;
mod quick_taps;
mod render;
mod stage;
#[cfg(not(target_arch = "wasm32"))]
mod system_fonts;
mod theme;
mod tiles;
mod touch;
mod widgets;

use bevy::prelude::*;

use crate::game::{FrameSet, GameState};

#[cfg(not(target_arch = "wasm32"))]
pub use assets::decode_png;
pub use engine::EnginePlugins;
#[cfg(not(target_arch = "wasm32"))]
pub use render::{DisplayWait, RenderSet};
pub use render::{DrawList, GraphicsFailed, Painter, ShouldDraw, draw_to_window};
pub use stage::Stage;

pub fn plugin(app: &mut App) {
    let drawing = (FrameSet::SyncSprites, FrameSet::Hud, FrameSet::Effects);
    app.configure_sets(Update, drawing.run_if(not(in_state(GameState::Loading))))
        .configure_sets(
            Update,
            (
                SpriteSet::Theme,
                SpriteSet::Stage,
                SpriteSet::Spawn,
                SpriteSet::Sync,
            )
                .chain()
                .in_set(FrameSet::SyncSprites),
        )
        .add_plugins((
            assets::plugin,
            theme::plugin,
            camera::plugin,
            stage::plugin,
            tiles::plugin,
            backdrop::plugin,
            painting::plugin,
            field::plugin,
            hud::plugin,
            menu::plugin,
            quick_taps::plugin,
            touch::plugin,
            effects::plugin,
            audio::plugin,
            render::plugin,
        ));
    #[cfg(target_arch = "wasm32")]
    app.add_plugins((browser_text::plugin, chinese_fonts::plugin));
    #[cfg(not(target_arch = "wasm32"))]
    app.add_plugins(system_fonts::plugin);
}

/// The steps of [`FrameSet::SyncSprites`], in order. The order matters, because a step may replace resources or sprites
/// that the next step uses.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum SpriteSet {
    /// Updates the theme from the settings.
    Theme,
    /// Measures the window and lays the game out in it.
    Stage,
    /// Spawns the sprites again if the theme or the layout has changed.
    Spawn,
    /// Updates the existing sprites to match the game.
    Sync,
}
