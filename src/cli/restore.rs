//! `minofall restore`: adds the contents of a backup file to this machine's data.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use super::{
    output::{fail, warn},
    replay::printable_path,
};
use crate::{
    backup::Backup,
    coach::{Positions, TrainingStore},
    learn::Learning,
    records::GameStore,
    settings::SettingsStore,
    storage::{DiskStore, EditedStore, Files, StorageWorker, read_file},
    text::Language,
};

#[derive(clap::Args)]
pub(super) struct RestoreArgs {
    /// A backup file of at most 256 MiB. The game makes these under "Your data" in its settings.
    file: PathBuf,
}

pub(super) fn run(arguments: &RestoreArgs) -> ExitCode {
    let backup = match read_backup(&arguments.file) {
        Ok(backup) => backup,
        Err(cause) => return fail(format_args!("{}: {cause}", printable_path(&arguments.file))),
    };
    let files = Files::new(Box::new(DiskStore::in_default_folders()));
    let mut worker = StorageWorker::default();
    worker.add(SettingsStore::new(files.clone()));
    worker.add(GameStore::new(files.clone()));
    worker.add(TrainingStore::new(files.clone()));
    worker.add(EditedStore::<Positions>::new(files.clone()));
    worker.add(EditedStore::<Learning>::new(files.clone()));
    // The backup's settings are applied on top of the current settings, so those must be loaded first.
    worker.get::<SettingsStore>().load();
    let is_restored = backup.restore(&mut worker);
    for notice in files.take_notices() {
        warn(Language::of_system().translate(&notice));
    }
    if is_restored {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

fn read_backup(path: &Path) -> Result<Backup, String> {
    let bytes = read_file(path, Backup::MAX_BYTES).map_err(|error| error.to_string())?;
    Backup::parse(&bytes).map_err(|error| error.to_string())
}
