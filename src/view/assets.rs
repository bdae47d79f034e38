//! The pictures and fonts. They are built into the program, so it runs from any folder.

use std::path::{Path, PathBuf};

use bevy::{
    asset::{UntypedAssetLoadFailedEvent, io::embedded::EmbeddedAssetRegistry},
    prelude::*,
    text::FontCx,
};
use bevy_asset_loader::prelude::*;

use crate::game::GameState;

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
    app.init_state::<Loading>()
        .add_loading_state(
            LoadingState::new(Loading::Underway)
                .continue_to_state(Loading::Done)
                .on_failure_continue_to_state(Loading::Failed)
                .load_collection::<Fonts>()
                .load_collection::<Textures>(),
        )
        .add_systems(Update, report_failures.run_if(in_state(GameState::Loading)))
        .add_systems(
            Update,
            open_title.run_if(in_state(Loading::Done).and_then(in_state(GameState::Loading))),
        );
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Loading {
    #[default]
    Underway,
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
    /// One grey tile for each skin, side by side.
    #[asset(path = "embedded://images/blocks.png")]
    pub(super) blocks: Handle<Image>,
    /// One mark for each piece, side by side.
    #[asset(path = "embedded://images/patterns.png")]
    pub(super) patterns: Handle<Image>,
    #[cfg(not(target_arch = "wasm32"))]
    #[asset(path = "embedded://images/icon-192.png")]
    pub icon: Handle<Image>,
}

/// The game cannot start, because of the asset at this path.
#[derive(Event)]
pub struct BrokenAsset(pub String);

fn report_failures(
    mut commands: Commands,
    mut failures: MessageReader<UntypedAssetLoadFailedEvent>,
) {
    for failure in failures.read() {
        // The game can start without a font that a page fetches.
        if failure.path.source().as_str() == Some("embedded") {
            commands.trigger(BrokenAsset(failure.path.path().display().to_string()));
        }
    }
}

fn open_title(
    mut commands: Commands,
    fonts: Res<Assets<Font>>,
    mut context: ResMut<FontCx>,
    mut state: ResMut<NextState<GameState>>,
) {
    // Bevy loads any bytes as a font, and then draws no text.
    let is_broken = |(_, font): (_, &Font)| {
        let families = context.collection.register_fonts(font.data.clone(), None);
        families.is_empty()
    };
    if fonts.iter().any(is_broken) {
        commands.trigger(BrokenAsset("fonts".into()));
    } else {
        state.set(GameState::Menu);
    }
}
