//! Synthesises one stem (layer) of a tune in short slices, so that the work never stalls a frame.

use super::echo::Echo;
use super::mixer::Mixer;
use super::tunes::{Bar, Stem, Tune};

/// The number of samples that one call to [`Rendering::advance`] synthesises. In every tune, a bar's length in samples
/// must be a multiple of this.
const SLICE_LENGTH: usize = 1600;
/// The number of bars synthesised after the tune's end. The last notes and their echoes ring on in these bars, which
/// are mixed into the start of the loop.
const TAIL_BARS: usize = 2;

/// One stem (layer) of a tune, in the process of being synthesised.
pub struct Rendering {
    tune: Tune,
    stem: Stem,
    melody: Mixer,
    backing: Mixer,
    echo: Echo,
    /// The number of samples synthesised so far, including those after the tune's end.
    position: usize,
    samples: Vec<f32>,
}

impl Rendering {
    /// Prepares to synthesise one layer (`stem`) of a tune. It reserves memory for the samples, but makes none yet.
    pub fn new(tune: Tune, stem: Stem) -> Self {
        let dotted_eighth_note = tune.samples_per_bar() * 3 / 16;
        Self {
            tune,
            stem,
            melody: Mixer::default(),
            backing: Mixer::default(),
            echo: Echo::new(dotted_eighth_note),
            position: 0,
            samples: Vec::with_capacity(tune.sample_count()),
        }
    }

    /// Synthesises the next `SLICE_LENGTH` samples, and returns whether this layer of the tune is now complete.
    pub fn advance(&mut self) -> bool {
        if self.is_finished() {
            return true;
        }
        let bar_length = self.tune.samples_per_bar();
        let loop_length = self.tune.sample_count();
        if self.position < loop_length && self.position.is_multiple_of(bar_length) {
            let bar = Bar::new(self.tune, self.stem, self.position / bar_length);
            self.melody.queue(&bar.melody);
            self.backing.queue(&bar.backing);
        }
        let mut slice = [0.0; SLICE_LENGTH];
        self.melody.add_to(&mut slice);
        self.echo.apply(&mut slice);
        self.backing.add_to(&mut slice);
        if let Some(wrapped) = self.position.checked_sub(loop_length) {
            // The last notes ring on past the end of the tune. The tune loops, so these extra samples are mixed into
            // its start.
            for (sample, tail) in self.samples[wrapped..].iter_mut().zip(&slice) {
                *sample += tail;
            }
        } else {
            self.samples.extend_from_slice(&slice);
        }
        self.position += SLICE_LENGTH;
        self.is_finished()
    }

    /// Synthesises all the remaining samples, and returns one whole loop of the tune's layer.
    pub(crate) fn into_samples(mut self) -> Vec<f32> {
        while !self.is_finished() {
            self.advance();
        }
        self.samples
    }

    fn is_finished(&self) -> bool {
        self.position >= self.tune.sample_count() + TAIL_BARS * self.tune.samples_per_bar()
    }
}
