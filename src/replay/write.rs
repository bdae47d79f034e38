//! Writes a replay as a JSON file.

use super::{
    MAX_BYTES, Metadata, Replay,
    file::{ActiveFile, BaseMode, PlayerFile, ReplayFile, StartFile},
    inputs::{WrittenEvent, WrittenInput},
};
use crate::{
    rules::{Field, GameConfig},
    sim::{Input, InputEvent, Setup, Start},
};

/// The most bytes that one key press or release takes in a replay file.
const KEY_INPUT_BYTES: usize = r#"[86400000,"+soft_drop"],"#.len();
/// The most bytes that a change of handling or a garbage input takes in a file.
const OBJECT_INPUT_BYTES: usize = 210;
/// A replay file lists the keys that are already down when the game starts. This is the most bytes that one such key
/// takes.
const HELD_KEY_BYTES: usize = 32;
/// A replay counts as nearly full once it is within this many bytes of the file size limit. The margin has room for the
/// game's setup, and for far more inputs than a player can make between two autosaves.
const MARGIN_BYTES: u64 = 1 << 20;

impl Replay {
    /// Returns whether a game's replay file could soon be larger than [`MAX_BYTES`], and so unreadable.
    pub fn is_nearly_full<'a>(setup: &Setup, inputs: impl Iterator<Item = &'a Input>) -> bool {
        let input_sizes = inputs.map(|input| match input.event {
            InputEvent::Handling(_) | InputEvent::Garbage(_) => OBJECT_INPUT_BYTES,
            _ => KEY_INPUT_BYTES,
        });
        let start_sizes = setup
            .seats
            .iter()
            .map(|seat| seat.start.queue.len() + HELD_KEY_BYTES * seat.start.held.len());
        let size: usize = input_sizes.chain(start_sizes).sum();
        size as u64 + MARGIN_BYTES > MAX_BYTES
    }

    /// Returns the text of the replay's file. Every rule is written out, so that a later change of the defaults cannot
    /// change the game.
    pub fn to_json(&self) -> String {
        let GameConfig {
            mode,
            rules,
            goal,
            level,
        } = self.setup.config;
        let Metadata {
            id,
            date,
            unranked,
            result,
            round,
            names,
            is_out_of_sync,
        } = self.metadata.clone();
        let players =
            self.setup
                .seats
                .iter()
                .zip(&self.logs)
                .enumerate()
                .map(|(index, (seat, log))| PlayerFile {
                    name: names.get(index).cloned(),
                    handling: seat.handling,
                    start: start_file(&seat.start),
                    inputs: log
                        .iter()
                        .map(|input| WrittenInput(input.time.into(), WrittenEvent(input.event)))
                        .collect(),
                });
        let file = ReplayFile {
            version: self.setup.revision as u64,
            id,
            date,
            mode: BaseMode(mode),
            goal: Some(goal),
            rules: Some(rules),
            seed: self.setup.seed,
            level: Some(level),
            end: self.end.map(u64::from),
            unranked,
            result,
            round,
            relayed: self.setup.relayed.is_some(),
            scripted: self.setup.is_imported,
            out_of_sync: is_out_of_sync,
            players: players.collect(),
        };
        serde_json::to_string(&file).expect("a replay is plain data") + "\n"
    }
}

fn start_file(start: &Start) -> StartFile {
    StartFile {
        attack_percent: start.attack_percent,
        board: start.board.as_ref().map(Field::to_rows),
        queue: (!start.queue.is_empty())
            .then(|| start.queue.iter().map(|piece| piece.letter()).collect()),
        hold: start.hold.map(|piece| piece.letter().into()),
        active: start.active.map(|active| ActiveFile {
            piece: active.piece.letter().into(),
            rotation: active.rotation,
            x: active.x as i16,
            y: active.y as i16,
        }),
        held: start
            .held
            .iter()
            .map(|&(action, charge)| (action.name().into(), charge))
            .collect(),
    }
}
