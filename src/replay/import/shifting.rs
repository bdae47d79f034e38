//! Moving sideways: DAS, ARR and the DAS cut, in fractions of a frame.

use super::game::Game;
use crate::rules::Action;

#[derive(Default)]
pub struct Shifting {
    /// For left and for right, as are the sides below.
    timers: [Timers; 2],
    active: usize,
}

#[derive(Clone, Copy, Default)]
struct Timers {
    charge: f64,
    repeat: f64,
}

const SIDES: [Action; 2] = [Action::Left, Action::Right];

impl Game<'_> {
    pub fn press_direction(&mut self, action: Action, is_hoisted: bool) {
        let (handling, side) = (&self.options.handling, usize::from(action == Action::Right));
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
        let Some(side) = SIDES.iter().position(|&it| it == action) else {
            return;
        };
        let (handling, other) = (&self.options.handling, 1 - side);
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

    pub fn auto_shift(&mut self, span: f64) {
        let (das, arr) = (self.options.handling.das, self.options.handling.arr);
        let Timers { charge, repeat } = &mut self.shifting.timers[self.shifting.active];
        if !self.keys.contains(SIDES[self.shifting.active]) {
            return;
        }
        let spare = (span - (das - *charge).max(0.0)).max(0.0);
        *charge = (*charge + span).min(das);
        if *charge < das {
            return;
        }
        *repeat += spare;
        if *repeat >= arr {
            let shifts = if arr == 0.0 {
                10.0
            } else {
                (*repeat / arr).floor()
            };
            *repeat -= arr * shifts;
            _ = (0..shifts as u32).all(|_| self.shift());
        }
    }

    /// A piece that has been pushed against something makes the held directions wait.
    pub fn cut_das(&mut self) {
        let handling = &self.options.handling;
        if self.piece.is_at_wall && handling.dcd > 0.0 {
            for timers in &mut self.shifting.timers {
                timers.charge = timers.charge.min(handling.das - handling.dcd);
                timers.repeat = handling.arr;
            }
        }
    }

    fn shift(&mut self) -> bool {
        self.shift_by(self.shifting.active as i32 * 2 - 1)
    }
}
