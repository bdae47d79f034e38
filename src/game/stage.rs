//! Tracks which game is on screen and which game is being played.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{GameState, Viewer, countdown::Countdown, outcome::LastGame, state::Phase};
use crate::{
    players::{InputDisabled, LocalPlayer, NeverPauses, Running, Speed},
    sim::{GameRef, Games, PlayerRef, Players},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(replace_game_on_screen)
        .add_observer(|_: On<Insert, Alongside>, mut commands: Commands| {
            commands.run_system_cached(assign_sides);
        })
        .add_observer(|_: On<Add, Live>, mut commands: Commands| {
            commands.run_system_cached(enter_play);
        })
        .add_observer(change_speed)
        .add_observer(close)
        .add_systems(OnEnter(Phase::InPlay), start_clock)
        .add_systems(OnExit(Phase::InPlay), stop_clock);
}

/// Marks the game that the front ends draw. Add it after the game's [`Setup`](crate::sim::Setup). Adding it despawns
/// the game that was on screen before.
#[derive(Component, Default)]
#[require(DespawnOnEnter::<GameState>(GameState::Menu))]
pub struct OnScreen;

/// Marks a game, such as an opponent's board, that is drawn beside the game on screen. It holds that game's entity. Add
/// it after the game's [`Setup`](crate::sim::Setup).
#[derive(Component)]
#[relationship(relationship_target = Neighbours)]
pub struct Alongside(pub Entity);

/// The games that are drawn [`Alongside`] this game.
#[derive(Component)]
#[relationship_target(relationship = Alongside, linked_spawn)]
pub struct Neighbours(Vec<Entity>);

/// A player's position on screen, counted from the left. People at this machine come first. In the viewer, the player
/// being followed comes first.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side(pub usize);

/// A system parameter that reads the component `C` of the game on screen. Bevy skips a system that has this parameter
/// while no game is on screen.
pub type ShownGame<'w, 's, C> = Single<'w, 's, &'static C, With<OnScreen>>;

/// Marks the game that is being played, from its countdown to its end. Adding it enters [`GameState::Playing`].
#[derive(Component)]
#[require(OnScreen, Speed)]
pub struct Live;

/// Speeds up the game on screen by this many steps of [`Speed`], or slows it down if the number is negative.
#[derive(Event, Clone)]
pub struct ChangeSpeed(pub isize);

/// Despawns the game on screen, and returns to the viewer, result or menu from which it was opened.
#[derive(Event, Clone)]
pub struct CloseGame;

/// Returns the bundle that gives a game a single player, who is a person at this machine.
pub fn one_person() -> impl Bundle {
    Players::spawn_one(LocalPlayer::default())
}

/// A system parameter that reads the live game and its players.
#[derive(SystemParam)]
pub struct LiveGame<'w, 's> {
    live: Query<'w, 's, (Entity, &'static Players, Has<NeverPauses>), With<Live>>,
    people: Query<'w, 's, Entity, With<LocalPlayer>>,
    games: Games<'w, 's>,
}

impl LiveGame<'_, '_> {
    pub fn get(&self) -> Option<GameRef<'_>> {
        let (game, ..) = self.live.single().ok()?;
        self.games.get(game)
    }

    /// Returns how many people at this machine play in the live game, or `None` if there is no live game.
    pub fn people(&self) -> Option<usize> {
        let (_, players, _) = self.live.single().ok()?;
        Some(self.people.iter_many(players.iter()).count())
    }

    /// Returns whether there is a live game in which a person at this machine plays.
    pub(super) fn has_people(&self) -> bool {
        self.people().is_some_and(|count| count > 0)
    }

    /// Returns whether the live game is an offline game that one person plays alone.
    pub fn is_solo(&self) -> bool {
        self.people() == Some(1)
            && self
                .live
                .single()
                .is_ok_and(|(_, players, is_online)| players.len() == 1 && !is_online)
    }

    /// Returns the live game's first player who is a person at this machine.
    pub fn person(&self) -> Option<PlayerRef<'_>> {
        let mut players = self.get()?.players.into_iter();
        players.find(|player| self.people.contains(player.entity))
    }
}

fn replace_game_on_screen(
    add: On<Add, OnScreen>,
    mut commands: Commands,
    on_screen: Query<Entity, With<OnScreen>>,
) {
    for earlier in on_screen.iter().filter(|&game| game != add.entity) {
        commands.entity(earlier).despawn();
    }
    commands.run_system_cached(assign_sides);
}

/// Gives each player on screen their [`Side`].
pub(super) fn assign_sides(
    mut commands: Commands,
    on_screen: Single<(Entity, Option<&Neighbours>, Option<&Viewer>), With<OnScreen>>,
    games: Query<&Players>,
    people: Query<(), With<LocalPlayer>>,
) {
    let (main_game, neighbours, viewer) = *on_screen;
    let neighbours = neighbours.into_iter().flat_map(Neighbours::iter);
    let shown_games = std::iter::once(main_game).chain(neighbours);
    let mut players: Vec<_> = games
        .iter_many(shown_games)
        .flat_map(Players::iter)
        .collect();
    // Order the players from left to right, with the people at this machine first. In the replay viewer, the player
    // being followed is then moved to the front.
    players.sort_by_key(|&player| !people.contains(player));
    let followed = viewer.map_or(0, |viewer| viewer.seat);
    players[..=followed].rotate_right(1);
    for (side, player) in players.into_iter().enumerate() {
        commands.entity(player).insert(Side(side));
    }
}

/// Starts or resumes the live game. If its countdown has not finished, the rest of the countdown runs first.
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
    let (game, never_pauses) = *game;
    if never_pauses {
        commands.entity(game).insert(InputDisabled);
    } else {
        commands.entity(game).remove::<Running>();
    }
}

fn change_speed(change: On<ChangeSpeed>, mut speed: Single<&mut Speed, With<OnScreen>>) {
    speed.change(change.0);
}

fn close(
    _: On<CloseGame>,
    mut commands: Commands,
    game: Single<Entity, With<OnScreen>>,
    hidden_viewer: Query<Entity, (With<Viewer>, Without<OnScreen>)>,
    results: Query<(), With<LastGame>>,
) {
    commands.entity(*game).despawn();
    if let Ok(viewer) = hidden_viewer.single() {
        commands.entity(viewer).insert(OnScreen);
        commands.set_state(GameState::Watching);
        return;
    }
    commands.set_state_if_neq(if results.is_empty() {
        GameState::Menu
    } else {
        GameState::Over
    });
}
