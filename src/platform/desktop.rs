//! Manages the window on the desktop: its icon, fullscreen, frame rate, text input and closing.

use std::{io::Write, time::Duration};

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    ecs::system::NonSendMarker,
    prelude::*,
    time::common_conditions::on_real_timer,
    window::{
        MonitorSelection, PresentMode, WindowCloseRequested, WindowCreated, WindowMode,
        WindowOccluded,
    },
    winit::WINIT_WINDOWS,
};

use super::pacing::{self, Pace};
use crate::{
    game::Quit,
    input::{QueueCommand, TypeText},
    menus::{CurrentPage, Menu, TextField},
    settings::Settings,
    storage::{DiskStore, Store},
    view::decode_png,
};

pub(super) fn plugin(app: &mut App) {
    #[cfg(windows)]
    super::console::close_if_own();
    // The frame rate is also checked every two seconds, because the window may have moved to another display.
    let rate_may_differ =
        resource_changed::<Settings>.or_eager(on_real_timer(Duration::from_secs(2)));
    app.add_plugins((
        TerminalCtrlCHandlerPlugin,
        pacing::plugin,
        super::dialogs::plugin,
    ))
    .add_systems(
        PreUpdate,
        (
            report_minimising,
            follow_input_method,
            close.run_if(on_message::<WindowCloseRequested>),
        ),
    )
    .add_systems(
        PostUpdate,
        (
            follow_frame_rate.run_if(rate_may_differ),
            follow_fullscreen,
            set_icon.run_if(on_message::<WindowCreated>),
        ),
    );
}

pub(super) fn store() -> Box<dyn Store> {
    Box::new(DiskStore::in_default_folders())
}

/// Shows the player why the game has to stop.
pub(super) fn report(sentence: &str) {
    _ = writeln!(std::io::stderr(), "minofall: {sentence}");
    #[cfg(windows)]
    super::console::show_if_closed(sentence);
}

/// Handles the window's close button. Quitting may ask for confirmation, and closing the window again while a question
/// is open quits at once.
fn close(mut commands: Commands, shown: Res<CurrentPage>, mut has_tried: Local<bool>) {
    let is_repeated = *has_tried;
    *has_tried = true;
    if is_repeated && shown.menu == Menu::CONFIRM {
        commands.write_message(AppExit::Success);
    } else {
        commands.trigger(QueueCommand::new(Quit));
    }
}

/// Enables the input method (IME), which types languages such as Chinese, and passes on the text that it produces. It
/// is only enabled while a text field is open, because it would swallow the keys during play.
fn follow_input_method(
    mut commands: Commands,
    mut window: Single<&mut Window>,
    fields: Query<(), With<TextField>>,
    mut input: MessageReader<Ime>,
) {
    let has_text_field = !fields.is_empty();
    if window.ime_enabled != has_text_field {
        window.ime_enabled = has_text_field;
        window.ime_position = window.size() / 2.0;
    }
    for input in input.read() {
        if let Ime::Commit { value, .. } = input {
            commands.trigger(TypeText(value.clone()));
        }
    }
}

/// Reads a property that Bevy does not track from the underlying winit window. It must be called on the main thread.
fn ask_winit<T>(
    window: Entity,
    ask: impl FnOnce(&winit::window::Window) -> Option<T>,
) -> Option<T> {
    WINIT_WINDOWS.with_borrow(|winit| ask(winit.get_window(window)?))
}

/// Reports a minimised window as occluded, which winit does not do itself on X11 and Windows.
fn report_minimising(
    window: Single<(Entity, &Window)>,
    mut changes: MessageWriter<WindowOccluded>,
    mut was_minimised: Local<bool>,
    _: NonSendMarker,
) {
    let (window, Window { focused, .. }) = *window;
    // Only an unfocused window is checked, because the check waits for the display server and would slow down play.
    let occluded = !focused && ask_winit(window, winit::window::Window::is_minimized) == Some(true);
    if *was_minimised != occluded {
        *was_minimised = occluded;
        changes.write(WindowOccluded { window, occluded });
    }
}

/// Applies the fullscreen setting to the window. If the operating system switches the window in or out of fullscreen,
/// the setting is updated to match.
fn follow_fullscreen(
    window: Single<(Entity, &mut Window)>,
    mut settings: ResMut<Settings>,
    mut was_fullscreen: Local<bool>,
    _: NonSendMarker,
) {
    let (entity, mut window) = window.into_inner();
    let is_fullscreen = ask_winit(entity, winit::window::Window::fullscreen).is_some();
    let has_changed = *was_fullscreen != is_fullscreen;
    *was_fullscreen = is_fullscreen;
    let game_wants_fullscreen = window.mode != WindowMode::Windowed;
    if has_changed && is_fullscreen != game_wants_fullscreen {
        settings.display.fullscreen = is_fullscreen;
    }
    let mode = if settings.display.fullscreen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if window.mode != mode {
        window.mode = mode;
    }
}

fn follow_frame_rate(
    settings: Res<Settings>,
    window: Single<(Entity, &mut Window)>,
    mut pace: ResMut<Pace>,
    _: NonSendMarker,
) {
    let display = &settings.display;
    let (entity, mut window) = window.into_inner();
    let (refresh_rate, present_mode) = if display.vsync {
        let refresh_rate = ask_winit(entity, |window| {
            window.current_monitor()?.refresh_rate_millihertz()
        });
        (refresh_rate, PresentMode::AutoVsync)
    } else {
        (None, PresentMode::AutoNoVsync)
    };
    *pace = match refresh_rate {
        // Virtual displays report a refresh rate of 0.
        None | Some(0) => Pace::Capped(display.frame_cap),
        Some(millihertz) => Pace::Vsync { millihertz },
    };
    if window.present_mode != present_mode {
        window.present_mode = present_mode;
    }
}

fn set_icon(_: NonSendMarker) {
    let image = decode_png(include_bytes!("../../assets/images/icon-192.png"));
    let size = image.size();
    let icon = image
        .data
        .and_then(|pixels| winit::window::Icon::from_rgba(pixels, size.x, size.y).ok());
    WINIT_WINDOWS.with_borrow(|winit| {
        for window in winit.windows.values() {
            window.set_window_icon(icon.clone());
        }
    });
}
