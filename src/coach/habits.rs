//! Groups the poor moves of one or more games by bad habit, and adds up the cost of each habit.

use std::collections::BTreeMap;

use super::{Habit, MoveVerdict};

/// How many of a habit's costliest moves are stored, to be offered as drills.
const MAX_WORST_MOVES: usize = 10;
/// How many habits [`Habits::costliest`] returns.
const HABITS_REPORTED: usize = 3;

#[derive(Default)]
pub struct Habits(BTreeMap<Habit, HabitCost>);

/// The total cost of all the moves in which the player showed one bad habit.
#[derive(Default)]
pub struct HabitCost {
    pub moves: u32,
    pub loss: u32,
    /// The total accuracy points that the player lost on moves with this habit. Habits are ranked by this total. Unlike
    /// `loss`, it grows by at most 100 for each move, so a single very bad move cannot decide the ranking.
    accuracy_lost: f64,
    /// The verdicts on the habit's costliest moves, with the costliest first.
    pub worst: Vec<MoveVerdict>,
}

impl Habits {
    pub fn add(&mut self, verdicts: &[MoveVerdict]) {
        for verdict in verdicts {
            if let Some(reason) = verdict.reason {
                let cost = self.0.entry(reason.habit()).or_default();
                cost.moves += 1;
                cost.loss += verdict.loss.0;
                cost.accuracy_lost += 100.0 - verdict.loss.accuracy();
                let place = cost
                    .worst
                    .partition_point(|other| other.loss >= verdict.loss);
                if place < MAX_WORST_MOVES {
                    cost.worst.truncate(MAX_WORST_MOVES - 1);
                    cost.worst.insert(place, verdict.clone());
                }
            }
        }
    }

    /// Returns the three habits that cost the most accuracy, with the costliest first.
    pub fn costliest(&self) -> Vec<(Habit, &HabitCost)> {
        let mut habits: Vec<_> = self.0.iter().map(|(&habit, cost)| (habit, cost)).collect();
        habits.sort_by(|(_, left), (_, right)| right.accuracy_lost.total_cmp(&left.accuracy_lost));
        habits.truncate(HABITS_REPORTED);
        habits
    }
}
