//! Saves power by drawing no frames while nothing on screen changes.

use std::time::Duration;

use bevy::{
    input::gamepad::GamepadEvent,
    prelude::*,
    window::WindowEvent,
    winit::{UpdateMode, WinitSettings},
};

use crate::{awake::KeepAwake, game::GameState, menus::CurrentPage, view::ShouldDraw};

/// After a change, the game keeps drawing for at least this long and for at least [`SETTLING_FRAMES`] frames, because
/// layout and text take a few frames to catch up.
const SETTLING_TIME: Duration = Duration::from_millis(400);
const SETTLING_FRAMES: u32 = 8;
/// The time between idle frames while a gamepad is connected. Keys and the mouse wake the game at once, but a gamepad's
/// buttons are only noticed during a frame.
const IDLE_FRAME_WITH_GAMEPAD: Duration = Duration::from_millis(80);
/// The time between idle frames without a gamepad. These frames only check for a new gamepad and for replies from the
/// storage thread.
const IDLE_FRAME: Duration = Duration::from_millis(500);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(WinitSettings::continuous())
        .add_systems(PostUpdate, sleep_or_wake);
}

/// Returns how winit runs frames while something moves. A browser runs one for each refresh of the display. On the desktop
/// winit only waits for events, and `pacing.rs` sends one when a frame is due.
fn awake_mode() -> UpdateMode {
    if cfg!(target_arch = "wasm32") {
        UpdateMode::Continuous
    } else {
        UpdateMode::reactive_low_power(Duration::from_hours(1))
    }
}

/// Records how long ago something last happened that needs drawing.
#[derive(Default)]
struct LastActivity {
    /// The app's elapsed time when something last needed drawing.
    time: Duration,
    frames_since: u32,
}

fn sleep_or_wake(
    mut keep_awake_requests: MessageReader<KeepAwake>,
    mut window_events: MessageReader<WindowEvent>,
    mut gamepad_events: MessageReader<GamepadEvent>,
    state: Res<State<GameState>>,
    time: Res<Time<Real>>,
    current_page: Res<CurrentPage>,
    gamepads: Query<(), With<Gamepad>>,
    mut winit: ResMut<WinitSettings>,
    mut should_draw: ResMut<ShouldDraw>,
    mut last_activity: Local<LastActivity>,
) {
    let message_count = keep_awake_requests.read().count()
        + window_events.read().count()
        + gamepad_events.read().count();
    if *state == GameState::Loading || message_count > 0 || current_page.is_changed() {
        last_activity.time = time.elapsed();
        last_activity.frames_since = 0;
    } else {
        last_activity.frames_since = last_activity.frames_since.saturating_add(1);
    }
    let is_awake = time.elapsed() - last_activity.time < SETTLING_TIME
        || last_activity.frames_since < SETTLING_FRAMES;
    should_draw.0 = is_awake;
    let mode = if is_awake {
        awake_mode()
    } else if gamepads.is_empty() {
        UpdateMode::reactive_low_power(IDLE_FRAME)
    } else {
        UpdateMode::reactive_low_power(IDLE_FRAME_WITH_GAMEPAD)
    };
    winit.focused_mode = mode;
    winit.unfocused_mode = mode;
}
