//! Runs the replay viewer: a game whose inputs are all known, and whose clock the player can pause and move.

use bevy::prelude::*;

use super::{
    GameState, Live, Play, PlaySet, Watch,
    countdown::Countdown,
    one_person,
    outcome::AbandonSave,
    recording::Recording,
    stage::{OnScreen, Side, assign_sides},
};
use crate::{
    players::Running,
    records::SaveSlot,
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

/// Marks the game that the replay viewer shows. The replay plays while the game is [`Running`].
#[derive(Component, Deref)]
#[require(OnScreen)]
pub struct Viewer {
    #[deref]
    timeline: Timeline,
    /// The seat of the player whom the viewer follows.
    pub seat: usize,
}

/// Makes the viewer follow the player in this seat.
#[derive(Event, Clone)]
pub struct FollowSeat(pub usize);

/// Hides the replay viewer, if it is open, so that another game can be shown. The next [`CloseGame`](super::CloseGame)
/// brings the viewer back.
#[derive(Event, Clone)]
pub struct SetViewerAside;

/// Moves the viewer to this millisecond of the replay.
#[derive(Event, Clone)]
pub struct Seek(pub u32);

/// Moves the viewer to just after the next lock or the previous lock, and pauses it there.
#[derive(Event, Clone)]
pub struct StepToLock {
    pub forward: bool,
}

/// Pauses or resumes the viewer. At the end of the replay, plays it again from the start.
#[derive(Event, Clone)]
pub struct TogglePlayback;

/// Lets the player play on from the viewer's current position, in a new game that replaces the saved solo game.
#[derive(Event, Clone)]
pub struct TakeOver;

/// Returns whether the player can play on from a replay's position. The replay must be a solo game that was not
/// imported and has not ended.
pub fn can_take_over(setup: &Setup, clock: &Clock) -> bool {
    setup.seats.len() == 1 && !setup.is_imported && !clock.is_stopped()
}

pub(super) fn open_viewer(commands: &mut Commands, mut timeline: Timeline, watch: &Watch) {
    commands.run_system_cached(
        |mut commands: Commands, earlier: Query<Entity, With<Viewer>>| {
            for viewer in &earlier {
                commands.entity(viewer).despawn();
            }
        },
    );
    commands.spawn_empty().queue(timeline.playback()).insert((
        Viewer {
            timeline,
            seat: watch.seat,
        },
        Running::default(),
    ));
    // The state is set even if it is already `Watching`. Entering it again closes any yes-or-no question that is still
    // open about the previous replay.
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
    let (entity, players) = *game;
    commands.entity(entity).remove::<(OnScreen, Running)>();
    for player in players.iter() {
        commands.entity(player).remove::<Side>();
    }
}

fn seek(seek: On<Seek>, mut commands: Commands, game: Single<(Entity, &mut Viewer)>) {
    let (entity, mut viewer) = game.into_inner();
    let snapshot = viewer.timeline.seek(seek.0).snapshot();
    commands.entity(entity).queue(snapshot);
}

fn step(step: On<StepToLock>, mut commands: Commands, game: Single<(Entity, &Viewer, &Clock)>) {
    let (entity, viewer, clock) = *game;
    let mut lock_times = viewer.samples(viewer.seat).iter().map(|sample| sample.time);
    let target = if step.forward {
        lock_times
            .find(|&time| time > clock.now())
            .unwrap_or(u32::MAX)
    } else {
        lock_times.rfind(|&time| time < clock.now()).unwrap_or(0)
    };
    commands.entity(entity).remove::<Running>();
    commands.trigger(Seek(target));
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
    commands.trigger(AbandonSave(SaveSlot::Solo));
    commands
        .spawn(one_person())
        .queue(game.copy())
        .insert((Live, Countdown::FULL, recording));
}
