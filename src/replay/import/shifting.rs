//! Moves the piece sideways with TETR.IO's DAS, ARR and DAS cut, which run in fractions of a frame.

use super::game::ImportedGame;
use crate::rules::Action;

/// The state of the left and right keys' auto-repeat.
#[derive(Default)]
pub struct Shifting {
    /// The timers of the left key and the right key, in the order of `SIDES`.
    timers: [Timers; 2],
    /// The index in `SIDES` of the direction that currently moves the piece.
    active: usize,
}

#[derive(Clone, Copy, Default)]
struct Timers {
    /// How many frames this direction key has been charging DAS.
    charge: f64,
    /// The frames that have passed towards the next repeated shift.
    repeat: f64,
}

const SIDES: [Action; 2] = [Action::Left, Action::Right];

/// With an ARR of 0, the piece is shifted this many times at once, which is enough to cross the field.
const INSTANT_SHIFTS: f64 = 10.0;

impl ImportedGame<'_> {
    pub fn press_direction(&mut self, action: Action, is_hoisted: bool) {
        let handling = &self.options.handling;
        let side = usize::from(action == Action::Right);
        self.shifting.active = side;
        self.shifting.timers[side] = Timers {
            charge: if is_hoisted {
                handling.das - handling.dcd
            } else {
                0.0
            },
            repeat: handling.arr,
        };
        self.shift();
    }

    pub fn release_direction(&mut self, action: Action) {
        let Some(side) = SIDES.iter().position(|&side| side == action) else {
            return;
        };
        let handling = &self.options.handling;
        let other = 1 - side;
        self.shifting.timers[side].charge = 0.0;
        if self.keys.contains(SIDES[other]) {
            self.shifting.active = other;
        }
        if handling.cancel {
            self.shifting.timers[other] = Timers {
                charge: 0.0,
                repeat: handling.arr,
            };
        }
    }

    /// Charges DAS for `span` frames, and makes any repeated shifts that are due.
    pub fn auto_shift(&mut self, span: f64) {
        let das = self.options.handling.das;
        let arr = self.options.handling.arr;
        let Timers { charge, repeat } = &mut self.shifting.timers[self.shifting.active];
        if !self.keys.contains(SIDES[self.shifting.active]) {
            return;
        }
        let time_after_charging = (span - (das - *charge).max(0.0)).max(0.0);
        *charge = (*charge + span).min(das);
        if *charge < das {
            return;
        }
        *repeat += time_after_charging;
        if *repeat >= arr {
            let shifts = if arr == 0.0 {
                INSTANT_SHIFTS
            } else {
                (*repeat / arr).floor()
            };
            *repeat -= arr * shifts;
            for _ in 0..shifts as u32 {
                self.shift();
                if self.piece.is_at_wall {
                    break;
                }
            }
        }
    }

    /// Applies the DAS cut delay (DCD): if the piece was pushed against a wall or the stack, the held directions lose
    /// some of their charge.
    pub fn cut_das(&mut self) {
        let handling = &self.options.handling;
        if self.piece.is_at_wall && handling.dcd > 0.0 {
            for timers in &mut self.shifting.timers {
                timers.charge = timers.charge.min(handling.das - handling.dcd);
                timers.repeat = handling.arr;
            }
        }
    }

    /// Shifts the piece by one column in the active direction.
    fn shift(&mut self) {
        let dx = if SIDES[self.shifting.active] == Action::Left {
            -1
        } else {
            1
        };
        self.shift_by(dx);
    }
}
