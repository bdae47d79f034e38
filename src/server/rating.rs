//! Rates players by the Glicko-2 system, with one update after each match.
//!
//! Besides a rating, Glicko-2 gives each player a deviation, which says how uncertain the rating is, and a volatility,
//! which says how erratic their results are.

use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use crate::protocol::Rating;

const MAX_DEVIATION: f64 = 350.0;
const MIN_DEVIATION: f64 = 45.0;
/// The deviation at and above which a rating is shown as provisional, with a question mark.
const PROVISIONAL_DEVIATION: f64 = 110.0;
const MS_PER_DAY: f64 = 86_400_000.0;
/// How many of Glicko-2's rating periods pass in a millisecond. The deviation of a player who does not play grows with
/// each period.
const PERIODS_PER_MS: f64 = 0.21436 / MS_PER_DAY;
/// The factor that converts from Glicko-2's internal scale to rating points.
const SCALE: f64 = 173.7178;
/// Glicko-2's constant τ, which limits how fast a player's volatility can change.
const TAU: f64 = 0.75;
/// The growth of a rating's uncertainty while its player does not play. Each millisecond adds `IDLE_GROWTH *
/// volatility²` to the square of the deviation. The database's view `ratings_to_list` has the same formula.
const IDLE_GROWTH: f64 = SCALE * SCALE * PERIODS_PER_MS;

/// A player's rating, with its deviation and volatility.
#[derive(Clone, Copy, Debug, PartialEq, Default)]
pub struct Strength(pub Glicko2Rating);

impl Strength {
    /// Returns the strength after `millis` milliseconds without a match. The rating is the same, but less certain.
    pub fn after_idling(self, millis: u64) -> Self {
        let Glicko2Rating {
            deviation,
            volatility,
            ..
        } = self.0;
        let grown = deviation.hypot(volatility * (millis as f64 * IDLE_GROWTH).sqrt());
        Self(Glicko2Rating {
            deviation: grown.min(MAX_DEVIATION),
            ..self.0
        })
    }

    /// Returns the new strengths of the winner (`self`) and the loser of a match, in that order.
    pub fn after_beating(self, loser: Self) -> [Self; 2] {
        let config = Glicko2Config {
            tau: TAU,
            ..Glicko2Config::new()
        };
        let (won, lost) = glicko2(&self.0, &loser.0, &Outcomes::WIN, &config);
        [
            self.remove_extra_period(won),
            loser.remove_extra_period(lost),
        ]
    }

    /// Corrects `updated`, which is the `skillratings` library's result for this player after a match.
    ///
    /// The library grows the deviation by a whole rating period in every update, although `after_idling` has already
    /// counted the time that really passed. This function removes that extra period. Otherwise the deviation of a
    /// player who nearly always wins would never become small enough for the leaderboard.
    fn remove_extra_period(self, updated: Glicko2Rating) -> Self {
        let before = self.0.deviation;
        let grown = before.hypot(updated.volatility * SCALE);
        // In Glicko-2, a match makes a rating more certain by adding an amount, `information`, to 1 / deviation². The
        // rating library started from `grown`, a deviation that it had wrongly increased. Work out the amount that it
        // added, and apply that amount to the original deviation, `before`.
        let information = updated.deviation.powi(-2) - grown.powi(-2);
        let deviation = (before.powi(-2) + information).powf(-0.5);
        // In Glicko-2, the change of rating is proportional to the square of the new deviation. The library used
        // `updated.deviation`, so rescale its change to fit the corrected `deviation`.
        let change = (updated.rating - self.0.rating) * (deviation / updated.deviation).powi(2);
        Self(Glicko2Rating {
            rating: self.0.rating + change,
            deviation: deviation.clamp(MIN_DEVIATION, MAX_DEVIATION),
            volatility: updated.volatility,
        })
    }

    /// Returns the rating as players see it.
    pub fn shown(self) -> Rating {
        Rating {
            value: self.0.rating.round() as i32,
            is_provisional: self.0.deviation >= PROVISIONAL_DEVIATION,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The largest deviation with which the database puts a rating on the rating list.
    const MAX_LISTED_DEVIATION: f64 = 75.0;

    #[test]
    fn a_first_match_moves_two_newcomers_162_points_each() {
        let [winner, loser] = Strength::default().after_beating(Strength::default());
        assert_eq!(
            [winner, loser].map(|strength| strength.shown().to_string()),
            ["1662?", "1338?"]
        );
        assert_eq!(winner.0.deviation.round(), 290.0);
    }

    #[test]
    fn a_player_who_wins_19_matches_in_20_is_listed() {
        let opponent = Strength(Glicko2Rating {
            deviation: 50.0,
            ..Glicko2Rating::new()
        });
        let mut player = Strength::default();
        // The player plays ten matches a day for a month.
        for nth in 1..=300 {
            player = player.after_idling(8_640_000);
            player = if nth % 20 == 0 {
                opponent.after_beating(player)[1]
            } else {
                player.after_beating(opponent)[0]
            };
        }
        assert!(player.0.deviation <= MAX_LISTED_DEVIATION, "{player:?}");
        // A player who wins 95% of their matches against a rating of 1500 has a true rating of 2012.
        assert!((1950..2075).contains(&player.shown().value), "{player:?}");
    }

    #[test]
    fn regular_play_lists_a_rating_and_a_long_break_makes_it_provisional_again() {
        let mut pair = [Strength::default(); 2];
        for _ in 0..100 {
            pair = pair[1].after_beating(pair[0]);
        }
        assert!((MIN_DEVIATION..MAX_LISTED_DEVIATION).contains(&pair[0].0.deviation));
        let after_days = |days: u64| pair[0].after_idling(days * 86_400_000);
        assert!(!after_days(30).shown().is_provisional && after_days(500).shown().is_provisional);
        assert_eq!(after_days(100_000).0.deviation, MAX_DEVIATION);
    }
}
