//! The echo that gives the melody some room.

const FEEDBACK: f32 = 0.25;
/// The coefficient of a one-pole low-pass filter near 2 kHz, which dulls each repeat.
const BRIGHTNESS: f32 = 0.33;
/// Far below hearing, and keeps the filter out of slow subnormal numbers during silence.
const FLOOR: f32 = 1e-20;

/// A delay line that feeds back on itself.
pub(super) struct Echo {
    line: Vec<f32>,
    position: usize,
    dulled: f32,
}

impl Echo {
    /// An echo that repeats every `delay` samples.
    pub(super) fn new(delay: usize) -> Self {
        Self {
            line: vec![0.0; delay],
            position: 0,
            dulled: 0.0,
        }
    }

    /// Adds the repeats of everything heard so far to `samples`.
    pub(super) fn apply(&mut self, samples: &mut [f32]) {
        let line = self.line.as_mut_slice();
        let (delay, mut position, mut dulled) = (line.len(), self.position, self.dulled);
        for sample in samples {
            dulled = dulled * (1.0 - BRIGHTNESS) + line[position] * BRIGHTNESS;
            *sample += dulled * FEEDBACK;
            line[position] = *sample + FLOOR;
            position = if position + 1 == delay {
                0
            } else {
                position + 1
            };
        }
        (self.position, self.dulled) = (position, dulled);
    }
}
