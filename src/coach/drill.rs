//! A mistake that comes back until it has been solved often enough.

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use super::Decision;
use crate::{
    bot::{Aim, Bag, Fall, MoveLimits, Position},
    rules::{Chain, Piece, RuleSet, VersusRules},
};

/// The wait after each solution in a row. One more, and the drill is learnt.
const INTERVALS: [TimeDelta; 3] = [TimeDelta::days(1), TimeDelta::days(3), TimeDelta::days(7)];
const AFTER_A_MISS: TimeDelta = TimeDelta::minutes(10);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "DrillFile", try_from = "DrillFile")]
pub struct Drill {
    pub decision: Decision,
    /// How often in a row.
    pub solved: u8,
    pub due: DateTime<Utc>,
    /// A removed drill stays in the file, so that reviewing its game again does not bring it back.
    pub is_removed: bool,
}

impl Drill {
    pub const SOLUTIONS_TO_LEARN: u8 = INTERVALS.len() as u8 + 1;

    /// A new drill, which is due at once.
    pub fn new(decision: &Decision, now: DateTime<Utc>) -> Self {
        Self {
            decision: decision.afresh(),
            solved: 0,
            due: now,
            is_removed: false,
        }
    }

    pub const fn is_learnt(&self) -> bool {
        self.solved >= Self::SOLUTIONS_TO_LEARN
    }

    /// Whether the drill is still to come back.
    pub const fn is_open(&self) -> bool {
        !self.is_learnt() && !self.is_removed
    }

    pub(super) fn note_attempt(&mut self, is_solved: bool, now: DateTime<Utc>) {
        // Solving a drill before it is due proves nothing about remembering the answer.
        if is_solved && now < self.due {
            return;
        }
        let wait = if is_solved {
            self.solved = self.solved.saturating_add(1);
            INTERVALS[usize::from(self.solved).min(INTERVALS.len()) - 1]
        } else {
            self.solved = 0;
            AFTER_A_MISS
        };
        self.due = now + wait;
    }
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a drill, which is a JSON object")]
struct DrillFile {
    aim: String,
    rules: RuleSet,
    board: Vec<String>,
    /// The piece in play, then the previews.
    queue: String,
    hold: Option<char>,
    /// What the bag holds after the previews.
    bag: Option<String>,
    back_to_back: bool,
    /// The difficult clears in a row, if they are several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    chain: Option<u16>,
    combo: u8,
    incoming: u32,
    lines_left: Option<u32>,
    /// Whether gravity kept the piece on the floor.
    on_floor: bool,
    solved: u8,
    due: DateTime<Utc>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    removed: bool,
}

impl From<Drill> for DrillFile {
    fn from(drill: Drill) -> Self {
        let Decision { position, aim } = drill.decision;
        Self {
            aim: aim.name().into(),
            rules: position.rules,
            board: position.field.to_rows(),
            queue: Piece::letters(&position.pieces_in_sight()),
            hold: position.hold.map(Piece::letter),
            bag: (position.bag).map(|bag| bag.pieces().map(Piece::letter).collect()),
            back_to_back: position.chain.is_back_to_back(),
            chain: (position.chain.difficult_in_a_row > 1).then(|| {
                position
                    .chain
                    .difficult_in_a_row
                    .try_into()
                    .unwrap_or(u16::MAX)
            }),
            combo: position.chain.clears_in_a_row.try_into().unwrap_or(u8::MAX),
            incoming: position.incoming,
            lines_left: position.lines_left,
            on_floor: position.limits.fall != Fall::Free,
            solved: drill.solved,
            due: drill.due,
            removed: drill.is_removed,
        }
    }
}

impl TryFrom<DrillFile> for Drill {
    type Error = String;

    fn try_from(file: DrillFile) -> Result<Self, String> {
        let aim = (Aim::ALL.into_iter())
            .find(|aim| aim.name().eq_ignore_ascii_case(&file.aim))
            .ok_or_else(|| format!("aim: there is none called {:?}", file.aim))?;
        let position = file.position()?;
        if !position.field.fits(position.current) {
            return Err("board: it leaves the piece no room to enter".into());
        }
        Ok(Self {
            decision: Decision { position, aim },
            solved: file.solved,
            due: file.due,
            is_removed: file.removed,
        })
    }
}

impl DrillFile {
    fn position(&self) -> Result<Position, String> {
        let rules = self.rules;
        rules.check().map_err(|cause| format!("rules: {cause}"))?;
        if VersusRules::of(&rules).is_none() {
            return Err("rules: their base must be \"modern\" or \"league\"".into());
        }
        let field = rules.empty_field().with_rows(&self.board);
        let field = field.map_err(|cause| format!("board: {cause}"))?;
        let pieces = |place, letters: &str| {
            Piece::all_in(letters).map_err(|letter| format!("{place}: {letter:?} is not a piece"))
        };
        let queue = pieces("queue", &self.queue)?;
        let (&current, previews) = (queue.split_first())
            .filter(|(_, previews)| previews.len() <= rules.previews.into())
            .ok_or_else(|| format!("queue: it must have 1 to {} pieces", rules.previews + 1))?;
        let bag = self.bag.as_ref().map(|bag| pieces("bag", bag));
        Ok(Position {
            hold: pieces("hold", &String::from_iter(self.hold))?.pop(),
            queue: previews.to_vec(),
            bag: bag.transpose()?.map(Bag::holding),
            chain: Chain {
                difficult_in_a_row: self.chain.unwrap_or(self.back_to_back.into()).into(),
                clears_in_a_row: self.combo.into(),
            },
            incoming: self.incoming,
            lines_left: self.lines_left,
            limits: Decision::limits(self.on_floor),
            ..Position::new(rules, field, current)
        })
    }
}

impl Decision {
    /// The same decision as a game can pose it: the piece has just spawned, and a spent hold is no hold.
    pub fn afresh(&self) -> Self {
        let position = &self.position;
        let rules = RuleSet {
            hold: position.rules.hold && !position.hold_spent,
            ..position.rules
        };
        let spawned = Position::new(rules, position.field.clone(), position.current.piece);
        let position = Position {
            rules,
            current: spawned.current,
            hold_spent: false,
            // A drill is posed with no clock.
            time: 0,
            opponent_height: None,
            limits: Self::limits(matches!(position.limits.fall, Fall::Floor { .. })),
            ..position.clone()
        };
        Self { position, ..*self }
    }

    pub(super) const fn limits(on_floor: bool) -> MoveLimits {
        MoveLimits {
            fall: if on_floor {
                Fall::Floor { resets_used: 0 }
            } else {
                Fall::Free
            },
            has_180: true,
        }
    }
}
