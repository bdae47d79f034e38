//! Restarts the live game, or plays the most recent game again.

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
    // A terminal that reports no key releases turns a held key into a series of taps. Every move to the wall would then
    // be a finesse fault, so the setting is ignored there.
    let restarts_on_fault = |settings: Res<Settings>, taps: Option<Res<TapsOnly>>| {
        settings.play.restart_on_fault && taps.is_none()
    };
    app.add_observer(|_: On<Restart>, mut commands: Commands| {
        commands.run_system_cached_with(restart, NextPieces::New);
    })
    .add_observer(|_: On<RetrySamePieces>, mut commands: Commands| {
        commands.run_system_cached_with(restart, NextPieces::Same);
    })
    .add_observer(set_restart_event)
    .add_systems(
        Play,
        restart_on_fault
            .run_if(restarts_on_fault)
            .in_set(PlaySet::React),
    );
}

/// Restarts the game in progress, or plays the most recent game again. If the game in progress is well under way, the
/// player must confirm first.
#[derive(Event, Clone)]
pub struct Restart;

/// Restarts a solo game with the same seed. The new game cannot enter the high scores.
#[derive(Event, Clone)]
pub struct RetrySamePieces;

/// Triggered on an exercise (a practice game that is not recorded) when the player asks for a [`Restart`]. Each kind of
/// exercise has its own observer that restarts it.
#[derive(EntityEvent)]
pub struct RestartExercise {
    pub entity: Entity,
}

/// Overrides how a game is restarted: [`Restart`] triggers this event instead of starting a similar game. When the game
/// ends, the component is copied to its result.
#[derive(Component, Clone)]
pub struct RestartEvent(pub BoxedEvent);

/// Marks a live game that cannot be played again, so the player must always confirm before it is ended.
///
/// It holds the translation key of the confirmation dialog's heading. The dialog's body uses the same key with `-text`
/// added.
#[derive(Component)]
pub struct AskBeforeEnding(pub &'static str);

impl AskBeforeEnding {
    pub fn question(&self, if_yes: impl Into<BoxedEvent>) -> Confirm {
        Confirm::new(self.0, Phrase::new(&format!("{}-text", self.0)), if_yes)
    }
}

/// Inserts a [`RestartEvent`] on the game that has just begun.
///
/// [`RetrySamePieces`] starts a game with a fixed seed, and a later [`Restart`] would normally reuse that seed. The
/// inserted event makes the new game restart in the same way as the original game instead.
#[derive(Event, Clone)]
struct SetRestartEvent(RestartEvent);

/// Which pieces a restarted game is dealt.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NextPieces {
    /// The pieces are chosen as they were for the old game, which usually means a new seed.
    New,
    /// The old game's pieces are dealt again.
    Same,
}

fn set_restart_event(
    event: On<SetRestartEvent>,
    mut commands: Commands,
    game: Single<Entity, With<Recording>>,
) {
    commands.entity(*game).insert(event.0.clone());
}

/// Returns whether a restart counts as losing the current round against the bot. This rule stops a player who is losing
/// from escaping the loss by restarting.
pub fn restart_forfeits(live: &LiveGame, recording: &Recording) -> bool {
    live.people() == Some(1)
        && recording.metadata.round.is_some()
        && live
            .get()
            .is_some_and(|game| recording.has_begun(game.clock))
}

/// Restarts an offline Sprint when the player makes a finesse fault.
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
    let has_faulted = faults.count() > 0;
    let is_sprint = offline
        .iter()
        .any(|setup| setup.config.mode == Mode::Sprint);
    if has_faulted && is_sprint {
        commands.trigger(Restart);
    }
}

fn restart(
    In(pieces): In<NextPieces>,
    mut commands: Commands,
    live: LiveGame,
    recordings: Query<(&Recording, Option<&RestartEvent>, Option<&AskBeforeEnding>)>,
    results: Query<(&LastGame, Option<&RestartEvent>)>,
) {
    let Some(game) = live.get() else {
        if let Ok((last, custom_restart)) = results.single() {
            let replay = &last.replay;
            let event = restart_event(&replay.setup, &replay.metadata, custom_restart, pieces);
            event.trigger(&mut commands);
        }
        return;
    };
    let Ok((recording, custom_restart, warning)) = recordings.get(game.entity) else {
        commands.trigger(RestartExercise {
            entity: game.entity,
        });
        return;
    };

    let event = restart_event(game.setup, &recording.metadata, custom_restart, pieces);
    let may_ask = !game.setup.config.mode.spec().restarts_at_once;
    let progress = live.person().map(|person| Summary::of(game.clock, &person));
    if let Some(warning) = warning {
        commands.trigger(warning.question(event));
    } else if restart_forfeits(&live, recording) {
        let text = Phrase::new("confirm-forfeit-text");
        commands.trigger(Confirm::new("confirm-forfeit", text, EndGame::Forfeited));
    } else if may_ask && let Some(summary) = progress.filter(is_much_to_lose) {
        let text = describe_loss(&summary);
        commands.trigger(Confirm::new("confirm-restart", text, event));
    } else {
        event.trigger(&mut commands);
    }
}

/// Returns the event that starts a new game of the same kind as an earlier game. `setup` and `metadata` describe the
/// earlier game.
fn restart_event(
    setup: &Setup,
    metadata: &Metadata,
    custom_restart: Option<&RestartEvent>,
    pieces: NextPieces,
) -> BoxedEvent {
    let was_unranked_for = |reason| metadata.unranked.contains(&reason);
    // When the player races a replay imported from another game, the pieces come from a fixed list and not from the
    // seed. Reusing the seed would not deal the same pieces, so a retry with the same pieces also uses
    // `custom_restart`.
    let has_fixed_queue = !setup.seats[0].start.queue.is_empty();
    if let Some(RestartEvent(event)) = custom_restart
        && (pieces == NextPieces::New || has_fixed_queue)
    {
        return event.clone();
    }
    if metadata.round.is_some() {
        return NextRound.into();
    }
    if was_unranked_for(Unranked::Bot) && pieces == NextPieces::New {
        return WatchBot(setup.config).into();
    }

    let start = StartGame {
        config: setup.config,
        seed: was_unranked_for(Unranked::Seed).then_some(setup.seed),
        is_custom: was_unranked_for(Unranked::Custom),
        countdown: Countdown::SHORT,
    };
    match pieces {
        NextPieces::New => start.into(),
        NextPieces::Same => {
            let retry = StartGame {
                seed: Some(setup.seed),
                ..start
            };
            let later_restart = custom_restart
                .cloned()
                .unwrap_or(RestartEvent(start.into()));
            BoxedEvent::from(retry).then(SetRestartEvent(later_restart))
        }
    }
}
