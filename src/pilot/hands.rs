//! Turns a move into presses, one at a time, each from where the piece really is.

use crate::{
    bot::{Fall, Move, Reach, Step, path},
    rules::{Action, Field, Handling, Placement, RuleSet, Turn},
    sim::InputEvent,
};

/// A bot only taps, so all that matters is a quick soft drop that can stop at any row.
pub const BOT_HANDLING: Handling = Handling {
    sdf: 99,
    ..Handling::USUAL
};

/// The piece and its surroundings at this moment.
pub(super) struct Sight<'a> {
    pub rules: &'a RuleSet,
    pub field: &'a Field,
    pub piece: Placement,
    pub hold_is_spent: bool,
    pub resets_used: u8,
}

/// What the hands do next.
pub(super) enum Gesture {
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
pub(super) struct Hands {
    goal: Move,
    reach: Reach,
    /// The piece is on its way down to this row, and whether by soft drop.
    descent: Option<(i32, bool)>,
    /// Whether the path's last step has been made. A new path would not know of a spin already done.
    has_arrived: bool,
}

impl Hands {
    pub const fn new(goal: Move, reach: Reach) -> Self {
        Self {
            goal,
            reach,
            descent: None,
            has_arrived: false,
        }
    }

    pub fn next(&mut self, sight: &Sight) -> Gesture {
        let Sight { field, piece, .. } = *sight;
        if self.goal.hold && !sight.hold_is_spent {
            return Gesture::Tap(Action::Hold);
        }
        self.descent
            .take_if(|(row, _)| piece.y <= *row || field.is_grounded(piece));
        match self.descent {
            Some((_, true)) => return Gesture::Lower,
            Some((_, false)) => return Gesture::Wait,
            None => {}
        }
        if self.has_arrived
            && field.landing(piece).sorted_cells() == self.goal.placement.sorted_cells()
        {
            return Gesture::Finish;
        }
        if let Fall::Floor { resets_used } = &mut self.reach.fall {
            *resets_used = sight.resets_used;
        }
        match path(field, sight.rules, piece, self.goal, self.reach) {
            Some(steps) => self.begin(&steps, sight),
            None => Gesture::GiveUp,
        }
    }

    fn begin(&mut self, steps: &[Step], sight: &Sight) -> Gesture {
        self.has_arrived = steps.len() <= 1;
        let (row, hurries) = match (steps, self.reach.fall) {
            ([], _) => return Gesture::Finish,
            ([Step::Left, ..], _) => return Gesture::Tap(Action::Left),
            ([Step::Right, ..], _) => return Gesture::Tap(Action::Right),
            ([Step::Turn(Turn::Cw), ..], _) => return Gesture::Tap(Action::Cw),
            ([Step::Turn(Turn::Ccw), ..], _) => return Gesture::Tap(Action::Ccw),
            ([Step::Turn(Turn::Half), ..], _) => return Gesture::Tap(Action::Half),
            ([Step::Drop, ..], _) => (i32::MIN, true),
            // Only a row that gravity brings leaves a whole row's time for the presses after it.
            ([Step::Down, rest @ ..], Fall::Timed { .. }) => {
                (sight.piece.y - 1, rest.first() == Some(&Step::Down))
            }
            ([Step::Down, ..], _) => (sight.piece.y - 1, true),
        };
        self.descent = Some((row, hurries));
        if hurries {
            Gesture::Lower
        } else {
            Gesture::Wait
        }
    }
}

/// Whether soft drop is down.
#[derive(Default)]
pub(super) struct SoftDrop(bool);

impl SoftDrop {
    /// The input, if any, that makes it so.
    pub fn set(&mut self, is_down: bool) -> Option<InputEvent> {
        let event = if is_down {
            InputEvent::Press
        } else {
            InputEvent::Release
        };
        (std::mem::replace(&mut self.0, is_down) != is_down).then(|| event(Action::SoftDrop))
    }
}
