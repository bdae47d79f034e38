//! Adds the games and the saves of a backup to those that are here.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{GameStore, RECORDS_FILE, Records, Slot, replay_name, replays::REPLAYS_FOLDER};
use crate::replay::{MAX_BYTES, Replay};

impl Records {
    /// Takes in the games of a backup. Returns the id that each has in the backup, by its id here.
    fn merge(&mut self, backup: Self) -> FxHashMap<String, String> {
        self.merge_trimmed_games(&backup);
        self.ladder = self.ladder.max(backup.ladder);
        let mut stages: FxHashMap<_, _> = self
            .games
            .iter()
            .map(|game| (game.id.clone(), (game.result, game.abandoned)))
            .collect();
        let mut ids_in_backup = FxHashMap::default();
        for mut game in backup.games {
            let id = game.id.clone();
            let stage = (game.result, game.abandoned);
            let id_here = match stages.insert(id.clone(), stage) {
                None => {
                    self.push(game);
                    Some(id.clone())
                }
                Some(known) if known == stage => Some(id.clone()),
                Some((_, was_abandoned)) => {
                    if was_abandoned {
                        // The replay that is stored under this id shows the earlier stage.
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
    /// Adds the games of a backup, and each of its replays that is missing here. `file_in_backup` gives a file's
    /// text by its name. Returns false if the store refused any.
    pub fn restore_history<'a>(
        &mut self,
        backup: Records,
        file_in_backup: impl Fn(&str) -> Option<&'a str>,
    ) -> bool {
        let Some(_lock) = self.files.lock_for(RECORDS_FILE) else {
            return false;
        };
        let Some(stored) = self.files.list(REPLAYS_FOLDER) else {
            return false;
        };
        let stored = FxHashSet::from_iter(stored);
        let (mut records, opened) = self.open_records();
        let ids_in_backup = records.merge(backup);
        let mut replays = Vec::new();
        for game in &mut records.games {
            let Some((id_in_backup, name)) = ids_in_backup.get(&game.id).zip(replay_name(&game.id))
            else {
                continue;
            };
            if game.has_replay && stored.contains(&name) {
                continue;
            }
            let text = replay_name(id_in_backup)
                .and_then(|name| file_in_backup(&name))
                .filter(|text| text.len() as u64 <= MAX_BYTES);
            game.has_replay = text.is_some();
            replays.extend(text.map(|text| (name, text)));
        }
        let has_replays = self.files.write_all(REPLAYS_FOLDER, &replays);
        self.write_records(records, &opened) && has_replays
    }

    /// Takes a save from elsewhere, unless that game has come as far or further here.
    pub fn restore_save(&mut self, save: &Replay) {
        let (records, _) = self.open_records();
        let here = self.load_save(Slot::of(save), &records);
        let here = here.filter(|here| here.metadata.id == save.metadata.id);
        let listed = save.metadata.id.as_deref().and_then(|id| records.get(id));
        let stage = here
            .and_then(|here| here.metadata.result)
            .or(listed.map(|game| game.result));
        let has_ended = listed.is_some_and(|game| !game.abandoned);
        if !has_ended && stage.is_none_or(|stage| Some(stage.time) < save.end) {
            self.replace_save(save.clone(), stage);
        }
    }
}
