//! The finesse trainer: one piece at a time on an empty field, again until it is placed cleanly.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{attempt::first_lock, setup_for, weightless};
use crate::{
    coach::menu_ids::FINESSE_PAGES,
    coach::{ChangeTraining, Target, store::StoredTraining},
    game::{LiveGame, Play, PlaySet, RestartExercise},
    hud::HideFigures,
    input::NeedsTouchButtons,
    menus::GamePages,
    players::{HeldActions, TapsOnly},
    replay::new_seed,
    rules::{Action, Rng, RuleSet, Stream, finesse},
    settings::Settings,
    sim::{Input, Lock, PieceLocked, Players, Setup, Start},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(begin)
        .add_systems(Play, take_lock.in_set(PlaySet::React));
}

#[derive(Event, Clone)]
pub struct BeginTrainer;

/// Finesse counts presses, and a drag cannot hold a direction, so fingers always get buttons here.
#[derive(Component)]
#[require(HideFigures, NeedsTouchButtons, GamePages = FINESSE_PAGES)]
pub struct Trainer {
    pub target: Target,
    /// What went wrong on the last try at this target.
    pub slip: Option<Slip>,
    /// The targets so far, and those of them placed cleanly at the first try.
    pub tried: u32,
    pub clean: u32,
    targets: Vec<Target>,
    rng: Rng,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    WrongPlace,
    /// The piece was placed with this many presses beyond the fewest.
    Faults(u32),
}

/// Sets up the game for one try.
#[derive(SystemParam)]
struct Poser<'w> {
    settings: Res<'w, Settings>,
    held: Res<'w, HeldActions>,
    time: Res<'w, Time>,
}

impl Poser<'_> {
    /// A direction that is still held keeps its charge, as it would from one piece of a game to the next.
    fn pose(&self, target: Target) -> Setup {
        let mut held = self.held.charges(0, self.time.elapsed());
        held.retain(|(action, _)| action.shift().is_some());
        let rules = RuleSet {
            hold: false,
            previews: 0,
            ..default()
        };
        setup_for(
            &self.settings,
            weightless(rules),
            Start {
                queue: vec![target.0.piece],
                held,
                ..default()
            },
        )
    }
}

fn begin(_: On<BeginTrainer>, mut commands: Commands, poser: Poser, training: Res<StoredTraining>) {
    let (targets, mut rng) = (Target::all(), Rng::new(new_seed(), Stream::Pieces));
    let target = training.finesse.draw(&targets, None, &mut rng);
    let trainer = Trainer {
        target,
        slip: None,
        tried: 0,
        clean: 0,
        targets,
        rng,
    };
    let restart = |_: On<RestartExercise>, mut commands: Commands| commands.trigger(BeginTrainer);
    super::begin(&mut commands, poser.pose(target), trainer, restart);
}

fn take_lock(
    mut commands: Commands,
    mut locks: MessageReader<PieceLocked>,
    (poser, live, training, taps_only): (
        Poser,
        LiveGame,
        Res<StoredTraining>,
        Option<Res<TapsOnly>>,
    ),
    game: Single<(Entity, &mut Trainer, &Setup, &Players)>,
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
    let slip = match trainer.target.is_met_by(lock.placement) {
        true => (faults > 0).then_some(Slip::Faults(faults)),
        false => Some(Slip::WrongPlace),
    };
    let (target, is_clean) = (trainer.target, slip.is_none());
    let is_first_try = std::mem::replace(&mut trainer.slip, slip).is_none();
    if is_first_try {
        trainer.tried += 1;
        trainer.clean += u32::from(is_clean);
        if !is_clean || training.finesse.of(target) > 0 {
            commands.trigger(ChangeTraining::new(move |all| {
                all.finesse.note(target, is_clean)
            }));
        }
    }
    if is_clean {
        trainer.target = training
            .finesse
            .draw(&trainer.targets, Some(target), &mut trainer.rng);
    }
    commands.entity(game).insert(poser.pose(trainer.target));
}

/// Where a held key is a series of taps, those must count as the hold that they are.
fn faults_of_taps(rules: &RuleSet, inputs: &[Input], lock: &Lock) -> u32 {
    let taps = inputs
        .iter()
        .take_while(|input| input.time <= lock.time)
        .filter_map(|input| input.event.pressed());
    let taps: Vec<_> = taps
        .take_while(|&action| action != Action::HardDrop)
        .collect();
    let presses = finesse::cost_of_taps(rules, lock.placement.piece, &taps);
    finesse::faults(rules, &rules.empty_field(), lock.placement, presses)
}
