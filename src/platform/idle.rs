//! Sleeps while nothing moves.

use std::time::Duration;

use bevy::{
    input::gamepad::GamepadEvent,
    prelude::*,
    window::{RequestRedraw, WindowEvent, WindowOccluded},
    winit::{UpdateMode, WinitSettings},
};

use crate::{
    screens::{Shown, is_busy},
    session::{Viewer, flow},
};

/// Layout, text and shaders take a few frames to settle after a change.
const SETTLING_TIME: Duration = Duration::from_millis(400);
const SETTLING_FRAMES: u32 = 8;
/// Keys and the pointer wake the game. Pads and the storage thread have to be asked.
const NAP: Duration = Duration::from_millis(500);
const NAP_WITH_A_PAD: Duration = Duration::from_millis(60);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(WinitSettings::continuous())
        .add_systems(PreUpdate, pause_when_hidden)
        .add_systems(
            PostUpdate,
            is_busy
                .pipe(set_pace)
                .before(bevy::camera::CameraUpdateSystems),
        );
}

fn pause_when_hidden(mut commands: Commands, mut changes: MessageReader<WindowOccluded>) {
    if changes.read().any(|change| change.occluded) {
        commands.queue(|world: &mut World| {
            flow::pause(world);
            if let Some(mut viewer) = world.get_resource_mut::<Viewer>() {
                viewer.playing = false;
            }
        });
    }
}

fn set_pace(
    In(is_busy): In<bool>,
    (time, shown, pads): (Res<Time<Real>>, Res<Shown>, Query<(), With<Gamepad>>),
    (mut redraws, mut window_events, mut pad_events): (
        MessageReader<RequestRedraw>,
        MessageReader<WindowEvent>,
        MessageReader<GamepadEvent>,
    ),
    mut winit: ResMut<WinitSettings>,
    mut camera: Single<&mut Camera>,
    mut still_since: Local<(Duration, u32)>,
) {
    let news = redraws.read().count() + window_events.read().count() + pad_events.read().count();
    *still_since = if is_busy || news > 0 || shown.is_changed() {
        (time.elapsed(), 0)
    } else {
        (still_since.0, still_since.1.saturating_add(1))
    };
    let is_awake =
        time.elapsed() - still_since.0 < SETTLING_TIME || still_since.1 < SETTLING_FRAMES;
    // A nap's frame only looks for news; the last picture stays on the screen.
    camera.is_active = is_awake;
    let mode = match (is_awake, pads.is_empty()) {
        (true, _) => UpdateMode::Continuous,
        (false, true) => UpdateMode::reactive_low_power(NAP),
        (false, false) => UpdateMode::reactive_low_power(NAP_WITH_A_PAD),
    };
    (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
}
