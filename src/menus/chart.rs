//! A chart, with an axis of round numbers that spans just its values.

use super::OnPick;
use crate::text;

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub title: String,
    pub style: ChartStyle,
    /// Heights from 0 to 1, as all here are.
    pub values: Vec<f32>,
    /// A second line, such as the best so far.
    pub trend: Vec<f32>,
    /// The heights that have a label, from the lowest.
    pub ticks: Vec<(f32, String)>,
    /// The labels of the first value and the last.
    pub ends: [String; 2],
    pub highlight: Option<usize>,
    /// The values that stand for something bad.
    pub warnings: Vec<usize>,
    pub on_pick: Option<OnPick>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChartStyle {
    /// Bars stand on 0, so that their lengths can be compared.
    Bars,
    Line,
    Dots,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Count,
    Percent,
    /// What a move cost. The axis reaches 100 at least, so that a small loss looks small.
    Loss,
    Hundredths,
    Millis,
}

impl Unit {
    /// The round distances between two ticks, the shortest first.
    fn steps(self) -> impl Iterator<Item = u64> {
        let seconds: &[u64] = if self == Self::Millis {
            &[1, 2, 5, 10, 15, 30]
        } else {
            &[]
        };
        let least = if self == Self::Millis { 60_000 } else { 1 };
        let decimal =
            (0..14).flat_map(move |power| [1, 2, 5].map(|digit| digit * least * 10_u64.pow(power)));
        seconds.iter().map(|seconds| seconds * 1000).chain(decimal)
    }

    fn label(self, value: u64) -> String {
        match self {
            Self::Count | Self::Loss => text::grouped(value),
            Self::Percent => format!("{value}%"),
            Self::Hundredths => (value as f64 / 100.0).to_string(),
            Self::Millis => text::clock(value),
        }
    }
}

impl Chart {
    const MOST_STEPS: u64 = 4;

    pub fn new(
        title: String,
        style: ChartStyle,
        unit: Unit,
        values: &[u64],
        ends: [String; 2],
    ) -> Self {
        Self::with_trend(title, style, unit, [values, &[]], ends)
    }

    pub fn with_trend(
        title: String,
        style: ChartStyle,
        unit: Unit,
        [values, trend]: [&[u64]; 2],
        ends: [String; 2],
    ) -> Self {
        let whole: &[u64] = if matches!(unit, Unit::Percent | Unit::Loss) {
            &[0, 100]
        } else {
            &[]
        };
        let all = || values.iter().chain(trend).chain(whole).copied();
        let (low, high) = (
            all()
                .min()
                .filter(|_| style != ChartStyle::Bars)
                .unwrap_or(0),
            all().max().unwrap_or(0),
        );
        let step = unit
            .steps()
            .find(|&step| high.div_ceil(step) - low / step <= Self::MOST_STEPS)
            .unwrap_or(high);
        let (floor, steps) = (low / step * step, (high.div_ceil(step) - low / step).max(1));
        let height = |&value: &u64| (value - floor) as f32 / step as f32 / steps as f32;
        Self {
            title,
            style,
            values: values.iter().map(height).collect(),
            trend: trend.iter().map(height).collect(),
            ticks: (0..=steps)
                .map(|nth| {
                    (
                        nth as f32 / steps as f32,
                        unit.label(floor.saturating_add(nth.saturating_mul(step))),
                    )
                })
                .collect(),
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

    fn axis(style: ChartStyle, unit: Unit, values: &[u64]) -> Vec<String> {
        let chart = Chart::new(String::new(), style, unit, values, Default::default());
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
            axis(ChartStyle::Dots, Unit::Millis, &[61_200, 58_900, 66_000]),
            ["0:58", "1:00", "1:02", "1:04", "1:06"]
        );
        assert_eq!(
            axis(ChartStyle::Line, Unit::Hundredths, &[120, 185]),
            ["1.2", "1.4", "1.6", "1.8", "2"]
        );
        assert_eq!(
            axis(ChartStyle::Bars, Unit::Count, &[900, 1300]),
            ["0", "500", "1,000", "1,500"]
        );
        assert_eq!(
            axis(ChartStyle::Bars, Unit::Loss, &[0, 3]),
            ["0", "50", "100"]
        );
    }

    #[test]
    fn any_values_have_an_axis() {
        for values in [&[][..], &[0], &[7, 7], &[0, u64::MAX], &[u64::MAX]] {
            for unit in [Unit::Count, Unit::Millis] {
                assert!(
                    (2..=5).contains(&axis(ChartStyle::Dots, unit, values).len()),
                    "{values:?}"
                );
            }
        }
    }
}
