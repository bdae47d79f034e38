//! Plays a replay through once, a slice each frame, and then opens it in the viewer or continues it.

use std::{sync::Arc, time::Duration};

use bevy::{platform::time::Instant, prelude::*};

use super::{
    BoxedEvent, GameState, Leave, Live, LiveGame, Play, PlaySet,
    countdown::Countdown,
    ghost::race_best_run,
    one_person,
    recording::Recording,
    versus::{Match, RoundOf, seat_players},
    viewer::open_viewer,
};
use crate::{
    awake::keep_awake,
    records::{GameLoaded, GameStore, Purpose, Slot},
    replay::{Replay, Timeline},
    rules::VersusRules,
    settings::Settings,
    storage::Storage,
};

/// The time that preparing takes of a frame. No game is running, so it can be most of one.
const SLICE: Duration = Duration::from_millis(30);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(load_replay)
        .add_observer(load_save)
        .add_observer(open_loaded)
        .add_observer(watch)
        .add_systems(
            Play,
            (prepare, keep_awake)
                .run_if(any_with_component::<Preparing>)
                .in_set(PlaySet::React),
        );
}

/// Opens a replay in the viewer.
#[derive(Event, Clone)]
pub struct Watch {
    pub replay: Arc<Replay>,
    /// The player to follow.
    pub seat: usize,
    /// What to do once it is open.
    pub then: BoxedEvent,
}

impl Watch {
    pub fn new(replay: impl Into<Arc<Replay>>) -> Self {
        Self {
            replay: replay.into(),
            seat: 0,
            then: default(),
        }
    }
}

/// Opens the stored replay with this id in the viewer.
#[derive(Event, Clone)]
pub struct WatchStored(pub String);

/// Takes up a saved game at its last millisecond.
#[derive(Event, Clone)]
pub struct Continue(pub Slot);

/// A replay that is being simulated before it is watched or continued. Despawn it to cancel.
#[derive(Component)]
#[require(DespawnOnEnter::<GameState>(GameState::Playing))]
pub struct Preparing {
    /// `None` once `prepare` has taken the finished timeline.
    timeline: Option<Timeline>,
    /// `None` for a saved game.
    watch: Option<Watch>,
}

impl Preparing {
    fn new(replay: Arc<Replay>, watch: Option<Watch>) -> Self {
        Self {
            timeline: Some(Timeline::new(replay)),
            watch,
        }
    }

    pub fn percent(&self) -> u32 {
        self.timeline
            .as_ref()
            .map_or(100, Timeline::percent_prepared)
    }
}

fn load_replay(watch: On<WatchStored>, storage: Res<Storage>) {
    let id = watch.0.clone();
    storage.run(move |store: &mut GameStore| store.load_replay(&id, Purpose::Watch));
}

fn load_save(go_on: On<Continue>, storage: Res<Storage>) {
    let slot = go_on.0;
    storage.run(move |store: &mut GameStore| store.continue_save(slot));
}

fn open_loaded(
    loaded: On<GameLoaded>,
    mut commands: Commands,
    state: Res<State<GameState>>,
    earlier: Query<(), With<Preparing>>,
) {
    let replay = Arc::new(loaded.0.clone());
    match loaded.1 {
        Purpose::Watch => commands.trigger(Watch::new(replay)),
        Purpose::Race => commands.run_system_cached_with(race_best_run, replay),
        Purpose::Continue if *state == GameState::Menu && earlier.is_empty() => {
            commands.spawn(Preparing::new(replay, None));
        }
        // Another game was started while the save was read.
        Purpose::Continue => {}
        // The coach has asked for it.
        Purpose::Overview => {}
    }
}

fn watch(
    watch: On<Watch>,
    mut commands: Commands,
    live: LiveGame,
    earlier: Query<Entity, With<Preparing>>,
) {
    earlier
        .iter()
        .for_each(|entity| commands.entity(entity).despawn());
    if live.get().is_some() {
        commands.trigger(Leave);
    }
    commands.spawn(Preparing::new(watch.replay.clone(), Some(watch.clone())));
}

fn prepare(
    mut commands: Commands,
    preparing: Single<(Entity, &mut Preparing)>,
    settings: Res<Settings>,
) {
    let (started, (entity, mut preparing)) = (Instant::now(), preparing.into_inner());
    while started.elapsed() < SLICE {
        if let Some(timeline) = preparing.timeline.take_if(Timeline::prepare) {
            commands.entity(entity).despawn();
            return match &preparing.watch {
                None => continue_game(&mut commands, timeline, &settings),
                Some(watch) => open_viewer(&mut commands, timeline, watch),
            };
        }
    }
}

fn continue_game(commands: &mut Commands, mut timeline: Timeline, settings: &Settings) {
    let (metadata, copy) = (
        timeline.replay().metadata.clone(),
        timeline.seek(u32::MAX).game().copy(),
    );
    let saved_inputs = [0, 1].map(|seat| copy.logs.get(seat).map_or(0, |(log, _)| log.len()));
    let mut game = match metadata.round {
        Some(round) => {
            let rules = VersusRules::of(&copy.setup.config.rules).unwrap_or_default();
            let saved_match = commands
                .spawn(Match::new(round.lineup, rules, round.target, round.wins))
                .id();
            let mut game = commands.spawn(RoundOf(saved_match));
            seat_players(&mut game, round.lineup, settings, copy.setup.seed);
            game
        }
        None => commands.spawn(one_person()),
    };
    game.queue(copy).insert((
        Live,
        Countdown::FULL,
        Recording {
            metadata,
            saved_inputs,
            begins_at: None,
        },
    ));
}
