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
    /// The base save that this segment continues.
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
    /// The game's clock in the base save, in milliseconds.
    end: Option<u32>,
    /// The number of inputs in the base save.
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

/// Returns the first player's inputs. Only solo games have segments, so there are no other inputs.
fn solo_inputs(save: &Replay) -> &[Input] {
    &save.logs[0]
}

fn segment_name(number: usize) -> String {
    format!("save.{number}.json")
}

/// Returns whether a game is a solo game that is long enough to be saved in segments.
pub(super) fn needs_segments(game: &Replay) -> bool {
    game.logs.len() == 1 && solo_inputs(game).len() > INPUTS_PER_FILE
}

/// The newest of the numbered files, such as `save.2.json`, that continue a long game's `save.json`. An autosave
/// rewrites only this file.
pub(super) struct Segment {
    number: usize,
    base: BaseSaveId,
    /// The number of the game's inputs that are in earlier files, and so not in this segment.
    earlier_inputs: usize,
    /// The JSON to write to the segment's file.
    pub text: String,
}

impl Segment {
    /// Creates the first segment after a base save. It holds no inputs yet.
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

    /// Returns whether the segment's file still holds exactly this text. If it does, no other running instance of
    /// Minofall has saved since, because its save would have rewritten `save.json` and removed every segment file.
    pub fn is_unchanged_in(&self, store: &dyn Store) -> bool {
        store.read(&self.name()) == Ok(Some(self.text.clone().into()))
    }

    /// Updates the segment's text to the current state of `game`, whose first `stored_inputs`
    /// inputs have already been written. If the segment is full, it moves on to the next file.
    pub fn update(&mut self, game: &Replay, stored_inputs: usize) {
        if stored_inputs > self.earlier_inputs + INPUTS_PER_FILE {
            self.number += 1;
            self.earlier_inputs = stored_inputs;
        }
        // An undo can take back inputs that are in earlier files.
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

/// Adds the inputs of each segment, in order, to a base save.
///
/// If a segment is damaged, the error is a notice for the player, and `save` holds the game up to
/// the end of the previous segment.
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
    /// The segment was ignored, because it continues a different base save.
    FromAnotherSave,
}

/// Parses one segment's file, and adds its inputs to `save`.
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

/// Returns the names of the segments in a store, from the last to the first. Removing them in that
/// order leaves no gap in the numbers, even if the removal is interrupted.
pub(super) fn segment_names(store: &dyn Store) -> Vec<String> {
    let exists = |name: &String| store.read(name).is_ok_and(|bytes| bytes.is_some());
    let mut names: Vec<_> = (1..).map(segment_name).take_while(exists).collect();
    names.reverse();
    names
}
