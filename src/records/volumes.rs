//! Keeps the older games of the history in files of their own, so that the end of a game writes little.
//!
//! A volume is written once and never changed, so each is read only once. If one of its games changes, the new
//! line goes to a later file, and the latest line counts.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{GameRecord, Records};
use crate::{
    replay::{new_seed, parse_json},
    storage::{Files, cause_of},
    text::Phrase,
};

const VERSION: u64 = 1;
const FOLDER: &str = "history/";
/// The most games in one volume, and in `records.json`. That many take about 170 KB.
const GAMES_A_FILE: usize = 500;
/// How many of the latest games stay in `records.json` when it is full and the others move to a volume.
const GAMES_THAT_STAY: usize = 50;

#[derive(Serialize, Deserialize)]
struct VolumeFile {
    version: u64,
    games: Vec<GameRecord>,
}

/// The volumes that have been read so far.
#[derive(Default)]
pub(super) struct Volumes {
    /// The names of the files, in the order in which they were written.
    names: Vec<String>,
    /// The latest line of each game, sorted by date.
    games: Vec<GameRecord>,
}

impl Volumes {
    /// Puts the games of the volumes before those of `records.json`.
    pub fn whole_history(&mut self, mut records: Records, files: &Files) -> Records {
        self.read_new_volumes(files);
        let latest = std::mem::take(&mut records.games);
        let removed = std::mem::take(&mut records.removed);
        let replaced = FxHashSet::from_iter(latest.iter().map(|game| &game.id).chain(&removed));
        for game in &self.games {
            if !replaced.contains(&game.id) {
                records.push(game.clone());
            }
        }
        records.games.extend(latest);
        records
    }

    /// Writes the older games that no volume has yet to new volumes. Returns what `records.json` has to hold.
    pub fn store_older_games(&self, records: &Records, files: &Files) -> Records {
        let mut unseen = FxHashMap::from_iter(self.games.iter().map(|game| (&game.id, game)));
        let mut unstored = Vec::new();
        // Only the games after the last one that a volume has can stay in `records.json`, and keep their place.
        let mut staying = 0;
        for game in &records.games {
            if unseen.remove(&game.id) == Some(game) {
                staying = 0;
            } else {
                unstored.push(game.clone());
                staying += 1;
            }
        }
        if staying > GAMES_A_FILE {
            staying = GAMES_THAT_STAY;
        }

        let mut moved = 0;
        let volumes = unstored[..unstored.len() - staying].chunks(GAMES_A_FILE);
        for (games, number) in volumes.zip(self.last_number() + 1..) {
            if !write_volume(number, games, files) {
                break;
            }
            moved += games.len();
        }
        let mut removed = Vec::from_iter(unseen.into_keys().cloned());
        removed.sort();
        records.listing_only(unstored.split_off(moved), removed)
    }

    fn last_number(&self) -> u64 {
        let number = |name: &String| {
            let (digits, _) = name.strip_prefix(FOLDER)?.split_once('-')?;
            digits.parse::<u32>().ok()
        };
        self.names
            .iter()
            .filter_map(number)
            .max()
            .map_or(0, u64::from)
    }

    fn read_new_volumes(&mut self, files: &Files) {
        let Some(names) = files.list(FOLDER) else {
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

        let mut seen = FxHashSet::default();
        let mut latest_lines = Vec::new();
        while let Some(game) = self.games.pop() {
            if seen.insert(game.id.clone()) {
                latest_lines.push(game);
            }
        }
        latest_lines.reverse();
        latest_lines.sort_by_key(|game| game.date);
        self.games = latest_lines;
    }
}

fn read_volume(name: &str, files: &Files) -> Result<Vec<GameRecord>, Phrase> {
    let bytes = files.store.read(name).map_err(|error| error.cause())?;
    let bytes = bytes.ok_or(Phrase::new("cause-missing"))?;
    let (volume, _): (VolumeFile, _) =
        parse_json(&bytes, VERSION).map_err(|error| cause_of(&error))?;
    Ok(volume.games)
}

fn write_volume(number: u64, games: &[GameRecord], files: &Files) -> bool {
    // Two tabs have no lock, and may take the same number. The random part keeps both of their volumes.
    let name = format!("{FOLDER}{number:06}-{:06x}.json", new_seed() >> 29);
    let volume = VolumeFile {
        version: VERSION,
        games: games.to_vec(),
    };
    let text = serde_json::to_string(&volume).expect("records are plain data");
    files.write(&name, &(text + "\n"))
}
