//! Defines [`GameStore`], which owns the files of both the history and the saves. One type owns
//! both because a game moves from its save file to the history when it ends.

use super::{
    GameRecord, Records, SaveSlot, SavedGames, archive::EndedGame, save::OpenSave,
    volumes::HistoryVolumes,
};
use crate::storage::{Document, Files, StoredData};

pub const RECORDS_FILE: Document = Document {
    name: "records.json",
    fallback: "records.new.json",
};
pub(super) const SAVE_FILE: Document = Document {
    name: "save.json",
    fallback: "save.new.json",
};
pub(super) const MATCH_FILE: Document = Document {
    name: "match.json",
    fallback: "match.new.json",
};

/// Reads and writes the history, the replays and the saves. It runs on the storage worker.
pub struct GameStore {
    pub files: Files,
    pub(super) volumes: HistoryVolumes,
    /// The ended games that could not be written to the history yet, for example on a full disk.
    pub(super) unwritten_games: Vec<EndedGame>,
    /// The game that this instance of Minofall last saved or continued, for each [`SaveSlot`].
    pub(super) open_saves: [Option<OpenSave>; 2],
}

impl GameStore {
    pub fn new(files: Files) -> Self {
        Self {
            files,
            volumes: HistoryVolumes::default(),
            unwritten_games: Vec::new(),
            open_saves: [None, None],
        }
    }

    /// Reads the records and the saves, and adds the changes that could not be written yet.
    pub fn load(&mut self) -> (Records, SavedGames) {
        let (mut records, _) = self.open_records();
        let saves = self.load_saves(&records);
        for record in self.unwritten_records() {
            records.add(record.clone());
        }
        (records, saves)
    }

    /// Returns the games that belong in the history but have not been written to it yet.
    fn unwritten_records(&self) -> impl Iterator<Item = &GameRecord> {
        let records = self.unwritten_games.iter().map(|ended| &ended.record);
        records.filter(|record| record.belongs_in_history())
    }
}

impl StoredData for GameStore {
    fn write_pending(&mut self) {
        self.write_ended_games();
        for slot in SaveSlot::ALL {
            self.write_save(slot);
        }
    }

    fn has_unwritten(&self) -> bool {
        self.unwritten_records().next().is_some()
            || self
                .open_saves
                .iter()
                .flatten()
                .any(OpenSave::has_unwritten)
    }

    fn close(&mut self) {
        self.merge_save_segments();
    }
}
