//! Reads and writes named files, and reports each failure to the player as a notice.

use std::{
    any::Any,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use bevy::prelude::*;

use super::{Document, OpenedDocument, Store, StoreError, describe_format_error};
use crate::{
    replay::{FormatError, MAX_BYTES},
    text::Phrase,
};

/// Announces that the browser refused a write because the site has used up its storage space.
#[derive(Event)]
pub struct BrowserFull;

/// The error of a file operation that failed. The cause has already been reported to the player in
/// a notice, so the caller only has to decide whether to try again later.
#[derive(Clone, Copy, Debug)]
pub struct ReportedFailure;

/// A handle to the [`Store`] that reports failures to the player.
///
/// All clones share one outbox. The storage worker puts notices and events into it, and the app
/// takes them out at the start of each frame.
#[derive(Clone)]
pub struct Files {
    pub store: Arc<dyn Store>,
    outbox: Arc<Mutex<Outbox>>,
}

/// The notices and events that are waiting for the app's next frame.
#[derive(Default)]
struct Outbox {
    notices: Vec<Phrase>,
    /// Closures that each trigger one event in the app.
    replies: Vec<Box<dyn FnOnce(&mut Commands) + Send>>,
    /// The notices that [`Files::notify_once`] has already sent. Without this list, a full disk
    /// would be reported again at every autosave.
    already_reported: Vec<Phrase>,
}

impl Files {
    pub fn new(store: Box<dyn Store>) -> Self {
        Self {
            store: store.into(),
            outbox: default(),
        }
    }

    fn outbox(&self) -> MutexGuard<'_, Outbox> {
        self.outbox.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Queues an event, which the app triggers at the start of its next frame.
    pub fn reply<E: for<'a> Event<Trigger<'a>: Default>>(&self, event: E) {
        self.outbox()
            .replies
            .push(Box::new(|commands| commands.trigger(event)));
    }

    /// Triggers the events that [`Self::reply`] has queued.
    pub(super) fn deliver_replies(&self, commands: &mut Commands) {
        for trigger in self.outbox().replies.drain(..) {
            trigger(commands);
        }
    }

    /// Queues a notice for the player.
    pub fn notify(&self, notice: Phrase) {
        self.outbox().notices.push(notice);
    }

    /// Queues a notice for the player, unless this method has queued the same notice before.
    pub fn notify_once(&self, notice: Phrase) {
        let mut outbox = self.outbox();
        if !outbox.already_reported.contains(&notice) {
            outbox.already_reported.push(notice.clone());
            outbox.notices.push(notice);
        }
    }

    /// Removes and returns the queued notices. In a browser, a write can fail after it was accepted, so a notice is
    /// first queued for each such failure since the last call.
    pub fn take_notices(&self) -> Vec<Phrase> {
        while let Some((name, error)) = self.store.take_late_failure() {
            if error == StoreError::Full {
                self.reply(BrowserFull);
            }
            self.report_write_failure(&name, error.cause());
        }
        std::mem::take(&mut self.outbox().notices)
    }

    /// Locks the whole store against other running instances of the game, until the returned guard is dropped.
    /// `document` is used only to name a file in the error notice if locking fails.
    ///
    /// An instance always takes this lock and rereads a file before changing it, so two instances never undo each
    /// other's changes.
    pub fn lock_for(&self, document: Document) -> Result<Box<dyn Any>, ReportedFailure> {
        self.store
            .lock()
            .map_err(|error| self.report_write_failure(document.name, error.cause()))
    }

    /// Reads and parses a document, and tells the player if it is unreadable.
    pub fn open<T>(
        &self,
        document: Document,
        parse: impl Fn(&[u8]) -> Result<T, FormatError>,
    ) -> OpenedDocument<T> {
        let mut opened = document.open(&*self.store, parse);
        for problem in opened.problems.drain(..) {
            self.notify_once(problem);
        }
        opened
    }

    /// Writes new text to a document that [`Self::open`] has read.
    ///
    /// Writing the main file also removes the fallback file, so `text` must already include
    /// whatever the fallback file held.
    pub fn write_document<T>(
        &self,
        opened: &OpenedDocument<T>,
        text: &str,
    ) -> Result<(), ReportedFailure> {
        let name = opened.write_to.ok_or(ReportedFailure)?;
        self.write(name, text)?;
        if let Some(fallback) = opened.fallback_to_remove {
            _ = self.remove(fallback);
        }
        Ok(())
    }

    pub fn write(&self, name: &str, text: &str) -> Result<(), ReportedFailure> {
        // A file over the size limit could never be read again, so it must not replace the old file.
        if text.len() as u64 > MAX_BYTES {
            let cause = describe_format_error(&FormatError::TooLarge { limit: MAX_BYTES });
            return Err(self.report_write_failure(name, cause));
        }
        self.store
            .write(name, text)
            .map_err(|error| self.report_write_failure(name, error.cause()))
    }

    /// Writes many files into a folder, each given as its full name and its text. The caller must
    /// check that no file is over the size limit.
    pub fn write_all(&self, folder: &str, files: &[(String, &str)]) -> Result<(), ReportedFailure> {
        self.store
            .write_all(files)
            .map_err(|error| self.report_write_failure(folder, error.cause()))
    }

    /// Returns the sorted names of the JSON files in a folder.
    pub fn list(&self, folder: &str) -> Result<Vec<String>, ReportedFailure> {
        match self.store.list(folder) {
            Ok(mut names) => {
                names.retain(|name| name.ends_with(".json"));
                names.sort();
                Ok(names)
            }
            Err(error) => {
                let notice = Phrase::new("notice-cannot-open").with("file", folder);
                self.notify_once(notice.with("cause", error.cause()));
                Err(ReportedFailure)
            }
        }
    }

    pub fn copy(&self, from: &str, to: &str) -> Result<(), ReportedFailure> {
        self.store
            .copy(from, to)
            .map_err(|error| self.report_write_failure(to, error.cause()))
    }

    pub fn remove(&self, name: &str) -> Result<(), ReportedFailure> {
        self.store
            .remove(name)
            .map_err(|error| self.report_write_failure(name, error.cause()))
    }

    /// Tells the player that a file could not be changed. For a file inside a folder the notice
    /// names only the folder, so that many failed replays produce a single notice.
    fn report_write_failure(&self, name: &str, cause: Phrase) -> ReportedFailure {
        let file_or_folder = name.split_inclusive('/').next().unwrap_or(name);
        self.notify_once(
            Phrase::new("notice-cannot-write")
                .with("file", file_or_folder)
                .with("cause", cause),
        );
        ReportedFailure
    }
}
