//! Loads the images and fonts. They are embedded in the program, so it runs from any folder.

use std::path::{Path, PathBuf};

use bevy::{
    asset::{UntypedAssetLoadFailedEvent, io::embedded::EmbeddedAssetRegistry},
    prelude::*,
    text::FontCx,
};
use bevy_asset_loader::prelude::*;

use crate::game::GameState;

/// Expands to a pair of an asset path and the bytes of a file in `assets/`. By default the file's path is the asset
/// path. Write `"path" from "file"` to embed a different file.
macro_rules! embedded {
    ($path:literal) => {
        embedded!($path from $path)
    };
    ($path:literal from $file:literal) => {
        ($path, include_bytes!(concat!("../../assets/", $file)).as_slice())
    };
}

pub(super) fn plugin(app: &mut App) {
    let registry = app.world().resource::<EmbeddedAssetRegistry>();
    for (path, bytes) in [
        #[cfg(not(target_arch = "wasm32"))]
        embedded!("fonts/regular.otf"),
        #[cfg(target_arch = "wasm32")]
        embedded!("fonts/regular.otf" from "fonts/regular-latin.otf"),
        #[cfg(not(target_arch = "wasm32"))]
        embedded!("fonts/bold.otf"),
        #[cfg(target_arch = "wasm32")]
        embedded!("fonts/bold.otf" from "fonts/bold-latin.otf"),
        embedded!("images/blocks.png"),
        embedded!("images/patterns.png"),
        #[cfg(not(target_arch = "wasm32"))]
        embedded!("images/icon-192.png"),
    ] {
        registry.insert_asset(PathBuf::new(), Path::new(path), bytes);
    }
    let has_just_loaded = in_state(AssetLoading::Done).and_then(in_state(GameState::Loading));
    app.init_state::<AssetLoading>()
        .add_loading_state(
            LoadingState::new(AssetLoading::InProgress)
                .continue_to_state(AssetLoading::Done)
                .on_failure_continue_to_state(AssetLoading::Failed)
                .load_collection::<Fonts>()
                .load_collection::<Textures>(),
        )
        .add_systems(Update, report_failures.run_if(in_state(GameState::Loading)))
        .add_systems(Update, check_fonts_and_open_title.run_if(has_just_loaded));
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum AssetLoading {
    #[default]
    InProgress,
    Done,
    Failed,
}

#[derive(AssetCollection, Resource, Clone, Default, PartialEq)]
pub(super) struct Fonts {
    #[asset(path = "embedded://fonts/regular.otf")]
    pub regular: Handle<Font>,
    #[asset(path = "embedded://fonts/bold.otf")]
    pub bold: Handle<Font>,
}

#[derive(AssetCollection, Resource)]
pub struct Textures {
    /// A row of grey block images, one for each skin. They are tinted with the piece's colour.
    #[asset(path = "embedded://images/blocks.png")]
    pub(super) blocks: Handle<Image>,
    /// A row of symbols, one for each piece. They let players tell blocks apart without colour.
    #[asset(path = "embedded://images/patterns.png")]
    pub(super) patterns: Handle<Image>,
    #[cfg(not(target_arch = "wasm32"))]
    #[asset(path = "embedded://images/icon-192.png")]
    pub icon: Handle<Image>,
}

/// Reports that the game cannot start because an asset failed to load. It holds the asset's path.
#[derive(Event)]
pub struct BrokenAsset(pub String);

fn report_failures(
    mut commands: Commands,
    mut failures: MessageReader<UntypedAssetLoadFailedEvent>,
) {
    for failure in failures.read() {
        // Only embedded assets are essential. The game can start without the extra fonts that the
        // web version downloads.
        if failure.path.source().as_str() == Some("embedded") {
            commands.trigger(BrokenAsset(failure.path.path().display().to_string()));
        }
    }
}

/// Opens the title screen, or triggers [`BrokenAsset`] if a font is unusable.
fn check_fonts_and_open_title(
    mut commands: Commands,
    fonts: Res<Assets<Font>>,
    mut context: ResMut<FontCx>,
    mut state: ResMut<NextState<GameState>>,
) {
    // Bevy loads a damaged font file without an error, and then draws no text. Registering the font
    // reveals the damage, because a damaged file contains no font families.
    for (_, font) in fonts.iter() {
        let families = context.collection.register_fonts(font.data.clone(), None);
        if families.is_empty() {
            commands.trigger(BrokenAsset("fonts".into()));
            return;
        }
    }
    state.set(GameState::Menu);
}
