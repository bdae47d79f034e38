//! What the coach says to a retry or a drill.

use bevy::prelude::*;

use super::{diagram::verdict_panel, hub, reviewed_move};
use crate::{
    coach::{Drill, Verdict},
    control::Intent,
    screens::{Context, Page, Row},
    session::{Attempt, Exercise, Reviewing},
    storage::{Control, StoredTraining},
    text::Phrase,
};

pub(super) fn page(cx: &Context, attempt: &Attempt, verdict: &Verdict) -> Page {
    let is_solved = verdict.grade().is_sound();
    let mut rows = vec![cx.button("review-try", Exercise::restart)];
    rows.extend(next_row(cx, attempt));
    rows.push(cx.button("exercise-leave", Exercise::close));
    if is_solved {
        // Enter goes on, or back when there is nothing more.
        rows.swap(0, 1);
    }
    let training = cx.world.resource::<StoredTraining>();
    let drill = training.drill(&attempt.puzzle).filter(|_| attempt.is_drill);
    let title = if is_solved {
        "attempt-solved"
    } else {
        "attempt-missed"
    };
    Page {
        subtitle: drill.map(|drill| schedule(cx, drill)).unwrap_or_default(),
        panel: verdict_panel(cx, verdict),
        hints: vec![
            cx.hint(&[Intent::Bound(Control::Restart)], "review-try")
                .does(Exercise::restart),
            cx.hint(&[Intent::Back], "hint-back").does(Exercise::close),
        ],
        ..Page::list(cx.text(title), rows)
    }
}

fn next_row(cx: &Context, attempt: &Attempt) -> Option<Row> {
    if attempt.is_drill {
        let training = cx.world.resource::<StoredTraining>();
        let due = training.due_drills(chrono::Utc::now()).len();
        (due > 0).then(|| {
            cx.button("drills-go-on", |world| _ = Attempt::next_drill(world))
                .value(cx.text_with("drills-due", "count", due as u64))
        })
    } else {
        reviewed_move::next_mistake(cx.world.get_resource::<Reviewing>()?)?;
        Some(cx.button("attempt-next", |world: &mut World| {
            reviewed_move::go_to_mistake(world, 1);
            reviewed_move::retry(world);
        }))
    }
}

fn schedule(cx: &Context, drill: &Drill) -> String {
    if drill.is_learnt() {
        return cx.text("drills-now-learnt");
    }
    let phrase = Phrase::new("drills-schedule")
        .with("solved", u32::from(drill.solved))
        .with("needed", u32::from(Drill::SOLUTIONS_TO_LEARN))
        .with("date", hub::local(drill.due));
    cx.language.say(&phrase)
}
