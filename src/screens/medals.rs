//! Describes the medals of a mode, and how far the player is from the next medal.

use crate::{
    hud::format_result,
    menus::{Context, Panel},
    records::HighScoreTable,
    rules::{Measure, Medal},
    text::{self, Phrase},
};

/// Formats the result that a medal requires. A required time is a round number, so it is shown without milliseconds.
fn format_target(cx: &Context, measure: Measure, value: u64) -> String {
    if measure.is_time() {
        text::format_clock(value)
    } else {
        format_result(cx.language(), measure, value)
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
        Measure::Lines => format_result(cx.language(), measure, gap),
        Measure::Score | Measure::Combo => text::format_number(gap),
    }
}

/// Builds a panel that shows a mode's medals side by side. The medals that the player has earned are filled in. Returns
/// `None` if the mode has no medals.
pub(super) fn panel(cx: &Context, table: HighScoreTable) -> Option<Panel> {
    earned_up_to(cx, table, cx.records.medal(table))
}

/// Builds a panel that shows a mode's medals side by side, with `best_earned` and the lesser medals filled in. Returns
/// `None` if the mode has no medals.
pub(super) fn earned_up_to(
    cx: &Context,
    table: HighScoreTable,
    best_earned: Option<Medal>,
) -> Option<Panel> {
    let medals = table.medal_targets()?.map(|(medal, target)| {
        let is_earned = Some(medal) <= best_earned;
        (medal, format_target(cx, table.measure(), target), is_earned)
    });
    Some(Panel::Medals(medals.into()))
}

/// Returns a sentence that names the player's next medal and the result that it requires.
pub(super) fn to_aim_for(cx: &Context, table: HighScoreTable) -> Option<String> {
    let (medal, target) = table.next_medal(cx.records.best_value(table))?;
    let phrase = Phrase::new("medal-next")
        .with("medal", Phrase::for_variant("medal", medal))
        .with("mark", format_target(cx, table.measure(), target));
    Some(cx.say(&phrase))
}

/// Returns a sentence that says by how much the result `value` missed the player's next medal.
pub(super) fn missed_by(cx: &Context, table: HighScoreTable, value: u64) -> Option<String> {
    let (medal, target) = table.next_medal(cx.records.best_value(table))?;
    let phrase = Phrase::new("medal-missed")
        .with("medal", Phrase::for_variant("medal", medal))
        .with("gap", gap(cx, table.measure(), [target, value]));
    Some(cx.say(&phrase))
}
