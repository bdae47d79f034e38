//! Stores the game in progress.

use super::{
    GameLoaded, GameRecord, GameStore, Purpose, RecordsRead, SavesRead, Slot,
    archive::{Ended, free_id},
    journal::{self, Segment},
    store::SAVE_FILE,
};
use crate::{
    replay::{InputCounts, Replay, Summary},
    text::Phrase,
};

/// A game that this copy has saved or continued.
pub(super) struct OpenSave {
    pub game: Replay,
    /// The id that the app knows it by. Its own differs once another copy has played on from it.
    live_id: Option<String>,
    /// How it stood when this copy last stored or read it.
    pub stored: Option<Summary>,
    /// While it has changes to write: how many of the first seat's inputs are stored already.
    unwritten_from: Option<usize>,
    written: Option<Written>,
}

/// What this copy wrote last. While the store still holds it, no other copy has saved.
enum Written {
    Whole(String),
    Segment(Segment),
}

impl OpenSave {
    fn new(game: Replay, stored: Option<Summary>) -> Self {
        Self {
            live_id: game.metadata.id.clone(),
            game,
            stored,
            unwritten_from: Some(0),
            written: None,
        }
    }

    pub fn is_of(&self, game: &Replay) -> bool {
        self.live_id == game.metadata.id
    }

    pub const fn is_unwritten(&self) -> bool {
        self.unwritten_from.is_some()
    }
}

impl GameStore {
    /// Saves a whole game.
    pub fn save(&mut self, game: Replay) {
        self.save_more([0; 2], game);
    }

    /// Saves the game in progress: `rest` has the inputs after those that are `kept` from the last call.
    /// A game that has not changed is not written, so a copy that only stands paused overwrites nothing.
    pub fn save_more(&mut self, kept: InputCounts, mut rest: Replay) {
        let slot = Slot::of(&rest);
        if let Some(save) = self.saves[slot as usize]
            .as_mut()
            .filter(|save| save.is_of(&rest))
        {
            rest.metadata.id.clone_from(&save.game.metadata.id);
            if save.game.join(kept, rest) {
                save.unwritten_from = Some(
                    save.unwritten_from
                        .map_or(kept[0], |from| from.min(kept[0])),
                );
            }
        } else if kept == [0; 2] {
            return self.replace_save(rest, None);
        }
        self.write_save(slot);
    }

    /// Saves another game than the open one. `stored` is the stage of it that the store may have.
    pub(super) fn replace_save(&mut self, game: Replay, stored: Option<Summary>) {
        let slot = Slot::of(&game);
        self.close_save(slot);
        self.saves[slot as usize] = Some(OpenSave::new(game, stored));
        self.write_save(slot);
    }

    /// Makes sure that Continue goes on with this copy's game, whatever other copies have done since it was saved.
    /// If another copy has played the same game further and saved it, that save stays.
    pub fn reclaim_save(&mut self, game: &Replay) {
        let slot = Slot::of(game);
        let (records, _) = self.open_records();
        let offered = self.load_save(slot, &records);
        let Some(save) = self.saves[slot as usize]
            .as_mut()
            .filter(|save| save.is_of(game))
        else {
            return;
        };
        match offered.filter(|offered| offered.metadata.id == save.game.metadata.id) {
            Some(offered) if offered.metadata.result == save.game.metadata.result => {}
            Some(_) => self.files.notify(Phrase::new("notice-save-went-on")),
            None => {
                save.unwritten_from = Some(0);
                save.written = None;
                self.write_save(slot);
            }
        }
    }

    /// Reads the saved game afresh, since another copy may have played on, and hands it to the app.
    pub fn continue_save(&mut self, slot: Slot) {
        let (records, _) = self.open_records();
        let Some(game) = self.load_save(slot, &records) else {
            self.files.notify(Phrase::new("notice-save-gone"));
            return self.refresh();
        };
        let old = self.saves[slot as usize]
            .take()
            .filter(OpenSave::is_unwritten);
        let stored = old.as_ref().map_or(game.metadata.result, |old| old.stored);
        self.saves[slot as usize] = Some(OpenSave::new(game.clone(), stored));
        // The first save of a long game is a whole one, which a browser would feel in play.
        self.write_save(slot);
        if let Some(save) = self.saves[slot as usize].as_mut().filter(|_| old.is_none()) {
            save.unwritten_from = None;
        }
        self.files.reply(GameLoaded(game, Purpose::Continue));
    }

    /// Tells the app of the records and the saves as they are now.
    pub fn refresh(&mut self) {
        let (records, _) = self.open_records();
        let saves = self.load_saves(&records);
        self.files.reply(SavesRead(saves));
        if self.unwritten_games.is_empty() {
            self.files.reply(RecordsRead(records));
        }
    }

    /// Moves the saved game to the history, since a new one is about to take its place.
    pub fn abandon_save(&mut self, slot: Slot) {
        self.close_save(slot);
        if let Some(_lock) = self.files.lock_for(slot.document()) {
            let stored = self.read_save(slot);
            if self.write_history(&Vec::from_iter(stored.games())) {
                self.remove_save(&stored, |_| true);
            }
        }
    }

    /// Lets go of the open game. If the store lacks its last moves, it waits for the history.
    fn close_save(&mut self, slot: Slot) {
        if let Some(save) = self.saves[slot as usize]
            .take()
            .filter(OpenSave::is_unwritten)
            && let Some(game) = GameRecord::of(&save.game, true, &[])
        {
            self.hold(Ended {
                game,
                replay: save.game,
                stored: save.stored,
            });
        }
    }

    /// Writes the open game, if it has changed.
    pub(super) fn write_save(&mut self, slot: Slot) {
        if let Some(mut save) = self.saves[slot as usize].take_if(|save| save.is_unwritten()) {
            if let Some(_lock) = self.files.lock_for(slot.document())
                && self.write_changes(&mut save)
            {
                (save.stored, save.unwritten_from) = (save.game.metadata.result, None);
            }
            self.saves[slot as usize] = Some(save);
        }
    }

    /// Puts a long save back into one file.
    pub(super) fn make_save_whole(&mut self) {
        if let Some(save) = self.saves[Slot::Solo as usize].take_if(|save| !save.is_unwritten())
            && let Some(Written::Segment(segment)) = &save.written
            && let Some(_lock) = self.files.lock_for(SAVE_FILE)
            && segment.is_latest_in(&*self.files.store)
            && self.files.write(SAVE_FILE.name, &save.game.to_json())
        {
            self.remove_segments_of(SAVE_FILE.name);
        }
    }

    fn write_changes(&mut self, save: &mut OpenSave) -> bool {
        let name = Slot::of(&save.game).document().name;
        let (file, text, written) = match save.written.take() {
            Some(Written::Segment(mut segment)) if segment.is_latest_in(&*self.files.store) => {
                segment.follow(&save.game, save.unwritten_from.unwrap_or(0));
                (
                    segment.name(),
                    segment.text.clone(),
                    Written::Segment(segment),
                )
            }
            Some(Written::Whole(old))
                if !journal::is_long(&save.game)
                    && self
                        .files
                        .store
                        .read(name)
                        .is_ok_and(|bytes| bytes.as_deref() == Some(old.as_bytes())) =>
            {
                let text = save.game.to_json();
                (name.into(), text.clone(), Written::Whole(text))
            }
            _ => return self.write_whole(save),
        };
        save.written = self.files.write(&file, &text).then_some(written);
        save.written.is_some()
    }

    /// Takes the slot, whatever is in it. Another game that is in the way goes to the history first.
    fn write_whole(&mut self, save: &mut OpenSave) -> bool {
        let slot = Slot::of(&save.game);
        let ((records, _), mut stored) = (self.open_records(), self.read_save(slot));
        let (games, metadata) = (Vec::from_iter(stored.games()), &mut save.game.metadata);
        let mut id = metadata.id.clone().unwrap_or_default();
        // A save that is still as this copy left it outranks any earlier stage in the history.
        if !games
            .iter()
            .any(|game| (&game.metadata.id, game.metadata.result) == (&metadata.id, save.stored))
            || games.len() > 1
        {
            id = free_id(&id, [save.stored, metadata.result], &records, &games);
        }
        metadata.id = Some(id.clone());
        let others: Vec<_> = games
            .into_iter()
            .filter(|game| game.metadata.id != metadata.id)
            .collect();
        if !others.is_empty() {
            if !self.write_history(&others) {
                return false;
            }
            let is_listed = others
                .iter()
                .filter_map(|game| GameRecord::of(game, true, &[]))
                .any(|game| game.is_worth_keeping());
            if is_listed {
                self.files.notify(Phrase::new("notice-save-displaced"));
            }
            stored = self.read_save(slot);
        }
        let text = save.game.to_json();
        if !(self.keep_if_damaged(&stored) && self.files.write_back(&stored.opened, &text)) {
            return false;
        }
        if records.get(&id).is_some() {
            self.unlist(&id);
        }
        if stored.opened.write_to == Some(slot.document().name) {
            self.remove_segments_of(slot.document().name);
            save.written = match journal::is_long(&save.game).then(|| Segment::to(&save.game)) {
                Some(segment) => self
                    .files
                    .write(&segment.name(), &segment.text)
                    .then_some(Written::Segment(segment)),
                None => Some(Written::Whole(text)),
            };
        }
        true
    }
}
