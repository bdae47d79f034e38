//! Plays sound in a browser, through Web Audio. Web Audio has its own thread, so a slow frame
//! cannot interrupt the sound.

use bevy::prelude::*;

use crate::{page, synth::SAMPLE_RATE};

/// The id of a sound. The sound's samples are stored by the web page's JavaScript.
pub(super) struct Sound(u32);

impl Sound {
    pub fn new(samples: &[f32]) -> Self {
        Self(page::add_sound(samples, SAMPLE_RATE))
    }
}

/// Plays sounds by calling the page's JavaScript.
#[derive(Resource, Default)]
pub(super) struct Speaker {}

#[expect(
    clippy::unused_self,
    reason = "the desktop's speaker has the same methods, and uses `self`"
)]
impl Speaker {
    pub fn play_effect(&self, effect: &Sound, gain: f32) {
        page::play_effect(effect.0, gain);
    }

    /// Starts looping a tune's stems (its separate tracks) in sync. If they are already playing,
    /// fades them to the new gains.
    pub fn play_music(&self, stems: &[Sound], gains: [f32; 2]) {
        let ids: Vec<u32> = stems.iter().map(|stem| stem.0).collect();
        page::play_music(&ids, &gains);
    }

    /// Stops the music, and remembers its position for the next [`Self::play_music`].
    pub fn pause_music(&self) {
        let rewinds = false;
        page::stop_music(rewinds);
    }

    /// Stops the music, so that the next [`Self::play_music`] starts from the beginning.
    pub fn stop_and_rewind_music(&self) {
        let rewinds = true;
        page::stop_music(rewinds);
    }
}
