//! Reads fingers during play: on a button of the screen, or as a gesture.

use bevy::{input::touch::TouchPhase, prelude::*};

use super::{
    Device, Signal, Signals,
    gesture::{Frame, Gesture},
};
use crate::{
    rules::Action,
    session::Session,
    sim::{FrameSet, GameState, Hold, InputEvent, Score, Setup},
    storage::{Settings, TouchStyle},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TouchZones>()
        .add_systems(Update, read_touches.in_set(FrameSet::ReadDevices));
}

/// Where things are on the screen, in logical pixels. The view keeps it true.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct TouchZones {
    pub cell: f32,
    /// A tap to the left of this turns anticlockwise, to the right clockwise.
    pub middle: f32,
    /// The buttons on screen. One with no action, such as pause, only keeps gestures off it.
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

/// Tells one piece in play from the next: the count of locks, and whether hold has been used since.
type PieceId = (u32, bool);

#[derive(Default)]
struct Fingers {
    on_buttons: Vec<(u64, Action)>,
    gesture: Option<(u64, PieceId, Gesture)>,
}

fn read_touches(
    mut touches: MessageReader<TouchInput>,
    (time, zones, settings, state): (
        Res<Time>,
        Res<TouchZones>,
        Res<Settings>,
        Res<State<GameState>>,
    ),
    (session, setup): (Option<Res<Session>>, Option<Res<Setup>>),
    players: Query<(&Score, &Hold)>,
    mut signals: ResMut<Signals>,
    mut device: ResMut<Device>,
    mut fingers: Local<Fingers>,
) {
    let is_playing = *state.get() == GameState::Playing;
    let is_steering = is_playing && session.is_some_and(|session| session.count().is_none());
    let piece = players
        .iter()
        .next()
        .map(|(score, hold)| (score.pieces, hold.spent))
        .filter(|_| is_steering);
    let frame = Frame {
        now: time.elapsed(),
        length: time.delta(),
    };
    let mut out = Vec::new();
    if let Some((_, _, gesture)) = fingers
        .gesture
        .as_mut()
        .filter(|(_, own_piece, _)| Some(*own_piece) != piece)
    {
        gesture.spend(&mut out);
    }

    for touch in touches.read() {
        device.set_if_neq(Device::Touch);
        let in_cells = touch.position / zones.cell;
        let button = zones
            .buttons
            .iter()
            .find(|(area, _)| area.contains(touch.position));
        match (touch.phase, button, piece) {
            (TouchPhase::Started, Some(&(_, Some(action))), _) if is_playing => {
                fingers.on_buttons.push((touch.id, action));
                out.push(InputEvent::Press(action));
            }
            (TouchPhase::Started, None, Some(piece))
                if settings.devices.touch == TouchStyle::Gestures =>
            {
                let in_frames = setup
                    .as_ref()
                    .is_some_and(|setup| setup.course.rules.runs_in_frames());
                // The newest finger steers, so that two thumbs can take turns.
                if let Some((_, _, mut earlier)) = fingers.gesture.replace((
                    touch.id,
                    piece,
                    Gesture::new(in_cells, frame, in_frames),
                )) {
                    earlier.spend(&mut out);
                }
            }
            (TouchPhase::Started, ..) => {}
            (TouchPhase::Moved, ..) => {
                if let Some((_, _, gesture)) =
                    fingers.gesture.as_mut().filter(|(id, ..)| *id == touch.id)
                {
                    gesture.move_to(in_cells, frame, &mut out);
                }
            }
            (TouchPhase::Ended | TouchPhase::Canceled, ..) => {
                out.extend(
                    fingers
                        .on_buttons
                        .extract_if(.., |(id, _)| *id == touch.id)
                        .map(|(_, action)| InputEvent::Release(action)),
                );
                if let Some((_, _, mut gesture)) =
                    fingers.gesture.take_if(|(id, ..)| *id == touch.id)
                {
                    if touch.phase == TouchPhase::Canceled {
                        gesture.spend(&mut out);
                    }
                    gesture.move_to(in_cells, frame, &mut out);
                    gesture.lift(
                        if touch.position.x < zones.middle {
                            Action::Ccw
                        } else {
                            Action::Cw
                        },
                        frame,
                        &mut out,
                    );
                }
            }
        }
    }
    signals.extend(out.into_iter().map(Signal::Touch));
}
