//! Saves a screenshot of each screen into the folder `$MINOFALL_TOUR`, so that someone can check how the screens look.

use std::{path::PathBuf, time::Duration};

use bevy::{
    camera::RenderTarget,
    prelude::*,
    render::{
        render_resource::TextureFormat,
        view::screenshot::{Screenshot, save_to_disk},
    },
};

use crate::harness::TestGame;

/// The folder that the screenshots are saved in.
pub struct ScreenshotFolder(PathBuf);

impl ScreenshotFolder {
    /// Creates the folder that `MINOFALL_TOUR` names, or returns `None` if the variable is not set. Screenshots are
    /// optional because they need a GPU adapter.
    pub fn from_environment() -> Option<Self> {
        let folder = PathBuf::from(std::env::var_os("MINOFALL_TOUR")?);
        std::fs::create_dir_all(&folder).unwrap();
        Some(Self(folder))
    }

    /// Draws the current screen into an image, and saves the image as `name.png`.
    pub fn screenshot(&self, game: &mut TestGame, size: UVec2, name: &str) {
        let world = game.world();
        let image = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        let image = world.add_asset(image);
        let mut cameras = world.query_filtered::<Entity, With<Camera>>();
        let camera = cameras.single(world).unwrap();
        let render_to_image = (RenderTarget::Image(image.clone().into()), IsDefaultUiCamera);
        world.entity_mut(camera).insert(render_to_image);
        game.frame(Duration::ZERO);
        let mut shot = game.world().spawn(Screenshot::image(image));
        let path = self.0.join(format!("{name}.png"));
        let shot = shot.observe(save_to_disk(path)).id();
        // Bevy despawns the screenshot's entity once the image has been captured.
        while game.world().get_entity(shot).is_ok() {
            game.frame(Duration::ZERO);
        }
        let mut camera = game.world().entity_mut(camera);
        camera.insert(RenderTarget::default());
    }
}
