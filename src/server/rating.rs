//! Glicko-2, with one update a match.

use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use crate::protocol::Rating;

const MOST_DEVIATION: f64 = 350.0;
const LEAST_DEVIATION: f64 = 45.0;
const PROVISIONAL_FROM: f64 = 110.0;
/// A rating is on the leaderboard only while its deviation is at most this.
pub const LISTED_UP_TO: f64 = 75.0;
/// How fast the deviation of a player who does not play grows, in rating periods.
const PERIODS_A_MILLI: f64 = 0.21436 / 86_400_000.0;
/// From Glicko-2's own scale to rating points.
const SCALE: f64 = 173.7178;
/// What an idle millisecond adds to a deviation's square, for each unit of the volatility's square.
pub const IDLE_GROWTH: f64 = SCALE * SCALE * PERIODS_A_MILLI;

#[derive(Clone, Copy, Debug, PartialEq, Default)]
pub struct Strength(pub Glicko2Rating);

impl Strength {
    pub fn after_idling(self, millis: u64) -> Self {
        let Glicko2Rating {
            deviation,
            volatility,
            ..
        } = self.0;
        let grown = deviation.hypot(volatility * (millis as f64 * IDLE_GROWTH).sqrt());
        Self(Glicko2Rating {
            deviation: grown.min(MOST_DEVIATION),
            ..self.0
        })
    }

    /// The strengths of the winner and the loser after their match.
    pub fn after_beating(self, loser: Self) -> [Self; 2] {
        let config = Glicko2Config {
            tau: 0.75,
            ..Glicko2Config::new()
        };
        let (won, lost) = glicko2(&self.0, &loser.0, &Outcomes::WIN, &config);
        [self.without_period(won), loser.without_period(lost)]
    }

    /// The library lets a whole rating period pass in each update, on top of the idle time that
    /// `after_idling` adds. This takes that period out of an update again. With it, the deviation
    /// of a player who nearly always wins would never be small enough to be listed.
    fn without_period(self, updated: Glicko2Rating) -> Self {
        let before = self.0.deviation;
        let grown = before.hypot(updated.volatility * SCALE);
        // Glicko-2 adds what a match tells to the inverse of the deviation's square.
        let learnt = updated.deviation.powi(-2) - grown.powi(-2);
        let deviation = (before.powi(-2) + learnt).powf(-0.5);
        // A rating moves in proportion to its new deviation's square.
        let change = (updated.rating - self.0.rating) * (deviation / updated.deviation).powi(2);
        Self(Glicko2Rating {
            rating: self.0.rating + change,
            deviation: deviation.clamp(LEAST_DEVIATION, MOST_DEVIATION),
            volatility: updated.volatility,
        })
    }

    pub fn shown(self) -> Rating {
        Rating {
            value: self.0.rating.round() as i32,
            is_provisional: self.0.deviation >= PROVISIONAL_FROM,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_first_match_moves_two_newcomers_162_points_each() {
        let [winner, loser] = Strength::default().after_beating(Strength::default());
        assert_eq!(
            [winner, loser].map(|it| it.shown().to_string()),
            ["1662?", "1338?"]
        );
        assert_eq!(winner.0.deviation.round(), 290.0);
    }

    #[test]
    fn a_player_who_wins_19_matches_in_20_is_listed() {
        let field = Strength(Glicko2Rating {
            deviation: 50.0,
            ..Glicko2Rating::new()
        });
        let mut player = Strength::default();
        // Ten matches a day, for a month.
        for nth in 1..=300 {
            player = player.after_idling(8_640_000);
            player = if nth % 20 == 0 {
                field.after_beating(player)[1]
            } else {
                player.after_beating(field)[0]
            };
        }
        assert!(player.0.deviation <= LISTED_UP_TO, "{player:?}");
        // The rating at which a win is expected 95% of the time is 2012.
        assert!((1950..2075).contains(&player.shown().value), "{player:?}");
    }

    #[test]
    fn regular_play_lists_a_rating_and_a_long_break_makes_it_provisional_again() {
        let mut pair = [Strength::default(); 2];
        for _ in 0..100 {
            pair = pair[1].after_beating(pair[0]);
        }
        assert!((LEAST_DEVIATION..LISTED_UP_TO).contains(&pair[0].0.deviation));
        let after_days = |days: u64| pair[0].after_idling(days * 86_400_000);
        assert!(!after_days(30).shown().is_provisional && after_days(500).shown().is_provisional);
        assert_eq!(after_days(100_000).0.deviation, MOST_DEVIATION);
    }
}
