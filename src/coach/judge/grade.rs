//! Measures how much worse a move is than the bot's best move, and turns that into a grade.

use serde::{Deserialize, Serialize};

use super::{Decision, hindsight::MoveAftermath, line::ScoredLine};
use crate::{
    bot::{Aim, BoardFeatures, Feature},
    rules::{Field, RuleSet},
};

/// How good a move is. The variants are ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    pub const ALL: [Self; 5] = [
        Self::Best,
        Self::Good,
        Self::Inaccuracy,
        Self::Mistake,
        Self::Blunder,
    ];

    /// Returns whether the grade is `Best` or `Good`. Such a move counts as no worse than the bot's move.
    pub fn is_sound(self) -> bool {
        self <= Self::Good
    }

    pub fn is_mistake(self) -> bool {
        self >= Self::Mistake
    }
}

/// How much worse a move is than the best move, in hundredths of the cost of one buried hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Loss(pub u32);

impl Loss {
    pub const NONE: Self = Self(0);
    // `GOOD`, `INACCURACY`, `MISTAKE` and `BLUNDER` are the smallest losses that get those grades.
    const GOOD: Self = Self(5);
    const INACCURACY: Self = Self(30);
    /// The largest loss that is still graded as good.
    pub(super) const MAX_SOUND: Self = Self(Self::INACCURACY.0 - 1);
    const MISTAKE: Self = Self(60);
    const BLUNDER: Self = Self(180);
    /// The extra loss for making a needless hole. The bot's search plays perfectly, so it finds a way to repair a hole
    /// at almost no cost. A person usually pays more, so the search's score alone would be too lenient.
    const REPAIR: Self = Self::MISTAKE;
    /// The largest possible loss, where a loss measures how much worse a move is than the best move. A move that risks
    /// a top-out gets this value.
    pub const MAX: Self = Self(500);

    pub fn grade(self) -> Grade {
        let thresholds = [Self::GOOD, Self::INACCURACY, Self::MISTAKE, Self::BLUNDER];
        Grade::ALL[thresholds.partition_point(|&threshold| threshold <= self)]
    }

    /// Converts this loss (how much worse a move is than the best move) into an accuracy. The accuracy is 100 for no
    /// loss, 50 at `Self::MISTAKE`, and approaches 0 as the loss grows.
    pub fn accuracy(self) -> f64 {
        let mistakes = f64::from(self.0) / f64::from(Self::MISTAKE.0);
        100.0 / (1.0 + mistakes * mistakes)
    }

    /// Returns how much worse the `played` sequence of moves is than the `best` sequence. Only the bot's scores count
    /// here, and not what the player did next.
    pub(super) fn between(decision: &Decision, best: &ScoredLine, played: &ScoredLine) -> Self {
        if played.score >= best.score {
            return Self::NONE;
        } else if played.may_lose() && !best.may_lose() {
            return Self::MAX;
        } else if best.may_win() || best.may_lose() {
            // Near a win or a loss, the bot's scores stop measuring the board's quality. They reflect how soon the win
            // comes or how likely a top-out is. Their difference then says little about the size of the error, so the
            // move is simply graded as an inaccuracy.
            return Self::INACCURACY;
        }
        let shortfall = i64::from(best.score - played.score) * 100 / hole_cost(decision.aim);
        Self(shortfall.clamp(1, Self::MAX.0.into()) as u32)
    }

    /// A loss measures how much worse a move is than the best move, by the bot's scores alone. This adjusts it to what
    /// the move costs a human player. `aftermath` says how the move turned out in the real game, such as whether its
    /// hole was soon repaired.
    pub(super) fn adjusted(self, aim: Aim, adds_a_hole: bool, aftermath: MoveAftermath) -> Self {
        let Self(shortfall) = self;
        let loss = if self == Self::MAX {
            shortfall
        } else if adds_a_hole && !aftermath.is_setup {
            let repair = if aftermath.is_repaired {
                Self::REPAIR.0 / 2
            } else {
                Self::REPAIR.0
            };
            shortfall + repair
        } else if aftermath.pays_off || aftermath.is_setup {
            shortfall / 3
        } else if aim == Aim::Attack {
            // A move that misses an attack is penalised less, because the player can often still send that attack
            // later.
            shortfall * 2 / 3
        } else {
            shortfall
        };
        Self(loss).min(Self::MAX)
    }
}

/// Returns whether the played move adds a hole that the bot's move avoids. If the player is aiming for big clears such
/// as T-spins, a T-spin slot does not count as a hole.
pub(super) fn adds_a_hole(decision: &Decision, best: &ScoredLine, played: &ScoredLine) -> bool {
    let position = &decision.position;
    let holes = |field: &Field| {
        BoardFeatures::measure(field, decision.values_big_clears()).count(Feature::Holes)
    };
    let after = |line: &ScoredLine| holes(&line.play(position)[0].0);
    after(played) > holes(&position.field).max(after(best))
}

/// Returns how much one buried hole lowers the bot's score for a board. Moves are graded in multiples of this cost.
///
/// The cost comes from the bot's plain weights, which do not use its neural network. Grades therefore keep their
/// meaning when the network is retrained.
fn hole_cost(aim: Aim) -> i64 {
    let worth = |rows: [&str; 3]| {
        let field = RuleSet::default().empty_field().with_rows(&rows);
        let survey = BoardFeatures::measure(&field.expect("the rows fit the field"), false);
        let weights = aim.plain_weights();
        let term = |feature| i64::from(weights.feature(feature)) * i64::from(survey.count(feature));
        Feature::ALL.map(term).iter().sum::<i64>()
    };
    let without_hole = worth(["TTTTTTTTT.", "TTTTTTTTT.", "TTTTTTTTT."]);
    let with_hole = worth(["TTTTTTTTT.", "TTTTTTTTT.", "TTT.TTTTT."]);
    (without_hole - with_hole).max(1)
}
