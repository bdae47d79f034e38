//! The player's games: the history with its tables and replays, and the saves of unfinished ones.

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

pub use progress::Week;
pub use replays::{ReplayReader, is_plain_id, replay_name};
pub use save_file::{SavedGames, Slot};
pub use store::{GameStore, RECORDS_FILE};
pub use tables::{GameRecord, Records, Table, splits};

use bevy::prelude::*;

use crate::{replay::Replay, rules::Field, storage::Storage};

pub(crate) fn plugin(app: &mut App) {
    let storage = app.world().resource::<Storage>();
    let mut store = GameStore::new(storage.files.clone());
    let (records, saves) = store.load();
    storage.run_on_worker(|worker| worker.add(store));
    app.insert_resource(records)
        .insert_resource(saves)
        .add_observer(take_records);
}

/// The records as they are stored, with whatever other copies have added.
#[derive(Event)]
struct RecordsRead(Records);

/// The saved games as they are stored.
#[derive(Event)]
pub struct SavesRead(pub SavedGames);

/// A stored game that was asked for has been read.
#[derive(Event)]
pub struct GameLoaded(pub Replay, pub Purpose);

/// What a stored game was read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Continue,
    Watch,
    /// To play beside, as a ghost.
    Race,
    /// To be summed up with others.
    Overview,
}

/// The first seat's field at the end of the stored game with this id.
#[derive(Event)]
pub struct FinalBoardRead(pub String, pub Option<Field>);

fn take_records(mut read: On<RecordsRead>, mut records: ResMut<Records>) {
    *records = std::mem::take(&mut read.0);
}
