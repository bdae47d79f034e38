//! Works out the split times of a race: the time at each quarter of the goal, compared with the player's best run.

use crate::{
    records::{HighScoreTable, Records, split_times},
    rules::GameConfig,
    sim::PlayerRef,
    text,
};

/// One quarter of a race, as it is shown beside the field.
pub struct Split {
    /// The total number of rows that the player must have cleared to complete this quarter of the race.
    #[cfg_attr(
        target_arch = "wasm32",
        expect(dead_code, reason = "only the terminal shows this")
    )]
    pub rows: u32,
    /// The text to show. Once the player reaches this split, it is their time, or its difference from their personal
    /// best. Before that, it is the split time of the personal best.
    pub text: String,
    pub tone: SplitTone,
}

/// How a split time compares with the player's best time at the same point of the race. This decides the split's
/// colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SplitTone {
    NotReached,
    /// The player has reached this split, but has no personal best to compare it with.
    Plain,
    Ahead,
    Behind,
}

impl Split {
    pub fn all(config: &GameConfig, player: &PlayerRef, records: &Records) -> [Self; 4] {
        let high_scores = records.high_scores(HighScoreTable::of(config));
        let best_times = high_scores.first().map_or(&[][..], |best| &best.splits[..]);
        let quarters = split_times(config, player.locks());
        std::array::from_fn(|index| {
            let (rows, time) = quarters[index];
            let (text, tone) = match (time, best_times.get(index)) {
                (Some(time), Some(&best)) if time < best => {
                    (text::format_time_difference(time, best), SplitTone::Ahead)
                }
                (Some(time), Some(&best)) => {
                    (text::format_time_difference(time, best), SplitTone::Behind)
                }
                (Some(time), None) => (text::format_stopwatch(time), SplitTone::Plain),
                (None, Some(&best)) => (text::format_stopwatch(best), SplitTone::NotReached),
                (None, None) => ("–".into(), SplitTone::NotReached),
            };
            Self { rows, text, tone }
        })
    }
}
