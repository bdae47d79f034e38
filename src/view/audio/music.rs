//! Renders the tune a little each frame, and plays it while a game runs.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*, window::RequestRedraw};
use bevy_kira_audio::prelude::*;

use super::{Sounding, loudness, source_of};
use crate::{
    session::Session,
    sim::{Board, GameState, Garbage},
    storage::Settings,
    synth::{MUSIC_GAIN, Recording, Stem},
    view::effects::is_in_danger,
};

/// The rendering that a frame may do while no piece is in play. With one it does a single slice.
const SPARE_TIME: Duration = Duration::from_millis(6);
const QUICK: AudioTween = AudioTween::linear(Duration::from_millis(120));
const SLOW: AudioTween = AudioTween::linear(Duration::from_millis(700));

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

/// The two stems, which loop in step.
#[derive(Resource)]
struct Tune {
    calm: Handle<AudioInstance>,
    danger: Handle<AudioInstance>,
}

#[derive(Default)]
struct Studio {
    recording: Option<Recording>,
    calm: Option<Handle<AudioSource>>,
}

fn render(
    mut commands: Commands,
    (audio, session): (Res<Audio>, Option<Res<Session>>),
    mut sources: ResMut<Assets<AudioSource>>,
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
    let source = sources.add(source_of(&recording.into_samples()));
    let Some(calm) = studio.calm.take() else {
        studio.calm = Some(source);
        return;
    };
    let start = |source| {
        let mut sound = audio.play(source);
        sound
            .looped()
            .paused()
            .with_volume(Decibels::SILENCE)
            .handle()
    };
    commands.insert_resource(Tune {
        calm: start(calm),
        danger: start(source),
    });
}

fn conduct(
    (tune, settings, state): (Res<Tune>, Res<Settings>, Res<State<GameState>>),
    players: Query<(&Board, &Garbage)>,
    mut instances: ResMut<Assets<AudioInstance>>,
    mut heard: Local<Option<(bool, [Decibels; 2])>>,
) {
    let is_playing = matches!(state.get(), GameState::Playing | GameState::Watching);
    let is_tense = players
        .iter()
        .any(|(board, garbage)| is_in_danger(board, garbage));
    let full = loudness(&settings, MUSIC_GAIN, settings.sound.music);
    let levels = [full, if is_tense { full } else { Decibels::SILENCE }];
    if !instances.contains(&tune.danger)
        || heard.replace((is_playing, levels)) == Some((is_playing, levels))
    {
        return;
    }
    for ((stem, fade), level) in [(&tune.calm, QUICK), (&tune.danger, SLOW)]
        .into_iter()
        .zip(levels)
    {
        if let Some(mut instance) = instances.get_mut(stem) {
            instance.set_decibels(level, if settings.sound.muted { QUICK } else { fade });
            if is_playing {
                instance.resume(QUICK);
            } else {
                instance.pause(QUICK);
            }
        }
    }
}
