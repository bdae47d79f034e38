//! Reads the lines of text that the tune and the effects are written in.
//!
//! A line is a row of equal steps, separated by spaces:
//!
//! | Step | Meaning |
//! |---|---|
//! | `F4`, `Bb4` | that pitch |
//! | `1`, `2`, ... | that note of the current chord, from the bottom |
//! | `X`, `x` | a strong or a soft drum hit |
//! | `-` | hold the note before |
//! | `.` | rest |

use super::instrument::{Instrument, Preset};

/// The pitch of a drum hit: the key's fifth, below the bass.
const DRUM_PITCH: &str = "C2";
const SOFT_HIT: f32 = 0.5;

/// One note to play. Times are in samples.
pub(super) struct Note {
    pub(super) instrument: &'static Instrument,
    pub(super) start: usize,
    pub(super) length: usize,
    pub(super) hz: f32,
    pub(super) level: f32,
}

/// An instrument, its level and the steps that it plays.
#[derive(Clone, Copy)]
pub(super) struct Line(
    pub(super) &'static Preset,
    pub(super) f32,
    pub(super) &'static str,
);

impl Line {
    /// How many steps the line has.
    pub(super) fn steps(self) -> usize {
        self.2.split_ascii_whitespace().count()
    }

    /// The line's notes at `step_length` samples a step. Digits pick from the pitches in `chord`.
    pub(super) fn notes(self, step_length: usize, chord: &str) -> Vec<Note> {
        let Self(instrument, level, text) = self;
        let mut notes: Vec<Note> = Vec::new();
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
            notes.push(Note {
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

fn chord_note<'a>(chord: &'a str, number: &str) -> Option<&'a str> {
    let index = number.parse::<usize>().ok()?.checked_sub(1)?;
    chord.split_ascii_whitespace().nth(index)
}

/// The frequency of a pitch such as `A4`. All text is constant, so the tests meet any typo.
pub(super) fn frequency(pitch: &str) -> f32 {
    const NAMES: [&str; 12] = [
        "C", "Db", "D", "Eb", "E", "F", "Gb", "G", "Ab", "A", "Bb", "B",
    ];
    let (name, octave) = pitch.split_at(pitch.len() - 1);
    let semitone = NAMES.iter().position(|known| *known == name);
    let (Some(semitone), Ok(octave)) = (semitone, octave.parse::<u8>()) else {
        panic!("{pitch} is not a pitch");
    };
    440.0 * (f32::from(octave) - 4.0 + (semitone as f32 - 9.0) / 12.0).exp2()
}
