//! Turns one note into samples. For speed, each sample needs only additions and multiplications.

use std::f32::consts::TAU;

use super::instrument::{Instrument, SoundSource, TABLE_BITS, Tone, Wavetable};
use super::notation::MusicNote;
use super::{SAMPLE_RATE, samples_in};

const RATE: f32 = SAMPLE_RATE as f32;
/// One whole cycle of a waveform, in the fixed-point units of a `u32` phase.
const FULL_CYCLE: f32 = (1u64 << u32::BITS) as f32;
/// The number of low bits in a phase. They give the position between two wavetable entries, and the high bits give the
/// entry's index.
const FRACTION_BITS: u32 = u32::BITS - TABLE_BITS;

/// One note that is being played. Its samples can be synthesised over several calls, each continuing where the previous
/// call stopped.
pub(super) struct Voice {
    oscillator: Oscillator,
    envelope: Envelope,
    /// The number of samples that have passed since the voice was created.
    age: usize,
    stages: Stages,
}

/// The ages, in samples, at which a [`Voice`] moves from one stage of its note to the next.
#[derive(Clone, Copy)]
struct Stages {
    /// The voice's age, in samples, at which the note starts to fade in. Until then the voice is silent.
    start: usize,
    /// The voice's age, in samples, at which the note has finished fading in.
    peak: usize,
    /// The voice's age, in samples, at which the note starts to fade out.
    release: usize,
    /// The voice's age, in samples, at which the note has faded to silence.
    end: usize,
}

impl Stages {
    /// A note goes through four stages: waiting, fading in, holding and fading out. Given the note's `age` in samples,
    /// this returns the age at which its current stage ends, and the change in [`Envelope::gate`] per sample until
    /// then.
    fn end_and_gate_slope(self, age: usize) -> (usize, f32) {
        if age < self.start {
            (self.start, 0.0)
        } else if age < self.peak {
            (self.peak, 1.0 / (self.peak - self.start) as f32)
        } else if age < self.release {
            (self.release, 0.0)
        } else {
            (self.end, -1.0 / (self.end - self.release) as f32)
        }
    }
}

impl Voice {
    /// Creates a voice that stays silent until the note's start.
    pub(super) fn new(note: &MusicNote) -> Self {
        let Instrument {
            source,
            attack,
            decay,
            release,
        } = note.instrument;
        let attack = samples_in(*attack);
        let released_at = note.start + note.length.max(attack);
        Self {
            oscillator: match source {
                SoundSource::Tone(tone) => Oscillator::Wave(Wave::new(tone, note.hz)),
                SoundSource::Noise { centre_hz, quality } => {
                    Oscillator::Noise(Noise::new(*centre_hz, *quality, note.start))
                }
            },
            envelope: Envelope {
                gate: 0.0,
                gate_slope: 0.0,
                level: Decay::new(note.level, *decay),
            },
            age: 0,
            stages: Stages {
                start: note.start,
                peak: note.start + attack,
                release: released_at,
                end: released_at + samples_in(*release),
            },
        }
    }

    /// Returns how many samples are left until the note ends.
    pub(super) fn remaining(&self) -> usize {
        self.stages.end - self.age
    }

    /// Adds the voice's next samples to `out`.
    pub(super) fn add_to(&mut self, mut out: &mut [f32]) {
        // The samples are made in short batches. After each batch, any decaying value that has become tiny is set to
        // zero. Otherwise it would become a subnormal float, which processors handle slowly.
        const LONGEST_RUN: usize = 1024;
        while !out.is_empty() && self.age < self.stages.end {
            let (stage_end, gate_slope) = self.stages.end_and_gate_slope(self.age);
            let length = (stage_end - self.age).min(out.len()).min(LONGEST_RUN);
            let (run, rest) = out.split_at_mut(length);
            if self.age >= self.stages.start {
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

/// Returns the factor by which to multiply a value at every sample, so that the value shrinks to 1/e in `seconds`.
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

    /// Returns this decay with its value set to zero if the value is too small to hear.
    fn flush_to_zero(self) -> Self {
        let value = if self.value.abs() < 1e-6 {
            0.0
        } else {
            self.value
        };
        Self { value, ..self }
    }
}

/// The changing volume of a note. The volume is the decaying `level` times the square of `gate`.
#[derive(Clone, Copy)]
struct Envelope {
    /// A value that rises from 0 to 1 as the note fades in, and falls back to 0 as it fades out.
    gate: f32,
    /// The amount added to `gate`, the note's fade-in and fade-out factor, at each sample.
    gate_slope: f32,
    level: Decay,
}

impl Envelope {
    // Inlining is forced, because a call for each sample is slow in unoptimised builds and at opt-level "z".
    #[inline(always)]
    fn next(&mut self) -> f32 {
        let gain = self.gate * self.gate * self.level.value;
        self.gate += self.gate_slope;
        self.level.value *= self.level.factor;
        gain
    }

    fn flush_to_zero(self) -> Self {
        Self {
            level: self.level.flush_to_zero(),
            ..self
        }
    }
}

enum Oscillator {
    Wave(Wave),
    Noise(Noise),
}

/// An oscillator that plays a [`Tone`] by stepping through its wavetable.
#[derive(Clone, Copy)]
struct Wave {
    table: &'static Wavetable,
    /// The position in the waveform's cycle. It wraps around at [`FULL_CYCLE`].
    phase: u32,
    /// The amount added to `phase` at each sample, which sets the pitch.
    phase_step: i64,
    /// The pitch bend: a decaying amount that is added to `phase_step`.
    ///
    /// It is a fixed-point integer for speed. If it were a float, the compiler would update it together with the float
    /// in `shine`, in one SIMD vector. That vector's unused lanes would hold subnormal floats, which are so slow that
    /// the render time would double.
    bend: i64,
    /// The factor by which `bend` shrinks at each sample, with 32 fractional bits.
    bend_factor: i64,
    shine: Decay,
}

impl Wave {
    fn new(tone: &'static Tone, hz: f32) -> Self {
        let top_hz = hz * tone.bend_from.max(1.0) * tone.top_harmonic as f32;
        debug_assert!(top_hz < RATE / 2.0, "a note of {hz} Hz would alias");
        let phase_step = hz / RATE * FULL_CYCLE;
        Self {
            table: &tone.table,
            phase: 0,
            phase_step: phase_step as i64,
            bend: (phase_step * (tone.bend_from - 1.0)) as i64,
            bend_factor: (decay_factor(tone.bend_decay) * FULL_CYCLE) as i64,
            shine: Decay::new(1.0, tone.shine_decay),
        }
    }

    fn add_to(&mut self, out: &mut [f32], envelope: &mut Envelope) {
        // The loop works on local copies, because the compiler can keep those in registers.
        let mut wave = *self;
        let mut gain = *envelope;
        for sample in out {
            let [body, body_slope, shine, shine_slope] =
                wave.table[(wave.phase >> FRACTION_BITS) as usize];
            let fraction = (wave.phase << TABLE_BITS) as f32 * (1.0 / FULL_CYCLE);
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
        self.shine = wave.shine.flush_to_zero();
        *envelope = gain.flush_to_zero();
    }
}

/// An oscillator that plays white noise through a biquad band-pass filter.
struct Noise {
    /// The state of the random number generator.
    random: u32,
    input_gain: f32,
    /// The filter's feedback coefficients, which multiply its two previous values in `memory`.
    feedback: [f32; 2],
    /// The filter's last two internal values, the newest first.
    memory: [f32; 2],
}

impl Noise {
    fn new(centre_hz: f32, quality: f32, seed: usize) -> Self {
        let (sin, cos) = (TAU * centre_hz / RATE).sin_cos();
        let alpha = sin / (2.0 * quality);
        Self {
            random: seed as u32,
            input_gain: alpha / (1.0 + alpha) / i32::MAX as f32,
            feedback: [2.0 * cos / (1.0 + alpha), (alpha - 1.0) / (1.0 + alpha)],
            memory: [0.0; 2],
        }
    }

    fn add_to(&mut self, out: &mut [f32], envelope: &mut Envelope) {
        let mut random = self.random;
        let mut gain = *envelope;
        let [mut last, mut before_last] = self.memory;
        for sample in out {
            // This is a linear congruential generator, with the constants from Numerical Recipes.
            random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let input = random as i32 as f32 * self.input_gain;
            let next = input + self.feedback[1] * before_last + self.feedback[0] * last;
            *sample += (next - before_last) * gain.next();
            before_last = last;
            last = next;
        }
        self.random = random;
        self.memory = [last, before_last];
        *envelope = gain.flush_to_zero();
    }
}
