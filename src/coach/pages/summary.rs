//! Builds a review's summary page: what decided a lost round, the player's accuracy, their
//! costliest habit, and their mistakes.

use super::{
    board::LookAt,
    charts,
    clipboard::{self, CopyFumen},
};
use crate::{
    coach::{
        Grade, Reviewing,
        exercise::BeginVariation,
        reviewing::{AcceptDrills, DrillSaving},
    },
    game::BoxedEvent,
    hud::Scene,
    input::Intent,
    menus::{Context, Page, Panel, Row},
    text,
};

const MAX_MISTAKES_LISTED: usize = 40;

/// Builds the summary of the game called `name`. `more_rows` are the viewer's other actions for the
/// game, and go at the end.
pub fn page(cx: &Context, review: &Reviewing, name: String, more_rows: Vec<Row>) -> Page {
    let cause = review.cause_of_defeat();
    let mistakes = review.worst_mistakes(MAX_MISTAKES_LISTED);
    let has_moves = !review.moments().is_empty();
    let mut rows = Vec::new();
    if review.is_finished() && cause.is_some() {
        rows.extend(deciding_moments(cx, review));
    }
    // In a versus round, the mistakes are listed only once the review is finished. Rows about the cause of a defeat are
    // inserted above them at that point. If the mistakes were already listed, they would shift down under the player's
    // selection.
    if review.is_finished() || !review.is_versus() {
        rows.extend(mistakes.iter().map(|&index| mistake_row(cx, review, index)));
    }
    if has_moves {
        rows.push(cx.button("review-every-move", LookAt(0)));
    }
    if review.is_finished() && !mistakes.is_empty() {
        rows.extend(drills_row(cx, review));
    }
    let mut prompts = Vec::new();
    if review.is_done() && has_moves {
        let copy = cx.button("review-copy", CopyFumen::Review);
        rows.push(clipboard::with_shortcut(cx, copy, 'C'));
        prompts.push(cx.shortcut(Intent::Copy, CopyFumen::Review));
    }
    rows.extend(more_rows);

    let mut panel = Vec::new();
    if let Some(cause) = cause {
        panel.push(Panel::Heading(cx.say(&cause.phrase())));
    }
    panel.extend(findings(cx, review));
    let title = if cause.is_some() {
        "defeat-title"
    } else {
        "review-title"
    };
    let subtitle = if review.is_finished() {
        name
    } else {
        cx.text_with("review-progress", "percent", review.percent_done())
    };
    Page {
        subtitle,
        panel,
        prompts,
        ..cx.list(title, rows)
    }
    .in_scene(Scene::REVIEW)
}

/// Builds the charts, the accuracy, the advice and the count of each grade, from the moves that
/// have been judged so far.
fn findings(cx: &Context, review: &Reviewing) -> Vec<Panel> {
    if review.verdicts().is_empty() {
        let key = if review.is_done() {
            "review-empty"
        } else {
            "attempt-judging"
        };
        return vec![Panel::Text(cx.text(key))];
    }
    let mut panel = Vec::new();
    if let Some(duel_charts) = charts::duel(cx, review) {
        panel.extend(duel_charts);
    }
    let accuracy = format!("{:.1}", review.accuracy());
    panel.push(Panel::Headline(cx.text_with(
        "review-accuracy",
        "accuracy",
        accuracy,
    )));
    // The advice waits for the last verdict, because later moves may change which habit costs the
    // most.
    if review.is_done() {
        panel.push(Panel::Text(cx.say(&review.advice())));
    }
    if let Some(opening) = review.opening() {
        panel.push(Panel::Text(cx.say(&opening)));
    }
    panel.push(charts::losses(cx, review, None));
    let counts = Grade::ALL.map(|grade| (grade.key(), text::format_number(review.count(grade))));
    panel.push(cx.stats(counts));
    panel
}

/// Returns the row that saves the mistakes as drills. It appears only when the reviewed player may
/// be someone other than the user.
fn drills_row(cx: &Context, review: &Reviewing) -> Option<Row> {
    let key = "review-keep-drills";
    match review.drill_saving {
        DrillSaving::Off | DrillSaving::Automatic => None,
        DrillSaving::Offered => Some(cx.button(key, AcceptDrills)),
        DrillSaving::Accepted => Some(cx.button(key, BoxedEvent::default()).value("✓".into())),
    }
}

fn piece_name(cx: &Context, review: &Reviewing, index: usize) -> String {
    cx.text_with("review-piece", "number", review.moments()[index].number)
}

/// Returns menu rows that jump to the turning points of a lost round. One is the last move from which the bot could
/// have survived. The other two are the largest burst of garbage and the costliest mistake near the round's end.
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
        row.note(cx.say(&review.verdicts()[index].explanation()))
    });
    [rescue, spike, mistake].into_iter().flatten().collect()
}

fn mistake_row(cx: &Context, review: &Reviewing, index: usize) -> Row {
    let verdict = &review.verdicts()[index];
    Row::button(piece_name(cx, review, index), LookAt(index))
        .note(cx.say(&verdict.explanation()))
        .value(cx.text(verdict.key()))
}
