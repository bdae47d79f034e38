//! Versioned documents, on disk or in the browser. Each feature knows what its own documents mean.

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
pub use cause::cause_of;
#[cfg(not(target_arch = "wasm32"))]
pub use disk::{DiskStore, read_file, unused_path, write_file};
pub use document::{Document, Opened};
pub use edited::{Edit, Editable, EditedStore, Stored};
pub use exchange::{Export, OpenFile, PickFile};
pub use files::{BrowserFull, Files};
pub use store::{Store, StoreError};
pub use worker::{Storage, StorageWorker, StoredData};

pub(crate) fn plugin(app: &mut App, store: Box<dyn Store>) {
    app.insert_resource(Storage::start(Files::new(store)))
        .add_systems(PreUpdate, receive_replies);
}

fn receive_replies(mut commands: Commands, storage: Res<Storage>, mut notices: ResMut<Notices>) {
    storage.files.deliver_replies(&mut commands);
    for notice in storage.files.take_notices() {
        notices.add(notice);
    }
}
