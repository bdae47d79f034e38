//! Restores a backup, by merging its games and saves into the stored games and saves.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    GameStore, RECORDS_FILE, Records, SaveSlot, replay_file_name, replays::REPLAYS_FOLDER,
};
use crate::replay::{MAX_BYTES, Replay};

impl Records {
    /// Adds the games of a backup to these records.
    ///
    /// A game from the backup gets a new id if these records already use its id for a different game. The returned map
    /// goes from each game's id in these records to its id in the backup. The caller needs the backup's id to find the
    /// game's replay there.
    fn merge_backup(&mut self, backup: Self) -> FxHashMap<String, String> {
        self.merge_trimmed_games(&backup);
        self.highest_level_beaten = self.highest_level_beaten.max(backup.highest_level_beaten);
        let mut endings: FxHashMap<_, _> = self
            .games
            .iter()
            .map(|game| (game.id.clone(), (game.result, game.abandoned)))
            .collect();
        let mut ids_in_backup = FxHashMap::default();
        for mut game in backup.games {
            let id = game.id.clone();
            let ending = (game.result, game.abandoned);
            let known_ending = endings.insert(id.clone(), ending);
            let id_here = match known_ending {
                None => {
                    self.push(game);
                    Some(id.clone())
                }
                Some(known) if known == ending => Some(id.clone()),
                Some((_, was_abandoned)) => {
                    if was_abandoned {
                        // The local history has this game as abandoned, and the backup has a different version of it.
                        // If the backup's version replaces the local entry, the stored replay will be out of date.
                        // Clearing `has_replay` makes `restore_history` overwrite it with the backup's replay.
                        game.has_replay = false;
                    }
                    self.add(game)
                }
            };
            if let Some(id_here) = id_here {
                ids_in_backup.insert(id_here, id);
            }
        }
        self.games.sort_by_key(|game| game.date);
        ids_in_backup
    }
}

impl GameStore {
    /// Adds a backup's games to the history, and stores each of its replays that is missing here.
    /// Returns whether everything was written.
    ///
    /// `file_in_backup` takes a file name, and returns the text of that file in the backup.
    pub fn restore_history<'a>(
        &mut self,
        backup: Records,
        file_in_backup: impl Fn(&str) -> Option<&'a str>,
    ) -> bool {
        let Ok(_lock) = self.files.lock_for(RECORDS_FILE) else {
            return false;
        };
        let Ok(stored_replays) = self.files.list(REPLAYS_FOLDER) else {
            return false;
        };
        let stored_replays: FxHashSet<_> = stored_replays.into_iter().collect();
        let (mut records, opened) = self.open_records();
        let ids_in_backup = records.merge_backup(backup);

        let mut missing_replays = Vec::new();
        for game in &mut records.games {
            let Some(id_in_backup) = ids_in_backup.get(&game.id) else {
                continue;
            };
            let Some(name) = replay_file_name(&game.id) else {
                continue;
            };
            if game.has_replay && stored_replays.contains(&name) {
                continue;
            }
            let text = replay_file_name(id_in_backup)
                .and_then(|name| file_in_backup(&name))
                .filter(|text| text.len() as u64 <= MAX_BYTES);
            game.has_replay = text.is_some();
            if let Some(text) = text {
                missing_replays.push((name, text));
            }
        }
        let replays_written = self.files.write_all(REPLAYS_FOLDER, &missing_replays);
        let records_written = self.write_records(records, &opened);
        replays_written.is_ok() && records_written.is_ok()
    }

    /// Replaces the current saved game with `save`, which comes from a backup. Does nothing if the same game has
    /// already been played at least as far on this device.
    pub fn restore_save(&mut self, save: &Replay) {
        let (records, _) = self.open_records();
        let in_save_file = self
            .load_save(SaveSlot::of(save), &records)
            .filter(|current| current.metadata.id == save.metadata.id);
        let in_history = save.metadata.id.as_deref().and_then(|id| records.get(id));
        let progress_here = in_save_file
            .and_then(|current| current.metadata.result)
            .or(in_history.map(|game| game.result));
        let has_ended = in_history.is_some_and(|game| !game.abandoned);
        let is_backup_further = progress_here.is_none_or(|progress| Some(progress.time) < save.end);
        if !has_ended && is_backup_further {
            self.replace_save(save.clone(), progress_here);
        }
    }
}
