//! Spreads the reachable positions of a piece: each press is applied to all of them at once.

use super::{
    plane::{Offset, Plane},
    shape::{MAX_KICKS, State, Turning},
};
use crate::bot::lanes::Lanes;

/// The working memory of the generator. A position is the cell of the piece's centre, by state.
#[derive(Clone, Debug)]
pub struct Flood {
    pub free: Plane,
    pub fits: [Plane; 4],
    pub reached: [Plane; 4],
    kicked: [Plane; MAX_KICKS],
}

/// The positions from which a piece cannot move down.
#[inline(always)]
pub fn grounded(fits: Lanes) -> Lanes {
    fits & !(fits >> 1)
}

/// The positions in `from`, and all that a piece falls through from them.
#[inline(always)]
pub fn fallen(from: Lanes, fits: Lanes) -> Lanes {
    ((from + fits) ^ fits) & fits | from
}

impl Flood {
    pub const EMPTY: Self = Self {
        free: Plane::EMPTY,
        fits: [Plane::EMPTY; 4],
        reached: [Plane::EMPTY; 4],
        kicked: [Plane::EMPTY; MAX_KICKS],
    };

    #[inline(always)]
    pub fn find_fits(&mut self, states: &[State]) {
        for (fits, state) in self.fits.iter_mut().zip(states) {
            let [a, b, c, d] = state.cells;
            fits.set(self.free.at(a) & self.free.at(b) & self.free.at(c) & self.free.at(d));
        }
    }

    /// With no limit on the presses. It stops early once every resting place is reached, unless
    /// `thorough`: a spin can start from a position in the air that leads nowhere new.
    #[inline(always)]
    pub fn spread_freely(&mut self, states: &[State], thorough: bool) {
        let mut unchanged = 0;
        let mut unfinished = 0_u8;
        for index in 0..states.len() {
            unfinished |= u8::from(self.wanted(index, thorough).any()) << index;
        }
        let mut index = 0;
        while unfinished != 0 && unchanged < states.len() {
            let (fits, before) = (self.fits[index].get(), self.reached[index].get());
            unchanged += 1;
            if (fits & !before).any() {
                let after = fallen(before | self.pressed_into(index, &states[index]), fits);
                if (after ^ before).any() {
                    self.reached[index].set(after);
                    unchanged = 0;
                    unfinished &= !(u8::from(!self.wanted(index, thorough).any()) << index);
                }
            }
            index = (index + 1) & (states.len() - 1);
        }
    }

    #[inline(always)]
    fn wanted(&self, index: usize, thorough: bool) -> Lanes {
        let fits = self.fits[index].get();
        !self.reached[index].get() & if thorough { fits } else { grounded(fits) }
    }

    /// Makes up to so many presses; `on_floor`, the piece falls all the way after each.
    #[inline(always)]
    pub fn spread(&mut self, states: &[State], presses: u8, on_floor: bool) {
        for _ in 0..presses {
            let mut arrivals = [Lanes::ZERO; 4];
            for (index, state) in states.iter().enumerate() {
                arrivals[index] = self.pressed_into(index, state);
            }
            let mut new = Lanes::ZERO;
            for (index, &arrived) in arrivals[..states.len()].iter().enumerate() {
                let (fits, before) = (self.fits[index].get(), self.reached[index].get());
                let arrived = if on_floor {
                    fallen(arrived, fits) & grounded(fits)
                } else {
                    arrived
                };
                new |= arrived & !before;
                self.reached[index].set(before | arrived);
            }
            if !new.any() {
                break;
            }
        }
    }

    /// The positions of a state that are one shift or one turn from those reached.
    #[inline(always)]
    fn pressed_into(&mut self, index: usize, state: &State) -> Lanes {
        let reached = &self.reached[index];
        let mut arrived =
            (reached.at(Offset::LEFT) | reached.at(Offset::RIGHT)) & self.fits[index].get();
        for turning in &state.turns_in {
            arrived |= self.turned_into(index, turning).0;
        }
        arrived
    }

    /// Where one turn takes the positions reached: all arrivals, and those by the last kick.
    #[inline(always)]
    pub fn turned_into(&mut self, index: usize, turning: &Turning) -> (Lanes, Lanes) {
        let mut waiting = self.reached[turning.from].get();
        let (mut arrived, mut by_last_kick) = (Lanes::ZERO, Lanes::ZERO);
        for (kick, kicked) in turning.kicks.iter().zip(&mut self.kicked) {
            let has_room = self.fits[index].at(kick.there);
            kicked.set(waiting & has_room);
            waiting &= !has_room;
        }
        for (kick, kicked) in turning.kicks.iter().zip(&self.kicked) {
            let by_this_kick = kicked.at(kick.back);
            arrived |= by_this_kick;
            if kick.is_last {
                by_last_kick = by_this_kick;
            }
        }
        (arrived, by_last_kick)
    }
}
