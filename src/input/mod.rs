//! Whatever makes inputs. Each device adds to one ordered queue of signals, and `route` empties it.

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
mod touch;

use bevy::prelude::*;

use crate::{
    game::{BoxedEvent, KeyTarget},
    settings::Button,
    sim::InputEvent,
};

pub use front_end::{FrontEnd, HasFocus, NoFullscreen};
pub use intent::{Intent, MenuPress};
pub use keyboard::KeyLabels;
pub(crate) use route::Listeners;
pub use route::ShowDebug;
pub use seating::{Seating, SeatsTaken, Source};
pub use text::{CopyText, PasteText, Pasted, TypeText, Typed};
pub use touch::{NeedsTouchButtons, TouchControls, TouchZones};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Signals>()
        .add_observer(|routed: On<Routed>, mut signals: ResMut<Signals>| {
            signals.push(Signal::Command(routed.0.clone()))
        })
        .add_observer(|text: On<TypeText>, mut signals: ResMut<Signals>| {
            signals.push(Signal::Text(text.0.clone()))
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
            route::plugin,
        ));
}

/// Queues a command from outside the devices with this frame's presses, so that it too meets a settled state.
#[derive(Event)]
pub struct Routed(BoxedEvent);

impl Routed {
    pub fn new(command: impl Into<BoxedEvent>) -> Self {
        Self(command.into())
    }
}

/// Something that a device reported.
enum Signal {
    /// What a click, a paste or a dropped file asks for.
    Command(BoxedEvent),
    Press(Button, Source),
    Release(Button, Source),
    Chord(chord::Chord),
    /// What a key types. It comes before the key's own press.
    Text(String),
    /// A button on the screen is not bound: it acts on the piece directly.
    Touch(InputEvent),
    /// A gesture acts only on the piece that it began with.
    Gesture(touch::Steer),
    /// The window lost the focus, or a pad was unplugged.
    Interrupt,
}

/// This frame's signals, in order. Polling would lose a tap shorter than a frame.
#[derive(Resource, Default, Deref, DerefMut)]
struct Signals(Vec<Signal>);

/// The device used last, whose buttons the screens name.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Pad,
    Touch,
}
