//! Reads the replays of the games in the history, and deletes old replays when the player asks to
//! free some space.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{FinalBoardRead, GameLoaded, GameStore, LoadPurpose, RECORDS_FILE, Records};
use crate::{
    replay::Replay,
    storage::{Files, describe_format_error},
    text::Phrase,
};

pub(super) const REPLAYS_FOLDER: &str = "replays/";
const MAX_ID_LENGTH: usize = 80;

/// Returns whether a game id is safe to use in a file name. Ids are read from files, so an
/// unchecked id could contain a path such as `../`.
pub fn is_valid_game_id(id: &str) -> bool {
    (1..=MAX_ID_LENGTH).contains(&id.len())
        && id
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// Returns the name of a game's replay file, or `None` if the id is not safe to use in a file name.
pub fn replay_file_name(id: &str) -> Option<String> {
    is_valid_game_id(id).then(|| format!("{REPLAYS_FOLDER}{id}.json"))
}

/// Reads replays by game id, inside the callback of [`GameStore::with_replays`].
pub struct ReplayReader {
    pub files: Files,
    /// The JSON of each replay that has not been written to the store yet, by game id.
    unwritten: FxHashMap<String, String>,
}

impl ReplayReader {
    /// Returns the bytes of a game's replay, or a phrase that says why they cannot be read.
    pub fn read(&self, id: &str) -> Result<Vec<u8>, Phrase> {
        if let Some(text) = self.unwritten.get(id) {
            return Ok(text.clone().into());
        }
        let missing = || Phrase::new("cause-missing");
        let name = replay_file_name(id).ok_or_else(missing)?;
        let bytes = self
            .files
            .store
            .read(&name)
            .map_err(|error| error.cause())?;
        bytes.ok_or_else(missing)
    }

    fn parse(&self, id: &str) -> Result<Replay, Phrase> {
        let (replay, _) =
            Replay::parse(&self.read(id)?).map_err(|error| describe_format_error(&error))?;
        Ok(replay)
    }
}

impl GameStore {
    /// Calls `then` as soon as the replays with these ids can be read. A browser has to load them
    /// first, so there the call happens after this method has returned.
    pub fn with_replays(&self, ids: &[String], then: impl FnOnce(ReplayReader) + 'static) {
        let unwritten = self
            .unwritten_games
            .iter()
            .filter(|ended| ids.contains(&ended.record.id))
            .map(|ended| (ended.record.id.clone(), ended.replay.to_json()));
        let reader = ReplayReader {
            files: self.files.clone(),
            unwritten: unwritten.collect(),
        };
        let names = ids.iter().filter_map(|id| replay_file_name(id)).collect();
        self.files
            .store
            .when_readable(names, Box::new(move || then(reader)));
    }

    /// Plays a stored replay to its end, and sends the final board to the app as [`FinalBoardRead`].
    ///
    /// An unreadable replay gives no board and no notice. The player gets the notice only when they
    /// try to open the replay.
    pub fn load_final_board(&mut self, id: String) {
        let ids = [id.clone()];
        self.with_replays(&ids, move |reader| {
            let replay = reader.parse(&id).ok();
            let board = replay.map(|replay| replay.final_boards().swap_remove(0));
            reader.files.reply(FinalBoardRead(id, board));
        });
    }

    /// Reads a stored replay and sends it to the app as [`GameLoaded`], or shows a notice that says
    /// why it cannot be read.
    pub fn load_replay(&mut self, id: &str, purpose: LoadPurpose) {
        let id = id.to_owned();
        let ids = [id.clone()];
        self.with_replays(&ids, move |reader| match reader.parse(&id) {
            Ok(replay) => reader.files.reply(GameLoaded(replay, purpose)),
            Err(cause) => reader.files.notify(
                Phrase::new("notice-cannot-open")
                    .with("file", replay_file_name(&id).unwrap_or_default())
                    .with("cause", cause),
            ),
        });
    }

    /// Deletes the replays with these ids. Their games stay in the history.
    pub fn delete_replays(&mut self, ids: &[String]) {
        let Ok(_lock) = self.files.lock_for(RECORDS_FILE) else {
            return;
        };
        let ids: FxHashSet<_> = ids.iter().collect();
        let (mut records, opened) = self.open_records();
        for game in &mut records.games {
            if ids.contains(&game.id)
                && let Some(name) = replay_file_name(&game.id)
            {
                let removed = self.files.remove(&name);
                if removed.is_ok() {
                    game.has_replay = false;
                }
            }
        }
        _ = self.write_records(records, &opened);
    }
}

impl Records {
    /// Returns the ids of the replays to delete when space runs out. Replays of high-score games are kept, and the
    /// older half of the rest is returned.
    pub fn old_replays(&self) -> Vec<String> {
        let high_scores = self
            .tables()
            .into_iter()
            .flat_map(|table| self.high_scores(table));
        let high_score_ids: FxHashSet<_> = high_scores.map(|game| &game.id).collect();
        let mut ids: Vec<_> = self
            .games
            .iter()
            .filter(|game| game.has_replay && !high_score_ids.contains(&game.id))
            .map(|game| game.id.clone())
            .collect();
        ids.truncate(ids.len().div_ceil(2));
        ids
    }
}
