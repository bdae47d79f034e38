//! The solver's work as jobs, so that no frame waits for it.

use serde::{Deserialize, Serialize};

use super::{Fall, Job, Move, Position};
use crate::{
    rules::{Field, Piece, PieceGenerator, Randomizer, RuleSet},
    solver::{Hold, Listing, Problem, Search, Solution},
};

/// A position in which to look for perfect clears.
#[derive(Clone, Serialize, Deserialize)]
pub struct FindPerfectClears {
    pub rules: RuleSet,
    pub field: Field,
    /// The piece in play, and then those to come.
    pub queue: Vec<Piece>,
    pub hold: Hold,
    /// The lines to clear; or with none, the fewest that it can be done in.
    pub height: Option<u32>,
    pub most: usize,
}

impl FindPerfectClears {
    /// With more, saying that there is no solution could take minutes.
    pub const MAX_PIECES: usize = 10;

    /// None if `go_on` said no.
    fn solve(&self, mut go_on: impl FnMut() -> bool) -> Option<Vec<Solution>> {
        let heights = self.height.map_or(1..=Problem::MAX_HEIGHT, |it| it..=it);
        let problems =
            heights.flat_map(|height| Problem::new(&self.field, height, &self.rules, self.hold));
        for problem in problems.filter(|it| it.pieces() <= Self::MAX_PIECES) {
            // Quarter rotations first, since not every player has a key for 180.
            for problem in [problem.clone(), problem.with_180()] {
                let listing = Listing::new(&problem, &self.queue, self.most);
                listing.work(&mut go_on).then_some(())?;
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

/// Looks for pieces, as bags deal them, with which a board has a perfect clear.
#[derive(Clone, Serialize, Deserialize)]
pub struct DealPerfectClear {
    pub field: Field,
    pub height: u32,
    /// The piece that earlier bags have left in the hold slot.
    pub held: Option<Piece>,
    pub seed: u64,
}

impl Job for DealPerfectClear {
    const NAME: &'static str = "deal-perfect-clear";

    /// The queue and one solution.
    type Answer = Option<(Vec<Piece>, Solution)>;

    fn run(self, mut report: impl FnMut(Self::Answer) -> bool) {
        let hold = self.held.map_or(Hold::Empty, Hold::Holding);
        let problem = Problem::new(&self.field, self.height, &RuleSet::default(), hold);
        let deal = |problem: &Problem, seed| {
            let mut bags = PieceGenerator::new(Randomizer::Bag, seed);
            let queue: Vec<_> = (0..problem.pieces_in_reach())
                .map(|_| bags.deal())
                .collect();
            problem
                .solutions(&queue, 1)
                .pop()
                .map(|solution| (queue, solution))
        };
        let mut seeds = self.seed..self.seed + 1000;
        report(
            problem
                .ok()
                .and_then(|problem| seeds.find_map(|seed| deal(&problem, seed))),
        );
    }
}

/// Moves that empty the board with the pieces that the player can see.
pub fn perfect_clear_line(position: &Position) -> Option<Vec<Move>> {
    let (queue, hold) = (position.pieces_in_sight(), position.hold_slot());
    let known = (queue.len() + usize::from(hold.piece().is_some())).min(7);
    let heights = (1..=Problem::MAX_HEIGHT).filter(|_| position.limits.fall == Fall::Free);
    let problems =
        heights.flat_map(|rows| Problem::new(&position.field, rows, &position.rules, hold));
    let mut in_reach = problems.filter(|problem| (1..=known).contains(&problem.pieces()));
    Some(
        in_reach
            .find_map(|problem| problem.solutions(&queue, 1).pop())?
            .moves,
    )
}
