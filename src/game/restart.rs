//! Plays the live game, or the last one, again.

use bevy::prelude::*;

use super::{
    BoxedEvent, LiveGame, Play, PlaySet,
    confirm::{Confirm, describe_loss, is_much_to_lose},
    countdown::Countdown,
    outcome::{EndGame, LastGame},
    recording::Recording,
    start::{StartGame, WatchBot},
    versus::NextRound,
};
use crate::{
    players::{NeverPauses, TapsOnly},
    replay::{Metadata, Summary, Unranked},
    rules::Mode,
    settings::Settings,
    sim::{PieceLocked, Setup},
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    // Where a held key is a series of taps, every move to the wall would be a fault.
    let is_strict = |settings: Res<Settings>, taps: Option<Res<TapsOnly>>| {
        settings.play.restart_on_fault && taps.is_none()
    };
    app.add_observer(|_: On<Restart>, mut commands: Commands| {
        commands.run_system_cached_with(restart, false)
    })
    .add_observer(|_: On<RetrySamePieces>, mut commands: Commands| {
        commands.run_system_cached_with(restart, true)
    })
    .add_observer(remember_again)
    .add_systems(
        Play,
        restart_on_fault.run_if(is_strict).in_set(PlaySet::React),
    );
}

/// Restarts the live game or the last one, after asking if there is much to lose.
#[derive(Event, Clone)]
pub struct Restart;

/// Restarts a solo game with the same seed, which keeps the new one out of the tables.
#[derive(Event, Clone)]
pub struct RetrySamePieces;

/// What [`Restart`] becomes for a live game that is not recorded. Each exercise observes its own.
#[derive(EntityEvent)]
pub struct RestartExercise {
    pub entity: Entity,
}

/// On a game, and then on its result, that is played again by this event and not as it was started.
#[derive(Component, Clone)]
pub struct Again(pub BoxedEvent);

/// On a live game that cannot be played again, so that ending it always asks first. It holds the
/// text key of the question's heading. The same key with `-text` added explains it.
#[derive(Component)]
pub struct AskBeforeEnding(pub &'static str);

impl AskBeforeEnding {
    pub fn question(&self, if_yes: impl Into<BoxedEvent>) -> Confirm {
        Confirm::new(self.0, Phrase::new(&format!("{}-text", self.0)), if_yes)
    }
}

/// Makes a restart of the game that has just begun go back to what the one before it would have dealt.
#[derive(Event, Clone)]
struct ThenAgain(Again);

fn remember_again(
    then: On<ThenAgain>,
    mut commands: Commands,
    game: Single<Entity, With<Recording>>,
) {
    commands.entity(*game).insert(then.0.clone());
}

/// Whether a restart would give the round to the bot. A round must not be undone by whoever is losing it.
pub fn restart_forfeits(live: &LiveGame, recording: &Recording) -> bool {
    live.people() == Some(1)
        && recording.metadata.round.is_some()
        && live
            .get()
            .is_some_and(|game| recording.has_begun(game.clock))
}

fn restart_on_fault(
    mut commands: Commands,
    mut locks: MessageReader<PieceLocked>,
    live: LiveGame,
    offline: Query<&Setup, (With<Recording>, Without<NeverPauses>)>,
) {
    let person = live.person().map(|person| person.entity);
    let faults = locks
        .read()
        .filter(|locked| Some(locked.player) == person && locked.lock.faults > 0);
    if faults.count() > 0
        && offline
            .iter()
            .any(|setup| setup.config.mode == Mode::Sprint)
    {
        commands.trigger(Restart);
    }
}

fn restart(
    In(same_pieces): In<bool>,
    mut commands: Commands,
    live: LiveGame,
    recordings: Query<(&Recording, Option<&Again>, Option<&AskBeforeEnding>)>,
    results: Query<(&LastGame, Option<&Again>)>,
) {
    let Some(game) = live.get() else {
        if let Ok((last, own_way)) = results.single() {
            again(
                &last.replay.setup,
                &last.replay.metadata,
                own_way,
                same_pieces,
            )
            .trigger(&mut commands);
        }
        return;
    };
    let Ok((recording, own_way, warning)) = recordings.get(game.entity) else {
        return commands.trigger(RestartExercise {
            entity: game.entity,
        });
    };
    let again = again(game.setup, &recording.metadata, own_way, same_pieces);
    let asks = !game.setup.config.mode.row().restarts_at_once;
    let at_stake = live
        .person()
        .filter(|_| asks)
        .map(|person| Summary::of(game.clock, &person));
    if let Some(warning) = warning {
        commands.trigger(warning.question(again));
    } else if restart_forfeits(&live, recording) {
        let text = Phrase::new("confirm-forfeit-text");
        commands.trigger(Confirm::new("confirm-forfeit", text, EndGame::Forfeited));
    } else if let Some(summary) = at_stake.filter(is_much_to_lose) {
        commands.trigger(Confirm::new(
            "confirm-restart",
            describe_loss(&summary),
            again,
        ));
    } else {
        again.trigger(&mut commands);
    }
}

/// The event that starts another game like this one.
fn again(
    setup: &Setup,
    metadata: &Metadata,
    own_way: Option<&Again>,
    same_pieces: bool,
) -> BoxedEvent {
    let was = |reason| metadata.unranked.contains(&reason);
    // A race on an imported game has its pieces from that game, and not from the seed.
    let has_own_pieces = !setup.seats[0].start.queue.is_empty();
    if let Some(Again(event)) = own_way.filter(|_| !same_pieces || has_own_pieces) {
        event.clone()
    } else if metadata.round.is_some() {
        NextRound.into()
    } else if was(Unranked::Bot) && !same_pieces {
        WatchBot(setup.config).into()
    } else {
        let start = StartGame {
            config: setup.config,
            seed: was(Unranked::Seed).then_some(setup.seed),
            is_custom: was(Unranked::Custom),
            countdown: Countdown::SHORT,
        };
        match same_pieces {
            true => BoxedEvent::from(StartGame {
                seed: Some(setup.seed),
                ..start
            })
            .then(ThenAgain(own_way.cloned().unwrap_or(Again(start.into())))),
            false => start.into(),
        }
    }
}
