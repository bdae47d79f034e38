//! Stores the player's games: the history with its high scores and replays, and the saves of
//! unfinished games.
//!
//! Systems read the [`Records`] and [`SavedGames`] resources. [`GameStore`] does the file work on
//! the storage worker, and answers with the events in this file. Several instances of Minofall, such
//! as two browser tabs, may share the same files, so every change starts by reading them again.

mod archive;
mod journal;
mod progress;
mod replays;
mod restore;
mod save;
mod save_file;
mod store;
mod tables;
mod totals;
mod volumes;

pub use progress::WeekSummary;
pub use replays::{ReplayReader, is_valid_game_id, replay_file_name};
pub use save_file::{SaveSlot, SavedGames};
pub use store::{GameStore, RECORDS_FILE};
pub use tables::{GameRecord, HighScoreTable, Records, split_times};

use bevy::prelude::*;

use crate::{replay::Replay, rules::Field, storage::Storage};

pub(crate) fn plugin(app: &mut App) {
    let storage = app.world().resource::<Storage>();
    let mut store = GameStore::new(storage.files.clone());
    let (records, saves) = store.load();
    storage.run_on_worker(|worker| worker.add(store));
    app.insert_resource(records)
        .insert_resource(saves)
        .add_observer(update_records);
}

/// Delivers the stored records to the app, including games that other running instances of Minofall
/// have added.
#[derive(Event)]
struct RecordsRead(Records);

/// Delivers the saved games to the app, after the storage worker has read them.
#[derive(Event)]
pub struct SavesRead(pub SavedGames);

/// Delivers a save or a replay that the app asked for, together with the reason for loading it.
#[derive(Event)]
pub struct GameLoaded(pub Replay, pub LoadPurpose);

/// What the app will do with a stored game once it has been loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoadPurpose {
    /// The player continues the saved game.
    Continue,
    /// The player watches the game in the replay viewer.
    Watch,
    /// The player races the replay, which plays as a ghost beside the live game.
    Race,
    /// The coach analyses this game along with several others, to give the player an overview of their play.
    Overview,
}

/// Delivers a stored game's id and the first player's field at the end of that game. The field is
/// `None` if the replay could not be read.
#[derive(Event)]
pub struct FinalBoardRead(pub String, pub Option<Field>);

fn update_records(mut read: On<RecordsRead>, mut records: ResMut<Records>) {
    *records = std::mem::take(&mut read.0);
}
