//! Reads the keyboard. Keys are identified by position, so that a layout or an input method cannot move the controls.

use bevy::{
    input::keyboard::{Key, KeyboardFocusLost, KeyboardInput},
    platform::collections::HashMap,
    prelude::*,
};

use super::{ButtonSource, InputTimes, Signal, Signals, chord::Modifiers};
use crate::{
    game::{Play, PlaySet},
    settings::Button,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KeyLabels>()
        .add_systems(Play, read_keys.in_set(PlaySet::ReadDevices));
}

/// The letters that the player's keyboard layout puts on keys, learnt as the keys are pressed.
#[derive(Resource, Default)]
pub struct KeyLabels(HashMap<KeyCode, char>);

impl KeyLabels {
    /// Returns the name to show for a button, using the player's own layout where it is known.
    pub fn label(&self, button: Button) -> String {
        match button {
            Button::Key(key) if self.0.contains_key(&key) => self.0[&key].into(),
            _ => button.label(),
        }
    }
}

fn read_keys(
    mut keys: MessageReader<KeyboardInput>,
    mut focus_losses: MessageReader<KeyboardFocusLost>,
    time: Res<Time<Real>>,
    mut times: ResMut<InputTimes>,
    mut signals: ResMut<Signals>,
    mut labels: ResMut<KeyLabels>,
    mut modifiers: Local<Modifiers>,
) {
    let has_lost_focus = focus_losses.read().count() > 0;
    for key in keys.read() {
        // After a loss of focus, this frame may span all the time that the player was away. Its keys count as happening
        // before that time, so that no game is played through it.
        let age = if has_lost_focus {
            Some(time.delta())
        } else {
            times.keys.next_age(&time)
        };
        let button = Button::Key(key.key_code);
        let chord = modifiers.read(key);
        if key.state.is_pressed()
            && chord.is_none()
            && let Some(text) = &key.text
        {
            signals.push_timed(Signal::Text(text.as_str().into()), age);
        }
        if key.repeat {
            continue;
        }
        let signal = if let Some(chord) = chord {
            Signal::Chord(chord)
        } else if key.state.is_pressed() {
            Signal::Press(button, ButtonSource::Keyboard)
        } else {
            Signal::Release(button, ButtonSource::Keyboard)
        };
        signals.push_timed(signal, age);
        if let Key::Character(text) = &key.logical_key
            && let Ok(letter @ 'A'..='Z') = text.to_uppercase().parse()
            && labels.label(button) != letter.to_string()
        {
            labels.0.insert(key.key_code, letter);
        }
    }
    if has_lost_focus {
        *modifiers = default();
        signals.push(Signal::Interrupt);
    }
}
