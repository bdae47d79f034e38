//! Saves the live game as it is played, so that a crash loses only seconds and an exit loses nothing.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*, time::common_conditions::on_real_timer};

use super::{
    GameState, LiveGame, Pause, Play, PlaySet, outcome::EndGame, recording::Recording,
    versus::Match,
};
use crate::{
    notices::Notices,
    records::{GameStore, SaveSlot, SavedGames, SavesRead},
    replay::{InputCounts, Replay},
    sim::{InputLog, Players, Setup},
    storage::{Storage, StorageWorker},
    text::Phrase,
};

/// How often the live game is saved during play.
const SAVE_INTERVAL: Duration = Duration::from_secs(2);
/// How often failed writes are tried again while no game is being played.
const RETRY_INTERVAL: Duration = Duration::from_secs(30);

pub(super) fn plugin(app: &mut App) {
    let is_playing = || in_state(GameState::Playing);
    let retry = |storage: Res<Storage>| storage.run_on_worker(StorageWorker::write_pending);
    app.add_systems(
        Play,
        (end_if_full, save_periodically)
            .chain()
            .run_if(is_playing())
            .run_if(on_real_timer(SAVE_INTERVAL))
            .in_set(PlaySet::React),
    )
    .add_systems(Last, prepare_for_exit.run_if(is_playing()))
    .add_systems(
        Last,
        retry
            .run_if(not(is_playing()))
            .run_if(on_real_timer(RETRY_INTERVAL)),
    )
    .add_observer(save_on_pause.run_if(is_playing()))
    .add_observer(look_for_changes.run_if(in_state(GameState::Menu)))
    // Saved games are read from storage in the background. If the result arrives after a game has started, it is out of
    // date, so the result is accepted only in the `Menu` state.
    .add_observer(receive_saves.run_if(in_state(GameState::Menu)));
}

/// Reads the records and the saves again, in case another instance of Minofall has changed them.
#[derive(Event)]
pub struct RefreshStoredGames;

/// A system parameter that saves the live game. It saves only if the game has a `Recording` and a person has begun to
/// play it.
#[derive(SystemParam)]
struct Saver<'w, 's> {
    live: LiveGame<'w, 's>,
    recording: Single<'w, 's, &'static mut Recording>,
    storage: Res<'w, Storage>,
}

impl Saver<'_, '_> {
    /// Returns a replay of the live game without each player's earliest inputs. `skipped` says how many to leave out
    /// for each player. Returns `None` if the game has not begun, or if only bots play it.
    fn record_after(&self, skipped: InputCounts) -> Option<Replay> {
        let game = self.live.get()?;
        if !self.recording.has_begun(game.clock) || !self.live.has_people() {
            return None;
        }
        let metadata = self.recording.metadata.clone();
        Some(Replay::record_after(skipped, &game, metadata))
    }

    /// Saves the game. Only the inputs since the last save go to the storage worker, so that a frame never has to copy
    /// a whole long game.
    fn save(&mut self) {
        let already_saved = self.recording.saved_inputs;
        let Some(continuation) = self.record_after(already_saved) else {
            return;
        };
        for (count, log) in self
            .recording
            .saved_inputs
            .iter_mut()
            .zip(&continuation.logs)
        {
            *count += log.len();
        }
        self.storage
            .run(move |store: &mut GameStore| store.save_new_inputs(already_saved, continuation));
    }
}

fn save_periodically(mut saver: Saver) {
    saver.save();
}

/// Saves the paused game, and makes it the game that "Continue" resumes.
fn save_on_pause(_: On<Pause>, mut saver: Saver, mut saves: ResMut<SavedGames>) {
    saver.save();
    if let Some(game) = saver.record_after([0; 2]) {
        let slot = SaveSlot::of(&game);
        saves[slot] = Some(game);
    }
}

/// Writes the save again as the player leaves a game, in case another instance of Minofall replaced or removed the save
/// while the game was paused.
pub(super) fn reclaim_save(
    live: LiveGame,
    recordings: Query<(), With<Recording>>,
    matches: Query<&Match>,
    saves: Res<SavedGames>,
    storage: Res<Storage>,
) {
    let is_undecided = |current: &Match| current.lineup.people() > 0 && current.winner().is_none();
    let slot = if matches.iter().any(is_undecided) {
        SaveSlot::Match
    } else if !recordings.is_empty() && live.has_people() {
        SaveSlot::Solo
    } else {
        return;
    };
    if let Some(game) = saves[slot].clone() {
        storage.run(move |store: &mut GameStore| store.reclaim_save(&game));
    }
}

/// Prepares a save that is written only if the app exits or is hidden. This system runs in every frame, because Cmd+Q
/// and closing a browser tab both end the app without running another frame in which it could save.
fn prepare_for_exit(saver: Saver) {
    let already_saved = saver.recording.saved_inputs;
    if let Some(continuation) = saver.record_after(already_saved) {
        saver.storage.set_exit_job(move |store: &mut GameStore| {
            store.save_new_inputs(already_saved, continuation);
        });
    }
}

/// Ends the live game before its replay outgrows the largest file that Minofall will read.
fn end_if_full(
    mut commands: Commands,
    game: Single<(&Setup, &Players), With<Recording>>,
    logs: Query<&InputLog>,
    mut notices: ResMut<Notices>,
) {
    let (setup, players) = *game;
    let inputs = logs.iter_many(players.iter()).flat_map(|log| log.iter());
    if Replay::is_nearly_full(setup, inputs) {
        notices.add(Phrase::new("notice-game-full"));
        commands.trigger(EndGame::Finished);
    }
}

fn look_for_changes(_: On<RefreshStoredGames>, storage: Res<Storage>) {
    read_stored_games(storage);
}

pub(super) fn read_stored_games(storage: Res<Storage>) {
    storage.run(GameStore::refresh);
}

fn receive_saves(mut read: On<SavesRead>, mut saves: ResMut<SavedGames>) {
    *saves = std::mem::take(&mut read.0);
}
