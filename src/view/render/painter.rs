//! Sends a [`DrawList`] to the GPU, and keeps the GPU's copies of the images.

use bevy::{platform::collections::HashMap, prelude::*, tasks::block_on};
use wgpu::util::{DeviceExt, TextureDataOrder};

use super::quads::{DrawCall, DrawList, GpuQuad, Shader};

/// The reason that the game cannot use the GPU.
#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    #[error(transparent)]
    Surface(#[from] wgpu::CreateSurfaceError),
    #[error(transparent)]
    Adapter(#[from] wgpu::RequestAdapterError),
    #[error(transparent)]
    Device(#[from] wgpu::RequestDeviceError),
    #[error("the graphics adapter cannot draw in sRGB colours")]
    Format,
}

/// Draws lists of quads onto textures of one format.
pub struct Painter {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    simple_pipeline: wgpu::RenderPipeline,
    full_pipeline: wgpu::RenderPipeline,
    sampler: wgpu::Sampler,
    screen_size: wgpu::Buffer,
    /// The size that `screen_size` holds now.
    uploaded_size: UVec2,
    quads: wgpu::Buffer,
    /// The images that have been drawn, and have not changed since.
    textures: HashMap<AssetId<Image>, wgpu::TextureView>,
}

impl Painter {
    /// Opens the graphics adapter. `format` must be an sRGB format, so that colours are blended by their real brightness.
    pub fn new(adapter: &wgpu::Adapter, format: wgpu::TextureFormat) -> Result<Self, GpuError> {
        let (device, queue) = block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..default()
        }))?;
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..default()
        });
        let shaders = device.create_shader_module(wgpu::include_wgsl!("quad.wgsl"));
        Ok(Self {
            simple_pipeline: create_pipeline(&device, &shaders, "color_simply", format),
            full_pipeline: create_pipeline(&device, &shaders, "color_fully", format),
            sampler,
            screen_size: create_buffer(&device, wgpu::BufferUsages::UNIFORM, size_of::<Vec4>()),
            uploaded_size: UVec2::ZERO,
            quads: create_buffer(&device, wgpu::BufferUsages::VERTEX, size_of::<GpuQuad>()),
            textures: HashMap::new(),
            device,
            queue,
        })
    }

    /// Drops the GPU's copy of an image that has changed or is gone.
    pub fn forget_image(&mut self, image: AssetId<Image>) {
        self.textures.remove(&image);
    }

    /// Draws the list onto `target`, which must have the list's size.
    pub fn paint(&mut self, list: &DrawList, images: &Assets<Image>, target: &wgpu::Texture) {
        self.upload(list);
        let LinearRgba {
            red, green, blue, ..
        } = list.background;
        let background = wgpu::Color {
            r: red.into(),
            g: green.into(),
            b: blue.into(),
            a: 1.0,
        };
        let mut encoder = self.device.create_command_encoder(&default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(background),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..default()
        });
        pass.set_vertex_buffer(0, self.quads.slice(..));
        for call in &list.calls {
            pass.set_pipeline(self.pipeline(call.shader));
            pass.set_bind_group(0, &self.bind(call, images), &[]);
            pass.draw(0..4, call.quads.clone());
        }
        drop(pass);
        self.queue.submit([encoder.finish()]);
    }

    const fn pipeline(&self, shader: Shader) -> &wgpu::RenderPipeline {
        match shader {
            Shader::Simple => &self.simple_pipeline,
            Shader::Full => &self.full_pipeline,
        }
    }

    fn upload(&mut self, list: &DrawList) {
        if self.uploaded_size != list.size {
            self.uploaded_size = list.size;
            let size = [list.size.x as f32, list.size.y as f32, 0.0, 0.0];
            self.queue
                .write_buffer(&self.screen_size, 0, bytemuck::bytes_of(&size));
        }
        let quads: &[u8] = bytemuck::cast_slice(&list.quads);
        if self.quads.size() < quads.len() as u64 {
            self.quads = create_buffer(&self.device, wgpu::BufferUsages::VERTEX, 2 * quads.len());
        }
        self.queue.write_buffer(&self.quads, 0, quads);
    }

    /// Returns the resources that the shader needs for a draw call, in the order of its bindings.
    fn bind(&mut self, call: &DrawCall, images: &Assets<Image>) -> wgpu::BindGroup {
        // The shader needs an image in every slot, so the unused slots get Bevy's default image.
        let mut slots = call.images.clone();
        slots.resize(call.shader.image_slots(), AssetId::default());
        let textures: Vec<_> = slots
            .into_iter()
            .map(|id| self.texture(id, images))
            .collect();

        let mut resources = vec![
            self.screen_size.as_entire_binding(),
            wgpu::BindingResource::Sampler(&self.sampler),
        ];
        resources.extend(textures.iter().map(wgpu::BindingResource::TextureView));
        let entries = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline(call.shader).get_bind_group_layout(0),
            entries: &entries.collect::<Vec<_>>(),
        })
    }

    /// Returns the GPU's copy of an image, and makes the copy if there is none.
    fn texture(&mut self, id: AssetId<Image>, images: &Assets<Image>) -> wgpu::TextureView {
        let texture = self.textures.entry(id).or_insert_with(|| {
            let image = images.get(id).expect("only loaded images are listed");
            let pixels = image
                .data
                .as_deref()
                .expect("the game's images keep their pixels");
            let order = TextureDataOrder::default();
            self.device
                .create_texture_with_data(&self.queue, &image.texture_descriptor, order, pixels)
                .create_view(&default())
        });
        texture.clone()
    }
}

fn create_buffer(device: &wgpu::Device, usage: wgpu::BufferUsages, bytes: usize) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: bytes as u64,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

/// `pixel_function` names the function in `module` that colours a pixel.
fn create_pipeline(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    pixel_function: &str,
    format: wgpu::TextureFormat,
) -> wgpu::RenderPipeline {
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        // wgpu reads the layout of the bindings from the shader.
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: default(),
            buffers: &[wgpu::VertexBufferLayout {
                array_stride: size_of::<GpuQuad>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &GpuQuad::ATTRIBUTES,
            }],
        },
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..default()
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(pixel_function),
            compilation_options: default(),
            targets: &[Some(wgpu::ColorTargetState {
                format,
                blend: Some(wgpu::BlendState::ALPHA_BLENDING),
                write_mask: wgpu::ColorWrites::ALL,
            })],
        }),
        depth_stencil: None,
        multisample: default(),
        multiview_mask: None,
        cache: None,
    })
}
