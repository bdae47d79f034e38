//! Stepping away from a game: pausing it, leaving it for the title, and quitting.

use bevy::prelude::*;

use super::{
    GameState, Live, LiveGame,
    autosave::{read_stored_games, reclaim_save},
    confirm::Confirm,
    outcome::EndGame,
    stage::enter_play,
    state::KeyTarget,
    tryout::Tryout,
};
use crate::{
    players::{NeverPauses, Running},
    storage::Storage,
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(pause.run_if(in_state(GameState::Playing)))
        .add_observer(resume.run_if(in_state(GameState::Paused)))
        .add_observer(look_away.run_if(not(any_with_component::<NeverPauses>)))
        .add_observer(stand_still)
        .add_observer(leave)
        .add_observer(quit)
        .add_observer(exit);
}

/// Pauses the live game, and saves it.
#[derive(Event, Clone)]
pub struct Pause;

#[derive(Event, Clone)]
pub struct Resume;

/// Pauses the live game if that would stop its clock, for when the player may have turned to something else.
#[derive(Event, Clone)]
pub struct FocusLost;

/// Pauses the live game and stops every other clock, for when the games cannot be seen.
#[derive(Event, Clone)]
pub struct PauseAll;

/// Goes to the title. A game that a person plays is saved, to be continued; a bot's is recorded as it stands.
#[derive(Event, Clone)]
pub struct Leave;

/// Ends the app, after asking if some of the player's data cannot be written.
#[derive(Event, Clone)]
pub struct Quit;

#[derive(Event, Clone)]
struct Exit;

fn pause(_: On<Pause>, mut commands: Commands, _live: Single<(), With<Live>>) {
    commands.set_state(GameState::Paused);
}

fn resume(_: On<Resume>, mut commands: Commands) {
    commands.run_system_cached(enter_play);
}

fn look_away(_: On<FocusLost>, mut commands: Commands) {
    commands.trigger(Pause);
}

fn stand_still(
    _: On<PauseAll>,
    mut commands: Commands,
    games: Query<(Entity, Has<Tryout>), (With<Running>, Without<NeverPauses>)>,
) {
    commands.trigger(FocusLost);
    for (game, is_tryout) in &games {
        commands.entity(game).remove::<Running>();
        if is_tryout {
            commands.set_state_if_neq(KeyTarget::Menu);
        }
    }
}

fn leave(_: On<Leave>, mut commands: Commands, live: LiveGame) {
    commands.trigger(Pause);
    if live.people() == Some(0) {
        commands.trigger(EndGame::Abandoned);
    }
    commands.run_system_cached(reclaim_save);
    commands.set_state(GameState::Menu);
    commands.run_system_cached(read_stored_games);
}

fn quit(_: On<Quit>, mut commands: Commands) {
    commands.trigger(Pause);
    commands.run_system_cached(|mut commands: Commands, storage: Res<Storage>| {
        match storage.queue.flush() {
            true => commands.trigger(Exit),
            false => commands.trigger(Confirm::new(
                "confirm-quit",
                Phrase::new("confirm-quit-text"),
                Exit,
            )),
        }
    });
}

fn exit(_: On<Exit>, mut exits: MessageWriter<AppExit>) {
    exits.write(AppExit::Success);
}
