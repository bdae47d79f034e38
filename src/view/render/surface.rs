//! Puts each frame on the screen, through the surface of the window or the canvas.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use bevy::{
    platform::time::Instant,
    prelude::*,
    tasks::block_on,
    window::{PresentMode, RawHandleWrapper},
};
use wgpu::CurrentSurfaceTexture;

use super::{DrawList, GpuError, Painter, RenderSet};

/// Draws the game in its window. Tests leave this plugin out, because it needs a GPU.
pub fn plugin(app: &mut App) {
    app.init_resource::<DisplayWait>()
        .insert_non_send(WindowOutput(None))
        .add_systems(
            Last,
            (
                (open_surface, forget_changed_images, report_failure)
                    .chain()
                    .before(RenderSet::Draw),
                draw.in_set(RenderSet::Draw),
                close_surface
                    .after(RenderSet::Draw)
                    .run_if(on_message::<AppExit>),
            ),
        );
}

/// Reports that the game cannot draw.
#[derive(Event)]
pub enum GraphicsFailed {
    AtStart,
    /// The GPU has stopped working, for example because its driver was reset.
    Later,
}

/// How long the latest frame had to wait until the display had an image free to draw on.
#[derive(Resource, Default)]
pub struct DisplayWait(pub Duration);

/// Holds the window's surface while there is one. A window may be used only on the main thread.
struct WindowOutput(Option<Surface>);

struct Surface {
    surface: wgpu::Surface<'static>,
    painter: Painter,
    /// The settings that the surface has now.
    config: wgpu::SurfaceConfiguration,
    /// Is set by wgpu, which reports its errors through callbacks.
    has_failed: Arc<AtomicBool>,
}

impl Surface {
    fn new(window: &RawHandleWrapper) -> Result<Self, GpuError> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        // SAFETY: The handle may be used only on the main thread, and the surface stays in a resource of that thread.
        #[expect(unsafe_code)]
        let handle = unsafe { window.get_handle() };
        let surface = instance.create_surface(handle)?;
        let adapter = block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
            // On a computer with two GPUs, the faster one usually has the display's cable.
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: Some(&surface),
            ..default()
        }))?;
        let mut formats = surface.get_capabilities(&adapter).formats.into_iter();
        let format = formats
            .find(wgpu::TextureFormat::is_srgb)
            .ok_or(GpuError::Format)?;
        let painter = Painter::new(&adapter, format)?;
        let config = wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format,
            // No window has this size, so the first frame configures the surface.
            width: 0,
            height: 0,
            present_mode: wgpu::PresentMode::AutoVsync,
            // Each frame that waits in the graphics queue adds a frame of input lag, so the queue is as short as possible.
            desired_maximum_frame_latency: 1,
            alpha_mode: wgpu::CompositeAlphaMode::Auto,
            view_formats: Vec::new(),
        };
        Ok(Self {
            has_failed: watch_for_errors(&painter.device),
            surface,
            painter,
            config,
        })
    }

    /// Returns the next image to draw on, or `None` if the window cannot be drawn just now.
    fn next_image(
        &mut self,
        size: UVec2,
        present_mode: wgpu::PresentMode,
    ) -> Option<wgpu::SurfaceTexture> {
        let wanted = wgpu::SurfaceConfiguration {
            width: size.x,
            height: size.y,
            present_mode,
            ..self.config.clone()
        };
        if self.config != wanted {
            self.config = wanted;
            self.surface.configure(&self.painter.device, &self.config);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(image) | CurrentSurfaceTexture::Suboptimal(image) => {
                Some(image)
            }
            // The window has changed, for example by moving to another display. The next frame can be drawn again.
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Lost => {
                self.surface.configure(&self.painter.device, &self.config);
                None
            }
            CurrentSurfaceTexture::Timeout
            | CurrentSurfaceTexture::Occluded
            | CurrentSurfaceTexture::Validation => None,
        }
    }
}

/// Logs every error of the device, and returns a flag that the first error sets.
fn watch_for_errors(device: &wgpu::Device) -> Arc<AtomicBool> {
    let has_failed = Arc::new(AtomicBool::new(false));
    let flag = has_failed.clone();
    let fail = move |message: String| {
        error!("{message}");
        flag.store(true, Ordering::Relaxed);
    };
    let on_loss = fail.clone();
    device.set_device_lost_callback(move |_, message| on_loss(message));
    device.on_uncaptured_error(Arc::new(move |error| fail(error.to_string())));
    has_failed
}

fn open_surface(
    mut commands: Commands,
    window: Single<&RawHandleWrapper, Added<RawHandleWrapper>>,
    mut output: NonSendMut<WindowOutput>,
) {
    match Surface::new(&window) {
        Ok(surface) => output.0 = Some(surface),
        Err(error) => {
            info!("{error}");
            commands.trigger(GraphicsFailed::AtStart);
        }
    }
}

fn forget_changed_images(
    mut changes: MessageReader<AssetEvent<Image>>,
    mut output: NonSendMut<WindowOutput>,
) {
    for change in changes.read() {
        if let AssetEvent::Modified { id } | AssetEvent::Removed { id } = change
            && let Some(surface) = &mut output.0
        {
            surface.painter.forget_image(*id);
        }
    }
}

fn report_failure(mut commands: Commands, mut output: NonSendMut<WindowOutput>) {
    let failed = output
        .0
        .take_if(|surface| surface.has_failed.load(Ordering::Relaxed));
    if failed.is_some() {
        commands.trigger(GraphicsFailed::Later);
    }
}

fn draw(
    window: Single<&Window>,
    list: Res<DrawList>,
    images: Res<Assets<Image>>,
    mut output: NonSendMut<WindowOutput>,
    mut display_wait: ResMut<DisplayWait>,
) {
    let Some(surface) = &mut output.0 else {
        return;
    };
    // On Windows a minimised window has no size.
    if list.size.min_element() == 0 {
        return;
    }
    let present_mode = if window.present_mode == PresentMode::AutoNoVsync {
        wgpu::PresentMode::AutoNoVsync
    } else {
        wgpu::PresentMode::AutoVsync
    };
    let asked = Instant::now();
    let image = surface.next_image(list.size, present_mode);
    display_wait.0 = asked.elapsed();
    if let Some(image) = image {
        surface.painter.paint(&list, &images, &image.texture);
        image.present();
    }
}

/// Drops the surface while its window and the connection to the display still exist.
fn close_surface(mut output: NonSendMut<WindowOutput>) {
    output.0 = None;
}
