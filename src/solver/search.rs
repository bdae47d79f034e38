//! The two searches: how many of a pattern's queues have a perfect clear, and the solutions of one queue.
//!
//! Neither starts a thread. Any number of threads may call `work`, and the answer is the same.

use std::{
    ops::ControlFlow,
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
};

use super::{
    Pattern, Pieces, Problem, Solution,
    order::{Ordering, Orders},
    packing::{BRANCHES, Packings, Supply},
    queues::Queues,
    reach::Reach,
    tile::Tile,
};
use crate::{
    movegen::{Generator, MoveLimits},
    rules::Piece,
};

/// A thread asks whether to go on after trying so many pairs of a packing and a queue.
const TRIES_BETWEEN_CHECKS: u64 = 4096;

/// The packings of a problem, in branches that threads take in turn.
struct Work {
    problem: Problem,
    supply: Supply,
    queues: u64,
    taken: AtomicUsize,
    finished: AtomicUsize,
    /// The answer needs no further branch.
    is_settled: AtomicBool,
}

impl Work {
    fn new(problem: &Problem, pattern: &Pattern) -> Self {
        let mut supply = pattern.supply(problem.pieces_in_reach());
        if let Some(held) = problem.hold.piece() {
            supply[held as usize] += 1;
        }

        let in_all = pattern.pieces() + usize::from(problem.hold.piece().is_some());
        let is_possible = (1..=in_all).contains(&problem.pieces());
        Self {
            problem: problem.clone(),
            supply,
            queues: pattern.queues(),
            taken: 0.into(),
            finished: 0.into(),
            is_settled: (!is_possible).into(),
        }
    }

    /// Gives `take` each packing and its branch, until it breaks off that branch. False if `go_on` said no.
    fn run(
        &self,
        mut go_on: impl FnMut() -> bool,
        mut take: impl FnMut(usize, &[&Tile], Ordering) -> ControlFlow<()>,
    ) -> bool {
        let Problem { rules, has_180, .. } = self.problem;
        let limits = MoveLimits {
            has_180,
            ..MoveLimits::PROTOCOL
        };
        let reach = Reach::new(Generator::new(&rules, limits));
        let mut orders = Orders::new(reach, self.problem.filled, self.problem.pieces());
        let mut packings = Packings::new(self.supply);
        let (mut tries, mut is_stopped) = (0, false);
        while !self.is_settled.load(Relaxed) {
            let index = self.taken.fetch_add(1, Relaxed);
            if index >= BRANCHES {
                break;
            }
            packings.search(self.problem.free(), index, &mut |tiles| {
                tries += self.queues;
                if tries >= TRIES_BETWEEN_CHECKS {
                    (tries, is_stopped) = (0, !go_on());
                }
                if is_stopped {
                    return ControlFlow::Break(());
                }
                take(index, tiles, orders.of(tiles))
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

/// A search that threads can share.
pub trait Search: Sync {
    /// Searches until all is done, which gives true, or until `go_on` says no.
    fn work(&self, go_on: impl FnMut() -> bool) -> bool;

    /// Roughly how much is done.
    fn percent(&self) -> u32;
}

/// Counts the queues of a pattern that have a perfect clear.
pub struct Count {
    work: Work,
    queues: Queues,
}

impl Count {
    pub fn new(problem: &Problem, pattern: &Pattern) -> Self {
        Self {
            work: Work::new(problem, pattern),
            queues: Queues::new(pattern, problem.pieces_in_reach()),
        }
    }

    /// The queues found so far.
    pub fn solved(&self) -> u64 {
        self.queues.solved()
    }
}

impl Search for Count {
    fn work(&self, go_on: impl FnMut() -> bool) -> bool {
        self.work.run(go_on, |_, _, mut ordering| {
            if ordering.solve(&self.queues, self.work.problem.hold) {
                self.work.is_settled.store(true, Relaxed);
            }
            stop_if(self.work.is_settled.load(Relaxed))
        })
    }

    fn percent(&self) -> u32 {
        self.work.percent()
    }
}

/// Lists the solutions of one queue. Two are the same if their pieces end on the same cells.
pub struct Listing {
    work: Work,
    queue: Vec<Piece>,
    most: usize,
    /// By branch, so that their order does not depend on the threads.
    found: Mutex<Vec<Vec<Solution>>>,
}

impl Listing {
    pub fn new(problem: &Problem, queue: &[Piece], most: usize) -> Self {
        Self {
            work: Work::new(problem, &Pattern::of(queue)),
            found: Mutex::new(vec![Vec::new(); BRANCHES]),
            queue: queue.to_vec(),
            most,
        }
    }

    /// Those found so far.
    pub fn solutions(self) -> Vec<Solution> {
        let found = self.found.into_inner().expect("no search panics");
        found.into_iter().flatten().take(self.most).collect()
    }
}

impl Search for Listing {
    fn work(&self, go_on: impl FnMut() -> bool) -> bool {
        let problem = &self.work.problem;
        let pieces = Pieces {
            queue: &self.queue,
            hold: problem.hold,
        };
        self.work.run(go_on, |branch, tiles, mut ordering| {
            let Some(moves) = ordering.moves(pieces) else {
                return ControlFlow::Continue(());
            };
            let mut found = self.found.lock().expect("no search panics");
            found[branch].push(Solution::new(problem, tiles, moves));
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
