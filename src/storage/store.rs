//! The interface that hides whether files are on disk, in a browser or in a test's memory.

use std::any::Any;

/// The reason that a [`Store`] could not read, write or remove a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error("there is no room left")]
    Full,
    #[error("permission is denied")]
    Denied,
    #[error("{0}")]
    Other(String),
}

/// A place that stores text files by name, such as `records.json` or `replays/name.json`.
pub trait Store: Send + Sync {
    /// Returns the file's bytes, or `None` if it does not exist. Reading may stop just past the
    /// size limit for files.
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StoreError>;

    /// Replaces the file atomically: after a failure, the old contents are still intact.
    fn write(&self, name: &str, text: &str) -> Result<(), StoreError>;

    /// Writes many files, each given as its name and its text. Each file is replaced atomically.
    fn write_all(&self, files: &[(String, &str)]) -> Result<(), StoreError> {
        files
            .iter()
            .try_for_each(|(name, text)| self.write(name, text))
    }

    /// Returns the full names of the files in a folder such as `replays/`, in any order.
    fn list(&self, folder: &str) -> Result<Vec<String>, StoreError>;

    /// Calls `then` as soon as the named replay files can be read.
    ///
    /// A browser has to load replays first, and they are readable only while `then` runs. All
    /// other files can be read at any time.
    fn when_readable(&self, _replays: Vec<String>, then: Box<dyn FnOnce()>) {
        then();
    }

    /// Copies a file. The default treats the contents as text, so a store whose files can hold
    /// arbitrary bytes overrides it.
    fn copy(&self, name: &str, to: &str) -> Result<(), StoreError> {
        let bytes = self.read(name)?.unwrap_or_default();
        self.write(to, &String::from_utf8_lossy(&bytes))
    }

    /// Removes the file, if it exists.
    fn remove(&self, name: &str) -> Result<(), StoreError>;

    /// Locks the store against other running instances of the game, until the returned guard is
    /// dropped.
    fn lock(&self) -> Result<Box<dyn Any>, StoreError>;

    /// Returns the path of the data folder, or `None` if the files are not in a folder on disk.
    fn location(&self) -> Option<String>;

    /// Returns the file name and the error of a write that was accepted at first but failed later.
    /// That only happens in a browser, where writes finish in the background.
    fn take_late_failure(&self) -> Option<(String, StoreError)> {
        None
    }
}
