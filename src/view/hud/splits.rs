//! In a race, the time at each quarter, against the player's best run.

use bevy::prelude::*;

use super::{Refresh, Surroundings};
use crate::{
    sim::{Score, Setup, Trace},
    storage::{Records, Table, splits},
    text,
    view::{
        stage::Panels,
        theme::Theme,
        widgets::{column, set_text, spread},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_splits.in_set(Refresh));
}

#[derive(Component)]
struct Split {
    /// Which quarter it shows; with none, the latest one reached.
    quarter: Option<usize>,
    /// The count of pieces that it was last worked out for.
    as_of: Option<u32>,
}

pub(super) fn spawn(figures: &mut ChildSpawnerCommands, around: &Surroundings) {
    let (theme, size) = (around.theme, around.small_size());
    let split = |quarter, size| {
        let split = Split {
            quarter,
            as_of: None,
        };
        (split, theme.bold("", size, theme.muted))
    };
    if around.layout.panels != Panels::Beside {
        let size = around.screen.type_size(around.layout.large_type);
        let entry = Node {
            width: percent(33),
            ..column(0.0)
        };
        figures.spawn((
            entry,
            children![around.caption("hud-split"), split(None, size)],
        ));
        return;
    }
    figures.spawn(column(size * 0.3)).with_children(|list| {
        for (quarter, (rows, _)) in splits(around.course, &[]).into_iter().enumerate() {
            let rows = theme.plain(rows.to_string(), size, theme.muted);
            list.spawn((spread(0.0), children![rows, split(Some(quarter), size)]));
        }
    });
}

fn show_splits(
    (setup, records, theme): (Res<Setup>, Res<Records>, Res<Theme>),
    player: Single<(&Score, &Trace)>,
    mut texts: Query<(&mut Split, &mut Text, &mut TextColor)>,
) {
    let (score, trace) = *player;
    for (mut split, mut text, mut color) in &mut texts {
        if split.as_of.replace(score.pieces) == Some(score.pieces) {
            continue;
        }
        let played = &trace[..trace.len().min(score.pieces as usize)];
        let times = splits(&setup.course, played).map(|(_, time)| time);
        let latest = times.iter().rposition(Option::is_some).unwrap_or(0);
        let quarter = split.quarter.unwrap_or(latest);
        let table = records.best(Table::of(&setup.course));
        let best = table.first().and_then(|best| best.splits.get(quarter));
        let (value, shade) = match (times[quarter], best) {
            (Some(time), Some(&best)) if time < best => (text::difference(time, best), theme.good),
            (Some(time), Some(&best)) => (text::difference(time, best), theme.warning),
            (Some(time), None) => (text::stopwatch(time), theme.text),
            (None, Some(&best)) => (text::stopwatch(best), theme.muted),
            (None, None) => ("–".into(), theme.muted),
        };
        set_text(&mut text, &value);
        color.0 = shade;
    }
}
