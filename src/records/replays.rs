//! Reads the replays of the games in the history, and deletes old ones when the player asks for room.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{FinalBoardRead, GameLoaded, GameStore, Purpose, RECORDS_FILE, Records};
use crate::{
    replay::Replay,
    storage::{Files, cause_of},
    text::Phrase,
};

pub(super) const REPLAYS_FOLDER: &str = "replays/";

/// Whether an id from a file is safe as the name of a replay.
pub fn is_plain_id(id: &str) -> bool {
    (1..=80).contains(&id.len())
        && id
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

pub fn replay_name(id: &str) -> Option<String> {
    is_plain_id(id).then(|| format!("{REPLAYS_FOLDER}{id}.json"))
}

/// Reads the replays that [`GameStore::with_replays`] was asked for.
pub struct ReplayReader {
    pub files: Files,
    /// The text of each replay that still waits to be written, by its id.
    unwritten: FxHashMap<String, String>,
}

impl ReplayReader {
    pub fn read(&self, id: &str) -> Result<Vec<u8>, Phrase> {
        if let Some(text) = self.unwritten.get(id) {
            return Ok(text.clone().into());
        }
        let missing = || Phrase::new("cause-missing");
        let name = replay_name(id).ok_or_else(missing)?;
        let bytes = self
            .files
            .store
            .read(&name)
            .map_err(|error| error.cause())?;
        bytes.ok_or_else(missing)
    }

    fn parse(&self, id: &str) -> Result<Replay, Phrase> {
        let (replay, _) = Replay::parse(&self.read(id)?).map_err(|error| cause_of(&error))?;
        Ok(replay)
    }
}

impl GameStore {
    /// Calls `then` when the replays with these ids can be read. In a browser that is after this returns.
    pub fn with_replays(&self, ids: &[String], then: impl FnOnce(ReplayReader) + 'static) {
        let unwritten = self
            .unwritten_games
            .iter()
            .filter(|ended| ids.contains(&ended.game.id))
            .map(|ended| (ended.game.id.clone(), ended.replay.to_json()));
        let reader = ReplayReader {
            files: self.files.clone(),
            unwritten: unwritten.collect(),
        };
        let names = ids.iter().filter_map(|id| replay_name(id)).collect();
        self.files
            .store
            .when_readable(names, Box::new(move || then(reader)));
    }

    /// A replay that cannot be read has no board, and is complained of when it is opened.
    pub fn load_final_board(&mut self, id: String) {
        let ids = [id.clone()];
        self.with_replays(&ids, move |reader| {
            let replay = reader.parse(&id).ok();
            let board = replay.map(|replay| replay.final_boards().swap_remove(0));
            reader.files.reply(FinalBoardRead(id, board));
        });
    }

    pub fn load_replay(&mut self, id: &str, purpose: Purpose) {
        let id = id.to_owned();
        let ids = [id.clone()];
        self.with_replays(&ids, move |reader| match reader.parse(&id) {
            Ok(replay) => reader.files.reply(GameLoaded(replay, purpose)),
            Err(cause) => reader.files.notify(
                Phrase::new("notice-cannot-open")
                    .with("file", replay_name(&id).unwrap_or_default())
                    .with("cause", cause),
            ),
        });
    }

    /// Deletes the replays with these ids. Their games stay in the history.
    pub fn delete_replays(&mut self, ids: &[String]) {
        let Some(_lock) = self.files.lock_for(RECORDS_FILE) else {
            return;
        };
        let ids = FxHashSet::from_iter(ids);
        let (mut records, opened) = self.open_records();
        for game in &mut records.games {
            if ids.contains(&game.id)
                && let Some(name) = replay_name(&game.id)
                && self.files.remove(&name)
            {
                game.has_replay = false;
            }
        }
        self.write_records(records, &opened);
    }
}

impl Records {
    /// The ids of the older half of the replays, leaving out those of the games in a table.
    pub fn old_replays(&self) -> Vec<String> {
        let in_a_table = self.tables().into_iter().flat_map(|table| self.best(table));
        let in_a_table = FxHashSet::from_iter(in_a_table.map(|game| &game.id));
        let mut ids: Vec<_> = self
            .games
            .iter()
            .filter(|game| game.has_replay && !in_a_table.contains(&game.id))
            .map(|game| game.id.clone())
            .collect();
        ids.truncate(ids.len().div_ceil(2));
        ids
    }
}
