//! Draws the screen into an image, with the game's own renderer and a real GPU adapter.

use std::path::PathBuf;

use bevy::{asset::RenderAssetUsages, prelude::*, tasks::block_on};
use minofall::internals::{DrawList, Painter};

use crate::harness::TestGame;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
const BYTES_PER_PIXEL: u32 = 4;

impl TestGame {
    /// Returns the picture of the latest frame.
    pub fn screenshot(&mut self) -> Image {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = block_on(instance.request_adapter(&default()))
            .expect("a screenshot needs a GPU adapter");
        let mut painter = Painter::new(&adapter, FORMAT).unwrap();
        let list = self.get::<DrawList>();
        let size = wgpu::Extent3d {
            width: list.size.x,
            height: list.size.y,
            ..default()
        };
        let mut image = Image::new_uninit(
            size,
            wgpu::TextureDimension::D2,
            FORMAT,
            RenderAssetUsages::default(),
        );
        image.texture_descriptor.usage |=
            wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let target = painter.device.create_texture(&image.texture_descriptor);
        painter.paint(list, self.get::<Assets<Image>>(), &target);
        image.data = Some(read_pixels(&painter, &target));
        image
    }
}

fn read_pixels(painter: &Painter, texture: &wgpu::Texture) -> Vec<u8> {
    let row_length = texture.width() * BYTES_PER_PIXEL;
    let padded_length = row_length.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = painter.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(padded_length * texture.height()),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let destination = wgpu::TexelCopyBufferInfo {
        buffer: &buffer,
        layout: wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(padded_length),
            ..default()
        },
    };
    let mut encoder = painter.device.create_command_encoder(&default());
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    painter.queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
    painter
        .device
        .poll(wgpu::PollType::wait_indefinitely())
        .unwrap();
    let bytes = buffer.get_mapped_range(..);
    let rows = bytes.chunks(padded_length as usize);
    rows.flat_map(|row| &row[..row_length as usize])
        .copied()
        .collect()
}

/// The folder `$MINOFALL_TOUR`, which gets a screenshot of each screen so that someone can check how the screens look.
pub struct ScreenshotFolder(PathBuf);

impl ScreenshotFolder {
    /// Creates the folder, or returns `None` if the variable is not set.
    pub fn from_environment() -> Option<Self> {
        let folder = PathBuf::from(std::env::var_os("MINOFALL_TOUR")?);
        std::fs::create_dir_all(&folder).unwrap();
        Some(Self(folder))
    }

    /// Saves the current screen as `name.png`.
    pub fn save(&self, game: &mut TestGame, name: &str) {
        let picture = game.screenshot().try_into_dynamic().unwrap();
        picture
            .to_rgb8()
            .save(self.0.join(format!("{name}.png")))
            .unwrap();
    }
}
