//! The piece in play: how it shifts, rotates and falls, and when it locks.

use super::{ForeignHandling, game::Game};
use crate::rules::{Action, Kicks, LastMove, Piece, Placement, Preset, Rotation, Spin, SpinRule};

/// Rotations past the lock resets, after which a piece is made to fall.
const STALLING: f64 = 15.0;

pub struct Falling {
    pub placement: Placement,
    /// The top row of its box, and how much of that is still to fall.
    height: f64,
    lowest_row: f64,
    lock_timer: f64,
    /// These two start again on each new lowest row.
    resets: f64,
    turns: f64,
    all_turns: f64,
    pub spin: Spin,
    pub is_at_wall: bool,
}

impl Falling {
    pub fn new(piece: Piece) -> Self {
        Self {
            placement: Preset::League.rules().spawn_position(piece),
            height: 22.04,
            lowest_row: 22.0,
            lock_timer: 0.0,
            resets: 0.0,
            turns: 0.0,
            all_turns: 0.0,
            spin: Spin::None,
            is_at_wall: false,
        }
    }

    pub fn lift_to(&mut self, placement: Placement) {
        let rows = f64::from(placement.y - self.placement.y);
        (self.placement, self.height) = (placement, self.height + rows);
        self.lowest_row += rows;
    }
}

impl Game<'_> {
    pub fn shift_by(&mut self, dx: i32) -> bool {
        let (piece, to) = (&mut self.piece, |from: Placement| from.moved(dx, 0));
        piece.is_at_wall = !self.field.fits(to(piece.placement));
        if piece.is_at_wall {
            return false;
        }
        (piece.placement, piece.spin) = (to(piece.placement), Spin::None);
        piece.resets += 1.0;
        self.slam();
        self.restart_lock_timer();
        true
    }

    pub fn rotate(&mut self, rotation: Rotation) {
        let (options, piece) = (self.options, &mut self.piece);
        let tries = || Kicks::SrsPlus.tries(piece.placement, rotation);
        let fitting = tries()
            .enumerate()
            .find(|(_, (to, _))| self.field.fits(*to));
        let allowed = fitting.filter(|_| options.allow180 || rotation != Rotation::Rotate180);
        let Some(((kick, (to, last_move)), (in_place, _))) = allowed.zip(tries().next()) else {
            return;
        };
        let up = f64::from(to.y - in_place.y);
        if kick > 0 && piece.all_turns > options.lockresets + STALLING {
            piece.height += up;
        } else if kick > 0 {
            piece.height = piece.height.floor() + 0.9 + up;
        }
        piece.placement = to;
        for counter in [&mut piece.resets, &mut piece.turns, &mut piece.all_turns] {
            *counter += 1.0;
        }
        self.piece.spin = self.spin_after(last_move);
        self.cut_das();
        self.restart_lock_timer();
    }

    fn spin_after(&self, last_move: LastMove) -> Spin {
        let (field, at, rule) = (
            &self.field,
            self.piece.placement,
            &*self.options.spinbonuses,
        );
        if rule == "none" || !field.is_grounded(at) {
            return Spin::None;
        }
        let by_corners = SpinRule::ThreeCorner.judge(field, at, last_move) != Spin::None;
        match (SpinRule::AllMini.judge(field, at, last_move), at.piece) {
            (spin, _) if by_corners || spin == Spin::None => spin,
            (_, Piece::T) if rule.ends_with('+') => Spin::Mini,
            (_, Piece::T) => Spin::None,
            _ if rule.starts_with("all-mini") => Spin::Mini,
            _ if rule.starts_with("all") => Spin::Full,
            _ => Spin::None,
        }
    }

    fn restart_lock_timer(&mut self) {
        if self.piece.resets < self.options.lockresets {
            self.piece.lock_timer = 0.0;
        }
    }

    pub fn fall(&mut self, span: f64) {
        let (options, sdf) = (self.options, self.options.handling.sdf);
        self.guard = self.guard.saturating_sub(1);
        let is_soft = self.keys.contains(Action::SoftDrop);
        let mut distance = match self.gravity * span {
            _ if is_soft && sdf == ForeignHandling::INSTANT => 400.0 * span,
            distance if is_soft => (distance * sdf).max(0.05 * sdf),
            distance => distance,
        };
        if self.piece.resets >= options.lockresets && self.field.is_grounded(self.piece.placement) {
            distance = 20.0;
        }
        distance += 0.5 * span * (self.piece.turns - options.lockresets - STALLING).max(0.0);
        while distance > 0.0 {
            if !self.step(distance.min(1.0), is_soft.into()) {
                return self.rest(span);
            }
            distance -= distance.min(1.0);
        }
    }

    fn rest(&mut self, span: f64) {
        let (options, piece) = (self.options, &mut self.piece);
        piece.lock_timer += span;
        if piece.lock_timer > options.locktime || piece.resets >= options.lockresets {
            self.guard = if options.handling.safelock {
                7
            } else {
                self.guard
            };
            self.tell_place();
            self.lock();
        }
    }

    pub fn hard_drop(&mut self) {
        if self.options.allow_harddrop && self.guard == 0 {
            self.tell_place();
            while self.step(1.0, 2.0) {}
            self.lock();
        }
    }

    /// Keeps the piece on the floor, where soft drop or gravity is instant.
    pub fn slam(&mut self) {
        let (options, handling) = (self.options, &self.options.handling);
        let is_soft = self.keys.contains(Action::SoftDrop);
        let by_soft_drop = (handling.may20g || options.version == 17.0)
            && (handling.sdf == ForeignHandling::INSTANT || self.gravity * handling.sdf > 20.0);
        let by_gravity = options.gravitymay20g && self.gravity > 20.0;
        if options.version >= 17.0 && (is_soft && by_soft_drop || by_gravity) {
            while self.step(1.0, is_soft.into()) {}
        }
    }

    /// Falls by at most a row, and scores so many points for a new one. False on the ground.
    fn step(&mut self, size: f64, points: f64) -> bool {
        let piece = &mut self.piece;
        if self.field.is_grounded(piece.placement) {
            return false;
        }
        // The height is never whole, so that the piece is always inside one row.
        let nudge = |number: f64, by| {
            if number.fract() == 0.0 {
                number + by
            } else {
                number
            }
        };
        let height = match self.stream.is_old {
            true => 40.0 - nudge(((40.0 - piece.height) * 1e13).floor() / 1e13 + size, 1e-5),
            false => nudge(((piece.height - size) * 1e6).round() / 1e6, -1e-6),
        };
        let row = height.floor();
        if row < std::mem::replace(&mut piece.height, height).floor() {
            (piece.placement, piece.spin) = (piece.placement.moved(0, -1), Spin::None);
            self.tally.score += points;
        }
        if row < piece.lowest_row {
            (piece.lowest_row, piece.resets, piece.turns) = (row, 0.0, 0.0);
        }
        true
    }
}
