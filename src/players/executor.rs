//! Turns the bot's chosen move into key presses. Each press is planned from the piece's actual position, since gravity
//! may have moved it.

use crate::{
    bot::{Fall, MoveLimits, PathStep, PieceMove, path},
    rules::{Action, Handling, Placement, RuleSet},
    sim::PlayerStateRefItem,
};

/// The bot's handling. The bot taps instead of using DAS, so it only needs a fast soft drop that can still stop at any
/// row.
pub const BOT_HANDLING: Handling = Handling {
    sdf: 99,
    ..Handling::DEFAULT
};

/// The next thing that the bot should do with the piece.
pub(super) enum NextAction {
    Tap(Action),
    /// The bot should hold soft drop for now.
    SoftDrop,
    /// The bot should let gravity lower the piece.
    Wait,
    /// The piece is directly above its target, and only has to be dropped.
    Finish,
    /// The piece can no longer reach its target.
    GiveUp,
}

/// A downward part of a move that is still in progress.
#[derive(Clone, Copy)]
struct Descent {
    /// The row at which the piece stops moving down, unless it lands first.
    target_row: i32,
    /// Whether the bot holds soft drop, instead of waiting for gravity.
    uses_soft_drop: bool,
}

impl Descent {
    const fn next_action(self) -> NextAction {
        if self.uses_soft_drop {
            NextAction::SoftDrop
        } else {
            NextAction::Wait
        }
    }
}

/// Carries out one move of the bot, press by press.
pub(super) struct MoveExecutor {
    goal: PieceMove,
    limits: MoveLimits,
    descent: Option<Descent>,
    /// Whether the last step of the path has been made. The path is then not searched again, because a new path would
    /// not know that a spin has already been done.
    has_arrived: bool,
}

impl MoveExecutor {
    pub const fn new(goal: PieceMove, limits: MoveLimits) -> Self {
        Self {
            goal,
            limits,
            descent: None,
            has_arrived: false,
        }
    }

    /// Moves the target up by `rows`, because garbage has raised the stack under the piece.
    pub const fn raise(&mut self, rows: u32) {
        self.goal.placement.y += rows as i32;
    }

    pub fn next(
        &mut self,
        rules: &RuleSet,
        player: &PlayerStateRefItem,
        piece: Placement,
    ) -> NextAction {
        let field = player.board;
        if self.goal.hold && !player.hold.is_used {
            return NextAction::Tap(Action::Hold);
        }
        if let Some(descent) = self.descent {
            if piece.y > descent.target_row && !field.is_grounded(piece) {
                return descent.next_action();
            }
            self.descent = None;
        }
        if self.has_arrived
            && field.landing(piece).sorted_cells() == self.goal.placement.sorted_cells()
        {
            return NextAction::Finish;
        }
        if let Fall::Floor { resets_used } = &mut self.limits.fall {
            *resets_used = player.lock_timer.resets_used;
        }
        match path(field, rules, piece, self.goal, self.limits) {
            Some(steps) => self.begin_first_step(&steps, piece),
            None => NextAction::GiveUp,
        }
    }

    fn begin_first_step(&mut self, steps: &[PathStep], piece: Placement) -> NextAction {
        self.has_arrived = steps.len() <= 1;
        let (target_row, uses_soft_drop) = match (steps, self.limits.fall) {
            ([], _) => return NextAction::Finish,
            ([PathStep::Left, ..], _) => return NextAction::Tap(Action::Left),
            ([PathStep::Right, ..], _) => return NextAction::Tap(Action::Right),
            ([PathStep::Rotate(rotation), ..], _) => return NextAction::Tap(rotation.action()),
            ([PathStep::Drop, ..], _) => (i32::MIN, true),
            // When the piece must move down several rows, the bot soft-drops it for all but the last row and lets
            // gravity do the rest. The piece then stays in its final row for a full gravity step, which leaves time for
            // the next presses.
            ([PathStep::Down, rest @ ..], Fall::Timed { .. }) => {
                (piece.y - 1, rest.first() == Some(&PathStep::Down))
            }
            ([PathStep::Down, ..], _) => (piece.y - 1, true),
        };
        let descent = Descent {
            target_row,
            uses_soft_drop,
        };
        self.descent = Some(descent);
        descent.next_action()
    }
}
