//! A simple automatic player, for tests and benchmarks that need a long game.

use std::iter::repeat_n;

use minofall::internals::{
    Action, Field, GameReport, Input, InputEvent, Metadata, Piece, Replay, Rotation, RuleSet,
    Setup, Simulation,
};

/// Returns the rotations and shifts that bring a freshly spawned piece over its best landing place.
pub fn plan(rules: &RuleSet, field: &Field, piece: Piece) -> Vec<Action> {
    let mut options = Vec::new();
    let mut turned = Some(rules.spawn_position(piece));
    for turns in 0..4 {
        let Some(from) = turned else { break };
        for x in field.slide(from, -1, 0).x..=field.slide(from, 1, 0).x {
            let landed = field.landing(from.moved(x - from.x, 0));
            let mut after = field.clone();
            after.lock(landed);
            let height = landed.bottom_left().1 + landed.top_right().1;
            options.push((2 * height + untidiness(&after), turns, x - from.x));
        }
        turned = rules
            .kicks
            .rotate(field, from, Rotation::Cw)
            .map(|(to, _)| to);
    }
    let (_, turns, dx) = options.into_iter().min().unwrap();
    let shift = if dx < 0 { Action::Left } else { Action::Right };
    repeat_n(Action::Cw, turns)
        .chain(repeat_n(shift, dx.unsigned_abs() as usize))
        .collect()
}

/// Returns a cost for the shape of a stack. A tidier stack has a lower cost.
///
/// Each edge between a filled and an empty cell in a row costs a little, and each empty cell under a filled cell costs
/// a lot.
fn untidiness(field: &Field) -> i32 {
    let mut cost = 0;
    for y in 0..field.stack_height() {
        for x in 0..=field.width() {
            let is_free = field.is_free(x, y);
            cost += 3 * i32::from(is_free != field.is_free(x - 1, y));
            cost += 24 * i32::from(is_free && !field.is_free(x, y + 1));
        }
    }
    // Each change between a filled and an empty cell in a row has cost 3. Even a tidy row with one gap has two such
    // changes, so 6 is refunded for each row.
    cost - 6 * field.stack_height()
}

/// Plays a game until millisecond `end` or until the game ends, and returns the replay.
///
/// `paces` gives the milliseconds that each player takes to place one piece.
pub fn record(setup: Setup, paces: &[u32], end: u32) -> Replay {
    let rules = setup.config.rules;
    let mut turns = Vec::new();
    for (seat, &pace) in paces.iter().enumerate() {
        for time in (0..end).step_by(pace as usize) {
            turns.push((time, seat));
        }
    }
    turns.sort_unstable();
    let mut logs = vec![Vec::new(); paces.len()];
    let mut simulation = Simulation::new(setup.clone(), logs.clone());
    for (now, seat) in turns {
        simulation.run_through(now);
        if simulation.clock().is_stopped() {
            break;
        }
        let player = &GameReport::new(&setup, &simulation.snapshot()).players[seat];
        let field = rules.empty_field().with_rows(&player.board).unwrap();
        let piece = Piece::from_letter(player.active.as_ref().unwrap().piece).unwrap();
        let mut actions = plan(&rules, &field, piece);
        actions.push(Action::HardDrop);
        let spacing = paces[seat] / actions.len() as u32;
        for (action, count) in actions.into_iter().zip(1..) {
            let input = Input {
                time: now + count * spacing,
                event: InputEvent::Tap(action),
            };
            logs[seat].push(input);
            simulation.log_mut(seat).push(input).unwrap();
        }
    }
    Replay {
        setup,
        logs,
        end: Some(end),
        metadata: Metadata::default(),
    }
}
