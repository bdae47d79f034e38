//! Plays a sound effect for each event in a game or a menu, such as a line clear or a key press.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Sound, Speaker, gain_at_volume};
use crate::{
    awake::KeepAwake,
    game::{Countdown, FrameSet, GameState, LastGame, OnScreen},
    menus::MenuFeedback,
    rules::{Outcome, Spin},
    settings::Settings,
    sim::{LevelRose, Lock, Motion, PieceLocked, PieceMoved, PlayerOf},
    synth::{EFFECTS_GAIN, Effect, TOP_COMBO},
};

pub(super) fn plugin(app: &mut App) {
    let play_sounds = (
        play_game_sounds,
        play_menu_sounds,
        play_countdown_sounds,
        play_result_sound,
    );
    app.init_resource::<RenderedEffects>().add_systems(
        Update,
        (render_next_effect, play_sounds)
            .chain()
            .in_set(FrameSet::Effects),
    );
}

/// Holds the samples of each sound effect that has been synthesised so far.
#[derive(Resource, Default)]
struct RenderedEffects(Vec<(Effect, Sound)>);

/// Synthesises one sound effect per frame, because doing them all at once would stall a frame.
fn render_next_effect(
    mut rendered: ResMut<RenderedEffects>,
    mut keep_awake: MessageWriter<KeepAwake>,
) {
    if let Some(effect) = Effect::all().nth(rendered.0.len()) {
        rendered.0.push((effect, Sound::new(&effect.render())));
        keep_awake.write(KeepAwake);
    }
}

/// Plays sound effects at the volume that the player has set.
#[derive(SystemParam)]
struct SoundEffects<'w> {
    speaker: Res<'w, Speaker>,
    rendered: Res<'w, RenderedEffects>,
    settings: Res<'w, Settings>,
}

impl SoundEffects<'_> {
    /// Plays the effects. An effect that is listed twice plays once, because two copies at the same
    /// moment would only sound louder.
    fn play(&self, effects: &[Effect]) {
        let volume = self.settings.sound.effects;
        let Some(gain) = gain_at_volume(&self.settings, EFFECTS_GAIN, volume) else {
            return;
        };
        for (effect, sound) in &self.rendered.0 {
            if effects.contains(effect) {
                self.speaker.play_effect(sound, gain);
            }
        }
    }
}

/// Returns the sound effects for a piece that has locked, including any for the lines it cleared.
fn effects_of_lock(lock: &Lock) -> Vec<Effect> {
    let clear = lock.clear;
    let mut effects = Vec::new();
    if lock.hard_drop_rows().is_some() {
        effects.push(Effect::HardDrop);
    } else {
        effects.push(Effect::Lock);
    }
    match (clear.spin, clear.lines) {
        (Spin::None, 0) => {}
        (Spin::None, 1) => effects.push(Effect::Single),
        (Spin::None, 2) => effects.push(Effect::Double),
        (Spin::None, 3) => effects.push(Effect::Triple),
        (Spin::None, _) => effects.push(Effect::Quad),
        (_, 0) => effects.push(Effect::Spin),
        (_, _) => effects.push(Effect::SpinClear),
    }
    if clear.back_to_back {
        effects.push(Effect::BackToBack);
    }
    if clear.perfect {
        effects.push(Effect::PerfectClear);
    }
    if clear.combo > 0 {
        effects.push(Effect::Combo(clear.combo.min(TOP_COMBO.into()) as u8));
    }
    effects
}

fn play_game_sounds(
    sounds: SoundEffects,
    state: Res<State<GameState>>,
    mut moves: MessageReader<PieceMoved>,
    mut locks: MessageReader<PieceLocked>,
    mut level_ups: MessageReader<LevelRose>,
    main_game: Option<Single<Entity, With<OnScreen>>>,
    players: Query<&PlayerOf>,
) {
    // Only the main game makes sounds. Other games drawn beside it, such as those of online
    // opponents, are silent.
    let is_in_main_game = |player| {
        let game = players.get(player).ok().map(|player_of| &player_of.0);
        game == main_game.as_deref()
    };
    let mut effects = Vec::new();
    for moved in moves.read() {
        if is_in_main_game(moved.player) {
            effects.push(match moved.motion {
                Motion::Shift => Effect::Move,
                Motion::Rotate => Effect::Rotate,
                Motion::Hold => Effect::Hold,
            });
        }
    }
    for locked in locks.read() {
        if is_in_main_game(locked.player) {
            effects.extend(effects_of_lock(&locked.lock));
        }
    }
    for level_up in level_ups.read() {
        if is_in_main_game(level_up.player) {
            effects.push(Effect::LevelUp);
        }
    }
    // Games that run while a menu is open are silent. These are the demo on the title screen and
    // the test field in the handling settings.
    if !matches!(state.get(), GameState::Menu | GameState::Paused) {
        sounds.play(&effects);
    }
}

fn play_menu_sounds(sounds: SoundEffects, mut feedback: MessageReader<MenuFeedback>) {
    let effects: Vec<_> = feedback
        .read()
        .map(|feedback| match feedback {
            MenuFeedback::Move => Effect::MenuMove,
            MenuFeedback::Confirm => Effect::MenuConfirm,
            MenuFeedback::Back => Effect::MenuBack,
        })
        .collect();
    sounds.play(&effects);
}

/// Plays one sound for each number of the countdown, and a different sound for the final "Go".
fn play_countdown_sounds(
    sounds: SoundEffects,
    countdown: Single<Ref<Countdown>>,
    mut previous_count: Local<Option<u32>>,
) {
    let count = countdown.count();
    if count == *previous_count && !countdown.is_added() {
        return;
    }
    *previous_count = count;
    let effect = match count {
        Some(_) => Effect::Count,
        None => Effect::Go,
    };
    sounds.play(&[effect]);
}

fn play_result_sound(sounds: SoundEffects, last_game: Single<&LastGame, Added<LastGame>>) {
    let effect = match (last_game.place, last_game.record.result.state) {
        (Some(0), _) => Effect::NewBest,
        (_, Outcome::Lost) => Effect::Lost,
        _ => Effect::Won,
    };
    sounds.play(&[effect]);
}
