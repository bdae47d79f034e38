//! Turns a solution into the presses that play it, at a pace that can be followed.

use super::content::{Objective, Task};
use crate::{
    bot::{Move, MoveLimits},
    movegen,
    rules::{
        Action, Field, RuleSet,
        finesse::{self, Stroke},
    },
    sim::{Input, InputEvent},
};

/// Milliseconds to wait: before a piece, before a press, for each row of a soft drop, and for a slide to the wall.
const PIECE: u32 = 350;
const PRESS: u32 = 200;
const ROW: u32 = 30;
const TO_WALL: u32 = 500;

/// For a game without gravity, with the usual handling.
pub fn inputs_for(task: &Task, solution: &[Move], rules: &RuleSet) -> Vec<Input> {
    let (mut field, mut time, mut inputs) = (task.field.clone(), 0, Vec::new());
    for &chosen in solution {
        time += PIECE;
        let steering = match task.objective {
            Objective::Finesse => fewest_presses(rules, chosen),
            _ => taps(&field, rules, chosen),
        };
        let hold = chosen
            .hold
            .then_some((PRESS, InputEvent::Tap(Action::Hold)));
        let drop = (2 * PRESS, InputEvent::Tap(Action::HardDrop));
        for (wait, event) in hold.into_iter().chain(steering).chain([drop]) {
            time += wait;
            inputs.push(Input { time, event });
        }
        field.lock(chosen.placement);
    }
    inputs
}

fn fewest_presses(rules: &RuleSet, chosen: Move) -> Vec<(u32, InputEvent)> {
    let strokes = finesse::shortest(rules, chosen.placement).unwrap_or_default();
    let events = |stroke| match stroke {
        Stroke::Tap(action) => vec![(2 * PRESS, InputEvent::Tap(action))],
        Stroke::ToWall(action) => vec![
            (PRESS, InputEvent::Press(action)),
            (TO_WALL, InputEvent::Release(action)),
        ],
    };
    strokes.into_iter().flat_map(events).collect()
}

fn taps(field: &Field, rules: &RuleSet, chosen: Move) -> Vec<(u32, InputEvent)> {
    let from = rules.spawned(field, chosen.placement.piece, Default::default());
    let wait = |action| {
        if action == Action::SoftDrop {
            ROW
        } else {
            PRESS
        }
    };
    let actions = movegen::taps(field, rules, from, chosen, MoveLimits::PROTOCOL);
    (actions
        .into_iter()
        .map(|action| (wait(action), InputEvent::Tap(action))))
    .collect()
}
