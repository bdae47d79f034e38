//! Reads and removes the save files of unfinished games.

use std::ops::{Index, IndexMut};

use bevy::prelude::*;

use super::{
    GameRecord, GameStore, Records, journal,
    store::{MATCH_FILE, SAVE_FILE},
};
use crate::{
    bot::Skill,
    replay::{FormatError, Lineup, Replay, Round},
    settings::Versus,
    storage::{Document, OpenedDocument, ReportedFailure},
};

/// One of the two places for a saved game. A solo game and a match are saved separately, so that
/// starting a match never ends a saved solo game, or the other way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveSlot {
    Solo,
    Match,
}

impl SaveSlot {
    pub const ALL: [Self; 2] = [Self::Solo, Self::Match];

    /// Returns the slot that a game is saved in, which depends on its number of players.
    pub const fn of(game: &Replay) -> Self {
        if game.setup.seats.len() == 1 {
            Self::Solo
        } else {
            Self::Match
        }
    }

    pub const fn document(self) -> Document {
        match self {
            Self::Solo => SAVE_FILE,
            Self::Match => MATCH_FILE,
        }
    }

    /// Parses a save file, and checks that it holds a game that can be continued from this slot.
    pub fn parse(self, bytes: &[u8]) -> Result<Replay, FormatError> {
        let (replay, _) = Replay::parse(bytes)?;
        let has_right_kind = match self {
            Self::Solo => replay.metadata.round.is_none(),
            Self::Match => replay.metadata.round.is_some_and(can_continue_match),
        };
        if has_right_kind
            && Self::of(&replay) == self
            && GameRecord::of_unfinished(&replay).is_some()
        {
            return Ok(replay);
        }
        let requirement = match self {
            Self::Solo => "one player",
            Self::Match => "two players, an undecided `match`",
        };
        Err(FormatError::invalid(format!(
            "a saved game has {requirement}, a plain `id`, a `date` and a `result`"
        )))
    }
}

/// Returns whether the match that `round` belongs to can be continued. The match must be valid, have a human player,
/// and have no winner yet.
fn can_continue_match(round: Round) -> bool {
    let has_valid_players = match round.lineup {
        Lineup::TwoPeople => true,
        Lineup::Ladder(level) | Lineup::Program(level) => Skill::LEVELS.contains(&level),
        Lineup::TwoBots(_) => false,
    };
    let is_undecided = round.wins.iter().all(|&wins| wins < round.target);
    has_valid_players && Versus::ROUNDS.contains(&round.target) && is_undecided
}

/// The unfinished games that the title screen offers to continue, indexed by [`SaveSlot`].
#[derive(Resource, Clone, Default)]
pub struct SavedGames([Option<Replay>; 2]);

impl Index<SaveSlot> for SavedGames {
    type Output = Option<Replay>;

    fn index(&self, slot: SaveSlot) -> &Self::Output {
        &self.0[slot as usize]
    }
}

impl IndexMut<SaveSlot> for SavedGames {
    fn index_mut(&mut self, slot: SaveSlot) -> &mut Self::Output {
        &mut self.0[slot as usize]
    }
}

/// The contents of one slot's save files, as read from the store.
pub(super) struct StoredSave {
    pub opened: OpenedDocument<Replay>,
    slot: SaveSlot,
    has_damaged_segment: bool,
}

impl StoredSave {
    /// Returns the saved games, of which there is normally at most one. While the main save file is unreadable, games
    /// are saved to a fallback file. If the player then repairs the main file, both files hold a game, and the fallback
    /// file's game comes second.
    pub fn games(&self) -> impl Iterator<Item = &Replay> {
        self.opened
            .value
            .iter()
            .chain(&self.opened.unmerged_fallback)
    }
}

impl GameStore {
    pub(super) fn load_saves(&self, records: &Records) -> SavedGames {
        SavedGames(SaveSlot::ALL.map(|slot| self.load_save(slot, records)))
    }

    /// Returns the game that Continue would resume, or `None` if the slot has no unfinished game.
    pub(super) fn load_save(&self, slot: SaveSlot, records: &Records) -> Option<Replay> {
        if let Some(save) = &self.open_saves[slot as usize]
            && save.has_unwritten()
        {
            return Some(save.game.clone());
        }
        let game = self.read_save(slot).opened.value?;
        let record = GameRecord::of_unfinished(&game)?;
        // A save file can still exist after its game has ended. Either the ended game has not been written to the
        // history yet, or Minofall crashed between writing the history and removing the save.
        let has_unwritten_ending = self.unwritten_games.iter().any(|ended| {
            ended.record.id == record.id && ended.saved_progress == Some(record.result)
        });
        if has_unwritten_ending || records.has_later_version_of(&record) {
            return None;
        }
        Some(game)
    }

    /// Reads a slot's save file, along with the segment files that continue a long solo game.
    pub(super) fn read_save(&self, slot: SaveSlot) -> StoredSave {
        let mut opened = self.files.open(slot.document(), |bytes| slot.parse(bytes));
        let mut has_damaged_segment = false;
        if opened.read_from == SAVE_FILE.name
            && let Some(game) = &mut opened.value
        {
            let applied = journal::apply_segments(game, &*self.files.store);
            if let Err(notice) = applied {
                self.files.notify_once(notice);
                has_damaged_segment = true;
            }
        }
        StoredSave {
            opened,
            slot,
            has_damaged_segment,
        }
    }

    /// Removes the files of each saved game whose id passes `should_remove`. The caller must hold
    /// the store's lock.
    pub(super) fn remove_save(&self, save: &StoredSave, should_remove: impl Fn(&str) -> bool) {
        let names = [save.opened.read_from, save.slot.document().fallback];
        for (game, name) in save.games().zip(names) {
            if game.metadata.id.as_deref().is_some_and(&should_remove) {
                _ = self.remove_save_file(save, name);
            }
        }
    }

    fn remove_save_file(&self, save: &StoredSave, name: &str) -> Result<(), ReportedFailure> {
        self.back_up_if_damaged(save)?;
        self.files.remove(name)?;
        self.remove_segments_of(name);
        Ok(())
    }

    /// A long saved game is spread over several files, called segments. If a segment is damaged, this copies all of the
    /// save's files to `damaged/`, so that the player can still repair them.
    pub(super) fn back_up_if_damaged(&self, save: &StoredSave) -> Result<(), ReportedFailure> {
        if save.has_damaged_segment
            && let Some(game) = &save.opened.value
        {
            let id = game.metadata.id.as_deref().unwrap_or_default();
            let end = game.end.unwrap_or(0);
            let mut names = journal::segment_names(&*self.files.store);
            names.push(SAVE_FILE.name.into());
            for name in names {
                self.files
                    .copy(&name, &format!("damaged/{id}-{end}/{name}"))?;
            }
        }
        Ok(())
    }

    /// Removes the segments of the save file called `name`. Segments are the numbered files that continue a long game.
    ///
    /// Only `save.json` has segments. While it is unreadable, games are saved to a fallback file instead. If `name` is
    /// that fallback file, nothing is removed, because the player needs the segments to repair `save.json`.
    pub(super) fn remove_segments_of(&self, name: &str) {
        if name == SAVE_FILE.name {
            for segment in journal::segment_names(&*self.files.store) {
                _ = self.files.remove(&segment);
            }
        }
    }
}
