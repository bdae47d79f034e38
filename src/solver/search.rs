//! Runs the solver's two searches: counting the queues of a pattern that have a perfect clear, and listing the
//! solutions of one queue.
//!
//! Neither search starts a thread. Any number of threads may call `work` at once, and the answer is always the same.

use std::{
    ops::ControlFlow,
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
};

use super::{
    Pattern, PiecesLeft, Problem, Solution,
    order::{OrderCache, OrderSearch},
    packing::{BRANCHES, Packings, Supply},
    queues::QueueTree,
    reach::ReachChecker,
    tile::PieceTile,
};
use crate::{
    movegen::{Generator, MoveLimits},
    rules::Piece,
};

/// The number of tries that a thread makes between two checks for cancellation. One try tests one queue against one way
/// to fill the board with pieces.
const TRIES_BETWEEN_CHECKS: u64 = 4096;

/// The state that the threads of one perfect clear search share. The search tries every way to fill the board with
/// pieces. That work is split into branches, and each thread takes one branch at a time.
struct SharedWork {
    problem: Problem,
    supply: Supply,
    /// The number of piece queues being solved. Each way to fill the board is tested with all of them.
    queues: u64,
    /// The search is split into branches, which threads take one at a time. This is the number of branches taken so
    /// far.
    taken: AtomicUsize,
    /// The search is split into branches, which threads take one at a time. This is the number of branches that are
    /// finished.
    finished: AtomicUsize,
    /// Whether the answer is already known, so that no more branches need to be searched.
    is_settled: AtomicBool,
}

impl SharedWork {
    fn new(problem: &Problem, pattern: &Pattern) -> Self {
        let mut supply = pattern.supply(problem.usable_queue_length());
        if let Some(held) = problem.hold.piece() {
            supply[held as usize] += 1;
        }

        let available = pattern.queue_length() + usize::from(problem.hold.piece().is_some());
        let is_possible = (1..=available).contains(&problem.pieces_needed());
        Self {
            problem: problem.clone(),
            supply,
            queues: pattern.queue_count(),
            taken: 0.into(),
            finished: 0.into(),
            is_settled: (!is_possible).into(),
        }
    }

    /// Takes branches (parts of the search) one at a time until none is left. Calls `take` with the branch's index and
    /// each way to fill the board that it finds. If `take` returns `Break`, the rest of that branch is skipped.
    ///
    /// Returns false if `should_continue` cancelled the search by returning false.
    fn run(
        &self,
        mut should_continue: impl FnMut() -> bool,
        mut take: impl FnMut(usize, &[&PieceTile], OrderSearch) -> ControlFlow<()>,
    ) -> bool {
        let Problem { rules, has_180, .. } = self.problem;
        let limits = MoveLimits {
            has_180,
            ..MoveLimits::PROTOCOL
        };
        let reach = ReachChecker::new(Generator::new(&rules, limits));
        let mut orders = OrderCache::new(reach, self.problem.filled, self.problem.pieces_needed());
        let mut packings = Packings::new(self.supply);
        let mut tries = 0;
        let mut is_stopped = false;
        while !self.is_settled.load(Relaxed) {
            let index = self.taken.fetch_add(1, Relaxed);
            if index >= BRANCHES {
                break;
            }
            packings.search(self.problem.free(), index, &mut |tiles| {
                tries += self.queues;
                if tries >= TRIES_BETWEEN_CHECKS {
                    tries = 0;
                    is_stopped = !should_continue();
                }
                if is_stopped {
                    return ControlFlow::Break(());
                }
                take(index, tiles, orders.for_packing(tiles))
            });
            if is_stopped {
                return false;
            }
            self.finished.fetch_add(1, Relaxed);
        }
        true
    }

    fn percent(&self) -> u32 {
        (100 * self.finished.load(Relaxed) / BRANCHES) as u32
    }
}

/// A search that several threads can work on at once.
pub trait ParallelSearch: Sync {
    /// Works on the search, and calls `should_continue` now and then. Returns true when no work is left, or false as
    /// soon as `should_continue` returns false.
    fn work(&self, should_continue: impl FnMut() -> bool) -> bool;

    /// Returns roughly how much of the search is done, from 0 to 100.
    fn percent(&self) -> u32;
}

/// Counts the queues of a pattern that have a perfect clear.
pub struct QueueCounter {
    work: SharedWork,
    queues: QueueTree,
}

impl QueueCounter {
    pub fn new(problem: &Problem, pattern: &Pattern) -> Self {
        Self {
            work: SharedWork::new(problem, pattern),
            queues: QueueTree::new(pattern, problem.usable_queue_length()),
        }
    }

    /// Returns the number of queues for which a perfect clear has been found so far.
    pub fn solved(&self) -> u64 {
        self.queues.solved()
    }
}

impl ParallelSearch for QueueCounter {
    fn work(&self, should_continue: impl FnMut() -> bool) -> bool {
        self.work.run(should_continue, |_, _, mut ordering| {
            let are_all_solved = ordering.solve(&self.queues, self.work.problem.hold);
            if are_all_solved {
                self.work.is_settled.store(true, Relaxed);
            }
            stop_if(self.work.is_settled.load(Relaxed))
        })
    }

    fn percent(&self) -> u32 {
        self.work.percent()
    }
}

/// Lists the solutions of one queue. Two solutions count as the same if their pieces end on the same cells.
pub struct SolutionFinder {
    work: SharedWork,
    queue: Vec<Piece>,
    /// The largest number of solutions to list.
    most: usize,
    /// The solutions found in each branch. Storing them by branch makes their order independent of the threads' timing.
    found: Mutex<Vec<Vec<Solution>>>,
}

impl SolutionFinder {
    pub fn new(problem: &Problem, queue: &[Piece], most: usize) -> Self {
        Self {
            work: SharedWork::new(problem, &Pattern::of(queue)),
            found: Mutex::new(vec![Vec::new(); BRANCHES]),
            queue: queue.to_vec(),
            most,
        }
    }

    /// Returns the solutions found so far.
    pub fn solutions(self) -> Vec<Solution> {
        let found = self.found.into_inner().expect("no search panics");
        found.into_iter().flatten().take(self.most).collect()
    }
}

impl ParallelSearch for SolutionFinder {
    fn work(&self, should_continue: impl FnMut() -> bool) -> bool {
        let problem = &self.work.problem;
        let pieces = PiecesLeft {
            queue: &self.queue,
            hold: problem.hold,
        };
        self.work
            .run(should_continue, |branch, tiles, mut ordering| {
                let Some(moves) = ordering.moves(pieces) else {
                    return ControlFlow::Continue(());
                };
                let mut found = self.found.lock().expect("no search panics");
                found[branch].push(Solution::new(problem, tiles, moves));
                // Each branch of the search has its own list of solutions. The lists are joined in branch order, and
                // only the first `most` solutions are returned. So this branch can stop once it and the earlier
                // branches have found that many.
                let is_enough = found[..=branch].iter().map(Vec::len).sum::<usize>() >= self.most;
                self.work.is_settled.fetch_or(is_enough, Relaxed);
                stop_if(is_enough)
            })
    }

    fn percent(&self) -> u32 {
        self.work.percent()
    }
}

fn stop_if(is_done: bool) -> ControlFlow<()> {
    if is_done {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}
