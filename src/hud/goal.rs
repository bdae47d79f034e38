//! Works out how close a player is to the game's goal.

use crate::{
    rules::Goal,
    sim::{Clock, Score},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GoalProgress {
    /// The fraction of the goal that has been completed, from 0 to 1.
    pub fraction: f32,
    /// The number of lines that are left to clear, if the goal is a number of lines.
    pub lines_left: Option<u32>,
}

impl GoalProgress {
    /// Returns a player's progress, or `None` if the game has no goal.
    pub fn of(goal: Goal, clock: &Clock, score: &Score) -> Option<Self> {
        let (done, total) = match goal {
            Goal::None => return None,
            Goal::Lines(lines) => (score.lines, lines),
            Goal::Garbage(rows) => (score.garbage_cleared, rows),
            Goal::Time(millis) => (clock.now(), millis),
        };
        Some(Self {
            fraction: (done as f32 / total as f32).min(1.0),
            lines_left: matches!(goal, Goal::Lines(_)).then(|| total.saturating_sub(done)),
        })
    }
}
