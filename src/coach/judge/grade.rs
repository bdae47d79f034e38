//! What a move cost, and its grade.

use serde::{Deserialize, Serialize};

use super::{Decision, hindsight::Fate, line::Line};
use crate::{
    bot::{Aim, Feature, Survey},
    rules::{Field, RuleSet},
};

/// From the best to the worst.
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

    /// Whether the move counts as being as good as the bot's.
    pub fn is_sound(self) -> bool {
        self <= Self::Good
    }

    pub fn is_mistake(self) -> bool {
        self >= Self::Mistake
    }
}

/// How much worse a move is than the best, in hundredths of what a buried hole costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Loss(pub u32);

impl Loss {
    pub const NONE: Self = Self(0);
    const GOOD: Self = Self(5);
    const INACCURACY: Self = Self(30);
    pub(super) const MOST_SOUND: Self = Self(Self::INACCURACY.0 - 1);
    const MISTAKE: Self = Self(60);
    const BLUNDER: Self = Self(180);
    /// What mending a needless hole asks of a person. The search never slips, so it mends one almost free.
    const REPAIR: Self = Self::MISTAKE;
    /// What losing the game costs. Nothing costs more.
    pub const MAX: Self = Self(500);

    pub fn grade(self) -> Grade {
        let bars = [Self::GOOD, Self::INACCURACY, Self::MISTAKE, Self::BLUNDER];
        Grade::ALL[bars.partition_point(|&bar| bar <= self)]
    }

    /// From 100 for no loss, through 50 for the least mistake, towards 0.
    pub fn accuracy(self) -> f64 {
        let mistakes = f64::from(self.0) / f64::from(Self::MISTAKE.0);
        100.0 / (1.0 + mistakes * mistakes)
    }

    /// By the scores alone.
    pub(super) fn between(decision: &Decision, own: &Line, played: &Line) -> Self {
        if played.score >= own.score {
            return Self::NONE;
        } else if played.may_lose() && !own.may_lose() {
            return Self::MAX;
        } else if own.may_win() || own.may_lose() {
            // This near the end a score counts pieces and chances, not what the board is worth.
            return Self::INACCURACY;
        }
        let shortfall = i64::from(own.score - played.score) * 100 / hole_cost(decision.aim);
        Self(shortfall.clamp(1, Self::MAX.0.into()) as u32)
    }

    /// What a shortfall in score costs a person, given what came of the move.
    pub(super) fn weighed(self, aim: Aim, adds_a_hole: bool, fate: Fate) -> Self {
        let Self(shortfall) = self;
        let weighed = match () {
            _ if self == Self::MAX => shortfall,
            _ if adds_a_hole && !fate.is_set_up => {
                shortfall + Self::REPAIR.0 / (1 + u32::from(fate.is_mended))
            }
            _ if fate.pays || fate.is_set_up => shortfall / 3,
            // An attack that is passed up is often only put off.
            _ if aim == Aim::Attack => shortfall * 2 / 3,
            _ => shortfall,
        };
        Self(weighed).min(Self::MAX)
    }
}

/// Whether the played move adds a hole that the bot's does not. A T-spin slot is none.
pub(super) fn adds_a_hole(decision: &Decision, own: &Line, played: &Line) -> bool {
    let position = &decision.position;
    let holes =
        |field: &Field| Survey::of(field, decision.values_big_clears()).count(Feature::Holes);
    let after = |line: &Line| holes(&line.play(position)[0].0);
    after(played) > holes(&position.field).max(after(own))
}

/// The plain weights' price for a hole, so that grades keep their meaning when the bot is trained anew.
fn hole_cost(aim: Aim) -> i64 {
    let worth = |rows: [&str; 3]| {
        let field = RuleSet::default().empty_field().with_rows(&rows);
        let survey = Survey::of(&field.expect("the rows fit the field"), false);
        let weights = aim.plain_weights();
        let term = |feature| i64::from(weights.feature(feature)) * i64::from(survey.count(feature));
        Feature::ALL.map(term).iter().sum::<i64>()
    };
    let sound = worth(["TTTTTTTTT.", "TTTTTTTTT.", "TTTTTTTTT."]);
    let holed = worth(["TTTTTTTTT.", "TTTTTTTTT.", "TTT.TTTTT."]);
    (sound - holed).max(1)
}
