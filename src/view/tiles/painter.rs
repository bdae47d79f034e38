//! Paints a sheet of tiles, pixel by pixel.
//!
//! Each skin is a grey image of one block. Middle grey becomes the piece's colour, lighter greys
//! become highlights, and darker greys become shadows. The "connected" skin has no image, because
//! its shading depends on a block's neighbours and is computed instead.

use bevy::{color::Mix, prelude::*};

use super::{TILES_PER_ROW, Tile, TileSheet};
use crate::{
    hud::Cell,
    rules::Block,
    settings::Skin,
    view::{theme::BlockStyle, widgets::image_from_pixels},
};

/// Each painted pixel is the average of a square of samples from the source image, which smooths
/// the edges. This is the number of samples along one side of that square.
const SAMPLES_PER_SIDE: u32 = 3;
pub const GRID_LINE_COLOR: Srgba = Srgba::new(0.6, 0.68, 0.85, 0.035);
const MIDDLE_GREY: f32 = 0.5;

/// One pixel of a block before the piece's colour is applied. Both values are from 0 to 1.
#[derive(Clone, Copy)]
struct Shade {
    grey: f32,
    alpha: f32,
}

pub(super) struct SheetPainter<'a> {
    pub blocks: &'a Image,
    pub patterns: &'a Image,
    pub style: BlockStyle,
    pub sheet: &'a TileSheet,
}

impl SheetPainter<'_> {
    pub fn paint(&self) -> Image {
        let tile_size = self.sheet.tile_size;
        let tiles = self.sheet.tiles();
        let rows = (tiles.len() as u32).div_ceil(TILES_PER_ROW);
        let size = UVec2::new(TILES_PER_ROW, rows) * tile_size;
        let mut pixels = vec![[0; 4]; size.element_product() as usize];
        for y in 0..tile_size {
            for x in 0..tile_size {
                // The skin's shading at this pixel is the same for every block image in the texture, so it is sampled
                // only once.
                let pixel = UVec2::new(x, y);
                let skin_shade = self.skin_shade(pixel);
                for &tile in &tiles {
                    let position = self.sheet.corner_of(tile) + pixel;
                    let color = self.tile_color(tile, pixel, skin_shade);
                    pixels[(position.y * size.x + position.x) as usize] = color.to_u8_array();
                }
            }
        }
        image_from_pixels(size, pixels)
    }

    /// Returns the width of a block in pixels. A block is slightly smaller than the square image (the tile) that holds
    /// it. This leaves a thin gap along the tile's right and bottom edges.
    fn block_size(&self) -> u32 {
        self.sheet.tile_size - self.sheet.gap()
    }

    /// Returns whether a pixel is in the thin gap along the right and bottom edges of a cell's image.
    fn is_in_gap(&self, pixel: UVec2) -> bool {
        pixel.max_element() >= self.block_size()
    }

    /// Samples the block image of the chosen skin at one pixel. Returns `None` for the "connected" skin, which has no
    /// image.
    fn skin_shade(&self, pixel: UVec2) -> Option<Shade> {
        if self.style.skin == Skin::Connected {
            return None;
        }
        Some(self.sample(self.blocks, self.style.skin as u32, pixel))
    }

    /// Returns the colour of one pixel in the image of a cell.
    fn tile_color(&self, tile: Tile, pixel: UVec2, skin_shade: Option<Shade>) -> Srgba {
        let is_in_gap = self.is_in_gap(pixel);
        let block_color = |block| match skin_shade {
            Some(_) if is_in_gap => Srgba::NONE,
            Some(shade) => self.shaded_color(block, pixel, shade),
            None => self.shaded_color(block, pixel, self.connected_shade(tile.joins, pixel)),
        };
        match tile.cell {
            Cell::Active(piece) => block_color(Block::Piece(piece)),
            Cell::Locked(block) => block_color(block),
            Cell::Empty if is_in_gap => GRID_LINE_COLOR,
            Cell::Marked if !is_in_gap => {
                let thickness = self.sheet.tile_size / 9;
                self.outline_color(pixel, Color::WHITE.with_alpha(0.08), thickness)
            }
            Cell::Planned(block) if !is_in_gap => {
                self.style.color(block).to_srgba().with_alpha(0.16)
            }
            Cell::Ghost(piece) if !is_in_gap => {
                let thickness = self.sheet.tile_size / 13;
                let fill = self.style.color(Block::Piece(piece)).with_alpha(0.04);
                self.outline_color(pixel, fill, thickness)
            }
            _ => Srgba::NONE,
        }
    }

    /// Returns the colour of one pixel of an outlined square. The inside has the colour `fill`, and
    /// the outline, `thickness` pixels wide, is the same colour but nearly opaque.
    fn outline_color(&self, pixel: UVec2, fill: Color, thickness: u32) -> Srgba {
        let distance_to_top_or_left = pixel.min_element();
        let distance_to_bottom_or_right = self.block_size() - 1 - pixel.max_element();
        if distance_to_top_or_left.min(distance_to_bottom_or_right) < thickness.max(1) {
            fill.to_srgba().with_alpha(0.9)
        } else {
            fill.to_srgba()
        }
    }

    /// Computes one pixel of a block in the "connected" skin. The block has a light or dark edge
    /// only on the sides where it is not joined to a neighbour.
    fn connected_shade(&self, joins: u32, pixel: UVec2) -> Shade {
        let IVec2 { x, y } = pixel.as_ivec2();
        let last_pixel = self.block_size() as i32 - 1;
        let edge_thickness = (last_pixel / 10).max(1);
        // Each pair is the pixel's distance from one edge, and that edge's grey. The order is left,
        // right, top and bottom, which matches the bits of `joins`.
        let edges = [
            (x, 0.66),
            (last_pixel - x, 0.36),
            (y, 0.74),
            (last_pixel - y, 0.3),
        ];
        let nearest_open_edge = edges
            .into_iter()
            .enumerate()
            .filter(|&(bit, _)| joins & (1 << bit) == 0)
            .map(|(_, edge)| edge)
            .min_by_key(|&(distance, _)| distance);
        match nearest_open_edge {
            // A negative distance means that the pixel is outside the block, in the gap.
            Some((distance, _)) if distance < 0 => Shade {
                grey: 0.0,
                alpha: 0.0,
            },
            Some((distance, grey)) if distance < edge_thickness => Shade { grey, alpha: 1.0 },
            _ => Shade {
                grey: MIDDLE_GREY,
                alpha: 1.0,
            },
        }
    }

    /// Returns a block's colour at one pixel, lightened or darkened by `shade`. If patterns are on,
    /// the piece's symbol is drawn on top in a darker colour.
    fn shaded_color(&self, block: Block, pixel: UVec2, shade: Shade) -> Srgba {
        let white_or_black = if shade.grey > MIDDLE_GREY {
            Srgba::WHITE
        } else {
            Srgba::BLACK
        };
        let shading_strength = (shade.grey - MIDDLE_GREY).abs() * 2.0;
        let base_color = self.style.color(block).to_srgba();
        let shaded = base_color.mix(&white_or_black, shading_strength);
        let symbol_alpha = match block {
            Block::Piece(piece) if self.style.has_patterns && !self.is_in_gap(pixel) => {
                self.sample(self.patterns, piece as u32, pixel).alpha
            }
            _ => 0.0,
        };
        shaded
            .mix(&Srgba::BLACK, symbol_alpha * 0.7)
            .with_alpha(shade.alpha)
    }

    /// Scales a source image to the block's size, and returns the average shade under one pixel.
    ///
    /// `strip` is a row of square images, and `image_index` chooses one of them.
    fn sample(&self, strip: &Image, image_index: u32, pixel: UVec2) -> Shade {
        let source_size = strip.height();
        let samples_across = self.block_size() * SAMPLES_PER_SIDE;
        let sample_count = SAMPLES_PER_SIDE * SAMPLES_PER_SIDE;
        let bytes = strip.data.as_deref().unwrap_or_default();
        let mut weighted_grey_sum = 0.0;
        let mut alpha_sum = 0.0;
        for index in 0..sample_count {
            let within_pixel = UVec2::new(index % SAMPLES_PER_SIDE, index / SAMPLES_PER_SIDE);
            let sample = pixel * SAMPLES_PER_SIDE + within_pixel;
            // This finds the source image's pixel under the sample's centre. It computes `(sample + 0.5) /
            // samples_across * source_size` with integers only.
            let source = (sample * 2 + 1) * source_size / (samples_across * 2);
            let offset =
                (source.y * strip.width() + image_index * source_size + source.x) as usize * 4;
            if let Some(&[grey, _, _, alpha]) = bytes.get(offset..offset + 4) {
                // Each grey is weighted by its opacity, so transparent samples do not affect the
                // average grey.
                weighted_grey_sum += f32::from(grey) / 255.0 * f32::from(alpha) / 255.0;
                alpha_sum += f32::from(alpha) / 255.0;
            }
        }
        Shade {
            grey: weighted_grey_sum / f32::max(alpha_sum, f32::EPSILON),
            alpha: alpha_sum / sample_count as f32,
        }
    }
}
