//! Adds an echo to the melody, so that the melody sounds as if it were played in a room.

/// The amplitude of each repeat, as a fraction of the repeat before it.
const FEEDBACK: f32 = 0.25;
/// The coefficient of a one-pole low-pass filter near 2 kHz, which dulls each repeat.
const BRIGHTNESS: f32 = 0.33;
/// An inaudible amount that is added to every delayed sample. During silence it stops the echo from decaying into
/// subnormal floats, which processors handle slowly.
const FLOOR: f32 = 1e-20;

/// A feedback delay: its output is delayed, dulled by a low-pass filter and mixed back in.
pub(super) struct Echo {
    /// A ring buffer of the latest output samples. Its length is the delay.
    delay_line: Vec<f32>,
    /// The index of the oldest sample in `delay_line`.
    position: usize,
    /// The low-pass filter's latest output.
    filtered: f32,
}

impl Echo {
    /// Creates an echo that repeats every `delay` samples.
    pub(super) fn new(delay: usize) -> Self {
        Self {
            delay_line: vec![0.0; delay],
            position: 0,
            filtered: 0.0,
        }
    }

    /// Adds the echo to `samples`, including the repeats of samples from earlier calls.
    pub(super) fn apply(&mut self, samples: &mut [f32]) {
        let delay_line = self.delay_line.as_mut_slice();
        let delay = delay_line.len();
        let mut position = self.position;
        let mut filtered = self.filtered;
        for sample in samples {
            filtered = filtered * (1.0 - BRIGHTNESS) + delay_line[position] * BRIGHTNESS;
            *sample += filtered * FEEDBACK;
            delay_line[position] = *sample + FLOOR;
            position = if position + 1 == delay {
                0
            } else {
                position + 1
            };
        }
        self.position = position;
        self.filtered = filtered;
    }
}
