//! Garbage rows that rise on a timer, as in Survival.

use super::{Rng, RuleSet};

/// The shortest time between two timed garbage rows, in milliseconds.
const LEAST_INTERVAL: u32 = 200;

/// Tracks when the next timed row rises, and where the previous row had its hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedGarbage {
    /// The number of timed rows that have risen so far.
    pub risen: u32,
    pub due_at: Option<u32>,
    interval: u32,
    last_hole: Option<usize>,
}

impl TimedGarbage {
    /// The choices that the menus offer for the time between garbage rows, in milliseconds. With 0, no rows rise.
    pub const INTERVALS: [u32; 9] = [0, 10_000, 8000, 6000, 5000, 4000, 3000, 2000, 1000];
    pub fn new(rules: &RuleSet) -> Self {
        let interval = rules.garbage_interval.max(LEAST_INTERVAL);
        Self {
            risen: 0,
            due_at: (rules.garbage_interval > 0).then_some(interval),
            interval,
            last_hole: None,
        }
    }

    /// Returns the hole column of the timed garbage row that is due now, and schedules the next row.
    pub fn next_row(&mut self, rules: &RuleSet, rng: &mut Rng) -> i32 {
        let width = usize::from(rules.width);
        let hole = match self.last_hole {
            None => rng.roll(width),
            Some(last) => {
                let hole_moves = rng.roll(100) < rules.messiness as usize;
                if hole_moves {
                    rng.roll_except(width, last)
                } else {
                    last
                }
            }
        };
        self.interval =
            (self.interval - self.interval * rules.garbage_speedup / 1000).max(LEAST_INTERVAL);
        self.due_at = self.due_at.map(|time| time + self.interval);
        self.risen += 1;
        self.last_hole = Some(hole);
        hole as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::RngPurpose;

    /// Returns the time and the hole column of each of the first 1,000 timed garbage rows.
    fn rows(garbage_speedup: u32, messiness: u32) -> Vec<(u32, i32)> {
        let rules = RuleSet {
            garbage_interval: 5000,
            garbage_speedup,
            messiness,
            ..RuleSet::default()
        };
        let mut timed = TimedGarbage::new(&rules);
        let mut rng = Rng::new(1, RngPurpose::Holes);
        (0..1000)
            .map(|_| (timed.due_at.unwrap(), timed.next_row(&rules, &mut rng)))
            .collect()
    }

    #[test]
    fn rows_come_faster_and_faster_down_to_a_limit() {
        let gaps: Vec<_> = rows(12, 0)
            .windows(2)
            .map(|pair| pair[1].0 - pair[0].0)
            .collect();
        assert_eq!([gaps[0], gaps[1], gaps[998]], [4940, 4881, 200]);
        assert_eq!(rows(0, 0)[999].0, 5_000_000);
    }

    #[test]
    fn messiness_is_the_chance_that_the_hole_moves() {
        let moves = |messiness| {
            rows(0, messiness)
                .windows(2)
                .filter(|pair| pair[0].1 != pair[1].1)
                .count()
        };
        assert_eq!([moves(0), moves(100)], [0, 999]);
        assert!((250..350).contains(&moves(30)));
    }
}
