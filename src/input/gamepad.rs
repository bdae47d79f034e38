//! Reads every gamepad, and turns the analogue triggers and the left stick into presses and releases.

use bevy::{
    input::gamepad::{GamepadButtonChangedEvent, GamepadEvent},
    platform::collections::HashMap,
    prelude::*,
};

use super::{ButtonSource, HasFocus, Signal, Signals};
use crate::{
    game::{Play, PlaySet},
    settings::{Button, Direction, Settings},
};

/// The value at which a trigger counts as pressed. It is well above `RELEASE_THRESHOLD`, so that a trigger which
/// wobbles between the two values fires only once.
const PRESS_THRESHOLD: f32 = 0.6;
/// The value at which a pressed trigger counts as released.
const RELEASE_THRESHOLD: f32 = 0.3;
/// A tilted stick is released when its tilt falls below this fraction of the dead zone.
const STICK_RELEASE_FRACTION: f32 = 0.7;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Play, read_gamepads.in_set(PlaySet::ReadDevices));
}

/// The state of one gamepad's buttons and left stick.
#[derive(Default)]
struct GamepadState {
    down: Vec<GamepadButton>,
    stick: Vec2,
    /// The direction that the stick currently counts as pressing.
    stick_direction: Option<Direction>,
}

fn read_gamepads(
    mut events: MessageReader<GamepadEvent>,
    settings: Res<Settings>,
    has_focus: Res<HasFocus>,
    mut signals: ResMut<Signals>,
    mut gamepads: Local<HashMap<Entity, GamepadState>>,
) {
    let events: Vec<_> = events.read().collect();
    for (index, event) in events.iter().enumerate() {
        match event {
            GamepadEvent::Connection(connection) if connection.disconnected() => {
                gamepads.remove(&connection.gamepad);
                signals.push(Signal::Interrupt);
            }
            GamepadEvent::Connection(_) => {}
            GamepadEvent::Button(change) => {
                let gamepad = gamepads.entry(change.entity).or_default();
                if let Some(signal) = gamepad.change_button(change, &events[index + 1..]) {
                    signals.push(signal);
                }
            }
            GamepadEvent::Axis(change) => {
                let gamepad = gamepads.entry(change.entity).or_default();
                match change.axis {
                    GamepadAxis::LeftStickX => gamepad.stick.x = change.value,
                    GamepadAxis::LeftStickY => gamepad.stick.y = change.value,
                    _ => continue,
                }
                let dead_zone = settings.devices.dead_zone as f32 / 100.0;
                gamepad.update_stick_direction(
                    dead_zone,
                    ButtonSource::Gamepad(change.entity),
                    &mut signals,
                );
            }
        }
    }
    if !has_focus.0 {
        signals
            .0
            .retain(|timed| !matches!(timed.signal, Signal::Press(_, ButtonSource::Gamepad(_))));
    }
}

fn is_sideways(button: GamepadButton) -> bool {
    matches!(button, GamepadButton::DPadLeft | GamepadButton::DPadRight)
}

impl GamepadState {
    /// Records a button's new value, and returns the press or release that the change amounts to, if any.
    fn change_button(
        &mut self,
        change: &GamepadButtonChangedEvent,
        later_this_frame: &[&GamepadEvent],
    ) -> Option<Signal> {
        let button = Button::Gamepad(change.button);
        let source = ButtonSource::Gamepad(change.entity);
        let was_down = self.down.contains(&change.button);
        if was_down && change.value <= RELEASE_THRESHOLD {
            self.down.retain(|&button| button != change.button);
            Some(Signal::Release(button, source))
        } else if !was_down && change.value >= PRESS_THRESHOLD {
            self.down.push(change.button);
            let is_accidental =
                change.button == GamepadButton::DPadUp && self.is_diagonal(later_this_frame);
            (!is_accidental).then_some(Signal::Press(button, source))
        } else {
            None
        }
    }

    /// Returns whether left or right is pressed together with up on the D-pad. That means the thumb is rolling across
    /// the D-pad, so the press of up should not hard-drop the piece.
    fn is_diagonal(&self, later_this_frame: &[&GamepadEvent]) -> bool {
        let buttons = later_this_frame.iter().filter_map(|event| {
            if let GamepadEvent::Button(change) = event {
                Some(change)
            } else {
                None
            }
        });
        let mut while_up_is_down =
            buttons.take_while(|change| change.button != GamepadButton::DPadUp);
        self.down.iter().copied().any(is_sideways)
            || while_up_is_down
                .any(|change| is_sideways(change.button) && change.value >= PRESS_THRESHOLD)
    }

    /// Sends a release and a press when the stick changes direction. The stick presses only one direction at a time,
    /// and keeps that direction until another is clearly stronger.
    fn update_stick_direction(
        &mut self,
        dead_zone: f32,
        source: ButtonSource,
        signals: &mut Signals,
    ) {
        let direction = self.strongest_direction(dead_zone);
        if direction == self.stick_direction {
            return;
        }
        if let Some(old) = self.stick_direction {
            signals.push(Signal::Release(Button::Stick(old), source));
        }
        if let Some(new) = direction {
            signals.push(Signal::Press(Button::Stick(new), source));
        }
        self.stick_direction = direction;
    }

    /// Returns the direction in which the stick is tilted furthest, or `None` if the stick is inside the dead zone. The
    /// tilt in the currently held direction is scaled up, so that a slight wobble does not change the result.
    fn strongest_direction(&self, dead_zone: f32) -> Option<Direction> {
        let Vec2 { x, y } = self.stick;
        let mut tilts = [
            (Direction::Right, x),
            (Direction::Left, -x),
            (Direction::Up, y),
            (Direction::Down, -y),
        ];
        for (direction, tilt) in &mut tilts {
            if Some(*direction) == self.stick_direction {
                *tilt /= STICK_RELEASE_FRACTION;
            }
        }
        let (direction, _) = tilts
            .into_iter()
            .filter(|&(_, tilt)| tilt >= dead_zone)
            .max_by(|(_, first), (_, second)| first.total_cmp(second))?;
        Some(direction)
    }
}
