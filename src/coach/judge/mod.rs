//! Grades one move by comparing it with the move that the bot would play.

mod contrast;
mod evaluator;
mod grade;
mod hindsight;
mod line;
mod reason;
mod scenario;

pub use grade::{Grade, Loss};
pub use hindsight::{Hindsight, Merit};
pub use reason::{Habit, Reason};
pub use scenario::{FindRescue, Scenario};

use serde::{Deserialize, Serialize};

use crate::bot::{Aim, BeamSearch, BotPosition, Job, PieceMove};
use evaluator::Evaluator;
use grade::adds_a_hole;
use line::ScoredLine;

/// How many nodes a search visits between two checks of whether it has done enough.
const NODES_PER_STEP: u64 = 2000;
/// A search that has used up its budget of nodes (its [`Effort`]) carries on if it has not yet followed any line of
/// moves to the end. It stops for good at this many times the budget.
const MAX_OVERRUN: u64 = 4;
/// How many of the bot's best lines a verdict lists.
const MAX_LINES: usize = 3;

/// A position in which a move has to be chosen, and the aim that the move should serve.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decision {
    pub position: BotPosition,
    pub aim: Aim,
}

impl Decision {
    /// Returns whether quads, T-spins, back-to-backs and perfect clears are worth more than the
    /// lines that they clear.
    fn values_big_clears(&self) -> bool {
        self.position.rules.scoring.has_bonuses() && matches!(self.aim, Aim::Attack | Aim::Survive)
    }
}

/// The number of nodes that the judge may search to find the best move. A search that follows up a
/// single move gets half as many.
///
/// Work is counted in nodes and never timed, so that a move gets the same verdict on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effort(pub u64);

impl Default for Effort {
    fn default() -> Self {
        Self(16_000)
    }
}

impl Effort {
    const fn halved(self) -> Self {
        Self(self.0 / 2)
    }

    /// Runs the search until it has used up this effort, and returns it.
    fn spend_on(self, mut search: BeamSearch) -> BeamSearch {
        loop {
            search.think(NODES_PER_STEP);
            // A search that has not yet followed any line of moves to the end carries on past its budget of nodes. An
            // unfinished line is scored as a lost game, so stopping now would give a false verdict.
            let is_enough = search.nodes() >= self.0 && ScoredLine::is_complete(&search);
            let is_at_limit = search.nodes() >= MAX_OVERRUN * self.0.max(NODES_PER_STEP);
            if is_enough || search.is_done() || is_at_limit {
                return search;
            }
        }
    }
}

/// The judge's assessment of one move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveVerdict {
    pub decision: Decision,
    pub played: PieceMove,
    /// Up to three of the best lines of play, with the best first. Each starts with a different
    /// move. There is at least one line, and no line is empty.
    pub lines: Vec<Vec<PieceMove>>,
    pub loss: Loss,
    /// What is wrong with the move. Every move that is graded worse than good has a reason.
    pub reason: Option<Reason>,
    pub merit: Option<Merit>,
}

impl MoveVerdict {
    pub fn grade(&self) -> Grade {
        self.loss.grade()
    }

    pub fn best(&self) -> PieceMove {
        self.lines[0][0]
    }
}

/// A background job that finds the move that the [`Judge`] would compare a played move with. It
/// runs the same first search as the judge.
#[derive(Serialize, Deserialize)]
pub struct FindBestMove(pub Decision, pub Effort);

impl Job for FindBestMove {
    const NAME: &'static str = "best";

    type Answer = Option<PieceMove>;

    fn run(self, mut report: impl FnMut(Option<PieceMove>) -> bool) {
        let Self(decision, effort) = self;
        let search = Evaluator::main(&decision).search(&decision.position.moves());
        report(effort.spend_on(search).best());
    }
}

/// A background job that grades one move.
#[derive(Serialize, Deserialize)]
pub struct Judge {
    decision: Decision,
    played: PieceMove,
    effort: Effort,
    hindsight: Hindsight,
}

impl Job for Judge {
    const NAME: &'static str = "judge";

    type Answer = MoveVerdict;

    fn run(self, mut report: impl FnMut(MoveVerdict) -> bool) {
        report(self.finish());
    }
}

impl Judge {
    /// Creates the job. The played move must fit the decision's field.
    pub fn new(decision: Decision, played: PieceMove, effort: Effort) -> Self {
        Self {
            decision,
            played,
            effort,
            hindsight: Hindsight::default(),
        }
    }

    pub fn with_hindsight(self, hindsight: Hindsight) -> Self {
        Self { hindsight, ..self }
    }

    /// Runs the searches, and returns the verdict.
    ///
    /// A first search of all moves finds the bot's move. That search gives up early on moves that
    /// look poor, so the bot's move and the played move then each get a search of their own.
    pub fn finish(self) -> MoveVerdict {
        let decision = &self.decision;
        let played = self.played;
        let evaluator = Evaluator::main(decision);
        let search = self
            .effort
            .spend_on(evaluator.search(&decision.position.moves()));
        let mut verdict = MoveVerdict {
            decision: decision.clone(),
            played,
            lines: Vec::new(),
            loss: Loss::NONE,
            reason: None,
            merit: self.hindsight.book.clone().map(Merit::Book),
        };
        let rival = search.best().filter(|best| !best.locks_like(played));
        let first = match rival {
            None => ScoredLine::found_by(&search, played),
            Some(best) if verdict.merit.is_some() => ScoredLine::found_by(&search, best),
            Some(best) => self.compare(&evaluator, best, &mut verdict),
        };
        for line in [first.moves].into_iter().chain(search.lines()) {
            if verdict.lines.len() == MAX_LINES {
                break;
            }
            if !verdict
                .lines
                .iter()
                .any(|other| other[0].locks_like(line[0]))
            {
                verdict.lines.push(line);
            }
        }
        verdict
    }

    /// Compares the played move with `rival`, the bot's move, and fills in the verdict's loss,
    /// reason and merit. Returns the line of the better move.
    fn compare(
        &self,
        evaluator: &Evaluator,
        rival: PieceMove,
        verdict: &mut MoveVerdict,
    ) -> ScoredLine {
        let decision = &self.decision;
        let effort = self.effort.halved();
        let candidates = self.hindsight.candidate_lines(decision, self.played);
        let search_both = |evaluator: &Evaluator| {
            let best = evaluator.follow(rival, &[], effort);
            let played = evaluator.follow(self.played, &candidates, effort);
            (best, played)
        };
        let (best, played) = search_both(evaluator);
        let mut shortfall = Loss::between(decision, &best, &played);
        if shortfall == Loss::NONE {
            return played;
        }
        let aftermath = self.hindsight.aftermath(decision, self.played);
        let adds_a_hole = adds_a_hole(decision, &best, &played);
        let loss_for = |shortfall: Loss| shortfall.adjusted(decision.aim, adds_a_hole, aftermath);
        // Strong players differ in style, so other weights are tried before a move is marked down,
        // and the smallest shortfall counts.
        for other in Evaluator::second_opinions(decision) {
            if !loss_for(shortfall).grade().is_sound() {
                let (best, played) = search_both(&other);
                shortfall = shortfall.min(Loss::between(decision, &best, &played));
            }
        }
        verdict.loss = loss_for(shortfall);
        if verdict.grade().is_sound() {
            verdict.merit = (adds_a_hole && aftermath.is_setup).then_some(Merit::SetUp);
        } else {
            verdict.reason = Reason::of(decision, &best, &played);
        }
        // A player learns nothing from a bad grade without a reason, so such a move is graded as
        // good at worst.
        if verdict.reason.is_none() {
            verdict.loss = verdict.loss.min(Loss::MAX_SOUND);
        }
        best
    }
}
