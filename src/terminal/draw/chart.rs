//! Draws a chart as lines of text. A bar chart uses block characters, and other charts use dots.

use ratatui::{style::Style, text::Span};

use super::{
    lines::{Line, gap, spread, width_of, wrap},
    theme::TerminalTheme,
};
use crate::{
    menus::{Chart, ChartStyle},
    rules::Medal,
};

/// The characters for drawing a bar. The character at index `n` fills `n` eighths of a text line's height.
const BAR_SYMBOLS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
/// The largest number of columns that one bar or dot may take.
const MAX_SLOT_WIDTH: usize = 3;

/// Draws a chart: its title, a plot that is `height` lines high, and the labels of both axes.
pub fn lines(theme: &TerminalTheme, chart: &Chart, width: u16, height: usize) -> Vec<Line> {
    let lowest_label = chart.ticks.first().map_or("", |(_, label)| label);
    let highest_label = chart.ticks.last().map_or("", |(_, label)| label);
    let label_width = width_of(lowest_label).max(width_of(highest_label));
    let axis_width = label_width + 1;
    let plot = TextPlot::new(theme, chart, width.saturating_sub(axis_width), height);

    let mut lines = wrap(&chart.title, width, theme.muted);
    for y in (0..height).rev() {
        let label = if y == 0 {
            lowest_label
        } else if y == height - 1 {
            highest_label
        } else {
            ""
        };
        let axis = format!("{label:>width$}┤", width = usize::from(label_width));
        let mut line = Line::from(Span::styled(axis, theme.muted));
        line.extend((0..plot.slot_count).map(|slot| plot.span_at(slot, y)));
        lines.push(line);
    }

    let [first_label, last_label] = chart.ends.clone().map(|end| Span::styled(end, theme.muted));
    let right_edge = axis_width + (plot.slot_count * plot.slot_width) as u16;
    lines.push(spread(
        vec![gap(axis_width), first_label, gap(1)],
        last_label,
        right_edge,
    ));
    lines
}

/// The area of a chart in which its values are drawn. The area is divided from left to right into
/// slots, and each slot shows one bar or one dot.
struct TextPlot<'a> {
    theme: &'a TerminalTheme,
    chart: &'a Chart,
    /// The height of the plot, in lines.
    height: usize,
    slot_count: usize,
    /// The width, in columns, of the space for each bar or dot.
    slot_width: usize,
    /// The number of values that share one bar or dot, which then shows the largest of them. This is 1 unless the chart
    /// has more values than the plot has columns.
    values_per_slot: usize,
}

impl<'a> TextPlot<'a> {
    fn new(theme: &'a TerminalTheme, chart: &'a Chart, width: u16, height: usize) -> Self {
        let value_count = chart.values.len().max(1);
        let columns = usize::from(width.max(1));
        let values_per_slot = value_count.div_ceil(columns);
        Self {
            theme,
            chart,
            height,
            slot_count: value_count.div_ceil(values_per_slot),
            slot_width: (columns / value_count).clamp(1, MAX_SLOT_WIDTH),
            values_per_slot,
        }
    }

    /// Returns the characters for one bar or dot of the chart on text line `y`. `slot` counts the bars or dots from the
    /// left, and line 0 is the lowest.
    fn span_at(&self, slot: usize, y: usize) -> Span<'static> {
        let width = self.slot_width;
        if self.chart.style == ChartStyle::Bars {
            let bar_eighths = self
                .height_in_eighths(&self.chart.values, slot)
                .unwrap_or(0);
            let eighths_on_line = bar_eighths.saturating_sub(y * 8).min(8);
            Span::styled(
                BAR_SYMBOLS[eighths_on_line].repeat(width),
                self.style_of(slot),
            )
        } else if self.line_of(&self.chart.values, slot) == Some(y) {
            Span::styled(format!("{:width$}", "•"), self.style_of(slot))
        } else if self.line_of(&self.chart.trend, slot) == Some(y) {
            Span::styled("─".repeat(width), self.theme.medal_color(Medal::Gold))
        } else {
            gap(width as u16)
        }
    }

    /// A slot is the space for one bar or dot of the chart. Returns the height of a slot's largest value in eighths of
    /// a text line, or `None` if the slot has no values. The height is at least 1, so that a value of zero is still
    /// visible.
    fn height_in_eighths(&self, values: &[f32], slot: usize) -> Option<usize> {
        let slot_values = values.chunks(self.values_per_slot).nth(slot)?;
        let largest = slot_values.iter().copied().fold(0.0, f32::max);
        let eighths = (largest * (self.height * 8) as f32).ceil() as usize;
        Some(eighths.max(1))
    }

    /// Returns the text line on which to draw the dot at position `slot`, where line 0 is the lowest. If several values
    /// share that position, the largest counts.
    fn line_of(&self, values: &[f32], slot: usize) -> Option<usize> {
        let eighths = self.height_in_eighths(values, slot)?;
        Some((eighths - 1) / 8)
    }

    fn style_of(&self, slot: usize) -> Style {
        let is_in_slot = |value_index: &usize| value_index / self.values_per_slot == slot;
        if self.chart.highlight.as_ref().is_some_and(is_in_slot) {
            self.theme.strong
        } else if self.chart.warnings.iter().any(is_in_slot) {
            self.theme.warning
        } else {
            self.theme.accent
        }
    }
}
