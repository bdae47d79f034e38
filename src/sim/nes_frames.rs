//! Moves the piece under NES rules, which act once per console frame instead of every millisecond.
//!
//! Each frame first shifts the piece, then rotates it, and then lets it fall, as the console does.

use bevy::prelude::*;

use super::{
    Clock, GravityTimer, HeldKeys, Motion, PieceMoved, Score, Setup, gravity,
    lock::LockCause,
    movable_piece::{MovablePiece, MovablePieceItem},
    tick::{OnlyIn, Tick, TickSet, TickingGame, TickingPlayers},
};
use crate::rules::{Action, ActionSet, Revision, Rotation, RuleSet, nes};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        run_frame
            .run_if(a_frame_is_due)
            .before(gravity::apply_gravity)
            .in_set(TickSet::Gravity)
            .in_set(OnlyIn::NativeGames),
    );
}

/// The counters that the NES game carries from one frame to the next.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameCounters {
    /// The keys pressed since the last frame. The next frame acts on them even if they have been
    /// released by then.
    pending_presses: ActionSet,
    /// Counts the frames while a direction is held. The piece shifts when the count reaches
    /// [`nes::SHIFT_COUNTER_FULL`].
    shift_counter: u32,
    frames_since_fall: u32,
    soft_drop: Option<SoftDrop>,
    /// Whether the player has pressed Down in this game, which ends the pause before the first
    /// piece starts to fall.
    has_pressed_down: bool,
}

/// A soft drop in progress, counted from the frame in which Down was pressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct SoftDrop {
    frames: u32,
    rows: u32,
}

/// The state of the controller's buttons during one frame.
struct NesButtons {
    /// The buttons pressed since the previous frame.
    pressed: ActionSet,
    held: ActionSet,
}

impl NesButtons {
    const fn is_down(&self, action: Action) -> bool {
        self.pressed.contains(action) || self.held.contains(action)
    }

    /// Returns the direction to shift in: -1 for left, or 1 for right. Right wins if both are held. Returns `None` if
    /// neither is held, or if Down is held.
    const fn shift(&self) -> Option<i32> {
        if self.is_down(Action::SoftDrop) {
            None
        } else if self.is_down(Action::Right) {
            Some(1)
        } else if self.is_down(Action::Left) {
            Some(-1)
        } else {
            None
        }
    }

    /// Returns the rotation that was just pressed. Clockwise wins if both were.
    const fn rotation(&self) -> Option<Rotation> {
        if self.pressed.contains(Action::Cw) {
            Some(Rotation::Cw)
        } else if self.pressed.contains(Action::Ccw) {
            Some(Rotation::Ccw)
        } else {
            None
        }
    }
}

impl FrameCounters {
    /// Saves a key press for the next frame to act on.
    pub(super) const fn queue_press(&mut self, action: Action) {
        self.pending_presses.set(action, true);
    }

    pub(super) const fn has_pending_press(&self) -> bool {
        !self.pending_presses.is_empty()
    }

    /// Shifts the piece if a direction was just pressed or is due to repeat. Returns whether the
    /// piece moved.
    fn run_shift(
        &mut self,
        buttons: &NesButtons,
        piece: &mut MovablePieceItem,
        rules: &RuleSet,
    ) -> bool {
        let Some(dx) = buttons.shift() else {
            return false;
        };
        if buttons.pressed.contains(Action::Left) || buttons.pressed.contains(Action::Right) {
            self.shift_counter = 0;
        } else if self.shift_counter + 1 >= nes::SHIFT_COUNTER_FULL {
            self.shift_counter = nes::SHIFT_COUNTER_AFTER_REPEAT;
        } else {
            self.shift_counter += 1;
            return false;
        }
        let has_moved = piece.shift(rules, dx).is_ok();
        if !has_moved {
            // On the NES, a blocked shift sets the DAS counter to its maximum, so the shift is tried again in the next
            // frame.
            self.shift_counter = nes::SHIFT_COUNTER_FULL;
        }
        has_moved
    }

    /// Starts, continues or ends the soft drop, according to this frame's buttons.
    fn update_soft_drop(&mut self, buttons: &NesButtons, revision: Revision) {
        let is_sideways = buttons.is_down(Action::Left) || buttons.is_down(Action::Right);
        let is_interrupted = is_sideways && revision.shift_stops_nes_soft_drop();
        self.has_pressed_down |= buttons.pressed.contains(Action::SoftDrop);
        if !buttons.is_down(Action::SoftDrop) || is_interrupted {
            self.soft_drop = None;
        } else if buttons.pressed.contains(Action::SoftDrop) {
            self.soft_drop = Some(SoftDrop::default());
        } else if let Some(soft_drop) = &mut self.soft_drop {
            soft_drop.frames += 1;
        }
    }

    /// Returns whether soft drop or gravity moves the piece down in the frame numbered `frame`.
    fn is_fall_due(&self, frame: u32, gravity: &GravityTimer) -> bool {
        let by_soft_drop = self
            .soft_drop
            .is_some_and(|soft_drop| soft_drop.frames > 0 && soft_drop.frames % 2 == 0);
        // Gravity is given in microseconds per row, so round it to the nearest whole frame.
        let frames_per_row = (gravity.row_time + nes::FRAME_MICROS / 2) / nes::FRAME_MICROS;
        let has_gravity_started = self.has_pressed_down || frame >= nes::FIRST_FALL_FRAME;
        by_soft_drop || (has_gravity_started && self.frames_since_fall >= frames_per_row)
    }

    /// Moves the piece down one row. If it has landed and the rules have no lock delay, locks it
    /// and adds the points for the soft drop that brought it there.
    fn fall_or_lock(&mut self, piece: &mut MovablePieceItem, score: &mut Score, rules: &RuleSet) {
        self.frames_since_fall = 0;
        let rows_fallen = piece.fall(1);
        if let Some(soft_drop) = &mut self.soft_drop {
            soft_drop.rows += rows_fallen;
        }
        if rows_fallen == 0 && rules.lock_delay == 0 {
            let rows = self.soft_drop.map_or(0, |soft_drop| soft_drop.rows);
            score.points += rules.scoring.soft_drop_points(rows);
            piece.lock_timer.lock_now(LockCause::Rested);
        }
    }
}

fn a_frame_is_due(clock: TickingGame<Clock>, setup: TickingGame<Setup>) -> bool {
    setup.config.rules.runs_in_frames()
        && nes::frames_by(clock.now()) > nes::frames_by(clock.now().saturating_sub(1))
}

/// Plays one NES frame for each player.
fn run_frame(
    clock: TickingGame<Clock>,
    setup: TickingGame<Setup>,
    mut players: TickingPlayers<(
        &mut FrameCounters,
        &mut Score,
        &HeldKeys,
        &GravityTimer,
        MovablePiece,
    )>,
    mut moves: MessageWriter<PieceMoved>,
) {
    let frame = nes::frames_by(clock.now());
    let rules = &setup.config.rules;
    for (mut counters, mut score, keys, gravity, mut piece) in players.iter_mut() {
        let buttons = NesButtons {
            pressed: std::mem::take(&mut counters.pending_presses),
            held: keys.0,
        };
        if piece.active.is_none() {
            counters.frames_since_fall = 0;
            counters.soft_drop = None;
            continue;
        }

        let has_shifted = counters.run_shift(&buttons, &mut piece, rules);
        if has_shifted {
            moves.write(PieceMoved {
                player: piece.player,
                motion: Motion::Shift,
            });
        }

        if let Some(rotation) = buttons.rotation() {
            let has_rotated = piece.rotate(rules, rotation).is_ok();
            if has_rotated {
                moves.write(PieceMoved {
                    player: piece.player,
                    motion: Motion::Rotate,
                });
            }
        }

        counters.update_soft_drop(&buttons, setup.revision);
        counters.frames_since_fall += 1;
        if counters.is_fall_due(frame, gravity) {
            counters.fall_or_lock(&mut piece, &mut score, rules);
        }
    }
}
