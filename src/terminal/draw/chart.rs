//! A chart in lines of text: bars in eighths of a line, and other values as dots.

use ratatui::text::Span;

use super::{
    lines::{Line, gap, spread, width_of, wrap},
    theme::Theme,
};
use crate::{
    menus::{Chart, ChartStyle},
    rules::Medal,
};

/// A bar's top, by eighths of a line.
const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
const MOST_VALUE_WIDTH: usize = 3;

pub fn lines(theme: &Theme, chart: &Chart, width: u16, height: usize) -> Vec<Line> {
    let label =
        |tick: Option<&(f32, String)>| tick.map(|(_, label)| label.clone()).unwrap_or_default();
    let (low, high) = (label(chart.ticks.first()), label(chart.ticks.last()));
    let axis = width_of(&low).max(width_of(&high));
    // Where there are more values than columns, a column shows the largest of its own.
    let (count, columns) = (
        chart.values.len().max(1),
        usize::from(width.saturating_sub(axis + 1).max(1)),
    );
    let (values_a_column, value_width) = (
        count.div_ceil(columns),
        (columns / count).clamp(1, MOST_VALUE_WIDTH),
    );
    let eighths = |values: &[f32], column: usize| {
        let own = values.chunks(values_a_column).nth(column)?;
        Some(
            ((own.iter().copied().fold(0.0, f32::max) * (height * 8) as f32).ceil() as usize)
                .max(1),
        )
    };
    let cell = |column: usize, floor: usize| {
        let is_here = |index: &usize| index / values_a_column == column;
        let is_on_floor =
            |values| eighths(values, column).is_some_and(|eighths| (eighths - 1) / 8 == floor);
        let style = match chart.warnings.iter().any(is_here) {
            _ if chart.highlight.as_ref().is_some_and(is_here) => theme.strong,
            true => theme.warning,
            false => theme.accent,
        };
        match chart.style {
            ChartStyle::Bars => Span::styled(
                EIGHTHS[eighths(&chart.values, column)
                    .unwrap_or(0)
                    .saturating_sub(floor * 8)
                    .min(8)]
                .repeat(value_width),
                style,
            ),
            _ if is_on_floor(&chart.values) => Span::styled(format!("{:value_width$}", "•"), style),
            _ if is_on_floor(&chart.trend) => Span::styled(
                "─".repeat(value_width),
                theme.medal(Medal::Gold, true).style,
            ),
            _ => gap(value_width as u16),
        }
    };
    let mut lines = wrap(&chart.title, width, theme.muted);
    for floor in (0..height).rev() {
        let label = if floor == 0 {
            &low
        } else if floor == height - 1 {
            &high
        } else {
            ""
        };
        let axis = Span::styled(format!("{label:>0$}┤", usize::from(axis)), theme.muted);
        lines.push(
            [axis]
                .into_iter()
                .chain((0..count.div_ceil(values_a_column)).map(|column| cell(column, floor)))
                .collect(),
        );
    }
    let [first, last] = chart.ends.clone().map(|end| Span::styled(end, theme.muted));
    lines.push(spread(
        vec![gap(axis + 1), first, gap(1)],
        last,
        axis + 1 + (count.div_ceil(values_a_column) * value_width) as u16,
    ));
    lines
}
