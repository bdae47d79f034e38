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
    /// It waits for the store to become writable again.
    pub unwritten: Option<Replay>,
    /// The id and text of the last whole save, which need not be parsed again.
    own: Option<(Option<String>, String)>,
    sequel: Option<Sequel>,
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
        let Some(_lock) = self.lock_for(Document::SAVE) else {
            self.save.unwritten = Some(game);
            return;
        };
        let own = self
            .take_sequel()
            .filter(|own| own.game.notes.id == game.notes.id);
        let sequel = match own {
            Some(mut sequel) => {
                sequel.follow(game);
                sequel
            }
            None => match self.save_whole(&game) {
                Some(name) if name == Document::SAVE.name && sequel::is_long(&game) => {
                    Sequel::to(game)
                }
                written => {
                    self.save.unwritten = written.is_none().then_some(game);
                    return;
                }
            },
        };
        (self.save.sequel, self.save.unwritten) =
            match self.write(Some(&sequel.name()), &sequel.text) {
                true => (Some(sequel), None),
                false => (None, Some(sequel.game)),
            };
    }

    /// Puts a long save back into one file.
    pub(super) fn make_save_whole(&mut self) {
        if self.save.sequel.is_some()
            && let Some(_lock) = self.lock_for(Document::SAVE)
            && let Some(sequel) = self.take_sequel()
        {
            self.save_whole(&sequel.game);
        }
    }

    /// Removes the save of this game, unless it has come further than `end`. The lock is held.
    pub(super) fn remove_save(&mut self, id: Option<&str>, end: u32) {
        (self.save.sequel).take_if(|sequel| sequel.game.notes.id.as_deref() == id);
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
