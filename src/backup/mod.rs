//! Saves and restores backups of all of a player's data, and frees space when the browser's storage is full.

mod file;
mod make_room;

use std::sync::Arc;

use bevy::prelude::*;

use crate::{settings::Settings, storage::Storage};

pub use file::Backup;
pub use make_room::{OfferToMakeRoom, OutOfRoom};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(make_room::plugin)
        .add_observer(save)
        .add_observer(restore);
}

/// Makes a backup, and offers it to the player as a file to save.
#[derive(Event, Clone)]
pub struct SaveBackup;

/// Restores a backup, both in the running game and in the stored files.
#[derive(Event, Clone)]
pub struct RestoreBackup(pub Arc<Backup>);

fn save(_: On<SaveBackup>, storage: Res<Storage>) {
    let name = format!("minofall-backup-{}", chrono::Local::now().format("%Y%m%d"));
    storage.run_on_worker(move |worker| file::back_up(worker, name));
}

fn restore(
    restore: On<RestoreBackup>,
    mut commands: Commands,
    mut settings: ResMut<Settings>,
    storage: Res<Storage>,
) {
    let backup = restore.0.clone();
    if let Some(restored) = backup.settings_over(&settings) {
        *settings = restored;
    }
    commands.trigger(backup.merge_drills());
    if let Some(positions) = backup.merge_positions() {
        commands.trigger(positions);
    }
    if let Some(learning) = backup.merge_learning() {
        commands.trigger(learning);
    }
    storage.run_on_worker(move |worker| {
        // The player learns of success or failure through a notice, so the result is not needed.
        backup.restore(worker);
    });
}
