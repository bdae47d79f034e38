//! Finds out whether the position in practice has a perfect clear, and draws a solution on the
//! field.

use bevy::prelude::*;

use super::Practice;
use crate::{
    awake::KeepAwake,
    bot::FindPerfectClears,
    game::{LiveGame, Play, PlaySet, Resume},
    hud::{Cell, FieldOverlay},
    players::SearchTask,
    rules::Field,
    sim::Setup,
    solver::{HoldSlot, Solution},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(ask)
        .add_systems(Play, update_answer.in_set(PlaySet::React));
}

#[derive(Event, Clone)]
pub struct AskForPerfectClear;

/// Holds the search for a perfect clear and its result. It stays attached to the practice game
/// until the position changes.
#[derive(Component)]
pub struct PerfectClearQuestion {
    /// The field and the game's setup at the time when the player asked for a perfect clear.
    asked_field: Field,
    asked_setup: Setup,
    task: SearchTask<Vec<Solution>>,
    /// The solver's answer: `None` while it is searching, and `Some(None)` if there is no perfect
    /// clear.
    // Clippy objects to nested `Option`s, but both are needed here. The outer one says whether the search has finished,
    // and the inner one says whether it found a solution.
    #[allow(clippy::option_option)]
    pub answer: Option<Option<Solution>>,
}

fn ask(
    _: On<AskForPerfectClear>,
    mut commands: Commands,
    live: LiveGame,
    game: Single<(Entity, &Setup), With<Practice>>,
) {
    let (game, setup) = *game;
    let Some(person) = live.person() else {
        return;
    };
    let rules = setup.config.rules.for_player(person.handling);
    let in_play = person.active.placement().map(|placement| placement.piece);
    let task = SearchTask::spawn(FindPerfectClears {
        rules,
        field: person.board.0.clone(),
        queue: in_play
            .into_iter()
            .chain(person.queue.peek(FindPerfectClears::MAX_PIECES))
            .collect(),
        hold: match person.hold.piece {
            _ if !rules.hold => HoldSlot::Off,
            None => HoldSlot::Empty,
            Some(held) if person.hold.is_used => HoldSlot::Used(held),
            Some(held) => HoldSlot::Holding(held),
        },
        height: None,
        most: 1,
    });
    commands.entity(game).insert(PerfectClearQuestion {
        asked_field: person.board.0.clone(),
        asked_setup: setup.clone(),
        task,
        answer: None,
    });
    commands.trigger(Resume);
}

/// The player has asked whether a perfect clear is possible. This draws the solution once the solver has found it. If
/// the position changes, it cancels the request and removes the drawing.
fn update_answer(
    mut commands: Commands,
    live: LiveGame,
    game: Single<(Entity, &Setup, &mut PerfectClearQuestion, &mut FieldOverlay)>,
    mut awake: MessageWriter<KeepAwake>,
) {
    let (game, setup, mut question, mut outline) = game.into_inner();
    let is_same_field = live
        .person()
        .is_some_and(|person| person.board.0 == question.asked_field);
    if question.asked_setup != *setup || !is_same_field {
        outline.plan.clear();
        commands.entity(game).remove::<PerfectClearQuestion>();
    } else if question.answer.is_none() {
        awake.write(KeepAwake);
        let Some(mut solutions) = question.task.poll() else {
            return;
        };
        let solution = solutions.pop();
        if let Some(solution) = &solution {
            outline.plan = planned_cells(&solution.picture);
        }
        question.answer = Some(solution);
    }
}

/// Converts each filled cell of `picture` into a [`Cell::Planned`], which shows the player where a block of the
/// solution goes.
fn planned_cells(picture: &Field) -> Vec<((i32, i32), Cell)> {
    let mut cells = Vec::new();
    for y in 0..picture.stack_height() {
        for x in 0..picture.width() {
            if let Some(block) = picture.get(x, y) {
                cells.push(((x, y), Cell::Planned(block)));
            }
        }
    }
    cells
}
