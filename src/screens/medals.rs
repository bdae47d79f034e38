//! Describes the medals of a mode, and how far the player is from the next medal.

use crate::{
    hud::measured,
    menus::{Context, Panel},
    records::Table,
    rules::{Measure, Medal},
    text::{self, Phrase},
};

/// Formats the result that a medal requires. A required time is a round number, so it is shown without milliseconds.
fn format_target(cx: &Context, measure: Measure, value: u64) -> String {
    if measure.is_time() {
        text::clock(value)
    } else {
        measured(cx.language(), measure, value)
    }
}

/// Formats the difference between two results, such as two times or two scores.
pub(super) fn gap(cx: &Context, measure: Measure, values: [u64; 2]) -> String {
    let gap = values[0].abs_diff(values[1]);
    match measure {
        Measure::Fastest | Measure::Longest => cx.text_with(
            "unit-seconds",
            "count",
            format!("{}.{:03}", gap / 1000, gap % 1000),
        ),
        Measure::Lines => measured(cx.language(), measure, gap),
        Measure::Score | Measure::Combo => text::grouped(gap),
    }
}

/// Builds the line of a mode's medals, with those that the player has ever earned filled in. Returns `None` if the mode
/// has no medals.
pub(super) fn panel(cx: &Context, table: Table) -> Option<Panel> {
    earned_up_to(cx, table, cx.records.medal(table))
}

/// Builds the line of a mode's medals, with `best_earned` and the lesser medals filled in. Returns `None` if the mode
/// has no medals.
pub(super) fn earned_up_to(
    cx: &Context,
    table: Table,
    best_earned: Option<Medal>,
) -> Option<Panel> {
    let medals = table.medals()?.map(|(medal, target)| {
        let is_earned = Some(medal) <= best_earned;
        (medal, format_target(cx, table.measure(), target), is_earned)
    });
    Some(Panel::Medals(medals.into()))
}

/// Returns a sentence that names the player's next medal and the result that it requires.
pub(super) fn to_aim_for(cx: &Context, table: Table) -> Option<String> {
    let (medal, target) = table.next_medal(cx.records.best_value(table))?;
    let phrase = Phrase::new("medal-next")
        .with("medal", Phrase::named("medal", medal))
        .with("mark", format_target(cx, table.measure(), target));
    Some(cx.say(&phrase))
}

/// Returns a sentence that says by how much the result `value` missed the player's next medal.
pub(super) fn missed_by(cx: &Context, table: Table, value: u64) -> Option<String> {
    let (medal, target) = table.next_medal(cx.records.best_value(table))?;
    let phrase = Phrase::new("medal-missed")
        .with("medal", Phrase::named("medal", medal))
        .with("gap", gap(cx, table.measure(), [target, value]));
    Some(cx.say(&phrase))
}
