//! Keeps the live game saved, so that a crash costs seconds and an exit nothing.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*, time::common_conditions::on_real_timer};

use super::{
    GameState, LiveGame, Pause, Play, PlaySet, outcome::EndGame, recording::Recording,
    versus::Match,
};
use crate::{
    notices::Notices,
    records::{GameStore, SavedGames, SavesRead, Slot},
    replay::{InputCounts, Replay},
    sim::{InputLog, Players, Setup},
    storage::{Storage, StorageWorker},
    text::Phrase,
};

const INTERVAL: Duration = Duration::from_secs(2);
/// How often writes that failed are tried again, between games.
const RETRY_INTERVAL: Duration = Duration::from_secs(30);

pub(super) fn plugin(app: &mut App) {
    let is_playing = || in_state(GameState::Playing);
    let retry = |storage: Res<Storage>| storage.run_on_worker(StorageWorker::catch_up);
    app.add_systems(
        Play,
        (end_if_full, store)
            .chain()
            .run_if(is_playing())
            .run_if(on_real_timer(INTERVAL))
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
    // Once a game has started, the saves that were asked for are out of date.
    .add_observer(take_saves.run_if(in_state(GameState::Menu)));
}

/// Brings the title up to date with what other copies have stored.
#[derive(Event)]
pub struct LookForChanges;

/// Saves the live game, if it is recorded and a person has begun to play it.
#[derive(SystemParam)]
struct Saver<'w, 's> {
    live: LiveGame<'w, 's>,
    recording: Single<'w, 's, &'static mut Recording>,
    storage: Res<'w, Storage>,
}

impl Saver<'_, '_> {
    /// The game without the first so many inputs of each seat.
    fn record_after(&self, skipped: InputCounts) -> Option<Replay> {
        let game = self
            .live
            .get()
            .filter(|game| self.recording.has_begun(game.clock) && self.live.people() > Some(0))?;
        Some(Replay::record_after(
            skipped,
            &game,
            self.recording.metadata.clone(),
        ))
    }

    /// Hands over only the inputs since the last save, which is all that a frame has to copy.
    fn store(&mut self) {
        let kept = self.recording.saved_inputs;
        if let Some(rest) = self.record_after(kept) {
            for (count, log) in self.recording.saved_inputs.iter_mut().zip(&rest.logs) {
                *count += log.len();
            }
            self.storage
                .run(move |store: &mut GameStore| store.save_more(kept, rest));
        }
    }
}

fn store(mut saver: Saver) {
    saver.store();
}

/// Also makes the game the one that Continue goes on with.
fn save_on_pause(_: On<Pause>, mut saver: Saver, mut saves: ResMut<SavedGames>) {
    saver.store();
    if let Some(game) = saver.record_after([0; 2]) {
        let slot = Slot::of(&game);
        saves[slot] = Some(game);
    }
}

/// Saves the game that is being left again, if another copy has used its save while it stood paused.
pub(super) fn reclaim_save(
    live: LiveGame,
    recordings: Query<(), With<Recording>>,
    matches: Query<&Match>,
    saves: Res<SavedGames>,
    storage: Res<Storage>,
) {
    let is_open = |current: &Match| current.lineup.people() > 0 && current.winner().is_none();
    let slot = if matches.iter().any(is_open) {
        Slot::Match
    } else if !recordings.is_empty() && live.people() > Some(0) {
        Slot::Solo
    } else {
        return;
    };
    if let Some(game) = saves[slot].clone() {
        storage.run(move |store: &mut GameStore| store.reclaim_save(&game));
    }
}

/// Any frame may be the last: neither Cmd+Q nor a closing tab runs another.
fn prepare_for_exit(saver: Saver) {
    let kept = saver.recording.saved_inputs;
    if let Some(rest) = saver.record_after(kept) {
        saver
            .storage
            .run_if_last(move |store: &mut GameStore| store.save_more(kept, rest));
    }
}

/// Ends a game while its replay can still be read.
fn end_if_full(
    mut commands: Commands,
    game: Single<(&Setup, &Players), With<Recording>>,
    logs: Query<&InputLog>,
    mut notices: ResMut<Notices>,
) {
    let (setup, players) = *game;
    if Replay::is_nearly_full(
        setup,
        logs.iter_many(players.iter()).flat_map(|log| log.iter()),
    ) {
        notices.add(Phrase::new("notice-game-full"));
        commands.trigger(EndGame::Finished);
    }
}

fn look_for_changes(_: On<LookForChanges>, storage: Res<Storage>) {
    read_stored_games(storage);
}

pub(super) fn read_stored_games(storage: Res<Storage>) {
    storage.run(GameStore::refresh);
}

fn take_saves(mut read: On<SavesRead>, mut saves: ResMut<SavedGames>) {
    *saves = std::mem::take(&mut read.0);
}
