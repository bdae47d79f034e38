//! Saves a picture of each screen into `$MINOFALL_TOUR`, for what only eyes can check.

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

pub struct Album(PathBuf);

impl Album {
    /// Pictures need a GPU adapter, so they are not taken unasked.
    pub fn if_asked_for() -> Option<Self> {
        let folder = PathBuf::from(std::env::var_os("MINOFALL_TOUR")?);
        std::fs::create_dir_all(&folder).unwrap();
        Some(Self(folder))
    }

    pub fn photograph(&self, game: &mut TestGame, size: UVec2, name: &str) {
        let world = game.world();
        let film = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        let film = world.add_asset(film);
        let mut cameras = world.query_filtered::<Entity, With<Camera>>();
        let camera = cameras.single(world).unwrap();
        let on_film = (RenderTarget::Image(film.clone().into()), IsDefaultUiCamera);
        world.entity_mut(camera).insert(on_film);
        game.frame(Duration::ZERO);
        let mut shot = game.world().spawn(Screenshot::image(film));
        let path = self.0.join(format!("{name}.png"));
        let shot = shot.observe(save_to_disk(path)).id();
        while game.world().get_entity(shot).is_ok() {
            game.frame(Duration::ZERO);
        }
        let mut camera = game.world().entity_mut(camera);
        camera.insert(RenderTarget::default());
    }
}
