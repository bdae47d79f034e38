//! Times the review of a sprint of 105 pieces.

use criterion::{Criterion, criterion_group, criterion_main};
use minofall::internals::{Effort, Replay, Review};

/// The game to review. The bot did not play this game, so many of its moves differ from the bot's choice and need all
/// of the coach's searches.
const GAME: &[u8] = include_bytes!("../tests/fixtures/replays/sprint.json");

fn review(criterion: &mut Criterion) {
    let (replay, _) = Replay::parse(GAME).unwrap();
    let review = || Review::new(replay.clone(), 0, Effort::default()).unwrap();
    assert_eq!(review().finish().verdicts().len(), 105);
    criterion.bench_function("review 105 pieces", |bencher| {
        bencher.iter(|| review().finish().accuracy());
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = review
}
criterion_main!(benches);
