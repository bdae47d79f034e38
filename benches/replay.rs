//! Times playing, seeking in and writing the replay of a ten-minute game at two pieces a second.

#[path = "../tests/game/harness/stacker.rs"]
mod stacker;

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use minofall::internals::{GameConfig, Goal, Handling, Mode, Outcome, Replay, Setup, Timeline};

const TEN_MINUTES: u32 = 600_000;

fn ten_minute_game() -> Replay {
    // The mode is sprint because its level never rises, so gravity never becomes too fast for the scripted player.
    let config = GameConfig {
        mode: Mode::Sprint,
        goal: Goal::None,
        ..Mode::Marathon.default_config()
    };
    let replay = stacker::record(
        Setup::solo(config, 7, Handling::default()),
        &[500],
        TEN_MINUTES,
    );
    let report = replay.play();
    assert_eq!(
        (report.time, report.players[0].state),
        (TEN_MINUTES, Outcome::Playing)
    );
    replay
}

fn benchmarks(criterion: &mut Criterion) {
    let replay = ten_minute_game();
    let file = replay.to_json();

    // Each of Criterion's "elements" is one second of play, so the throughput says how many times faster than real time
    // the replay plays.
    criterion
        .benchmark_group("playback")
        .sample_size(10)
        .throughput(Throughput::Elements((TEN_MINUTES / 1000).into()))
        .bench_function("read and play", |bencher| {
            bencher.iter(|| minofall::play_to_json(black_box(file.as_bytes())));
        });

    let mut timeline = Timeline::new(replay.clone());
    while !timeline.prepare() {}
    // A seek plays forward from the previous snapshot, so the slowest target is the millisecond just before a snapshot.
    criterion.bench_function("longest seek", |bencher| {
        bencher.iter(|| timeline.seek(black_box(TEN_MINUTES - 1)).snapshot());
    });

    criterion.bench_function("write", |bencher| bencher.iter(|| replay.to_json()));
}

criterion_group!(benches, benchmarks);
criterion_main!(benches);
