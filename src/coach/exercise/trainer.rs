//! Runs the finesse trainer, which deals one piece at a time on an empty field. The same piece is
//! dealt again until the player puts it on its target with the fewest key presses.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{attempt::first_lock, no_gravity_config, setup_for};
use crate::{
    coach::{ChangeTraining, FinesseTarget, menu_ids::FINESSE_PAGES, store::StoredTraining},
    game::{LiveGame, Play, PlaySet, RestartExercise},
    hud::HideStats,
    input::NeedsTouchButtons,
    menus::GamePages,
    players::{HeldActions, TapsOnly},
    replay::new_seed,
    rules::{Action, Rng, RngPurpose, RuleSet, finesse},
    settings::Settings,
    sim::{Input, Lock, PieceLocked, Players, Setup, Start},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(begin)
        .add_systems(Play, judge_lock.in_set(PlaySet::React));
}

#[derive(Event, Clone)]
pub struct BeginTrainer;

/// Holds the state of the finesse trainer, and is attached to its game.
///
/// On a touch screen the trainer always shows buttons instead of using gestures. Finesse counts key presses, including
/// holding a direction for DAS, and a drag has no way to do that.
#[derive(Component)]
#[require(HideStats, NeedsTouchButtons, GamePages = FINESSE_PAGES)]
pub struct FinesseTrainer {
    pub target: FinesseTarget,
    /// What went wrong on the last try at this target.
    pub last_error: Option<FinesseError>,
    /// The number of target placements that the player has tried so far in the finesse trainer.
    pub tried: u32,
    /// The number of target placements that the player reached at the first try, with the fewest possible key presses.
    pub clean: u32,
    targets: Vec<FinesseTarget>,
    rng: Rng,
}

/// What went wrong in a try at a finesse target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FinesseError {
    WrongPlace,
    /// The piece reached its target, but took this many more presses than were needed.
    Faults(u32),
}

/// Builds the [`Setup`] of a new game for each attempt in the finesse trainer.
#[derive(SystemParam)]
struct SetupBuilder<'w> {
    settings: Res<'w, Settings>,
    held: Res<'w, HeldActions>,
    time: Res<'w, Time>,
}

impl SetupBuilder<'_> {
    /// Returns the setup of a game in which the player gets the piece for `target`. If the player is still holding Left
    /// or Right, that key keeps its DAS charge, as it would between pieces in a real game.
    fn setup_for(&self, target: FinesseTarget) -> Setup {
        let mut held = self.held.held_times(0, self.time.elapsed());
        held.retain(|(action, _)| action.shift().is_some());
        let rules = RuleSet {
            hold: false,
            previews: 0,
            ..default()
        };
        setup_for(
            &self.settings,
            no_gravity_config(rules),
            Start {
                queue: vec![target.0.piece],
                held,
                ..default()
            },
        )
    }
}

fn begin(
    _: On<BeginTrainer>,
    mut commands: Commands,
    builder: SetupBuilder,
    training: Res<StoredTraining>,
) {
    let targets = FinesseTarget::all();
    let mut rng = Rng::new(new_seed(), RngPurpose::Pieces);
    let target = training.finesse.draw(&targets, None, &mut rng);
    let trainer = FinesseTrainer {
        target,
        last_error: None,
        tried: 0,
        clean: 0,
        targets,
        rng,
    };
    let restart = |_: On<RestartExercise>, mut commands: Commands| commands.trigger(BeginTrainer);
    super::begin(&mut commands, builder.setup_for(target), trainer, restart);
}

/// Judges the piece that the player has locked, records the result, and deals the next try.
fn judge_lock(
    mut commands: Commands,
    mut locks: MessageReader<PieceLocked>,
    builder: SetupBuilder,
    live: LiveGame,
    training: Res<StoredTraining>,
    taps_only: Option<Res<TapsOnly>>,
    game: Single<(Entity, &mut FinesseTrainer, &Setup, &Players)>,
) {
    let (game, trainer, setup, players) = game.into_inner();
    let Some((lock, person)) = first_lock(&mut locks, players).zip(live.person()) else {
        return;
    };
    let faults = match taps_only {
        Some(_) => faults_of_taps(&setup.config.rules, person.inputs(), &lock),
        None => lock.faults,
    };
    let trainer = trainer.into_inner();
    let target = trainer.target;
    let slip = if !target.is_met_by(lock.placement) {
        Some(FinesseError::WrongPlace)
    } else if faults > 0 {
        Some(FinesseError::Faults(faults))
    } else {
        None
    };
    let is_clean = slip.is_none();
    let is_first_try = trainer.last_error.is_none();
    trainer.last_error = slip;
    if is_first_try {
        trainer.tried += 1;
        trainer.clean += u32::from(is_clean);
        if !is_clean || training.finesse.of(target) > 0 {
            commands.trigger(ChangeTraining::new(move |training| {
                training.finesse.record_try(target, is_clean);
            }));
        }
    }
    if is_clean {
        trainer.target = training
            .finesse
            .draw(&trainer.targets, Some(target), &mut trainer.rng);
    }
    commands
        .entity(game)
        .insert(builder.setup_for(trainer.target));
}

/// Counts the finesse faults in a terminal that cannot report key releases. A held key arrives
/// there as a series of taps, which must count as a single press.
fn faults_of_taps(rules: &RuleSet, inputs: &[Input], lock: &Lock) -> u32 {
    let taps = inputs
        .iter()
        .take_while(|input| input.time <= lock.time)
        .filter_map(|input| input.event.pressed_action());
    let taps: Vec<_> = taps
        .take_while(|&action| action != Action::HardDrop)
        .collect();
    let presses = finesse::cost_of_taps(rules, lock.placement.piece, &taps);
    finesse::faults(rules, &rules.empty_field(), lock.placement, presses)
}
