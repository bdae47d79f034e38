//! Judges one move against the bot's own.

mod grade;
mod line;
mod reason;

pub use grade::{Grade, Loss};
pub use reason::{Habit, Reason};

use serde::{Deserialize, Serialize};

use crate::bot::{Aim, Job, Move, Position, Search};
use line::Line;

/// The nodes of one step.
const STEP: u64 = 2000;

/// A position, and what it is played for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decision {
    pub position: Position,
    pub aim: Aim,
}

impl Decision {
    /// The scores of any two such searches compare.
    fn search(&self, moves: &[Move]) -> Search {
        let weights = self.aim.coaching_weights(&self.position.rules);
        Search::among(&self.position, self.aim, weights, moves)
    }

    /// Whether quads, T-spins, back-to-backs and perfect clears are worth more than their lines.
    fn values_big_clears(&self) -> bool {
        self.position.rules.scoring.has_bonuses() && matches!(self.aim, Aim::Attack | Aim::Survive)
    }
}

/// The nodes that each of a judge's searches may take. Work is counted, never timed, so that the same
/// move gets the same verdict on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effort(pub u64);

impl Default for Effort {
    fn default() -> Self {
        Self(50_000)
    }
}

impl Effort {
    fn spend_on(self, mut search: Search) -> Search {
        loop {
            search.think(STEP);
            // With no line to its end yet, a search goes on a while: only then is the game known to be lost.
            let is_enough = search.nodes() >= self.0 && Line::is_complete(&search);
            if is_enough || search.is_done() || search.nodes() >= 4 * self.0.max(STEP) {
                return search;
            }
        }
    }
}

/// What a judge made of a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    pub decision: Decision,
    pub played: Move,
    /// The best move, then those meant to follow it. It is never empty.
    pub best_line: Vec<Move>,
    pub loss: Loss,
    /// There is one for any move that is worse than good.
    pub reason: Option<Reason>,
}

impl Verdict {
    pub fn grade(&self) -> Grade {
        self.loss.grade()
    }

    pub fn best(&self) -> Move {
        self.best_line[0]
    }
}

/// Finds the move that a judge holds others against, by the judge's own first search.
#[derive(Serialize, Deserialize)]
pub struct BestMove(pub Decision, pub Effort);

impl Job for BestMove {
    const NAME: &'static str = "best";

    type Answer = Option<Move>;

    fn run(self, mut report: impl FnMut(Option<Move>) -> bool) {
        report(
            self.1
                .spend_on(self.0.search(&self.0.position.moves()))
                .best(),
        );
    }
}

/// A move to be graded.
#[derive(Serialize, Deserialize)]
pub struct Judge {
    decision: Decision,
    played: Move,
    effort: Effort,
}

impl Job for Judge {
    const NAME: &'static str = "judge";

    type Answer = Verdict;

    fn run(self, mut report: impl FnMut(Verdict) -> bool) {
        report(self.finish());
    }
}

impl Judge {
    /// The played move must fit the decision's field.
    pub const fn new(decision: Decision, played: Move, effort: Effort) -> Self {
        Self {
            decision,
            played,
            effort,
        }
    }

    /// Three searches: one for the bot's move, then one as deep for that move as for the one played.
    /// The first alone will not do, since it gives up early on moves that it dislikes.
    pub fn finish(self) -> Verdict {
        let Self {
            decision,
            played,
            effort,
        } = self;
        let search = effort.spend_on(decision.search(&decision.position.moves()));
        let follow = |first| Line::found_by(&effort.spend_on(decision.search(&[first])), first);
        let (best, loss, reason) = match search.best().filter(|&own| !own.locks_as(played)) {
            None => (Line::found_by(&search, played), Loss::NONE, None),
            Some(own) => {
                let (own, theirs) = (follow(own), follow(played));
                let loss = Loss::between(&decision, &own, &theirs);
                let reason =
                    (loss.grade() > Grade::Good).then(|| Reason::of(&decision, &own, &theirs));
                (if loss == Loss::NONE { theirs } else { own }, loss, reason)
            }
        };
        Verdict {
            decision,
            played,
            best_line: best.moves,
            loss,
            reason,
        }
    }
}
