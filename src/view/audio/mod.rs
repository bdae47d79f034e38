//! Plays the synthesiser's sounds, if there is anything to play them on.

mod cues;
mod music;

use bevy::prelude::*;
use bevy_kira_audio::prelude::*;

use crate::{sim::FrameSet, storage::Settings, synth::SAMPLE_RATE};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((AudioPlugin, cues::plugin, music::plugin))
        .configure_sets(
            Update,
            Sounding.run_if(has_a_speaker).in_set(FrameSet::Effects),
        );
}

/// The systems that make or play sound.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Sounding;

/// Plays a moment of silence to find out. Without a device it stays queued, as every other sound
/// would, for ever.
fn has_a_speaker(audio: Res<Audio>, assets: Res<AssetServer>, mut probe: Local<Probe>) -> bool {
    match &*probe {
        Probe::Unsent => *probe = Probe::Sent(audio.play(assets.add(source_of(&[0.0]))).handle()),
        Probe::Sent(sound) if audio.state(sound) != PlaybackState::Queued => *probe = Probe::Heard,
        Probe::Sent(_) | Probe::Heard => {}
    }
    matches!(*probe, Probe::Heard)
}

#[derive(Default)]
enum Probe {
    #[default]
    Unsent,
    Sent(Handle<AudioInstance>),
    Heard,
}

fn source_of(samples: &[f32]) -> AudioSource {
    let sound = StaticSoundData {
        sample_rate: SAMPLE_RATE,
        frames: samples.iter().copied().map(Frame::from_mono).collect(),
        settings: default(),
        slice: None,
    };
    AudioSource { sound }
}

/// The level of a sound with this gain, at a volume in hundredths. Squared, the volume's steps sound even.
fn loudness(settings: &Settings, gain: f32, volume: u32) -> Decibels {
    let amplitude = gain * (volume as f32 / 100.0).powi(2);
    if settings.sound.muted || volume == 0 {
        Decibels::SILENCE
    } else {
        Decibels(20.0 * amplitude.log10())
    }
}
