//! The game that is on screen, and the game that is being played.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{GameState, Viewer, countdown::Countdown, outcome::LastGame, state::Phase};
use crate::{
    players::{InputDisabled, LocalPlayer, NeverPauses, Running, Speed},
    sim::{GameRef, Games, PlayerRef, Players},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(take_the_stage)
        .add_observer(|_: On<Insert, Alongside>, mut commands: Commands| {
            commands.run_system_cached(assign_sides)
        })
        .add_observer(|_: On<Add, Live>, mut commands: Commands| {
            commands.run_system_cached(enter_play)
        })
        .add_observer(change_speed)
        .add_observer(close)
        .add_systems(OnEnter(Phase::InPlay), start_clock)
        .add_systems(OnExit(Phase::InPlay), stop_clock);
}

/// The game that the front ends draw. Add it after the game's [`Setup`]; it replaces the one before.
#[derive(Component, Default)]
#[require(DespawnOnEnter::<GameState>(GameState::Menu))]
pub struct OnStage;

/// On a game that is drawn beside the one on stage, such as an opponent's board. Add it after the game's [`Setup`].
#[derive(Component)]
#[relationship(relationship_target = Neighbours)]
pub struct Alongside(pub Entity);

#[derive(Component)]
#[relationship_target(relationship = Alongside, linked_spawn)]
pub struct Neighbours(Vec<Entity>);

/// Where a player on stage is drawn, from the left. People at this machine come first, or the one that a viewer follows.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side(pub usize);

/// A component of the game on stage. A system that takes it runs only while there is such a game.
pub type Staged<'w, 's, C> = Single<'w, 's, &'static C, With<OnStage>>;

/// The game that is being played, from its countdown to its end. Adding it enters [`GameState::Playing`].
#[derive(Component)]
#[require(OnStage, Speed)]
pub struct Live;

/// Makes the game on stage faster or slower by so many steps.
#[derive(Event, Clone)]
pub struct ChangeSpeed(pub isize);

/// Despawns the game on stage, and goes back to the menu that it was opened from.
#[derive(Event, Clone)]
pub struct CloseGame;

/// The players of a game that one person plays alone.
pub fn one_person() -> impl Bundle {
    Players::spawn_one(LocalPlayer::default())
}

/// Reads the live game, and who plays in it.
#[derive(SystemParam)]
pub struct LiveGame<'w, 's> {
    live: Query<'w, 's, (Entity, &'static Players, Has<NeverPauses>), With<Live>>,
    people: Query<'w, 's, Entity, With<LocalPlayer>>,
    games: Games<'w, 's>,
}

impl LiveGame<'_, '_> {
    pub fn get(&self) -> Option<GameRef<'_>> {
        self.games.get(self.live.single().ok()?.0)
    }

    /// How many people at this machine play in it, if there is a live game.
    pub fn people(&self) -> Option<usize> {
        Some(
            self.people
                .iter_many(self.live.single().ok()?.1.iter())
                .count(),
        )
    }

    /// Whether one person plays it alone, with no server looking on.
    pub fn is_solo(&self) -> bool {
        self.people() == Some(1)
            && self
                .live
                .single()
                .is_ok_and(|(_, players, is_online)| players.len() == 1 && !is_online)
    }

    /// The first of its players who is a person at this machine.
    pub fn person(&self) -> Option<PlayerRef<'_>> {
        (self.get()?.players.into_iter()).find(|player| self.people.contains(player.entity))
    }
}

fn take_the_stage(
    add: On<Add, OnStage>,
    mut commands: Commands,
    staged: Query<Entity, With<OnStage>>,
) {
    for earlier in staged.iter().filter(|&game| game != add.entity) {
        commands.entity(earlier).despawn();
    }
    commands.run_system_cached(assign_sides);
}

pub(super) fn assign_sides(
    mut commands: Commands,
    staged: Single<(Entity, Option<&Neighbours>, Option<&Viewer>), With<OnStage>>,
    games: Query<&Players>,
    people: Query<(), With<LocalPlayer>>,
) {
    let all = [staged.0]
        .into_iter()
        .chain(staged.1.into_iter().flat_map(Neighbours::iter));
    let mut players = Vec::from_iter(games.iter_many(all).flat_map(Players::iter));
    players.sort_by_key(|&player| !people.contains(player));
    let followed = staged.2.map_or(0, |viewer| viewer.seat);
    players[..=followed].rotate_right(1);
    for (side, player) in players.into_iter().enumerate() {
        commands.entity(player).insert(Side(side));
    }
}

/// Starts or resumes the live game: with its countdown if any is left, or else at once.
pub(super) fn enter_play(mut commands: Commands, countdowns: Query<&Countdown>) {
    let is_counting = countdowns
        .iter()
        .any(|countdown| countdown.count().is_some());
    commands.set_state_if_neq(GameState::Playing);
    commands.set_state(if is_counting {
        Phase::Countdown
    } else {
        Phase::InPlay
    });
}

fn start_clock(mut commands: Commands, game: Single<Entity, With<Live>>) {
    commands
        .entity(*game)
        .remove::<InputDisabled>()
        .insert(Running::default());
}

fn stop_clock(mut commands: Commands, game: Single<(Entity, Has<NeverPauses>), With<Live>>) {
    match *game {
        (game, true) => commands.entity(game).insert(InputDisabled),
        (game, false) => commands.entity(game).remove::<Running>(),
    };
}

fn change_speed(change: On<ChangeSpeed>, mut speed: Single<&mut Speed, With<OnStage>>) {
    speed.change(change.0);
}

fn close(
    _: On<CloseGame>,
    mut commands: Commands,
    game: Single<Entity, With<OnStage>>,
    aside: Query<Entity, (With<Viewer>, Without<OnStage>)>,
    results: Query<(), With<LastGame>>,
) {
    commands.entity(*game).despawn();
    if let Ok(viewer) = aside.single() {
        commands.entity(viewer).insert(OnStage);
        return commands.set_state(GameState::Watching);
    }
    commands.set_state_if_neq(if results.is_empty() {
        GameState::Menu
    } else {
        GameState::Over
    });
}
