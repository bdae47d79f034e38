//! Moves finished and abandoned games into the history, and stores their replays.

use super::{
    GameRecord, GameStore, RECORDS_FILE, Records, RecordsRead, SaveSlot, replay_file_name,
};
use crate::{
    replay::{Replay, Summary},
    storage::{OpenedDocument, ReportedFailure},
};

/// A game that has ended in this instance of Minofall, and is waiting to be written to the history.
#[derive(Clone)]
pub(super) struct EndedGame {
    pub record: GameRecord,
    pub replay: Replay,
    /// The game's stats at the time when this running instance of Minofall last wrote or read the save file.
    pub saved_progress: Option<Summary>,
}

/// Returns the id under which to store a game. This is normally its own `id`.
///
/// Two running instances of Minofall can continue the same save, which gives two different games with one id. The games
/// are told apart by their stats. `known_progress` holds this game's stats when it was last saved or loaded, and its
/// stats now. An entry in the history or a save with the same id but other stats is the other instance's game. This
/// game's id then gets a suffix such as `-2`.
pub(super) fn unique_id(
    id: &str,
    known_progress: [Option<Summary>; 2],
    records: &Records,
    saves: &[&Replay],
) -> String {
    let is_available = |candidate: &String| {
        let progress_in_saves = saves
            .iter()
            .filter(|save| save.metadata.id.as_ref() == Some(candidate))
            .map(|save| save.metadata.result);
        let progress_in_history = records.get(candidate).map(|game| Some(game.result));
        progress_in_saves
            .chain(progress_in_history)
            .all(|progress| known_progress.contains(&progress))
    };
    // The id is cut to 70 characters, so that with its suffix it is still a valid file name.
    let numbered_ids = (2..).map(|number| format!("{id:.70}-{number}"));
    let mut candidates = std::iter::once(id.to_owned()).chain(numbered_ids);
    candidates
        .find(is_available)
        .expect("the numbers never end")
}

impl GameStore {
    /// Adds a game that has ended to the history, stores its replay, and removes its save.
    pub fn archive(&mut self, mut record: GameRecord, replay: Replay) {
        let open_save = &mut self.open_saves[SaveSlot::of(&replay) as usize];
        let mut saved_progress = None;
        if let Some(save) = open_save.take_if(|save| save.is_same_game(&replay)) {
            record.id = save.game.metadata.id.unwrap_or_default();
            saved_progress = save.saved_progress;
        }
        self.queue_for_history(EndedGame {
            record,
            replay,
            saved_progress,
        });
        self.write_ended_games();
    }

    /// Holds an ended game in memory until it has been written to the history.
    ///
    /// A game in which no piece was placed never enters the history. It is queued only if it has a
    /// save file, which has to be removed.
    pub(super) fn queue_for_history(&mut self, ended: EndedGame) {
        if ended.record.belongs_in_history() || ended.saved_progress.is_some() {
            self.unwritten_games.push(ended);
        }
    }

    pub(super) fn write_ended_games(&mut self) {
        if !self.unwritten_games.is_empty()
            && let Ok(_lock) = self.files.lock_for(RECORDS_FILE)
        {
            _ = self.write_history(&[]);
        }
    }

    /// Writes the queued games to the history, and removes their saves. The caller must hold the
    /// store's lock.
    ///
    /// `displaced_saves` are saved games that are about to be overwritten. They enter the history
    /// first, as abandoned games. An error means that they are not stored yet, so the caller must
    /// leave their save files alone.
    pub(super) fn write_history(
        &mut self,
        displaced_saves: &[&Replay],
    ) -> Result<(), ReportedFailure> {
        let (mut records, opened) = self.open_records();
        let mut are_replays_written = true;
        for &save in displaced_saves {
            if let Some(record) = GameRecord::of_unfinished(save) {
                let written = self.add_with_replay(record, save.clone(), &mut records);
                are_replays_written &= written.is_ok();
            }
        }

        let saves = SaveSlot::ALL.map(|slot| self.read_save(slot));
        let saved_games: Vec<_> = saves.iter().flat_map(|save| save.games()).collect();
        let mut ended_ids = Vec::new();
        for ended in &self.unwritten_games {
            let mut record = ended.record.clone();
            let known_progress = [ended.saved_progress, Some(record.result)];
            let id = unique_id(&record.id, known_progress, &records, &saved_games);
            // A different id means that another running instance of Minofall has continued the same save. If this
            // instance abandoned the game without playing past the save, the other instance's game includes every move.
            // This copy then needs no entry in the history.
            let is_continued_elsewhere = id != record.id;
            let is_abandoned_at_save =
                record.abandoned && ended.saved_progress == Some(record.result);
            if is_continued_elsewhere && is_abandoned_at_save {
                continue;
            }
            records.remove(&id);
            record.id.clone_from(&id);
            let written = self.add_with_replay(record, ended.replay.clone(), &mut records);
            are_replays_written &= written.is_ok();
            ended_ids.push(id);
        }

        let are_records_written = self.write_records(records, &opened).is_ok();
        // A save is normally removed only after its game's record and replay have both been written. But if the records
        // file and its fallback file are both unreadable, the record can never be written. Writing the replay is then
        // enough, because waiting would block every later save.
        let can_write_records = opened.write_to.is_some();
        if !are_replays_written || (can_write_records && !are_records_written) {
            return Err(ReportedFailure);
        }
        for save in &saves {
            self.remove_save(save, |id| ended_ids.iter().any(|ended| ended == id));
        }
        if are_records_written {
            self.unwritten_games.clear();
        }
        Ok(())
    }

    /// Adds a game to `records`, and writes its replay file. Does nothing if no piece was placed in
    /// the game, or if `records` already has the same game at a later point.
    fn add_with_replay(
        &self,
        record: GameRecord,
        mut replay: Replay,
        records: &mut Records,
    ) -> Result<(), ReportedFailure> {
        if !record.belongs_in_history() {
            return Ok(());
        }
        replay.metadata.id = records.add(record);
        match replay.metadata.id.as_deref().and_then(replay_file_name) {
            Some(name) => self.files.write(&name, &replay.to_json()),
            None => Ok(()),
        }
    }

    /// Removes a game and its replay from the history, because the game is being played again. The
    /// caller must hold the store's lock.
    pub(super) fn remove_from_history(&mut self, id: &str) {
        let (mut records, opened) = self.open_records();
        let was_in_history = records.remove(id);
        if !was_in_history {
            return;
        }
        let written = self.write_records(records, &opened);
        if written.is_ok()
            && let Some(name) = replay_file_name(id)
        {
            _ = self.files.remove(&name);
        }
    }

    /// Writes the records, and sends them to the app even if the write fails.
    pub(super) fn write_records(
        &self,
        records: Records,
        opened: &OpenedDocument<Records>,
    ) -> Result<(), ReportedFailure> {
        let recent = self.volumes.store_older_games(&records, &self.files);
        let written = self.files.write_document(opened, &recent.to_json());
        self.files.reply(RecordsRead(records));
        written
    }

    /// Reads the whole history, from `records.json`, its fallback file and the files of older
    /// games. Also returns the [`OpenedDocument`] that [`Self::write_records`] needs.
    pub(super) fn open_records(&mut self) -> (Records, OpenedDocument<Records>) {
        let mut opened = self.files.open(RECORDS_FILE, Records::parse);
        let recent = opened.value.take().unwrap_or_default();
        let mut records = self.volumes.whole_history(recent, &self.files);
        if let Some(fallback) = opened.unmerged_fallback.take() {
            records.merge_fallback(fallback);
        }
        (records, opened)
    }
}
