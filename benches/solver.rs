//! Times the perfect-clear solver on one thread.

use criterion::{Criterion, criterion_group, criterion_main};
use minofall::internals::{
    PieceGenerator, Randomizer, RuleSet,
    solver::{HoldSlot, Problem},
};

fn benchmarks(criterion: &mut Criterion) {
    let rules = RuleSet::default();
    let problem = |rows: &[&str]| {
        let field = rules.empty_field().with_rows(rows).unwrap();
        Problem::new(&field, 4, &rules, HoldSlot::Empty).unwrap()
    };
    let six_pieces = problem(&["GGGG......"; 4]);
    let pattern = "*p7".parse().unwrap();
    criterion.bench_function("*p7 beside a box", |bencher| {
        bencher.iter(|| six_pieces.count(&pattern));
    });

    let empty = problem(&[]);
    let mut seed = 0;
    for (name, max_solutions) in [("first solution", 1), ("all solutions", usize::MAX)] {
        criterion.bench_function(&format!("{name} from an empty board"), |bencher| {
            bencher.iter(|| {
                seed += 1;
                let mut bags = PieceGenerator::new(Randomizer::Bag, seed);
                // A four-line perfect clear takes ten pieces, and hold allows one more.
                let queue: [_; 11] = std::array::from_fn(|_| bags.deal());
                empty.solutions(&queue, max_solutions)
            });
        });
    }
}

criterion_group!(benches, benchmarks);
criterion_main!(benches);
