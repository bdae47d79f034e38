//! A small player that keeps a game going, for tests and benchmarks that need a long one.

use std::iter::repeat_n;

use minofall::internals::{
    Action, Field, Input, InputEvent, Metadata, Piece, Replay, Report, Rotation, RuleSet, Setup,
    Simulation,
};

/// The turns and shifts that bring a new piece over its best place.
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

/// Edges between full and empty cells, the worst being the roof of a hole.
fn untidiness(field: &Field) -> i32 {
    let mut cost = 0;
    for y in 0..field.stack_height() {
        for x in 0..=field.width() {
            let is_free = field.is_free(x, y);
            cost += 3 * i32::from(is_free != field.is_free(x - 1, y));
            cost += 24 * i32::from(is_free && !field.is_free(x, y + 1));
        }
    }
    cost - 6 * field.stack_height()
}

/// Plays until `end` or the game's own end, each seat taking its own milliseconds for a piece.
pub fn record(setup: Setup, paces: &[u32], end: u32) -> Replay {
    let rules = setup.config.rules;
    let mut turns: Vec<_> = (0..paces.len())
        .flat_map(|seat| {
            (0..end)
                .step_by(paces[seat] as usize)
                .map(move |time| (time, seat))
        })
        .collect();
    turns.sort_unstable();
    let mut logs = vec![Vec::new(); paces.len()];
    let mut simulation = Simulation::new(setup.clone(), logs.clone());
    for (now, seat) in turns {
        simulation.run_through(now);
        if simulation.clock().is_stopped() {
            break;
        }
        let player = &Report::new(&setup, &simulation.snapshot()).players[seat];
        let field = rules.empty_field().with_rows(&player.board).unwrap();
        let piece = Piece::from_letter(player.active.as_ref().unwrap().piece).unwrap();
        let mut actions = plan(&rules, &field, piece);
        actions.push(Action::HardDrop);
        let spacing = paces[seat] / actions.len() as u32;
        let inputs = actions.into_iter().zip(1..).map(|(action, count)| Input {
            time: now + count * spacing,
            event: InputEvent::Tap(action),
        });
        logs[seat].extend(inputs.clone());
        inputs.for_each(|input| simulation.log_mut(seat).push(input).unwrap());
    }
    Replay {
        setup,
        logs,
        end: Some(end),
        metadata: Metadata::default(),
    }
}
