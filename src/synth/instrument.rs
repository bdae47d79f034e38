//! Defines the instruments that play the tunes and the sound effects.

use std::f32::consts::TAU;
use std::sync::LazyLock;

/// The number of bits in an index into a [`Wavetable`].
pub(super) const TABLE_BITS: u32 = 9;
const TABLE_LENGTH: usize = 1 << TABLE_BITS;

/// One cycle of a [`Tone`]'s waveform, which has two parts: the "body" lasts for the whole note, and the brighter
/// "shine" fades sooner. Each entry holds a sample of the body, the difference to the body's next sample, and the same
/// two values for the shine. The differences make interpolation cheap.
pub(super) type Wavetable = [[f32; 4]; TABLE_LENGTH];

/// The waveform and the volume envelope that decide how a note sounds.
pub(super) struct Instrument {
    pub(super) source: SoundSource,
    /// The seconds that a note takes to rise from silence to its full level.
    pub(super) attack: f32,
    /// The seconds that a note's level takes to fall to 1/e of its value.
    pub(super) decay: f32,
    /// The seconds that a note takes to fade to exact silence after it is released.
    pub(super) release: f32,
}

/// The kind of waveform that an instrument plays.
pub(super) enum SoundSource {
    Tone(Tone),
    /// White noise through a band-pass filter. Noise ignores the note's pitch.
    Noise {
        centre_hz: f32,
        /// The filter's Q factor. A higher value passes a narrower band of frequencies.
        quality: f32,
    },
}

/// A pitched waveform, made of two sets of harmonics. The "body" lasts for the whole note. The brighter "shine" fades
/// sooner, so a note becomes mellower as it rings.
pub(super) struct Tone {
    pub(super) table: Box<Wavetable>,
    /// The number of the highest harmonic, where the fundamental is 1.
    pub(super) top_harmonic: usize,
    /// The seconds that the shine, which is the tone's brighter set of harmonics, takes to fall to 1/e of its level.
    pub(super) shine_decay: f32,
    /// The pitch bend: a note starts at this multiple of its frequency, and slides to the true frequency.
    pub(super) bend_from: f32,
    /// The seconds that the pitch bend takes to shrink to 1/e of its size.
    pub(super) bend_decay: f32,
}

impl Tone {
    /// Creates a tone with no pitch bend. `body` and `shine` list the amplitudes of the harmonics, starting with the
    /// fundamental.
    fn new(body: &[f32], shine: &[f32], shine_decay: f32) -> Self {
        let body_cycle = sum_harmonics(body);
        let shine_cycle = sum_harmonics(shine);
        let table = std::array::from_fn(|index| {
            let next = (index + 1) % TABLE_LENGTH;
            let body = body_cycle[index];
            let shine = shine_cycle[index];
            [
                body,
                body_cycle[next] - body,
                shine,
                shine_cycle[next] - shine,
            ]
        });
        Self {
            table: Box::new(table),
            top_harmonic: body.len().max(shine.len()),
            shine_decay,
            bend_from: 1.0,
            bend_decay: 1.0,
        }
    }

    fn with_pitch_bend(self, bend_from: f32, bend_decay: f32) -> Self {
        Self {
            bend_from,
            bend_decay,
            ..self
        }
    }

    fn with_envelope(self, attack: f32, decay: f32, release: f32) -> Instrument {
        Instrument {
            source: SoundSource::Tone(self),
            attack,
            decay,
            release,
        }
    }
}

/// Returns one cycle of the waveform whose harmonics have the given amplitudes.
fn sum_harmonics(amplitudes: &[f32]) -> [f32; TABLE_LENGTH] {
    static SINE: LazyLock<[f32; TABLE_LENGTH]> =
        LazyLock::new(|| std::array::from_fn(|i| (TAU * i as f32 / TABLE_LENGTH as f32).sin()));
    let sine = &*SINE;
    let mut cycle = [0.0; TABLE_LENGTH];
    for (harmonic, amplitude) in (1..).zip(amplitudes) {
        for (index, sample) in cycle.iter_mut().enumerate() {
            *sample += amplitude * sine[index * harmonic % TABLE_LENGTH];
        }
    }
    cycle
}

fn noise(centre_hz: f32, quality: f32, attack: f32, decay: f32, release: f32) -> Instrument {
    Instrument {
        source: SoundSource::Noise { centre_hz, quality },
        attack,
        decay,
        release,
    }
}

/// An instrument whose wavetable is built on first use.
pub(super) type LazyInstrument = LazyLock<Instrument>;

/// An electric piano.
pub(super) static KEYS: LazyInstrument = LazyInstrument::new(|| {
    Tone::new(&[1.0, 0.2, 0.05], &[0.0, 0.3, 0.14, 0.14, 0.03], 0.14)
        .with_envelope(0.005, 0.8, 0.25)
});

/// A soft flute, which starts each note slightly flat and slides up to the pitch.
pub(super) static FLUTE: LazyInstrument = LazyInstrument::new(|| {
    Tone::new(&[1.0, 0.12, 0.14, 0.02], &[0.0, 0.15, 0.05], 0.3)
        .with_pitch_bend(0.99, 0.04)
        .with_envelope(0.04, 2.0, 0.16)
});

/// A synth pad, which swells slowly and plays the held chords.
pub(super) static PAD: LazyInstrument = LazyInstrument::new(|| {
    Tone::new(&[1.0, 0.3, 0.1, 0.04], &[0.0, 0.2, 0.16, 0.08, 0.05], 0.9)
        .with_envelope(0.25, 4.0, 0.35)
});

/// A mellow bass, with enough harmonics to be heard on a phone's speaker.
pub(super) static BASS: LazyInstrument = LazyInstrument::new(|| {
    Tone::new(&[1.0, 0.45, 0.16, 0.06], &[0.0, 0.2, 0.2, 0.12, 0.07], 0.1)
        .with_envelope(0.008, 0.8, 0.06)
});

/// A plucked string with a short, bright sound.
pub(super) static PLUCK: LazyInstrument = LazyInstrument::new(|| {
    Tone::new(
        &[1.0, 0.25, 0.2],
        &[0.0, 0.3, 0.3, 0.2, 0.15, 0.1, 0.06],
        0.06,
    )
    .with_envelope(0.003, 0.12, 0.06)
});

/// A chime like the sound of a music box.
pub(super) static BELL: LazyInstrument = LazyInstrument::new(|| {
    Tone::new(&[1.0, 0.1], &[0.0, 0.15, 0.1, 0.2], 0.05).with_envelope(0.002, 0.2, 0.3)
});

/// A tap on a small block of wood.
pub(super) static TAP: LazyInstrument = LazyInstrument::new(|| {
    Tone::new(&[1.0], &[0.0, 0.25, 0.15], 0.006).with_envelope(0.002, 0.016, 0.025)
});

/// A sound like a drop of water, which slides quickly up to its pitch.
pub(super) static CHIRP: LazyInstrument = LazyInstrument::new(|| {
    Tone::new(&[1.0, 0.1], &[0.0, 0.1, 0.15], 0.02)
        .with_pitch_bend(0.7, 0.004)
        .with_envelope(0.002, 0.035, 0.035)
});

/// A soft drum, which starts an octave high and falls quickly to its pitch.
pub(super) static THUD: LazyInstrument = LazyInstrument::new(|| {
    Tone::new(&[1.0, 0.15], &[0.0, 0.3, 0.15], 0.015)
        .with_pitch_bend(2.0, 0.012)
        .with_envelope(0.003, 0.05, 0.05)
});

/// A closed hi-hat cymbal.
pub(super) static HAT: LazyInstrument =
    LazyInstrument::new(|| noise(7000.0, 2.0, 0.002, 0.02, 0.02));

/// A brush on a snare drum.
pub(super) static BRUSH: LazyInstrument =
    LazyInstrument::new(|| noise(1900.0, 1.2, 0.002, 0.04, 0.06));

/// A rush of air.
pub(super) static PUFF: LazyInstrument =
    LazyInstrument::new(|| noise(900.0, 1.0, 0.002, 0.025, 0.04));
