//! Deals random bags from which an opener can be built, for the opener trainer.

use super::{Blueprint, Objective, Opener, Task};
use crate::rules::{Piece, PieceGenerator, Randomizer, RuleSet};

/// The number of pieces dealt: three bags, and a fourth to fill the previews.
const PIECES_DEALT: usize = 28;
/// How many seeds are tried before the search for a suitable deal gives up.
const MAX_SEEDS: u64 = 5000;
/// How many suitable deals are compared, to find the deal with the fewest tucks.
const DEALS_COMPARED: usize = 4;

impl Opener {
    /// Returns a task whose random bags allow the whole opener to be built, or `None` if no such
    /// deal is found. Of the first few suitable deals, it picks the deal that needs the fewest
    /// tucks.
    ///
    /// `route` lists one blueprint for each bag of the version of the opener that the player wants to learn. If it is
    /// not empty, the bags must allow those blueprints in that order, although the task still accepts any version of
    /// the opener. If `bag` is not empty, it is dealt as the first bag.
    pub fn deal(
        &'static self,
        route: &[&'static Blueprint],
        bag: &[Piece],
        seed: u64,
    ) -> Option<Task> {
        let deals = (seed..seed + MAX_SEEDS).filter_map(|seed| {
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
            .take(DEALS_COMPARED)
            .min_by_key(|&(tucks, _)| tucks)
            .map(|(_, task)| task)
    }
}
