//! Prepares a replay or a saved game by simulating it once, a little in each frame. The replay then opens in the
//! viewer, or the saved game continues.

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
    records::{GameLoaded, GameStore, LoadPurpose, SaveSlot},
    replay::{Replay, Timeline},
    rules::VersusRules,
    settings::Settings,
    storage::Storage,
};

/// How much of each frame is spent simulating a replay or a saved game before it opens. No game is running meanwhile,
/// so this can be most of the frame.
const TIME_PER_FRAME: Duration = Duration::from_millis(30);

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
    /// The seat of the player whom the viewer follows.
    pub seat: usize,
    /// The event to trigger once the viewer is open.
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

/// Continues the saved game in a slot, from the millisecond at which it was saved.
#[derive(Event, Clone)]
pub struct Continue(pub SaveSlot);

/// A replay that is being simulated before it is watched or continued. Despawn the entity to cancel.
#[derive(Component)]
#[require(DespawnOnEnter::<GameState>(GameState::Playing))]
pub struct Preparing {
    /// The timeline being built, or `None` once the `prepare` system has taken the finished timeline.
    timeline: Option<Timeline>,
    /// The request to open the viewer, or `None` if a saved game is being continued.
    watch: Option<Watch>,
}

impl Preparing {
    fn new(replay: Arc<Replay>, watch: Option<Watch>) -> Self {
        Self {
            timeline: Some(Timeline::new(replay)),
            watch,
        }
    }

    /// Returns the percentage of the replay that has been simulated.
    pub fn percent(&self) -> u32 {
        self.timeline
            .as_ref()
            .map_or(100, Timeline::percent_prepared)
    }
}

fn load_replay(watch: On<WatchStored>, storage: Res<Storage>) {
    let id = watch.0.clone();
    storage.run(move |store: &mut GameStore| store.load_replay(&id, LoadPurpose::Watch));
}

fn load_save(request: On<Continue>, storage: Res<Storage>) {
    let slot = request.0;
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
        LoadPurpose::Watch => commands.trigger(Watch::new(replay)),
        LoadPurpose::Race => commands.run_system_cached_with(race_best_run, replay),
        LoadPurpose::Continue if *state == GameState::Menu && earlier.is_empty() => {
            commands.spawn(Preparing::new(replay, None));
        }
        // Another game was started while the save was being read, so the save is not continued.
        LoadPurpose::Continue => {}
        // The coach, which reviews the player's games, asked for this replay. An observer in the coach's code handles
        // it.
        LoadPurpose::Overview => {}
    }
}

fn watch(
    watch: On<Watch>,
    mut commands: Commands,
    live: LiveGame,
    earlier: Query<Entity, With<Preparing>>,
) {
    for entity in &earlier {
        commands.entity(entity).despawn();
    }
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
    let started = Instant::now();
    let (entity, mut preparing) = preparing.into_inner();
    while started.elapsed() < TIME_PER_FRAME {
        let Some(timeline) = &mut preparing.timeline else {
            return;
        };
        let is_finished = timeline.prepare();
        if !is_finished {
            continue;
        }
        commands.entity(entity).despawn();
        if let Some(timeline) = preparing.timeline.take() {
            match &preparing.watch {
                None => continue_game(&mut commands, timeline, &settings),
                Some(watch) => open_viewer(&mut commands, timeline, watch),
            }
        }
        return;
    }
}

fn continue_game(commands: &mut Commands, mut timeline: Timeline, settings: &Settings) {
    let metadata = timeline.replay().metadata.clone();
    let copy = timeline.seek(u32::MAX).game().copy();
    let saved_inputs = [0, 1].map(|seat| copy.logs.get(seat).map_or(0, |(log, _)| log.len()));
    let mut game = match metadata.round {
        Some(round) => {
            let rules = VersusRules::from_rules(&copy.setup.config.rules).unwrap_or_default();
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
