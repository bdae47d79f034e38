//! Times the move generator and the bot's search, once with each set of vector instructions that the processor
//! supports.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use minofall::internals::{
    Piece::{I, J, L, O, T},
    RuleSet, VersusRules,
    bot::{Aim, BeamSearch, InstructionSet, MoveLimits, TurnPlayer, perft},
};

const NODES: u64 = 100_000;

fn benchmarks(criterion: &mut Criterion) {
    for vectors in InstructionSet::ALL {
        let is_supported = vectors.force();
        if !is_supported {
            continue;
        }
        let field = RuleSet::default().empty_field();
        let queue = [I, O, L, J, T];
        let mut group = criterion.benchmark_group(vectors.name());
        group
            .throughput(Throughput::Elements(perft(&field, &queue)))
            .bench_function("perft IOLJT", |bencher| {
                bencher.iter(|| perft(black_box(&field), &queue));
            });

        group.throughput(Throughput::Elements(NODES));
        for rules in VersusRules::ALL {
            let limits = MoveLimits::for_turn_based(&rules.rules());
            let position = TurnPlayer::new(rules.rules(), 1, limits).position;
            group.bench_function(format!("search {}", rules.name()), |bencher| {
                bencher.iter(|| {
                    let mut search = BeamSearch::new(black_box(&position), Aim::Attack);
                    search.think(NODES);
                    search.best()
                });
            });
        }
    }
}

criterion_group!(benches, benchmarks);
criterion_main!(benches);
