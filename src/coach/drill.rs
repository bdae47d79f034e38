//! Defines a drill: a position that the player got wrong, and is given again until they have solved
//! it several times in a row.

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use super::Decision;
use crate::{
    bot::{Aim, Bag, BotPosition, Fall, MoveLimits},
    rules::{Chain, Piece, RuleSet, VersusRules},
};

/// How long a drill waits before it comes back, after the player has solved it once, twice and three times in a row.
/// After the fourth time the drill is learnt, and does not come back.
const INTERVALS: [TimeDelta; 3] = [TimeDelta::days(1), TimeDelta::days(3), TimeDelta::days(7)];
const WAIT_AFTER_MISS: TimeDelta = TimeDelta::minutes(10);

/// A position to practise, and the schedule on which it comes back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "DrillFile", try_from = "DrillFile")]
pub struct Drill {
    pub decision: Decision,
    /// How many times in a row the player has solved the drill.
    pub solved: u8,
    pub due: DateTime<Utc>,
    /// A removed drill stays in the file, so that reviewing its game again does not bring it back.
    pub is_removed: bool,
}

impl Drill {
    pub const SOLUTIONS_TO_LEARN: u8 = INTERVALS.len() as u8 + 1;

    /// Creates a drill that is due at once.
    pub fn new(decision: &Decision, now: DateTime<Utc>) -> Self {
        Self {
            decision: decision.for_drill(),
            solved: 0,
            due: now,
            is_removed: false,
        }
    }

    pub const fn is_learnt(&self) -> bool {
        self.solved >= Self::SOLUTIONS_TO_LEARN
    }

    /// Returns whether the drill will come back, which means that it is neither learnt nor removed.
    pub const fn is_open(&self) -> bool {
        !self.is_learnt() && !self.is_removed
    }

    /// Records a try at the drill, and sets when the drill is next due.
    pub(super) fn record_attempt(&mut self, is_solved: bool, now: DateTime<Utc>) {
        // Solving a drill before it is due does not advance its schedule, because it does not show that the player can
        // remember the answer for long.
        if is_solved && now < self.due {
            return;
        }
        let wait = if is_solved {
            self.solved = self.solved.saturating_add(1);
            INTERVALS[usize::from(self.solved).min(INTERVALS.len()) - 1]
        } else {
            self.solved = 0;
            WAIT_AFTER_MISS
        };
        self.due = now + wait;
    }
}

/// A drill as it is stored in `drills.json`.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a drill, which is a JSON object")]
struct DrillFile {
    aim: String,
    rules: RuleSet,
    board: Vec<String>,
    /// The letters of the piece in play and then of the previews.
    queue: String,
    hold: Option<char>,
    /// The letters of the pieces that are left in the bag after the previews.
    bag: Option<String>,
    back_to_back: bool,
    /// The number of difficult clears (quads and spins) in a row. It is written only if it is more
    /// than 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    chain: Option<u16>,
    combo: u8,
    incoming: u32,
    lines_left: Option<u32>,
    /// Whether gravity was so strong that the piece was always on the floor.
    on_floor: bool,
    solved: u8,
    due: DateTime<Utc>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    removed: bool,
}

impl From<Drill> for DrillFile {
    fn from(drill: Drill) -> Self {
        let Decision { position, aim } = drill.decision;
        let difficult_in_a_row = position.chain.difficult_in_a_row;
        Self {
            aim: aim.name().into(),
            rules: position.rules,
            board: position.field.to_rows(),
            queue: Piece::letters(&position.visible_pieces()),
            hold: position.hold.map(Piece::letter),
            bag: position
                .bag
                .map(|bag| bag.pieces().map(Piece::letter).collect()),
            back_to_back: position.chain.is_back_to_back(),
            chain: (difficult_in_a_row > 1)
                .then(|| difficult_in_a_row.try_into().unwrap_or(u16::MAX)),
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
        let aim = Aim::ALL
            .into_iter()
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
    fn position(&self) -> Result<BotPosition, String> {
        let rules = self.rules;
        rules.check().map_err(|cause| format!("rules: {cause}"))?;
        if VersusRules::from_rules(&rules).is_none() {
            return Err("rules: their base must be \"modern\" or \"league\"".into());
        }
        let field = rules.empty_field().with_rows(&self.board);
        let field = field.map_err(|cause| format!("board: {cause}"))?;
        let pieces = |place, letters: &str| {
            Piece::parse_all(letters)
                .map_err(|letter| format!("{place}: {letter:?} is not a piece"))
        };
        let queue = pieces("queue", &self.queue)?;
        let (&current, previews) = queue
            .split_first()
            .filter(|(_, previews)| previews.len() <= rules.previews.into())
            .ok_or_else(|| format!("queue: it must have 1 to {} pieces", rules.previews + 1))?;
        let bag = self.bag.as_ref().map(|bag| pieces("bag", bag));
        let hold_letter: String = self.hold.into_iter().collect();
        Ok(BotPosition {
            hold: pieces("hold", &hold_letter)?.pop(),
            queue: previews.to_vec(),
            bag: bag.transpose()?.map(Bag::from_pieces),
            chain: Chain {
                difficult_in_a_row: self.chain.unwrap_or(self.back_to_back.into()).into(),
                clears_in_a_row: self.combo.into(),
            },
            incoming: self.incoming,
            lines_left: self.lines_left,
            limits: Decision::limits(self.on_floor),
            ..BotPosition::new(rules, field, current)
        })
    }
}

impl Decision {
    /// Returns a copy of this position from which a drill can start. The piece is moved back to its spawn position.
    /// Hold is turned off if the player had already used it for this piece.
    pub fn for_drill(&self) -> Self {
        let position = &self.position;
        let rules = RuleSet {
            hold: position.rules.hold && !position.hold_spent,
            ..position.rules
        };
        let spawned = BotPosition::new(rules, position.field.clone(), position.current.piece);
        let position = BotPosition {
            rules,
            current: spawned.current,
            hold_spent: false,
            // A drill has no clock and no opponent.
            time: 0,
            opponent_height: None,
            limits: Self::limits(matches!(position.limits.fall, Fall::Floor { .. })),
            ..position.clone()
        };
        Self { position, ..*self }
    }

    /// Returns the rules for how a piece may be steered during an exercise. `on_floor` says whether gravity is so
    /// strong that the piece is always on the floor.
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
