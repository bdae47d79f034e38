//! Holds what the coach remembers about a player: their drills, and the finesse placements that
//! they find hard.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::{Decision, Drill, Weaknesses};
use crate::replay::{FormatError, parse_json};

const VERSION: u64 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Training {
    version: u64,
    /// The drills, with the oldest first. Learnt and removed drills stay in the list, so that
    /// reviewing their game again does not bring them back.
    drills: Vec<Drill>,
    #[serde(default)]
    pub finesse: Weaknesses,
}

impl Default for Training {
    fn default() -> Self {
        Self {
            version: VERSION,
            drills: Vec::new(),
            finesse: Weaknesses::default(),
        }
    }
}

impl Training {
    pub const MAX_DRILLS: usize = 200;

    pub fn parse(bytes: &[u8]) -> Result<Self, FormatError> {
        parse_json(bytes, VERSION).map(|(training, _)| training)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("drills are plain data") + "\n"
    }

    pub fn drills(&self) -> &[Drill] {
        &self.drills
    }

    /// Adds a drill, unless the list already has its position. If the list is full, the oldest
    /// learnt or removed drill is dropped, or else the oldest drill.
    pub fn add(&mut self, drill: Drill) {
        // A drill starts with its piece unrotated at the spawn position. If the piece does not fit there, the drill is
        // unplayable and is not added. This can happen when the player survived in the real game only by rotating the
        // piece as it spawned.
        let position = &drill.decision.position;
        if self.drill(&drill.decision).is_some() || !position.field.fits(position.current) {
            return;
        }
        if self.drills.len() >= Self::MAX_DRILLS {
            let closed = self.drills.iter().position(|drill| !drill.is_open());
            self.drills.remove(closed.unwrap_or(0));
        }
        self.drills.push(drill);
    }

    /// Marks a drill as removed, so that it never comes back.
    pub fn remove(&mut self, decision: &Decision) {
        if let Some(drill) = self.drill_mut(decision) {
            drill.is_removed = true;
        }
    }

    /// Merges the drills and finesse weaknesses of another copy of this data, such as a backup. A drill that is in both
    /// copies keeps the schedule with the later due date. It is marked as removed if either copy has removed it.
    pub fn merge(&mut self, other: &Self) {
        for theirs in &other.drills {
            let Some(own) = self.drill_mut(&theirs.decision) else {
                self.add(theirs.clone());
                continue;
            };
            own.is_removed |= theirs.is_removed;
            if own.due < theirs.due {
                own.due = theirs.due;
                own.solved = theirs.solved;
            }
        }
        self.finesse.absorb(&other.finesse);
    }

    pub fn drill(&self, decision: &Decision) -> Option<&Drill> {
        self.drills.iter().find(|drill| drill.decision == *decision)
    }

    fn drill_mut(&mut self, decision: &Decision) -> Option<&mut Drill> {
        let mut drills = self.drills.iter_mut();
        drills.find(|drill| drill.decision == *decision)
    }

    pub fn has_removed(&self, decision: &Decision) -> bool {
        self.drill(decision).is_some_and(|drill| drill.is_removed)
    }

    pub fn learnt_count(&self) -> usize {
        self.drills.iter().filter(|drill| drill.is_learnt()).count()
    }

    /// Returns the drills that are neither learnt nor removed, in the order in which they are due.
    pub fn open_drills(&self) -> Vec<&Drill> {
        let mut open: Vec<_> = self.drills.iter().filter(|drill| drill.is_open()).collect();
        open.sort_by_key(|drill| drill.due);
        open
    }

    pub fn due_drills(&self, now: DateTime<Utc>) -> Vec<&Drill> {
        let mut due = self.open_drills();
        due.retain(|drill| drill.due <= now);
        due
    }

    pub fn record_attempt(&mut self, decision: &Decision, is_solved: bool, now: DateTime<Utc>) {
        if let Some(drill) = self.drill_mut(decision) {
            drill.record_attempt(is_solved, now);
        }
    }
}

#[cfg(test)]
mod tests {
    use chrono::TimeDelta;

    use super::*;
    use crate::{
        bot::{Aim, BotPosition},
        rules::{Piece, RuleSet},
    };

    const START: DateTime<Utc> = DateTime::UNIX_EPOCH;

    fn drill(incoming: u32) -> Drill {
        let rules = RuleSet::default();
        let position = BotPosition {
            incoming,
            ..BotPosition::new(rules, rules.empty_field(), Piece::T)
        };
        let aim = Aim::Sprint;
        Drill::new(&Decision { position, aim }, START)
    }

    #[test]
    fn a_drill_comes_back_at_growing_intervals_until_it_is_learnt() {
        let mut training = Training::default();
        let mut now = START;
        training.add(drill(0));
        let mut waits = Vec::new();
        while let Some(due) = training.open_drills().first().map(|drill| drill.due) {
            assert!(training.due_drills(due - TimeDelta::seconds(1)).is_empty());
            waits.push((due - now).num_days());
            now = due;
            training.record_attempt(&drill(0).decision, true, now);
        }
        assert_eq!(waits, [0, 1, 3, 7]);
        training.add(drill(0));
        assert!(training.open_drills().is_empty());
    }

    #[test]
    fn a_miss_starts_the_count_again() {
        let mut training = Training::default();
        training.add(drill(0));
        for is_solved in [true, true, false] {
            training.record_attempt(&drill(0).decision, is_solved, START);
        }
        let Drill { solved, due, .. } = training.drills[0];
        assert_eq!((solved, due - START), (0, TimeDelta::minutes(10)));
    }

    #[test]
    fn past_the_limit_a_learnt_drill_makes_room_first() {
        let mut training = Training::default();
        for index in 0..Training::MAX_DRILLS as u32 {
            training.add(drill(index));
        }
        training.drills[5].solved = Drill::SOLUTIONS_TO_LEARN;
        training.add(drill(1000));
        let kept = [0, 5, 1000].map(|index| training.drill(&drill(index).decision).is_some());
        assert_eq!(kept, [true, false, true]);
    }
}
