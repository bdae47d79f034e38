//! Games for learning. They open over a menu and close to it, and are not recorded.

mod attempt;
mod book;
mod editing;
mod perfect_clear;
mod practice;
mod trainer;
mod variation;

pub use attempt::{Attempt, BeginDrills, NextDrill, RemoveDrill};
pub use book::Book;
pub use editing::{Brush, Paint, SetBrush, Tool, UseTool};
pub use perfect_clear::{AskForPerfectClear, PerfectClearQuestion};
pub use practice::{BeginPractice, EditPractice, OpenFumen, OpenPosition, Practice, StartAfresh};
pub use trainer::{BeginTrainer, Slip, Trainer};
pub use variation::{BeginVariation, Variation};

use bevy::{ecs::system::IntoObserverSystem, prelude::*};

use super::hint::Hint;
use crate::{
    bot::Position,
    game::{FrameSet, Live, RestartExercise, SetViewerAside, Side, UndoStack, Viewer, one_person},
    hud::Outline,
    replay::new_seed,
    rules::{GameConfig, Mode, PosedAttack, RuleSet},
    settings::Settings,
    sim::{Board, SeatSetup, Setup, Start},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        attempt::plugin,
        editing::plugin,
        perfect_clear::plugin,
        practice::plugin,
        trainer::plugin,
        variation::plugin,
    ))
    .add_systems(Update, outline.in_set(FrameSet::Describe));
}

/// Starts an exercise at once, in place of any other. An open viewer waits for its end.
pub fn begin<M>(
    commands: &mut Commands,
    setup: Setup,
    exercise: impl Bundle,
    restart: impl IntoObserverSystem<RestartExercise, (), M>,
) {
    commands.trigger(SetViewerAside);
    commands
        .spawn(one_person())
        .insert(setup)
        .insert((exercise, Live))
        .observe(restart);
}

/// A game that cannot be lost, with its stack in view, in which nothing moves until it is told to.
pub fn weightless(rules: RuleSet) -> GameConfig {
    GameConfig {
        rules: RuleSet {
            garbage_interval: 0,
            invisible: false,
            ..rules.weightless()
        },
        ..Mode::Zen.usual()
    }
}

pub fn setup_for(settings: &Settings, config: GameConfig, start: Start) -> Setup {
    Setup::new(
        config,
        new_seed(),
        vec![SeatSetup {
            handling: settings.handling,
            start,
        }],
    )
}

/// The start that poses a position.
fn start_of(position: &Position) -> Start {
    Start {
        board: Some(position.field.clone()),
        queue: position.pieces_in_sight(),
        hold: position.hold,
        attacks: vec![PosedAttack::at_once(position.incoming)],
        chain: position.chain,
        ..default()
    }
}

/// Points out the hint, or else the trainer's target, or else the piece of the open fumen page.
fn outline(
    game: Single<
        (
            &mut Outline,
            Option<&Hint>,
            Option<&Trainer>,
            Option<&UndoStack>,
        ),
        Without<Viewer>,
    >,
    board: Query<&Board, With<Side>>,
    (tool, brush): (Query<&Tool>, Res<Brush>),
) {
    let (mut outline, hint, trainer, stack) = game.into_inner();
    let book = stack.and_then(UndoStack::note::<Book>);
    let book = book.filter(|book| board.iter().any(|board| book.shows(board)));
    let hint = hint.and_then(|hint| Some(hint.best?.placement));
    let place = hint
        .or(trainer.map(|trainer| trainer.target.0))
        .or_else(|| book?.page().piece);
    let cursor = brush
        .cursor
        .filter(|_| tool.single().is_ok_and(|&tool| tool == Tool::Board));
    if (outline.place, outline.cursor) != (place, cursor) {
        (outline.place, outline.cursor) = (place, cursor);
    }
}
