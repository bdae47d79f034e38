//! Describes the state of a game in the form that `minofall replay --json` prints.

use serde::Serialize;

use super::Replay;
use crate::{
    rules::{Clear, Outcome, Piece},
    sim::{Setup, Snapshot},
};

/// The state of a game at one millisecond. `docs/reference/replay-format.md` describes each key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct GameReport {
    pub time: u32,
    pub players: Vec<PlayerReport>,
    /// Whether this is an imported game whose simulated result differs from the result stated in the original file.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub out_of_sync: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PlayerReport {
    pub state: Outcome,
    pub board: Vec<String>,
    pub active: Option<ActiveReport>,
    pub hold: Option<char>,
    pub next: String,
    pub score: u64,
    pub lines: u32,
    pub level: u32,
    pub pieces: u32,
    pub attack: u32,
    pub incoming: u32,
    pub last_lock: Option<Clear>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ActiveReport {
    pub piece: char,
    pub rotation: u8,
    pub cells: [(i32, i32); 4],
}

impl GameReport {
    pub fn new(setup: &Setup, snapshot: &Snapshot) -> Self {
        let players = snapshot.players.iter().map(|player| PlayerReport {
            state: player.standing.0,
            board: player.board.to_rows(),
            active: player.active.placement().map(|active| ActiveReport {
                piece: active.piece.letter(),
                rotation: active.rotation,
                cells: active.cells(),
            }),
            hold: player.hold.piece.map(Piece::letter),
            next: player
                .queue
                .previews(&setup.config.rules)
                .map(Piece::letter)
                .collect(),
            score: player.score.points,
            lines: player.score.lines,
            level: player.score.level,
            pieces: player.score.pieces,
            attack: player.score.attack,
            incoming: player.garbage.incoming(),
            last_lock: player.last_lock.map(|lock| lock.clear),
        });
        Self {
            time: snapshot.clock.now(),
            players: players.collect(),
            out_of_sync: false,
        }
    }

    /// Returns the report for a replay that has been played as far as `snapshot`.
    pub(super) fn of_replay(replay: &Replay, snapshot: &Snapshot) -> Self {
        Self {
            out_of_sync: replay.metadata.is_out_of_sync,
            ..Self::new(&replay.setup, snapshot)
        }
    }

    /// Returns one line of JSON. It holds the game's state if `outcome` is `Ok`, and `{"error": …}` otherwise.
    pub fn json_line(outcome: Result<&Self, &str>) -> String {
        match outcome {
            Ok(report) => serde_json::to_string(report).expect("a report is plain data"),
            Err(cause) => serde_json::json!({ "error": cause }).to_string(),
        }
    }
}

/// Plays a replay file, and returns the line that `minofall replay --json` prints for it.
///
/// ```
/// let file = br#"{"version": 1, "players": [{"start": {"queue": "O"}, "inputs": [[5, "hard_drop"]]}]}"#;
/// assert!(minofall::play_to_json(file).contains(r#""board":["....OO....","....OO...."]"#));
/// assert!(minofall::play_to_json(b"{}").starts_with(r#"{"error":"#));
/// ```
pub fn play_to_json(file: &[u8]) -> String {
    let outcome = Replay::parse(file)
        .and_then(|(replay, _)| replay.verify())
        .map_err(|cause| cause.to_string());
    GameReport::json_line(outcome.as_ref().map_err(String::as_str))
}
