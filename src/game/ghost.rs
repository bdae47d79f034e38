//! Racing a replay: a new game, with the replay playing beside it.
use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Again, Alongside, Countdown, EndGame, Live, Recording, StartGame, one_person,
    outcome::AbandonSave,
};
use crate::{
    records::{GameStore, Purpose, Records, Slot, Table},
    replay::{Metadata, Replay, Unranked},
    rules::{GameConfig, Goal, Mode},
    settings::Settings,
    sim::{Clock, FillLogs, GameCopy, Input, InputLog, PlayUntil, Setup, Start},
    storage::Storage,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(race)
        .add_observer(load_best_run)
        .add_systems(FillLogs, keep_pace);
}

/// Starts a ranked game on new pieces, beside the player's best of its kind.
#[derive(Event, Clone)]
pub struct RaceBest(pub GameConfig);

/// Starts a race on the replay's pieces, in place of the live game and the saved one.
#[derive(Event, Clone)]
pub struct RaceGhost(pub Arc<Replay>);

/// On the replay's game, whose clock follows that of the game that it is alongside.
#[derive(Component)]
pub struct Ghost(pub Arc<Replay>);

fn race(race: On<RaceGhost>, mut commands: Commands, settings: Res<Settings>) {
    let replay = &race.0;
    let Setup {
        config,
        seed,
        seats,
        ..
    } = &replay.setup;
    let mut setup = Setup::solo(*config, *seed, settings.handling);
    if let [seat] = &seats[..] {
        setup.seats[0].start = Start {
            held: Vec::new(),
            ..seat.start.clone()
        };
        if replay.setup.is_scripted {
            // An import's rules are another game's, so the race is a Sprint or an Ultra of ours.
            setup.config.rules = config.mode.usual().rules;
        }
    } else {
        // A round's pieces are played alone, for as long as it lasted.
        setup.seats[0].start.queue = seats[0].start.queue.clone();
        setup.config = GameConfig {
            mode: Mode::Ultra,
            goal: Goal::Time(replay.nominal_end().max(1)),
            ..*config
        };
    }
    let is_custom = setup.config.listed_mode() == Mode::Custom;
    let unranked = [Unranked::Seed]
        .into_iter()
        .chain(is_custom.then_some(Unranked::Custom));
    commands.trigger(EndGame::Abandoned);
    commands.trigger(AbandonSave(Slot::Solo));
    commands.spawn(one_person()).insert(setup).insert((
        Live,
        Countdown::FULL,
        Recording::new(Metadata::new(unranked)),
    ));
    commands.run_system_cached_with(add_ghost, (replay.clone(), Again(race.clone().into())));
}

fn load_best_run(
    race: On<RaceBest>,
    mut commands: Commands,
    records: Res<Records>,
    storage: Res<Storage>,
) {
    match records
        .best(Table::of(&race.0))
        .first()
        .map(|best| best.id.clone())
    {
        Some(id) => storage.run(move |store: &mut GameStore| store.load_replay(&id, Purpose::Race)),
        None => commands.trigger(StartGame::new(race.0, None)),
    }
}

pub(super) fn race_best_run(In(replay): In<Arc<Replay>>, mut commands: Commands) {
    let config = replay.setup.config;
    commands.trigger(StartGame::new(config, None));
    commands.run_system_cached_with(add_ghost, (replay, Again(RaceBest(config).into())));
}

fn add_ghost(
    In((replay, again)): In<(Arc<Replay>, Again)>,
    mut commands: Commands,
    live: Single<Entity, With<Live>>,
) {
    let own = commands.entity(*live).insert(again).id();
    let whole_log = |inputs: &Vec<Input>| {
        (
            InputLog::new(inputs.clone(), replay.nominal_end() + 1),
            default(),
        )
    };
    let copy = GameCopy {
        logs: replay.logs.iter().map(whole_log).collect(),
        ..replay.simulation().game().copy()
    };
    commands
        .spawn(Ghost(replay.clone()))
        .queue(copy)
        .insert(Alongside(own));
}

fn keep_pace(
    ghost: Single<(&Alongside, &mut PlayUntil), With<Ghost>>,
    clocks: Query<&Clock>,
) -> Result {
    let (own, mut until) = ghost.into_inner();
    until.0 = clocks.get(own.0)?.upcoming();
    Ok(())
}
