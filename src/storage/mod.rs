//! Reads and writes the game's files, on disk or in the browser. Each feature parses its own files.
//!
//! A [`Store`] does the raw reading and writing, and [`Files`] wraps it to report failures to the
//! player. Systems send jobs through the [`Storage`] resource to the [`StorageWorker`], so that a
//! slow disk never delays a frame. `docs/reference/storage.md` lists the files.

#[cfg(target_arch = "wasm32")]
mod browser;
mod cause;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod document;
mod edited;
mod exchange;
mod files;
mod store;
mod worker;

use bevy::prelude::*;

use crate::notices::Notices;

#[cfg(target_arch = "wasm32")]
pub use browser::BrowserStore;
pub use cause::describe_format_error;
#[cfg(not(target_arch = "wasm32"))]
pub use disk::{DiskStore, read_file, unused_path, write_file};
pub use document::{Document, OpenedDocument};
pub use edited::{Edit, Editable, EditedStore, Stored};
pub use exchange::{ExportFile, OpenFile, PickFile};
pub use files::{BrowserFull, Files, ReportedFailure};
pub use store::{Store, StoreError};
pub use worker::{Storage, StorageWorker, StoredData};

pub(crate) fn plugin(app: &mut App, store: Box<dyn Store>) {
    app.insert_resource(Storage::start(Files::new(store)))
        .add_systems(PreUpdate, receive_replies);
}

/// Takes the events and notices that the storage worker has queued, and delivers them to the app.
fn receive_replies(mut commands: Commands, storage: Res<Storage>, mut notices: ResMut<Notices>) {
    storage.files.deliver_replies(&mut commands);
    for notice in storage.files.take_notices() {
        notices.add(notice);
    }
}
