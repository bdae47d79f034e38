//! A store that holds its files in memory, and whose writes a test can make fail.

use std::{
    any::Any,
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex, MutexGuard},
};

use minofall::internals::{GameRecord, Replay, Store, StoreError};

/// Files in memory. Clones share the same files, so a test can start the game twice on the same data.
#[derive(Clone, Default)]
pub struct MemoryStore(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    files: BTreeMap<String, Vec<u8>>,
    /// The error with which every write fails, if any.
    fault: Option<StoreError>,
    bytes_written: usize,
    /// The name of a file whose write seemed to succeed, and the error to report for it afterwards.
    late_failure: Option<(String, StoreError)>,
    /// The replays that may be read right now. As in a browser, the game must first ask for them with `when_readable`.
    readable_replays: BTreeSet<String>,
}

impl MemoryStore {
    /// Creates a store that contains one file.
    pub fn with_file(name: &str, contents: impl Into<Vec<u8>>) -> Self {
        let store = Self::default();
        store.put(name, contents);
        store
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap()
    }

    pub fn put(&self, name: &str, contents: impl Into<Vec<u8>>) {
        self.contents().files.insert(name.into(), contents.into());
    }

    pub fn text(&self, name: &str) -> Option<String> {
        let bytes = self.contents().files.get(name)?.clone();
        Some(String::from_utf8(bytes).unwrap())
    }

    pub fn replays(&self) -> Vec<String> {
        self.list("replays/").unwrap()
    }

    /// Reports that an earlier write of `save.json` has failed after all. Only a browser reports failures late.
    pub fn fail_late_with(&self, fault: StoreError) {
        self.contents().late_failure = Some(("save.json".into(), fault));
    }

    pub fn bytes_written(&self) -> usize {
        self.contents().bytes_written
    }

    /// Makes every write fail with `fault` from now on. `None` lets writes succeed again.
    pub fn fail_writes_with(&self, fault: Option<StoreError>) {
        self.contents().fault = fault;
    }
}

impl Store for MemoryStore {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StoreError> {
        let contents = self.contents();
        if name.starts_with("replays/") && !contents.readable_replays.contains(name) {
            return Err(StoreError::Other("the replay was not asked for".into()));
        }
        Ok(contents.files.get(name).cloned())
    }

    fn when_readable(&self, replays: Vec<String>, then: Box<dyn FnOnce()>) {
        self.contents().readable_replays = replays.into_iter().collect();
        then();
        self.contents().readable_replays.clear();
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, StoreError> {
        let contents = self.contents();
        let names = contents.files.keys();
        Ok(names
            .filter(|name| name.starts_with(folder))
            .cloned()
            .collect())
    }

    fn take_late_failure(&self) -> Option<(String, StoreError)> {
        self.contents().late_failure.take()
    }

    fn write(&self, name: &str, text: &str) -> Result<(), StoreError> {
        if let Some(fault) = self.contents().fault.clone() {
            return Err(fault);
        }
        self.contents().bytes_written += text.len();
        self.put(name, text);
        Ok(())
    }

    fn remove(&self, name: &str) -> Result<(), StoreError> {
        self.contents().files.remove(name);
        Ok(())
    }

    /// Fails only if the simulated fault is `Denied`. This matches a real disk, where the lock is an empty file.
    /// Creating that file fails in a read-only folder, but works on a full disk.
    fn lock(&self) -> Result<Box<dyn Any>, StoreError> {
        match self.contents().fault {
            Some(StoreError::Denied) => Err(StoreError::Denied),
            _ => Ok(Box::new(())),
        }
    }

    fn location(&self) -> Option<String> {
        None
    }
}

/// Returns the history record and the replay of a lost Marathon game with this score.
pub fn finished_game(id: &str, score: u64) -> (GameRecord, Replay) {
    let replay = super::parse_replay(serde_json::json!({
        "version": 1, "id": id, "date": "2026-01-02T03:04:05+08:00", "players": [{}],
        "result": {"state": "lost", "score": score, "pieces": 1},
    }));
    (GameRecord::of(&replay, false, &[]).unwrap(), replay)
}
