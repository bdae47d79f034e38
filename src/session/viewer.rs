//! Watching a replay: the same game in the app's world, with the clock in the viewer's hands.

use bevy::prelude::*;

use super::{Speed, flow};
use crate::{
    replay::{Replay, Timeline},
    sim::{self, Clock, FrameSet, GameState},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        play_on
            .run_if(|viewer: Option<Res<Viewer>>| viewer.is_some_and(|viewer| viewer.playing))
            .in_set(FrameSet::Simulate),
    );
}

#[derive(Resource)]
pub struct Viewer {
    timeline: Timeline,
    pub playing: bool,
    pub speed: Speed,
    /// Microseconds of the game that are due and not yet played.
    owed: u64,
    came_from: GameState,
}

impl Viewer {
    pub fn duration(&self) -> u32 {
        self.timeline.duration()
    }

    pub const fn replay(&self) -> &Replay {
        self.timeline.replay()
    }

    pub fn seek(world: &mut World, time: u32) {
        world.try_resource_scope(|world, mut viewer: Mut<Self>| {
            viewer.timeline.seek(time).copy_to(world)
        });
    }

    /// Stops just after the next lock, or the one before.
    pub fn step(world: &mut World, forward: bool) {
        let now = world.resource::<Clock>().now();
        let mut viewer = world.resource_mut::<Self>();
        viewer.playing = false;
        let mut locks = viewer.timeline.samples().iter().map(|sample| sample.time);
        let time = if forward {
            locks.find(|&time| time > now).unwrap_or(u32::MAX)
        } else {
            locks.rfind(|&time| time < now).unwrap_or(0)
        };
        Self::seek(world, time);
    }

    /// Pauses or plays; at the end, plays from the start.
    pub fn toggle(world: &mut World) {
        let now = world.resource::<Clock>().now();
        let mut viewer = world.resource_mut::<Self>();
        viewer.playing = !viewer.playing;
        if viewer.playing && now >= viewer.duration() {
            Self::seek(world, 0);
        }
    }

    pub fn close(world: &mut World) {
        if let Some(viewer) = world.remove_resource::<Self>() {
            sim::end_game(world);
            flow::enter(world, viewer.came_from);
        }
    }
}

pub(super) fn open(world: &mut World, timeline: Timeline) {
    let came_from = world
        .get_resource::<Viewer>()
        .map_or(*world.resource::<State<GameState>>().get(), |viewer| {
            viewer.came_from
        });
    let replay = timeline.replay().clone();
    sim::start_game(world, replay.setup, replay.scripts);
    world.insert_resource(Viewer {
        timeline,
        playing: true,
        speed: Speed::REAL_TIME,
        owed: 0,
        came_from,
    });
    Viewer::seek(world, 0);
    flow::enter(world, GameState::Watching);
}

fn play_on(world: &mut World) {
    let (delta, now) = (
        world.resource::<Time>().delta(),
        world.resource::<Clock>().now(),
    );
    let mut viewer = world.resource_mut::<Viewer>();
    let left = viewer.duration() - now;
    let due = viewer.owed + viewer.speed.scale(delta).as_micros() as u64;
    let ticks = ((due / 1000) as u32).min(left);
    (viewer.owed, viewer.playing) = (due % 1000, ticks < left);
    sim::run_ticks(world, ticks);
}
