//! Picks the weights that the bot uses to score boards when the coach grades a move, and runs searches with those
//! weights.

use std::sync::{Arc, LazyLock};

use super::{Decision, Effort, line::ScoredLine};
use crate::{
    bot::{Aim, BeamSearch, PieceMove, Weights},
    rules::VersusRules,
};

/// Scores moves in one position, using one set of the bot's weights. Only scores from the same evaluator are
/// comparable.
pub struct Evaluator<'a> {
    decision: &'a Decision,
    weights: Arc<Weights>,
}

impl<'a> Evaluator<'a> {
    /// Returns the main evaluator, which finds the best moves for the coach to show.
    ///
    /// The bot has two sets of weights for scoring boards: a learned set with a neural network, and a plain set without
    /// one. When the aim is to attack, this evaluator averages them, because the learned set alone would play only for
    /// long combos.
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

    /// Returns extra evaluators that double-check the main evaluator. A move gets a poor grade only if they all agree
    /// that it is poor.
    ///
    /// When the player's aim is to attack, there are two: one scores boards without a neural network, and one uses the
    /// bot's learned weights. For other aims the list is empty.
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

    /// Returns the best sequence of moves that starts with `first`. The `candidates` are suggested sequences that also
    /// start with `first`, and the search tries them before any others.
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
