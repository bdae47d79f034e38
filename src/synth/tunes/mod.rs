//! Defines the three tunes, and the chords and backing that they share. The `notation` module explains how the notes
//! are written.

mod menu;
mod solo;
mod versus;

use super::instrument::{BRUSH, HAT, LazyInstrument, PAD, PLUCK};
use super::notation::{MusicNote, Track};

/// The number of bars in each section of a tune.
pub(super) const SECTION_BARS: usize = 8;
const SIXTEENTHS_PER_BAR: usize = 16;

/// A looping piece of background music. Every tune uses only the notes of F major, so the sound effects are in key with
/// all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tune {
    Menu,
    Solo,
    Versus,
}

/// One layer of a tune. A tune's stems have the same length, and loop in sync.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stem {
    /// The layer that always plays: melody, harmony, bass and light drums.
    Calm,
    /// A layer of fast arpeggios and drums. It fades in over the tune's calm layer when the stack is high.
    Danger,
}

impl Tune {
    pub const fn stems(self) -> &'static [Stem] {
        match self {
            Self::Menu => &[Stem::Calm],
            Self::Solo | Self::Versus => &[Stem::Calm, Stem::Danger],
        }
    }

    const fn score(self) -> &'static TuneScore {
        match self {
            Self::Menu => &menu::SCORE,
            Self::Solo => &solo::SCORE,
            Self::Versus => &versus::SCORE,
        }
    }

    /// Returns the number of samples in one bar, which has four beats.
    pub(super) const fn samples_per_bar(self) -> usize {
        SIXTEENTHS_PER_BAR * self.score().samples_per_sixteenth
    }

    pub(super) const fn bar_count(self) -> usize {
        self.score().sections.len() * SECTION_BARS
    }

    /// Returns the number of samples in one whole loop of the tune.
    pub(super) const fn sample_count(self) -> usize {
        self.bar_count() * self.samples_per_bar()
    }
}

/// The written music of one tune.
struct TuneScore {
    /// The length of a sixteenth note in samples, which sets the tempo.
    samples_per_sixteenth: usize,
    sections: &'static [Section],
}

// Each chord lists eight pitches, which a track picks by number. Pitches 1 and 2 are the root and the fifth, for the
// bass. Pitches 3 to 5 are the harmony, and 6 to 8 are the harmony an octave higher.
const FMAJ: &str = "F2 C3  A3 C4 F4  A4 C5 F5";
const GM7: &str = "G2 D3  Bb3 D4 F4  Bb4 D5 F5";
const AM7: &str = "A2 E3  G3 C4 E4  G4 C5 E5";
const BBMAJ7: &str = "Bb2 F2  A3 D4 F4  A4 D5 F5";
const CMAJ: &str = "C3 G2  G3 C4 E4  G4 C5 E5";
const DM7: &str = "D3 A2  A3 C4 F4  A4 C5 F5";

/// Eight bars of a tune.
struct Section {
    /// The melody's instrument and level.
    lead: (&'static LazyInstrument, f32),
    /// Each bar's chord and melody.
    bars: [(&'static str, &'static str); SECTION_BARS],
    /// The accompaniment. It repeats in every bar, using the pitches of that bar's chord.
    backing: &'static [Track],
}

/// The three tracks that hold each bar's chord for the whole bar.
const HARMONY: [Track; 3] = [
    Track(&PAD, 0.033, "3"),
    Track(&PAD, 0.033, "4"),
    Track(&PAD, 0.033, "5"),
];

/// The two alternating bars of the danger layer, the music that fades in when the stack is high. The arpeggio repeats
/// every three sixteenth notes and a beat has four, so its accents fall off the beat.
#[rustfmt::skip]
const DANGER: [[Track; 4]; 2] = [
    [
        Track(&PLUCK, 0.1, "8 6 5 8 6 5 8 6 7 6 5 7 6 5 7 6"),
        Track(&PLUCK, 0.1, ". . 1 1 . . 1 1 . . 1 1 . . 1 1"),
        Track(&BRUSH, 0.22, ". . . . X . . . . . . . X . . x"),
        Track(&HAT,   0.16, "x x X x x x X x x x X x x x X x"),
    ],
    [
        Track(&PLUCK, 0.1, "8 6 5 8 6 5 8 6 7 6 5 7 5 6 7 6"),
        Track(&PLUCK, 0.1, ". . 1 1 . . 1 1 . . 1 1 . 1 2 1"),
        Track(&BRUSH, 0.22, ". . . . X . . x . x . . X . x x"),
        Track(&HAT,   0.16, "x x X x x x X x x x X x x x X x"),
    ],
];

/// The notes of one bar in one layer of a tune. Their start times count from the start of the bar.
pub(super) struct Bar {
    pub(super) melody: Vec<MusicNote>,
    pub(super) backing: Vec<MusicNote>,
}

impl Bar {
    /// Parses bar number `index`, counted from 0, of one layer (`stem`) of the tune.
    pub(super) fn new(tune: Tune, stem: Stem, index: usize) -> Self {
        let section = &tune.score().sections[index / SECTION_BARS];
        let (chord, melody) = section.bars[index % SECTION_BARS];
        let parse = |track: &Track| {
            let steps = track.step_count();
            debug_assert!(
                SIXTEENTHS_PER_BAR.is_multiple_of(steps),
                "the steps {} do not divide a bar evenly",
                track.2
            );
            track.notes(tune.samples_per_bar() / steps, chord)
        };
        let (lead_instrument, lead_level) = section.lead;
        match stem {
            Stem::Calm => Self {
                melody: parse(&Track(lead_instrument, lead_level, melody)),
                backing: HARMONY
                    .iter()
                    .chain(section.backing)
                    .flat_map(parse)
                    .collect(),
            },
            Stem::Danger => Self {
                melody: Vec::new(),
                backing: DANGER[index % DANGER.len()]
                    .iter()
                    .flat_map(parse)
                    .collect(),
            },
        }
    }
}
