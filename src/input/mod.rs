//! Reads the keyboard, gamepads and touch screen. Every device adds its signals to one ordered queue, and `route.rs`
//! sends each signal to a player or a menu.

mod capture;
mod chord;
mod front_end;
mod gamepad;
mod gesture;
mod intent;
mod keyboard;
mod route;
mod seating;
mod text;
mod times;
mod touch;

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    game::{BoxedEvent, KeyTarget},
    settings::Button,
    sim::InputEvent,
};

pub use front_end::{FrontEnd, HasFocus, NoFullscreen};
pub use intent::{Intent, MenuPress};
pub use keyboard::KeyLabels;
pub(crate) use route::InputTarget;
pub use route::ShowDebug;
pub use seating::{ButtonSource, Seating, SeatsTaken};
pub use text::{CopyText, PasteText, Pasted, TypeText, Typed};
pub use times::InputTimes;
#[cfg(target_arch = "wasm32")]
pub use times::RecordInputTimes;
pub use touch::{NeedsTouchButtons, TouchControls, TouchZones};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Signals>()
        .add_observer(|routed: On<QueueCommand>, mut signals: ResMut<Signals>| {
            signals.push(Signal::Command(routed.0.clone()));
        })
        .add_observer(|text: On<TypeText>, mut signals: ResMut<Signals>| {
            signals.push(Signal::Text(text.0.clone()));
        })
        .init_resource::<Device>()
        .init_resource::<FrontEnd>()
        .init_resource::<Seating>()
        .insert_resource(HasFocus(true))
        .add_systems(
            OnEnter(KeyTarget::Joining),
            |mut seating: ResMut<Seating>| *seating = default(),
        )
        .add_plugins((
            capture::plugin,
            keyboard::plugin,
            gamepad::plugin,
            touch::plugin,
            times::plugin,
            route::plugin,
        ));
}

/// Adds a command, such as a click or a paste, to the same queue as this frame's key presses. The command then runs in
/// order with them, after the state changes that earlier presses caused.
#[derive(Event)]
pub struct QueueCommand(BoxedEvent);

impl QueueCommand {
    pub fn new(command: impl Into<BoxedEvent>) -> Self {
        Self(command.into())
    }
}

/// One report from an input device, such as a press or a release.
enum Signal {
    /// An event to trigger because the player clicked, pasted or dropped a file.
    Command(BoxedEvent),
    Press(Button, ButtonSource),
    Release(Button, ButtonSource),
    Chord(chord::Chord),
    /// The text that a key types. It is queued before the press of the same key.
    Text(String),
    /// An input from an on-screen button. These buttons have no bindings, and act on the piece directly.
    Touch(InputEvent),
    /// An input from a touch gesture. It applies only to the piece that was in play when the gesture began.
    Gesture(touch::GestureInput),
    /// The window lost the focus, or a gamepad was unplugged.
    Interrupt,
}

/// This frame's signals, in the order in which they happened. A queue is used because polling the buttons would miss a
/// tap that is shorter than a frame.
#[derive(Resource, Default)]
struct Signals(Vec<TimedSignal>);

struct TimedSignal {
    signal: Signal,
    /// How long before this frame the signal happened, if its device says so.
    age: Option<Duration>,
}

impl Signals {
    /// Adds a signal whose time is not known.
    fn push(&mut self, signal: Signal) {
        self.push_timed(signal, None);
    }

    fn push_timed(&mut self, signal: Signal, age: Option<Duration>) {
        self.0.push(TimedSignal { signal, age });
    }
}

/// The kind of device that the player used most recently. Prompts on screen name this device's buttons.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Gamepad,
    Touch,
}
