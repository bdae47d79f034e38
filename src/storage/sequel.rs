//! The small files that carry a long save on, so that saving costs the same however long the game is.

use serde::{Deserialize, Serialize};

use super::{Store, cause_of};
use crate::{
    replay::{FormatError, Replay, parse_json},
    sim::Input,
    text::Phrase,
};

const VERSION: u64 = 1;
/// About 16 KB. A game with no more inputs than this is saved whole.
const INPUTS_A_FILE: usize = 1000;

#[derive(Deserialize)]
struct SequelFile {
    follows: Stamp,
    /// How many of the inputs before it are kept. After an undo that is not all.
    keeps: usize,
    /// The game as a replay, with only the inputs after those.
    game: serde_json::Value,
}

/// Tells a whole save from the others of its game: a crash can leave the sequels of an earlier one.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Stamp {
    end: Option<u32>,
    inputs: usize,
}

impl Stamp {
    fn of(whole: &Replay) -> Self {
        Self {
            end: whole.end,
            inputs: inputs(whole).len(),
        }
    }
}

/// A save has one player.
fn inputs(save: &Replay) -> &[Input] {
    &save.scripts[0]
}

fn name(number: usize) -> String {
    format!("save.{number}.json")
}

pub(super) fn is_long(game: &Replay) -> bool {
    inputs(game).len() > INPUTS_A_FILE
}

/// The sequel that is being written to.
pub(super) struct Sequel {
    number: usize,
    follows: Stamp,
    keeps: usize,
    /// The game as far as it is stored, and this file's share of that.
    pub game: Replay,
    pub text: String,
}

impl Sequel {
    /// The first, with nothing in it yet.
    pub fn to(whole: Replay) -> Self {
        let mut sequel = Self {
            number: 1,
            follows: Stamp::of(&whole),
            keeps: inputs(&whole).len(),
            game: whole,
            text: String::new(),
        };
        sequel.write_text();
        sequel
    }

    pub fn name(&self) -> String {
        name(self.number)
    }

    /// Whether another copy has not saved since: a whole save removes every sequel.
    pub fn is_latest_in(&self, store: &dyn Store) -> bool {
        store.read(&self.name()) == Ok(Some(self.text.clone().into()))
    }

    /// Takes in the same game at a later moment, in this file or the next.
    pub fn follow(&mut self, game: Replay) {
        let pairs = inputs(&self.game).iter().zip(inputs(&game));
        let shared = pairs.take_while(|(old, new)| old == new).count();
        if shared > self.keeps + INPUTS_A_FILE {
            (self.number, self.keeps) = (self.number + 1, shared);
        }
        self.keeps = self.keeps.min(shared);
        self.game = game;
        self.write_text();
    }

    fn write_text(&mut self) {
        let rest = Replay {
            setup: self.game.setup.clone(),
            scripts: vec![inputs(&self.game)[self.keeps..].to_vec()],
            end: self.game.end,
            notes: self.game.notes.clone(),
        };
        let (follows, keeps, game) = (serde_json::json!(self.follows), self.keeps, rest.to_json());
        self.text =
            format!(r#"{{"version":{VERSION},"follows":{follows},"keeps":{keeps},"game":{game}}}"#);
    }
}

/// Carries a whole save on through its sequels. Gives the fault of one that cannot be read; the save
/// then stands where the one before left it.
pub(super) fn carry_on(save: &mut Replay, store: &dyn Store) -> Option<Phrase> {
    let stamp = Stamp::of(save);
    for name in (1..).map(name) {
        let read = store.read(&name).map_err(|error| error.cause());
        let applied = read
            .transpose()?
            .and_then(|bytes| apply(&bytes, stamp, save).map_err(|error| cause_of(&error)));
        match applied {
            Ok(true) => {}
            Ok(false) => break,
            Err(cause) => {
                let fault = Phrase::new("notice-cannot-open");
                return Some(fault.with("file", name).with("cause", cause));
            }
        }
    }
    None
}

/// False if the file is the sequel of another save.
fn apply(bytes: &[u8], stamp: Stamp, save: &mut Replay) -> Result<bool, FormatError> {
    let (file, _): (SequelFile, _) = parse_json(bytes, VERSION)?;
    let rest = super::save::parse(file.game.to_string().as_bytes())?;
    if (file.follows, &rest.notes.id, &rest.setup) != (stamp, &save.notes.id, &save.setup) {
        return Ok(false);
    }
    let joins = inputs(save).get(..file.keeps).is_some_and(|kept| {
        let seam = kept.last().zip(inputs(&rest).first());
        seam.is_none_or(|(before, after)| before.time <= after.time)
    });
    if !joins {
        return Err(FormatError::at(
            "keeps",
            "its inputs do not follow those before",
        ));
    }
    save.scripts[0].truncate(file.keeps);
    save.scripts[0].extend(inputs(&rest));
    (save.end, save.notes) = (rest.end, rest.notes);
    Ok(true)
}

/// The names of the sequels in a store, the last first: removed in that order, they never have a gap.
pub(super) fn all_in(store: &dyn Store) -> Vec<String> {
    let exists = |name: &String| store.read(name).is_ok_and(|bytes| bytes.is_some());
    let mut names: Vec<_> = (1..).map(name).take_while(exists).collect();
    names.reverse();
    names
}
