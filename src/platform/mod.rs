//! Runs the game in a desktop window or on a web page's canvas. It also connects the game to the clipboard, file
//! dialogs and other system services, which tests leave out.

#[cfg(target_arch = "wasm32")]
mod browser;
mod clipboard;
#[cfg(windows)]
mod console;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(not(target_arch = "wasm32"))]
mod dialogs;
mod fatal;
mod focus;
mod idle;
#[cfg(not(target_arch = "wasm32"))]
mod pacing;

use std::process::ExitCode;

use bevy::{
    gilrs::GilrsPlugin,
    log::{Level, LogPlugin},
    prelude::*,
    window::WindowResizeConstraints,
    winit::WinitPlugin,
};

use crate::{app, launch::Launch, screens::demo, view};

#[cfg(target_arch = "wasm32")]
use browser as host;
#[cfg(not(target_arch = "wasm32"))]
use desktop as host;

/// Runs the game in a window until the player quits.
pub fn run(launch: Option<Launch>) -> ExitCode {
    fatal::explain_panics();
    let mut app = App::new();
    // Graphics drivers log many warnings that a player can do nothing about. Setting `RUST_LOG` shows them again.
    let logging = LogPlugin {
        level: Level::WARN,
        filter: "wgpu=error,wgpu_hal=off,naga=error,winit=error".into(),
        ..default()
    };
    let windows = WindowPlugin {
        primary_window: Some(window()),
        // The game handles the close button itself, so that it can ask first if anything is unsaved.
        close_when_requested: false,
        ..default()
    };
    app.add_plugins((
        logging,
        view::EnginePlugins.set(windows),
        WinitPlugin::default(),
        GilrsPlugin,
    ));
    app::add_game(&mut app, host::store());
    app.add_plugins((
        view::plugin,
        view::draw_to_window,
        demo::plugin,
        clipboard::plugin,
        fatal::plugin,
        focus::plugin,
        idle::plugin,
        host::plugin,
    ));
    if let Some(launch) = launch {
        app.insert_resource(launch);
    }
    match app.run() {
        AppExit::Success => ExitCode::SUCCESS,
        AppExit::Error(code) => code.get().into(),
    }
}

fn window() -> Window {
    Window {
        title: "Minofall".into(),
        name: Some("minofall".into()),
        resize_constraints: WindowResizeConstraints {
            min_width: 280.0,
            min_height: 280.0,
            ..default()
        },
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        // The web page decides which keys keep their browser function, such as F5 for reloading.
        prevent_default_event_handling: false,
        ..default()
    }
}
