//! Deals random bags from which an opener can be built, for the opener trainer.

use super::{Blueprint, Objective, Opener, Task};
use crate::rules::{Piece, PieceGenerator, Randomizer, RuleSet};

/// The number of pieces dealt: three bags, and a fourth to fill the previews.
const PIECES_DEALT: usize = 28;
/// The opener trainer tries at most this many seeds to find a piece order that allows the opener.
const MAX_SEEDS: u64 = 5000;
/// The trainer finds this many random piece orders that allow the opener, and deals the order that needs the fewest
/// tucks.
const DEALS_COMPARED: usize = 4;

impl Opener {
    /// Returns a task with a random piece order in which the whole opener can be built, or `None` if no such order is
    /// found. Of the first few suitable orders, it picks the one that needs the fewest tucks.
    ///
    /// `route` is the version of the opener that the player wants to learn, as one blueprint (a drawing of the shape)
    /// for each bag. If it is not empty, the pieces must allow that version, although the task still accepts any
    /// version. If `bag` is not empty, it is dealt as the first bag.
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
