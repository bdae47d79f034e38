//! Plays many notes at once.

use super::notation::Note;
use super::voice::Voice;

/// The voices that are sounding or waiting to.
#[derive(Default)]
pub(super) struct Mixer {
    voices: Vec<Voice>,
}

impl Mixer {
    /// Queues notes, whose starts count from the next sample to be mixed.
    pub(super) fn queue(&mut self, notes: &[Note]) {
        self.voices.extend(notes.iter().map(Voice::new));
    }

    /// How many samples are left until the last voice ends.
    pub(super) fn remaining(&self) -> usize {
        self.voices.iter().map(Voice::remaining).max().unwrap_or(0)
    }

    /// Adds the next samples of every voice to `out`.
    pub(super) fn add_to(&mut self, out: &mut [f32]) {
        self.voices.retain_mut(|voice| {
            voice.add_to(out);
            voice.remaining() > 0
        });
    }
}
