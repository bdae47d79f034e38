//! Provides the images and fonts. They are embedded in the program, so it runs from any folder.

use bevy::{
    asset::RenderAssetUsages,
    image::{CompressedImageFormats, ImageSampler, ImageType},
    prelude::*,
};

use crate::game::GameState;

pub(super) fn plugin(app: &mut App) {
    // Nothing has to be waited for, so the title opens in the first frame.
    let open_title = |mut state: ResMut<NextState<GameState>>| state.set(GameState::Menu);
    app.init_resource::<Fonts>()
        .init_resource::<Textures>()
        .add_systems(Update, open_title.run_if(in_state(GameState::Loading)));
}

#[derive(Resource, Clone, PartialEq)]
pub(super) struct Fonts {
    pub regular: Handle<Font>,
    pub bold: Handle<Font>,
}

impl FromWorld for Fonts {
    fn from_world(world: &mut World) -> Self {
        // The page starts with small Latin fonts, and `chinese_fonts.rs` fetches the others if they are needed.
        #[cfg(target_arch = "wasm32")]
        let files: [&[u8]; 2] = [
            include_bytes!("../../assets/fonts/regular-latin.otf"),
            include_bytes!("../../assets/fonts/bold-latin.otf"),
        ];
        #[cfg(not(target_arch = "wasm32"))]
        let files: [&[u8]; 2] = [
            include_bytes!("../../assets/fonts/regular.otf"),
            include_bytes!("../../assets/fonts/bold.otf"),
        ];
        let [regular, bold] = files.map(|file| world.add_asset(Font::from_bytes(file.to_vec())));
        Self { regular, bold }
    }
}

#[derive(Resource)]
pub(super) struct Textures {
    /// A row of grey block images, one for each skin. They are tinted with the piece's colour.
    pub blocks: Image,
    /// A row of symbols, one for each piece. They let players tell blocks apart without colour.
    pub patterns: Image,
}

impl Default for Textures {
    fn default() -> Self {
        Self {
            blocks: decode_png(include_bytes!("../../assets/images/blocks.png")),
            patterns: decode_png(include_bytes!("../../assets/images/patterns.png")),
        }
    }
}

/// Decodes one of the game's own pictures.
pub fn decode_png(file: &[u8]) -> Image {
    let is_srgb = true;
    Image::from_buffer(
        file,
        ImageType::Extension("png"),
        CompressedImageFormats::NONE,
        is_srgb,
        ImageSampler::Default,
        RenderAssetUsages::default(),
    )
    .expect("the game's pictures are valid")
}
