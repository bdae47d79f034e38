//! Defines the sound effects. They use only the F major pentatonic scale, so they sound right over every bar of every
//! tune.

use super::instrument::{BELL, BRUSH, CHIRP, FLUTE, KEYS, PLUCK, PUFF, TAP, THUD};
use super::mixer::Mixer;
use super::notation::{MusicNote, Track};
use super::samples_in;

/// The combo count whose sound has the highest pitch. Longer combos sound the same.
pub(crate) const TOP_COMBO: u8 = 12;

const COMBO_PITCHES: [&str; TOP_COMBO as usize] = [
    "F4", "G4", "A4", "C5", "D5", "F5", "G5", "A5", "C6", "D6", "F6", "G6",
];

/// A short sound that plays when something happens in a game or a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    Move,
    Rotate,
    Hold,
    Lock,
    HardDrop,
    Single,
    Double,
    Triple,
    Quad,
    /// The sound of a spin that clears no line.
    Spin,
    SpinClear,
    BackToBack,
    PerfectClear,
    /// The sound of a combo with this count. The pitch rises with the count from 1 to [`TOP_COMBO`], and a count
    /// outside that range is clamped.
    Combo(u8),
    LevelUp,
    /// One beat of the countdown before a game.
    Count,
    Go,
    MenuMove,
    MenuConfirm,
    MenuBack,
    Won,
    Lost,
    NewBest,
}

impl Effect {
    /// Returns every effect, including a combo for each count from 1 to [`TOP_COMBO`].
    pub fn all() -> impl Iterator<Item = Effect> {
        let handling = [
            Self::Move,
            Self::Rotate,
            Self::Hold,
            Self::Lock,
            Self::HardDrop,
        ];
        let clears = [
            Self::Single,
            Self::Double,
            Self::Triple,
            Self::Quad,
            Self::Spin,
            Self::SpinClear,
            Self::BackToBack,
            Self::PerfectClear,
        ];
        let combos = (1..=TOP_COMBO).map(Self::Combo);
        let others = [
            Self::LevelUp,
            Self::Count,
            Self::Go,
            Self::MenuMove,
            Self::MenuConfirm,
            Self::MenuBack,
            Self::Won,
            Self::Lost,
            Self::NewBest,
        ];
        handling
            .into_iter()
            .chain(clears)
            .chain(combos)
            .chain(others)
    }

    /// Synthesises the effect and returns its samples, which start and end in silence.
    pub fn render(self) -> Vec<f32> {
        let mut mixer = Mixer::default();
        mixer.queue(&self.notes());
        let mut samples = vec![0.0; mixer.remaining()];
        mixer.add_to(&mut samples);
        samples
    }

    #[rustfmt::skip]
    fn notes(self) -> Vec<MusicNote> {
        match self {
            Self::Move => phrase(0.01, &[Track(&TAP, 0.17, "C6")]),
            Self::Rotate => phrase(0.02, &[Track(&CHIRP, 0.12, "G5")]),
            Self::Lock => phrase(0.015, &[Track(&THUD, 0.14, "F3"), Track(&PUFF, 0.1, "X")]),
            Self::Hold => phrase(0.04, &[Track(&CHIRP, 0.2, "D5 A4"), Track(&PUFF, 0.15, "x X")]),
            Self::HardDrop => phrase(0.04, &[
                Track(&THUD,  0.3, "F2 -"),
                Track(&PUFF,  0.4, "X"),
                Track(&BRUSH, 0.15, "X"),
            ]),
            Self::Single => phrase(0.05, &[Track(&BELL, 0.17, "F5 C6")]),
            Self::Double => phrase(0.05, &[Track(&BELL, 0.18, "F5 A5 C6")]),
            Self::Triple => phrase(0.05, &[Track(&BELL, 0.18, "F5 A5 C6 D6")]),
            Self::Quad => phrase(0.05, &[
                Track(&BELL, 0.16, "C5 F5 A5 C6 F6 - -"),
                Track(&KEYS, 0.1, ".  F3 -  -  -  - -"),
            ]),
            Self::Spin => phrase(0.035, &[Track(&CHIRP, 0.21, "G4 D5 A5 -")]),
            Self::SpinClear => phrase(0.035, &[
                Track(&CHIRP, 0.2, "G4 D5 A5"),
                Track(&BELL,  0.18, ".  .  .  D6 A5 G6 - -"),
            ]),
            Self::BackToBack => phrase(0.06, &[Track(&PLUCK, 0.16, "C6 . G6 -")]),
            Self::PerfectClear => phrase(0.085, &[
                Track(&BELL,  0.07, "F4 .  A4 C5"),
                Track(&BELL,  0.2,  ".  .  .  .  F5 G5 A5 C6 D6 F6 A6 - -"),
                Track(&FLUTE, 0.06, ".  .  .  .  .  F4 -  -  -  -  -  - -"),
                Track(&FLUTE, 0.06, ".  .  .  .  .  .  C5 -  -  -  -  - -"),
            ]),
            Self::Combo(count) => {
                let pitch = COMBO_PITCHES[usize::from(count.clamp(1, TOP_COMBO)) - 1];
                phrase(0.14, &[Track(&PLUCK, 0.16, pitch)])
            }
            Self::LevelUp => phrase(0.08, &[
                Track(&PLUCK, 0.09, "C5 D5 F5 G5"),
                Track(&FLUTE, 0.17, ".  .  .  .  A5 C6 - -"),
            ]),
            Self::Count => phrase(0.14, &[Track(&PLUCK, 0.23, "C5")]),
            Self::Go => phrase(0.15, &[Track(&PLUCK, 0.16, "F5 -"), Track(&BELL, 0.17, "F6 -")]),
            Self::MenuMove => phrase(0.02, &[Track(&TAP, 0.27, "A5")]),
            Self::MenuConfirm => phrase(0.055, &[Track(&CHIRP, 0.16, "F5 C6")]),
            Self::MenuBack => phrase(0.055, &[Track(&CHIRP, 0.16, "C5 F4")]),
            Self::Won => phrase(0.12, &[
                Track(&KEYS, 0.16, "C5 F5 G5 A5 - G5 C6 - - - - -"),
                Track(&KEYS, 0.08, "A4 -  -  C5 - -  F5 - - - - -"),
                Track(&KEYS, 0.09, "F3 -  -  -  - -  F3 - - - - -"),
            ]),
            Self::Lost => phrase(0.19, &[
                Track(&KEYS, 0.16, "C5 A4 G4 F4 D4 - - -"),
                Track(&KEYS, 0.08, "F3 -  -  -  D3 - - -"),
            ]),
            Self::NewBest => phrase(0.09, &[
                Track(&BELL, 0.17, "A5 C6 F6 . C6 D6 G6 . F6 A6 - - - -"),
                Track(&KEYS, 0.09, "F4 -  -  - G4 -  -  - A4 -  - - - -"),
                Track(&KEYS, 0.07, ".  .  .  . .  .  .  . F3 -  - - - -"),
            ]),
        }
    }
}

/// Returns the notes of several tracks that play together. Each step of a track lasts `step_seconds`.
fn phrase(step_seconds: f32, tracks: &[Track]) -> Vec<MusicNote> {
    let step_length = samples_in(step_seconds);
    tracks
        .iter()
        .flat_map(|track| track.notes(step_length, ""))
        .collect()
}
