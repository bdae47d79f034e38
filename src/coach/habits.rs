//! What the marked moves of one game, or of many, have in common.

use std::collections::BTreeMap;

use super::{Habit, Verdict};

/// The positions that are kept of a habit.
const DRILLS: usize = 10;

#[derive(Default)]
pub struct Habits(BTreeMap<Habit, HabitCost>);

#[derive(Default)]
pub struct HabitCost {
    pub moves: u32,
    pub loss: u32,
    /// The accuracy that its moves fell short by. Unlike their loss, one move cannot make much of it.
    shortfall: f64,
    /// The costliest first.
    pub worst: Vec<Verdict>,
}

impl Habits {
    pub fn add(&mut self, verdicts: &[Verdict]) {
        for verdict in verdicts {
            if let Some(reason) = verdict.reason {
                let cost = self.0.entry(reason.habit()).or_default();
                cost.moves += 1;
                cost.loss += verdict.loss.0;
                cost.shortfall += 100.0 - verdict.loss.accuracy();
                let place = cost.worst.partition_point(|it| it.loss >= verdict.loss);
                if place < DRILLS {
                    cost.worst.truncate(DRILLS - 1);
                    cost.worst.insert(place, verdict.clone());
                }
            }
        }
    }

    /// The three that cost the most accuracy, the costliest first.
    pub fn costliest(&self) -> Vec<(Habit, &HabitCost)> {
        let mut habits = Vec::from_iter(self.0.iter().map(|(&habit, cost)| (habit, cost)));
        habits.sort_by(|a, b| b.1.shortfall.total_cmp(&a.1.shortfall));
        habits.truncate(3);
        habits
    }
}
