//! The game with its view, laid out for a window that never opens.

use std::time::Duration;

use bevy::{
    input::touch::TouchPhase,
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    window::{WindowEvent, WindowResized},
    winit::WinitPlugin,
};
use minofall::internals::{Store, add_game, view};

use super::{MILLISECOND, TestGame};

/// A new footer moves the field, which builds the HUD again, which is laid out a frame later.
const FRAMES_TO_LAY_OUT: usize = 5;

impl TestGame {
    /// At the title. Without a GPU everything happens but the drawing.
    pub fn in_view(store: impl Store + 'static, has_gpu: bool) -> Self {
        let mut gpu = WgpuSettings::default();
        gpu.backends = gpu.backends.filter(|_| has_gpu);
        let plugins = DefaultPlugins.set(RenderPlugin {
            render_creation: gpu.into(),
            synchronous_pipeline_compilation: true,
            ..default()
        });
        let mut app = App::new();
        app.add_plugins(plugins.disable::<WinitPlugin>().disable::<LogPlugin>());
        add_game(&mut app, Box::new(store));
        app.add_plugins(view);
        app.finish();
        Self::at_the_title(app)
    }

    fn window(&mut self) -> Entity {
        let mut windows = self.world().query_filtered::<Entity, With<Window>>();
        windows.single(self.world()).unwrap()
    }

    pub fn resize(&mut self, size: UVec2) {
        let (window, Vec2 { x, y }) = (self.window(), size.as_vec2());
        let mut settings = self.world().get_mut::<Window>(window).unwrap();
        settings.resolution.set(x, y);
        self.world().write_message(WindowResized {
            window,
            width: x,
            height: y,
        });
        self.lay_out();
    }

    /// Lets the layout come to rest, while no time passes.
    pub fn lay_out(&mut self) {
        for _ in 0..FRAMES_TO_LAY_OUT {
            self.frame(Duration::ZERO);
        }
    }

    /// Puts a finger down at the first point, moves it through the rest, and lifts it.
    pub fn trace(&mut self, points: &[Vec2]) {
        let (window, last) = (self.window(), points[points.len() - 1]);
        let moves = points[1..].iter().map(|&point| (TouchPhase::Moved, point));
        let start = [(TouchPhase::Started, points[0])].into_iter();
        for (phase, position) in start.chain(moves).chain([(TouchPhase::Ended, last)]) {
            let touch = TouchInput {
                phase,
                position,
                window,
                force: None,
                id: 1,
            };
            self.world().write_message(touch);
            self.world().write_message(WindowEvent::TouchInput(touch));
            self.frame(MILLISECOND);
        }
        self.lay_out();
    }
}
