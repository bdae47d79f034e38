//! Turns one note into samples, with only additions and multiplications for each.

use std::f32::consts::TAU;

use super::instrument::{Instrument, Source, TABLE_BITS, Tone, Wavetable};
use super::notation::Note;
use super::{SAMPLE_RATE, samples_in};

const RATE: f32 = SAMPLE_RATE as f32;
const FULL_TURN: f32 = (1u64 << u32::BITS) as f32;
const FRACTION_BITS: u32 = u32::BITS - TABLE_BITS;

/// A note being played. It can stop at any sample and carry on from there.
pub(super) struct Voice {
    oscillator: Oscillator,
    envelope: Envelope,
    age: usize,
    /// The ages at which the wait, the attack, the hold and the release end.
    stage_ends: [usize; 4],
}

impl Voice {
    /// A voice that stays silent until the note's start.
    pub(super) fn new(note: &Note) -> Self {
        let Instrument {
            source,
            attack,
            decay,
            release,
        } = note.instrument;
        let attack = samples_in(*attack);
        let let_go = note.start + note.length.max(attack);
        Self {
            oscillator: match source {
                Source::Tone(tone) => Oscillator::Wave(Wave::new(tone, note.hz)),
                Source::Noise { centre_hz, q } => {
                    Oscillator::Noise(Noise::new(*centre_hz, *q, note.start))
                }
            },
            envelope: Envelope {
                gate: 0.0,
                gate_slope: 0.0,
                level: Decay::new(note.level, *decay),
            },
            age: 0,
            stage_ends: [
                note.start,
                note.start + attack,
                let_go,
                let_go + samples_in(*release),
            ],
        }
    }

    /// How many samples are left to play.
    pub(super) fn remaining(&self) -> usize {
        self.stage_ends[3] - self.age
    }

    /// Adds the voice's next samples to `out`.
    pub(super) fn add_to(&mut self, mut out: &mut [f32]) {
        // Short runs let a decay be cut off before it reaches slow subnormal numbers.
        const LONGEST_RUN: usize = 1024;
        let [start, peak, let_go, end] = self.stage_ends;
        while !out.is_empty() && self.age < end {
            let (stage_end, gate_slope) = match self.age {
                age if age < start => (start, 0.0),
                age if age < peak => (peak, 1.0 / (peak - start) as f32),
                age if age < let_go => (let_go, 0.0),
                _ => (end, -1.0 / (end - let_go) as f32),
            };
            let length = (stage_end - self.age).min(out.len()).min(LONGEST_RUN);
            let (run, rest) = out.split_at_mut(length);
            if self.age >= start {
                self.envelope.gate_slope = gate_slope;
                match &mut self.oscillator {
                    Oscillator::Wave(wave) => wave.add_to(run, &mut self.envelope),
                    Oscillator::Noise(noise) => noise.add_to(run, &mut self.envelope),
                }
            }
            self.age += length;
            out = rest;
        }
    }
}

/// The factor for each sample that shrinks a value to 1/e in `seconds`.
fn decay_factor(seconds: f32) -> f32 {
    (-1.0 / (seconds * RATE)).exp()
}

/// A value that shrinks by a fixed factor each sample.
#[derive(Clone, Copy)]
struct Decay {
    value: f32,
    factor: f32,
}

impl Decay {
    fn new(value: f32, seconds: f32) -> Self {
        Self {
            value,
            factor: decay_factor(seconds),
        }
    }

    fn flushed(self) -> Self {
        let value = if self.value.abs() < 1e-6 {
            0.0
        } else {
            self.value
        };
        Self { value, ..self }
    }
}

/// A decaying level times the square of a gate that ramps from 0 to 1 and back.
#[derive(Clone, Copy)]
struct Envelope {
    gate: f32,
    gate_slope: f32,
    level: Decay,
}

impl Envelope {
    // Forced, because a call for each sample is costly unoptimised and at opt-level "z".
    #[inline(always)]
    fn next(&mut self) -> f32 {
        let gain = self.gate * self.gate * self.level.value;
        self.gate += self.gate_slope;
        self.level.value *= self.level.factor;
        gain
    }

    fn flushed(self) -> Self {
        Self {
            level: self.level.flushed(),
            ..self
        }
    }
}

enum Oscillator {
    Wave(Wave),
    Noise(Noise),
}

#[derive(Clone, Copy)]
struct Wave {
    table: &'static Wavetable,
    phase: u32,
    phase_step: i64,
    /// Added to `phase_step`. In fixed point, because as a second `Decay` it is vectorised with
    /// `shine`, and subnormal numbers in the spare lanes then double the render time.
    bend: i64,
    bend_factor: i64,
    shine: Decay,
}

impl Wave {
    fn new(tone: &'static Tone, hz: f32) -> Self {
        let top_hz = hz * tone.bend_from.max(1.0) * tone.top_harmonic as f32;
        debug_assert!(top_hz < RATE / 2.0, "a note of {hz} Hz would alias");
        let phase_step = hz / RATE * FULL_TURN;
        Self {
            table: &tone.table,
            phase: 0,
            phase_step: phase_step as i64,
            bend: (phase_step * (tone.bend_from - 1.0)) as i64,
            bend_factor: (decay_factor(tone.bend_decay) * FULL_TURN) as i64,
            shine: Decay::new(1.0, tone.shine_decay),
        }
    }

    fn add_to(&mut self, out: &mut [f32], envelope: &mut Envelope) {
        // Local copies stay in registers.
        let (mut wave, mut gain) = (*self, *envelope);
        for sample in out {
            let [body, body_slope, shine, shine_slope] =
                wave.table[(wave.phase >> FRACTION_BITS) as usize];
            let fraction = (wave.phase << TABLE_BITS) as f32 * (1.0 / FULL_TURN);
            let body = body + body_slope * fraction;
            let shine = shine + shine_slope * fraction;
            *sample += (body + shine * wave.shine.value) * gain.next();
            wave.phase = wave
                .phase
                .wrapping_add((wave.phase_step + wave.bend) as u32);
            wave.bend = (wave.bend * wave.bend_factor) >> u32::BITS;
            wave.shine.value *= wave.shine.factor;
        }
        self.phase = wave.phase;
        self.bend = wave.bend;
        self.shine = wave.shine.flushed();
        *envelope = gain.flushed();
    }
}

/// White noise through a biquad band-pass filter.
struct Noise {
    random: u32,
    input_gain: f32,
    feedback: [f32; 2],
    memory: [f32; 2],
}

impl Noise {
    fn new(centre_hz: f32, q: f32, seed: usize) -> Self {
        let (sin, cos) = (TAU * centre_hz / RATE).sin_cos();
        let alpha = sin / (2.0 * q);
        Self {
            random: seed as u32,
            input_gain: alpha / (1.0 + alpha) / i32::MAX as f32,
            feedback: [2.0 * cos / (1.0 + alpha), (alpha - 1.0) / (1.0 + alpha)],
            memory: [0.0; 2],
        }
    }

    fn add_to(&mut self, out: &mut [f32], envelope: &mut Envelope) {
        let (mut random, mut gain) = (self.random, *envelope);
        let [mut last, mut before_last] = self.memory;
        for sample in out {
            random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let input = random as i32 as f32 * self.input_gain;
            let next = input + self.feedback[1] * before_last + self.feedback[0] * last;
            *sample += (next - before_last) * gain.next();
            (last, before_last) = (next, last);
        }
        self.random = random;
        self.memory = [last, before_last];
        *envelope = gain.flushed();
    }
}
