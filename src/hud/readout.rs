//! Chooses and formats the stats that are shown beside a field during play.

use super::rates;
use crate::{
    game::Countdown,
    records::Records,
    replay::Summary,
    rules::{GameConfig, Goal, Measure},
    settings::{Detail, Settings},
    sim::{Clock, PlayerStateRefItem},
    text::{self, Language},
};

/// With the Stats setting on Auto, more stats are shown once the player has played this many games.
const GAMES_BEFORE_MORE_STATS: usize = 10;

/// Returns how many stats to show during play. If the player's setting is Auto, the result depends on how many games
/// they have played.
pub fn detail_for(settings: &Settings, records: &Records) -> Detail {
    match settings.play.figures {
        Detail::Auto if records.has_played_at_least(GAMES_BEFORE_MORE_STATS) => Detail::More,
        Detail::Auto => Detail::Few,
        chosen => chosen,
    }
}

/// Returns the stats about pace and technique to show during play, such as pieces per second. `detail` decides which of
/// the game's [`rates`] are included.
pub fn live_rates(summary: &Summary, detail: Detail) -> Vec<(&'static str, String)> {
    let [pace, keys, attack, faults] = rates(summary);
    match detail {
        Detail::Auto | Detail::Few => vec![],
        Detail::More => vec![pace, attack],
        Detail::All => vec![pace, attack, faults, keys],
    }
}

/// Marks a game whose stats are not worth showing, such as an exercise with a single piece.
#[derive(bevy::prelude::Component, Default)]
pub struct HideStats;

/// A stat that is shown beside the field during play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LiveStat {
    Score,
    Level,
    Lines,
    Garbage,
    Time,
    Attack,
    Combo,
    LongestCombo,
}

impl LiveStat {
    /// Lists all the stats that suit a game. The first two are the most important.
    pub fn all_for(config: &GameConfig) -> &'static [Self] {
        use LiveStat::{Attack, Combo, Garbage, Level, Lines, LongestCombo, Score, Time};
        let mode = config.mode.spec();
        match (mode.measure, config.goal) {
            _ if mode.seats > 1 => &[Attack, Lines, Time],
            (Measure::Fastest, Goal::Garbage(_)) => &[Garbage, Time],
            (Measure::Fastest, _) => &[Lines, Time],
            (Measure::Longest, _) => &[Time, Garbage, Lines],
            (Measure::Combo, _) => &[Combo, Time, LongestCombo],
            (Measure::Lines, _) => &[Lines, Level, Time],
            (Measure::Score, Goal::Time(_)) if mode.keeps_its_level => &[Score, Time, Lines],
            (Measure::Score, Goal::Time(_)) => &[Score, Time, Lines, Level],
            (Measure::Score, Goal::Garbage(_)) => &[Score, Garbage, Level, Time],
            (Measure::Score, _) => &[Score, Lines, Level, Time],
        }
    }

    /// Lists the stats to show at a level of detail: only the two most important stats, or all of them.
    pub fn shown_in(config: &GameConfig, detail: Detail) -> &'static [Self] {
        let all = Self::all_for(config);
        if detail < Detail::More {
            &all[..2]
        } else {
            all
        }
    }

    /// Returns the translation key of the stat's name.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Score => "figure-score",
            Self::Level => "figure-level",
            Self::Lines => "figure-lines",
            Self::Garbage => "figure-garbage",
            Self::Time => "figure-time",
            Self::Attack => "report-attack",
            Self::Combo => "figure-combo",
            Self::LongestCombo => "count-combo",
        }
    }

    /// Formats the stat's current value for one player.
    pub fn value(self, config: &GameConfig, clock: &Clock, player: &PlayerStateRefItem) -> String {
        let summary = Summary::of(clock, player);
        let garbage_cleared = player.score.garbage_cleared;
        match (self, config.goal) {
            (Self::Score, _) => text::format_number(summary.score),
            (Self::Level, _) => summary.level.to_string(),
            (Self::Lines, Goal::Lines(goal)) => format!("{} / {goal}", summary.lines),
            (Self::Lines, _) => text::format_number(summary.lines),
            (Self::Garbage, Goal::Garbage(goal)) => format!("{garbage_cleared} / {goal}"),
            (Self::Garbage, _) => garbage_cleared.to_string(),
            (Self::Time, _) => time_in(config, summary.time),
            (Self::Attack, _) => text::format_number(summary.attack),
            (Self::Combo, _) => player.score.combo().to_string(),
            (Self::LongestCombo, _) => player.stats.longest_combo.to_string(),
        }
    }
}

/// Formats the game's clock. It counts down in a game with a time limit, and shows milliseconds in a race.
fn time_in(config: &GameConfig, millis: u32) -> String {
    match config.goal {
        // The time left is rounded up to whole seconds, so that 0:00 appears only when the time is really over.
        Goal::Time(limit) => text::format_clock(limit.saturating_sub(millis) + 999),
        _ if config.is_race() => text::format_stopwatch(millis),
        _ => text::format_clock(millis),
    }
}

impl Countdown {
    /// Returns the text to show over the field during the countdown: a number, or "Go".
    pub fn word(&self, language: Language) -> String {
        self.count()
            .map_or_else(|| language.text("hud-go"), |count| count.to_string())
    }
}
#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Mode;

    #[test]
    fn the_clock_suits_the_goal() {
        let clock_at = |mode: Mode, time| time_in(&mode.default_config(), time);
        assert_eq!(clock_at(Mode::Marathon, 61_234), "1:01");
        assert_eq!(clock_at(Mode::Sprint, 61_234), "1:01.234");
        assert_eq!(
            [0, 119_999, 120_000].map(|time| clock_at(Mode::Ultra, time)),
            ["2:00", "0:01", "0:00"]
        );
    }
}
