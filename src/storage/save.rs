//! The keeper's work on the game in progress.

use super::{
    Game, Keeper,
    document::Document,
    sequel::{self, Sequel},
};
use crate::replay::{FormatError, Replay};

/// What this copy knows of the save.
#[derive(Default)]
pub(super) struct SaveState {
    /// The game that it saved last, or tried to.
    game: Option<Replay>,
    /// Whether that waits for the store to become writable again.
    is_unwritten: bool,
    /// The id and text of the last whole save, which need not be parsed again.
    own: Option<(Option<String>, String)>,
    sequel: Option<Sequel>,
}

impl SaveState {
    pub fn forget(&mut self, id: Option<&str>) {
        if (self.game.as_ref()).is_some_and(|game| game.notes.id.as_deref() == id) {
            *self = Self::default();
        }
    }
}

pub(super) fn parse(bytes: &[u8]) -> Result<Replay, FormatError> {
    let (replay, _) = Replay::parse(bytes)?;
    let is_save = replay.setup.seats.len() == 1 && Game::of(&replay, true, &[]).is_some();
    if is_save {
        Ok(replay)
    } else {
        Err(FormatError::invalid(
            "a saved game has one player, a plain `id`, a `date` and a `result`",
        ))
    }
}

impl Keeper {
    pub(super) fn load_save(&mut self) -> Option<Replay> {
        let whole = self.open(Document::SAVE, parse).value?;
        Some(self.with_sequels(whole))
    }

    /// Saves the game in progress. Another game's save that is in the way goes to the history first.
    pub fn save(&mut self, game: Replay) {
        self.save.sequel = None;
        self.store_game(game, 0);
    }

    /// Saves more of the same game: `rest` has the inputs after the first `kept`.
    pub fn save_more(&mut self, kept: usize, rest: Replay) {
        if let Some(mut game) = self.save.game.take() {
            game.join(kept, rest);
            self.store_game(game, kept);
        }
    }

    pub(super) fn retry_save(&mut self) {
        if let Some(game) = self.save.game.take_if(|_| self.save.is_unwritten) {
            self.save(game);
        }
    }

    /// Puts a long save back into one file.
    pub(super) fn make_save_whole(&mut self) {
        if self.save.sequel.is_some()
            && let Some(_lock) = self.lock_for(Document::SAVE)
            && self.take_sequel().is_some()
            && let Some(game) = self.save.game.take()
        {
            self.save_whole(&game);
        }
    }

    fn store_game(&mut self, game: Replay, stored: usize) {
        self.save.is_unwritten = self.write_game(&game, stored).is_none();
        self.save.sequel.take_if(|_| self.save.is_unwritten);
        self.save.game = Some(game);
    }

    fn write_game(&mut self, game: &Replay, stored: usize) -> Option<()> {
        let _lock = self.lock_for(Document::SAVE)?;
        let sequel = if let Some(mut sequel) = self.take_sequel() {
            sequel.follow(game, stored);
            sequel
        } else if self.save_whole(game)? == Document::SAVE.name && sequel::is_long(game) {
            Sequel::to(game)
        } else {
            return Some(());
        };
        let is_written = self.write(Some(&sequel.name()), &sequel.text);
        is_written.then(|| self.save.sequel = Some(sequel))
    }

    /// Removes the save of this game, unless it has come further than `end`. The lock is held.
    pub(super) fn remove_save(&mut self, id: Option<&str>, end: u32) {
        for name in [Document::SAVE.name, Document::SAVE.stand_in] {
            let bytes = self.store.read(name).ok().flatten();
            let saved = bytes.and_then(|bytes| parse(&bytes).ok());
            if let Some(saved) = saved.filter(|saved| saved.notes.id.as_deref() == id)
                && self.with_sequels(saved).end <= Some(end)
                && self.remove(name)
            {
                self.remove_sequels_of(name);
            }
        }
    }

    fn take_sequel(&mut self) -> Option<Sequel> {
        let sequel = self.save.sequel.take();
        sequel.filter(|sequel| sequel.is_latest_in(&*self.store))
    }

    /// Gives the file that it went to.
    fn save_whole(&mut self, game: &Replay) -> Option<&'static str> {
        let own = self.save.own.take().filter(|(id, _)| *id == game.notes.id);
        let opened = self.open(Document::SAVE, |bytes| match &own {
            Some((_, text)) if text.as_bytes() == bytes => Ok(None),
            _ => parse(bytes).map(Some),
        });
        let other = opened.value.flatten();
        if let Some(other) = other.filter(|other| other.notes.id != game.notes.id) {
            let other = self.with_sequels(other);
            if Game::of(&other, true, &[]).is_some_and(|line| !self.record(line, other)) {
                return None;
            }
        }
        let text = game.to_json();
        let name = opened
            .write_to
            .filter(|&name| self.write(Some(name), &text))?;
        self.save.own = Some((game.notes.id.clone(), text));
        self.remove_sequels_of(name);
        Some(name)
    }

    fn with_sequels(&mut self, mut save: Replay) -> Replay {
        if let Some(fault) = sequel::carry_on(&mut save, &*self.store) {
            self.tell(fault);
        }
        save
    }

    /// The stand-in has none. Those beside it belong to a file that is to be left as it is.
    fn remove_sequels_of(&mut self, name: &str) {
        if name == Document::SAVE.name {
            for sequel in sequel::all_in(&*self.store) {
                self.remove(&sequel);
            }
        }
    }
}
