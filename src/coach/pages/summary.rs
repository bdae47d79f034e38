//! A review at a glance: for a round what decided it, and then the accuracy, the habit and the mistakes.

use super::{
    board::LookAt,
    charts,
    clipboard::{self, CopyFumen},
};
use crate::{
    coach::{
        Grade, Reviewing,
        exercise::BeginVariation,
        reviewing::{AcceptDrills, Drilling},
    },
    game::BoxedEvent,
    hud::Scene,
    input::Intent,
    menus::{Context, Page, Panel, Row},
    text,
};

const MOST_LISTED: usize = 40;

/// `more` has what else can be done with the game.
pub fn page(cx: &Context, review: &Reviewing, name: String, more: Vec<Row>) -> Page {
    let (mistakes, cause) = (review.worst_mistakes(MOST_LISTED), review.cause_of_defeat());
    // Rows that came in later would move those under the focus.
    let mut rows = match review.is_finished() {
        true if cause.is_some() => deciding_moments(cx, review),
        _ => Vec::new(),
    };
    if review.is_finished() || !review.is_versus() {
        rows.extend(mistakes.iter().map(|&index| mistake_row(cx, review, index)));
    }
    rows.extend((!review.moments().is_empty()).then(|| cx.button("review-every-move", LookAt(0))));
    if review.is_finished() && !mistakes.is_empty() {
        rows.extend(drills_row(cx, review));
    }
    let mut prompts = Vec::new();
    if review.is_done() && !review.moments().is_empty() {
        rows.push(clipboard::with_shortcut(
            cx,
            cx.button("review-copy", CopyFumen::Review),
            'C',
        ));
        prompts.push(cx.shortcut(Intent::Copy, CopyFumen::Review));
    }
    rows.extend(more);

    let accuracy = cx.text_with(
        "review-accuracy",
        "accuracy",
        format!("{:.1}", review.accuracy()),
    );
    let mut panel = Vec::from_iter(cause.map(|cause| Panel::Heading(cx.say(&cause.phrase()))));
    if review.verdicts().is_empty() {
        panel.push(Panel::Text(cx.text(if review.is_done() {
            "review-empty"
        } else {
            "attempt-judging"
        })));
    } else {
        let duel = charts::duel(cx, review).into_iter().flatten();
        let counts = Grade::ALL.map(|grade| (grade.key(), text::grouped(review.count(grade))));
        panel.extend(duel.chain([Panel::Headline(accuracy)]));
        // The moves that are still to be judged may show another habit.
        panel.extend(
            review
                .is_done()
                .then(|| Panel::Text(cx.say(&review.advice()))),
        );
        panel.extend(
            review
                .opening()
                .map(|opening| Panel::Text(cx.say(&opening))),
        );
        panel.extend([charts::losses(cx, review, None), cx.figures(counts)]);
    }
    Page {
        subtitle: match review.is_finished() {
            true => name,
            false => cx.text_with("review-progress", "percent", review.percent_done()),
        },
        panel,
        prompts,
        ..cx.list(
            if cause.is_some() {
                "defeat-title"
            } else {
                "review-title"
            },
            rows,
        )
    }
    .in_scene(Scene::REVIEW)
}

/// Offers to make drills of the mistakes of a player who may be someone else.
fn drills_row(cx: &Context, review: &Reviewing) -> Option<Row> {
    let key = "review-keep-drills";
    match review.drilling {
        Drilling::Off | Drilling::Automatic => None,
        Drilling::Offered => Some(cx.button(key, AcceptDrills)),
        Drilling::Accepted => Some(cx.button(key, BoxedEvent::default()).value("✓".into())),
    }
}

fn piece_name(cx: &Context, review: &Reviewing, index: usize) -> String {
    cx.text_with("review-piece", "number", review.moments()[index].number)
}

fn deciding_moments(cx: &Context, review: &Reviewing) -> Vec<Row> {
    let rescue = review.rescue().map(|index| {
        let note = cx.text_with(
            "defeat-saved-from",
            "number",
            review.moments()[index].number,
        );
        cx.button("defeat-rescue", BeginVariation(index))
            .note(note)
            .primary()
    });
    let spike = review.last_spike().map(|spike| {
        let label = cx.text_with("defeat-lines-come", "count", spike.lines);
        Row::button(label, LookAt(spike.index)).value(piece_name(cx, review, spike.index))
    });
    let mistake = review.last_mistake().map(|index| {
        let row = cx
            .button("defeat-last-mistake", LookAt(index))
            .value(piece_name(cx, review, index));
        row.note(cx.say(&review.verdicts()[index].why()))
    });
    [rescue, spike, mistake].into_iter().flatten().collect()
}

fn mistake_row(cx: &Context, review: &Reviewing, index: usize) -> Row {
    let verdict = &review.verdicts()[index];
    Row::button(piece_name(cx, review, index), LookAt(index))
        .note(cx.say(&verdict.why()))
        .value(cx.text(verdict.key()))
}
