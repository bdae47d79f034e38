//! A lesson's steps, one after the other, and its stars.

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
        .add_observer(go_on)
        .add_observer(open);
}

#[derive(Event, Clone)]
pub struct BeginLesson(pub &'static Lesson);

#[derive(Component, Clone, Copy)]
#[require(GamePages = LESSON_PAGES)]
pub struct InLesson {
    pub lesson: &'static Lesson,
    pub step: usize,
    /// Those of the steps before this one.
    slips: u32,
}

impl InLesson {
    pub const fn stars(self, challenge: &Challenge) -> u8 {
        match self.slips + challenge.slips {
            0 => 3,
            1 | 2 => 2,
            _ => 1,
        }
    }

    fn begin(self, commands: &mut Commands, settings: &Settings) {
        let step = &self.lesson.steps[self.step];
        let challenge = Challenge::drawn(
            step.task(),
            if step.has_outline {
                Guide::Next
            } else {
                Guide::None
            },
        );
        if challenge.task.objective == Objective::Finesse {
            challenge.begin(commands, settings, (self, NeedsTouchButtons));
        } else {
            challenge.begin(commands, settings, self);
        }
    }
}

fn note(lesson: &'static Lesson, stars: u8) -> Edit<Learning> {
    Edit::new(move |learning: &mut Learning| learning.note_lesson(&lesson.id, stars))
}

fn begin(begin: On<BeginLesson>, mut commands: Commands, settings: Res<Settings>) {
    commands.trigger(note(begin.0, 0));
    InLesson {
        lesson: begin.0,
        step: 0,
        slips: 0,
    }
    .begin(&mut commands, &settings);
}

fn open(open: On<OpenLesson>, mut commands: Commands) -> Result {
    commands.trigger(BeginLesson(
        Lesson::named(open.0).ok_or("the coach names only lessons that exist")?,
    ));
    Ok(())
}

fn go_on(
    _: On<Finished>,
    mut commands: Commands,
    settings: Res<Settings>,
    game: Single<(&InLesson, &Challenge)>,
) {
    let (&at, challenge) = *game;
    if at.step + 1 < at.lesson.steps.len() {
        InLesson {
            step: at.step + 1,
            slips: at.slips + challenge.slips,
            ..at
        }
        .begin(&mut commands, &settings);
    } else {
        commands.trigger(note(at.lesson, at.stars(challenge)));
        commands.trigger(Pause);
    }
}
