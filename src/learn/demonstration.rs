//! Turns a solution into the key presses that play it, slowly enough for the player to follow.

use super::content::{Objective, Task};
use crate::{
    bot::{MoveLimits, PieceMove},
    movegen,
    rules::{
        Action, Chain, Field, RuleSet,
        finesse::{self, Keystroke},
    },
    sim::{Input, InputEvent},
};

/// The milliseconds to wait before starting on each piece.
const WAIT_BEFORE_PIECE: u32 = 350;
/// The milliseconds to wait before a key press.
const WAIT_BEFORE_PRESS: u32 = 200;
/// The milliseconds to wait before each row of a soft drop.
const WAIT_BEFORE_ROW: u32 = 30;
/// The milliseconds for which a direction is held to slide a piece to the wall.
const HOLD_TO_WALL: u32 = 500;

/// Returns the timed inputs that play `solution`. They work only in a game with no gravity and the
/// default handling.
pub fn inputs_for(task: &Task, solution: &[PieceMove], rules: &RuleSet) -> Vec<Input> {
    let mut field = task.field.clone();
    let mut time = 0;
    let mut inputs = Vec::new();
    for &chosen in solution {
        time += WAIT_BEFORE_PIECE;
        let steering = match task.objective {
            Objective::Finesse => fewest_presses(rules, chosen),
            _ => taps(&field, rules, chosen),
        };
        let hold = chosen
            .hold
            .then_some((WAIT_BEFORE_PRESS, InputEvent::Tap(Action::Hold)));
        let drop = (2 * WAIT_BEFORE_PRESS, InputEvent::Tap(Action::HardDrop));
        for (wait, event) in hold.into_iter().chain(steering).chain([drop]) {
            time += wait;
            inputs.push(Input { time, event });
        }
        field.lock(chosen.placement);
    }
    inputs
}

/// Returns the inputs that steer a piece with perfect finesse, each with the milliseconds to wait
/// before it.
fn fewest_presses(rules: &RuleSet, chosen: PieceMove) -> Vec<(u32, InputEvent)> {
    let strokes = finesse::shortest_keystrokes(rules, chosen.placement).unwrap_or_default();
    let events = |stroke| match stroke {
        Keystroke::Tap(action) => vec![(2 * WAIT_BEFORE_PRESS, InputEvent::Tap(action))],
        Keystroke::ToWall(action) => vec![
            (WAIT_BEFORE_PRESS, InputEvent::Press(action)),
            (HOLD_TO_WALL, InputEvent::Release(action)),
        ],
    };
    strokes.into_iter().flat_map(events).collect()
}

/// Returns the single taps that steer a piece to any reachable place, each with the milliseconds to
/// wait before it.
fn taps(field: &Field, rules: &RuleSet, chosen: PieceMove) -> Vec<(u32, InputEvent)> {
    let from = rules.position_after_spawn(field, chosen.placement.piece, Chain::default());
    let wait = |action| {
        if action == Action::SoftDrop {
            WAIT_BEFORE_ROW
        } else {
            WAIT_BEFORE_PRESS
        }
    };
    let actions = movegen::taps(field, rules, from, chosen, MoveLimits::PROTOCOL);
    actions
        .into_iter()
        .map(|action| (wait(action), InputEvent::Tap(action)))
        .collect()
}
