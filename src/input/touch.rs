//! Reads touches during play. A finger either presses an on-screen button or makes a gesture.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, input::touch::TouchPhase, prelude::*};

use super::{
    Device, InputTimes, Signal, Signals,
    gesture::{Gesture, TouchTime},
    route::InputTarget,
};
use crate::{
    game::{Play, PlaySet},
    players::{LocalInput, LocalPlayer, Running},
    rules::Action,
    settings::{Settings, TouchStyle},
    sim::{Hold, InputEvent, Players, Score, Setup},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TouchZones>()
        .add_observer(send_gesture_input)
        .add_systems(Play, read_touches.in_set(PlaySet::ReadDevices));
}

/// The screen layout that touch input needs, in logical pixels. The view keeps it up to date.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct TouchZones {
    /// The width of one cell of the field.
    pub cell: f32,
    /// The x coordinate that divides taps: a tap to its left rotates anticlockwise, and a tap to its right rotates
    /// clockwise.
    pub middle: f32,
    /// The area and action of each on-screen button. A button without an action, such as pause, is listed only so that
    /// no gesture starts on it.
    pub buttons: Vec<(Rect, Option<Action>)>,
}

impl Default for TouchZones {
    fn default() -> Self {
        Self {
            cell: 30.0,
            middle: 0.0,
            buttons: Vec::new(),
        }
    }
}

/// Marks a game in which touch players always get on-screen buttons, even if their settings choose gestures.
#[derive(Component, Default)]
pub struct NeedsTouchButtons;

/// A system parameter that says whether touch players currently use buttons or gestures.
#[derive(SystemParam)]
pub struct TouchControls<'w, 's> {
    settings: Res<'w, Settings>,
    games_needing_buttons: Query<'w, 's, (), With<NeedsTouchButtons>>,
}

impl TouchControls<'_, '_> {
    pub fn style(&self) -> TouchStyle {
        if self.games_needing_buttons.is_empty() {
            self.settings.devices.touch
        } else {
            TouchStyle::Buttons
        }
    }
}

/// Identifies the piece in play, so that a gesture can tell when another piece has replaced it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct PieceId {
    locks_before: u32,
    came_by_hold: bool,
    /// Whether the game has NES rules, under which a gesture must hold soft drop down.
    runs_in_frames: bool,
}

/// Finds the piece that a gesture would move. There is no such piece during a pause or the countdown.
#[derive(SystemParam)]
struct ControlledPiece<'w, 's> {
    running: Query<'w, 's, (&'static Setup, &'static Players), With<Running>>,
    people: Query<'w, 's, (&'static Score, &'static Hold), With<LocalPlayer>>,
}

impl ControlledPiece<'_, '_> {
    fn piece(&self) -> Option<PieceId> {
        self.running.iter().find_map(|(setup, players)| {
            let (score, hold) = self.people.iter_many(players.iter()).next()?;
            Some(PieceId {
                locks_before: score.pieces,
                came_by_hold: hold.is_used,
                runs_in_frames: setup.config.rules.runs_in_frames(),
            })
        })
    }
}

/// An input made by a gesture, with the piece that was in play when the gesture began.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct GestureInput(InputEvent, PieceId);

/// Applies a touch gesture's input to the game. A press is dropped if the piece that it was meant for has left play.
/// That happens if the piece has locked by itself since the last frame.
fn send_gesture_input(
    input: On<GestureInput>,
    controlled: ControlledPiece,
    mut players: LocalInput,
) {
    let GestureInput(event, piece) = *input;
    if event.pressed_action().is_none() || controlled.piece() == Some(piece) {
        players.send(0, event);
    }
}

/// The fingers that are touching the screen.
#[derive(Default)]
struct Fingers {
    /// The id of each finger that holds an on-screen button, with the button's action.
    on_buttons: Vec<(u64, Action)>,
    /// The fingers that make gestures. Each finger is read separately, so that one thumb can rotate while the other
    /// drags.
    gesturing: Vec<GestureFinger>,
}

impl Fingers {
    /// Follows one touch event, and returns the signals that it causes.
    fn follow(
        &mut self,
        touch: &TouchInput,
        time: TouchTime,
        zones: &TouchZones,
        controllable: Controllable,
    ) -> Vec<Signal> {
        let TouchInput {
            id,
            phase,
            position,
            ..
        } = *touch;
        let in_cells = position / zones.cell;
        let mut signals = Vec::new();
        if phase == TouchPhase::Started {
            match (zones.button_at(position), controllable.piece) {
                (Some(&(_, Some(action))), _) if controllable.has_buttons => {
                    self.on_buttons.push((id, action));
                    signals.push(Signal::Touch(InputEvent::Press(action)));
                }
                (None, Some(piece)) => {
                    let gesture = Gesture::new(in_cells, time, piece.runs_in_frames);
                    self.gesturing.push(GestureFinger { id, piece, gesture });
                }
                _ => {}
            }
        } else if let Some(finger) = self.gesturing.iter_mut().find(|finger| finger.id == id) {
            finger.update(&mut signals, |gesture, out| match phase {
                TouchPhase::Ended => gesture.lift(in_cells, zones.rotation_at(position), time, out),
                TouchPhase::Canceled => gesture.finish(out),
                _ => gesture.move_to(in_cells, time, out),
            });
        } else if phase == TouchPhase::Moved {
            let button = zones.button_at(position).and_then(|&(_, action)| action);
            self.slide_to_button(id, button, &mut signals);
        } else {
            self.release_button(id, &mut signals);
        }
        if matches!(phase, TouchPhase::Ended | TouchPhase::Canceled) {
            self.gesturing.retain(|finger| finger.id != id);
        }
        signals
    }

    /// Ends the gestures of every piece but `piece`, and returns the signals that this causes.
    fn finish_stale_gestures(&mut self, piece: Option<PieceId>) -> Vec<Signal> {
        let mut signals = Vec::new();
        for mut finger in self
            .gesturing
            .extract_if(.., |finger| Some(finger.piece) != piece)
        {
            finger.update(&mut signals, Gesture::finish);
        }
        signals
    }

    /// Returns the soft drops that the gestures held back, and that can no longer turn into a flick.
    fn take_pending_rows(&mut self, time: TouchTime) -> Vec<Signal> {
        let mut signals = Vec::new();
        for finger in &mut self.gesturing {
            finger.update(&mut signals, |gesture, out| {
                gesture.send_pending_rows(time, out);
            });
        }
        signals
    }

    /// Lets a thumb slide from its button onto another button that repeats, such as from left to right. Sliding never
    /// presses a rotation or a hard drop.
    fn slide_to_button(&mut self, id: u64, button: Option<Action>, signals: &mut Vec<Signal>) {
        let Some((_, held)) = self.on_buttons.iter_mut().find(|(finger, _)| *finger == id) else {
            return;
        };
        if let Some(action) = button
            && action.repeats()
            && action != *held
        {
            signals.push(Signal::Touch(InputEvent::Release(*held)));
            signals.push(Signal::Touch(InputEvent::Press(action)));
            *held = action;
        }
    }

    fn release_button(&mut self, id: u64, signals: &mut Vec<Signal>) {
        for (_, action) in self.on_buttons.extract_if(.., |(finger, _)| *finger == id) {
            signals.push(Signal::Touch(InputEvent::Release(action)));
        }
    }
}

struct GestureFinger {
    id: u64,
    piece: PieceId,
    gesture: Gesture,
}

impl GestureFinger {
    /// Runs `step` on the finger's gesture, and queues the inputs that it produces.
    fn update(
        &mut self,
        signals: &mut Vec<Signal>,
        step: impl FnOnce(&mut Gesture, &mut Vec<InputEvent>),
    ) {
        let mut events = Vec::new();
        step(&mut self.gesture, &mut events);
        signals.extend(
            events
                .into_iter()
                .map(|event| Signal::Gesture(GestureInput(event, self.piece))),
        );
    }
}

impl TouchZones {
    /// Returns the area and action of the on-screen button at `position`, if there is a button there.
    fn button_at(&self, position: Vec2) -> Option<&(Rect, Option<Action>)> {
        self.buttons
            .iter()
            .find(|(area, _)| area.contains(position))
    }

    fn rotation_at(&self, position: Vec2) -> Action {
        if position.x < self.middle {
            Action::Ccw
        } else {
            Action::Cw
        }
    }
}

/// What a finger that lands now may control.
#[derive(Clone, Copy)]
struct Controllable {
    has_buttons: bool,
    /// The piece that a gesture would move, if the player uses gestures.
    piece: Option<PieceId>,
}

fn read_touches(
    mut touches: MessageReader<TouchInput>,
    time: Res<Time<Real>>,
    zones: Res<TouchZones>,
    controls: TouchControls,
    controlled: ControlledPiece,
    listeners: InputTarget,
    mut times: ResMut<InputTimes>,
    mut signals: ResMut<Signals>,
    mut device: ResMut<Device>,
    mut fingers: Local<Fingers>,
) {
    let this_frame = TouchTime {
        now: time.elapsed(),
        uncertainty: time.delta(),
    };
    let piece = if controls.style() == TouchStyle::Gestures {
        controlled.piece()
    } else {
        None
    };
    let controllable = Controllable {
        has_buttons: listeners.controls_piece(),
        piece,
    };
    for signal in fingers.finish_stale_gestures(piece) {
        signals.push(signal);
    }
    for touch in touches.read() {
        // Changing `Device` to `Touch` changes a menu's layout, which could move a row from under the finger. In a
        // menu, the device therefore changes only when the finger lifts.
        if listeners.controls_piece() || touch.phase == TouchPhase::Ended {
            device.set_if_neq(Device::Touch);
        }
        let age = times.touches.next_age(&time);
        let moment = age.map_or(this_frame, |age| TouchTime {
            now: time.elapsed().saturating_sub(age),
            uncertainty: Duration::ZERO,
        });
        for signal in fingers.follow(touch, moment, &zones, controllable) {
            signals.push_timed(signal, age);
        }
    }
    for signal in fingers.take_pending_rows(this_frame) {
        signals.push(signal);
    }
}
