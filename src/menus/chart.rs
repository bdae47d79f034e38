//! Describes a chart for a front end to draw, and chooses round numbers for the chart's vertical axis.

use super::OnPick;
use crate::text;

/// A chart whose values have been scaled to heights, where 0 is the bottom of the vertical axis and 1 is the top.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub title: String,
    pub style: ChartStyle,
    /// The chart's values from left to right, each as a height from 0 (the bottom of the axis) to 1 (the top).
    pub values: Vec<f32>,
    /// The heights of the points of an extra line on the chart, such as the best result so far. The list is empty if
    /// the chart has no such line.
    pub trend: Vec<f32>,
    /// The height and the label of each mark on the vertical axis, from the bottom up.
    pub ticks: Vec<(f32, String)>,
    /// The labels at the left and right ends of the horizontal axis.
    pub ends: [String; 2],
    /// The index of the value to emphasise.
    pub highlight: Option<usize>,
    /// The indices of the values to draw in the warning colour.
    pub warnings: Vec<usize>,
    /// Creates the event for a click on a value, if the chart can be clicked.
    pub on_pick: Option<OnPick>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChartStyle {
    /// A bar chart. Its axis always starts at 0, so that the lengths of the bars can be compared.
    Bars,
    Line,
    Dots,
}

/// The unit of a chart's values, which decides the range and the labels of the vertical axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChartUnit {
    Count,
    Percent,
    /// The unit for how much worse a move was than the best move. The axis goes up to at least 100, so that a small
    /// mistake gets a short bar.
    Loss,
    /// Hundredths of a unit, so that the value 185 is labelled 1.85.
    Hundredths,
    Millis,
}

impl ChartUnit {
    /// Lists the round distances that may separate two marks on the axis, shortest first: 1, 2, 5, 10, 20, 50 and so
    /// on. Times use round numbers of seconds, and then of minutes.
    fn steps(self) -> impl Iterator<Item = u64> {
        let (second_steps, base): (&[u64], u64) = match self {
            Self::Millis => (&[1000, 2000, 5000, 10_000, 15_000, 30_000], 60_000),
            _ => (&[], 1),
        };
        // The exponent stops at 13. On a time axis, these powers are multiplied by up to five minutes in milliseconds,
        // and a higher power would overflow a `u64`.
        let powers_of_ten = (0..14).map(|exponent| 10_u64.pow(exponent));
        let decimal_steps =
            powers_of_ten.flat_map(move |power| [1, 2, 5].map(|digit| digit * base * power));
        second_steps.iter().copied().chain(decimal_steps)
    }

    fn label(self, value: u64) -> String {
        match self {
            Self::Count | Self::Loss => text::format_number(value),
            Self::Percent => format!("{value}%"),
            Self::Hundredths => (value as f64 / 100.0).to_string(),
            Self::Millis => text::format_clock(value),
        }
    }
}

impl Chart {
    /// The largest number of steps into which the vertical axis is divided.
    const MAX_STEPS: u64 = 4;

    pub fn new(
        title: String,
        style: ChartStyle,
        unit: ChartUnit,
        values: &[u64],
        ends: [String; 2],
    ) -> Self {
        Self::with_trend(title, style, unit, [values, &[]], ends)
    }

    /// Creates a chart that has a second line, the trend, on the same axis as its values.
    pub fn with_trend(
        title: String,
        style: ChartStyle,
        unit: ChartUnit,
        [values, trend]: [&[u64]; 2],
        ends: [String; 2],
    ) -> Self {
        let always_on_axis: &[u64] = if matches!(unit, ChartUnit::Percent | ChartUnit::Loss) {
            &[0, 100]
        } else {
            &[]
        };
        let all_values = || values.iter().chain(trend).chain(always_on_axis).copied();
        let high = all_values().max().unwrap_or(0);
        let low = if style == ChartStyle::Bars {
            0
        } else {
            all_values().min().unwrap_or(0)
        };

        let steps_needed = |step: u64| high.div_ceil(step) - low / step;
        let step = unit
            .steps()
            .find(|&step| steps_needed(step) <= Self::MAX_STEPS)
            .unwrap_or(high);
        let step_count = steps_needed(step).max(1);
        let axis_start = low / step * step;
        let height = |&value: &u64| (value - axis_start) as f32 / step as f32 / step_count as f32;
        let tick = |index: u64| {
            let value = axis_start.saturating_add(index.saturating_mul(step));
            (index as f32 / step_count as f32, unit.label(value))
        };
        Self {
            title,
            style,
            values: values.iter().map(height).collect(),
            trend: trend.iter().map(height).collect(),
            ticks: (0..=step_count).map(tick).collect(),
            ends,
            highlight: None,
            warnings: Vec::new(),
            on_pick: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn axis(style: ChartStyle, unit: ChartUnit, values: &[u64]) -> Vec<String> {
        let ends = [String::new(), String::new()];
        let chart = Chart::new(String::new(), style, unit, values, ends);
        assert!(
            chart
                .values
                .iter()
                .all(|height| (0.0..=1.0).contains(height))
        );
        chart.ticks.into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn the_axis_is_round_and_shows_the_differences() {
        assert_eq!(
            axis(
                ChartStyle::Dots,
                ChartUnit::Millis,
                &[61_200, 58_900, 66_000]
            ),
            ["0:58", "1:00", "1:02", "1:04", "1:06"]
        );
        assert_eq!(
            axis(ChartStyle::Line, ChartUnit::Hundredths, &[120, 185]),
            ["1.2", "1.4", "1.6", "1.8", "2"]
        );
        assert_eq!(
            axis(ChartStyle::Bars, ChartUnit::Count, &[900, 1300]),
            ["0", "500", "1,000", "1,500"]
        );
        assert_eq!(
            axis(ChartStyle::Bars, ChartUnit::Loss, &[0, 3]),
            ["0", "50", "100"]
        );
    }

    #[test]
    fn any_values_have_an_axis() {
        for values in [&[][..], &[0], &[7, 7], &[0, u64::MAX], &[u64::MAX]] {
            for unit in [ChartUnit::Count, ChartUnit::Millis] {
                assert!(
                    (2..=5).contains(&axis(ChartStyle::Dots, unit, values).len()),
                    "{values:?}"
                );
            }
        }
    }
}
