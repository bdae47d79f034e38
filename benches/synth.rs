//! Times the synthesiser: all the sound effects together, and each slice of each tune.
//!
//! Run it with `cargo bench --bench synth`.

use std::time::{Duration, Instant};

use minofall::internals::synth::{Effect, Rendering, Tune};

fn main() {
    let start = Instant::now();
    let samples: usize = Effect::all().map(|effect| effect.render().len()).sum();
    println!("effects: {samples} samples in {:.1?}", start.elapsed());

    for tune in [Tune::Menu, Tune::Solo, Tune::Versus] {
        for &stem in tune.stems() {
            let mut times = time_each_slice(Rendering::new(tune, stem));
            times.sort();
            let slices = times.len();
            let total: Duration = times.iter().sum();
            let median = times[slices / 2];
            let p99 = times[slices * 99 / 100];
            println!(
                "{tune:?} {stem:?}: {slices} slices in {total:.0?}, median {median:.0?}, p99 {p99:.0?}"
            );
        }
    }
}

/// Synthesises a whole stem (one layer of a tune), and returns how long each slice took.
fn time_each_slice(mut rendering: Rendering) -> Vec<Duration> {
    let mut times = Vec::new();
    loop {
        let start = Instant::now();
        let is_finished = rendering.advance();
        times.push(start.elapsed());
        if is_finished {
            return times;
        }
    }
}
