//! Defines `practice.json`, which stores the position that practice was left in and the positions
//! that the player has saved.

use serde::{Deserialize, Serialize};

use crate::{
    replay::{FormatError, parse_json},
    rules::{GameConfig, Goal, Mode, Piece, RuleSet},
    sim::Start,
    storage::{Document, Editable},
};

const VERSION: u64 = 1;

pub const PRACTICE_FILE: Document = Document {
    name: "practice.json",
    fallback: "practice.new.json",
};

/// The contents of `practice.json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Positions {
    version: u64,
    /// The position that practice was last left in.
    pub current: Option<SavedPosition>,
    /// Whether the player has built nothing in `current`, so that it is still an empty field or an unchanged fumen
    /// page.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_untouched: bool,
    /// The positions that the player has saved, with the oldest first.
    #[serde(default)]
    pub kept: Vec<SavedPosition>,
}

impl Default for Positions {
    fn default() -> Self {
        Self {
            version: VERSION,
            current: None,
            is_untouched: false,
            kept: Vec::new(),
        }
    }
}

impl Positions {
    /// Adds a position to the saved positions, unless it is already there.
    pub fn save(&mut self, position: &SavedPosition) {
        if !self.kept.contains(position) {
            self.kept.push(position.clone());
        }
    }

    /// Returns whether replacing the current position would lose something that the player has
    /// built.
    pub fn has_unsaved_work(&self) -> bool {
        let is_unsaved = |current| !self.kept.contains(current);
        !self.is_untouched && self.current.as_ref().is_some_and(is_unsaved)
    }

    /// Adds the current position to the saved positions, if the player built it and has not saved
    /// it.
    pub fn save_work(&mut self) {
        if self.has_unsaved_work() {
            self.kept.extend(self.current.clone());
        }
    }
}

impl Editable for Positions {
    const FILE: Document = PRACTICE_FILE;

    fn read(bytes: &[u8]) -> Result<Self, FormatError> {
        parse_json(bytes, VERSION).map(|(positions, _)| positions)
    }

    fn text(&self) -> String {
        serde_json::to_string(self).expect("positions are plain data") + "\n"
    }

    /// Adds the saved positions of `other`, which is another copy of this file, such as a backup. If the two copies
    /// have different current positions, the one from `other` is kept as a saved position.
    fn merge_from(&mut self, other: &Self) {
        for position in &other.kept {
            self.save(position);
        }
        if self.current.is_none() {
            self.current.clone_from(&other.current);
        } else if self.current != other.current
            && let Some(theirs) = &other.current
        {
            self.save(theirs);
        }
    }
}

/// A practice position: the rules, the board, the queue and the hold slot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "PositionFile", try_from = "PositionFile")]
pub struct SavedPosition {
    pub config: GameConfig,
    pub start: Start,
}

impl SavedPosition {
    /// When a field is made taller, this many empty rows are left between its stack and the spawn
    /// position.
    const HEADROOM: u8 = 2;

    /// Makes the field taller if its stack covers the spawn position. Practice cannot be lost, so a
    /// piece with no room to spawn would otherwise make the game empty the field.
    pub fn make_room_to_spawn(&mut self) {
        let Some(board) = &mut self.start.board else {
            return;
        };
        let rules = &mut self.config.rules;
        let has_room = |piece| board.fits(rules.spawn_position(piece));
        if Piece::ALL.into_iter().all(has_room) {
            return;
        }
        let height = board.stack_height() as u8 + Self::HEADROOM;
        rules.height = height.min(*RuleSet::HEIGHTS.end());
        let mut taller = rules.empty_field();
        for y in 0..board.stack_height() {
            for x in 0..board.width() {
                taller.set(x, y, board.get(x, y));
            }
        }
        *board = taller;
    }
}

/// A [`SavedPosition`] as it is stored in `practice.json`.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a position, which is a JSON object")]
struct PositionFile {
    rules: RuleSet,
    goal: Goal,
    level: u32,
    board: Vec<String>,
    /// The letters of the piece in play and then of the pieces that follow it.
    queue: String,
    hold: Option<char>,
}

impl From<SavedPosition> for PositionFile {
    fn from(SavedPosition { config, start }: SavedPosition) -> Self {
        Self {
            rules: config.rules,
            goal: config.goal,
            level: config.level,
            board: start.board.map(|board| board.to_rows()).unwrap_or_default(),
            queue: Piece::letters(&start.queue),
            hold: start.hold.map(Piece::letter),
        }
    }
}

impl TryFrom<PositionFile> for SavedPosition {
    type Error = String;

    fn try_from(file: PositionFile) -> Result<Self, String> {
        let config = GameConfig {
            mode: Mode::Zen,
            rules: file.rules,
            goal: file.goal,
            level: file.level,
        };
        config.check().map_err(|cause| cause.to_string())?;
        let pieces = |place, letters: &str| {
            Piece::parse_all(letters)
                .map_err(|letter| format!("{place}: {letter:?} is not a piece"))
        };
        let board = file.rules.empty_field().with_rows(&file.board);
        let hold_letter: String = file.hold.into_iter().collect();
        let start = Start {
            board: Some(board.map_err(|cause| format!("board: {cause}"))?),
            queue: pieces("queue", &file.queue)?,
            hold: pieces("hold", &hold_letter)?.pop(),
            ..Start::default()
        };
        Ok(Self { config, start })
    }
}
