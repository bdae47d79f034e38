//! On the web, downloads the fonts for the game's Chinese text once that language is in use.
//!
//! The web version embeds only Latin fonts. The game does not wait for the download, because the
//! browser draws the Chinese text until the fonts arrive.

use bevy::prelude::*;

use super::assets::Fonts;
use crate::{game::GameState, settings::Settings, text::Language};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            download_if_needed.run_if(not(resource_exists::<ChineseFonts>)),
            switch_fonts_once_loaded.run_if(resource_exists::<ChineseFonts>),
        )
            .run_if(not(in_state(GameState::Loading))),
    );
}

#[derive(Resource, Deref)]
struct ChineseFonts(Fonts);

fn download_if_needed(mut commands: Commands, server: Res<AssetServer>, settings: Res<Settings>) {
    if settings.language() == Language::Chinese {
        commands.insert_resource(ChineseFonts(Fonts {
            regular: server.load("regular-ui.otf"),
            bold: server.load("bold-ui.otf"),
        }));
    }
}

fn switch_fonts_once_loaded(
    server: Res<AssetServer>,
    chinese: Res<ChineseFonts>,
    mut fonts: ResMut<Fonts>,
) {
    if server.is_loaded(&chinese.regular) && server.is_loaded(&chinese.bold) {
        fonts.set_if_neq(chinese.0.clone());
    }
}
