//! Turns a move into presses, one at a time, each from where the piece really is.

use crate::{
    bot::{Fall, Move, MoveLimits, Step, path},
    rules::{Action, Handling, Placement, RuleSet},
    sim::PlayerStateRefItem,
};

/// A bot only taps, so all that matters is a quick soft drop that can stop at any row.
pub const BOT_HANDLING: Handling = Handling {
    sdf: 99,
    ..Handling::DEFAULT
};

/// What to do next with the piece.
pub(super) enum Maneuver {
    Tap(Action),
    /// Keep soft drop down for now.
    Lower,
    Wait,
    /// The piece is over its place.
    Finish,
    /// The move can no longer be reached.
    GiveUp,
}

/// A move being made.
pub(super) struct MoveExecutor {
    goal: Move,
    limits: MoveLimits,
    /// The piece is on its way down to this row, and whether by soft drop.
    descent: Option<(i32, bool)>,
    /// Whether the path's last step has been made. A new path would not know of a spin already done.
    has_arrived: bool,
}

impl MoveExecutor {
    pub const fn new(goal: Move, limits: MoveLimits) -> Self {
        Self {
            goal,
            limits,
            descent: None,
            has_arrived: false,
        }
    }

    /// Follows a stack that has risen under the piece.
    pub const fn raise(&mut self, rows: u32) {
        self.goal.placement.y += rows as i32;
    }

    pub fn next(
        &mut self,
        rules: &RuleSet,
        player: &PlayerStateRefItem,
        piece: Placement,
    ) -> Maneuver {
        let field = player.board;
        if self.goal.hold && !player.hold.spent {
            return Maneuver::Tap(Action::Hold);
        }
        self.descent
            .take_if(|(row, _)| piece.y <= *row || field.is_grounded(piece));
        match self.descent {
            Some((_, true)) => return Maneuver::Lower,
            Some((_, false)) => return Maneuver::Wait,
            None => {}
        }
        if self.has_arrived
            && field.landing(piece).sorted_cells() == self.goal.placement.sorted_cells()
        {
            return Maneuver::Finish;
        }
        if let Fall::Floor { resets_used } = &mut self.limits.fall {
            *resets_used = player.lock_timer.resets_used;
        }
        match path(field, rules, piece, self.goal, self.limits) {
            Some(steps) => self.begin(&steps, piece),
            None => Maneuver::GiveUp,
        }
    }

    fn begin(&mut self, steps: &[Step], piece: Placement) -> Maneuver {
        self.has_arrived = steps.len() <= 1;
        let (row, hurries) = match (steps, self.limits.fall) {
            ([], _) => return Maneuver::Finish,
            ([Step::Left, ..], _) => return Maneuver::Tap(Action::Left),
            ([Step::Right, ..], _) => return Maneuver::Tap(Action::Right),
            ([Step::Rotate(rotation), ..], _) => return Maneuver::Tap(rotation.action()),
            ([Step::Drop, ..], _) => (i32::MIN, true),
            // Only a row that gravity brings leaves a whole row's time for the presses after it.
            ([Step::Down, rest @ ..], Fall::Timed { .. }) => {
                (piece.y - 1, rest.first() == Some(&Step::Down))
            }
            ([Step::Down, ..], _) => (piece.y - 1, true),
        };
        self.descent = Some((row, hurries));
        if hurries {
            Maneuver::Lower
        } else {
            Maneuver::Wait
        }
    }
}
