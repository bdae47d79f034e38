//! Synthesises all of the game's music and sound effects. `docs/reference/sound.md` describes the design.

mod echo;
mod effect;
mod instrument;
mod mixer;
mod notation;
mod rendering;

#[cfg(test)]
mod tests;
mod tunes;
mod voice;

pub use effect::Effect;
pub(crate) use effect::TOP_COMBO;
pub use rendering::Rendering;
pub use tunes::Tune;

/// The sample rate of every sound, in samples per second. All sounds are mono.
pub(crate) const SAMPLE_RATE: u32 = 32_000;

/// The factor by which a sound effect's samples are multiplied at full volume. It is low enough that several effects
/// playing at once over the music do not clip.
pub(crate) const EFFECTS_GAIN: f32 = 0.5;

/// The factor by which the samples of each stem (one layer of a tune) are multiplied at full volume.
pub(crate) const MUSIC_GAIN: f32 = 0.28;

/// Converts a duration in seconds to a number of samples.
const fn samples_in(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}
