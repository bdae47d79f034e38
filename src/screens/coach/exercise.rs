//! What an exercise shows under the game, and in place of the pause.

use bevy::prelude::*;

use super::{practice, unnamed, verdict};
use crate::{
    control::{Device, Intent},
    rules::{
        Action, RuleSet,
        finesse::{self, Stroke},
    },
    screens::{Context, Hint, Menu, Page, Row, play::piece_hints},
    session::{Advice, Exercise, History, Lesson, Slip, Trainer, flow},
    sim::Setup,
    storage::Control,
    text::Phrase,
};

/// Undo and redo, where the game offers them.
pub fn undo_hints(cx: &Context) -> Vec<Hint> {
    if !History::is_offered(cx.world) {
        return Vec::new();
    }
    vec![
        cx.hint(&[Intent::Bound(Control::Undo)], "control-undo")
            .does(History::undo),
        cx.hint(&[Intent::Bound(Control::Redo)], "control-redo")
            .does(History::redo),
    ]
}

pub fn play_page(cx: &Context, exercise: &Exercise) -> Page {
    let rules = &cx.world.resource::<Setup>().course.rules;
    let task = if rules.hold {
        "attempt-task-or-hold"
    } else {
        "attempt-task"
    };
    let mut hints = match &exercise.lesson {
        Lesson::Practice(practice) => practice::play_hints(cx, practice),
        Lesson::Attempt(_) => vec![Hint::caption(cx.text(task))],
        Lesson::Finesse(trainer) => vec![Hint::caption(finesse_caption(cx, trainer))],
    };
    // Practice has keys of its own to name, and there is room for only so many.
    if cx.device != Device::Touch && !exercise.is_practice() {
        hints.extend(piece_hints(cx, rules));
    }
    if !exercise.is_finesse() {
        let hint = cx.hint(&[Intent::Bound(Control::Hint)], "control-hint");
        hints.push(hint.does(Advice::request));
    }
    if cx.device != Device::Touch {
        let menu = cx.hint(&[Intent::Bound(Control::Pause)], "exercise-menu");
        hints.push(menu.does(flow::pause));
    }
    Page { hints, ..default() }
}

fn finesse_caption(cx: &Context, trainer: &Trainer) -> String {
    let name = |stroke| match stroke {
        Stroke::Tap(Action::Left) => "finesse-tap-left",
        Stroke::Tap(Action::Right) => "finesse-tap-right",
        Stroke::Tap(Action::Cw) => "control-cw",
        Stroke::Tap(_) => "control-ccw",
        Stroke::ToWall(Action::Left) => "finesse-hold-left",
        Stroke::ToWall(_) => "finesse-hold-right",
    };
    let strokes = finesse::shortest(&RuleSet::default(), trainer.target.0).unwrap_or_default();
    let keys = strokes.into_iter().map(name).chain(["control-hard-drop"]);
    let keys = keys.map(|key| cx.text(key)).collect::<Vec<_>>().join(" › ");
    cx.language.say(&match trainer.slip {
        Some(Slip::WrongPlace) => Phrase::new("finesse-wrong-place").with("keys", keys),
        Some(Slip::Faults(count)) => Phrase::new("finesse-faults")
            .with("count", count)
            .with("keys", keys),
        None if trainer.tried == 0 => Phrase::new("finesse-task"),
        None => Phrase::new("finesse-score")
            .with("clean", trainer.clean)
            .with("tried", trainer.tried),
    })
}

pub fn pause_page(cx: &Context, exercise: &Exercise) -> Page {
    match &exercise.lesson {
        Lesson::Practice(practice) => practice::page(cx, practice),
        Lesson::Attempt(attempt) => match &attempt.verdict {
            Some(found) => verdict::page(cx, attempt, found),
            None if attempt.is_judging() => Page::list(cx.text("attempt-judging"), Vec::new()),
            None => menu(cx, "pause-title", Vec::new()),
        },
        Lesson::Finesse(_) => menu(cx, "coach-finesse", Vec::new()),
    }
}

/// An exercise's own rows, between those that all have.
pub(super) fn menu(cx: &Context, title: &str, own_rows: Vec<Row>) -> Page {
    let mut rows = vec![cx.button("pause-resume", flow::resume)];
    rows.extend(own_rows);
    rows.extend([
        cx.button("control-restart", Exercise::restart),
        cx.link("title-settings", Menu::Settings),
        cx.button("exercise-leave", Exercise::close),
    ]);
    let hints = vec![
        cx.hint(&[Intent::Back], "pause-resume").does(flow::resume),
        unnamed(cx, Intent::Bound(Control::Pause), flow::resume),
    ];
    Page {
        hints,
        ..Page::list(cx.text(title), rows)
    }
}
