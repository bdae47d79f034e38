//! Lets the player race a replay: starts a new game, with the replay playing beside it as a "ghost".
use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Alongside, Countdown, EndGame, Live, Recording, RestartEvent, StartGame, one_person,
    outcome::AbandonSave,
};
use crate::{
    records::{GameStore, HighScoreTable, LoadPurpose, Records, SaveSlot},
    replay::{Metadata, Replay, Unranked},
    rules::{GameConfig, Goal, Mode},
    settings::Settings,
    sim::{Clock, FillLogs, GameCopy, Input, InputLog, PlayUntil, Setup, Start},
    storage::Storage,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(race)
        .add_observer(load_best_run)
        .add_systems(FillLogs, keep_ghost_in_step);
}

/// Starts a ranked game with this config and new pieces. A replay of the player's best game with the same config plays
/// beside it.
#[derive(Event, Clone)]
pub struct RaceBest(pub GameConfig);

/// Starts a race against a replay, with the replay's own pieces. The race replaces the live game and the saved solo
/// game.
#[derive(Event, Clone)]
pub struct RaceGhost(pub Arc<Replay>);

/// Marks the game that plays back a replay for the player to race against. Its clock follows the clock of the player's
/// own game.
#[derive(Component)]
pub struct Ghost(pub Arc<Replay>);

/// Returns the setup of a solo game that has the same pieces as `replay`.
fn race_setup(replay: &Replay, settings: &Settings) -> Setup {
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
        if replay.setup.is_imported {
            // A replay that was imported from another Tetris game has that game's rules. The player races it under
            // Minofall's own rules for Sprint or Ultra instead.
            setup.config.rules = config.mode.default_config().rules;
        }
    } else {
        // To race the replay of a versus round, the player plays a solo Ultra game that lasts as long as the round did.
        setup.seats[0].start.queue = seats[0].start.queue.clone();
        setup.config = GameConfig {
            mode: Mode::Ultra,
            goal: Goal::Time(replay.nominal_end().max(1)),
            ..*config
        };
    }
    setup
}

fn race(race: On<RaceGhost>, mut commands: Commands, settings: Res<Settings>) {
    let replay = &race.0;
    let setup = race_setup(replay, &settings);
    let mut unranked = vec![Unranked::Seed];
    if setup.config.listed_mode() == Mode::Custom {
        unranked.push(Unranked::Custom);
    }
    commands.trigger(EndGame::Abandoned);
    commands.trigger(AbandonSave(SaveSlot::Solo));
    commands.spawn(one_person()).insert(setup).insert((
        Live,
        Countdown::FULL,
        Recording::new(Metadata::new(unranked)),
    ));
    commands.run_system_cached_with(
        add_ghost,
        (replay.clone(), RestartEvent(race.clone().into())),
    );
}

/// Loads the replay of the player's best game, so that the player can race against it. If there is no such game yet,
/// starts an ordinary game.
fn load_best_run(
    race: On<RaceBest>,
    mut commands: Commands,
    records: Res<Records>,
    storage: Res<Storage>,
) {
    let best_id = records
        .high_scores(HighScoreTable::of(&race.0))
        .first()
        .map(|best| best.id.clone());
    match best_id {
        Some(id) => {
            storage.run(move |store: &mut GameStore| store.load_replay(&id, LoadPurpose::Race));
        }
        None => commands.trigger(StartGame::new(race.0, None)),
    }
}

/// Starts the race that [`RaceBest`] asked for, once the replay of the best game has been loaded.
pub(super) fn race_best_run(In(replay): In<Arc<Replay>>, mut commands: Commands) {
    let config = replay.setup.config;
    commands.trigger(StartGame::new(config, None));
    commands.run_system_cached_with(add_ghost, (replay, RestartEvent(RaceBest(config).into())));
}

fn add_ghost(
    In((replay, again)): In<(Arc<Replay>, RestartEvent)>,
    mut commands: Commands,
    live: Single<Entity, With<Live>>,
) {
    let own_game = commands.entity(*live).insert(again).id();
    let whole_log = |inputs: &Vec<Input>| {
        let log = InputLog::new(inputs.clone(), replay.nominal_end() + 1);
        (log, default())
    };
    let copy = GameCopy {
        logs: replay.logs.iter().map(whole_log).collect(),
        ..replay.simulation().game().copy()
    };
    commands
        .spawn(Ghost(replay.clone()))
        .queue(copy)
        .insert(Alongside(own_game));
}

/// Lets the ghost's clock run exactly as far as the clock of the player's own game.
fn keep_ghost_in_step(
    ghost: Single<(&Alongside, &mut PlayUntil), With<Ghost>>,
    clocks: Query<&Clock>,
) -> Result {
    let (own_game, mut until) = ghost.into_inner();
    until.0 = clocks.get(own_game.0)?.upcoming();
    Ok(())
}
