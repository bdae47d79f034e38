//! Judges one move against the bot's own.

mod contrast;
mod grade;
mod hindsight;
mod line;
mod opinion;
mod reason;
mod scenario;

pub use grade::{Grade, Loss};
pub use hindsight::{Hindsight, Merit};
pub use reason::{Habit, Reason};
pub use scenario::{FindRescue, Scenario};

use serde::{Deserialize, Serialize};

use crate::bot::{Aim, Job, Move, Position, Search};
use grade::adds_a_hole;
use line::Line;
use opinion::Opinion;

/// The nodes of one step.
const STEP: u64 = 2000;
/// How many of the bot's lines a verdict has.
const LINES: usize = 3;

/// A position, and what it is played for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decision {
    pub position: Position,
    pub aim: Aim,
}

impl Decision {
    /// Whether quads, T-spins, back-to-backs and perfect clears are worth more than their lines.
    fn values_big_clears(&self) -> bool {
        self.position.rules.scoring.has_bonuses() && matches!(self.aim, Aim::Attack | Aim::Survive)
    }
}

/// The nodes that a judge's search of all moves may take. That of one move takes half as many.
/// Work is counted, never timed, so that the same
/// move gets the same verdict on every machine.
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
    /// Up to three lines with different first moves, the best first. No line is empty, nor is the list.
    pub lines: Vec<Vec<Move>>,
    pub loss: Loss,
    /// There is one for any move that is worse than good.
    pub reason: Option<Reason>,
    pub merit: Option<Merit>,
}

impl Verdict {
    pub fn grade(&self) -> Grade {
        self.loss.grade()
    }

    pub fn best(&self) -> Move {
        self.lines[0][0]
    }
}

/// Finds the move that a judge holds others against, by the judge's own first search.
#[derive(Serialize, Deserialize)]
pub struct BestMove(pub Decision, pub Effort);

impl Job for BestMove {
    const NAME: &'static str = "best";

    type Answer = Option<Move>;

    fn run(self, mut report: impl FnMut(Option<Move>) -> bool) {
        let search = Opinion::first(&self.0).search(&self.0.position.moves());
        report(self.1.spend_on(search).best());
    }
}

/// A move to be graded.
#[derive(Serialize, Deserialize)]
pub struct Judge {
    decision: Decision,
    played: Move,
    effort: Effort,
    hindsight: Hindsight,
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
    pub fn new(decision: Decision, played: Move, effort: Effort) -> Self {
        Self {
            decision,
            played,
            effort,
            hindsight: Hindsight::default(),
        }
    }

    pub fn knowing(self, hindsight: Hindsight) -> Self {
        Self { hindsight, ..self }
    }

    /// A search of all moves gives the bot's. It gives up early on those that it dislikes, so that move
    /// and the played one then get a search each.
    pub fn finish(self) -> Verdict {
        let (decision, played) = (&self.decision, self.played);
        let opinion = Opinion::first(decision);
        let search = (self.effort).spend_on(opinion.search(&decision.position.moves()));
        let mut verdict = Verdict {
            decision: decision.clone(),
            played,
            lines: Vec::new(),
            loss: Loss::NONE,
            reason: None,
            merit: self.hindsight.book.clone().map(Merit::Book),
        };
        let rival = search.best().filter(|own| !own.locks_as(played));
        let first = match rival {
            None => Line::found_by(&search, played),
            Some(own) if verdict.merit.is_some() => Line::found_by(&search, own),
            Some(own) => self.compare(&opinion, own, &mut verdict),
        };
        for line in [first.moves].into_iter().chain(search.lines()) {
            if verdict.lines.len() == LINES {
                break;
            } else if !verdict.lines.iter().any(|other| other[0].locks_as(line[0])) {
                verdict.lines.push(line);
            }
        }
        verdict
    }

    /// Fills in what the played move loses against the bot's, and gives the line of the better one.
    fn compare(&self, opinion: &Opinion, rival: Move, verdict: &mut Verdict) -> Line {
        let (decision, effort) = (&self.decision, self.effort.halved());
        let ideas = self.hindsight.ideas(decision, self.played);
        let lines = |opinion: &Opinion| {
            [
                opinion.follow(rival, &[], effort),
                opinion.follow(self.played, &ideas, effort),
            ]
        };
        let [own, theirs] = lines(opinion);
        let mut shortfall = Loss::between(decision, &own, &theirs);
        if shortfall == Loss::NONE {
            return theirs;
        }
        let (fate, adds_a_hole) = (
            self.hindsight.fate(decision, self.played),
            adds_a_hole(decision, &own, &theirs),
        );
        let weighed = |shortfall: Loss| shortfall.weighed(decision.aim, adds_a_hole, fate);
        // Strong players differ in style, so a move is only as poor as the kindest of them finds it.
        for other in Opinion::others(decision) {
            if !weighed(shortfall).grade().is_sound() {
                let [own, theirs] = lines(&other);
                shortfall = shortfall.min(Loss::between(decision, &own, &theirs));
            }
        }
        verdict.loss = weighed(shortfall);
        match verdict.grade().is_sound() {
            true => verdict.merit = (adds_a_hole && fate.is_set_up).then_some(Merit::SetUp),
            false => verdict.reason = Reason::of(decision, &own, &theirs),
        }
        // A player can learn nothing from a mark that comes with no reason.
        if verdict.reason.is_none() {
            verdict.loss = verdict.loss.min(Loss::MOST_SOUND);
        }
        own
    }
}
