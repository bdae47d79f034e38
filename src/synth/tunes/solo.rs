//! Defines the solo tune: 32 bars in F major at 109 beats a minute. Its sections have the form A A' B A'', where A' and
//! A'' are variations of A.

use super::{AM7, BBMAJ7, CMAJ, DM7, FMAJ, GM7, Section, TuneScore};
use crate::synth::instrument::{BASS, BELL, BRUSH, FLUTE, HAT, KEYS, THUD};
use crate::synth::notation::Track;

pub(super) const SCORE: TuneScore = TuneScore {
    samples_per_sixteenth: 4400,
    sections: &[THEME, ANSWER, BRIDGE, RETURN],
};

/// Section A: the main melody over a sparse backing. It ends on the C chord, so it sounds unfinished.
#[rustfmt::skip]
const THEME: Section = Section {
    lead: (&KEYS, 0.18),
    bars: [
        (FMAJ,   "A4  -   C5  G5  -   F5  C5  -"),
        (AM7,    "E5  -   -   C5  -   -   .   A4"),
        (BBMAJ7, "F4  -   A4  D5  -   C5  A4  -"),
        (CMAJ,   "G4  -   -   -   -   -   .   ."),
        (DM7,    "A4  -   C5  G5  -   F5  D5  -"),
        (AM7,    "E5  -   -   G5  -   -   E5  C5"),
        (GM7,    "D5  -   Bb4 F4  -   A4  Bb4 D5"),
        (CMAJ,   "C5  -   -   -   -   -   .   ."),
    ],
    backing: &[
        Track(&BASS,  0.135, "1 - - 1 - - 2 -"),
        Track(&KEYS,  0.055, ". . 3 . . 4 5 ."),
        Track(&THUD,  0.13, "X . . . x . . ."),
        Track(&HAT,   0.07, ". x . X . x . X"),
    ],
};

/// Section A': the main melody again, with a snare on beats 2 and 4. It climbs, and ends on the home chord of F.
#[rustfmt::skip]
const ANSWER: Section = Section {
    lead: (&KEYS, 0.17),
    bars: [
        (FMAJ,   "A4  -   C5  G5  -   F5  C5  D5"),
        (AM7,    "E5  -   -   C5  -   -   .   A4"),
        (BBMAJ7, "F4  -   A4  D5  -   C5  A4  -"),
        (CMAJ,   "G4  -   -   A4  C5  -   .   ."),
        (DM7,    "A4  -   D5  A5  -   G5  F5  -"),
        (GM7,    "D5  -   -   F5  -   -   D5  Bb4"),
        (CMAJ,   "G4  -   C5  D5  -   E5  G5  -"),
        (FMAJ,   "F5  -   -   -   -   -   .   ."),
    ],
    backing: &[
        Track(&BASS,  0.135, "1 - - 1 2 - 1 -"),
        Track(&KEYS,  0.05, ". 3 4 5 . 3 5 4"),
        Track(&THUD,  0.13, "X . . x X . . ."),
        Track(&BRUSH, 0.14, ". . X . . . X ."),
        Track(&HAT,   0.07, "x X x X x X x X"),
    ],
};

/// Section B: the flute plays long notes over half-time drums, starting on the D minor chord.
#[rustfmt::skip]
const BRIDGE: Section = Section {
    lead: (&FLUTE, 0.15),
    bars: [
        (DM7,    ".   .   F5  -   E5  D5  A4  -"),
        (BBMAJ7, "D5  -   -   -   -   -   F5  G5"),
        (FMAJ,   "A5  -   -   -   G5  F5  C5  -"),
        (CMAJ,   "E5  -   -   -   -   -   .   ."),
        (GM7,    ".   .   D5  -   C5  Bb4 G4  -"),
        (AM7,    "A4  -   -   -   C5  -   E5  -"),
        (BBMAJ7, "F5  -   -   D5  -   -   A5  -"),
        (CMAJ,   "G5  -   -   -   -   -   .   ."),
    ],
    backing: &[
        Track(&BASS,  0.14, "1 - - - - 2 1 -"),
        Track(&KEYS,  0.055, "3 4 5 3 4 5 4 5"),
        Track(&THUD,  0.13, "X . . . . . . x"),
        Track(&BRUSH, 0.12, ". . . . X . . ."),
        Track(&HAT,   0.06, ". . X . . x X ."),
    ],
};

/// Section A'': the main melody with bells added. It calms down to lead back to the start of the loop.
#[rustfmt::skip]
const RETURN: Section = Section {
    lead: (&KEYS, 0.17),
    bars: [
        (FMAJ,   "A4  -   C5  G5  -   F5  C5  -"),
        (AM7,    "E5  -   -   C5  -   E5  G5  -"),
        (BBMAJ7, "A5  -   F5  D5  -   C5  A4  -"),
        (CMAJ,   "G4  -   -   -   -   -   .   G4"),
        (DM7,    "A4  -   C5  G5  -   A5  F5  -"),
        (BBMAJ7, "D5  -   -   F5  -   -   D5  A4"),
        (GM7,    "Bb4 -   D5  F5  -   D5  Bb4 A4"),
        (CMAJ,   "G4  -   -   -   -   -   .   ."),
    ],
    backing: &[
        Track(&BASS,  0.135, "1 - - 1 2 - 1 2"),
        Track(&KEYS,  0.05, ". 3 4 5 . 4 3 ."),
        Track(&BELL,  0.04, ". . . . 8 . . 7"),
        Track(&THUD,  0.13, "X . . x X . . ."),
        Track(&BRUSH, 0.14, ". . X . . . X x"),
        Track(&HAT,   0.07, "x X x X x X x X"),
    ],
};
