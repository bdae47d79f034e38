//! Chooses the bot's weights with which the judge evaluates a position, and searches with them.

use std::sync::{Arc, LazyLock};

use super::{Decision, Effort, line::ScoredLine};
use crate::{
    bot::{Aim, BeamSearch, PieceMove, Weights},
    rules::VersusRules,
};

/// A position and one set of the bot's weights. Scores from the same evaluator can be compared with
/// each other.
pub struct Evaluator<'a> {
    decision: &'a Decision,
    weights: Arc<Weights>,
}

impl<'a> Evaluator<'a> {
    /// Returns the evaluator that finds the best moves, which the coach shows to the player.
    ///
    /// When the aim is to attack, it averages the bot's two sets of weights: the learned set, which has a neural
    /// network, and the plain set, which has none. The learned set alone would play for nothing but long combos.
    pub fn main(decision: &'a Decision) -> Self {
        fn tempered(rules: VersusRules) -> Arc<Weights> {
            let learned = Aim::Attack.weights(&rules.rules());
            Arc::new(learned.averaged_with(&Aim::Attack.plain_weights()))
        }
        static TEMPERED: [LazyLock<Arc<Weights>>; 2] = [
            LazyLock::new(|| tempered(VersusRules::Modern)),
            LazyLock::new(|| tempered(VersusRules::League)),
        ];
        let rules = &decision.position.rules;
        let weights = match (decision.aim, VersusRules::from_rules(rules)) {
            (Aim::Attack, Some(rules)) => Arc::clone(&TEMPERED[rules as usize]),
            (aim, _) => aim.weights(rules),
        };
        Self { decision, weights }
    }

    /// Returns the other evaluators, which must all agree that a move is poor before it gets a poor grade. When the aim
    /// is to attack, one uses the bot's weights without a neural network, and one uses its learned weights. Other aims
    /// have no second opinions.
    pub fn second_opinions(decision: &'a Decision) -> Vec<Self> {
        let Decision { position, aim } = decision;
        if *aim != Aim::Attack {
            return Vec::new();
        }
        let styles = [aim.plain_weights(), aim.weights(&position.rules)];
        styles.map(|weights| Self { decision, weights }).into()
    }

    pub fn search(&self, moves: &[PieceMove]) -> BeamSearch {
        let Decision { position, aim } = self.decision;
        BeamSearch::with_first_moves(position, *aim, Arc::clone(&self.weights), moves)
    }

    /// Returns the best line that starts with the move `first`. The `candidates` are lines that
    /// also start with `first`, and the search looks at them before any others.
    pub fn follow(
        &self,
        first: PieceMove,
        candidates: &[Vec<PieceMove>],
        effort: Effort,
    ) -> ScoredLine {
        let mut search = self.search(&[first]);
        for line in candidates {
            _ = search.add_line(line);
        }
        ScoredLine::found_by(&effort.spend_on(search), first)
    }
}
