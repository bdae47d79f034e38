//! Deals the bags with which an opener is trained.

use super::{Blueprint, Objective, Opener, Task};
use crate::rules::{Piece, PieceGenerator, Randomizer, RuleSet};

/// Three bags, and the previews after them.
const PIECES_DEALT: usize = 28;

impl Opener {
    /// Deals bags until they build it to its end: from this form, and after this first bag, if those are given.
    /// Its other forms count too. Of a few such deals it takes the one with the fewest tucks.
    pub fn deal(
        &'static self,
        form: Option<&'static Blueprint>,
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
            task.cursors = form
                .into_iter()
                .chain(&self.forms)
                .map(Blueprint::start)
                .collect();
            let wanted = &task.cursors[..if form.is_some() {
                1
            } else {
                task.cursors.len()
            }];
            let moves = wanted
                .iter()
                .find_map(|cursor| cursor.plan(task.pieces()))?;
            Some((task.tucks(&moves), task))
        });
        deals
            .take(4)
            .min_by_key(|&(tucks, _)| tucks)
            .map(|(_, task)| task)
    }
}
