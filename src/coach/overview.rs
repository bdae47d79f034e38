//! What many reviews of one player have in common.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{Habits, Review};
use crate::rules::Outcome;

/// The pieces that an opener is given to show what it sends: three bags.
const OPENING: usize = 21;

#[derive(Default)]
pub struct Overview {
    pub games: u32,
    /// The games that had an opponent, and those of them that were won.
    pub rounds: u32,
    pub wins: u32,
    pub pieces: u32,
    pub attack: u32,
    pub cancelled: u32,
    /// The garbage rows that rose in rounds.
    pub taken: u32,
    pub habits: Habits,
    accuracy: f64,
    openers: BTreeMap<Option<&'static str>, OpenerUse>,
}

#[derive(Clone, Copy, Default)]
pub struct OpenerUse {
    pub games: u32,
    pub rounds: u32,
    pub wins: u32,
    attack: u32,
}

impl OpenerUse {
    /// The lines sent in the first three bags, on average.
    pub fn opening_attack(self) -> f64 {
        f64::from(self.attack) / f64::from(self.games.max(1))
    }
}

impl Overview {
    /// Takes in a review that is done.
    pub fn add(&mut self, review: &Review) {
        let (moments, is_round) = (review.moments(), u32::from(review.is_versus()));
        let is_won = is_round * u32::from(review.outcome() == Outcome::Won);
        let opener = self
            .openers
            .entry(review.opener().map(|it| &*it.id))
            .or_default();
        opener.attack += moments
            .iter()
            .take(OPENING)
            .map(|it| it.attack)
            .sum::<u32>();
        (opener.games, opener.rounds, opener.wins) = (
            opener.games + 1,
            opener.rounds + is_round,
            opener.wins + is_won,
        );
        (self.games, self.rounds, self.wins) =
            (self.games + 1, self.rounds + is_round, self.wins + is_won);
        for (moment, verdict) in moments.iter().zip(review.verdicts()) {
            self.pieces += 1;
            self.attack = self.attack.saturating_add(moment.attack);
            self.cancelled += moment.cancelled;
            self.taken += is_round * moment.holes.len() as u32;
            self.accuracy += verdict.loss.accuracy();
        }
        self.habits.add(review.verdicts());
    }

    pub fn accuracy(&self) -> f64 {
        self.accuracy / f64::from(self.pieces.max(1))
    }

    pub fn attack_a_piece(&self) -> f64 {
        f64::from(self.attack) / f64::from(self.pieces.max(1))
    }

    /// By their ids, the most used first. Starts that are not in the book have none.
    pub fn openers(&self) -> Vec<(Option<&'static str>, OpenerUse)> {
        let mut openers = Vec::from_iter(self.openers.clone());
        openers.sort_by_key(|(id, used)| (id.is_none(), Reverse(used.games)));
        openers
    }
}
