//! The files of the records and the saves. They are kept together, since a game moves from one to the other.

use super::{
    GameRecord, Records, SavedGames, Slot, archive::Ended, save::OpenSave, volumes::Volumes,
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

pub struct GameStore {
    pub files: Files,
    pub(super) volumes: Volumes,
    /// The games that wait for the store to become writable again.
    pub(super) unwritten_games: Vec<Ended>,
    /// For each [`Slot`], the game that this copy saved or continued last.
    pub(super) saves: [Option<OpenSave>; 2],
}

impl GameStore {
    pub fn new(files: Files) -> Self {
        Self {
            files,
            volumes: Volumes::default(),
            unwritten_games: Vec::new(),
            saves: [None, None],
        }
    }

    /// Reads the records and the saves, with what the store has refused so far.
    pub fn load(&mut self) -> (Records, SavedGames) {
        let (mut records, _) = self.open_records();
        let saves = self.load_saves(&records);
        for game in self.games_to_list() {
            records.add(game.clone());
        }
        (records, saves)
    }

    fn games_to_list(&self) -> impl Iterator<Item = &GameRecord> {
        let games = self.unwritten_games.iter().map(|ended| &ended.game);
        games.filter(|game| game.is_worth_keeping())
    }
}

impl StoredData for GameStore {
    fn catch_up(&mut self) {
        self.write_ended_games();
        for slot in Slot::ALL {
            self.write_save(slot);
        }
    }

    fn has_unwritten(&self) -> bool {
        self.games_to_list().next().is_some()
            || self.saves.iter().flatten().any(OpenSave::is_unwritten)
    }

    fn close(&mut self) {
        self.make_save_whole();
    }
}
