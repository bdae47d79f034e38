//! Deals the bags with which an opener is trained.

use super::{Blueprint, Objective, Opener, Task};
use crate::rules::{Piece, PieceGenerator, Randomizer, RuleSet};

/// Three bags, and the previews after them.
const PIECES_DEALT: usize = 28;

impl Opener {
    /// Deals bags until they build it to its end: along this route, and after this first bag, if those are given.
    /// Its other forms count too. Of a few such deals it takes the one with the fewest tucks.
    pub fn deal(
        &'static self,
        route: &[&'static Blueprint],
        bag: &[Piece],
        seed: u64,
    ) -> Option<Task> {
        let deals = (seed..seed + 5000).filter_map(|seed| {
            let mut bags = PieceGenerator::new(Randomizer::Bag, seed);
            let queue = bag
                .iter()
                .copied()
                .chain(std::iter::repeat_with(|| bags.deal()));
            let mut task = Task::new(
                Objective::Shape,
                RuleSet::default().empty_field(),
                queue.take(PIECES_DEALT).collect(),
            );
            task.cursors = self.forms.iter().map(Blueprint::start).collect();
            task.route = route.to_vec();
            let (_, moves) = if route.is_empty() {
                task.plan()?
            } else {
                task.plan_on_route()?
            };
            Some((task.tucks(&moves), task))
        });
        deals
            .take(4)
            .min_by_key(|&(tucks, _)| tucks)
            .map(|(_, task)| task)
    }
}
