//! Plays sound on the desktop, through the `kira` crate.
//!
//! One thread owns the audio device for as long as the game runs. Opening the device on the main
//! thread would stall a frame, and on Windows the device works only while the thread that first
//! opened it is alive.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    time::{Duration, Instant},
};

use bevy::prelude::*;
use kira::{
    AudioManager, Decibels, Frame, Tween,
    sound::static_sound::{StaticSoundData, StaticSoundHandle},
};

use crate::synth::SAMPLE_RATE;

/// How long the game must be silent before the audio device is closed to save power.
///
/// An open audio stream uses more CPU than the idle game does. The delay is longer than a short
/// visit to a menu, because some speakers take a moment to wake up again.
const SILENCE_BEFORE_CLOSING: Duration = Duration::from_secs(10);
/// The delay before the first retry when the audio device fails to open. Each failure doubles it.
const FIRST_RETRY_DELAY: Duration = Duration::from_secs(1);
/// The longest delay between attempts to open the audio device. Attempts are kept rare because
/// Linux's sound library, ALSA, prints eight lines of errors for each failure.
const MAX_RETRY_DELAY: Duration = Duration::from_secs(60);
/// How long the music takes to fade in when it starts, and to fade out when it stops.
const START_STOP_FADE: Duration = Duration::from_millis(120);
/// How long playing music takes to fade to a new volume.
const VOLUME_FADE: Duration = Duration::from_millis(700);

/// The samples of a sound effect, or of one stem (a separate track) of a tune.
pub(super) struct Sound(StaticSoundData);

impl Sound {
    pub fn new(samples: &[f32]) -> Self {
        Self(StaticSoundData {
            sample_rate: SAMPLE_RATE,
            frames: samples.iter().copied().map(Frame::from_mono).collect(),
            settings: default(),
            slice: None,
        })
    }

    /// Returns the sound with its amplitude multiplied by `gain`.
    fn with_gain(&self, gain: f32) -> StaticSoundData {
        let decibels = (20.0 * gain.log10()).max(Decibels::SILENCE.0);
        self.0.volume(Decibels(decibels))
    }
}

/// A message from the game to the audio thread.
enum AudioCommand {
    PlayEffect(Box<StaticSoundData>),
    /// Sets which stems (the separate tracks of a tune) should be looping, and at what volumes. An empty list stops the
    /// music.
    SetMusic(Vec<StaticSoundData>),
    /// Makes the music play from its beginning when it next starts.
    RewindMusic,
}

/// Plays sounds by sending commands to the audio thread.
#[derive(Resource)]
pub(super) struct Speaker(mpsc::Sender<AudioCommand>);

impl Default for Speaker {
    fn default() -> Self {
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || AudioThread::default().run(&receiver));
        Self(sender)
    }
}

impl Speaker {
    pub fn play_effect(&self, effect: &Sound, gain: f32) {
        self.send(AudioCommand::PlayEffect(effect.with_gain(gain).into()));
    }

    /// Starts looping a tune's stems (its separate tracks) in sync. If they are already playing,
    /// fades them to the new gains.
    pub fn play_music(&self, stems: &[Sound], gains: [f32; 2]) {
        let stems = stems
            .iter()
            .zip(gains)
            .map(|(stem, gain)| stem.with_gain(gain));
        self.send(AudioCommand::SetMusic(stems.collect()));
    }

    /// Stops the music, and remembers its position for the next [`Self::play_music`].
    pub fn pause_music(&self) {
        self.send(AudioCommand::SetMusic(Vec::new()));
    }

    /// Stops the music, so that the next [`Self::play_music`] starts from the beginning.
    pub fn stop_and_rewind_music(&self) {
        self.pause_music();
        self.send(AudioCommand::RewindMusic);
    }

    fn send(&self, command: AudioCommand) {
        // Sending fails only if the audio thread has died. The game then carries on without sound.
        _ = self.0.send(command);
    }
}

/// Records a failure to open the audio device, so that the next attempt can be delayed.
#[derive(Clone, Copy)]
struct OpenFailure {
    time: Instant,
    retry_delay: Duration,
}

/// The state of the thread that owns the audio device.
#[derive(Default)]
struct AudioThread {
    /// The connection to the audio device, or `None` while the device is closed.
    manager: Option<AudioManager>,
    last_failure: Option<OpenFailure>,
    /// The tracks of the tune that the game has asked for, whether or not they are playing yet.
    requested_stems: Vec<StaticSoundData>,
    playing_stems: Vec<StaticSoundHandle>,
    /// The position in the tune, in seconds, from which the music will resume.
    resume_position: f64,
}

impl AudioThread {
    /// Carries out commands until the [`Speaker`] is dropped.
    fn run(mut self, commands: &mpsc::Receiver<AudioCommand>) {
        self.open_device();
        loop {
            match commands.recv_timeout(SILENCE_BEFORE_CLOSING) {
                Ok(AudioCommand::PlayEffect(effect)) => self.play_effect(*effect),
                Ok(AudioCommand::SetMusic(stems)) => self.set_music(stems),
                Ok(AudioCommand::RewindMusic) => self.resume_position = 0.0,
                Err(RecvTimeoutError::Timeout) if self.requested_stems.is_empty() => {
                    self.manager = None;
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            if self.playing_stems.is_empty() {
                self.start_music();
            }
        }
    }

    /// Returns the audio device, opening it first if necessary. Returns `None` if opening fails, or
    /// if it is too soon after the last failure to try again.
    fn open_device(&mut self) -> Option<&mut AudioManager> {
        let may_retry = |failure: OpenFailure| failure.time.elapsed() > failure.retry_delay;
        if self.manager.is_none() && self.last_failure.is_none_or(may_retry) {
            self.manager = AudioManager::new(default()).ok();
            if self.manager.is_some() {
                self.last_failure = None;
            } else {
                self.record_failure();
            }
        }
        self.manager.as_mut()
    }

    fn record_failure(&mut self) {
        let retry_delay = match self.last_failure {
            Some(previous) => (previous.retry_delay * 2).min(MAX_RETRY_DELAY),
            None => FIRST_RETRY_DELAY,
        };
        self.last_failure = Some(OpenFailure {
            time: Instant::now(),
            retry_delay,
        });
    }

    fn play_effect(&mut self, effect: StaticSoundData) {
        if let Some(manager) = self.open_device() {
            // Playing fails only when over a hundred sounds are already playing. Nobody would
            // notice one missing sound then, so the error is ignored.
            _ = manager.play(effect);
        }
    }

    fn start_music(&mut self) {
        for stem in self.requested_stems.clone() {
            let stem = stem
                .loop_region(..)
                .start_position(self.resume_position)
                .fade_in_tween(fade(START_STOP_FADE));
            let Some(manager) = self.open_device() else {
                continue;
            };
            if let Ok(handle) = manager.play(stem) {
                self.playing_stems.push(handle);
            }
        }
    }

    /// Plays `stems`, the separate tracks of a tune. Each carries its own volume setting, and a track that is already
    /// playing fades to that volume. Stops the music if `stems` is empty.
    fn set_music(&mut self, stems: Vec<StaticSoundData>) {
        if stems.is_empty() {
            // The tune's tracks are stopped rather than paused, and their position is saved. The audio device is closed
            // after a long silence, and a paused track would be lost then.
            for mut stem in self.playing_stems.drain(..) {
                self.resume_position = stem.position();
                stem.stop(fade(START_STOP_FADE));
            }
        }
        for (playing, requested) in self.playing_stems.iter_mut().zip(&stems) {
            playing.set_volume(requested.settings.volume, fade(VOLUME_FADE));
        }
        self.requested_stems = stems;
    }
}

fn fade(duration: Duration) -> Tween {
    Tween {
        duration,
        ..default()
    }
}
