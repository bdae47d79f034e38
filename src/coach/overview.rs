//! Adds up the coach's reviews of many games by one player, for the page that gives an overview of those games.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{Habits, Review};
use crate::rules::Outcome;

/// An opener's attack is measured over this many pieces, which is three bags.
const OPENING_PIECES: usize = 21;

/// The totals of one player's reviewed games.
#[derive(Default)]
pub struct Overview {
    pub games: u32,
    /// The number of games that had an opponent.
    pub rounds: u32,
    /// The number of versus rounds that the player won.
    pub wins: u32,
    pub pieces: u32,
    pub attack: u32,
    pub cancelled: u32,
    /// The number of garbage rows that rose in games with an opponent.
    pub taken: u32,
    pub habits: Habits,
    /// The sum of the accuracies of all moves.
    accuracy_sum: f64,
    openers: BTreeMap<Option<&'static str>, OpenerUse>,
}

/// The totals of the games that began with one opener.
#[derive(Clone, Copy, Default)]
pub struct OpenerUse {
    pub games: u32,
    pub rounds: u32,
    pub wins: u32,
    attack: u32,
}

impl OpenerUse {
    /// Returns the average lines of attack in the first three bags.
    pub fn opening_attack(self) -> f64 {
        f64::from(self.attack) / f64::from(self.games.max(1))
    }
}

impl Overview {
    /// Adds a finished review to the totals.
    pub fn add(&mut self, review: &Review) {
        let moments = review.moments();
        let opener_id = review.opener().map(|opener| opener.id.as_str());
        let opener = self.openers.entry(opener_id).or_default();
        let opening = moments.iter().take(OPENING_PIECES);
        opener.attack += opening.map(|moment| moment.attack).sum::<u32>();
        opener.games += 1;
        self.games += 1;
        if review.is_versus() {
            opener.rounds += 1;
            self.rounds += 1;
            if review.outcome() == Outcome::Won {
                opener.wins += 1;
                self.wins += 1;
            }
        }
        for (moment, verdict) in moments.iter().zip(review.verdicts()) {
            self.pieces += 1;
            self.attack = self.attack.saturating_add(moment.attack);
            self.cancelled += moment.cancelled;
            if review.is_versus() {
                self.taken += moment.holes.len() as u32;
            }
            self.accuracy_sum += verdict.loss.accuracy();
        }
        self.habits.add(review.verdicts());
    }

    pub fn accuracy(&self) -> f64 {
        self.accuracy_sum / f64::from(self.pieces.max(1))
    }

    pub fn attack_per_piece(&self) -> f64 {
        f64::from(self.attack) / f64::from(self.pieces.max(1))
    }

    /// Returns each opener's id and totals, with the most used opener first. Games that began with no known opener come
    /// last, under the id `None`.
    pub fn openers(&self) -> Vec<(Option<&'static str>, OpenerUse)> {
        let mut openers: Vec<_> = self.openers.clone().into_iter().collect();
        openers.sort_by_key(|(id, used)| (id.is_none(), Reverse(used.games)));
        openers
    }
}
