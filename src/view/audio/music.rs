//! Renders the tune a little each frame, and plays it while a game runs.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*, window::RequestRedraw};
use kira::{
    AudioManager, Decibels, Easing, StartTime, Tween,
    sound::static_sound::{StaticSoundData, StaticSoundHandle},
};

use super::{Sounding, Speaker, loudness, sound_of};
use crate::{
    session::{Session, Viewer},
    sim::{Board, GameState, Garbage},
    storage::Settings,
    synth::{MUSIC_GAIN, Recording, Stem},
    view::effects::is_in_danger,
};

/// The rendering that a frame may do while no piece is in play. With one it does a single slice.
const SPARE_TIME: Duration = Duration::from_millis(6);
const QUICK: Tween = fade(120);
const SLOW: Tween = fade(700);

const fn fade(millis: u64) -> Tween {
    Tween {
        start_time: StartTime::Immediate,
        duration: Duration::from_millis(millis),
        easing: Easing::Linear,
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            render.run_if(not(resource_exists::<Tune>)),
            conduct.run_if(resource_exists::<Tune>),
        )
            .in_set(Sounding),
    );
}

/// The calm stem and the danger stem, which loop in step.
#[derive(Resource)]
struct Tune {
    stems: [StaticSoundData; 2],
    /// While it plays: each stem, with the level that it is at or fading to.
    playing: Vec<(StaticSoundHandle, Decibels)>,
    /// Where it goes on, in seconds.
    position: f64,
}

#[derive(Default)]
struct Studio {
    recording: Option<Recording>,
    calm: Option<StaticSoundData>,
}

fn render(
    mut commands: Commands,
    session: Option<Res<Session>>,
    mut redraws: MessageWriter<RequestRedraw>,
    mut studio: Local<Studio>,
) {
    redraws.write(RequestRedraw);
    let stem = studio.calm.as_ref().map_or(Stem::Calm, |_| Stem::Danger);
    let mut recording = studio
        .recording
        .take()
        .unwrap_or_else(|| Recording::new(stem));
    let (started, is_in_play) = (
        Instant::now(),
        session.is_some_and(|session| session.count().is_none()),
    );
    while !recording.advance() {
        if is_in_play || started.elapsed() > SPARE_TIME {
            studio.recording = Some(recording);
            return;
        }
    }
    let sound = sound_of(&recording.into_samples()).loop_region(..);
    match studio.calm.take() {
        None => studio.calm = Some(sound),
        Some(calm) => commands.insert_resource(Tune {
            stems: [calm, sound],
            playing: Vec::new(),
            position: 0.0,
        }),
    }
}

fn conduct(
    (settings, state, viewer): (Res<Settings>, Res<State<GameState>>, Option<Res<Viewer>>),
    players: Query<(&Board, &Garbage)>,
    (mut tune, mut speaker): (ResMut<Tune>, ResMut<Speaker>),
) {
    let is_playing = *state.get() == GameState::Playing || viewer.is_some_and(|it| it.playing);
    let level = loudness(&settings, MUSIC_GAIN, settings.sound.music).filter(|_| is_playing);
    let Some((full, manager)) = level.and_then(|level| Some((level, speaker.wake()?))) else {
        return tune.stop();
    };
    let is_tense = players
        .iter()
        .any(|(board, garbage)| is_in_danger(board, garbage));
    tune.play(
        manager,
        [full, if is_tense { full } else { Decibels::SILENCE }],
    );
}

impl Tune {
    fn play(&mut self, manager: &mut AudioManager, levels: [Decibels; 2]) {
        if self.playing.is_empty() {
            for (stem, level) in self.stems.iter().zip(levels) {
                let sound = stem.start_position(self.position).volume(level);
                let handle = manager.play(sound.fade_in_tween(QUICK)).ok();
                self.playing.extend(handle.map(|handle| (handle, level)));
            }
        }
        for ((stem, level), wanted) in self.playing.iter_mut().zip(levels) {
            if std::mem::replace(level, wanted) != wanted {
                stem.set_volume(wanted, SLOW);
            }
        }
    }

    /// Not a pause, since the device may be let go meanwhile.
    fn stop(&mut self) {
        for (mut stem, _) in self.playing.drain(..) {
            self.position = stem.position();
            stem.stop(QUICK);
        }
    }
}
