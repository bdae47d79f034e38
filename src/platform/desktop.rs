//! The desktop's part: the window's icon, state and frame rate.

use std::{io::Write, time::Duration};

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    time::common_conditions::on_real_timer,
    window::{MonitorSelection, PresentMode, WindowCloseRequested, WindowMode, WindowOccluded},
    winit::WINIT_WINDOWS,
};
use bevy_framepace::{FramepacePlugin, FramepaceSettings, Limiter};

use crate::{
    game::Quit,
    input::{Routed, TypeText},
    menus::{CurrentPage, Menu, TextField},
    settings::Settings,
    storage::{DiskStore, Store},
    view::Textures,
};

pub(super) fn plugin(app: &mut App) {
    #[cfg(windows)]
    super::console::close_if_own();
    // The window may have moved to another display.
    let rate_may_differ =
        resource_changed::<Settings>.or_eager(on_real_timer(Duration::from_secs(2)));
    app.add_plugins((FramepacePlugin, super::dialogs::plugin))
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
                set_icon.run_if(resource_added::<Textures>),
            ),
        );
}

pub(super) fn store() -> Box<dyn Store> {
    Box::new(DiskStore::usual())
}

pub(super) fn report(sentence: &str) {
    _ = writeln!(std::io::stderr(), "minofall: {sentence}");
    #[cfg(windows)]
    super::console::show_if_closed(sentence);
}

/// Quitting may ask first. Closing the window again then answers yes.
fn close(mut commands: Commands, shown: Res<CurrentPage>, mut has_tried: Local<bool>) {
    if std::mem::replace(&mut *has_tried, true) && shown.menu == Menu::CONFIRM {
        commands.write_message(AppExit::Success);
    } else {
        commands.trigger(Routed::new(Quit));
    }
}

/// An input method is on only for a text field, since it would swallow the keys of play.
fn follow_input_method(
    mut commands: Commands,
    mut window: Single<&mut Window>,
    fields: Query<(), With<TextField>>,
    mut input: MessageReader<Ime>,
) {
    if window.ime_enabled == fields.is_empty() {
        (window.ime_enabled, window.ime_position) = (!fields.is_empty(), window.size() / 2.0);
    }
    for input in input.read() {
        if let Ime::Commit { value, .. } = input {
            commands.trigger(TypeText(value.clone()));
        }
    }
}

/// Asks winit what Bevy does not track. The caller is on the main thread.
fn ask_winit<T>(
    window: Entity,
    ask: impl FnOnce(&winit::window::Window) -> Option<T>,
) -> Option<T> {
    WINIT_WINDOWS.with_borrow(|winit| ask(winit.get_window(window)?))
}

/// On X11 and Windows, winit does not count a minimised window as occluded.
fn report_minimising(
    window: Single<(Entity, &Window)>,
    mut changes: MessageWriter<WindowOccluded>,
    mut was_minimised: Local<bool>,
    _: NonSendMarker,
) {
    let (window, Window { focused, .. }) = *window;
    // Asking takes a round trip to the display, which play must not wait for.
    let occluded = !focused && ask_winit(window, |it| it.is_minimized()) == Some(true);
    if std::mem::replace(&mut *was_minimised, occluded) != occluded {
        changes.write(WindowOccluded { window, occluded });
    }
}

/// The window follows the setting, and the setting follows a change that the system made.
fn follow_fullscreen(
    window: Single<(Entity, &mut Window)>,
    mut settings: ResMut<Settings>,
    mut was_fullscreen: Local<bool>,
    _: NonSendMarker,
) {
    let (entity, mut window) = window.into_inner();
    let is_fullscreen = ask_winit(entity, |it| it.fullscreen()).is_some();
    if std::mem::replace(&mut *was_fullscreen, is_fullscreen) != is_fullscreen
        && is_fullscreen == (window.mode == WindowMode::Windowed)
    {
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
    mut pace: ResMut<FramepaceSettings>,
    _: NonSendMarker,
) {
    let (display, (entity, window)) = (&settings.display, window.into_inner());
    let refresh = ask_winit(entity, |it| it.current_monitor()?.refresh_rate_millihertz());
    let rate = frame_limit(refresh.filter(|_| display.vsync), display.frame_cap);
    pace.limiter = Limiter::from_framerate(rate);
    window
        .map_unchanged(|window| &mut window.present_mode)
        .set_if_neq(if display.vsync {
            PresentMode::AutoVsync
        } else {
            PresentMode::AutoNoVsync
        });
}

/// With vsync too the limiter sleeps before the keys are read, rather than the driver after. It runs
/// just over the display's rate: `Limiter::Auto` runs under it, which repeats a frame every two seconds.
fn frame_limit(refresh_millihertz: Option<u32>, cap: u32) -> f64 {
    match refresh_millihertz {
        // Virtual displays report 0.
        None | Some(0) => cap.into(),
        Some(rate) => f64::from(rate) / 1000.0 + 1.0,
    }
}

fn set_icon(textures: Res<Textures>, images: Res<Assets<Image>>, _: NonSendMarker) {
    let icon = images.get(&textures.icon).and_then(|image| {
        winit::window::Icon::from_rgba(image.data.clone()?, image.width(), image.height()).ok()
    });
    WINIT_WINDOWS.with_borrow(|winit| {
        for window in winit.windows.values() {
            window.set_window_icon(icon.clone());
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_never_under_the_displays_rate_and_never_zero() {
        assert!((59.94..62.0).contains(&frame_limit(Some(59_940), 240)));
        assert_eq!(frame_limit(Some(0), 240), 240.0);
        assert_eq!(frame_limit(None, 240), 240.0);
    }
}
