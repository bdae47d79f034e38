//! The tune: 32 bars in F major, in the form A A' B A''. `notation` explains the text.

use super::instrument::{BASS, BELL, BRUSH, FLUTE, HAT, KEYS, PAD, PLUCK, Preset, THUD};
use super::notation::{Line, Note};

/// Samples in a sixteenth note, which makes 109 beats a minute.
pub(super) const SIXTEENTH: usize = 4400;
/// Samples in a bar of four beats.
pub(super) const BAR: usize = 16 * SIXTEENTH;
/// Bars in each section.
pub(super) const SECTION_BARS: usize = 8;
/// Bars in the loop.
pub(super) const BARS: usize = FORM.len() * SECTION_BARS;

/// A layer of the tune. Both have the same length and loop in sync.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stem {
    /// The whole tune: melody, harmony, bass and light drums.
    Calm,
    /// Driving arpeggios and drums, to fade in on top when the stack is high.
    Danger,
}

// Notes 1 and 2 are the bass's root and fifth, 3 to 5 the harmony, 6 to 8 that an octave up.
const F: &str = "F2 C3  A3 C4 F4  A4 C5 F5";
const GM7: &str = "G2 D3  Bb3 D4 F4  Bb4 D5 F5";
const AM7: &str = "A2 E3  G3 C4 E4  G4 C5 E5";
const BBMAJ7: &str = "Bb2 F2  A3 D4 F4  A4 D5 F5";
const C: &str = "C3 G2  G3 C4 E4  G4 C5 E5";
const DM7: &str = "D3 A2  A3 C4 F4  A4 C5 F5";

struct Section {
    /// The melody's instrument and level.
    lead: (&'static Preset, f32),
    /// Each bar's chord and melody.
    bars: [(&'static str, &'static str); SECTION_BARS],
    /// Played in every bar, on that bar's chord.
    backing: &'static [Line],
}

const FORM: [Section; 4] = [THEME, ANSWER, BRIDGE, RETURN];

/// A: the theme over a sparse backing, left open on the dominant.
#[rustfmt::skip]
const THEME: Section = Section {
    lead: (&KEYS, 0.18),
    bars: [
        (F,      "A4  -   C5  G5  -   F5  C5  -"),
        (AM7,    "E5  -   -   C5  -   -   .   A4"),
        (BBMAJ7, "F4  -   A4  D5  -   C5  A4  -"),
        (C,      "G4  -   -   -   -   -   .   ."),
        (DM7,    "A4  -   C5  G5  -   F5  D5  -"),
        (AM7,    "E5  -   -   G5  -   -   E5  C5"),
        (GM7,    "D5  -   Bb4 F4  -   A4  Bb4 D5"),
        (C,      "C5  -   -   -   -   -   .   ."),
    ],
    backing: &[
        Line(&BASS,  0.135, "1 - - 1 - - 2 -"),
        Line(&KEYS,  0.055, ". . 3 . . 4 5 ."),
        Line(&THUD,  0.13, "X . . . x . . ."),
        Line(&HAT,   0.07, ". x . X . x . X"),
    ],
};

/// A': the theme again with a backbeat, climbing to a full close.
#[rustfmt::skip]
const ANSWER: Section = Section {
    lead: (&KEYS, 0.17),
    bars: [
        (F,      "A4  -   C5  G5  -   F5  C5  D5"),
        (AM7,    "E5  -   -   C5  -   -   .   A4"),
        (BBMAJ7, "F4  -   A4  D5  -   C5  A4  -"),
        (C,      "G4  -   -   A4  C5  -   .   ."),
        (DM7,    "A4  -   D5  A5  -   G5  F5  -"),
        (GM7,    "D5  -   -   F5  -   -   D5  Bb4"),
        (C,      "G4  -   C5  D5  -   E5  G5  -"),
        (F,      "F5  -   -   -   -   -   .   ."),
    ],
    backing: &[
        Line(&BASS,  0.135, "1 - - 1 2 - 1 -"),
        Line(&KEYS,  0.05, ". 3 4 5 . 3 5 4"),
        Line(&THUD,  0.13, "X . . x X . . ."),
        Line(&BRUSH, 0.14, ". . X . . . X ."),
        Line(&HAT,   0.07, "x X x X x X x X"),
    ],
};

/// B: long lines on the flute, from the relative minor, at half the pulse.
#[rustfmt::skip]
const BRIDGE: Section = Section {
    lead: (&FLUTE, 0.15),
    bars: [
        (DM7,    ".   .   F5  -   E5  D5  A4  -"),
        (BBMAJ7, "D5  -   -   -   -   -   F5  G5"),
        (F,      "A5  -   -   -   G5  F5  C5  -"),
        (C,      "E5  -   -   -   -   -   .   ."),
        (GM7,    ".   .   D5  -   C5  Bb4 G4  -"),
        (AM7,    "A4  -   -   -   C5  -   E5  -"),
        (BBMAJ7, "F5  -   -   D5  -   -   A5  -"),
        (C,      "G5  -   -   -   -   -   .   ."),
    ],
    backing: &[
        Line(&BASS,  0.14, "1 - - - - 2 1 -"),
        Line(&KEYS,  0.055, "3 4 5 3 4 5 4 5"),
        Line(&THUD,  0.13, "X . . . . . . x"),
        Line(&BRUSH, 0.12, ". . . . X . . ."),
        Line(&HAT,   0.06, ". . X . . x X ."),
    ],
};

/// A'': the theme with bells, winding down to lead back into the start.
#[rustfmt::skip]
const RETURN: Section = Section {
    lead: (&KEYS, 0.17),
    bars: [
        (F,      "A4  -   C5  G5  -   F5  C5  -"),
        (AM7,    "E5  -   -   C5  -   E5  G5  -"),
        (BBMAJ7, "A5  -   F5  D5  -   C5  A4  -"),
        (C,      "G4  -   -   -   -   -   .   G4"),
        (DM7,    "A4  -   C5  G5  -   A5  F5  -"),
        (BBMAJ7, "D5  -   -   F5  -   -   D5  A4"),
        (GM7,    "Bb4 -   D5  F5  -   D5  Bb4 A4"),
        (C,      "G4  -   -   -   -   -   .   ."),
    ],
    backing: &[
        Line(&BASS,  0.135, "1 - - 1 2 - 1 2"),
        Line(&KEYS,  0.05, ". 3 4 5 . 4 3 ."),
        Line(&BELL,  0.04, ". . . . 8 . . 7"),
        Line(&THUD,  0.13, "X . . x X . . ."),
        Line(&BRUSH, 0.14, ". . X . . . X x"),
        Line(&HAT,   0.07, "x X x X x X x X"),
    ],
};

/// The held chord under every bar.
const HARMONY: [Line; 3] = [
    Line(&PAD, 0.033, "3"),
    Line(&PAD, 0.033, "4"),
    Line(&PAD, 0.033, "5"),
];

/// The danger layer's bars, played in turn. The arpeggio runs in threes against the beat.
#[rustfmt::skip]
const DANGER: [[Line; 4]; 2] = [
    [
        Line(&PLUCK, 0.1, "8 6 5 8 6 5 8 6 7 6 5 7 6 5 7 6"),
        Line(&PLUCK, 0.1, ". . 1 1 . . 1 1 . . 1 1 . . 1 1"),
        Line(&BRUSH, 0.22, ". . . . X . . . . . . . X . . x"),
        Line(&HAT,   0.16, "x x X x x x X x x x X x x x X x"),
    ],
    [
        Line(&PLUCK, 0.1, "8 6 5 8 6 5 8 6 7 6 5 7 5 6 7 6"),
        Line(&PLUCK, 0.1, ". . 1 1 . . 1 1 . . 1 1 . 1 2 1"),
        Line(&BRUSH, 0.22, ". . . . X . . x . x . . X . x x"),
        Line(&HAT,   0.16, "x x X x x x X x x x X x x x X x"),
    ],
];

/// The notes of one bar of one stem, timed from the start of the bar.
pub(super) struct Bar {
    pub(super) melody: Vec<Note>,
    pub(super) backing: Vec<Note>,
}

impl Bar {
    /// Reads bar `index`, counting from 0.
    pub(super) fn new(stem: Stem, index: usize) -> Self {
        let section = &FORM[index / SECTION_BARS];
        let (chord, melody) = section.bars[index % SECTION_BARS];
        let read = |line: &Line| {
            debug_assert!(16usize.is_multiple_of(line.steps()), "{} is no bar", line.2);
            line.notes(BAR / line.steps(), chord)
        };
        match stem {
            Stem::Calm => Self {
                melody: read(&Line(section.lead.0, section.lead.1, melody)),
                backing: HARMONY
                    .iter()
                    .chain(section.backing)
                    .flat_map(read)
                    .collect(),
            },
            Stem::Danger => Self {
                melody: Vec::new(),
                backing: DANGER[index % DANGER.len()].iter().flat_map(read).collect(),
            },
        }
    }
}
