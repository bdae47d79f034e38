//! The coach's findings as phrases, for the screens and the command line alike.

use super::{Grade, Habit, Reason, Review, Verdict};
use crate::text::Phrase;

impl Grade {
    /// The key of its name.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Best => "grade-best",
            Self::Good => "grade-good",
            Self::Inaccuracy => "grade-inaccuracy",
            Self::Mistake => "grade-mistake",
            Self::Blunder => "grade-blunder",
        }
    }
}

impl Reason {
    fn phrase(self) -> Phrase {
        let in_column = |key, column| Phrase::new(key).with("column", column);
        Phrase::new(match self {
            Self::CoversHole { column } => return in_column("reason-covers-hole", column),
            Self::BlocksWell { column } => return in_column("reason-blocks-well", column),
            Self::BuriesHole { column } => return in_column("reason-buries-hole", column),
            Self::LeavesPit { column } => return in_column("reason-leaves-pit", column),
            Self::TopsOut => "reason-tops-out",
            Self::FinishesLater => "reason-finishes-later",
            Self::MissesPerfectClear => "reason-misses-perfect",
            Self::MissesSpin => "reason-misses-spin",
            Self::BlocksSpin => "reason-blocks-spin",
            Self::MissesQuad => "reason-misses-quad",
            Self::BreaksBackToBack => "reason-breaks-chain",
            Self::MissesClear => "reason-misses-clear",
            Self::BurnsLines => "reason-burns-lines",
            Self::MissesSpinSetup => "reason-misses-setup",
            Self::StacksHigh => "reason-stacks-high",
            Self::RoughensSurface => "reason-rough",
            Self::SuitsQueueLess => "reason-queue",
        })
    }
}

impl Verdict {
    /// What the move does, in words that follow its name: "covers a hole in column 3".
    pub fn why(&self) -> Phrase {
        match (self.reason, self.grade()) {
            (Some(reason), _) => reason.phrase(),
            (None, Grade::Best) => Phrase::new("reason-best"),
            (None, _) => Phrase::new("reason-good"),
        }
    }

    /// The grade with its reason.
    pub fn phrase(&self) -> Phrase {
        Phrase::new("review-verdict")
            .with("grade", Phrase::new(self.grade().key()))
            .with("reason", self.why())
    }
}

impl Review {
    /// Names the costliest habit, and what to do about it.
    pub fn advice(&self) -> Phrase {
        let Some((habit, count)) = self.costliest_habit() else {
            return Phrase::new("habit-none");
        };
        let key = match habit {
            Habit::Holes => "habit-holes",
            Habit::Burying => "habit-burying",
            Habit::Height => "habit-height",
            Habit::Surface => "habit-surface",
            Habit::Spins => "habit-spins",
            Habit::Clears => "habit-clears",
            Habit::Planning => "habit-planning",
        };
        Phrase::new("review-habit")
            .with("count", count)
            .with("habit", Phrase::new(key))
    }
}
