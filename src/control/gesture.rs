//! Reads one finger's path as moves of one piece. Distances are in cells, and y runs down.

use std::time::Duration;

use bevy::math::Vec2;

use crate::{rules::Action, sim::InputEvent};

/// A finger that never strays further than this has tapped.
const TAP_SLACK: f32 = 0.6;
const LONGEST_TAP: Duration = Duration::from_millis(500);
/// A flick covers this distance within `FLICK_TIME`.
const FLICK_DISTANCE: f32 = 2.0;
const FLICK_TIME: Duration = Duration::from_millis(120);
const HOLD_DISTANCE: f32 = 2.0;

/// The frame in which a touch is seen. Touches have no timestamps of their own.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub now: Duration,
    pub length: Duration,
}

pub(super) struct Gesture {
    start: Vec2,
    started_at: Duration,
    position: Vec2,
    /// Movement that has not yet come to a whole cell.
    spare: Vec2,
    /// Each downward step, with when it was seen.
    steps: Vec<(Duration, f32)>,
    strayed: bool,
    /// NES rules need Down held for frames on end; elsewhere a tap moves a row.
    holds_soft_drop: bool,
    is_soft_dropping: bool,
    is_spent: bool,
}

impl Gesture {
    pub fn new(position: Vec2, frame: Frame, holds_soft_drop: bool) -> Self {
        Self {
            start: position,
            started_at: frame.now,
            position,
            spare: Vec2::ZERO,
            steps: Vec::new(),
            strayed: false,
            holds_soft_drop,
            is_soft_dropping: false,
            is_spent: false,
        }
    }

    pub fn move_to(&mut self, position: Vec2, frame: Frame, out: &mut Vec<InputEvent>) {
        if self.is_spent {
            return;
        }
        let step = position - std::mem::replace(&mut self.position, position);
        self.strayed |= position.distance(self.start) > TAP_SLACK;
        // Only the main direction counts, so that a swipe's drift never changes the column.
        if step.x.abs() >= step.y.abs() {
            self.spare.x += step.x;
        } else {
            self.spare.y += step.y;
            self.steps.push((frame.now, step.y));
        }

        // A whole cell one way drops what has gathered the other way: that was the finger's tremor.
        let columns = self.spare.x.trunc();
        if columns != 0.0 {
            self.spare = Vec2::new(self.spare.x - columns, 0.0);
            self.stop_soft_drop(out);
            out.extend((0..columns.abs() as u32).map(|_| {
                InputEvent::Tap(if columns < 0.0 {
                    Action::Left
                } else {
                    Action::Right
                })
            }));
        }
        if self.spare.y <= -HOLD_DISTANCE {
            self.spend(out);
            out.push(InputEvent::Tap(Action::Hold));
        } else if self.spare.y >= 1.0 {
            let rows = self.spare.y.trunc();
            self.spare = Vec2::new(0.0, self.spare.y - rows);
            self.soft_drop(rows as u32, frame, out);
        }
    }

    /// The finger lifts. A tap turns the piece this way.
    pub fn lift(&mut self, position: Vec2, turn: Action, frame: Frame, out: &mut Vec<InputEvent>) {
        self.move_to(position, frame, out);
        self.stop_soft_drop(out);
        if self.is_spent {
            return;
        }
        if self.is_flicking(frame) {
            out.push(InputEvent::Tap(Action::HardDrop));
        } else if !self.strayed && frame.now - self.started_at <= LONGEST_TAP + frame.length {
            out.push(InputEvent::Tap(turn));
        }
    }

    /// The piece is gone: nothing more comes of this finger.
    pub fn spend(&mut self, out: &mut Vec<InputEvent>) {
        self.stop_soft_drop(out);
        self.is_spent = true;
    }

    fn soft_drop(&mut self, rows: u32, frame: Frame, out: &mut Vec<InputEvent>) {
        if self.holds_soft_drop {
            out.extend(
                (!std::mem::replace(&mut self.is_soft_dropping, true))
                    .then_some(InputEvent::Press(Action::SoftDrop)),
            );
        } else if !self.is_flicking(frame) {
            out.extend((0..rows).map(|_| InputEvent::Tap(Action::SoftDrop)));
        }
    }

    fn stop_soft_drop(&mut self, out: &mut Vec<InputEvent>) {
        out.extend(
            std::mem::take(&mut self.is_soft_dropping)
                .then_some(InputEvent::Release(Action::SoftDrop)),
        );
    }

    fn is_flicking(&self, frame: Frame) -> bool {
        let recent = self
            .steps
            .iter()
            .rev()
            .take_while(|(seen, _)| frame.now - *seen <= FLICK_TIME.max(frame.length));
        recent.map(|(_, distance)| distance).sum::<f32>() >= FLICK_DISTANCE
    }
}
