//! From a replay to its file.

use super::{
    MAX_BYTES, Metadata, Replay,
    file::{ActiveFile, BaseMode, PlayerFile, ReplayFile, StartFile},
    inputs::{WrittenEvent, WrittenInput},
};
use crate::{
    rules::{Field, GameConfig},
    sim::{Input, InputEvent, Setup, Start},
};

impl Replay {
    /// Whether a game's file is about to outgrow the limit that files are read under.
    pub fn is_nearly_full<'a>(setup: &Setup, inputs: impl Iterator<Item = &'a Input>) -> bool {
        /// Room for the set-up, and for far more inputs than come between two saves.
        const MARGIN: u64 = 1 << 20;
        // The most that each can take.
        let of_inputs = inputs.map(|input| match input.event {
            InputEvent::Handling(_) | InputEvent::Garbage(_) => 210,
            _ => r#"[86400000,"+soft_drop"],"#.len(),
        });
        let of_starts =
            (setup.seats.iter()).map(|seat| seat.start.queue.len() + 32 * seat.start.held.len());
        of_inputs.chain(of_starts).sum::<usize>() as u64 + MARGIN > MAX_BYTES
    }

    /// The file's text. Every rule is written out, so that no later default can change the game.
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
        let mut names = names.into_iter();
        let players = self
            .setup
            .seats
            .iter()
            .zip(&self.logs)
            .map(|(seat, log)| PlayerFile {
                name: names.next(),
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
            scripted: self.setup.is_scripted,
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
