//! The instruments that the tune and the effects are played on.

use std::f32::consts::TAU;
use std::sync::LazyLock;

/// A wavetable has two to this power entries.
pub(super) const TABLE_BITS: u32 = 9;
const TABLE_LENGTH: usize = 1 << TABLE_BITS;

/// One cycle. Each entry is the body, its slope, the shine and its slope, ready to interpolate.
pub(super) type Wavetable = [[f32; 4]; TABLE_LENGTH];

/// What a note sounds like. Times are in seconds; a decay is the time to fall to 1/e.
pub(super) struct Instrument {
    pub(super) source: Source,
    pub(super) attack: f32,
    pub(super) decay: f32,
    /// The fade to exact silence once the note is let go.
    pub(super) release: f32,
}

/// What vibrates.
pub(super) enum Source {
    Tone(Tone),
    /// Band-passed noise, which ignores the note's pitch.
    Noise {
        centre_hz: f32,
        q: f32,
    },
}

/// A lasting body of harmonics plus a shine that dies sooner, so that a note mellows as it rings.
pub(super) struct Tone {
    pub(super) table: Box<Wavetable>,
    pub(super) top_harmonic: usize,
    pub(super) shine_decay: f32,
    /// The note starts at this multiple of its frequency and settles on it.
    pub(super) bend_from: f32,
    pub(super) bend_decay: f32,
}

impl Tone {
    /// `body` and `shine` are the amplitudes of the harmonics, from the first.
    fn new(body: &[f32], shine: &[f32], shine_decay: f32) -> Self {
        let (body_cycle, shine_cycle) = (cycle(body), cycle(shine));
        let table = std::array::from_fn(|index| {
            let next = (index + 1) % TABLE_LENGTH;
            let (body, shine) = (body_cycle[index], shine_cycle[index]);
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

    fn bent(self, bend_from: f32, bend_decay: f32) -> Self {
        Self {
            bend_from,
            bend_decay,
            ..self
        }
    }

    fn shaped(self, attack: f32, decay: f32, release: f32) -> Instrument {
        Instrument {
            source: Source::Tone(self),
            attack,
            decay,
            release,
        }
    }
}

fn cycle(harmonics: &[f32]) -> [f32; TABLE_LENGTH] {
    static SINE: LazyLock<[f32; TABLE_LENGTH]> =
        LazyLock::new(|| std::array::from_fn(|i| (TAU * i as f32 / TABLE_LENGTH as f32).sin()));
    let sine = &*SINE;
    let mut cycle = [0.0; TABLE_LENGTH];
    for (harmonic, amplitude) in (1..).zip(harmonics) {
        for (index, sample) in cycle.iter_mut().enumerate() {
            *sample += amplitude * sine[index * harmonic % TABLE_LENGTH];
        }
    }
    cycle
}

fn noise(centre_hz: f32, q: f32, attack: f32, decay: f32, release: f32) -> Instrument {
    Instrument {
        source: Source::Noise { centre_hz, q },
        attack,
        decay,
        release,
    }
}

/// An instrument whose wavetable is built on first use.
pub(super) type Preset = LazyLock<Instrument>;

/// An electric piano.
pub(super) static KEYS: Preset = Preset::new(|| {
    Tone::new(&[1.0, 0.2, 0.05], &[0.0, 0.3, 0.14, 0.14, 0.03], 0.14).shaped(0.005, 0.8, 0.25)
});

/// A soft wind that leans into each note.
pub(super) static FLUTE: Preset = Preset::new(|| {
    Tone::new(&[1.0, 0.12, 0.14, 0.02], &[0.0, 0.15, 0.05], 0.3)
        .bent(0.99, 0.04)
        .shaped(0.04, 2.0, 0.16)
});

/// A slow swell for held chords.
pub(super) static PAD: Preset = Preset::new(|| {
    Tone::new(&[1.0, 0.3, 0.1, 0.04], &[0.0, 0.2, 0.16, 0.08, 0.05], 0.9).shaped(0.25, 4.0, 0.35)
});

/// A round bass, with enough harmonics to carry on a phone's speaker.
pub(super) static BASS: Preset = Preset::new(|| {
    Tone::new(&[1.0, 0.45, 0.16, 0.06], &[0.0, 0.2, 0.2, 0.12, 0.07], 0.1).shaped(0.008, 0.8, 0.06)
});

/// A short, bright string.
pub(super) static PLUCK: Preset = Preset::new(|| {
    Tone::new(
        &[1.0, 0.25, 0.2],
        &[0.0, 0.3, 0.3, 0.2, 0.15, 0.1, 0.06],
        0.06,
    )
    .shaped(0.003, 0.12, 0.06)
});

/// A music-box tine.
pub(super) static BELL: Preset =
    Preset::new(|| Tone::new(&[1.0, 0.1], &[0.0, 0.15, 0.1, 0.2], 0.05).shaped(0.002, 0.2, 0.3));

/// A tap on a small block of wood.
pub(super) static TAP: Preset =
    Preset::new(|| Tone::new(&[1.0], &[0.0, 0.25, 0.15], 0.006).shaped(0.002, 0.016, 0.025));

/// A drop of water: it slides up to its pitch.
pub(super) static CHIRP: Preset = Preset::new(|| {
    Tone::new(&[1.0, 0.1], &[0.0, 0.1, 0.15], 0.02)
        .bent(0.7, 0.004)
        .shaped(0.002, 0.035, 0.035)
});

/// A soft drum: it falls to its pitch.
pub(super) static THUD: Preset = Preset::new(|| {
    Tone::new(&[1.0, 0.15], &[0.0, 0.3, 0.15], 0.015)
        .bent(2.0, 0.012)
        .shaped(0.003, 0.05, 0.05)
});

/// A closed hi-hat.
pub(super) static HAT: Preset = Preset::new(|| noise(7000.0, 2.0, 0.002, 0.02, 0.02));

/// A brush on a snare drum.
pub(super) static BRUSH: Preset = Preset::new(|| noise(1900.0, 1.2, 0.002, 0.04, 0.06));

/// A rush of air.
pub(super) static PUFF: Preset = Preset::new(|| noise(900.0, 1.0, 0.002, 0.025, 0.04));
