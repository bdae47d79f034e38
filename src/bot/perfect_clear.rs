//! Wraps the perfect-clear solver in background jobs, so that the game never stutters. It also lets the bot ask the
//! solver for moves that make a perfect clear.

use serde::{Deserialize, Serialize};

use super::{BotPosition, Fall, Job, PieceMove};
use crate::{
    rules::{Field, Piece, PieceGenerator, Randomizer, RuleSet},
    solver::{HoldSlot, ParallelSearch, Problem, Solution, SolutionFinder},
};

/// A background job that looks for perfect clears in a position.
#[derive(Clone, Serialize, Deserialize)]
pub struct FindPerfectClears {
    pub rules: RuleSet,
    pub field: Field,
    /// The piece in play, followed by the pieces to come.
    pub queue: Vec<Piece>,
    pub hold: HoldSlot,
    /// The number of lines to clear. `None` asks for the fewest lines with which a perfect clear is possible.
    pub height: Option<u32>,
    /// The largest number of solutions to return.
    pub most: usize,
}

impl FindPerfectClears {
    /// The most pieces that a perfect clear may take. With more, proving that there is no solution could take minutes.
    pub const MAX_PIECES: usize = 10;

    /// Finds perfect clears, trying the lowest number of lines first. Returns the solutions for the first height that
    /// works. Returns `None` if `should_continue` cancelled the search by returning false.
    fn solve(&self, mut should_continue: impl FnMut() -> bool) -> Option<Vec<Solution>> {
        let heights = self
            .height
            .map_or(1..=Problem::MAX_HEIGHT, |height| height..=height);
        let problems =
            heights.flat_map(|height| Problem::new(&self.field, height, &self.rules, self.hold));
        for problem in problems.filter(|problem| problem.pieces_needed() <= Self::MAX_PIECES) {
            // Solutions without 180 rotations are tried first, because not every player has a key for them.
            for problem in [problem.clone(), problem.with_180()] {
                let listing = SolutionFinder::new(&problem, &self.queue, self.most);
                let has_finished = listing.work(&mut should_continue);
                if !has_finished {
                    return None;
                }
                let solutions = listing.solutions();
                if !solutions.is_empty() {
                    return Some(solutions);
                }
            }
        }
        Some(Vec::new())
    }
}

impl Job for FindPerfectClears {
    const NAME: &'static str = "find-perfect-clears";

    type Answer = Vec<Solution>;

    fn run(self, mut report: impl FnMut(Vec<Solution>) -> bool) {
        if let Some(solutions) = self.solve(|| report(Vec::new())) {
            report(solutions);
        }
    }
}

/// A background job that deals random bags until it finds a queue with which a board has a perfect clear.
#[derive(Clone, Serialize, Deserialize)]
pub struct DealPerfectClear {
    pub field: Field,
    pub height: u32,
    /// The piece that earlier bags have left in the hold slot, if any.
    pub held: Option<Piece>,
    pub seed: u64,
}

impl Job for DealPerfectClear {
    const NAME: &'static str = "deal-perfect-clear";

    /// The queue that was dealt and one of its solutions, or `None` if no queue was found.
    type Answer = Option<(Vec<Piece>, Solution)>;

    fn run(self, mut report: impl FnMut(Self::Answer) -> bool) {
        const MAX_DEALS: u64 = 1000;

        let hold = self.held.map_or(HoldSlot::Empty, HoldSlot::Holding);
        let problem = Problem::new(&self.field, self.height, &RuleSet::default(), hold);
        let deal = |problem: &Problem, seed| {
            let mut bags = PieceGenerator::new(Randomizer::Bag, seed);
            let queue: Vec<_> = (0..problem.usable_queue_length())
                .map(|_| bags.deal())
                .collect();
            problem
                .solutions(&queue, 1)
                .pop()
                .map(|solution| (queue, solution))
        };
        let mut seeds = self.seed..self.seed + MAX_DEALS;
        let answer = problem
            .ok()
            .and_then(|problem| seeds.find_map(|seed| deal(&problem, seed)));
        report(answer);
    }
}

/// Returns moves that make a perfect clear with the pieces that the player can see, if there are any.
pub fn perfect_clear_line(position: &BotPosition) -> Option<Vec<PieceMove>> {
    const MAX_PIECES: usize = 7;

    // The solver ignores gravity, so its moves may be out of reach when gravity matters.
    if position.limits.fall != Fall::Free {
        return None;
    }
    let queue = position.visible_pieces();
    let hold = position.hold_slot();
    let known = (queue.len() + usize::from(hold.piece().is_some())).min(MAX_PIECES);
    let solution = (1..=Problem::MAX_HEIGHT)
        .flat_map(|rows| Problem::new(&position.field, rows, &position.rules, hold))
        .filter(|problem| (1..=known).contains(&problem.pieces_needed()))
        .find_map(|problem| problem.solutions(&queue, 1).pop())?;
    Some(solution.moves)
}
