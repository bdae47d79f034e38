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

/// The bot's search visits this many positions (nodes) at a time, and then checks whether it can stop.
const NODES_PER_STEP: u64 = 2000;
/// A search may overrun its budget (its [`Effort`]) until one sequence of moves reaches the full search depth. It is
/// stopped regardless at this many times the budget.
const MAX_OVERRUN: u64 = 4;
/// The verdict on a move lists at most this many of the bot's best sequences of moves.
const MAX_LINES: usize = 3;

/// A position in which a move has to be chosen, and the aim that the move should serve.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decision {
    pub position: BotPosition,
    pub aim: Aim,
}

impl Decision {
    /// Returns whether quads, T-spins, back-to-backs and perfect clears earn a bonus that matters for the player's aim.
    fn values_big_clears(&self) -> bool {
        self.position.rules.scoring.has_bonuses() && matches!(self.aim, Aim::Attack | Aim::Survive)
    }
}

/// The number of positions (nodes) that the coach may search to find the best move. A search that examines only one
/// given move gets half as many.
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

    /// Runs `search` until it has visited the number of positions that this effort allows. Returns the search, so that
    /// its results can be read.
    fn spend_on(self, mut search: BeamSearch) -> BeamSearch {
        loop {
            search.think(NODES_PER_STEP);
            // `self.0` is the budget: the number of positions (nodes) to search. The search may exceed it until at
            // least one sequence of moves reaches the full search depth. Stopping earlier would give a false verdict,
            // because a shorter sequence is scored as a lost game.
            let is_enough = search.nodes() >= self.0 && ScoredLine::is_complete(&search);
            let is_at_limit = search.nodes() >= MAX_OVERRUN * self.0.max(NODES_PER_STEP);
            if is_enough || search.is_done() || is_at_limit {
                return search;
            }
        }
    }
}

/// The coach's assessment of one move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveVerdict {
    pub decision: Decision,
    pub played: PieceMove,
    /// The bot's best sequences of moves, with the best first. There are one to three sequences. None is empty, and
    /// each starts with a different move.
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

/// A background job that finds the bot's best move in a position. It searches in the same way as [`Judge`], the job
/// that grades moves, so both agree on which move is best.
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
    /// Creates the job that grades the move `played`. That move must fit the field in `decision`.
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

    /// Compares the played move with `rival`, the bot's move. It writes into `verdict` how much worse the played move
    /// is, and any reason to blame or praise it. Returns the sequence of moves that starts with the better of the two.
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
        // Strong players differ in style, so a move that looks poor is scored again with other sets of the bot's
        // weights. The most lenient result counts.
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
        // A bad grade teaches the player nothing unless it comes with a reason. If no reason was found, the move's loss
        // is capped so that its grade is at least "good".
        if verdict.reason.is_none() {
            verdict.loss = verdict.loss.min(Loss::MAX_SOUND);
        }
        best
    }
}
