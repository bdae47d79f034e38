//! Chooses and plays the music for the current screen.
//!
//! A tune has one or two stems, which are separate tracks that loop in sync. The first stem is the
//! tune itself, and the second fades in while a player is close to losing. A stem is synthesised a
//! little per frame, the first time that it is needed. See docs/reference/sound.md.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*};

use super::{Sound, Speaker, gain_at_volume};
use crate::{
    awake::KeepAwake,
    game::{FrameSet, GameState, OnScreen, Phase, Viewer},
    input::HasFocus,
    menus::MenuFeedback,
    players::Running,
    settings::Settings,
    sim::{Board, Garbage, Players, Setup},
    synth::{MUSIC_GAIN, Rendering, Tune},
    view::effects::is_in_danger,
};

/// How long one frame may spend synthesising music while the player is not playing a game.
const SYNTHESIS_TIME_PER_FRAME: Duration = Duration::from_millis(6);
/// How long the menu music plays after the last key press. It then stops, so that a game that is
/// left open on a menu uses no CPU.
const MENU_MUSIC_TIMEOUT: Duration = Duration::from_secs(45);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Music>().add_systems(
        Update,
        (choose_tune, synthesise_music, update_playback)
            .chain()
            .in_set(FrameSet::Effects),
    );
}

#[derive(Resource, Default)]
struct Music {
    /// The tune that should be playing, or `None` for silence.
    chosen_tune: Option<Tune>,
    /// The audio of each tune, indexed by `Tune as usize`.
    tunes: [TuneAudio; 3],
}

/// Holds as much of one tune as has been synthesised.
#[derive(Default)]
struct TuneAudio {
    finished_stems: Vec<Sound>,
    unfinished_stem: Option<Rendering>,
}

impl Music {
    fn finished_stems(&self, tune: Tune) -> &[Sound] {
        &self.tunes[tune as usize].finished_stems
    }

    /// Returns whether all of a tune's tracks have been synthesised.
    fn is_ready(&self, tune: Tune) -> bool {
        self.finished_stems(tune).len() == tune.stems().len()
    }
}

fn choose_tune(
    state: Res<State<GameState>>,
    time: Res<Time<Real>>,
    has_focus: Res<HasFocus>,
    shown_game: Query<(&Setup, Has<Viewer>, Has<Running>), With<OnScreen>>,
    mut menu_presses: MessageReader<MenuFeedback>,
    mut music: ResMut<Music>,
    mut menu_music_deadline: Local<Duration>,
) {
    if !menu_presses.is_empty() {
        menu_presses.clear();
        *menu_music_deadline = time.elapsed() + MENU_MUSIC_TIMEOUT;
    }
    music.chosen_tune = if *state.get() == GameState::Menu {
        let is_menu_in_use = has_focus.0 && time.elapsed() < *menu_music_deadline;
        is_menu_in_use.then_some(Tune::Menu)
    } else if let Ok((setup, is_replay, is_running)) = shown_game.single() {
        let is_playing = *state.get() == GameState::Playing || (is_replay && is_running);
        is_playing.then(|| tune_for_game(setup))
    } else {
        None
    };
}

fn tune_for_game(setup: &Setup) -> Tune {
    if setup.config.mode.spec().seats > 1 {
        Tune::Versus
    } else {
        Tune::Solo
    }
}

/// Synthesises a little more of the tune that is needed next, if that tune is not ready yet.
fn synthesise_music(
    phase: Option<Res<State<Phase>>>,
    mut keep_awake: MessageWriter<KeepAwake>,
    mut music: ResMut<Music>,
) {
    // The tune that should be playing now is synthesised first. The tune for solo games is then prepared in advance,
    // because most games are solo.
    let tune = match music.chosen_tune {
        Some(chosen) if !music.is_ready(chosen) => chosen,
        _ if !music.is_ready(Tune::Solo) => Tune::Solo,
        _ => return,
    };
    keep_awake.write(KeepAwake);

    let audio = &mut music.tunes[tune as usize];
    let next_stem = tune.stems()[audio.finished_stems.len()];
    let mut rendering = audio
        .unfinished_stem
        .take()
        .unwrap_or_else(|| Rendering::new(tune, next_stem));
    let started = Instant::now();
    let is_in_play = phase.is_some_and(|phase| *phase == Phase::InPlay);
    loop {
        let is_finished = rendering.advance();
        if is_finished {
            let stem = Sound::new(&rendering.into_samples());
            audio.finished_stems.push(stem);
            return;
        }
        // During play, each frame synthesises only a small part of the music, so that the game stays smooth.
        if is_in_play || started.elapsed() > SYNTHESIS_TIME_PER_FRAME {
            audio.unfinished_stem = Some(rendering);
            return;
        }
    }
}

/// Starts, pauses or fades the music whenever the chosen tune changes, or the volume of one of its tracks changes.
fn update_playback(
    settings: Res<Settings>,
    music: Res<Music>,
    speaker: Res<Speaker>,
    shown_game: Query<&Players, With<OnScreen>>,
    players: Query<(&Board, &Garbage)>,
    mut current_playback: Local<Option<(Tune, [f32; 2])>>,
    mut last_played_tune: Local<Option<Tune>>,
) {
    let is_anyone_in_danger = players
        .iter_many(shown_game.iter().flat_map(Players::iter))
        .any(|(board, garbage)| is_in_danger(board, garbage));
    let stem_gains = gain_at_volume(&settings, MUSIC_GAIN, settings.sound.music).map(|gain| {
        let danger_stem_gain = if is_anyone_in_danger { gain } else { 0.0 };
        [gain, danger_stem_gain]
    });
    let ready_tune = music.chosen_tune.filter(|&tune| music.is_ready(tune));
    let playback = ready_tune.zip(stem_gains);
    if playback == *current_playback {
        return;
    }
    *current_playback = playback;

    let Some((tune, stem_gains)) = playback else {
        speaker.pause_music();
        return;
    };
    if *last_played_tune != Some(tune) {
        *last_played_tune = Some(tune);
        speaker.stop_and_rewind_music();
    }
    speaker.play_music(music.finished_stems(tune), stem_gains);
}
