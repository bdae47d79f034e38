//! Reads one finger's path as moves of one piece. Distances are in cells, and y runs down.

use std::time::Duration;

use bevy::math::Vec2;

use crate::{rules::Action, sim::InputEvent};

/// A finger that never strays further than this has tapped.
const TAP_SLACK: f32 = 0.6;
const LONGEST_TAP: Duration = Duration::from_millis(500);
/// A flick covers this distance within `FLICK_TIME`, at `FLICK_SPEED` cells a second or more.
const FLICK_DISTANCE: f32 = 2.0;
const FLICK_TIME: Duration = Duration::from_millis(120);
const FLICK_SPEED: f32 = 28.0;
/// A frame longer than this says nothing about how fast a finger moved in it.
const LONGEST_STEP: Duration = Duration::from_millis(40);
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
    /// Each downward step, with the frame that saw it.
    steps: Vec<(Frame, f32)>,
    /// Rows that wait while the drag may yet be a flick.
    owed_rows: u32,
    /// The way in which the drag last moved the piece.
    direction: Option<Action>,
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
            owed_rows: 0,
            direction: None,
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
            self.steps.push((frame, step.y));
        }

        // A whole cell one way drops what has gathered the other way: that was the finger's tremor.
        let columns = self.spare.x.trunc();
        if columns != 0.0 {
            self.spare = Vec2::new(self.spare.x - columns, 0.0);
            self.stop_soft_drop(out);
            let direction = if columns < 0.0 {
                Action::Left
            } else {
                Action::Right
            };
            self.drag(direction, columns.abs() as u32, out);
        }
        if self.spare.y <= -HOLD_DISTANCE {
            self.spend(out);
            out.push(InputEvent::Tap(Action::Hold));
        } else if self.spare.y >= 1.0 {
            let rows = self.spare.y.trunc();
            self.spare = Vec2::new(0.0, self.spare.y - rows);
            self.soft_drop(rows as u32, out);
        }
        self.pay_rows(frame, out);
    }

    /// Lets the piece catch up with a finger that turned out not to be flicking.
    pub fn pay_rows(&mut self, frame: Frame, out: &mut Vec<InputEvent>) {
        if !self.is_spent && !self.is_flicking(frame) {
            let rows = std::mem::take(&mut self.owed_rows);
            self.drag(Action::SoftDrop, rows, out);
        }
    }

    /// The finger lifts. A tap rotates the piece this way.
    pub fn lift(
        &mut self,
        position: Vec2,
        rotation: Action,
        frame: Frame,
        out: &mut Vec<InputEvent>,
    ) {
        self.move_to(position, frame, out);
        self.stop_soft_drop(out);
        if self.is_spent {
            return;
        }
        if self.is_flicking(frame) {
            out.push(InputEvent::Tap(Action::HardDrop));
        } else if !self.strayed && frame.now - self.started_at <= LONGEST_TAP + frame.length {
            out.push(InputEvent::Tap(rotation));
        }
    }

    /// The piece is gone: nothing more comes of this finger.
    pub fn spend(&mut self, out: &mut Vec<InputEvent>) {
        self.stop_soft_drop(out);
        self.is_spent = true;
    }

    /// Moves the piece by some cells. Only the first cell in each direction counts as a press.
    fn drag(&mut self, direction: Action, cells: u32, out: &mut Vec<InputEvent>) {
        for _ in 0..cells {
            if self.direction == Some(direction) {
                out.push(InputEvent::Drag(direction));
            } else {
                out.push(InputEvent::Tap(direction));
            }
            self.direction = Some(direction);
        }
    }

    fn soft_drop(&mut self, rows: u32, out: &mut Vec<InputEvent>) {
        if self.holds_soft_drop {
            out.extend(
                (!std::mem::replace(&mut self.is_soft_dropping, true))
                    .then_some(InputEvent::Press(Action::SoftDrop)),
            );
        } else {
            self.owed_rows += rows;
        }
    }

    fn stop_soft_drop(&mut self, out: &mut Vec<InputEvent>) {
        out.extend(
            std::mem::take(&mut self.is_soft_dropping)
                .then_some(InputEvent::Release(Action::SoftDrop)),
        );
    }

    fn is_flicking(&self, frame: Frame) -> bool {
        let mut recent = (self.steps.iter().rev())
            .take_while(|(seen, _)| frame.now - seen.now <= FLICK_TIME.max(frame.length));
        let (mut distance, last) = (
            0.0,
            self.steps.last().map_or(frame.now, |(seen, _)| seen.now),
        );
        recent.any(|(seen, step)| {
            distance += step;
            let time = last - seen.now + seen.length.min(LONGEST_STEP);
            distance >= FLICK_DISTANCE.max(FLICK_SPEED * time.as_secs_f32())
        })
    }
}
