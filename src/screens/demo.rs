//! The bot plays behind the title, for a short while after the last key.

use std::time::Duration;

use bevy::prelude::*;

use super::{Menu, Shown};
use crate::{
    pilot::{BOT_HANDLING, Crew, Pilot, Skill, Timing},
    rules::CourseKind,
    session::flow,
    sim::{self, FrameSet, GameState, Setup},
};

/// After this it stands still, so that a title left open costs nothing.
const LENGTH: Duration = Duration::from_secs(20);
const SKILL: Skill = Skill::at_level(8);

/// For a front end that can draw a game behind a menu.
pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        run.after(FrameSet::Menus).before(FrameSet::SyncSprites),
    );
}

#[derive(Resource)]
pub struct Demo {
    crew: Crew,
    seed: u64,
    time_left: Duration,
}

impl Demo {
    pub const fn is_running(&self) -> bool {
        !self.time_left.is_zero()
    }

    /// Until the next key.
    pub fn stop(world: &mut World) {
        if let Some(mut demo) = world.get_resource_mut::<Self>() {
            demo.time_left = Duration::ZERO;
        }
    }

    fn begin(world: &mut World) -> Self {
        let seed = flow::new_seed();
        let setup = Setup::solo(CourseKind::Zen.usual(), seed, BOT_HANDLING);
        sim::start_game(world, setup, Vec::new());
        Self {
            crew: Crew::new(vec![Pilot::new(0, SKILL, seed)], Timing::Patient),
            seed,
            time_left: LENGTH,
        }
    }
}

fn run(world: &mut World) {
    let seed_in_play = world.get_resource().map(|setup: &Setup| setup.seed);
    let demo = world
        .remove_resource::<Demo>()
        .filter(|demo| Some(demo.seed) == seed_in_play);
    let shown = world.resource_ref::<Shown>();
    let (was_touched, is_title) = (shown.is_changed(), shown.menu == Menu::Title);
    if !is_title || *world.resource::<State<GameState>>().get() != GameState::Menu {
        if demo.is_some() {
            sim::end_game(world);
        }
        return;
    }
    let mut demo = demo.unwrap_or_else(|| Demo::begin(world));
    let delta = world.resource::<Time>().delta();
    demo.time_left = if was_touched {
        LENGTH
    } else {
        demo.time_left.saturating_sub(delta)
    };
    if !demo.is_running() || demo.crew.play(world, delta.as_millis() as u32).is_ok() {
        world.insert_resource(demo);
    }
}
