//! Holds the list of rectangles, called quads, that make up a frame. All lengths here are in physical pixels.

use std::ops::Range;

use bevy::{
    image::{ImageFilterMode, ImageSampler},
    math::Affine2,
    prelude::*,
};
use bytemuck::{Pod, Zeroable};

/// The value of [`GpuQuad::image_slot`] for a quad of plain colour.
const NO_IMAGE: u32 = u32::MAX;

/// One rectangle to draw.
#[derive(Clone, Copy)]
pub(super) struct Quad {
    /// Places the quad on the screen. Before this transform, the quad's centre is at the screen's top left corner.
    pub transform: Affine2,
    pub size: Vec2,
    /// The quad's colour, or the tint of its image.
    pub color: LinearRgba,
    pub image: Option<ImagePart>,
    pub shape: Shape,
    /// The area of the screen outside which the quad is hidden.
    pub clip: Option<Rect>,
}

/// The part of an image that a quad shows.
#[derive(Clone, Copy)]
pub(super) struct ImagePart {
    id: AssetId<Image>,
    /// The area within the image, in the image's pixels.
    pub area: Rect,
    is_smooth: bool,
}

impl ImagePart {
    /// Selects `area` of an image, or else all of it. Returns `None` if the image is not loaded.
    pub fn new(images: &Assets<Image>, id: AssetId<Image>, area: Option<Rect>) -> Option<Self> {
        let image = images.get(id)?;
        let is_smooth = match &image.sampler {
            ImageSampler::Default => true,
            ImageSampler::Descriptor(sampler) => sampler.mag_filter == ImageFilterMode::Linear,
        };
        Some(Self {
            id,
            area: area.unwrap_or(Rect::from_corners(Vec2::ZERO, image.size_f32())),
            is_smooth,
        })
    }
}

/// Which part of a quad is filled.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Whole,
    InsideBorder(Border),
    Border(Border),
}

/// A border with rounded corners, just inside the edge of a quad.
#[derive(Clone, Copy, Default)]
pub(super) struct Border {
    /// The widths of the left, top, right and bottom sides.
    pub widths: [f32; 4],
    pub radius: f32,
}

/// A quad as the shader reads it. The fields match the struct `Quad` in `quad.wgsl`, which explains them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct GpuQuad {
    axes: [f32; 4],
    centre: [f32; 2],
    size: [f32; 2],
    color: [f32; 4],
    image_area: [f32; 4],
    clip: [f32; 4],
    border_widths: [f32; 4],
    radius: f32,
    shape: u32,
    image_slot: u32,
    is_smooth: u32,
}

impl GpuQuad {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 11] = wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x2, 2 => Float32x2, 3 => Float32x4, 4 => Float32x4, 5 => Float32x4,
        6 => Float32x4, 7 => Float32, 8 => Uint32, 9 => Uint32, 10 => Uint32,
    ];
}

/// The two ways to colour a quad's pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shader {
    /// Draws only whole quads, with one image between them. Each frame starts with it, for the backdrop. The backdrop
    /// covers the screen several times over, and without a GPU the full shader would halve the frame rate.
    Simple,
    Full,
}

impl Shader {
    /// Returns how many images the shader can use in one draw call.
    pub const fn image_slots(self) -> usize {
        match self {
            Self::Simple => 1,
            Self::Full => 8,
        }
    }
}

/// A run of quads that the GPU can draw with one command.
pub(super) struct DrawCall {
    pub shader: Shader,
    pub images: Vec<AssetId<Image>>,
    /// The indices of the quads in the [`DrawList`].
    pub quads: Range<u32>,
}

impl DrawCall {
    const fn new(shader: Shader, first_quad: u32) -> Self {
        Self {
            shader,
            images: Vec::new(),
            quads: first_quad..first_quad,
        }
    }

    fn can_draw(&self, quad: &Quad) -> bool {
        let is_simple = matches!(quad.shape, Shape::Whole) && quad.clip.is_none();
        let needs_slot = quad
            .image
            .is_some_and(|image| !self.images.contains(&image.id));
        let has_free_slot = self.images.len() < self.shader.image_slots();
        (is_simple || self.shader == Shader::Full) && (has_free_slot || !needs_slot)
    }

    /// Returns the image's slot, and gives it the next free slot if it has none.
    fn slot_of(&mut self, image: AssetId<Image>) -> u32 {
        if let Some(slot) = self.images.iter().position(|&used| used == image) {
            return slot as u32;
        }
        self.images.push(image);
        self.images.len() as u32 - 1
    }
}

/// Everything that a frame shows, from back to front.
#[derive(Resource, Default)]
pub struct DrawList {
    /// The size of the screen.
    pub size: UVec2,
    pub(super) background: LinearRgba,
    pub(super) quads: Vec<GpuQuad>,
    pub(super) calls: Vec<DrawCall>,
}

impl DrawList {
    /// Adds a quad in front of all the others, unless it would be invisible.
    pub(super) fn push(&mut self, quad: Quad) {
        if quad.color.is_fully_transparent() || quad.size.min_element() <= 0.0 {
            return;
        }
        let (shape, border) = match quad.shape {
            Shape::Whole => (0, Border::default()),
            Shape::InsideBorder(border) => (1, border),
            Shape::Border(border) => (2, border),
        };
        let screen = Rect::from_corners(Vec2::ZERO, self.size.as_vec2());
        if !self.last_call().can_draw(&quad) {
            self.calls
                .push(DrawCall::new(Shader::Full, self.quads.len() as u32));
        }
        let call = self.last_call();
        call.quads.end += 1;
        let image_slot = quad.image.map_or(NO_IMAGE, |image| call.slot_of(image.id));
        self.quads.push(GpuQuad {
            axes: quad.transform.matrix2.to_cols_array(),
            centre: quad.transform.translation.to_array(),
            size: quad.size.to_array(),
            color: quad.color.to_f32_array(),
            image_area: corners(quad.image.map_or(Rect::default(), |image| image.area)),
            clip: corners(quad.clip.map_or(screen, |clip| clip.intersect(screen))),
            border_widths: border.widths,
            radius: border.radius,
            shape,
            image_slot,
            is_smooth: quad.image.is_some_and(|image| image.is_smooth).into(),
        });
    }

    fn last_call(&mut self) -> &mut DrawCall {
        self.calls
            .last_mut()
            .expect("a list starts with one draw call")
    }
}

fn corners(area: Rect) -> [f32; 4] {
    [area.min.x, area.min.y, area.max.x, area.max.y]
}

pub(super) fn start_list(
    window: Single<&Window>,
    background: Res<ClearColor>,
    mut list: ResMut<DrawList>,
) {
    list.size = window.physical_size();
    list.background = background.to_linear();
    list.quads.clear();
    list.calls = vec![DrawCall::new(Shader::Simple, 0)];
}
