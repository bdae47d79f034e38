//! A page starts with Latin fonts, and fetches those with the game's Chinese when that language is in use.
//!
//! Nothing waits for them, since the browser draws the Chinese until they arrive.

use bevy::prelude::*;

use super::assets::Fonts;
use crate::{game::GameState, settings::Settings, text::Language};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            fetch.run_if(not(resource_exists::<ChineseFonts>)),
            use_once_loaded.run_if(resource_exists::<ChineseFonts>),
        )
            .run_if(not(in_state(GameState::Loading))),
    );
}

#[derive(Resource, Deref)]
struct ChineseFonts(Fonts);

fn fetch(mut commands: Commands, server: Res<AssetServer>, settings: Res<Settings>) {
    if settings.language() == Language::Chinese {
        commands.insert_resource(ChineseFonts(Fonts {
            regular: server.load("regular-ui.otf"),
            bold: server.load("bold-ui.otf"),
        }));
    }
}

fn use_once_loaded(server: Res<AssetServer>, chinese: Res<ChineseFonts>, mut fonts: ResMut<Fonts>) {
    if server.is_loaded(&chinese.regular) && server.is_loaded(&chinese.bold) {
        fonts.set_if_neq(chinese.0.clone());
    }
}
