//! Reads and writes named files, and turns each fault into a notice.

use std::{
    any::Any,
    sync::{Arc, Mutex},
};

use bevy::prelude::*;

use super::{Document, Opened, Store, StoreError, cause_of};
use crate::{
    replay::{FormatError, MAX_BYTES},
    text::Phrase,
};

/// A browser has refused a write because the site has used up its room.
#[derive(Event)]
pub struct BrowserFull;

/// A handle on the store. Its clones share what they have to tell the app.
#[derive(Clone)]
pub struct Files {
    pub store: Arc<dyn Store>,
    outbox: Arc<Mutex<Outbox>>,
}

#[derive(Default)]
struct Outbox {
    notices: Vec<Phrase>,
    replies: Vec<Box<dyn FnOnce(&mut Commands) + Send>>,
    /// A lasting fault is told once, not at every save.
    told: Vec<Phrase>,
}

impl Files {
    pub fn new(store: Box<dyn Store>) -> Self {
        Self {
            store: store.into(),
            outbox: default(),
        }
    }

    fn outbox(&self) -> std::sync::MutexGuard<'_, Outbox> {
        self.outbox
            .lock()
            .unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    /// Triggers an event in the app, at the start of its next frame.
    pub fn reply<E: for<'a> Event<Trigger<'a>: Default>>(&self, event: E) {
        self.outbox()
            .replies
            .push(Box::new(|commands| commands.trigger(event)));
    }

    pub(super) fn deliver_replies(&self, commands: &mut Commands) {
        self.outbox()
            .replies
            .drain(..)
            .for_each(|reply| reply(commands));
    }

    pub fn notify(&self, notice: Phrase) {
        self.outbox().notices.push(notice);
    }

    /// Gives notice of a fault, unless that has been done before.
    pub fn notify_once(&self, fault: Phrase) {
        let mut outbox = self.outbox();
        if !outbox.told.contains(&fault) {
            outbox.told.push(fault.clone());
            outbox.notices.push(fault);
        }
    }

    pub fn take_notices(&self) -> Vec<Phrase> {
        while let Some((name, error)) = self.store.take_late_failure() {
            if error == StoreError::Full {
                self.reply(BrowserFull);
            }
            self.check(&name, Err::<(), _>(error));
        }
        std::mem::take(&mut self.outbox().notices)
    }

    /// Keeps other copies out. Every change reads afresh under the lock, so two copies never undo each other.
    pub fn lock_for(&self, document: Document) -> Option<Box<dyn Any>> {
        self.check(document.name, self.store.lock())
    }

    pub fn open<T>(
        &self,
        document: Document,
        parse: impl Fn(&[u8]) -> Result<T, FormatError>,
    ) -> Opened<T> {
        let mut opened = document.open(&*self.store, parse);
        opened
            .problems
            .drain(..)
            .for_each(|problem| self.notify_once(problem));
        opened
    }

    /// Writes a document. The text must have taken in whatever its fallback file held.
    pub fn write_back<T>(&self, opened: &Opened<T>, text: &str) -> bool {
        let is_written = opened.write_to.is_some_and(|name| self.write(name, text));
        if let Some(fallback) = opened.retires.filter(|_| is_written) {
            self.remove(fallback);
        }
        is_written
    }

    pub fn write(&self, name: &str, text: &str) -> bool {
        // Such a file could never be read again, so the old one is worth more.
        if text.len() as u64 > MAX_BYTES {
            self.tell_unwritten(name, cause_of(&FormatError::TooLarge { limit: MAX_BYTES }));
            return false;
        }
        self.check(name, self.store.write(name, text)).is_some()
    }

    /// Writes many files into a folder. The caller has checked that none is over the size limit.
    pub fn write_all(&self, folder: &str, files: &[(String, &str)]) -> bool {
        self.check(folder, self.store.write_all(files)).is_some()
    }

    /// The sorted names of the JSON files in a folder. If it cannot be read, the player is told.
    pub fn list(&self, folder: &str) -> Option<Vec<String>> {
        match self.store.list(folder) {
            Ok(mut names) => {
                names.retain(|name| name.ends_with(".json"));
                names.sort();
                Some(names)
            }
            Err(error) => {
                let notice = Phrase::new("notice-cannot-open").with("file", folder);
                self.notify_once(notice.with("cause", error.cause()));
                None
            }
        }
    }

    pub fn remove(&self, name: &str) -> bool {
        self.check(name, self.store.remove(name)).is_some()
    }

    /// Tells the player if a change to the named file has failed.
    pub fn check<T>(&self, name: &str, outcome: Result<T, StoreError>) -> Option<T> {
        (outcome.map_err(|error| self.tell_unwritten(name, error.cause()))).ok()
    }

    fn tell_unwritten(&self, name: &str, cause: Phrase) {
        let file_or_folder = name.split_inclusive('/').next().unwrap_or(name);
        self.notify_once(
            Phrase::new("notice-cannot-write")
                .with("file", file_or_folder)
                .with("cause", cause),
        );
    }
}
