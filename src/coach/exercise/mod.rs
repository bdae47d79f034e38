//! Runs exercises: games for learning, such as drills and practice, which are not recorded. An
//! exercise opens over a menu, and returns to that menu when it closes.

mod attempt;
mod editing;
mod fumen_at_page;
mod perfect_clear;
mod practice;
mod trainer;
mod variation;

pub use attempt::{Attempt, BeginDrills, NextDrill, RemoveDrill};
pub use editing::{Brush, Paint, SetBrush, Tool, UseTool};
pub use fumen_at_page::FumenAtPage;
pub use perfect_clear::{AskForPerfectClear, PerfectClearQuestion};
pub use practice::{BeginPractice, EditPractice, OpenFumen, OpenPosition, Practice, StartOver};
pub use trainer::{BeginTrainer, FinesseError, FinesseTrainer};
pub use variation::{BeginVariation, Variation};

use bevy::{ecs::system::IntoObserverSystem, prelude::*};

use super::hint::Hint;
use crate::{
    bot::BotPosition,
    game::{FrameSet, Live, RestartExercise, SetViewerAside, Side, UndoStack, Viewer, one_person},
    hud::FieldOverlay,
    replay::new_seed,
    rules::{GameConfig, Mode, PresetAttack, RuleSet},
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
    .add_systems(Update, update_outline.in_set(FrameSet::Describe));
}

/// Starts an exercise at once, replacing any other exercise. If a replay is open in the viewer, it
/// is set aside until the exercise ends.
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

/// Returns the config for an exercise: the game cannot be lost, its stack is visible, and it has no
/// gravity and no timed garbage.
pub fn no_gravity_config(rules: RuleSet) -> GameConfig {
    GameConfig {
        rules: RuleSet {
            garbage_interval: 0,
            invisible: false,
            ..rules.without_gravity()
        },
        ..Mode::Zen.default_config()
    }
}

/// Returns the setup of a one-player game with a new seed and the player's own handling.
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

/// Converts a position from the bot's format into the starting state of a game: its board, pieces and waiting garbage.
fn start_of(position: &BotPosition) -> Start {
    Start {
        board: Some(position.field.clone()),
        queue: position.visible_pieces(),
        hold: position.hold,
        attacks: vec![PresetAttack::at_once(position.incoming)],
        chain: position.chain,
        ..default()
    }
}

/// Updates the outline on the field. The outline shows the hint, or else the finesse trainer's
/// target, or else the piece of the open fumen page.
fn update_outline(
    game: Single<
        (
            &mut FieldOverlay,
            Option<&Hint>,
            Option<&FinesseTrainer>,
            Option<&UndoStack>,
        ),
        Without<Viewer>,
    >,
    board: Query<&Board, With<Side>>,
    tool: Query<&Tool>,
    brush: Res<Brush>,
) {
    let (mut outline, hint, trainer, stack) = game.into_inner();
    let hinted = hint.and_then(|hint| hint.best).map(|best| best.placement);
    let target = trainer.map(|trainer| trainer.target.0);
    let fumen_piece = stack
        .and_then(UndoStack::note::<FumenAtPage>)
        .filter(|opened| board.iter().any(|board| opened.shows(board)))
        .and_then(|opened| opened.page().piece);
    let place = hinted.or(target).or(fumen_piece);
    let is_painting = tool.single().is_ok_and(|&tool| tool == Tool::Board);
    let cursor = if is_painting { brush.cursor } else { None };
    if outline.suggestion != place || outline.cursor != cursor {
        outline.suggestion = place;
        outline.cursor = cursor;
    }
}
