//! Builds the page that shows the coach's verdict on a try at a drill.

use bevy::prelude::*;
use chrono::Utc;

use super::{OpenLesson, diagram::verdict_panel};
use crate::{
    coach::{
        Drill, MoveVerdict, Training,
        exercise::{Attempt, BeginDrills, NextDrill, RemoveDrill},
    },
    game::{CloseGame, Confirm, Restart},
    hud::{Scene, local_time},
    input::Intent,
    menus::{Context, Page, Row},
    settings::Control,
    text::Phrase,
};

pub(super) fn page(
    cx: &Context,
    attempt: &Attempt,
    verdict: &MoveVerdict,
    training: &Training,
) -> Page {
    let is_solved = verdict.grade().is_sound();
    let mut rows = vec![cx.button("review-try", Restart)];
    rows.extend(match attempt.rest.len() as u32 {
        0 => next_drill_row(cx, training),
        left => Some(
            cx.button("drills-go-on", BeginDrills(attempt.rest.clone()))
                .value(cx.text_with("drills-left", "count", left)),
        ),
    });
    rows.push(cx.button("exercise-leave", CloseGame));
    rows.extend(lesson_row(cx, verdict));
    rows.push(remove_row(cx));
    if is_solved {
        // The first menu row is normally "try again". Once the drill is solved, the second row takes its place. That
        // row starts the next drill, or leaves if no drill is left.
        rows.swap(0, 1);
    }
    rows[0] = rows[0].clone().primary();
    let drill = training.drill(&attempt.decision);
    let title = if is_solved {
        "attempt-solved"
    } else {
        "attempt-missed"
    };
    Page {
        subtitle: drill.map(|drill| schedule(cx, drill)).unwrap_or_default(),
        panel: verdict_panel(cx, verdict),
        prompts: vec![
            cx.control_prompt(Control::Restart, "review-try")
                .triggers(Restart),
            cx.prompt(&[Intent::Back], "prompt-back")
                .triggers(CloseGame),
        ],
        ..cx.list(title, rows)
    }
    .in_scene(Scene::LEARN)
}

pub(super) fn lesson_row(cx: &Context, verdict: &MoveVerdict) -> Option<Row> {
    let id = verdict.reason?.lesson();
    let row = cx.button("board-lesson", OpenLesson(id));
    Some(row.value(cx.text(&format!("lesson-{id}"))))
}

pub(super) fn remove_row(cx: &Context) -> Row {
    let text = Phrase::new("confirm-drill-text");
    cx.button(
        "drills-remove",
        Confirm::new("confirm-drill", text, RemoveDrill),
    )
}

fn next_drill_row(cx: &Context, training: &Training) -> Option<Row> {
    let due = training.due_drills(Utc::now()).len() as u64;
    (due > 0).then(|| {
        cx.button("drills-go-on", NextDrill)
            .value(cx.text_with("drills-due", "count", due))
    })
}

/// Says how close a drill is to being learnt, and when it comes back.
fn schedule(cx: &Context, drill: &Drill) -> String {
    if drill.is_learnt() {
        return cx.text("drills-now-learnt");
    }
    let phrase = Phrase::new("drills-schedule")
        .with("solved", u32::from(drill.solved))
        .with("needed", u32::from(Drill::SOLUTIONS_TO_LEARN))
        .with("date", local_time(drill.due));
    cx.say(&phrase)
}
