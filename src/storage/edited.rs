//! Manages small stored files, such as the player's training drills. The app holds each file's contents as a resource,
//! and changes them by triggering an [`Edit`]. Each edit is applied both to the resource and to the file.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Document, Files, OpenedDocument, Storage, StoredData};
use crate::replay::FormatError;

/// A value that is stored as one file and changed through [`Edit`] events.
pub trait Editable: Default + Send + Sync + 'static {
    const FILE: Document;

    /// Parses the contents of the file.
    fn read(bytes: &[u8]) -> Result<Self, FormatError>;

    /// Returns the text to write to the file.
    fn text(&self) -> String;

    /// Merges `other`, another version of the same stored file, into this value. `other` comes from a backup or from a
    /// fallback file. A fallback file receives the changes while the main file is unreadable.
    fn merge_from(&mut self, other: &Self);
}

/// Holds a document's value in memory, for systems to read. Trigger an [`Edit`] to change it.
#[derive(Resource, Deref)]
pub struct Stored<T: Editable>(T);

impl<T: Editable> Stored<T> {
    /// Loads the document into a resource, and starts observing its [`Edit`] events.
    pub fn plugin(app: &mut App) {
        let storage = app.world().resource::<Storage>();
        let store = EditedStore::<T>::new(storage.files.clone());
        let (value, _) = store.open();
        storage.run_on_worker(|worker| worker.add(store));
        app.insert_resource(Self(value))
            .add_observer(apply_edit::<T>);
    }
}

/// An event that changes a stored document.
///
/// The change is a function rather than a new value, so it can be applied to whatever the file
/// holds when it is written. Another running instance of the game may have changed the file by then.
#[derive(Event)]
pub struct Edit<T: Editable>(Arc<dyn Fn(&mut T) + Send + Sync>);

impl<T: Editable> Edit<T> {
    pub fn new(change: impl Fn(&mut T) + Send + Sync + 'static) -> Self {
        Self(Arc::new(change))
    }

    fn apply_to(&self, value: &mut T) {
        (self.0)(value);
    }
}

impl<T: Editable> Clone for Edit<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// Applies an edit to the resource at once, and asks the storage worker to apply it to the file.
fn apply_edit<T: Editable>(
    edit: On<Edit<T>>,
    mut stored: ResMut<Stored<T>>,
    storage: Res<Storage>,
) {
    edit.apply_to(&mut stored.0);
    let edit = edit.clone();
    storage.run(|store: &mut EditedStore<T>| store.change(edit));
}

/// Writes the edits of one document to its file. It runs on the storage worker.
pub struct EditedStore<T: Editable> {
    files: Files,
    unwritten_edits: Vec<Edit<T>>,
}

impl<T: Editable> EditedStore<T> {
    pub const fn new(files: Files) -> Self {
        Self {
            files,
            unwritten_edits: Vec::new(),
        }
    }

    /// Reads the document's file, merges in its fallback file, and applies any edits that have not been written yet.
    /// Returns the resulting value, and an [`OpenedDocument`] that says which file the value should be written to.
    pub fn open(&self) -> (T, OpenedDocument<T>) {
        let mut opened = self.files.open(T::FILE, T::read);
        let mut value = opened.value.take().unwrap_or_default();
        let fallback = opened.unmerged_fallback.take().unwrap_or_default();
        value.merge_from(&fallback);
        for edit in &self.unwritten_edits {
            edit.apply_to(&mut value);
        }
        (value, opened)
    }

    /// Applies an edit to the file. If the write fails, the edit waits in memory for a retry.
    pub fn change(&mut self, edit: Edit<T>) {
        self.unwritten_edits.push(edit);
        self.write_pending();
    }
}

impl<T: Editable> StoredData for EditedStore<T> {
    fn write_pending(&mut self) {
        if !self.has_unwritten() {
            return;
        }
        let Ok(_lock) = self.files.lock_for(T::FILE) else {
            return;
        };
        let (value, opened) = self.open();
        let written = self.files.write_document(&opened, &value.text());
        if written.is_ok() {
            self.unwritten_edits.clear();
        }
    }

    fn has_unwritten(&self) -> bool {
        !self.unwritten_edits.is_empty()
    }
}
