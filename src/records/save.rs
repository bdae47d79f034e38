//! Saves the game in progress, and continues a saved game.
//!
//! There is one save file for a solo game and one for a match, and every running instance of
//! Minofall shares them. Before overwriting a save, an instance therefore checks whether the file
//! holds some other game, and moves that game to the history.

use super::{
    GameLoaded, GameRecord, GameStore, LoadPurpose, Records, RecordsRead, SaveSlot, SavesRead,
    archive::{EndedGame, unique_id},
    journal::{self, Segment},
    store::SAVE_FILE,
};
use crate::{
    replay::{InputCounts, Replay, Summary},
    storage::ReportedFailure,
    text::Phrase,
};

/// The in-memory copy of a game that this instance of Minofall has saved or continued.
pub(super) struct OpenSave {
    pub game: Replay,
    /// The id that the running app uses for this game. The id in `game` is written to files, and can differ. It gets a
    /// suffix such as `-2` if another running instance of Minofall has continued the same save.
    live_id: Option<String>,
    /// The game's stats at the time when this running instance of Minofall last wrote or read the save file.
    pub saved_progress: Option<Summary>,
    /// The index of the earliest input that is not in the save file yet, or `None` if the file is up to date. It is an
    /// index into the first player's input log.
    unwritten_from: Option<usize>,
    last_write: Option<LastWrite>,
}

/// Remembers the text that this running instance of Minofall last wrote to a save file. If the file still holds the
/// same text, no other instance has saved a game since. The file can then safely be overwritten.
enum LastWrite {
    /// The text of a save that holds the whole game.
    Whole(String),
    /// The newest of the numbered files, such as `save.2.json`, over which a long game's save is spread. The next
    /// autosave has to check and rewrite only this file.
    Segment(Segment),
}

impl OpenSave {
    fn new(game: Replay, saved_progress: Option<Summary>) -> Self {
        Self {
            live_id: game.metadata.id.clone(),
            game,
            saved_progress,
            unwritten_from: Some(0),
            last_write: None,
        }
    }

    pub fn is_same_game(&self, game: &Replay) -> bool {
        self.live_id == game.metadata.id
    }

    pub const fn has_unwritten(&self) -> bool {
        self.unwritten_from.is_some()
    }

    /// Replaces everything after the first `unchanged` inputs of each player with `continuation`.
    fn extend(&mut self, unchanged: InputCounts, mut continuation: Replay) {
        continuation.metadata.id.clone_from(&self.game.metadata.id);
        let has_changed = self.game.join(unchanged, continuation);
        if has_changed {
            let first_new = unchanged[0];
            let first_unwritten = self.unwritten_from.unwrap_or(first_new);
            self.unwritten_from = Some(first_unwritten.min(first_new));
        }
    }

    /// Returns the id under which this game should be saved. `stored_games` are the games that the save files hold now.
    fn id_to_store_under(&self, stored_games: &[&Replay], records: &Records) -> String {
        let metadata = &self.game.metadata;
        let id = metadata.id.clone().unwrap_or_default();
        // If the save file is exactly as this running instance of Minofall left it, no other instance has continued the
        // game. The game then needs no new id, even if the history lists an earlier part of it under the same id.
        if let [stored] = stored_games
            && stored.metadata.id == metadata.id
            && stored.metadata.result == self.saved_progress
        {
            return id;
        }
        unique_id(
            &id,
            [self.saved_progress, metadata.result],
            records,
            stored_games,
        )
    }
}

impl GameStore {
    /// Saves a game, given with all of its inputs.
    pub fn save(&mut self, game: Replay) {
        self.save_new_inputs([0; 2], game);
    }

    /// Saves the game in progress. `unchanged` says how many of each player's inputs are the same as in the previous
    /// call. `continuation` holds only the inputs after those.
    ///
    /// A game that has not changed is not written. So an instance of Minofall that is left paused never overwrites
    /// another instance's save.
    pub fn save_new_inputs(&mut self, unchanged: InputCounts, continuation: Replay) {
        let slot = SaveSlot::of(&continuation);
        if let Some(save) = &mut self.open_saves[slot as usize]
            && save.is_same_game(&continuation)
        {
            save.extend(unchanged, continuation);
        } else if unchanged == [0; 2] {
            self.replace_save(continuation, None);
            return;
        }
        self.write_save(slot);
    }

    /// Saves `game` in place of the currently saved game. If a version of `game` is already stored, `saved_progress`
    /// holds that version's stats.
    pub(super) fn replace_save(&mut self, game: Replay, saved_progress: Option<Summary>) {
        let slot = SaveSlot::of(&game);
        self.close_save(slot);
        self.open_saves[slot as usize] = Some(OpenSave::new(game, saved_progress));
        self.write_save(slot);
    }

    /// Writes `game` to the save file again if another instance of Minofall has replaced or removed that file. The
    /// Continue button then resumes this game.
    ///
    /// If the other instance has played this same game further, its save is kept instead, and a notice tells the
    /// player.
    pub fn reclaim_save(&mut self, game: &Replay) {
        let slot = SaveSlot::of(game);
        let (records, _) = self.open_records();
        let stored = self.load_save(slot, &records);
        let Some(save) = self.open_saves[slot as usize]
            .as_mut()
            .filter(|save| save.is_same_game(game))
        else {
            return;
        };
        if let Some(stored) = stored
            && stored.metadata.id == save.game.metadata.id
        {
            if stored.metadata.result != save.game.metadata.result {
                self.files.notify(Phrase::new("notice-save-went-on"));
            }
        } else {
            save.unwritten_from = Some(0);
            save.last_write = None;
            self.write_save(slot);
        }
    }

    /// Loads a saved game and sends it to the app as [`GameLoaded`]. The file is read again, because
    /// another instance of Minofall may have played further since this instance started.
    pub fn continue_save(&mut self, slot: SaveSlot) {
        let (records, _) = self.open_records();
        let Some(game) = self.load_save(slot, &records) else {
            self.files.notify(Phrase::new("notice-save-gone"));
            self.refresh();
            return;
        };
        let previous = self.open_saves[slot as usize].take();
        let unwritten_save = previous.filter(OpenSave::has_unwritten);
        let saved_progress = match &unwritten_save {
            Some(save) => save.saved_progress,
            None => game.metadata.result,
        };
        self.open_saves[slot as usize] = Some(OpenSave::new(game.clone(), saved_progress));
        // After a saved game is loaded, the first save has to write the whole game. That save is done now, before play
        // starts, because in a browser it would make a long game stutter.
        self.write_save(slot);
        // If the write above failed, the save is still marked as unwritten. When `unwritten_save` is `None`, the game
        // was just read from its file and has no unsaved moves to lose, so the mark is cleared.
        if unwritten_save.is_none()
            && let Some(save) = &mut self.open_saves[slot as usize]
        {
            save.unwritten_from = None;
        }
        self.files.reply(GameLoaded(game, LoadPurpose::Continue));
    }

    /// Reads the records and the saves again, and sends them to the app. The records are skipped while an ended game is
    /// still waiting to be written. The stored records lack that game, so sending them would remove it from the app's
    /// copy.
    pub fn refresh(&mut self) {
        let (records, _) = self.open_records();
        let saves = self.load_saves(&records);
        self.files.reply(SavesRead(saves));
        if self.unwritten_games.is_empty() {
            self.files.reply(RecordsRead(records));
        }
    }

    /// Moves the saved game to the history, because a new game is about to take its place.
    pub fn abandon_save(&mut self, slot: SaveSlot) {
        self.close_save(slot);
        let Ok(_lock) = self.files.lock_for(slot.document()) else {
            return;
        };
        let stored = self.read_save(slot);
        let games: Vec<_> = stored.games().collect();
        let archived = self.write_history(&games);
        if archived.is_ok() {
            self.remove_save(&stored, |_| true);
        }
    }

    /// Forgets the in-memory save of a slot. If its latest moves were never written to the save
    /// file, the game is queued for the history so that they are not lost.
    fn close_save(&mut self, slot: SaveSlot) {
        let Some(save) = self.open_saves[slot as usize].take() else {
            return;
        };
        if save.has_unwritten()
            && let Some(record) = GameRecord::of_unfinished(&save.game)
        {
            self.queue_for_history(EndedGame {
                record,
                replay: save.game,
                saved_progress: save.saved_progress,
            });
        }
    }

    /// Writes the in-memory save of a slot to its file, if it has changed since the last write.
    pub(super) fn write_save(&mut self, slot: SaveSlot) {
        let Some(mut save) = self.open_saves[slot as usize].take_if(|save| save.has_unwritten())
        else {
            return;
        };
        if let Ok(_lock) = self.files.lock_for(slot.document()) {
            let written = self.write_changes(&mut save);
            if written.is_ok() {
                save.saved_progress = save.game.metadata.result;
                save.unwritten_from = None;
            }
        }
        self.open_saves[slot as usize] = Some(save);
    }

    /// Rewrites a long solo save, which is spread over several segment files, as a single file.
    pub(super) fn merge_save_segments(&mut self) {
        let solo_save =
            self.open_saves[SaveSlot::Solo as usize].take_if(|save| !save.has_unwritten());
        if let Some(save) = solo_save
            && let Some(LastWrite::Segment(segment)) = &save.last_write
            && let Ok(_lock) = self.files.lock_for(SAVE_FILE)
            && segment.is_unchanged_in(&*self.files.store)
        {
            let written = self.files.write(SAVE_FILE.name, &save.game.to_json());
            if written.is_ok() {
                self.remove_segments_of(SAVE_FILE.name);
            }
        }
    }

    /// Writes a saved game. This instance of Minofall first checks the file that it wrote last. If that file is
    /// unchanged, no other instance has saved since, and only that file is rewritten. Otherwise the slower
    /// [`Self::take_over_slot`] is used, which checks whether another game would be overwritten.
    fn write_changes(&mut self, save: &mut OpenSave) -> Result<(), ReportedFailure> {
        let name = SaveSlot::of(&save.game).document().name;
        match save.last_write.take() {
            Some(LastWrite::Segment(mut segment))
                if segment.is_unchanged_in(&*self.files.store) =>
            {
                segment.update(&save.game, save.unwritten_from.unwrap_or(0));
                self.write_segment(save, segment)
            }
            Some(LastWrite::Whole(old_text))
                if !journal::needs_segments(&save.game) && self.file_has_text(name, &old_text) =>
            {
                let text = save.game.to_json();
                self.files.write(name, &text)?;
                save.last_write = Some(LastWrite::Whole(text));
                Ok(())
            }
            _ => self.take_over_slot(save),
        }
    }

    fn file_has_text(&self, name: &str, text: &str) -> bool {
        let contents = self.files.store.read(name);
        contents.is_ok_and(|bytes| bytes.as_deref() == Some(text.as_bytes()))
    }

    fn write_segment(&self, save: &mut OpenSave, segment: Segment) -> Result<(), ReportedFailure> {
        self.files.write(&segment.name(), &segment.text)?;
        save.last_write = Some(LastWrite::Segment(segment));
        Ok(())
    }

    /// Writes the whole game to its save file, replacing the file's contents. If the file holds a different game, that
    /// game is moved to the history first.
    fn take_over_slot(&mut self, save: &mut OpenSave) -> Result<(), ReportedFailure> {
        let slot = SaveSlot::of(&save.game);
        let (records, _) = self.open_records();
        let mut stored = self.read_save(slot);
        let stored_games: Vec<_> = stored.games().collect();
        let id = save.id_to_store_under(&stored_games, &records);
        save.game.metadata.id = Some(id.clone());

        let other_games: Vec<_> = stored_games
            .into_iter()
            .filter(|game| game.metadata.id != save.game.metadata.id)
            .collect();
        if !other_games.is_empty() {
            self.archive_displaced_saves(&other_games)?;
            stored = self.read_save(slot);
        }

        let text = save.game.to_json();
        self.back_up_if_damaged(&stored)?;
        self.files.write_document(&stored.opened, &text)?;
        if records.get(&id).is_some() {
            self.remove_from_history(&id);
        }

        // Setting `last_write` lets later saves overwrite the main save file without parsing it. That is safe only if
        // this save went to the main file. If it went to the fallback file, the main file is unreadable and must be
        // left for the player to repair.
        let main_file = slot.document().name;
        if stored.opened.write_to == Some(main_file) {
            self.remove_segments_of(main_file);
            if journal::needs_segments(&save.game) {
                let segment = Segment::first_after(&save.game);
                _ = self.write_segment(save, segment);
            } else {
                save.last_write = Some(LastWrite::Whole(text));
            }
        }
        Ok(())
    }

    /// Moves saved games to the history because their save file is about to be overwritten, and tells the player.
    fn archive_displaced_saves(&mut self, games: &[&Replay]) -> Result<(), ReportedFailure> {
        self.write_history(games)?;
        let is_any_in_history = games
            .iter()
            .filter_map(|game| GameRecord::of_unfinished(game))
            .any(|record| record.belongs_in_history());
        if is_any_in_history {
            self.files.notify(Phrase::new("notice-save-displaced"));
        }
        Ok(())
    }
}
