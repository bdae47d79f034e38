//! The sound device. It is let go in a long silence, since an open stream costs more than a still screen.

use std::{
    thread::{self, JoinHandle},
    time::Duration,
};

use bevy::prelude::*;
use kira::{AudioManager, sound::static_sound::StaticSoundData};

use super::Sounding;
use crate::{sim::FrameSet, view::keep_drawing};

/// Longer than any effect, and than most glances at a menu: some speakers take a moment to wake.
const LONG_SILENCE: Duration = Duration::from_secs(10);
/// A page has no thread to open the device on, so it suspends the device instead.
const CAN_REOPEN: bool = cfg!(not(target_arch = "wasm32"));

pub(super) fn plugin(app: &mut App) {
    let is_opening = |speaker: Res<Speaker>| matches!(speaker.link, Link::Opening(_));
    app.insert_resource(Speaker {
        link: Link::begin(),
        has_worked: false,
        waiting: Vec::new(),
        silence: Duration::ZERO,
    })
    .add_systems(
        Update,
        (tend, keep_drawing.run_if(is_opening))
            .chain()
            .before(Sounding)
            .in_set(FrameSet::Effects),
    );
}

#[derive(Resource)]
pub(super) struct Speaker {
    link: Link,
    has_worked: bool,
    /// The effects that were asked for while the device opened.
    waiting: Vec<StaticSoundData>,
    silence: Duration,
}

enum Link {
    Closed,
    /// On a thread, so that the key that wakes the game is drawn at once.
    Opening(JoinHandle<Self>),
    Open(Box<AudioManager>),
    Failed,
}

impl Link {
    fn begin() -> Self {
        let open = || AudioManager::new(default()).map_or(Self::Failed, |it| Self::Open(it.into()));
        if CAN_REOPEN {
            Self::Opening(thread::spawn(open))
        } else {
            open()
        }
    }
}

impl Speaker {
    /// Whether this machine has a device at all.
    pub const fn exists(&self) -> bool {
        self.has_worked
    }

    /// The device, once it is open. Asking opens it, and keeps it open.
    pub fn wake(&mut self) -> Option<&mut AudioManager> {
        match self.link {
            Link::Closed => self.link = Link::begin(),
            // Its silence goes on, so that it is tried again.
            Link::Failed => return None,
            Link::Opening(_) | Link::Open(_) => {}
        }
        self.silence = Duration::ZERO;
        match &mut self.link {
            Link::Open(manager) => Some(manager),
            _ => None,
        }
    }

    pub fn play(&mut self, effect: StaticSoundData) {
        match self.wake() {
            // It fails only with over a hundred sounds at once, among which one is not missed.
            Some(manager) => _ = manager.play(effect),
            None => self.waiting.push(effect),
        }
    }
}

fn tend(time: Res<Time<Real>>, mut speaker: ResMut<Speaker>) {
    speaker.silence += time.delta();
    #[cfg(target_arch = "wasm32")]
    crate::page::set_sound_asleep(speaker.silence >= LONG_SILENCE);
    let is_unused = CAN_REOPEN && speaker.has_worked && speaker.silence >= LONG_SILENCE;
    speaker.link = match std::mem::replace(&mut speaker.link, Link::Closed) {
        Link::Opening(thread) if thread.is_finished() => thread.join().unwrap_or(Link::Failed),
        Link::Open(_) | Link::Failed if is_unused => Link::Closed,
        link => link,
    };
    match speaker.link {
        Link::Open(_) => {
            speaker.has_worked = true;
            for effect in std::mem::take(&mut speaker.waiting) {
                speaker.play(effect);
            }
        }
        Link::Closed | Link::Failed => speaker.waiting.clear(),
        Link::Opening(_) => {}
    }
}
