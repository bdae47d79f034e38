//! Pauses and resumes the live game, leaves it for the title screen, and quits the app.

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
        .add_observer(pause_on_focus_lost.run_if(not(any_with_component::<NeverPauses>)))
        .add_observer(pause_all)
        .add_observer(leave)
        .add_observer(quit)
        .add_observer(exit);
}

/// Pauses the live game, and saves it.
#[derive(Event, Clone)]
pub struct Pause;

#[derive(Event, Clone)]
pub struct Resume;

/// Pauses the live game because the player may have turned to something else. An online game is left alone, because
/// pausing would not stop its clock.
#[derive(Event, Clone)]
pub struct FocusLost;

/// Pauses the live game and stops every other offline game's clock. It is triggered when the games cannot be seen.
#[derive(Event, Clone)]
pub struct PauseAll;

/// Goes to the title screen. If a person is playing, the game is saved so that it can be continued. If a bot is
/// playing, the game is added to the history as unfinished.
#[derive(Event, Clone)]
pub struct Leave;

/// Quits the app. If some of the player's data cannot be written, the player is asked first.
#[derive(Event, Clone)]
pub struct Quit;

/// Quits the app without asking.
#[derive(Event, Clone)]
struct Exit;

fn pause(_: On<Pause>, mut commands: Commands, _live: Single<(), With<Live>>) {
    commands.set_state(GameState::Paused);
}

fn resume(_: On<Resume>, mut commands: Commands) {
    commands.run_system_cached(enter_play);
}

fn pause_on_focus_lost(_: On<FocusLost>, mut commands: Commands) {
    commands.trigger(Pause);
}

fn pause_all(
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
    commands.run_system_cached(flush_and_exit);
}

fn flush_and_exit(mut commands: Commands, storage: Res<Storage>) {
    let is_all_written = storage.queue.flush();
    if is_all_written {
        commands.trigger(Exit);
    } else {
        let text = Phrase::new("confirm-quit-text");
        commands.trigger(Confirm::new("confirm-quit", text, Exit));
    }
}

fn exit(_: On<Exit>, mut exits: MessageWriter<AppExit>) {
    exits.write(AppExit::Success);
}
