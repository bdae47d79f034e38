//! Turns the path of one finger into moves of one piece. Distances are in cells, and y increases downwards.

use std::time::Duration;

use bevy::math::Vec2;

use crate::{rules::Action, sim::InputEvent};

/// A touch counts as a tap only if the finger stays within this many cells of where it landed.
const TAP_SLACK: f32 = 0.6;
const LONGEST_TAP: Duration = Duration::from_millis(500);
/// A flick, the quick downward swipe that hard-drops, must cover this many cells within `FLICK_TIME`.
const FLICK_DISTANCE: f32 = 2.0;
const FLICK_TIME: Duration = Duration::from_millis(120);
/// The lowest speed of a flick, in cells per second.
const FLICK_SPEED: f32 = 28.0;
/// When a finger's speed is measured, a longer step counts as only this long, because the finger may have rested for most
/// of the step.
const LONGEST_STEP: Duration = Duration::from_millis(40);
/// An upward swipe of this many cells holds the piece.
const HOLD_DISTANCE: f32 = 2.0;

/// The moment of a touch event.
#[derive(Clone, Copy)]
pub(super) struct TouchTime {
    pub now: Duration,
    /// How much earlier than `now` the event may have happened. It is zero for an event with a timestamp, and the length
    /// of the frame for any other.
    pub uncertainty: Duration,
}

/// One vertical movement of a finger.
struct VerticalStep {
    rows: f32,
    began: Duration,
    ended: Duration,
}

/// The state of one finger, from the moment it lands until it lifts.
pub(super) struct Gesture {
    start: Vec2,
    started_at: Duration,
    position: Vec2,
    /// The finger's movement that has not yet added up to a whole cell.
    remainder: Vec2,
    /// The moment at which the finger reached `position`.
    moved_at: Duration,
    steps: Vec<VerticalStep>,
    /// The rows of soft drop that have not been sent to the game yet, because the downward drag might still turn out to
    /// be a flick, which hard-drops the piece instead.
    pending_rows: u32,
    /// The direction in which the drag last moved the piece.
    direction: Option<Action>,
    /// Whether the finger has moved too far for the touch to be a tap.
    has_strayed: bool,
    /// Whether dragging down keeps the soft-drop button held. NES rules need this, because their soft drop only works
    /// when it is held for several frames. Under other rules, one tap is sent for each row.
    holds_soft_drop: bool,
    is_soft_dropping: bool,
    /// Whether the gesture has ended, so that further movement is ignored.
    is_finished: bool,
}

impl Gesture {
    pub fn new(position: Vec2, time: TouchTime, holds_soft_drop: bool) -> Self {
        Self {
            start: position,
            started_at: time.now,
            position,
            moved_at: time.now,
            remainder: Vec2::ZERO,
            steps: Vec::new(),
            pending_rows: 0,
            direction: None,
            has_strayed: false,
            holds_soft_drop,
            is_soft_dropping: false,
            is_finished: false,
        }
    }

    /// Follows the finger to `position`, and adds the resulting inputs to `out`.
    pub fn move_to(&mut self, position: Vec2, time: TouchTime, out: &mut Vec<InputEvent>) {
        if self.is_finished {
            return;
        }
        let step = position - self.position;
        let since_last_move = time.now.saturating_sub(self.moved_at);
        let duration = since_last_move.max(time.uncertainty).min(LONGEST_STEP);
        self.position = position;
        self.moved_at = time.now;
        self.has_strayed |= position.distance(self.start) > TAP_SLACK;
        // Only the main direction of a movement counts, so that sideways drift in a downward swipe never changes the
        // piece's column.
        if step.x.abs() >= step.y.abs() {
            self.remainder.x += step.x;
        } else {
            self.remainder.y += step.y;
            self.steps.push(VerticalStep {
                rows: step.y,
                began: time.now.saturating_sub(duration),
                ended: time.now,
            });
        }

        // When the finger has moved a whole cell horizontally or vertically, its leftover movement on the other axis is
        // discarded as jitter.
        let columns = self.remainder.x.trunc();
        if columns != 0.0 {
            self.remainder = Vec2::new(self.remainder.x - columns, 0.0);
            self.stop_soft_drop(out);
            let direction = if columns < 0.0 {
                Action::Left
            } else {
                Action::Right
            };
            self.drag(direction, columns.abs() as u32, out);
        }
        if self.remainder.y <= -HOLD_DISTANCE {
            self.finish(out);
            out.push(InputEvent::Tap(Action::Hold));
        } else if self.remainder.y >= 1.0 {
            let rows = self.remainder.y.trunc();
            self.remainder = Vec2::new(0.0, self.remainder.y - rows);
            self.soft_drop(rows as u32, out);
        }
        self.send_pending_rows(time, out);
    }

    /// Sends the rows of soft drop that were held back, once it is clear that the finger is not flicking.
    pub fn send_pending_rows(&mut self, time: TouchTime, out: &mut Vec<InputEvent>) {
        if !self.is_finished && !self.is_flicking(time) {
            let rows = std::mem::take(&mut self.pending_rows);
            self.drag(Action::SoftDrop, rows, out);
        }
    }

    /// Handles the finger lifting. A flick hard-drops the piece, and a tap rotates it by `rotation`.
    pub fn lift(
        &mut self,
        position: Vec2,
        rotation: Action,
        time: TouchTime,
        out: &mut Vec<InputEvent>,
    ) {
        self.move_to(position, time, out);
        self.stop_soft_drop(out);
        if self.is_finished {
            return;
        }
        if self.is_flicking(time) {
            out.push(InputEvent::Tap(Action::HardDrop));
        } else if !self.has_strayed
            && time.now.saturating_sub(self.started_at) <= LONGEST_TAP + time.uncertainty
        {
            out.push(InputEvent::Tap(rotation));
        }
    }

    /// Ends the gesture, for example because its piece has locked. The finger makes no further inputs.
    pub fn finish(&mut self, out: &mut Vec<InputEvent>) {
        self.stop_soft_drop(out);
        self.is_finished = true;
    }

    /// Moves the piece by `cells` cells. Only the first cell after a change of direction counts as a key press.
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
        if !self.holds_soft_drop {
            self.pending_rows += rows;
        } else if !self.is_soft_dropping {
            self.is_soft_dropping = true;
            out.push(InputEvent::Press(Action::SoftDrop));
        }
    }

    fn stop_soft_drop(&mut self, out: &mut Vec<InputEvent>) {
        if self.is_soft_dropping {
            self.is_soft_dropping = false;
            out.push(InputEvent::Release(Action::SoftDrop));
        }
    }

    /// Returns whether the finger's most recent downward movements are long enough and fast enough to be a flick.
    fn is_flicking(&self, time: TouchTime) -> bool {
        let Some(last_step) = self.steps.last() else {
            return false;
        };
        let mut distance = 0.0;
        for step in self.steps.iter().rev() {
            if time.now.saturating_sub(step.ended) > FLICK_TIME.max(time.uncertainty) {
                break;
            }
            distance += step.rows;
            let duration = last_step.ended.saturating_sub(step.began);
            if distance >= FLICK_DISTANCE.max(FLICK_SPEED * duration.as_secs_f32()) {
                return true;
            }
        }
        false
    }
}
