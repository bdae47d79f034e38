//! Saves a long solo game in segments, so that an autosave costs the same however long the game is.
//!
//! `save.json` holds the game up to some point, and is called the base save. Later inputs go to the
//! segments `save.1.json`, `save.2.json` and so on. An autosave rewrites only the last segment.

use serde::{Deserialize, Serialize};

use super::SaveSlot;
use crate::{
    replay::{FormatError, Replay, parse_json},
    sim::Input,
    storage::{Store, describe_format_error},
    text::Phrase,
};

const VERSION: u64 = 1;
/// The number of inputs at which a save file counts as full. A full file is about 16 KB. A game with no more inputs
/// than this is saved in `save.json` alone, without the numbered segment files.
const INPUTS_PER_FILE: usize = 1000;

/// The contents of a segment: a file such as `save.1.json`, which holds further inputs of the long game whose beginning
/// is in `save.json`.
#[derive(Deserialize)]
struct SegmentFile {
    /// Identifies the version of `save.json` that this file continues.
    #[serde(rename = "follows")]
    base: BaseSaveId,
    /// The number of inputs from the earlier files that are still part of the game. After an undo,
    /// this can be fewer than those files hold.
    #[serde(rename = "keeps")]
    earlier_inputs: usize,
    /// The game as a replay, without its first `earlier_inputs` inputs.
    game: serde_json::Value,
}

/// Identifies one version of the base save, `save.json`, which is rewritten several times in a game. A crash can leave
/// behind segment files that continue an earlier version, and their inputs must not be added to a newer version.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct BaseSaveId {
    /// The time on the game's clock, in milliseconds, at which `save.json` ends.
    end: Option<u32>,
    /// The number of inputs in this version of `save.json`.
    inputs: usize,
}

impl BaseSaveId {
    fn of(base: &Replay) -> Self {
        Self {
            end: base.end,
            inputs: solo_inputs(base).len(),
        }
    }
}

/// Returns the first player's inputs. Only solo games are split over several save files, so there are no other players
/// here.
fn solo_inputs(save: &Replay) -> &[Input] {
    &save.logs[0]
}

fn segment_name(number: usize) -> String {
    format!("save.{number}.json")
}

/// Returns whether `game` is a solo game that is too long for one save file. Its later inputs then go to extra files,
/// called segments.
pub(super) fn needs_segments(game: &Replay) -> bool {
    game.logs.len() == 1 && solo_inputs(game).len() > INPUTS_PER_FILE
}

/// The newest of the numbered files, such as `save.2.json`, that continue a long game's `save.json`. An autosave
/// rewrites only this file.
pub(super) struct Segment {
    number: usize,
    base: BaseSaveId,
    /// The number of the game's inputs that are stored in earlier save files, and so are left out of this file.
    earlier_inputs: usize,
    /// The JSON text of this segment, which is one of the numbered files that continue a long saved game.
    pub text: String,
}

impl Segment {
    /// Creates the first segment file that continues `base`, the game as stored in `save.json`. The segment will take
    /// the game's later inputs, and holds none yet.
    pub fn first_after(base: &Replay) -> Self {
        let input_count = solo_inputs(base).len();
        let mut segment = Self {
            number: 1,
            base: BaseSaveId::of(base),
            earlier_inputs: input_count,
            text: String::new(),
        };
        segment.update(base, input_count);
        segment
    }

    pub fn name(&self) -> String {
        segment_name(self.number)
    }

    /// Returns whether the file on disk or in the browser still matches `self.text`. If so, no other running instance
    /// of Minofall has saved since this file was written. Another instance's save would have rewritten `save.json` and
    /// removed all of the numbered files that continue it, including this file.
    pub fn is_unchanged_in(&self, store: &dyn Store) -> bool {
        store.read(&self.name()) == Ok(Some(self.text.clone().into()))
    }

    /// Updates the text of this segment (the newest file of a long saved game) to match `game`. The game's first
    /// `stored_inputs` inputs have already been written. If the current file is full, the segment moves on to the next
    /// numbered file.
    pub fn update(&mut self, game: &Replay, stored_inputs: usize) {
        if stored_inputs > self.earlier_inputs + INPUTS_PER_FILE {
            self.number += 1;
            self.earlier_inputs = stored_inputs;
        }
        // An undo can remove inputs that were already written to earlier save files, so fewer of those inputs may now
        // be valid.
        self.earlier_inputs = self.earlier_inputs.min(stored_inputs);
        let continuation = Replay {
            setup: game.setup.clone(),
            logs: vec![solo_inputs(game)[self.earlier_inputs..].to_vec()],
            end: game.end,
            metadata: game.metadata.clone(),
        };
        self.text = format!(
            r#"{{"version":{VERSION},"follows":{base},"keeps":{earlier},"game":{game}}}"#,
            base = serde_json::json!(self.base),
            earlier = self.earlier_inputs,
            game = continuation.to_json(),
        );
    }
}

/// Extends `save`, which was read from `save.json`, with the inputs from each segment file (`save.1.json`,
/// `save.2.json` and so on).
///
/// If a segment is damaged, the error is a notice for the player, and `save` holds the game up to the end of the
/// previous segment.
pub(super) fn apply_segments(save: &mut Replay, store: &dyn Store) -> Result<(), Phrase> {
    let base = BaseSaveId::of(save);
    for name in (1..).map(segment_name) {
        let notice = |cause| {
            Phrase::new("notice-damaged-save")
                .with("file", name.as_str())
                .with("cause", cause)
        };
        let Some(bytes) = store.read(&name).map_err(|error| notice(error.cause()))? else {
            break;
        };
        let outcome = apply_segment(&bytes, base, save)
            .map_err(|error| notice(describe_format_error(&error)))?;
        if outcome == SegmentOutcome::FromAnotherSave {
            break;
        }
    }
    Ok(())
}

#[derive(PartialEq)]
enum SegmentOutcome {
    Applied,
    /// The segment file was ignored, because it was written to continue a different version of `save.json`.
    FromAnotherSave,
}

/// Parses a segment (one of the numbered files that continue a long saved game), and adds its inputs to `save`.
fn apply_segment(
    bytes: &[u8],
    base: BaseSaveId,
    save: &mut Replay,
) -> Result<SegmentOutcome, FormatError> {
    let (file, _): (SegmentFile, _) = parse_json(bytes, VERSION)?;
    let continuation = SaveSlot::Solo.parse(file.game.to_string().as_bytes())?;
    let is_same_save = file.base == base
        && continuation.metadata.id == save.metadata.id
        && continuation.setup == save.setup;
    if !is_same_save {
        return Ok(SegmentOutcome::FromAnotherSave);
    }
    let earlier_inputs = solo_inputs(save).get(..file.earlier_inputs);
    let is_in_order = earlier_inputs.is_some_and(|earlier| {
        let inputs_at_join = earlier.last().zip(solo_inputs(&continuation).first());
        inputs_at_join.is_none_or(|(before, after)| before.time <= after.time)
    });
    if !is_in_order {
        return Err(FormatError::at(
            "keeps",
            "its inputs do not follow those before",
        ));
    }
    save.join([file.earlier_inputs, 0], continuation);
    Ok(SegmentOutcome::Applied)
}

/// Returns the names of the segment files (`save.1.json`, `save.2.json` and so on), from the last to the first.
/// Removing them in that order leaves no gap in the numbers, even if the removal is interrupted.
pub(super) fn segment_names(store: &dyn Store) -> Vec<String> {
    let exists = |name: &String| store.read(name).is_ok_and(|bytes| bytes.is_some());
    let mut names: Vec<_> = (1..).map(segment_name).take_while(exists).collect();
    names.reverse();
    names
}
