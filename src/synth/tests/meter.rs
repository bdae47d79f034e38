//! Measures the peak, loudness and pitch of samples, for the synthesiser's tests.

use std::f64::consts::TAU;

use super::super::SAMPLE_RATE;

/// Returns the largest absolute value of any sample. A NaN counts as larger than any number.
pub(super) fn peak(samples: &[f32]) -> f32 {
    let mut largest_bits = 0;
    for sample in samples {
        largest_bits = sample.abs().to_bits().max(largest_bits);
    }
    f32::from_bits(largest_bits)
}

/// Returns the mean of the samples, which is their DC offset.
pub(super) fn mean(samples: &[f32]) -> f64 {
    samples.iter().map(|sample| f64::from(*sample)).sum::<f64>() / samples.len() as f64
}

/// Splits the samples into windows of `window` samples, and returns each window's RMS level in dBFS. A 100 Hz high-pass
/// filter is applied first, because the ear is not sensitive to deep bass.
pub(super) fn loudness_by_window(samples: &[f32], window: usize) -> Vec<f32> {
    let smoothing = 1.0 - (-TAU * 100.0 / f64::from(SAMPLE_RATE)).exp();
    let mut bass = 0.0;
    let mut levels = Vec::new();
    for chunk in samples.chunks(window) {
        let mut energy = 0.0;
        for sample in chunk {
            let filtered = *sample as f64 - bass;
            bass += filtered * smoothing;
            energy += filtered * filtered;
        }
        levels.push(10.0 * (energy / window as f64).log10() as f32);
    }
    levels
}

/// Returns the smallest and the largest of the values.
pub(super) fn range(values: &[f32]) -> (f32, f32) {
    let smallest = values.iter().copied().fold(f32::INFINITY, f32::min);
    let largest = values.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    (smallest, largest)
}

/// Returns the MIDI note number of the strongest semitone in the samples, from C3 to C8.
pub(super) fn strongest_pitch(samples: &[f32]) -> u8 {
    const C3: u8 = 48;
    const C8: u8 = 108;
    let powers = (C3..=C8).map(|pitch| (pitch, power_at_pitch(samples, pitch)));
    let strongest = powers.max_by(|(_, first), (_, second)| first.total_cmp(second));
    let (pitch, _) = strongest.unwrap();
    pitch
}

/// Measures the power of the samples at one MIDI note's frequency, by the Goertzel algorithm.
fn power_at_pitch(samples: &[f32], pitch: u8) -> f64 {
    // MIDI note 69 is A4, at 440 Hz.
    let hz = 440.0 * ((f64::from(pitch) - 69.0) / 12.0).exp2();
    let coefficient = 2.0 * (TAU * hz / f64::from(SAMPLE_RATE)).cos();
    let mut last = 0.0;
    let mut before_last = 0.0;
    for sample in samples {
        let next = *sample as f64 + coefficient * last - before_last;
        before_last = last;
        last = next;
    }
    last * last + before_last * before_last - coefficient * last * before_last
}

/// Returns whether a MIDI note number belongs to the F major scale.
pub(super) fn is_in_key(pitch: u8) -> bool {
    const SEMITONES_ABOVE_C: [u8; 7] = [5, 7, 9, 10, 0, 2, 4];
    SEMITONES_ABOVE_C.contains(&(pitch % 12))
}
