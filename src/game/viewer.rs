//! Watching a replay: a game whose inputs are all known, with the clock in the viewer's hands.

use bevy::prelude::*;

use super::{
    GameState, Live, Play, PlaySet, Watch,
    countdown::Countdown,
    one_person,
    outcome::AbandonSave,
    recording::Recording,
    stage::{OnStage, Side, assign_sides},
};
use crate::{
    players::Running,
    records::Slot,
    replay::{Metadata, Timeline, Unranked},
    sim::{Clock, Games, Players, Setup},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(seek)
        .add_observer(step)
        .add_observer(follow_seat)
        .add_observer(set_aside)
        .add_observer(toggle)
        .add_observer(take_over)
        .add_systems(Play, stop_at_end.in_set(PlaySet::React));
}

/// On the game in the viewer. It plays while it is [`Running`].
#[derive(Component, Deref)]
#[require(OnStage)]
pub struct Viewer {
    #[deref]
    timeline: Timeline,
    /// The player that it follows.
    pub seat: usize,
}

/// Follows another player.
#[derive(Event, Clone)]
pub struct FollowSeat(pub usize);

/// Keeps the viewer, if one is open, off stage until the next [`CloseGame`](super::CloseGame).
#[derive(Event, Clone)]
pub struct SetViewerAside;

/// Puts the viewer to a millisecond.
#[derive(Event, Clone)]
pub struct Seek(pub u32);

/// Stops the viewer just after the next lock, or the one before.
#[derive(Event, Clone)]
pub struct StepToLock {
    pub forward: bool,
}

/// Pauses or plays; at the end, plays from the start.
#[derive(Event, Clone)]
pub struct TogglePlayback;

/// Goes on from where the viewer stands, as a new game in place of the saved one.
#[derive(Event, Clone)]
pub struct TakeOver;

pub fn can_take_over(setup: &Setup, clock: &Clock) -> bool {
    setup.seats.len() == 1 && !setup.is_scripted && !clock.is_stopped()
}

pub(super) fn open_viewer(commands: &mut Commands, mut timeline: Timeline, watch: &Watch) {
    commands.run_system_cached(
        |mut commands: Commands, earlier: Query<Entity, With<Viewer>>| {
            earlier.iter().for_each(|it| commands.entity(it).despawn());
        },
    );
    commands.spawn_empty().queue(timeline.playback()).insert((
        Viewer {
            timeline,
            seat: watch.seat,
        },
        Running::default(),
    ));
    // Entering the state again closes any question about the replay before.
    commands.set_state(GameState::Watching);
    watch.then.trigger(commands);
}

fn follow_seat(follow: On<FollowSeat>, mut commands: Commands, mut viewer: Single<&mut Viewer>) {
    viewer.seat = follow.0;
    commands.run_system_cached(assign_sides);
}

fn set_aside(
    _: On<SetViewerAside>,
    mut commands: Commands,
    game: Single<(Entity, &Players), With<Viewer>>,
) {
    commands.entity(game.0).remove::<(OnStage, Running)>();
    for player in game.1.iter() {
        commands.entity(player).remove::<Side>();
    }
}

fn seek(seek: On<Seek>, mut commands: Commands, mut game: Single<(Entity, &mut Viewer)>) {
    commands
        .entity(game.0)
        .queue(game.1.timeline.seek(seek.0).snapshot());
}

fn step(step: On<StepToLock>, mut commands: Commands, game: Single<(Entity, &Viewer, &Clock)>) {
    let (entity, viewer, clock) = *game;
    let mut locks = viewer.samples(viewer.seat).iter().map(|sample| sample.time);
    commands.entity(entity).remove::<Running>();
    commands.trigger(Seek(match step.forward {
        true => locks.find(|&time| time > clock.now()).unwrap_or(u32::MAX),
        false => locks.rfind(|&time| time < clock.now()).unwrap_or(0),
    }));
}

fn toggle(
    _: On<TogglePlayback>,
    mut commands: Commands,
    game: Single<(Entity, &Viewer, &Clock, Has<Running>)>,
) {
    let (entity, viewer, clock, is_running) = *game;
    if is_running {
        commands.entity(entity).remove::<Running>();
        return;
    }
    commands.entity(entity).insert(Running::default());
    if clock.now() >= viewer.duration() {
        commands.trigger(Seek(0));
    }
}

fn stop_at_end(mut commands: Commands, game: Single<(Entity, &Viewer, &Clock), With<Running>>) {
    let (entity, viewer, clock) = *game;
    if clock.now() >= viewer.duration() {
        commands.entity(entity).remove::<Running>();
    }
}

fn take_over(
    _: On<TakeOver>,
    mut commands: Commands,
    viewed: Single<Entity, With<Viewer>>,
    games: Games,
) {
    let Some(game) = games
        .get(*viewed)
        .filter(|game| can_take_over(game.setup, game.clock))
    else {
        return;
    };
    let recording = Recording {
        begins_at: Some(game.clock.upcoming()),
        ..Recording::new(Metadata::new([Unranked::TakeOver]))
    };
    commands.trigger(AbandonSave(Slot::Solo));
    commands
        .spawn(one_person())
        .queue(game.copy())
        .insert((Live, Countdown::FULL, recording));
}
