//! Works out the player's progress from the history: medals, averages, weekly results and wins
//! against the bot.

use chrono::{DateTime, TimeDelta, Utc};

use super::{GameRecord, HighScoreTable, Records};
use crate::{
    replay::Lineup,
    rules::{Goal, Measure, Medal},
};

impl HighScoreTable {
    /// Returns the score or time that each medal requires, from bronze to gold, or `None` if the mode has no medals. In
    /// a race such as Sprint, the target times scale with the number of rows to clear.
    pub fn medal_targets(self) -> Option<[(Medal, u64); 3]> {
        let spec = self.mode.spec();
        let (rows, default_rows) = match (spec.measure, self.goal, spec.default_goal) {
            (
                Measure::Fastest,
                Goal::Lines(rows) | Goal::Garbage(rows),
                Goal::Lines(default_rows) | Goal::Garbage(default_rows),
            ) => (rows, default_rows),
            _ => (1, 1),
        };
        let default_targets = spec.medals?;
        Some(Medal::ALL.map(|medal| {
            let target =
                default_targets[medal as usize] * u64::from(rows) / u64::from(default_rows);
            (medal, target)
        }))
    }

    /// Returns whether the result `value` is at least as good as `target`. In a mode that is ranked by fastest time,
    /// such as Sprint, lower is better.
    fn reaches(self, value: u64, target: u64) -> bool {
        self.measure().sort_key(value) >= self.measure().sort_key(target)
    }

    /// Returns the best medal that a result earns, where `value` is the score, time or other number
    /// that the mode ranks games by.
    pub fn medal(self, value: u64) -> Option<Medal> {
        let mut medals = self.medal_targets()?.into_iter();
        medals
            .rfind(|&(_, target)| self.reaches(value, target))
            .map(|(medal, _)| medal)
    }

    /// Returns the next medal for the player to earn, and the score or time that it requires. `best` is the player's
    /// best result so far. If there is none, the next medal is bronze.
    pub fn next_medal(self, best: Option<u64>) -> Option<(Medal, u64)> {
        let mut medals = self.medal_targets()?.into_iter();
        medals.find(|&(_, target)| best.is_none_or(|best| !self.reaches(best, target)))
    }

    fn best_of(self, values: impl Iterator<Item = u64>) -> Option<u64> {
        values.max_by_key(|&value| self.measure().sort_key(value))
    }
}

/// A summary of seven days of ranked games, all from one high-score table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WeekSummary {
    pub games: usize,
    pub best: Option<u64>,
    pub mean: Option<u64>,
}

fn mean(values: &[u64]) -> Option<u64> {
    let sum: u128 = values.iter().map(|&value| u128::from(value)).sum();
    sum.checked_div(values.len() as u128)
        .map(|mean| mean as u64)
}

impl Records {
    /// Returns whether the player has played at least `count` games, not counting the bot's games.
    pub fn has_played_at_least(&self, count: usize) -> bool {
        let players_games = self.games().iter().filter(|game| !game.is_played_by_bot());
        players_games.take(count).count() == count
    }

    /// Returns the player's best result in a high-score table, such as a score or a time.
    pub fn best_value(&self, table: HighScoreTable) -> Option<u64> {
        table.best_of(self.ranked_games(table).map(GameRecord::value))
    }

    /// Returns the best medal that the player has earned in a high-score table.
    pub fn medal(&self, table: HighScoreTable) -> Option<Medal> {
        table.medal(self.best_value(table)?)
    }

    /// Returns the average result of the latest `count` games, or `None` if there are fewer games.
    /// As in speedcubing, the best 5% and the worst 5% of the games, rounded up, are left out.
    pub fn average_of(&self, table: HighScoreTable, count: usize) -> Option<u64> {
        let mut values: Vec<_> = self.ranked_games(table).map(GameRecord::value).collect();
        let first_of_latest = values.len().checked_sub(count)?;
        let latest = &mut values[first_of_latest..];
        latest.sort_unstable();
        let outliers = count.div_ceil(20);
        mean(&latest[outliers..count - outliers])
    }

    /// Returns summaries of the seven days up to `now`, and of the seven days before that.
    pub fn last_two_weeks(&self, table: HighScoreTable, now: DateTime<Utc>) -> [WeekSummary; 2] {
        [0, 1].map(|weeks_ago| {
            let is_in_week = |game: &&GameRecord| {
                let age = (now - game.date.to_utc()).max(TimeDelta::zero());
                age.num_weeks() == weeks_ago
            };
            let values: Vec<_> = self
                .ranked_games(table)
                .filter(is_in_week)
                .map(GameRecord::value)
                .collect();
            WeekSummary {
                games: values.len(),
                best: table.best_of(values.iter().copied()),
                mean: mean(&values),
            }
        })
    }

    /// Returns every round against the built-in bot that had a winner, oldest first. Each item is
    /// the game, the bot's level, and whether the player won.
    pub fn ladder_rounds(&self) -> impl Iterator<Item = (&GameRecord, u32, bool)> {
        self.games().iter().filter_map(|game| {
            let round = game.round?;
            let Lineup::Ladder(level) = round.lineup else {
                return None;
            };
            let has_player_won = round.winner(&game.result)? == 0;
            Some((game, level, has_player_won))
        })
    }

    /// Returns the numbers of rounds that the player has won and lost against one level of the bot.
    pub fn score_against(&self, level: u32) -> [usize; 2] {
        let mut wins = 0;
        let mut losses = 0;
        for (_, bot_level, has_player_won) in self.ladder_rounds() {
            if bot_level != level {
                continue;
            }
            if has_player_won {
                wins += 1;
            } else {
                losses += 1;
            }
        }
        [wins, losses]
    }
}
