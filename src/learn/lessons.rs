//! Takes the player through a lesson's steps, and awards its stars.

use bevy::prelude::*;

use super::{
    Challenge, Learning,
    challenge::{Finished, Guide},
    content::{Lesson, Objective},
};
use crate::{
    coach::OpenLesson, game::Pause, input::NeedsTouchButtons, learn::menu_ids::LESSON_PAGES,
    menus::GamePages, settings::Settings, storage::Edit,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(begin)
        .add_observer(finish_step)
        .add_observer(open_by_id);
}

#[derive(Event, Clone)]
pub struct BeginLesson(pub &'static Lesson);

/// Holds the lesson and the step that the player is on. It is attached to the lesson's game.
#[derive(Component, Clone, Copy)]
#[require(GamePages = LESSON_PAGES)]
pub struct InLesson {
    pub lesson: &'static Lesson,
    pub step: usize,
    /// The number of misses in the lesson's earlier steps.
    earlier_misses: u32,
}

impl InLesson {
    /// Returns the stars that the player earns for the lesson, which depend on how often they failed. `challenge` is
    /// the lesson's last step.
    pub const fn stars(self, challenge: &Challenge) -> u8 {
        match self.earlier_misses + challenge.misses {
            0 => 3,
            1 | 2 => 2,
            _ => 1,
        }
    }

    fn begin(self, commands: &mut Commands, settings: &Settings) {
        let step = &self.lesson.steps[self.step];
        let guide = if step.has_outline {
            Guide::Next
        } else {
            Guide::None
        };
        let challenge = Challenge::from_blueprint(step.task(), guide);
        if challenge.task.objective == Objective::Finesse {
            challenge.begin(commands, settings, (self, NeedsTouchButtons));
        } else {
            challenge.begin(commands, settings, self);
        }
    }
}

fn save_stars(lesson: &'static Lesson, stars: u8) -> Edit<Learning> {
    Edit::new(move |learning: &mut Learning| learning.record_lesson(&lesson.id, stars))
}

fn begin(begin: On<BeginLesson>, mut commands: Commands, settings: Res<Settings>) {
    commands.trigger(save_stars(begin.0, 0));
    InLesson {
        lesson: begin.0,
        step: 0,
        earlier_misses: 0,
    }
    .begin(&mut commands, &settings);
}

fn open_by_id(open: On<OpenLesson>, mut commands: Commands) -> Result {
    let lesson = Lesson::named(open.0).ok_or("the coach names only lessons that exist")?;
    commands.trigger(BeginLesson(lesson));
    Ok(())
}

/// Starts the lesson's next step. After the last step, it saves the stars and shows the result.
fn finish_step(
    _: On<Finished>,
    mut commands: Commands,
    settings: Res<Settings>,
    game: Single<(&InLesson, &Challenge)>,
) {
    let (&progress, challenge) = *game;
    if progress.step + 1 < progress.lesson.steps.len() {
        InLesson {
            step: progress.step + 1,
            earlier_misses: progress.earlier_misses + challenge.misses,
            ..progress
        }
        .begin(&mut commands, &settings);
    } else {
        commands.trigger(save_stars(progress.lesson, progress.stars(challenge)));
        commands.trigger(Pause);
    }
}
