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

use std::{num::NonZero, process::ExitCode};

use bevy::{
    asset::AssetMetaCheck,
    log::{Level, LogPlugin},
    prelude::*,
    window::WindowResizeConstraints,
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
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin {
                primary_window: Some(window()),
                // The game handles the close button itself, so that it can ask first if anything is unsaved.
                close_when_requested: false,
                ..default()
            })
            .set(AssetPlugin {
                // On the web, fonts are fetched from the page's own folder. All other assets are built into the
                // program.
                file_path: String::new(),
                meta_check: AssetMetaCheck::Never,
                ..default()
            })
            // Graphics drivers log many warnings that a player can do nothing about. Setting `RUST_LOG` shows them
            // again.
            .set(LogPlugin {
                level: Level::WARN,
                filter: "wgpu=error,wgpu_hal=off,naga=error,bevy_render=error,winit=error".into(),
                ..default()
            }),
    );
    app::add_game(&mut app, host::store());
    app.add_plugins((
        view::plugin,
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
        // Each frame that waits in the graphics queue adds a frame of input lag, so the queue is as short as possible.
        desired_maximum_frame_latency: NonZero::new(1),
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        // The web page decides which keys keep their browser function, such as F5 for reloading.
        prevent_default_event_handling: false,
        ..default()
    }
}
