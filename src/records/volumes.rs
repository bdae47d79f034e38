//! Stores the older games of the history in separate files, called volumes, so that `records.json`
//! stays small and is quick to write at the end of each game.
//!
//! A volume is written once and never changed, so it only has to be read once. If one of its games
//! changes, the new entry goes to a later file, and the latest entry for each game is used.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{GameRecord, Records};
use crate::{
    replay::{new_seed, parse_json},
    storage::{Files, ReportedFailure, describe_format_error},
    text::Phrase,
};

const VERSION: u64 = 1;
const FOLDER: &str = "history/";
/// The largest number of games in one history file, including `records.json`. A full file is about 170 KB.
const GAMES_PER_FILE: usize = 500;
/// When `records.json` is full, its older games move to an archive file, called a volume. This many recent games stay
/// in `records.json`.
const RECENT_GAMES: usize = 50;

#[derive(Serialize, Deserialize)]
struct VolumeFile {
    version: u64,
    games: Vec<GameRecord>,
}

/// A cache of the volumes, which are the files that hold the older games of the history.
#[derive(Default)]
pub(super) struct HistoryVolumes {
    /// The names of the files that have been read, in the order in which they were written.
    names: Vec<String>,
    /// The games from all the history files that have been read, sorted by date. If a game is in several files, only
    /// its latest entry is kept.
    games: Vec<GameRecord>,
}

impl HistoryVolumes {
    /// Returns the whole history of games. The older games come from archive files, called volumes. They are followed
    /// by the recent games in `records`, which holds the contents of `records.json`.
    pub fn whole_history(&mut self, mut records: Records, files: &Files) -> Records {
        self.read_new_volumes(files);
        let recent_games = std::mem::take(&mut records.games);
        let removed_ids = std::mem::take(&mut records.removed);
        let recent_ids = recent_games.iter().map(|game| &game.id);
        let outdated_ids: FxHashSet<_> = recent_ids.chain(&removed_ids).collect();
        for game in &self.games {
            if !outdated_ids.contains(&game.id) {
                records.push(game.clone());
            }
        }
        records.games.extend(recent_games);
        records
    }

    /// Archives older games by writing them to new files, called volumes. Games that are already in a volume are
    /// skipped. Returns the remaining records, which the caller must write to `records.json`.
    pub fn store_older_games(&self, records: &Records, files: &Files) -> Records {
        let mut unmatched_volume_games: FxHashMap<_, _> =
            self.games.iter().map(|game| (&game.id, game)).collect();
        let mut unstored = Vec::new();
        // Older games are archived in files called volumes, and `records.json` holds the recent games. Reading the
        // history puts the volumes' games first. To keep the order, a game can stay in `records.json` only if it comes
        // after every archived game.
        let mut staying_count = 0;
        for game in &records.games {
            let entry_in_volume = unmatched_volume_games.remove(&game.id);
            if entry_in_volume == Some(game) {
                staying_count = 0;
            } else {
                unstored.push(game.clone());
                staying_count += 1;
            }
        }
        if staying_count > GAMES_PER_FILE {
            staying_count = RECENT_GAMES;
        }

        let moved_count = self.write_volumes(&unstored[..unstored.len() - staying_count], files);
        let mut removed_ids: Vec<_> = unmatched_volume_games.into_keys().cloned().collect();
        removed_ids.sort();
        records.with_games(unstored.split_off(moved_count), removed_ids)
    }

    /// Writes `games` to new volumes (files of older history), creating as many as are needed. Stops at the first
    /// failure, and returns the number of games that were written.
    fn write_volumes(&self, games: &[GameRecord], files: &Files) -> usize {
        let mut written_count = 0;
        let numbers = self.highest_volume_number() + 1..;
        for (volume, number) in games.chunks(GAMES_PER_FILE).zip(numbers) {
            let written = write_volume(number, volume, files);
            if written.is_err() {
                break;
            }
            written_count += volume.len();
        }
        written_count
    }

    fn highest_volume_number(&self) -> u64 {
        let number_in = |name: &String| {
            let (digits, _) = name.strip_prefix(FOLDER)?.split_once('-')?;
            digits.parse::<u32>().ok()
        };
        let numbers = self.names.iter().filter_map(number_in);
        numbers.max().map_or(0, u64::from)
    }

    /// Reads any volumes (files of older games) that have appeared since the last call. If the list of volumes has
    /// changed in any other way, they are all read again.
    fn read_new_volumes(&mut self, files: &Files) {
        let Ok(names) = files.list(FOLDER) else {
            return;
        };
        if names == self.names {
            return;
        }
        if !names.starts_with(&self.names) {
            *self = Self::default();
        }
        for name in &names[self.names.len()..] {
            match read_volume(name, files) {
                Ok(games) => self.games.extend(games),
                Err(cause) => {
                    let notice = Phrase::new("notice-damaged-volume").with("file", name.as_str());
                    files.notify_once(notice.with("cause", cause));
                }
            }
        }
        self.names = names;
        self.remove_outdated_entries();
    }

    /// Leaves only the last entry for each game id, and sorts the games by date.
    fn remove_outdated_entries(&mut self) {
        let mut seen_ids = FxHashSet::default();
        let mut latest_entries = Vec::new();
        for game in self.games.drain(..).rev() {
            let is_latest = seen_ids.insert(game.id.clone());
            if is_latest {
                latest_entries.push(game);
            }
        }
        latest_entries.reverse();
        latest_entries.sort_by_key(|game| game.date);
        self.games = latest_entries;
    }
}

fn read_volume(name: &str, files: &Files) -> Result<Vec<GameRecord>, Phrase> {
    let bytes = files.store.read(name).map_err(|error| error.cause())?;
    let bytes = bytes.ok_or(Phrase::new("cause-missing"))?;
    let (volume, _): (VolumeFile, _) =
        parse_json(&bytes, VERSION).map_err(|error| describe_format_error(&error))?;
    Ok(volume.games)
}

fn write_volume(number: u64, games: &[GameRecord], files: &Files) -> Result<(), ReportedFailure> {
    // Browser tabs cannot lock the store, so two tabs may write a file with the same `number`. Six random hex digits in
    // the name stop one file from replacing the other. `new_seed` gives 53 random bits, and the shift keeps 24 of them.
    let random_suffix = new_seed() >> 29;
    let name = format!("{FOLDER}{number:06}-{random_suffix:06x}.json");
    let volume = VolumeFile {
        version: VERSION,
        games: games.to_vec(),
    };
    let text = serde_json::to_string(&volume).expect("records are plain data");
    files.write(&name, &(text + "\n"))
}
