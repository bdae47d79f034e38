//! Checks the solver against a simple search that tries every placement.

use std::collections::BTreeSet;

use minofall::internals::{
    Chain, Field, Piece, RuleSet,
    bot::{MoveLimits, path, placements},
    solver::{HoldSlot, ParallelSearch, Pattern, QueueCounter, SolutionFinder},
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{OPENER, field, problem};

/// One solution to a perfect clear: each piece that is used, paired with the four cells that it fills.
type Packing = BTreeSet<(Piece, [(i32, i32); 4])>;

/// Finds every perfect clear by trying every placement of every piece. `rows` lists, for each row that is left, the
/// index that the row had before any lines were cleared.
fn plain_search(field: &Field, rows: &[i32], queue: &[Piece], hold: HoldSlot) -> BTreeSet<Packing> {
    if rows.is_empty() {
        return BTreeSet::from([Packing::new()]);
    }
    let choices = match (queue, hold) {
        ([], _) => Vec::from_iter(hold.piece().map(|held| (held, queue, HoldSlot::Empty))),
        ([next, later @ ..], HoldSlot::Used(held)) => vec![(*next, later, HoldSlot::Holding(held))],
        ([next, later @ ..], HoldSlot::Holding(held)) => {
            vec![
                (*next, later, hold),
                (held, later, HoldSlot::Holding(*next)),
            ]
        }
        ([next, second, later @ ..], HoldSlot::Empty) => {
            vec![
                (*next, &queue[1..], hold),
                (*second, later, HoldSlot::Holding(*next)),
            ]
        }
        ([next, later @ ..], _) => vec![(*next, later, hold)],
    };
    // A low spawn position makes the search faster, and still leaves a piece room for every move.
    let rules = RuleSet {
        height: 10,
        ..RuleSet::default()
    };
    let mut found = BTreeSet::new();
    for (piece, later, hold) in choices {
        for (placement, _) in placements(
            field,
            &rules,
            rules.spawn_position(piece),
            MoveLimits::PROTOCOL,
        ) {
            if placement.top_right().1 >= rows.len() as i32 {
                continue;
            }
            let mut after = field.clone();
            let cleared = after.lock(placement);
            let left: Vec<_> = (0..)
                .zip(rows)
                .filter(|(y, _)| !cleared.contains(*y))
                .map(|(_, &row)| row)
                .collect();
            for mut packing in plain_search(&after, &left, later, hold) {
                packing.insert((
                    piece,
                    placement.sorted_cells().map(|(x, y)| (x, rows[y as usize])),
                ));
                found.insert(packing);
            }
        }
    }
    found
}

fn piece() -> impl Strategy<Value = Piece> {
    prop::sample::select(&Piece::ALL[..])
}

/// Generates a board and its height. The board starts full, and a random walk from its top removes twelve cells, which
/// leaves room for three pieces.
fn board() -> impl Strategy<Value = (Field, u32)> {
    let steps = prop::collection::vec(
        prop::sample::select(&[(1, 0), (-1, 0), (0, -1), (0, 1)][..]),
        300,
    );
    (2..=6_i32, 0..10, steps).prop_filter_map("a row is full", |(height, start, steps)| {
        let mut board = field(&"GGGGGGGGGG/".repeat(height as usize));
        let mut removed = BTreeSet::new();
        let mut at = (start, height - 1);
        for (dx, dy) in steps {
            if removed.len() < 12 {
                removed.insert(at);
                board.set(at.0, at.1, None);
                at = ((at.0 + dx).clamp(0, 9), (at.1 + dy).clamp(0, height - 1));
            }
        }
        let lines = board.clear_full_rows().count();
        (removed.len() == 12).then_some((board, height as u32 - lines))
    })
}

fn hold() -> impl Strategy<Value = HoldSlot> {
    prop_oneof![
        Just(HoldSlot::Off),
        Just(HoldSlot::Empty),
        piece().prop_map(HoldSlot::Holding),
        piece().prop_map(HoldSlot::Used)
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_solver_finds_what_a_plain_search_finds((board, height) in board(), hold in hold(), random in prop::collection::vec(piece(), 2..=4), pick: prop::sample::Index) {
        let problem = problem(&board, height, hold);
                let rows: Vec<_> = (0..height as i32).collect();
                // Few random queues have a solution, so the test also tries a queue that the solver says has a solution.
        let pattern: Pattern = "*p4".parse().unwrap();
        let mut solvable = pattern.expand();
        solvable.retain(|queue| !problem.solutions(queue, 1).is_empty());
        prop_assert_eq!(problem.count(&pattern), solvable.len() as u64);
        for queue in [&random].into_iter().chain((!solvable.is_empty()).then(|| pick.get(&solvable))) {
            let solutions = problem.solutions(queue, usize::MAX);
            prop_assert_eq!(solutions.len(), plain_search(&board, &rows, queue, hold).len());
            for solution in solutions {
                let mut field = board.clone();
                let rules = RuleSet::default();
                for chosen in solution.moves {
                    let spawn = rules.position_after_spawn(&field, chosen.placement.piece, Chain::default());
                    prop_assert!(path(&field, &rules, spawn, chosen, MoveLimits::PROTOCOL).is_some());
                    field.lock(chosen.placement);
                }
                prop_assert_eq!(field.stack_height(), 0);
            }
        }
    }
}

#[test]
fn the_perfect_clear_opener_has_the_rate_that_players_quote() {
    let pattern = "I,*p4".parse().unwrap();
    assert_eq!(
        problem(&field(OPENER), 4, HoldSlot::Empty).count(&pattern),
        711
    );
}

#[test]
fn a_search_reports_that_it_was_stopped() {
    let problem = problem(&field(""), 6, HoldSlot::Empty);
    assert!(
        !SolutionFinder::new(
            &problem,
            &Piece::parse_all("IOTJLSZIOTJLSZIO").unwrap(),
            usize::MAX
        )
        .work(|| false)
    );
    // The search tests each way of filling the board against every queue. With this many queues even one such test is
    // slow, so the search must check for a stop request before the first.
    let count = QueueCounter::new(&problem, &"*p5,IOTJLSZIOTJ".parse().unwrap());
    assert!(!count.work(|| false) && count.percent() == 0);
}
