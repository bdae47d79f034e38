//! Defines the menu tune: 24 slow bars at 80 beats a minute, with no drums. It starts on B flat, and ends on its home
//! chord of F.

use super::{AM7, BBMAJ7, CMAJ, DM7, FMAJ, GM7, Section, TuneScore};
use crate::synth::instrument::{BASS, BELL, FLUTE, KEYS};
use crate::synth::notation::Track;

pub(super) const SCORE: TuneScore = TuneScore {
    samples_per_sixteenth: 6000,
    sections: &[QUESTION, REPLY, LULL],
};

/// The first section: a falling melody on the music box, which starts over the B flat chord.
#[rustfmt::skip]
const QUESTION: Section = Section {
    lead: (&BELL, 0.15),
    bars: [
        (BBMAJ7, "D6  -   A5  -   F5  G5  A5  ."),
        (AM7,    "C6  -   G5  -   E5  -   .   C5"),
        (GM7,    "D5  F5  Bb5 -   A5  G5  F5  ."),
        (FMAJ,   "A5  -   -   C5  F5  -   .   ."),
        (BBMAJ7, "D6  -   A5  -   F5  A5  C6  ."),
        (AM7,    "E6  -   C6  -   G5  -   .   A5"),
        (GM7,    "Bb5 A5  G5  -   D5  -   F5  ."),
        (CMAJ,   "G5  -   -   E5  C5  -   .   ."),
    ],
    backing: &[
        Track(&BASS, 0.1,  "1 - - - 2 - - -"),
        Track(&KEYS, 0.05, "3 5 4 6 . 5 4 ."),
    ],
};

/// The second section: the flute answers with a melody that starts lower and rises.
#[rustfmt::skip]
const REPLY: Section = Section {
    lead: (&FLUTE, 0.065),
    bars: [
        (DM7,    "D5  -   -   E5  F5  -   A5  -"),
        (AM7,    "G5  -   -   -   E5  -   .   ."),
        (BBMAJ7, "D5  -   -   E5  F5  -   A5  -"),
        (FMAJ,   "C6  -   -   -   A5  -   .   ."),
        (GM7,    "Bb5 -   -   A5  G5  -   D5  -"),
        (DM7,    "F5  -   -   -   A4  -   .   ."),
        (GM7,    "G4  -   Bb4 -   D5  -   F5  -"),
        (CMAJ,   "E5  -   -   -   -   -   .   ."),
    ],
    backing: &[
        Track(&BASS, 0.1,   "1 - - - 2 - - -"),
        Track(&KEYS, 0.045, "3 . 4 5 . 4 . 5"),
    ],
};

/// The last section: the piano plays a sparser version of the first section's melody, and ends on the home chord of F.
#[rustfmt::skip]
const LULL: Section = Section {
    lead: (&KEYS, 0.095),
    bars: [
        (BBMAJ7, "D5  -   A4  -   -   G4  A4  -"),
        (AM7,    "C5  -   G4  -   -   -   .   E4"),
        (GM7,    "F4  -   Bb4 -   D5  -   C5  Bb4"),
        (DM7,    "A4  -   -   -   F4  -   .   ."),
        (BBMAJ7, "D5  -   F5  -   -   E5  D5  -"),
        (GM7,    "Bb4 -   D5  -   -   C5  Bb4 -"),
        (CMAJ,   "G4  -   -   A4  C5  -   E5  -"),
        (FMAJ,   "F5  -   -   -   C5  -   .   ."),
    ],
    backing: &[
        Track(&BASS, 0.1,   "1 - - - 2 - - -"),
        Track(&BELL, 0.045, ". 6 . 8 . 7 . 6"),
    ],
};
