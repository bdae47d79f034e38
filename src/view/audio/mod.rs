//! Plays the synthesiser's sounds, if there is anything to play them on.

mod cues;
mod music;
mod speaker;

use bevy::prelude::*;
use kira::{Decibels, Frame, sound::static_sound::StaticSoundData};

use crate::{sim::FrameSet, storage::Settings, synth::SAMPLE_RATE};
use speaker::Speaker;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((speaker::plugin, cues::plugin, music::plugin))
        .configure_sets(
            Update,
            Sounding
                .run_if(|speaker: Res<Speaker>| speaker.exists())
                .in_set(FrameSet::Effects),
        );
}

/// The systems that make or play sound.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Sounding;

fn sound_of(samples: &[f32]) -> StaticSoundData {
    StaticSoundData {
        sample_rate: SAMPLE_RATE,
        frames: samples.iter().copied().map(Frame::from_mono).collect(),
        settings: default(),
        slice: None,
    }
}

/// The level of a sound with this gain, at a volume in hundredths, if it can be heard. Squared, the
/// volume's steps sound even.
fn loudness(settings: &Settings, gain: f32, volume: u32) -> Option<Decibels> {
    let amplitude = gain * (volume as f32 / 100.0).powi(2);
    (!settings.sound.muted && volume > 0).then(|| Decibels(20.0 * amplitude.log10()))
}
