//! Shifts, rotates, drops and locks the piece in play under TETR.IO's rules.

use super::{ForeignHandling, game::ImportedGame};
use crate::rules::{Action, Kicks, LastMove, Piece, Placement, Preset, Rotation, Spin, SpinRule};

/// To prevent stalling, TETR.IO forces a piece down if it is rotated too often. The piece may rotate this many times
/// more than the lock reset limit.
const STALLING_ROTATIONS: f64 = 15.0;
/// The height at which a piece spawns, in rows. The whole part is the top row of the piece's bounding box. The fraction
/// is how far the piece must fall to enter the next row.
const SPAWN_HEIGHT: f64 = 22.04;
/// The rows per frame at which an "instant" soft drop moves the piece.
const INSTANT_SOFT_DROP_SPEED: f64 = 400.0;
/// The lowest speed of a soft drop in rows per frame, before it is multiplied by the soft-drop factor.
const MIN_SOFT_DROP_SPEED: f64 = 0.05;
/// The height of the visible field in rows. Gravity above this many rows per frame counts as instant.
const VISIBLE_ROWS: f64 = 20.0;
/// The points for each row of a hard drop.
const HARD_DROP_POINTS: f64 = 2.0;

/// The piece in play, with the timers and counters that TETR.IO has for it.
pub struct ImportedPiece {
    pub placement: Placement,
    /// The piece's exact height, in rows. The whole part is the top row of its bounding box. The fraction is how far
    /// the piece must fall to enter the next row.
    height: f64,
    lowest_row: f64,
    /// The frames for which the piece has rested on the ground since its lock delay was last reset.
    lock_timer: f64,
    /// How many times the piece has shifted or rotated since it last fell to a new lowest row.
    resets: f64,
    /// The rotations since the piece last reached a new lowest row.
    rotations: f64,
    /// The rotations since the piece spawned.
    total_rotations: f64,
    pub spin: Spin,
    /// Whether the last attempt to shift the piece was blocked by a wall or the stack.
    pub is_at_wall: bool,
}

impl ImportedPiece {
    pub fn new(piece: Piece) -> Self {
        Self {
            placement: Preset::League.rules().spawn_position(piece),
            height: SPAWN_HEIGHT,
            lowest_row: 22.0,
            lock_timer: 0.0,
            resets: 0.0,
            rotations: 0.0,
            total_rotations: 0.0,
            spin: Spin::None,
            is_at_wall: false,
        }
    }

    pub fn lift_to(&mut self, placement: Placement) {
        let rows = f64::from(placement.y - self.placement.y);
        self.placement = placement;
        self.height += rows;
        self.lowest_row += rows;
    }
}

impl ImportedGame<'_> {
    /// Shifts the piece by `dx` columns. If the way is blocked, sets `is_at_wall` instead.
    pub fn shift_by(&mut self, dx: i32) {
        let piece = &mut self.piece;
        let target = piece.placement.moved(dx, 0);
        piece.is_at_wall = !self.field.fits(target);
        if piece.is_at_wall {
            return;
        }
        piece.placement = target;
        piece.spin = Spin::None;
        piece.resets += 1.0;
        self.drop_if_instant();
        self.restart_lock_timer();
    }

    pub fn rotate(&mut self, rotation: Rotation) {
        let options = self.options;
        if rotation == Rotation::Rotate180 && !options.allow180 {
            return;
        }
        let piece = &mut self.piece;
        let candidates = || Kicks::SrsPlus.candidates(piece.placement, rotation);
        let Some((unkicked, _)) = candidates().next() else {
            return;
        };
        let fitting = candidates()
            .enumerate()
            .find(|(_, (target, _))| self.field.fits(*target));
        let Some((kick, (target, last_move))) = fitting else {
            return;
        };

        let rows_up = f64::from(target.y - unkicked.y);
        if kick > 0 && piece.total_rotations > options.lockresets + STALLING_ROTATIONS {
            piece.height += rows_up;
        } else if kick > 0 {
            // In TETR.IO a kick resets the piece's fractional height to near the top of its row, which delays its next
            // fall. A player who has rotated the piece too many times gets no such delay, and takes the branch above.
            piece.height = piece.height.floor() + 0.9 + rows_up;
        }
        piece.placement = target;
        piece.resets += 1.0;
        piece.rotations += 1.0;
        piece.total_rotations += 1.0;
        self.piece.spin = self.spin_after(last_move);
        self.cut_das();
        self.restart_lock_timer();
    }

    /// Returns the spin that the piece has made with `last_move`, under the round's `spinbonuses` option.
    fn spin_after(&self, last_move: LastMove) -> Spin {
        let field = &self.field;
        let placement = self.piece.placement;
        let rule = self.options.spinbonuses.as_str();
        if rule == "none" || !field.is_grounded(placement) {
            return Spin::None;
        }
        let by_corners = SpinRule::ThreeCorner.detect(field, placement, last_move) != Spin::None;
        match (
            SpinRule::AllMini.detect(field, placement, last_move),
            placement.piece,
        ) {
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

    /// Applies gravity and soft drop for `span` frames, and runs the lock delay if the piece is on the ground.
    pub fn fall(&mut self, span: f64) {
        let options = self.options;
        let sdf = options.handling.sdf;
        self.hard_drop_guard = self.hard_drop_guard.saturating_sub(1);
        let is_soft_dropping = self.keys.contains(Action::SoftDrop);
        let by_gravity = self.gravity * span;
        let mut distance = if !is_soft_dropping {
            by_gravity
        } else if sdf == ForeignHandling::INSTANT {
            INSTANT_SOFT_DROP_SPEED * span
        } else {
            (by_gravity * sdf).max(MIN_SOFT_DROP_SPEED * sdf)
        };
        if self.piece.resets >= options.lockresets && self.is_grounded() {
            distance = VISIBLE_ROWS;
        }
        // To stop a player from stalling with endless rotations, each rotation beyond a limit makes the piece fall
        // faster by half a row per frame.
        distance +=
            0.5 * span * (self.piece.rotations - options.lockresets - STALLING_ROTATIONS).max(0.0);
        while distance > 0.0 {
            if self.is_grounded() {
                self.run_lock_delay(span);
                return;
            }
            self.step_down(distance.min(1.0), is_soft_dropping.into());
            distance -= distance.min(1.0);
        }
    }

    fn is_grounded(&self) -> bool {
        self.field.is_grounded(self.piece.placement)
    }

    /// Advances the lock timer by `span` frames. Locks the piece if the lock delay has expired, or if the piece has
    /// used all its lock resets.
    fn run_lock_delay(&mut self, span: f64) {
        let options = self.options;
        let piece = &mut self.piece;
        piece.lock_timer += span;
        if piece.lock_timer > options.locktime || piece.resets >= options.lockresets {
            if options.handling.safelock {
                self.hard_drop_guard = ForeignHandling::SAFELOCK_FRAMES;
            }
            self.log_placement();
            self.lock();
        }
    }

    pub fn hard_drop(&mut self) {
        if self.options.allow_harddrop && self.hard_drop_guard == 0 {
            self.log_placement();
            self.drop_to_ground(HARD_DROP_POINTS);
            self.lock();
        }
    }

    /// Drops the piece to the ground at once if gravity is instant, or if an instant soft drop is held.
    pub fn drop_if_instant(&mut self) {
        let options = self.options;
        let handling = &options.handling;
        let is_soft_dropping = self.keys.contains(Action::SoftDrop);
        let is_soft_drop_instant = (handling.may20g || options.version == 17.0)
            && (handling.sdf == ForeignHandling::INSTANT
                || self.gravity * handling.sdf > VISIBLE_ROWS);
        let is_gravity_instant = options.gravitymay20g && self.gravity > VISIBLE_ROWS;
        if options.version >= 17.0
            && ((is_soft_dropping && is_soft_drop_instant) || is_gravity_instant)
        {
            self.drop_to_ground(is_soft_dropping.into());
        }
    }

    fn drop_to_ground(&mut self, points_per_row: f64) {
        while !self.is_grounded() {
            self.step_down(1.0, points_per_row);
        }
    }

    /// Lowers an airborne piece by `size` rows, where `size` is at most 1. If the piece enters a new row, the player
    /// scores `points`.
    fn step_down(&mut self, size: f64, points: f64) {
        let piece = &mut self.piece;
        // The rounding must match TETR.IO's exactly, because it decides in which frame the piece enters a new row. Old
        // versions of TETR.IO measured down from the top of the field's 40 rows, so for their files the height is
        // flipped, rounded and flipped back.
        let height = if self.recording.has_old_layout {
            40.0 - nudge_if_whole(((40.0 - piece.height) * 1e13).floor() / 1e13 + size, 1e-5)
        } else {
            nudge_if_whole(((piece.height - size) * 1e6).round() / 1e6, -1e-6)
        };
        let old_row = piece.height.floor();
        let row = height.floor();
        piece.height = height;
        if row < old_row {
            piece.placement = piece.placement.moved(0, -1);
            piece.spin = Spin::None;
            self.scoring.score += points;
        }
        if row < piece.lowest_row {
            piece.lowest_row = row;
            piece.resets = 0.0;
            piece.rotations = 0.0;
        }
    }
}

/// Adds `nudge` to a height that is a whole number, so that a piece is never exactly between two rows.
fn nudge_if_whole(height: f64, nudge: f64) -> f64 {
    if height.fract() == 0.0 {
        height + nudge
    } else {
        height
    }
}
