//! Parses the text notation in which the tunes and the sound effects are written.
//!
//! A track is a row of steps of equal length, separated by spaces:
//!
//! | Step | Meaning |
//! |---|---|
//! | `F4`, `Bb4` | A note of that pitch |
//! | `1`, `2`, ... | The first, second, ... pitch listed in the current chord |
//! | `X`, `x` | A strong or a soft drum hit |
//! | `-` | The previous note continues |
//! | `.` | A rest |

use super::instrument::{Instrument, LazyInstrument};

/// The pitch of a drum hit. It is the fifth of F major, and lies below the bass's notes.
const DRUM_PITCH: &str = "C2";
/// The level of a soft drum hit, as a fraction of a strong hit's level.
const SOFT_HIT: f32 = 0.5;

/// One note to play. `start` and `length` are in samples, and `level` is an amplitude.
pub(super) struct MusicNote {
    pub(super) instrument: &'static Instrument,
    pub(super) start: usize,
    pub(super) length: usize,
    pub(super) hz: f32,
    pub(super) level: f32,
}

/// The music for one instrument: the instrument, its level (an amplitude), and its steps in this module's text
/// notation.
#[derive(Clone, Copy)]
pub(super) struct Track(
    pub(super) &'static LazyInstrument,
    pub(super) f32,
    pub(super) &'static str,
);

impl Track {
    /// Returns how many steps the track has.
    pub(super) fn step_count(self) -> usize {
        let Self(_, _, text) = self;
        text.split_ascii_whitespace().count()
    }

    /// Parses the track into notes, with each step lasting `step_length` samples. A step that is a digit plays one of
    /// the pitches listed in `chord`.
    pub(super) fn notes(self, step_length: usize, chord: &str) -> Vec<MusicNote> {
        let Self(instrument, level, text) = self;
        let mut notes: Vec<MusicNote> = Vec::new();
        for (index, step) in text.split_ascii_whitespace().enumerate() {
            let (pitch, level) = match step {
                "." => continue,
                "-" => {
                    notes.last_mut().expect("a hold follows a note").length += step_length;
                    continue;
                }
                "X" => (DRUM_PITCH, level),
                "x" => (DRUM_PITCH, level * SOFT_HIT),
                _ => (chord_note(chord, step).unwrap_or(step), level),
            };
            notes.push(MusicNote {
                instrument,
                start: index * step_length,
                length: step_length,
                hz: frequency(pitch),
                level,
            });
        }
        notes
    }
}

/// Returns the pitch of `chord` that `number` picks, counting from 1. Returns `None` if `number` is not a number or is
/// out of range.
fn chord_note<'a>(chord: &'a str, number: &str) -> Option<&'a str> {
    let index = number.parse::<usize>().ok()?.checked_sub(1)?;
    chord.split_ascii_whitespace().nth(index)
}

/// Returns the frequency in hertz of a pitch such as `A4`.
///
/// Panics if the pitch is mistyped. Every pitch is a constant in the source, so the tests catch any typo.
pub(super) fn frequency(pitch: &str) -> f32 {
    const NAMES: [&str; 12] = [
        "C", "Db", "D", "Eb", "E", "F", "Gb", "G", "Ab", "A", "Bb", "B",
    ];
    const A4_HZ: f32 = 440.0;
    const A4_OCTAVE: f32 = 4.0;
    const A4_SEMITONE: f32 = 9.0;

    let (name, octave) = pitch.split_at(pitch.len() - 1);
    let Some(semitone) = NAMES.iter().position(|known| *known == name) else {
        panic!("{pitch} does not start with a note's name");
    };
    let Ok(octave) = octave.parse::<u8>() else {
        panic!("{pitch} does not end with an octave");
    };
    let octaves_above_a4 = f32::from(octave) - A4_OCTAVE + (semitone as f32 - A4_SEMITONE) / 12.0;
    A4_HZ * octaves_above_a4.exp2()
}
