//! A place that keeps named files.

use std::any::Any;

/// Why a store could not do what was asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error("there is no room left")]
    Full,
    #[error("permission is denied")]
    Denied,
    #[error("{0}")]
    Other(String),
}

/// Files are named like `records.json` or `replays/name.json`.
pub trait Store: Send + Sync {
    /// The file's bytes, if it exists, cut off just past the size limit.
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StoreError>;

    /// Replaces the file whole or not at all.
    fn write(&self, name: &str, text: &str) -> Result<(), StoreError>;

    /// Writes many files, each whole or not at all.
    fn write_all(&self, files: &[(String, &str)]) -> Result<(), StoreError> {
        files
            .iter()
            .try_for_each(|(name, text)| self.write(name, text))
    }

    /// The full names of the files in a folder such as `replays/`, in any order.
    fn list(&self, folder: &str) -> Result<Vec<String>, StoreError>;

    /// Calls `then` when these replays can be read. A browser has to load them first, and can read them only
    /// during that call. Other files can always be read.
    fn when_readable(&self, _replays: Vec<String>, then: Box<dyn FnOnce()>) {
        then();
    }

    /// Makes a second file with the same contents. A store that holds more than text overrides this.
    fn copy(&self, name: &str, to: &str) -> Result<(), StoreError> {
        let bytes = self.read(name)?.unwrap_or_default();
        self.write(to, &String::from_utf8_lossy(&bytes))
    }

    /// Removes the file, if it exists.
    fn remove(&self, name: &str) -> Result<(), StoreError>;

    /// Keeps other running copies out until the result is dropped.
    fn lock(&self) -> Result<Box<dyn Any>, StoreError>;

    /// Where a player finds the files, if they can.
    fn location(&self) -> Option<String>;

    /// A write that was accepted and failed later, with the file's name. Only a browser has such writes.
    fn take_late_failure(&self) -> Option<(String, StoreError)> {
        None
    }
}
