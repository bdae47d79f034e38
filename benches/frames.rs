//! Times whole frames over an hour of play at 60 frames a second. Everything runs except the calls to the GPU.
//!
//! Run it with `cargo bench --bench frames -- [MINUTES] [zen]`.

use std::time::{Duration, Instant};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
    time::TimeUpdateStrategy,
};
use minofall::internals::{
    DiskStore, EnginePlugins, GameRef, GameState, Goal, Input, InputLog, Leveling, Live, Mode,
    Phase, Rotation, StartGame, add_game,
    bot::{Aim, PathStep, SearchRequest, Skill, path},
    view,
};

const FRAME: Duration = Duration::from_nanos(16_666_667);
const FRAMES_A_MINUTE: usize = 3600;
/// The bot places one piece in this many frames, which makes three pieces a second.
const FRAMES_A_PIECE: usize = 20;

/// Builds the whole app without a GPU, starts an endless game of `mode`, and runs the app until the countdown is over.
fn app_in_play(home: &std::path::Path, mode: Mode) -> App {
    let mut app = App::new();
    app.add_plugins(EnginePlugins);
    add_game(&mut app, Box::new(DiskStore::in_folder(home)));
    app.add_plugins(view)
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    app.finish();
    while *app.world().resource::<State<GameState>>() != GameState::Menu {
        app.update();
    }
    let mut config = mode.default_config();
    config.goal = Goal::None;
    config.rules.leveling = Leveling::Fixed;
    app.world_mut().trigger(StartGame::new(config, Some(1)));
    while !is_in_play(app.world()) {
        app.update();
    }
    app
}

fn is_in_play(world: &World) -> bool {
    let phase = world.get_resource::<State<Phase>>();
    phase.is_some_and(|phase| *phase == Phase::InPlay)
}

/// Asks the bot where to place the current piece, and returns the keys to tap. The keys are in reverse order, so that
/// the caller can pop them.
fn plan_keys(game: &GameRef) -> Option<Vec<KeyCode>> {
    let position = game.players[0].to_state().position(game.setup)?;
    let request = SearchRequest {
        position: position.clone(),
        aim: Aim::Survive,
        skill: Skill {
            holds: false,
            // The bot must not plan tucks or spins, because a soft drop would take more than `FRAMES_A_PIECE` frames.
            plays_to_attack: false,
            ..Skill::at_level(4)
        },
        mistake_roll: None,
    };
    let goal = request.answer()?;
    let steps = path(
        &position.field,
        &position.rules,
        position.current,
        goal,
        position.limits,
    )?;
    let keys = steps.into_iter().map(|step| match step {
        PathStep::Left => KeyCode::ArrowLeft,
        PathStep::Right => KeyCode::ArrowRight,
        PathStep::Rotate(Rotation::Cw) => KeyCode::KeyX,
        PathStep::Rotate(Rotation::Rotate180) => KeyCode::KeyA,
        PathStep::Rotate(Rotation::Ccw) => KeyCode::KeyZ,
        PathStep::Down | PathStep::Drop => KeyCode::ArrowDown,
    });
    Some(keys.chain([KeyCode::Space]).rev().collect())
}

fn tap(world: &mut World, key_code: KeyCode) {
    for state in [ButtonState::Pressed, ButtonState::Released] {
        world.write_message(KeyboardInput {
            key_code,
            logical_key: Key::Process,
            state,
            text: None,
            repeat: false,
            window: Entity::PLACEHOLDER,
        });
    }
}

/// Returns this process's resident memory as Linux reports it, or "unknown" on other systems.
fn resident_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
    line.unwrap_or("unknown").trim().to_owned()
}

fn recording_bytes(world: &mut World) -> usize {
    let mut logs = world.query::<&InputLog>();
    let inputs: usize = logs.iter(world).map(|log| log.len()).sum();
    inputs * size_of::<Input>()
}

fn main() {
    let minutes = std::env::args()
        .find_map(|argument| argument.parse().ok())
        .unwrap_or(60);
    let is_zen = std::env::args().any(|argument| argument == "zen");
    let mode = if is_zen { Mode::Zen } else { Mode::Marathon };
    let home = tempfile::tempdir().expect("a temporary folder can be made");
    let mut app = app_in_play(home.path(), mode);
    // The list is filled and then cleared, so that its memory does not count as growth during the game.
    let mut frame_times = vec![Duration::MAX; minutes * FRAMES_A_MINUTE];
    frame_times.clear();
    let mut live = app.world_mut().query_filtered::<Entity, With<Live>>();
    let game = live.single(app.world()).expect("a game has started");
    for minute in 1..=minutes {
        let entity_counts = play_one_minute(&mut app, game, &mut frame_times);
        if minute == 1 || minute % 10 == 0 {
            let least = entity_counts.iter().min().expect("a minute has pieces");
            let most = entity_counts.iter().max().expect("a minute has pieces");
            let memory = resident_memory();
            let recording = recording_bytes(app.world_mut()) / 1024;
            println!(
                "minute {minute}: {least} to {most} entities, {memory} resident, {recording} kB of inputs"
            );
        }
    }
    let state = app.world().resource::<State<GameState>>();
    assert_eq!(*state, GameState::Playing, "the game must last");
    let game = GameRef::from_world(app.world(), game).expect("the game lasts");
    let score = game.players[0].score;
    println!("{} pieces, {} lines", score.pieces, score.lines);
    print_percentiles(&mut frame_times);
}

/// Lets the bot play for a minute, and returns how many entities existed at the start of each piece.
fn play_one_minute(app: &mut App, game: Entity, frame_times: &mut Vec<Duration>) -> Vec<u32> {
    let mut keys = Vec::new();
    let mut entity_counts = Vec::new();
    for frame in 0..FRAMES_A_MINUTE {
        if frame % FRAMES_A_PIECE == 0 {
            let game = GameRef::from_world(app.world(), game).expect("the game lasts");
            keys = plan_keys(&game).unwrap_or_default();
            entity_counts.push(app.world().entities().count_spawned());
        }
        if let Some(key) = keys.pop() {
            tap(app.world_mut(), key);
        }
        let began = Instant::now();
        app.update();
        frame_times.push(began.elapsed());
    }
    entity_counts
}

fn print_percentiles(laps: &mut [Duration]) {
    laps.sort_unstable();
    for per_mille in [500, 990, 999, 1000] {
        let lap = laps[(laps.len() - 1) * per_mille / 1000];
        println!("percentile {}: {lap:?} a frame", per_mille as f32 / 10.0);
    }
}
