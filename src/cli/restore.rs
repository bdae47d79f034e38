//! `minofall restore`: adds a backup to this machine's data.

use std::{path::PathBuf, process::ExitCode};

use super::{
    output::{fail, warn},
    replay::shown,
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
pub(super) struct Arguments {
    /// A file from Settings, Your data, of at most 256 MiB
    file: PathBuf,
}

pub(super) fn run(Arguments { file }: &Arguments) -> ExitCode {
    let bytes = read_file(file, Backup::MAX_BYTES).map_err(|error| error.to_string());
    let backup =
        match bytes.and_then(|bytes| Backup::parse(&bytes).map_err(|error| error.to_string())) {
            Ok(backup) => backup,
            Err(cause) => return fail(format_args!("{}: {cause}", shown(file))),
        };
    let (files, mut worker) = (
        Files::new(Box::new(DiskStore::usual())),
        StorageWorker::default(),
    );
    worker.add(SettingsStore::new(files.clone()));
    worker.add(GameStore::new(files.clone()));
    worker.add(TrainingStore::new(files.clone()));
    worker.add(EditedStore::<Positions>::new(files.clone()));
    worker.add(EditedStore::<Learning>::new(files.clone()));
    worker.get::<SettingsStore>().load();
    let is_restored = backup.restore(&mut worker);
    for notice in files.take_notices() {
        warn(Language::of_system().say(&notice));
    }
    ExitCode::from(u8::from(!is_restored))
}
