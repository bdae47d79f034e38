//! Provides the textures of blocks, painted at exactly the size that they are drawn at so that
//! every cell is sharp.
//!
//! A [`Tile`] is the image of one cell, and a [`TileSheet`] is a texture with every tile at one
//! size. The [`Tiles`] system parameter paints sheets when they are needed, and caches them.

mod painter;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    SpriteSet,
    assets::Textures,
    camera::Screen,
    theme::{BlockStyle, Theme},
    widgets::image_from_pixels,
};
use crate::{
    hud::Cell,
    rules::{Block, Piece, Placement, Shapes},
    settings::Skin,
};
use painter::SheetPainter;

pub use painter::GRID_LINE_COLOR;

const TILES_PER_ROW: u32 = 12;
/// The largest width of a tile (the image of one cell), in physical pixels. A texture of 12 by 12 such tiles still fits
/// into 2048 by 2048 pixels, the size that every WebGL2 device supports.
const MAX_TILE_SIZE: u32 = 168;
/// The number of ways in which a block can be joined to its four neighbours.
const JOIN_COMBINATIONS: u32 = 16;

/// The images of cells (tiles) are stored together in one texture. Each constant is the index of the first tile of one
/// kind. Some kinds, such as ghosts, have a tile for each piece, in the order of `Piece`.
mod tile_index {
    pub const GHOSTS: u32 = 0;
    pub const MARKED: u32 = 7;
    pub const EMPTY: u32 = 8;
    pub const PLANNED_PIECES: u32 = 9;
    pub const PLANNED_GARBAGE: u32 = 16;
    pub const BLOCKS: u32 = 17;
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SheetCache>()
        .add_systems(Update, clear_stale_sheets.in_set(SpriteSet::Stage));
}

/// Identifies the image to draw for one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub cell: Cell,
    /// One bit for each side on which the block touches a block of the same kind. The "connected"
    /// skin draws no edge on those sides, so that the blocks merge into one shape.
    joins: u32,
}

impl From<Cell> for Tile {
    fn from(cell: Cell) -> Self {
        Self { cell, joins: 0 }
    }
}

impl Tile {
    /// The offsets to the left, right, upper and lower neighbour, in the order of the bits in
    /// `joins`.
    const NEIGHBOURS: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, 1), (0, -1)];

    /// Returns the image to draw for position (x, y) of a grid, where y counts up from the bottom row. `cell_at`
    /// returns the contents of any position in that grid.
    pub fn at(x: i32, y: i32, cell_at: impl Fn(i32, i32) -> Cell) -> Self {
        let cell = cell_at(x, y);
        let mut joins = 0;
        if matches!(cell, Cell::Active(_) | Cell::Locked(_)) {
            for (bit, (dx, dy)) in Self::NEIGHBOURS.into_iter().enumerate() {
                if cell_at(x + dx, y + dy) == cell {
                    joins |= 1 << bit;
                }
            }
        }
        Self { cell, joins }
    }

    /// Returns the image for the cell at (x, y) of `shape`. The piece is drawn alone, as in the queue, so the cell can
    /// only be joined to the piece's other cells.
    pub fn of_piece(shape: Placement, cell: Cell, (x, y): (i32, i32)) -> Self {
        Self::at(x, y, |x, y| {
            if shape.cells().contains(&(x, y)) {
                cell
            } else {
                Cell::Empty
            }
        })
    }
}

/// A texture that contains every possible image of a cell (a tile), all at one size.
#[derive(Clone)]
pub struct TileSheet {
    image: Handle<Image>,
    /// The width and height of one cell's image, in physical pixels.
    tile_size: u32,
    /// The number of images for each colour of block. In the "connected" skin a block merges with its neighbours, so it
    /// needs one image for each combination of joined sides. Every other skin needs a single image.
    tiles_per_block: u32,
}

impl TileSheet {
    /// Returns the width of the gap at the right and the bottom of a block, in the sheet's pixels.
    fn gap(&self) -> u32 {
        (self.tile_size / 28).max(1)
    }

    /// Returns the share of a cell's width that the gap between two blocks takes.
    pub fn gap_share(&self) -> f32 {
        self.gap() as f32 / self.tile_size as f32
    }

    /// Returns the position in this texture of the top left pixel of `tile`, the image of one cell.
    fn corner_of(&self, tile: Tile) -> UVec2 {
        let block_index = |color_index: u32| {
            let variant = tile.joins % self.tiles_per_block;
            tile_index::BLOCKS + color_index * self.tiles_per_block + variant
        };
        let index = match tile.cell {
            Cell::Ghost(piece) => tile_index::GHOSTS + piece as u32,
            Cell::Marked => tile_index::MARKED,
            Cell::Empty => tile_index::EMPTY,
            Cell::Planned(Block::Piece(piece)) => tile_index::PLANNED_PIECES + piece as u32,
            Cell::Planned(Block::Garbage) => tile_index::PLANNED_GARBAGE,
            Cell::Active(piece) | Cell::Locked(Block::Piece(piece)) => block_index(piece as u32),
            Cell::Locked(Block::Garbage) => block_index(Piece::ALL.len() as u32),
        };
        UVec2::new(index % TILES_PER_ROW, index / TILES_PER_ROW) * self.tile_size
    }

    /// Lists every cell image that this texture contains.
    fn tiles(&self) -> Vec<Tile> {
        let mut tiles = vec![
            Tile::from(Cell::Marked),
            Tile::from(Cell::Empty),
            Tile::from(Cell::Planned(Block::Garbage)),
        ];
        let block_variants =
            |cell| (0..self.tiles_per_block).map(move |joins| Tile { cell, joins });
        for piece in Piece::ALL {
            tiles.push(Cell::Ghost(piece).into());
            tiles.push(Cell::Planned(Block::Piece(piece)).into());
            tiles.extend(block_variants(Cell::Active(piece)));
        }
        tiles.extend(block_variants(Cell::Locked(Block::Garbage)));
        tiles
    }

    /// Returns the area of this texture that holds `tile`, the image of one cell.
    pub fn rect(&self, tile: impl Into<Tile>) -> Rect {
        let corner = self.corner_of(tile.into());
        URect::from_corners(corner, corner + self.tile_size).as_rect()
    }

    pub fn sprite(&self, tile: impl Into<Tile>, size: f32) -> Sprite {
        Sprite {
            image: self.image.clone(),
            rect: Some(self.rect(tile)),
            custom_size: Some(Vec2::splat(size)),
            ..default()
        }
    }

    pub fn image_node(&self, cell: Cell) -> ImageNode {
        ImageNode::new(self.image.clone()).with_rect(self.rect(cell))
    }
}

/// Caches the textures of cell images that have been painted so far. There is one texture for each cell size.
#[derive(Resource, Default)]
struct SheetCache {
    /// The block style in which the cached textures were painted.
    style: Option<BlockStyle>,
    sheets: Vec<TileSheet>,
}

fn clear_stale_sheets(theme: Res<Theme>, screen: Res<Screen>, mut cache: ResMut<SheetCache>) {
    if cache.style != Some(theme.blocks) || screen.is_changed() {
        cache.style = Some(theme.blocks);
        cache.sheets.clear();
    }
}

/// Chooses how [`Tiles::grid_image`] draws the cells that have no block.
#[derive(Clone, Copy, PartialEq)]
pub enum EmptyCells {
    GridLines,
    Transparent,
}

/// Gives a system the textures and images of blocks, at any size, in the player's chosen style.
#[derive(SystemParam)]
pub struct Tiles<'w> {
    cache: ResMut<'w, SheetCache>,
    pub images: ResMut<'w, Assets<Image>>,
    textures: Res<'w, Textures>,
    theme: Res<'w, Theme>,
    screen: Res<'w, Screen>,
}

impl Tiles<'_> {
    /// Returns the sheet for cells that are `cell_size` logical pixels wide. The sheet is painted
    /// first if it is not in the cache.
    pub fn sheet(&mut self, cell_size: f32) -> TileSheet {
        let physical_size = (cell_size * self.screen.density).round() as u32;
        let tile_size = physical_size.clamp(2, MAX_TILE_SIZE);
        if let Some(sheet) = self
            .cache
            .sheets
            .iter()
            .find(|sheet| sheet.tile_size == tile_size)
        {
            return sheet.clone();
        }
        let style = self.theme.blocks;
        let tiles_per_block = if style.skin == Skin::Connected {
            JOIN_COMBINATIONS
        } else {
            1
        };
        let mut sheet = TileSheet {
            image: default(),
            tile_size,
            tiles_per_block,
        };
        let painter = SheetPainter {
            blocks: &self.textures.blocks,
            patterns: &self.textures.patterns,
            style,
            sheet: &sheet,
        };
        let image = painter.paint();
        sheet.image = self.images.add(image);
        self.cache.sheets.push(sheet.clone());
        sheet
    }

    /// Rounds a cell size in UI pixels down, so that the cell covers whole physical pixels.
    pub fn snap_cell_size(&self, cell_size: f32) -> f32 {
        self.screen.snap_down(cell_size * self.screen.ui_scale) / self.screen.ui_scale
    }

    /// Draws a grid of cells into a single image, and returns the UI node that shows that image.
    ///
    /// `grid_size` is the number of columns and rows, and `cell_size` is in UI pixels. `cell_at`
    /// returns the contents of each position, where y counts up from the bottom row.
    pub fn grid_image(
        &mut self,
        grid_size: IVec2,
        cell_size: f32,
        empty_cells: EmptyCells,
        cell_at: impl Fn(i32, i32) -> Cell,
    ) -> (ImageNode, Node) {
        let cell_size = self.snap_cell_size(cell_size);
        let sheet = self.sheet(cell_size * self.screen.ui_scale);
        let sheet_image = self.images.get(&sheet.image).expect("the sheet is painted");
        let sheet_bytes = sheet_image.data.as_deref().unwrap_or_default();
        let (sheet_pixels, _) = sheet_bytes.as_chunks::<4>();

        let image_size = grid_size.as_uvec2() * sheet.tile_size;
        let mut pixels = vec![[0; 4]; image_size.element_product() as usize];
        let tile_width = sheet.tile_size as usize;
        for y in 0..grid_size.y {
            for x in 0..grid_size.x {
                let tile = Tile::at(x, y, &cell_at);
                if tile.cell == Cell::Empty && empty_cells == EmptyCells::Transparent {
                    continue;
                }
                let source = sheet.corner_of(tile);
                let target = IVec2::new(x, grid_size.y - 1 - y).as_uvec2() * sheet.tile_size;
                for row in 0..sheet.tile_size {
                    let read_from = ((source.y + row) * sheet_image.width() + source.x) as usize;
                    let write_to = ((target.y + row) * image_size.x + target.x) as usize;
                    pixels[write_to..write_to + tile_width]
                        .copy_from_slice(&sheet_pixels[read_from..read_from + tile_width]);
                }
            }
        }
        let image = self.images.add(image_from_pixels(image_size, pixels));
        let node = Node {
            width: px(cell_size * grid_size.x as f32),
            height: px(cell_size * grid_size.y as f32),
            flex_shrink: 0.0,
            ..default()
        };
        (ImageNode::new(image), node)
    }

    /// Returns a UI node that shows one piece in its spawn rotation. `cell_size` is in UI pixels.
    pub fn piece_image(&mut self, piece: Piece, cell_size: f32) -> (ImageNode, Node) {
        let shape = Placement::new(Shapes::Modern, piece, 0, 0);
        let bottom_left = IVec2::from(shape.bottom_left());
        let top_right = IVec2::from(shape.top_right());
        let cell_at = |x, y| {
            if shape
                .cells()
                .contains(&(bottom_left.x + x, bottom_left.y + y))
            {
                Cell::Active(piece)
            } else {
                Cell::Empty
            }
        };
        let grid_size = top_right - bottom_left + 1;
        self.grid_image(grid_size, cell_size, EmptyCells::Transparent, cell_at)
    }
}
