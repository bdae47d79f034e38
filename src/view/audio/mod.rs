//! Plays the synthesised music and sound effects. Without an audio device the game runs silently.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod music;
mod sound_effects;

use bevy::prelude::*;

use crate::settings::Settings;
#[cfg(target_arch = "wasm32")]
use browser::{Sound, Speaker};
#[cfg(not(target_arch = "wasm32"))]
use desktop::{Sound, Speaker};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Speaker>()
        .add_plugins((sound_effects::plugin, music::plugin));
}

/// Returns the amplitude factor to play a sound with, or `None` if it is muted or its volume is 0.
///
/// `full_gain` is the factor at full volume. The volume is squared, which makes the steps of the
/// volume setting sound about equal.
fn gain_at_volume(settings: &Settings, full_gain: f32, volume_percent: u32) -> Option<f32> {
    if settings.sound.muted || volume_percent == 0 {
        return None;
    }
    let volume = volume_percent as f32 / 100.0;
    Some(full_gain * volume.powi(2))
}
