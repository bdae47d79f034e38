//! One strong player's sense of a position.

use std::sync::{Arc, LazyLock};

use super::{Decision, Effort, line::Line};
use crate::{
    bot::{Aim, Move, Search, Weights},
    rules::VersusRules,
};

/// The scores of any two of its searches compare.
pub struct Opinion<'a> {
    decision: &'a Decision,
    weights: Arc<Weights>,
}

impl<'a> Opinion<'a> {
    /// The one whose moves are shown. For attack the learned weights alone would play for nothing but long
    /// combos, so it takes their mean with the plain ones.
    pub fn first(decision: &'a Decision) -> Self {
        fn tempered(rules: VersusRules) -> Arc<Weights> {
            let learned = Aim::Attack.weights(&rules.rules());
            Arc::new(learned.tempered(&Aim::Attack.plain_weights()))
        }
        static TEMPERED: [LazyLock<Arc<Weights>>; 2] = [
            LazyLock::new(|| tempered(VersusRules::Modern)),
            LazyLock::new(|| tempered(VersusRules::League)),
        ];
        let rules = &decision.position.rules;
        let weights = match (decision.aim, VersusRules::of(rules)) {
            (Aim::Attack, Some(rules)) => Arc::clone(&TEMPERED[rules as usize]),
            (aim, _) => aim.weights(rules),
        };
        Self { decision, weights }
    }

    /// Those that have to agree before a move is marked down.
    pub fn others(decision: &'a Decision) -> impl Iterator<Item = Self> {
        let Decision { position, aim } = decision;
        let styles =
            (*aim == Aim::Attack).then(|| [aim.plain_weights(), aim.weights(&position.rules)]);
        styles
            .into_iter()
            .flatten()
            .map(move |weights| Self { decision, weights })
    }

    pub fn search(&self, moves: &[Move]) -> Search {
        let Decision { position, aim } = self.decision;
        Search::among(position, *aim, Arc::clone(&self.weights), moves)
    }

    /// The best that follows a move. Each of the ideas is a line that begins with it, and is looked into first.
    pub fn follow(&self, first: Move, ideas: &[Vec<Move>], effort: Effort) -> Line {
        let mut search = self.search(&[first]);
        ideas.iter().for_each(|line| _ = search.consider(line));
        Line::found_by(&effort.spend_on(search), first)
    }
}
