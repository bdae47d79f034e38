//! Defines the versus tune: 40 bars in D minor at 141 beats a minute. Its sections have the form A A' B C A', where A'
//! is a variation of A.

use super::{AM7, BBMAJ7, CMAJ, DM7, FMAJ, GM7, Section, TuneScore};
use crate::synth::instrument::{BASS, BRUSH, FLUTE, HAT, KEYS, PLUCK, THUD};
use crate::synth::notation::Track;

pub(super) const SCORE: TuneScore = TuneScore {
    samples_per_sixteenth: 3400,
    sections: &[CHALLENGE, RETORT, STANDOFF, CHARGE, RETORT],
};

/// The backing that every section uses except section B.
#[rustfmt::skip]
const DRIVE: &[Track] = &[
    Track(&BASS,  0.14, "1 1 . 1 1 . 2 1"),
    Track(&PLUCK, 0.06, "3 . . 5 . . 4 . 3 . . 5 . 4 . ."),
    Track(&THUD,  0.16, "X . X . X . X x"),
    Track(&BRUSH, 0.18, ". . X . . . X ."),
    Track(&HAT,   0.09, "x X x X x X x X"),
];

/// Section A: the main melody, a falling phrase in a rhythm of 3 + 3 + 2 eighth notes. The phrase starts in bar 1 and
/// again in bar 5.
#[rustfmt::skip]
const CHALLENGE: Section = Section {
    lead: (&KEYS, 0.15),
    bars: [
        (DM7,    "D5  -   .   A4  -   .   C5  D5"),
        (DM7,    "F5  -   E5  D5  -   A4  .   C5"),
        (BBMAJ7, "D5  -   .   F4  -   .   A4  D5"),
        (CMAJ,   "E5  -   D5  C5  -   G4  -   ."),
        (DM7,    "D5  -   .   A4  -   .   F5  G5"),
        (FMAJ,   "A5  -   G5  F5  -   C5  .   F5"),
        (GM7,    "G5  -   F5  D5  -   Bb4 D5  F5"),
        (AM7,    "E5  -   -   A4  -   -   .   ."),
    ],
    backing: DRIVE,
};

/// Section A': the main melody's rhythm with a rising phrase. It ends on the tune's key note, D.
#[rustfmt::skip]
const RETORT: Section = Section {
    lead: (&KEYS, 0.15),
    bars: [
        (DM7,    "A4  -   .   D5  -   .   F5  E5"),
        (DM7,    "D5  -   F5  A5  -   G5  .   F5"),
        (BBMAJ7, "F5  -   .   D5  -   .   A5  F5"),
        (CMAJ,   "G5  -   E5  C5  -   E5  -   ."),
        (GM7,    "D5  -   .   G5  -   .   Bb5 A5"),
        (BBMAJ7, "A5  -   F5  D5  -   F5  .   D5"),
        (AM7,    "C5  -   E5  G5  -   E5  C5  A4"),
        (DM7,    "D5  -   -   D5  -   -   .   ."),
    ],
    backing: DRIVE,
};

/// Section B: the flute plays long notes over half-time drums.
#[rustfmt::skip]
const STANDOFF: Section = Section {
    lead: (&FLUTE, 0.148),
    bars: [
        (GM7,    "G4  -   -   -   -   -   Bb4 C5"),
        (GM7,    "D5  -   -   -   F5  -   -   -"),
        (DM7,    "A4  -   -   -   -   -   C5  D5"),
        (DM7,    "F5  -   -   -   D5  -   -   ."),
        (BBMAJ7, "D5  -   -   -   -   -   F5  G5"),
        (BBMAJ7, "A5  -   -   -   F5  -   -   -"),
        (CMAJ,   "G5  -   -   -   E5  -   -   -"),
        (AM7,    "A5  -   -   -   -   -   .   ."),
    ],
    backing: &[
        Track(&BASS,  0.14, "1 - . 1 . 1 2 -"),
        Track(&PLUCK, 0.06, "3 4 5 4 3 4 5 6"),
        Track(&THUD,  0.16, "X . . x . . . ."),
        Track(&BRUSH, 0.18, ". . . . X . . ."),
        Track(&HAT,   0.08, "x . X . x . X x"),
    ],
};

/// Section C: runs of eighth notes that start one note higher in each of the first five bars.
#[rustfmt::skip]
const CHARGE: Section = Section {
    lead: (&KEYS, 0.13),
    bars: [
        (GM7,    "G4  Bb4 D5  G4  Bb4 D5  C5  Bb4"),
        (AM7,    "A4  C5  E5  A4  C5  E5  D5  C5"),
        (BBMAJ7, "Bb4 D5  F5  Bb4 D5  F5  E5  D5"),
        (CMAJ,   "C5  E5  G5  -   E5  G5  -   ."),
        (DM7,    "D5  F5  A5  D5  F5  A5  G5  F5"),
        (BBMAJ7, "D5  F5  A5  -   F5  D5  A4  D5"),
        (CMAJ,   "E5  G5  C6  -   G5  E5  C5  E5"),
        (AM7,    "A5  -   G5  E5  -   C5  A4  ."),
    ],
    backing: DRIVE,
};
