//! Measurements of samples.

use std::f64::consts::TAU;

use super::super::SAMPLE_RATE;

/// The largest magnitude. A NaN counts as larger than any number.
pub(super) fn peak(samples: &[f32]) -> f32 {
    let mut largest_bits = 0;
    for sample in samples {
        largest_bits = sample.abs().to_bits().max(largest_bits);
    }
    f32::from_bits(largest_bits)
}

/// The DC offset.
pub(super) fn mean(samples: &[f32]) -> f64 {
    samples.iter().map(|sample| f64::from(*sample)).sum::<f64>() / samples.len() as f64
}

/// The RMS in dBFS of each window, after a 100 Hz high-pass, as the ear makes little of deep bass.
pub(super) fn loudness_by_window(samples: &[f32], window: usize) -> Vec<f32> {
    let smoothing = 1.0 - (-TAU * 100.0 / f64::from(SAMPLE_RATE)).exp();
    let mut bass = 0.0;
    let loudness = |chunk: &[f32]| {
        let mut energy = 0.0;
        for sample in chunk {
            let heard = *sample as f64 - bass;
            bass += heard * smoothing;
            energy += heard * heard;
        }
        10.0 * (energy / window as f64).log10() as f32
    };
    samples.chunks(window).map(loudness).collect()
}

/// The least and the greatest value.
pub(super) fn range(values: &[f32]) -> (f32, f32) {
    let widen = |(low, high): (f32, f32), value: &f32| (low.min(*value), high.max(*value));
    values
        .iter()
        .fold((f32::INFINITY, f32::NEG_INFINITY), widen)
}

/// The strongest semitone from C3 to C8, as a MIDI note number, by the Goertzel algorithm.
pub(super) fn strongest_pitch(samples: &[f32]) -> u8 {
    let power = |pitch: u8| {
        let hz = 440.0 * ((f64::from(pitch) - 69.0) / 12.0).exp2();
        let coefficient = 2.0 * (TAU * hz / f64::from(SAMPLE_RATE)).cos();
        let (mut last, mut before) = (0.0, 0.0);
        for sample in samples {
            (last, before) = (*sample as f64 + coefficient * last - before, last);
        }
        last * last + before * before - coefficient * last * before
    };
    let powers = (48..=108).map(|pitch| (pitch, power(pitch)));
    powers.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
}

/// Whether a MIDI note number is in F major.
pub(super) fn is_in_key(pitch: u8) -> bool {
    [5, 7, 9, 10, 0, 2, 4].contains(&(pitch % 12))
}
