//! Stores the games that are over: their lines in the records, and their replays.

use super::{GameRecord, GameStore, RECORDS_FILE, Records, RecordsRead, Slot, replay_name};
use crate::{
    replay::{Replay, Summary},
    storage::Opened,
};

/// A game of this copy's that is on its way to the history.
#[derive(Clone)]
pub(super) struct Ended {
    pub game: GameRecord,
    pub replay: Replay,
    /// How it stood when this copy last stored or read it.
    pub stored: Option<Summary>,
}

/// The id to store a game under. It is its own, unless the store has that id at a stage that this copy
/// does not know: then another copy has played on from the same save, and there are two games.
pub(super) fn free_id(
    id: &str,
    known: [Option<Summary>; 2],
    records: &Records,
    saves: &[&Replay],
) -> String {
    let is_free = |id: &String| {
        let saved = saves
            .iter()
            .filter(|save| save.metadata.id.as_ref() == Some(id));
        let listed = records.get(id).map(|game| Some(game.result));
        (saved.map(|save| save.metadata.result).chain(listed)).all(|stage| known.contains(&stage))
    };
    let forks = (2..).map(|number| format!("{id:.70}-{number}"));
    let mut ids = [id.to_owned()].into_iter().chain(forks);
    ids.find(is_free).expect("the numbers never end")
}

impl GameStore {
    /// Adds a game that is over to the records and the replays, and removes its save.
    pub fn archive(&mut self, mut game: GameRecord, replay: Replay) {
        let save = self.saves[Slot::of(&replay) as usize].take_if(|save| save.is_of(&replay));
        let stored = save.and_then(|save| {
            game.id = save.game.metadata.id.unwrap_or_default();
            save.stored
        });
        self.hold(Ended {
            game,
            replay,
            stored,
        });
        self.write_ended_games();
    }

    /// Keeps a game until it has been written. One with no piece may still have a save to remove.
    pub(super) fn hold(&mut self, ended: Ended) {
        if ended.game.is_worth_keeping() || ended.stored.is_some() {
            self.unwritten_games.push(ended);
        }
    }

    pub(super) fn write_ended_games(&mut self) {
        if !self.unwritten_games.is_empty()
            && let Some(_lock) = self.files.lock_for(RECORDS_FILE)
        {
            self.write_history(&[]);
        }
    }

    /// Lists these stored saves as abandoned, and then the games that are waiting. The lock is held.
    /// False if they are not safe yet.
    pub(super) fn write_history(&mut self, displaced: &[&Replay]) -> bool {
        let (mut records, opened) = self.open_records();
        let mut has_replays = true;
        for &save in displaced {
            if let Some(game) = GameRecord::of(save, true, &[]) {
                has_replays &= self.list(game, save.clone(), &mut records);
            }
        }
        let saves = Slot::ALL.map(|slot| self.read_save(slot));
        let saved: Vec<_> = saves.iter().flat_map(|save| save.games()).collect();
        let mut ended_ids = Vec::new();
        for Ended {
            mut game,
            replay,
            stored,
        } in self.unwritten_games.clone()
        {
            let id = free_id(&game.id, [stored, Some(game.result)], &records, &saved);
            // Given up where another copy went on from, it is only an earlier stage of that game.
            if id != game.id && game.abandoned && stored == Some(game.result) {
                continue;
            }
            records.remove(&id);
            game.id.clone_from(&id);
            has_replays &= self.list(game, replay, &mut records);
            ended_ids.push(id);
        }
        let is_listed = self.write_records(records, &opened);
        // With nowhere to list them, the replays themselves are all that can be kept.
        let is_safe = has_replays && (is_listed || opened.write_to.is_none());
        if is_safe {
            for save in &saves {
                self.remove_save(save, |id| ended_ids.iter().any(|ended| ended == id));
            }
        }
        if has_replays && is_listed {
            self.unwritten_games.clear();
        }
        is_safe
    }

    /// False if its replay could not be written.
    pub(super) fn list(
        &mut self,
        game: GameRecord,
        mut replay: Replay,
        records: &mut Records,
    ) -> bool {
        replay.metadata.id = game.is_worth_keeping().then(|| records.add(game)).flatten();
        let name = replay.metadata.id.as_deref().and_then(replay_name);
        name.is_none_or(|name| self.files.write(&name, &replay.to_json()))
    }

    /// Takes a game that is being played again out of the history. The lock is held.
    pub(super) fn unlist(&mut self, id: &str) {
        let (mut records, opened) = self.open_records();
        if records.remove(id) && self.write_records(records, &opened) {
            replay_name(id).map(|name| self.files.remove(&name));
        }
    }

    pub(super) fn write_records(&mut self, records: Records, opened: &Opened<Records>) -> bool {
        let latest = self.volumes.store_older_games(&records, &self.files);
        let is_written = self.files.write_back(opened, &latest.to_json());
        self.files.reply(RecordsRead(records));
        is_written
    }

    pub(super) fn open_records(&mut self) -> (Records, Opened<Records>) {
        let mut opened = self.files.open(RECORDS_FILE, Records::parse);
        let latest = opened.value.take().unwrap_or_default();
        let mut records = self.volumes.whole_history(latest, &self.files);
        if let Some(fallback) = opened.left_over.take() {
            records.absorb(fallback);
        }
        (records, opened)
    }
}
