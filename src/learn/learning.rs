//! Defines `learning.json`, which stores the player's progress in lessons, openers, puzzles and
//! perfect clears.

use std::collections::BTreeMap;

use chrono::{DateTime, NaiveDate, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use super::{
    challenge::Guide,
    content::{Lesson, Opener},
};
use crate::{
    replay::{FormatError, parse_json},
    storage::{Document, Editable},
};

const VERSION: u64 = 1;
/// The most stars that a lesson can earn.
pub const MAX_STARS: u8 = 3;

/// The contents of `learning.json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Learning {
    version: u64,
    /// The best number of stars earned in each lesson, by its id. A lesson that has been started
    /// but not finished has 0.
    lessons: BTreeMap<String, u8>,
    openers: BTreeMap<String, Recall>,
    /// Maps the id of each puzzle that the player has tried to whether their first try solved it.
    pub puzzles: BTreeMap<String, bool>,
    /// The player's puzzle rating after each of their most recent rated puzzles, with the oldest
    /// first.
    pub ratings: Vec<u32>,
    /// The last day on which the player tried the daily puzzle, and their streak of solved days as of that day.
    daily: Option<(NaiveDate, u32)>,
    /// The player's longest streaks, by name. There is one for puzzles, and one for each starting
    /// board of the perfect-clear trainer.
    streaks: BTreeMap<String, u32>,
}

/// How well the player knows an opener, and when it is next due for practice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recall {
    /// How well the player knows the opener. A correct build raises the level by one, and a mistake lowers it. At the
    /// higher levels, which show no outline, a build raises the level only if the opener was due for practice.
    pub level: u8,
    pub due: DateTime<Utc>,
}

impl Recall {
    /// The outline that helps the player build an opener, at skill levels 0, 1 and 2. Higher levels show no outline. At
    /// these three levels the opener is due for practice again at once, so the player can pass them all in one sitting.
    const GUIDES: [Guide; 3] = [Guide::Next, Guide::Colors, Guide::Silhouette];
    /// The days until an opener is due for practice again. Each time the player builds it with no outline to follow,
    /// the next entry is used.
    const DAYS: [i64; 5] = [1, 3, 7, 21, 60];

    pub fn guide(self) -> Guide {
        Self::GUIDES
            .get(usize::from(self.level))
            .copied()
            .unwrap_or(Guide::None)
    }

    /// Returns the player's stars for the opener. They earn one for building it without a mistake, two for building it
    /// with no outline to follow, and three for remembering it after a week.
    pub const fn stars(self) -> u8 {
        match self.level {
            0 => 0,
            1..4 => 1,
            4..7 => 2,
            _ => 3,
        }
    }

    /// Returns the player's new level and due date for this opener, after one more attempt to build it.
    fn after(self, is_solved: bool, now: DateTime<Utc>) -> Self {
        let first_unguided_level = Self::GUIDES.len() as u8;
        if !is_solved {
            return Self {
                level: self.level.min(first_unguided_level).saturating_sub(1),
                due: now,
            };
        }
        if self.level < first_unguided_level {
            return Self {
                level: self.level + 1,
                due: now,
            };
        }
        // If the opener was not yet due for practice, the player's level stays the same. Such an early success does not
        // show that they can remember the opener for long.
        if now < self.due {
            return self;
        }
        let unguided_builds = usize::from(self.level - first_unguided_level);
        let days = Self::DAYS[unguided_builds.min(Self::DAYS.len() - 1)];
        Self {
            level: self.level.saturating_add(1),
            due: now + TimeDelta::days(days),
        }
    }
}

impl Default for Learning {
    fn default() -> Self {
        Self {
            version: VERSION,
            lessons: BTreeMap::new(),
            openers: BTreeMap::new(),
            puzzles: BTreeMap::new(),
            ratings: Vec::new(),
            daily: None,
            streaks: BTreeMap::new(),
        }
    }
}

impl Learning {
    const FIRST_RATING: u32 = 800;
    const MIN_RATING: f64 = 100.0;
    const RATINGS_STORED: usize = 100;
    /// The rating moves in larger steps until the player has tried this many puzzles.
    const PROVISIONAL_PUZZLES: usize = 20;
    /// Elo's K-factor, which is the most that one puzzle can change the rating, for a new player.
    const PROVISIONAL_K_FACTOR: f64 = 80.0;
    const K_FACTOR: f64 = 32.0;

    pub fn has_begun_a_lesson(&self) -> bool {
        !self.lessons.is_empty()
    }

    pub fn stars(&self, lesson: &Lesson) -> u8 {
        self.lessons
            .get(&lesson.id)
            .map_or(0, |&stars| stars.min(MAX_STARS))
    }

    pub fn next_lesson(&self) -> Option<&'static Lesson> {
        Lesson::all().iter().find(|lesson| self.stars(lesson) == 0)
    }

    pub fn record_lesson(&mut self, id: &str, stars: u8) {
        let best = self.lessons.entry(id.into()).or_default();
        *best = stars.max(*best);
    }

    /// Returns how well the player knows an opener, or `None` if they have never tried it.
    pub fn recall(&self, opener: &Opener) -> Option<Recall> {
        self.openers.get(&opener.id).copied()
    }

    /// Returns the openers that are due for practice, starting with the opener that has been due
    /// for the longest time.
    pub fn due_openers(&self, now: DateTime<Utc>) -> Vec<&'static Opener> {
        let due = |opener: &Opener| {
            self.recall(opener)
                .map(|recall| recall.due)
                .filter(|&due| due <= now)
        };
        let mut openers: Vec<_> = Opener::all()
            .iter()
            .filter(|opener| due(opener).is_some())
            .collect();
        openers.sort_by_key(|opener| due(opener));
        openers
    }

    pub fn record_opener(&mut self, id: &str, is_solved: bool, now: DateTime<Utc>) {
        let recall = self.openers.entry(id.into()).or_default();
        *recall = recall.after(is_solved, now);
    }

    pub fn rating(&self) -> u32 {
        self.ratings.last().copied().unwrap_or(Self::FIRST_RATING)
    }

    /// Records the first try at a puzzle, and updates the player's rating by Elo's formula. Later
    /// tries at the same puzzle are ignored.
    pub fn record_puzzle(&mut self, id: &str, difficulty: u32, is_solved: bool) {
        if self.puzzles.contains_key(id) {
            return;
        }
        let rating = f64::from(self.rating());
        let k_factor = if self.puzzles.len() < Self::PROVISIONAL_PUZZLES {
            Self::PROVISIONAL_K_FACTOR
        } else {
            Self::K_FACTOR
        };
        let expected = 1.0 / (1.0 + 10_f64.powf((f64::from(difficulty) - rating) / 400.0));
        let new_rating = rating + k_factor * (f64::from(is_solved) - expected);
        self.ratings
            .push(new_rating.round().max(Self::MIN_RATING) as u32);
        let excess = self.ratings.len().saturating_sub(Self::RATINGS_STORED);
        self.ratings.drain(..excess);
        self.puzzles.insert(id.into(), is_solved);
    }

    pub fn has_tried_daily(&self, today: NaiveDate) -> bool {
        self.daily.is_some_and(|(day, _)| day >= today)
    }

    /// Returns the player's daily puzzle streak: the number of days in a row on which they solved it. Returns 0 if the
    /// streak ended before yesterday.
    pub fn daily_run(&self, today: NaiveDate) -> u32 {
        self.daily
            .filter(|&(day, _)| (today - day).num_days() <= 1)
            .map_or(0, |(_, run)| run)
    }

    pub fn record_daily(&mut self, today: NaiveDate, is_solved: bool) {
        if !self.has_tried_daily(today) {
            let run = if is_solved {
                self.daily_run(today).saturating_add(1)
            } else {
                0
            };
            self.daily = Some((today, run));
        }
    }

    pub fn best_streak(&self, name: &str) -> u32 {
        self.streaks.get(name).copied().unwrap_or(0)
    }

    pub fn record_streak(&mut self, name: &str, length: u32) {
        let best = self.streaks.entry(name.into()).or_default();
        *best = length.max(*best);
    }
}

impl Editable for Learning {
    const FILE: Document = Document {
        name: "learning.json",
        fallback: "learning.new.json",
    };

    fn read(bytes: &[u8]) -> Result<Self, FormatError> {
        parse_json(bytes, VERSION).map(|(learning, _)| learning)
    }

    fn text(&self) -> String {
        serde_json::to_string(self).expect("progress is plain data") + "\n"
    }

    /// Merges another copy of this file, such as a backup, into this copy.
    ///
    /// The best stars and streaks are kept. Each opener's progress comes from the copy in which it is due later. The
    /// puzzle ratings come from the copy with more puzzles tried.
    fn merge_from(&mut self, other: &Self) {
        for (id, &stars) in &other.lessons {
            self.record_lesson(id, stars);
        }
        for (name, &length) in &other.streaks {
            self.record_streak(name, length);
        }
        for (id, &theirs) in &other.openers {
            let own = self.openers.entry(id.clone()).or_insert(theirs);
            *own = std::cmp::max_by_key(*own, theirs, |recall| recall.due);
        }
        if other.puzzles.len() > self.puzzles.len() {
            self.ratings.clone_from(&other.ratings);
        }
        for (id, &is_solved) in &other.puzzles {
            self.puzzles.entry(id.clone()).or_insert(is_solved);
        }
        self.daily = self.daily.max(other.daily);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_opener_loses_its_outlines_and_then_comes_back_at_growing_intervals() {
        let mut recall = Recall::default();
        let mut seen = Vec::new();
        for _ in 0..9 {
            let next = recall.after(true, recall.due);
            seen.push((recall.guide(), (next.due - recall.due).num_days()));
            recall = next;
        }
        assert_eq!(
            seen[..4],
            [
                (Guide::Next, 0),
                (Guide::Colors, 0),
                (Guide::Silhouette, 0),
                (Guide::None, 1)
            ]
        );
        assert_eq!(
            seen[4..].iter().map(|(_, days)| *days).collect::<Vec<_>>(),
            [3, 7, 21, 60, 60]
        );
        assert_eq!(recall.after(true, recall.due - TimeDelta::days(1)), recall);
        assert_eq!(recall.after(false, recall.due).guide(), Guide::Silhouette);
    }

    #[test]
    fn a_puzzle_moves_the_rating_once_and_more_for_a_surprise() {
        let mut learning = Learning::default();
        for (id, difficulty, is_solved) in [
            ("a", 800, true),
            ("a", 800, true),
            ("b", 1240, true),
            ("c", 1713, false),
        ] {
            learning.record_puzzle(id, difficulty, is_solved);
        }
        assert_eq!(learning.ratings, [840, 913, 912]);
    }

    #[test]
    fn the_daily_run_needs_every_day() {
        let mut learning = Learning::default();
        let day = |day| NaiveDate::from_ymd_opt(2026, 1, day).unwrap();
        for (today, is_solved, run) in [
            (1, true, 1),
            (1, true, 1),
            (2, true, 2),
            (4, true, 1),
            (5, false, 0),
            (5, true, 0),
        ] {
            learning.record_daily(day(today), is_solved);
            assert_eq!(learning.daily_run(day(today)), run, "day {today}");
        }
    }
}
