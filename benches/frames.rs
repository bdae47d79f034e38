//! Plays an hour at 60 frames a second with everything but the GPU, and times the game's own systems.
//!
//! `cargo bench --bench frames -- [MINUTES] [zen]`

use std::time::{Duration, Instant};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
    },
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    time::TimeUpdateStrategy,
    winit::WinitPlugin,
};
use minofall::internals::{
    CourseKind, DiskStore, FrameSet, GameState, Goal, Input, Leveling, Question, Script, Session,
    Setup, Skill, Snapshot, add_game,
    bot::{Aim, Step, path},
    flow, view,
};

const FRAME: Duration = Duration::from_nanos(16_666_667);
const FRAMES_A_MINUTE: usize = 3600;
/// Three pieces a second.
const FRAMES_A_PIECE: usize = 20;

#[derive(Resource)]
struct Stopwatch {
    started: Instant,
    laps: Vec<Duration>,
}

fn app_in_play(home: &std::path::Path, kind: CourseKind, frames: usize) -> App {
    let no_gpu = WgpuSettings {
        backends: None,
        ..default()
    };
    let plugins = DefaultPlugins.set(RenderPlugin {
        render_creation: no_gpu.into(),
        ..default()
    });
    let mut app = App::new();
    app.add_plugins(plugins.disable::<WinitPlugin>().disable::<LogPlugin>());
    add_game(&mut app, Box::new(DiskStore::in_folder(home)));
    let start = |mut watch: ResMut<Stopwatch>| watch.started = Instant::now();
    let stop = |watch: ResMut<Stopwatch>| {
        let watch = watch.into_inner();
        watch.laps.push(watch.started.elapsed());
    };
    app.add_plugins(view)
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
        .insert_resource(Stopwatch {
            started: Instant::now(),
            // Filled now, so that the laps do not count as memory that the game grew by.
            laps: vec![Duration::MAX; frames],
        })
        .add_systems(Update, start.before(FrameSet::ReadDevices))
        .add_systems(Update, stop.after(FrameSet::Effects));
    app.finish();
    while *app.world().resource::<State<GameState>>() != GameState::Menu {
        app.update();
    }
    let mut course = kind.usual();
    (course.goal, course.rules.leveling) = (Goal::None, Leveling::Fixed);
    flow::start(app.world_mut(), course, Some(1));
    while app.world().resource::<Session>().count().is_some() {
        app.update();
    }
    app.world_mut().resource_mut::<Stopwatch>().laps.clear();
    app
}

/// The keys that place the piece well, the first one last.
fn plan(world: &World) -> Option<Vec<KeyCode>> {
    let position = Snapshot::take(world).players[0].position(world.resource::<Setup>())?;
    let question = Question {
        position: position.clone(),
        aim: Aim::Survive,
        skill: Skill {
            holds: false,
            // A soft drop would take more frames than a piece has.
            is_cunning: false,
            ..Skill::at_level(4)
        },
        slip: None,
    };
    let goal = question.answer()?;
    let steps = path(
        &position.field,
        &position.rules,
        position.current,
        goal,
        position.reach,
    )?;
    let keys = steps.into_iter().map(|step| match step {
        Step::Left => KeyCode::ArrowLeft,
        Step::Right => KeyCode::ArrowRight,
        Step::Turn(turn) => [KeyCode::KeyX, KeyCode::KeyA, KeyCode::KeyZ][turn as usize - 1],
        Step::Down | Step::Drop => KeyCode::ArrowDown,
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

/// As Linux reports it.
fn resident_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
    line.unwrap_or("unknown").trim().to_owned()
}

fn recording_bytes(world: &mut World) -> usize {
    let mut scripts = world.query::<&Script>();
    let inputs: usize = scripts.iter(world).map(|script| script.len()).sum();
    inputs * size_of::<Input>()
}

fn main() {
    let minutes = std::env::args()
        .find_map(|argument| argument.parse().ok())
        .unwrap_or(60);
    let kind = match std::env::args().any(|argument| argument == "zen") {
        true => CourseKind::Zen,
        false => CourseKind::Marathon,
    };
    let home = tempfile::tempdir().expect("a temporary folder can be made");
    let mut app = app_in_play(home.path(), kind, minutes * FRAMES_A_MINUTE);
    let mut keys = Vec::new();
    for minute in 1..=minutes {
        let mut entities = Vec::new();
        for frame in 0..FRAMES_A_MINUTE {
            if frame % FRAMES_A_PIECE == 0 {
                keys = plan(app.world()).unwrap_or_default();
                entities.push(app.world().entities().count_spawned());
            }
            if let Some(key) = keys.pop() {
                tap(app.world_mut(), key);
            }
            app.update();
        }
        if minute == 1 || minute % 10 == 0 {
            entities.sort_unstable();
            let (least, most, memory) =
                (entities[0], entities[entities.len() - 1], resident_memory());
            let recording = recording_bytes(app.world_mut()) / 1024;
            println!(
                "minute {minute}: {least} to {most} entities, {memory} resident, {recording} kB of inputs"
            );
        }
    }
    let state = app.world().resource::<State<GameState>>();
    assert_eq!(*state, GameState::Playing, "the game must last");
    let player = Snapshot::take(app.world());
    let player = &minofall::internals::Report::new(app.world().resource(), &player).players[0];
    println!("{} pieces, {} lines", player.pieces, player.lines);
    let laps = &mut app
        .world_mut()
        .resource_mut::<Stopwatch>()
        .into_inner()
        .laps;
    laps.sort_unstable();
    for per_mille in [500, 990, 999, 1000] {
        let lap = laps[(laps.len() - 1) * per_mille / 1000];
        println!("percentile {}: {lap:?} a frame", per_mille as f32 / 10.0);
    }
}
