//! A store in memory, which can be told to fail.

use std::{
    any::Any,
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex, MutexGuard},
};

use minofall::internals::{GameRecord, Replay, Store, StoreError};

/// Its clones share their files, as two starts of the game do.
#[derive(Clone, Default)]
pub struct MemoryStore(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    files: BTreeMap<String, Vec<u8>>,
    fault: Option<StoreError>,
    bytes_written: usize,
    late_failure: Option<(String, StoreError)>,
    /// As in a browser, the game can read only the replays that it has asked for.
    readable_replays: BTreeSet<String>,
}

impl MemoryStore {
    pub fn holding(name: &str, contents: impl Into<Vec<u8>>) -> Self {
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

    /// Reports that a write which was accepted has failed, as only a browser does.
    pub fn fail_late_with(&self, fault: StoreError) {
        self.contents().late_failure = Some(("save.json".into(), fault));
    }

    pub fn bytes_written(&self) -> usize {
        self.contents().bytes_written
    }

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
        self.contents().fault.clone().map_or(Ok(()), Err)?;
        self.contents().bytes_written += text.len();
        self.put(name, text);
        Ok(())
    }

    fn remove(&self, name: &str) -> Result<(), StoreError> {
        self.contents().files.remove(name);
        Ok(())
    }

    /// A lock is a file too, so a read-only folder refuses it and a full disk does not.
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

/// A lost marathon with this score, as the records and its file would have it.
pub fn finished_game(id: &str, score: u64) -> (GameRecord, Replay) {
    let replay = super::parse(serde_json::json!({
        "version": 1, "id": id, "date": "2026-01-02T03:04:05+08:00", "players": [{}],
        "result": {"state": "lost", "score": score, "pieces": 1},
    }));
    (GameRecord::of(&replay, false, &[]).unwrap(), replay)
}
