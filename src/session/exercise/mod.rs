//! Games for learning. They open over a menu and close to it, and are neither saved nor recorded.

mod attempt;
mod practice;
mod trainer;

use bevy::prelude::*;

pub use attempt::Attempt;
pub use practice::Practice;
pub use trainer::{Slip, Trainer};

use super::{History, Session, flow, live};
use crate::{
    bot::Position,
    replay::Notes,
    rules::{Course, Field, Goal, Gravity, Leveling, Mode, Placement, RuleSet},
    sim::{self, FrameSet, GameState, Setup, Start},
    storage::Settings,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (attempt::follow, trainer::follow)
            .run_if(resource_exists::<Exercise>)
            .after(live::advance)
            .before(live::begin_next_frame)
            .in_set(FrameSet::Simulate),
    );
}

/// It is a resource for as long as the live game is an exercise.
#[derive(Resource)]
pub struct Exercise {
    pub lesson: Lesson,
    came_from: GameState,
}

pub enum Lesson {
    Practice(Practice),
    Attempt(Box<Attempt>),
    Finesse(Trainer),
}

impl Exercise {
    pub const fn is_practice(&self) -> bool {
        matches!(self.lesson, Lesson::Practice(_))
    }

    pub const fn is_finesse(&self) -> bool {
        matches!(self.lesson, Lesson::Finesse(_))
    }

    /// The place to outline on a board, if there is one.
    pub fn outline(&self, board: &Field) -> Option<Placement> {
        match &self.lesson {
            Lesson::Practice(practice) => {
                let page = practice.page().filter(|page| page.field == *board);
                page.and_then(|page| page.piece)
            }
            Lesson::Attempt(_) => None,
            Lesson::Finesse(trainer) => Some(trainer.target.0),
        }
    }

    /// Starts at once, in place of any other exercise.
    fn begin(world: &mut World, lesson: Lesson, setup: Setup) {
        let state = *world.resource::<State<GameState>>().get();
        let came_from = world
            .get_resource()
            .map_or(state, |old: &Self| old.came_from);
        world.insert_resource(Self { lesson, came_from });
        sim::start_game(world, setup, Vec::new());
        flow::go_live(world, Session::new(Notes::default(), 0));
        live::take_up_game(world);
    }

    pub fn restart(world: &mut World) {
        match world.resource::<Self>().lesson {
            Lesson::Practice(_) => Practice::restart(world),
            Lesson::Attempt(_) => Attempt::restart(world),
            Lesson::Finesse(_) => Trainer::begin(world),
        }
    }

    /// Goes back to the menu that it was opened from.
    pub fn close(world: &mut World) {
        world.remove_resource::<Session>();
        world.remove_resource::<History>();
        sim::end_game(world);
        flow::enter(world, world.resource::<Self>().came_from);
        world.remove_resource::<Self>();
    }
}

/// A game that cannot be lost, in which a piece neither falls nor locks until it is told to.
fn weightless(rules: RuleSet) -> Course {
    Course {
        mode: Mode::Zen,
        rules: RuleSet {
            gravity: Gravity::Off,
            leveling: Leveling::Fixed,
            lock_delay: 0,
            ..rules
        },
        goal: Goal::None,
        level: 1,
    }
}

fn setup_for(world: &World, course: Course, start: Start) -> Setup {
    let handling = world.resource::<Settings>().handling;
    let mut setup = Setup::solo(course, flow::new_seed(), handling);
    setup.seats[0].start = start;
    setup
}

/// The game that poses a position.
fn setup_of(world: &World, position: &Position) -> Setup {
    let start = Start {
        board: Some(position.field.clone()),
        queue: [&[position.current.piece], &position.queue[..]].concat(),
        hold: position.hold,
        ..default()
    };
    setup_for(world, weightless(position.rules), start)
}
