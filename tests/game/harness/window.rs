//! Runs the game with its graphical front end, laid out for a window that never opens.

use std::time::Duration;

use bevy::{
    input::touch::TouchPhase,
    prelude::*,
    window::{WindowEvent, WindowResized},
};
use minofall::internals::{EnginePlugins, Store, add_game, view};

use super::{MILLISECOND, TestGame};

/// The number of frames that the layout needs to settle. One change can cause another. For example, a new footer moves
/// the field, the HUD is then rebuilt, and the new HUD is laid out a frame later.
const FRAMES_TO_LAY_OUT: usize = 5;

impl TestGame {
    /// Starts the app with its view, and waits for the title screen. Everything runs that needs no GPU.
    pub fn with_view(store: impl Store + 'static) -> Self {
        let mut app = App::new();
        app.add_plugins(EnginePlugins);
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
        let window = self.window();
        let Vec2 { x, y } = size.as_vec2();
        let mut settings = self.world().get_mut::<Window>(window).unwrap();
        settings.resolution.set(x, y);
        self.world().write_message(WindowResized {
            window,
            width: x,
            height: y,
        });
        self.lay_out();
    }

    /// Runs frames until the layout has stopped changing. No game time passes.
    pub fn lay_out(&mut self) {
        for _ in 0..FRAMES_TO_LAY_OUT {
            self.frame(Duration::ZERO);
        }
    }

    /// Puts a finger down at the first point, moves the finger through the other points, and lifts it.
    pub fn drag_finger(&mut self, points: &[Vec2]) {
        let window = self.window();
        let mut steps = vec![(TouchPhase::Started, points[0])];
        steps.extend(points[1..].iter().map(|&point| (TouchPhase::Moved, point)));
        steps.push((TouchPhase::Ended, points[points.len() - 1]));
        for (phase, position) in steps {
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
