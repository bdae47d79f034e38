//! Mixes many notes into one stream of samples.

use super::notation::MusicNote;
use super::voice::Voice;

/// Holds a [`Voice`] for each note that is playing or waiting to start.
#[derive(Default)]
pub(super) struct Mixer {
    voices: Vec<Voice>,
}

impl Mixer {
    /// Adds notes to play. Each note's start is counted from the next sample that the mixer produces.
    pub(super) fn queue(&mut self, notes: &[MusicNote]) {
        self.voices.extend(notes.iter().map(Voice::new));
    }

    /// Returns how many samples are left until the last voice ends.
    pub(super) fn remaining(&self) -> usize {
        self.voices.iter().map(Voice::remaining).max().unwrap_or(0)
    }

    /// Adds the next samples of every voice to `out`, and drops the voices that have ended.
    pub(super) fn add_to(&mut self, out: &mut [f32]) {
        for voice in &mut self.voices {
            voice.add_to(out);
        }
        self.voices.retain(|voice| voice.remaining() > 0);
    }
}
