//! The review of a game: a verdict on each of its first player's moves, one after another.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{Effort, Fumen, FumenPage, Grade, Habit, Judge, Verdict, moments::Moments};
use crate::{
    replay::Replay,
    rules::{Aim, VersusRules},
    sim::Setup,
    text::Language,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReviewedMove {
    /// Which piece of the game, from 1.
    pub number: u32,
    pub verdict: Verdict,
}

pub struct Review {
    moments: Moments,
    effort: Effort,
    /// The number of the move that is being judged.
    judging: Option<u32>,
    moves: Vec<ReviewedMove>,
}

impl Review {
    /// A longer game is reviewed up to here.
    pub const MAX_MOVES: usize = 10_000;

    /// The bot's sense of a good board holds only under `modern` and `league`, and not where only combos count.
    pub fn is_possible(setup: &Setup) -> bool {
        VersusRules::of(&setup.config.rules).is_some() && setup.config.aim() != Aim::Combo
    }

    /// A review that has yet to judge its first move, if one is [possible](Self::is_possible).
    pub fn new(replay: Replay, effort: Effort) -> Option<Self> {
        Self::is_possible(&replay.setup).then(|| Self {
            moments: Moments::new(replay),
            effort,
            judging: None,
            moves: Vec::new(),
        })
    }

    /// Plays a little further, and gives the next move to judge once it comes to one.
    pub fn next_move(&mut self) -> Option<Judge> {
        let moment = self.moments.step()?;
        self.judging = Some(moment.number);
        Some(Judge::new(moment.decision, moment.played, self.effort))
    }

    /// Takes the verdict on the move that was given out last.
    pub fn add(&mut self, verdict: Verdict) {
        self.moves.extend(
            self.judging
                .take()
                .map(|number| ReviewedMove { number, verdict }),
        );
    }

    /// Judges the next move here and now, if the replay comes to one soon.
    pub fn step(&mut self) {
        if let Some(judge) = self.next_move() {
            self.add(judge.finish());
        }
    }

    pub fn finish(mut self) -> Self {
        while !self.is_done() {
            self.step();
        }
        self
    }

    pub fn is_done(&self) -> bool {
        self.judging.is_none() && (self.moments.is_over() || self.moves.len() >= Self::MAX_MOVES)
    }

    pub fn percent_done(&self) -> u32 {
        if self.is_done() {
            return 100;
        }
        // The work goes by pieces, but only a recording says how many there are.
        let pieces = self
            .replay()
            .metadata
            .result
            .map_or(0, |result| result.pieces);
        let by_pieces = (self.moves.len() as u32 * 100).checked_div(pieces);
        by_pieces.unwrap_or(self.moments.percent_played()).min(99)
    }

    pub const fn replay(&self) -> &Replay {
        self.moments.replay()
    }

    /// The moves that have been judged so far.
    pub fn moves(&self) -> &[ReviewedMove] {
        &self.moves
    }

    fn verdicts(&self) -> impl Iterator<Item = &Verdict> {
        self.moves.iter().map(|reviewed| &reviewed.verdict)
    }

    /// The mean accuracy of the moves, from 0 to 100, to one decimal.
    pub fn accuracy(&self) -> f64 {
        if self.moves.is_empty() {
            return 100.0;
        }
        let sum: f64 = self.verdicts().map(|verdict| verdict.loss.accuracy()).sum();
        (sum * 10.0 / self.moves.len() as f64).round() / 10.0
    }

    pub fn count(&self, grade: Grade) -> u32 {
        let graded = self.verdicts().filter(|verdict| verdict.grade() == grade);
        graded.count() as u32
    }

    /// Where in [`moves`](Self::moves) the costliest mistakes are, in the order of the game.
    pub fn worst_mistakes(&self, most: usize) -> Vec<usize> {
        let mut mistakes: Vec<_> = (0..self.moves.len())
            .filter(|&index| self.moves[index].verdict.grade().is_mistake())
            .collect();
        mistakes.sort_by_key(|&index| Reverse(self.moves[index].verdict.loss));
        mistakes.truncate(most);
        mistakes.sort_unstable();
        mistakes
    }

    /// The habit that lost the most in all, and the number of moves that showed it.
    pub fn costliest_habit(&self) -> Option<(Habit, u32)> {
        let mut habits = BTreeMap::<_, (u32, u32)>::new();
        for verdict in self.verdicts() {
            if let Some(reason) = verdict.reason {
                let (loss, count) = habits.entry(reason.habit()).or_default();
                (*loss, *count) = (*loss + verdict.loss.0, *count + 1);
            }
        }
        let (habit, (_, count)) = habits.into_iter().max_by_key(|&(_, cost)| cost)?;
        Some((habit, count))
    }

    /// A page for each move, with a comment on each mistake.
    pub fn to_fumen(&self, language: Language) -> Fumen {
        let page = |verdict: &Verdict| FumenPage {
            field: verdict.decision.position.field.clone(),
            piece: Some(verdict.played.placement),
            locks: true,
            comment: if verdict.grade().is_mistake() {
                language.say(&verdict.phrase())
            } else {
                String::new()
            },
        };
        Fumen {
            pages: self.verdicts().map(page).collect(),
        }
    }
}
